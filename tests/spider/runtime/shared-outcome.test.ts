import { readdirSync } from 'node:fs';
import { expect, mergeTests } from '@playwright/test';
import { test as siteTest } from '../../../src/testing/index.js';
import { BAD_NIGHTS, MODES, type Mode, nightlyJob, pricesOf, shopRoutes } from '../../exports/nightly-shop.js';
import { readExport } from '../../exports/support.js';
import { test as redisTest } from '../../frontier/support.js';

const test = mergeTests(siteTest, redisTest);
const TWENTY = pricesOf(20);

async function setUp(site, redis, mode: Mode) {
  const [shop, { url: redisUrl }] = [await site({}), await redis()];
  const folder = test.info().outputPath('out');
  const job = (options = {}) => nightlyJob(shop.url, folder, mode, { redisUrl, concurrency: 1, ...options });

  /** No worker starts before all have joined. */
  async function run(routes, { workers = 2, signal = undefined, ...options } = {}) {
    shop.routes = routes;
    const joined = [];
    const spiders = Array.from({ length: workers }, () => job(options).spider);
    for (const spider of spiders) {
      spider.onOpen = () => new Promise((go) => joined.push(go) === workers && joined.map((start) => start()));
    }
    return (await Promise.all(spiders.map((spider) => spider.crawl({ signal })))).map(({ outcome }) => outcome);
  }

  const rowsOf = (extension: string) =>
    readdirSync(folder)
      .filter((name) => !name.startsWith('.') && name.endsWith(extension))
      .flatMap((name) => readExport(`${folder}/${name}`).map(({ id, price }) => `${id} ${price}`))
      .sort();
  const extensions =
    mode === 'merging' ? ['keyed.sqlite'] : ['keyed.sqlite', 'items.sqlite', '.csv', '.json', '.jsonl'];
  return { run, published: () => extensions.map(rowsOf), holding: job().holding };
}

for (const mode of Object.keys(MODES) as Mode[]) {
  test(`${mode}: workers agree on the outcome, and a bad night leaves the exports`, async ({ site, redis }) => {
    const { run, published, holding } = await setUp(site, redis, mode);
    expect(await run(shopRoutes(TWENTY))).toEqual(['complete', 'complete']);
    const prices = { ...pricesOf(19), p0: 99 };
    for (const routes of Object.values(BAD_NIGHTS)) {
      expect(await run(routes(prices))).toEqual(['failed', 'failed']);
      expect(published()).toEqual(holding(TWENTY));
    }
    expect(await run(shopRoutes(prices))).toEqual(['complete', 'complete']);
    expect(published()).toEqual(holding(prices));
  });
}

test('workers that give up on most of a host fail, and leave the exports', async ({ site, redis }) => {
  const { run, published, holding } = await setUp(site, redis, 'replacing');
  await run(shopRoutes(TWENTY));
  const routes = { ...shopRoutes({ ...TWENTY, p0: 99 }), '/p5': { status: 429, headers: { 'retry-after': '3600' } } };
  for (const workers of [2, 1]) {
    expect(await run(routes, { workers })).toEqual(Array(workers).fill('failed'));
    expect(published()).toEqual(holding(TWENTY));
  }
});

test('a stopped crawl with more workers than the last adds no file to the old export', async ({ site, redis }) => {
  const { run, published, holding } = await setUp(site, redis, 'replacing');
  await run(shopRoutes(TWENTY), { workers: 1 });
  const stop = new AbortController();
  let left = 12;
  const pipelines = [{ processItem: (item) => (--left > 0 ? item : (stop.abort() ?? item)) }];
  const prices = { ...TWENTY, p0: 99 };
  expect(await run(shopRoutes(prices), { pipelines, signal: stop.signal })).toEqual(['stopped', 'stopped']);
  expect(published()).toEqual(holding(TWENTY));
  await run(shopRoutes(prices), { workers: 1 });
  expect(published()).toEqual(holding(prices));
});

test('a page whose flush failed is left for the next workers', async ({ site, redis }) => {
  const { run, published, holding } = await setUp(site, redis, 'replacing');
  let flushes = 0;
  const flaky = { processItem: (item) => item, flush: () => ++flushes === 3 && Promise.reject(new Error('away')) };
  const options = { pipelines: [flaky], maxRequests: 21 };
  expect(await run(shopRoutes(TWENTY), options)).toEqual(['failed', 'failed']);
  expect(await run(shopRoutes(TWENTY), { ...options, workers: 1 })).toEqual(['complete']);
  expect(published()).toEqual(holding(TWENTY));
});
