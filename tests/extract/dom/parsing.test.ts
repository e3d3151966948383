import { execFileSync } from 'node:child_process';
import { expect, test } from '@playwright/test';
import { Content, decodeText, MAX_NESTING_DEPTH, Selection } from '../../../src/extract/index.js';

const url = 'https://shop.example/a/b/page';
const page = (text, options = {}) => new Content({ text, url, ...options });

test('keeps what scripts built in a rendered page, where the same text from a server is repaired', () => {
  const text =
    '<html><head></head><body><p><div>a</div></p><table><tr><td>b</td></tr></table><svg viewBox="0 0 1 1"><clipPath></clipPath></svg></body></html>';
  const rendered = page(text, { rendered: true });
  expect(rendered.css('p > div::text, table > tr::text').getAll()).toEqual(['a', 'b']);
  expect(rendered.css('html').get()).toBe(text);
  expect(rendered.css('svg:has(clipPath)::attr(viewBox)').get()).toBe('0 0 1 1');
  expect(page(text).css('p > div, table > tr').length).toBe(0);
  expect(page('<li>a<li>b', { rendered: true }).css('body > li').length).toBe(2);
});

test('fills the slots of a declared shadow root, and shows nothing that they leave out', () => {
  const root = (markup) => `<template shadowrootmode="open">${markup}</template>`;
  const time = `<x-time>2020${root('today')}<b>data</b></x-time>`;
  const frame = `<x-frame>${root('(<slot></slot>)')}<slot name=by>nobody</slot></x-frame>`;
  const body = `<x-card>${root(`By ${frame} <slot name=on>never</slot> <slot></slot>`)}${time}<span slot=by>Ann</span></x-card>`;
  const response = page(body);
  expect([response.markdown(), response.css('x-time b::text').get()]).toEqual(['By (Ann) never today', 'data']);
});

test('reads a declared shadow root, but not an ordinary template', () => {
  const content = page(
    '<x-a><template shadowrootmode="open"><h1>in</h1></template></x-a><template><h1>out</h1></template>',
  );
  expect(content.css('h1::text').getAll()).toEqual(['in']);
});

test('collected rows, cells, items and options survive on their own', () => {
  const fragments = ['<tr><td><a href="x">1</a></td></tr>', '<td>2</td>', '<li>3', '<option>4</option>'];
  const collected = Selection.fromHtml(fragments, url);
  expect(collected.css('::text').getAll()).toEqual(['1', '2', '3', '4']);
  expect(collected.get()).toBe(fragments[0]);
  expect(collected.css('a').links()).toEqual(['https://shop.example/a/b/x']);
});

test('reads a feed as XML', () => {
  const text = `<?xml version="1.0"?><rss xmlns:dc="urn:dc"><atom:link href="/feed"/><item><title><![CDATA[A <b> & c]]></title>
    <link> /one?a=1&amp;b=2 </link><pubDate>today</pubDate><dc:creator>Ann</dc:creator></item></rss>`;
  for (const contentType of ['application/rss+xml', 'text/plain', 'text/html', undefined]) {
    const feed = page(text, { contentType });
    expect(feed.css('item:first-of-type > title::text').get()).toBe('A <b> & c');
    expect(feed.links('atom:link, link')).toEqual(['https://shop.example/feed', 'https://shop.example/one?a=1&b=2']);
    expect([feed.css('pubDate').length, feed.css('pubdate').length]).toEqual([1, 0]);
    for (const name of ['dc:creator', 'dc|creator', 'dc\\:creator'])
      expect(feed.css(`${name}::text`).get()).toBe('Ann');
    expect(feed.xpath('//dc:creator/text()').get()).toBe('Ann');
    expect(feed.xpath('namespace-uri(//*[local-name()="creator"])').get()).toBe('urn:dc');
  }
});

test('a default namespace hides nothing, and XHTML is HTML', () => {
  const sitemap = page('<urlset xmlns="urn:s"><url><loc>https://x.example/</loc></url></urlset>', {
    contentType: 'text/xml',
  });
  expect(sitemap.xpath('//url/loc').links()).toEqual(['https://x.example/']);
  for (const contentType of ['application/xhtml+xml', 'text/html', undefined]) {
    expect(page('<?xml version="1.0"?><html><P>a&nbsp;b</P></html>', { contentType }).css('body p::text').get()).toBe(
      'a b',
    );
  }
});

test('refuses nesting past the limit, and serves every call just below it', () => {
  for (const options of [{}, { rendered: true }, { contentType: 'text/xml' }]) {
    expect(() => page('<div>'.repeat(200_000), options).css('p')).toThrow(`more than ${MAX_NESTING_DEPTH} deep`);
  }
  const deep = page(`${'<div>'.repeat(MAX_NESTING_DEPTH - 2)}x`);
  expect([deep.css('::text').get(), deep.xpath('string(/)').get(), deep.markdown()]).toEqual(['x', 'x', 'x']);
  expect(deep.css('body:has(p), span div div div div').length).toBe(0);
  expect(deep.css('body').get()).toContain('<div>x</div>');
});

test('a page that is not UTF-8 is read as a browser reads it', () => {
  const latin = (text: string) => Buffer.from(text, 'latin1');
  expect(decodeText(latin('Caf\xe9, 5 \x80'), 'text/html')).toBe('Café, 5 €');
  const late = `<script>${' '.repeat(3000)}</script><meta charset="windows-1251">\xc4\xe0`;
  expect(decodeText(latin(late), 'text/html')).toContain('Да');
  expect(decodeText(Buffer.concat([Buffer.from('Да'), latin('\xd0')]), 'text/html')).toBe('Да\uFFFD');
});

test('decodes by header, by declaration, and else as UTF-8', () => {
  const cyrillic = (before) => Uint8Array.from([...Buffer.from(before), 0xc4, 0xe0]);
  expect(decodeText(cyrillic(''), 'text/html; charset="windows-1251"')).toBe('Да');
  expect(decodeText(cyrillic('<meta charset="windows-1251">'), 'text/html; charset=nonsense')).toContain('Да');
  expect(decodeText(cyrillic('<?xml version="1.0" encoding="windows-1251"?>'))).toContain('Да');
  expect(decodeText(Buffer.from('\uFEFFДа'), 'text/html; charset=latin1')).toBe('Да');
  expect(decodeText(Buffer.from('Да'), 'text/html; charset=nonsense')).toBe('Да');
});

test('loads no parser until a query needs one', () => {
  const script = `
    import { createRequire } from 'node:module';
    import { createJiti } from 'jiti';
    const { Content } = await createJiti(process.cwd() + '/').import('./src/extract/index.ts');
    const loaded = () => ['parse5', 'xpath', 'undici'].filter((name) =>
      Object.keys(createRequire(process.cwd() + '/').cache).some((path) => path.includes('/' + name + '/')));
    const content = new Content({ text: '<p>a', url: 'https://x.example/' });
    const before = [content.baseUrl, loaded()];
    content.css('p');
    console.log(JSON.stringify([...before, loaded()]));`;
  const output = execFileSync(process.execPath, ['--input-type=module', '-e', script], { encoding: 'utf8' });
  expect(JSON.parse(output)).toEqual(['https://x.example/', [], ['parse5']]);
});
