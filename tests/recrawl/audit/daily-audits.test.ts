import { BrowserClient, HttpClient, Spider } from '../../../src/index.js';
import { test as base, expect } from '../../../src/testing/index.js';
import { app, Headings, listeningLogger, page, texts } from '../support.js';

const HOUR_MS = 60 * 60 * 1000;

/** `wait(hours)` puts this process's clock ahead. */
const test = base.extend<{ wait(hours: number): void }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  wait: async ({}, use) => {
    const { now } = Date;
    let ahead = 0;
    Date.now = () => now() + ahead;
    await use((hours) => {
      ahead += hours * HOUR_MS;
    });
    Date.now = now;
  },
});

const paths = ['/p/a', '/p/b', '/p/c', '/p/d'];
const pages = (body: (path: string) => string) => Object.fromEntries(paths.map((path) => [path, body(path)]));
const fullReads = ({ requests }) =>
  requests.splice(0).flatMap(({ path, status }) => (status === 200 && paths.includes(path) ? path : []));

/** A callback that reads something which no record can watch. */
function pricedBy(surroundings: { suffix: string }) {
  return class Priced extends Spider {
    conditionalRequests = true;
    client = new HttpClient();
    concurrency = 1;

    parse(response) {
      return { text: response.css('h1::text').get() + surroundings.suffix, scrapedAt: new Date(Date.now()) };
    }
  };
}

test('after half a day the oldest page of a kind is read, and a match emits nothing', async ({ site, crawl, wait }) => {
  const shop = await site(pages(page));
  const Priced = pricedBy({ suffix: '' });
  const runAfter = async (hours) => {
    wait(hours);
    const { items, stats } = await crawl(Priced, { startUrls: paths.map((path) => shop.url + path) });
    return {
      read: fullReads(shop),
      items: items.length,
      skipped: stats.notModifiedCount,
      inferred: stats.pagesInferred,
    };
  };
  await runAfter(0);

  expect(await runAfter(11)).toEqual({ read: [], items: 0, skipped: 4, inferred: 0 });
  expect(await runAfter(2)).toEqual({ read: ['/p/a'], items: 0, skipped: 4, inferred: 0 });
  expect((await runAfter(11)).read).toEqual([]);
  for (const oldest of ['/p/b', '/p/c', '/p/d', '/p/a'])
    expect(await runAfter(24)).toEqual({ read: [oldest], items: 0, skipped: 4, inferred: 0 });
});

for (const [what, alter, startPaths] of [
  ['comes third', () => {}, paths],
  ['has been edited', (shop) => Object.assign(shop.routes, { '/p/c': `${page('/p/c')} ` }), paths],
  ['is no longer linked', () => {}, paths.filter((path) => path !== '/p/c')],
] as const) {
  test(`a mismatch has every page of the kind read in that run, when the oldest ${what}`, async ({
    site,
    crawl,
    wait,
  }) => {
    const shop = await site(pages(page));
    const surroundings = { suffix: '' };
    const Priced = pricedBy(surroundings);
    const { logger, text } = listeningLogger();
    const nextDay = (some: readonly string[]) => {
      wait(24);
      return crawl(Priced, { startUrls: some.map((path) => shop.url + path), replayItems: true, logger });
    };
    for (let day = 0; day < 3; day++) await nextDay(paths);

    surroundings.suffix = ' €';
    alter(shop);
    const { items, stats } = await nextDay(startPaths);
    expect(texts(items)).toEqual(startPaths.map((path) => `${path} €`));
    expect(stats).toMatchObject({ notModifiedCount: 0, pagesSucceeded: startPaths.length });
    expect(text()).toContain('audit mismatch');
  });
}

test('a kind whose audits cannot be read is left after three, and its other pages are skipped', async ({
  site,
  crawl,
  wait,
}) => {
  const many = Array.from({ length: 8 }, (_, index) => `/p/${index}`);
  const shop = await site(Object.fromEntries(many.map((path) => [path, page(path)])));
  const Priced = pricedBy({ suffix: '' });
  class AtOnce extends Priced {
    override concurrency = 8;
  }
  const run = () =>
    crawl(AtOnce, { startUrls: many.map((path) => shop.url + path), maxRetries: 0, logLevel: 'silent' });
  await run();
  wait(24);
  for (const path of many)
    shop.routes[path] = ({ headers }, response) => response.writeHead(headers['if-none-match'] ? 304 : 500).end();

  expect((await run()).stats).toMatchObject({ pagesFailed: 3, notModifiedCount: 5 });
});

for (const render of ['always', 'auto'] as const) {
  test(`a sale that a script starts by the clock is found, with render: '${render}'`, async ({ site, crawl, wait }) => {
    // The browser keeps the real time, so the test's own stands in, through a cookie that no check looks at.
    const script = `return location.pathname + (document.cookie.slice(4) > ${Date.now() + 20 * HOUR_MS} ? ' sale' : '')`;
    const shop = await site({});
    const run = () => {
      for (const path of paths)
        shop.routes[path] = { headers: { 'set-cookie': `now=${Date.now()}` }, body: app(script) };
      return crawl(Headings, {
        startUrls: paths.map((path) => shop.url + path),
        client: new BrowserClient({ render }),
      });
    };
    await run();
    wait(13);
    const quiet = await run();
    expect([quiet.items, quiet.stats.pagesRendered, quiet.stats.notModifiedCount]).toEqual([[], 1, 4]);

    wait(13);
    expect(texts((await run()).items)).toEqual(paths.map((path) => `${path} sale`));
  });
}

test('a page is rendered once a time that its data names has passed', async ({ site, crawl, wait }) => {
  const shop = await site({ ...pages(() => app("return get('/data' + location.pathname)")) });
  const from = (path) => new Date(Date.now() + (path === '/p/c' ? 2 : -2) * HOUR_MS).toISOString();
  for (const path of paths) shop.routes[`/data${path}`] = `${path} from ${from(path)}`;
  const readAfter = async (hours) => {
    wait(hours);
    return texts((await crawl(Headings, { startUrls: paths.map((path) => shop.url + path) })).items);
  };
  await readAfter(0);

  expect([await readAfter(1), await readAfter(2), await readAfter(1)]).toEqual([[], [shop.routes['/data/p/c']], []]);
});
