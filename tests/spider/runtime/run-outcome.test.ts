import { existsSync, readdirSync } from 'node:fs';
import { z } from 'zod';
import { z as z3 } from 'zod/v3';
import { ChangedItemsPipeline, JsonLinesPipeline, type SpiderOptions } from '../../../src/index.js';
import { expect, test } from '../../../src/testing/index.js';
import { BAD_NIGHTS, MODES, type Mode, nightlyJob, pricesOf, shopRoutes } from '../../exports/nightly-shop.js';
import { idsIn, query, readExport } from '../../exports/support.js';

const TWENTY = pricesOf(20);

/** A shop of twenty products, and a job that has crawled it once. */
async function afterGoodRun(site, mode: Mode, always: () => SpiderOptions = () => ({})) {
  const shop = await site(shopRoutes(TWENTY));
  const folder = test.info().outputPath('out');
  const job = (options = {}) => nightlyJob(shop.url, folder, mode, { ...always(), ...options });
  const run = (routes, options = {}, signal?: AbortSignal) => {
    shop.routes = routes;
    return job(options).spider.crawl({ signal });
  };
  expect(await run(shop.routes)).toMatchObject({ outcome: 'complete', problems: [], fields: { id: 20, price: 20 } });
  return { ...job(), shop, folder, run };
}

const CHECK_OF = {
  outage: '16 of 21 pages failed, which fails the check maxFailedShare',
  missing: 'fell from 20 in the last accepted run to 1',
  backSoon: 'maxItemDrop',
  placeholders: '"price" is filled in 1 of 20 items, against 20 of 20',
  renamedLinks: 'maxItemDrop',
  renamedPrice: 'maxFieldDrop',
  throwing: '20 of 21 pages failed',
};

for (const mode of Object.keys(MODES) as Mode[]) {
  test(`${mode}: a bad night fails, also again and with resume, and leaves the exports`, async ({ site }) => {
    const { run, published, holding, folder } = await afterGoodRun(site, mode);
    for (const resume of [false, true]) {
      for (const [name, routes] of Object.entries(BAD_NIGHTS)) {
        const { outcome, problems } = await run(routes(TWENTY), { resume });
        expect([outcome, problems[0]]).toEqual(['failed', expect.stringContaining(CHECK_OF[name])]);
        if (name === 'outage') expect(problems.join()).not.toMatch(/--force|reprise mend/);
        expect(published()).toEqual(holding(TWENTY));
      }
      expect(existsSync(`${folder}/state`)).toBe(resume || mode !== 'replacing');
    }
  });

  test(`${mode}: a site that shrinks by 40% is believed the second time, and one that shrinks more when forced`, async ({
    site,
  }) => {
    const { run, published, holding } = await afterGoodRun(site, mode);
    expect(await run(shopRoutes(pricesOf(12)))).toMatchObject({ outcome: 'partial', itemsKept: 8 });
    expect(published()).toEqual(holding(TWENTY));
    expect((await run(shopRoutes(pricesOf(12)))).outcome).toBe('complete');
    expect(published()).toEqual(holding(pricesOf(12)));
    expect((await run(shopRoutes({ p0: 99 }))).outcome).toBe('failed');
    expect((await run(shopRoutes({ p0: 99 }), { runChecks: false })).outcome).toBe('complete');
    expect(published()).toEqual(holding({ p0: 99 }));
    expect((await run(shopRoutes({ p0: 99 }))).outcome).toBe('complete');
  });
}

const SKIPPERS: Record<string, () => SpiderOptions> = {
  conditionalRequests: () => ({}),
  ChangedItemsPipeline: () => ({ conditionalRequests: false, pipelines: [new ChangedItemsPipeline({ key: 'id' })] }),
};
for (const [name, options] of Object.entries(SKIPPERS)) {
  test(`under ${name}, the next good run publishes a change that only a failed one saw`, async ({ site }) => {
    const path = (file: string) => test.info().outputPath(file);
    const withLogs = () => ({
      ...options(),
      pipelines: [
        ...(options().pipelines ?? []),
        new JsonLinesPipeline(path('all.jsonl')),
        new JsonLinesPipeline(path('latest.jsonl'), { append: false }),
      ],
    });
    const { run, published, holding, folder } = await afterGoodRun(site, 'merging', withLogs);
    const prices = { ...TWENTY, p0: 99 };
    await run(BAD_NIGHTS.outage(prices));
    expect(query(`${folder}/keyed.sqlite`, 'SELECT * FROM "items.partial"')).toContainEqual({ id: 'p0', price: '99' });
    await run(shopRoutes(prices));

    expect(published()).toEqual(holding(prices));
    for (const file of ['all.jsonl', 'latest.jsonl']) {
      expect(readExport(path(file)).filter(({ price }) => price === '99')).toHaveLength(1);
    }
  });
}

test('under skipSeen, the rows of a failed run are published although their pages never come again', async ({
  site,
}) => {
  const skipping = () => ({ conditionalRequests: false, skipSeen: true });
  const { run, published, holding } = await afterGoodRun(site, 'merging', skipping);
  expect((await run(shopRoutes({ a: 1 }), { runChecks: { minItems: 2 } })).outcome).toBe('failed');
  await run(shopRoutes({ b: 2 }));
  expect(published()).toEqual(holding({ ...TWENTY, a: 1, b: 2 }));
});

test('a partial run keeps the good row of a page that it could not read, whatever a failed run saw', async ({
  site,
}) => {
  const { run, published, holding } = await afterGoodRun(site, 'merging');
  await run({ ...BAD_NIGHTS.renamedPrice(TWENTY), '/p1': { status: 404 } });
  const stats = await run({ ...shopRoutes(TWENTY), '/p0': { status: 500 }, '/p1': { status: 500 } });
  expect(stats).toMatchObject({ outcome: 'partial', pagesFailed: 2, itemsKept: 2 });
  expect(published()).toEqual(holding(TWENTY));
});

test('limits make a run partial, and a 404 or a link out of scope does not', async ({ site }) => {
  const { run } = await afterGoodRun(site, 'replacing');
  const routes = shopRoutes(TWENTY);
  routes['/'] += '<a class="product" href="/none"></a><a class="product" href="http://localhost:1/"></a>';
  const outcomeWith = async (options) => (await run(routes, { allowedDomains: ['127.0.0.1'], ...options })).outcome;
  expect(await outcomeWith({ maxRequests: 22 })).toBe('complete');
  expect(await outcomeWith({ maxRequests: 2 })).toBe('partial');
  expect(await outcomeWith({ maxDepth: 0 })).toBe('partial');
});

test('runs are compared across edits of the spider, but not with other start requests', async ({ site }) => {
  const { run, shop } = await afterGoodRun(site, 'replacing');
  expect((await run(shopRoutes({ a: 1 }), { version: '2' })).outcome).toBe('failed');
  expect((await run(shopRoutes(TWENTY), { startUrls: [`${shop.url}/p1`] })).outcome).toBe('complete');
});

test('schema drops are failures, with a zod of any age', async ({ site }) => {
  const { run, published } = await afterGoodRun(site, 'replacing');
  const beforeStandardSchema = z3.object({ id: z3.string(), price: z3.string() });
  delete beforeStandardSchema['~standard'];
  for (const itemSchema of [z.object({ id: z.string(), price: z.string() }), beforeStandardSchema]) {
    const before = published();
    const all = await run(BAD_NIGHTS.renamedPrice(TWENTY), { itemSchema, version: 'new' });
    expect(all).toMatchObject({ outcome: 'failed', itemsInvalid: 20, itemsFound: 0 });
    expect(published()).toEqual(before);
    const one = await run({ ...shopRoutes(TWENTY), '/p0': '<h1>p0</h1>' }, { itemSchema });
    expect(one).toMatchObject({ outcome: 'partial', itemsInvalid: 1, itemsFound: 19 });
  }
});

test('the outcome reaches onClose and closeSpider, and an error in between fails the run', async ({ site }) => {
  const { shop, folder, published, holding } = await afterGoodRun(site, 'replacing');
  shop.routes = shopRoutes(pricesOf(19));
  const heard = [];
  const pipelines = [{ processItem: (item) => item, closeSpider: (_spider, outcome) => heard.push(outcome) }];
  const { spider } = nightlyJob(shop.url, folder, 'replacing', { pipelines });
  spider.onClose = (outcome) => Promise.reject(new Error(`no ${heard.push(outcome)}`));
  await expect(spider.crawl()).rejects.toThrow('no 1');
  expect([...heard, spider.stats.outcome]).toEqual(['complete', 'failed', 'failed']);
  expect(published()).toEqual(holding(TWENTY));
});

test('a run that gives up on a host keeps its rows, and with resume keeps the pages that are left', async ({
  site,
}) => {
  const { run, shop, published, holding } = await afterGoodRun(site, 'replacing');
  const routes = { ...shopRoutes(TWENTY), '/p17': { status: 429, headers: { 'retry-after': '3600' } } };
  for (const resume of [false, true, true]) {
    shop.requests = [];
    const stats = await run(routes, { resume, concurrency: 1 });
    expect(stats).toMatchObject({ outcome: 'partial', pagesGivenUp: 3, itemsKept: 3 });
    expect(published()).toEqual(holding(TWENTY));
  }
  expect(shop.requests).toEqual([]);
});

for (const maxRequests of [undefined, 21]) {
  test(`with resume${maxRequests ? ' and a limit' : ''}, a page whose flush failed is delivered next time`, async ({
    site,
  }) => {
    const { run, folder } = await afterGoodRun(site, 'replacing');
    const delivered = [];
    let batch = [];
    let flushes = 0;
    const batching = {
      processItem: (item) => batch.push(item.id) && item,
      flush() {
        const taken = batch;
        batch = [];
        if (++flushes === 3) throw new Error('The database is away.');
        delivered.push(...taken);
      },
    };
    const options = { resume: true, concurrency: 1, pipelines: [batching], maxRequests };
    expect((await run(shopRoutes(TWENTY), options)).outcome).toBe('failed');
    const stats = await run(shopRoutes(TWENTY), options);

    expect(stats).toMatchObject({ outcome: 'complete', itemsFound: 20, requestsScheduled: 21, requestsFinished: 21 });
    expect(delivered.sort()).toEqual(Object.keys(TWENTY).sort());
    expect(idsIn(`${folder}/items.csv`).sort()).toEqual(delivered);
    expect(readdirSync(folder).filter((name) => name.includes('partial'))).toEqual([]);
  });
}
