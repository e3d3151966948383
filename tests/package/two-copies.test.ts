import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect } from '@playwright/test';
import { type Client, FetchError, HttpClient, Spider } from '../../src/index.js';
import { answer, redirect, test } from '../http/site.js';
import { ROOT } from './support.js';

const HTML = { 'content-type': 'text/html' };

/** The built package is a second copy beside the source. */
const otherCopy = () => import(pathToFileURL(join(ROOT, 'dist/index.js')).href);

const wrap = (inner): Client => ({
  crawlCapabilities: inner.crawlCapabilities,
  fetch: async (url, options) => (await inner.fetch(url, options)).with({ statusText: 'Wrapped' }),
  close: () => inner.close(),
});

class Prices extends Spider {
  concurrency = 1;
  logLevel = 'silent' as const;

  parse(response) {
    return { price: response.css('.price::text').get(), rendered: response.rendered };
  }
}

async function itemsOf(spider: Spider) {
  const items: unknown[] = [];
  for await (const item of spider.stream()) items.push(item);
  return items;
}

test("render: 'auto' learns from the callbacks of another copy's spider", async ({ site }) => {
  const { BrowserClient } = await otherCopy();
  const ids = [1, 2, 3, 4, 5, 6];
  const shop = await site(
    Object.fromEntries(ids.map((id) => [`/item/${id}`, answer(200, HTML, `<p class="price">${id}</p>`)])),
  );
  const client = new BrowserClient({ render: 'auto' });
  const items = await itemsOf(new Prices({ client, startUrls: ids.map((id) => `${shop.origin}/item/${id}`) }));

  expect(items).toEqual(ids.map((id) => ({ price: `${id}`, rendered: id <= 3 })));
});

test("a wrapper around another copy's client skips an unchanged page, until the client's options change", async ({
  site,
}, info) => {
  const { BrowserClient } = await otherCopy();
  const script = `fetch('/price').then((r) => r.text()).then((text) => { document.querySelector('p').append(text); })`;
  const shop = await site({
    '/': answer(200, HTML, `<p class="price"></p><script>${script}</script>`),
    '/price': answer(200, {}, '20'),
  });
  const settings = { startUrls: [shop.origin], conditionalRequests: true, stateDir: info.outputPath() };
  const crawl = (options = {}) => new Prices({ ...settings, client: wrap(new BrowserClient(options)) }).crawl();

  expect(await crawl()).toMatchObject({ pagesRendered: 1, itemsScraped: 1 });
  expect(await crawl()).toMatchObject({ pagesRendered: 0, notModifiedCount: 1 });
  expect(await crawl({ headers: { 'x-country': 'fr' } })).toMatchObject({ pagesRendered: 1 });
});

test("another copy's client obeys robots.txt on a redirect, and its errors are ours", async ({ site }) => {
  const other = await otherCopy();
  const shop = await site({
    '/robots.txt': answer(200, {}, 'User-agent: *\nDisallow: /private'),
    '/moved': redirect('/private'),
    '/broken': (response) => response.destroy(),
  });
  const errors: unknown[] = [];
  class Failing extends Prices {
    onError(response) {
      errors.push(response.error);
    }
  }
  const startUrls = [`${shop.origin}/moved`, `${shop.origin}/broken`];
  const stats = await new Failing({ client: new other.HttpClient(), startUrls, maxRetries: 0 }).crawl();

  expect(other.HttpClient).not.toBe(HttpClient);
  expect(stats.requestsDisallowed).toBe(1);
  expect(errors).toEqual([expect.any(FetchError)]);
});
