import { gzipSync } from 'node:zlib';
import { expect, test } from '@playwright/test';
import { HttpResponse } from '../../../src/core/response.js';
import { MAX_SITEMAP_SIZE, readSitemap } from '../../../src/spider/seeds/sitemap.js';

const site = 'https://shop.example';
const urlset = (count: number) =>
  `<urlset>${Array.from({ length: count }, (_, id) => `<url><loc>${site}/é/${id}</loc></url>`).join('')}</urlset>`;

async function read(body: string | Buffer, path = '/sitemap.xml') {
  const warnings: string[] = [];
  const entries: string[] = [];
  const reader = readSitemap(new HttpResponse({ url: site + path, status: 200, body }), (it) => warnings.push(it));
  for (let next = await reader.next(); ; next = await reader.next()) {
    if (next.done) return { entries, warnings, isWhole: next.value };
    entries.push(`${next.value.kind} ${next.value.url.replace(site, '')}`);
  }
}

test('reads the pages of a urlset as people write it', async () => {
  const xml = `\uFEFF\n<?xml version="1.0"?><urlset xmlns:image="i">
    <url><loc> <![CDATA[${site}/a?x=1&y=2]]> </loc><image:image><image:loc>${site}/a.png</image:loc></image:image></url>
    <url><loc>${site}/b?x=1&amp;y=&#50;</loc></url><url><loc>${site}/c?x=1&y=2</loc></url></urlset>`;
  const entries = ['page /a?x=1&y=2', 'page /b?x=1&y=2', 'page /c?x=1&y=2'];
  for (const body of [
    xml,
    Buffer.from(xml, 'utf16le'),
    gzipSync(xml),
    Buffer.concat([gzipSync(xml), Buffer.from('<!-- cached -->')]),
  ]) {
    expect(await read(body)).toEqual({ entries, warnings: [], isWhole: true });
  }
});

test('reads an index, a plain list and a robots.txt', async () => {
  const index = `<s:sitemapindex><s:sitemap><s:loc>${site}/1.xml</s:loc></s:sitemap></s:sitemapindex>`;
  expect((await read(index)).entries).toEqual(['sitemap /1.xml']);
  expect((await read(`${site}/a\r\n\r\n${site}/b`)).entries).toEqual(['page /a', 'page /b']);
  expect((await read(`Disallow: /a\nSITEMAP: ${site}/1.xml # all`, '/robots.txt')).entries).toEqual(['sitemap /1.xml']);
});

test('reads the entries of an RSS or Atom feed, and none of its other links', async () => {
  const feeds = [
    `<rss xmlns:atom="a"><channel><link>${site}/</link><image><link>${site}/logo</link></image>
      <item><guid>${site}/?p=1</guid><link>${site}/a?x=1&amp;y=2</link><atom:link href="${site}/self"/></item>
      <item><description><![CDATA[<link>${site}/no</link>]]></description><guid>${site}/blog/b</guid></item>
      <item><guid isPermaLink="false">${site}/id</guid></item></channel></rss>`,
    `<rdf:RDF><channel><link>${site}/</link></channel>
      <item><link>${site}/a?x=1&y=2</link></item><item><link>/blog/b</link></item></rdf:RDF>`,
    `<feed><link href="/"/><entry><link rel="edit" href="/edit"/><link href="${site}/a?x=1&amp;y=2"/></entry>
      <entry xml:base="/blog/"><link rel="alternate" href="b"/><source><link href="/origin"/></source></entry></feed>`,
  ];
  for (const feed of feeds) {
    expect(await read(feed)).toEqual({ entries: ['page /a?x=1&y=2', 'page /blog/b'], warnings: [], isWhole: true });
  }
});

test('keeps the whole URLs of a sitemap that is cut off, and no part of one', async () => {
  const xml = urlset(20_000);
  const { entries: all } = await read(gzipSync(xml));
  expect(all).toEqual(Array.from({ length: 20_000 }, (_, id) => `page /%C3%A9/${id}`));
  for (const body of [xml.slice(0, xml.indexOf('/12345<') + 3), gzipSync(xml).subarray(0, 30_000)]) {
    const { entries, warnings, isWhole } = await read(body);
    expect(entries.length).toBeGreaterThan(5000);
    expect(entries).toEqual(all.slice(0, entries.length));
    expect([isWhole, warnings]).toEqual([false, [expect.stringContaining('cut off')]]);
  }
});

test('says why something is not a sitemap', async () => {
  const cases = [
    ['<html><a>', '<html>'],
    ['<!doctype html><html><a>', 'HTML page'],
    ['', 'empty'],
    ['Not found', 'neither XML nor'],
    [`<urlset>${'<a>'.repeat(100)}`, 'nested'],
    [gzipSync(Buffer.alloc(MAX_SITEMAP_SIZE + 1)), '50 MiB'],
  ] as const;
  for (const [body, cause] of cases) {
    expect(await read(body)).toEqual({ entries: [], warnings: [expect.stringContaining(cause)], isWhole: false });
  }
});
