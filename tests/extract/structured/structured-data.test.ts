import { expect, test } from '@playwright/test';
import { HttpResponse } from '../../../src/index.js';

const dataOf = (body) => new HttpResponse({ url: 'https://shop.example/p/', status: 200, body }).structuredData();
const blocks = (...texts) => texts.map((text) => `<script type="application/ld+json">${text}</script>`).join('');

test('unwraps JSON-LD as sites write it, and a broken block spoils no other', () => {
  const html = blocks(
    '{"@context":"https://schema.org","@graph":[{"n":1},[{"n":2}]]}',
    '{"broken": {"n":0} oops',
    '<!-- [{"n":3,},] -->',
    '//<![CDATA[\n{/* why */ "n":"a\n\tb // c", // note\n"m":"it\\\'s 27" wide"};\n//]]>',
    '{&quot;n&quot;:9007199254740993}{"n":5}',
    '['.repeat(100_000),
  );
  expect(dataOf(html).jsonLd).toEqual([
    { n: 1 },
    { n: 2 },
    { n: 3 },
    { n: 'a\n\tb // c', m: `it's 27" wide` },
    { n: 9007199254740993n },
    { n: 5 },
  ]);
});

test('reads nested, repeated and referred microdata', () => {
  const html = `<div itemscope itemtype="https://schema.org/Product" itemref="more"><h1 itemprop="name">Kettle</h1>
    <img itemprop="image" src="a.png"><img itemprop="image" src="b.png"></div>
    <p id="more" itemprop="offers" itemscope itemtype="http://schema.org/Offer" itemref="more">
    <b itemprop="price" content="20">£20</b></p>`;
  expect(dataOf(html).microdata).toEqual([
    {
      '@type': 'Product',
      name: 'Kettle',
      image: ['https://shop.example/p/a.png', 'https://shop.example/p/b.png'],
      offers: { '@type': 'Offer', price: '20' },
    },
  ]);
});

test('reads OpenGraph and the state of frameworks, and runs no script', () => {
  const html = `<meta property="og:title" content="A"><meta property="og:title" content="B"><meta name="robots" content="all">
    <script id="__NEXT_DATA__" type="application/json">{"page":"/p"}</script>
    <script>window.__STATE__ = {user: undefined, 'ok': !0}; window.__CODE__ = {a: steal()};
    window["__APOLLO__"] = JSON.parse('{"a":"\\x3cb"}')</script>`;
  const { openGraph, embedded } = dataOf(html);
  expect(openGraph).toEqual({ 'og:title': 'A' });
  expect(embedded).toEqual({
    __NEXT_DATA__: { page: '/p' },
    __STATE__: { user: null, ok: true },
    __APOLLO__: { a: '<b' },
  });
});
