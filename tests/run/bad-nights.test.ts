import { existsSync, readdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import {
  BrowserClient,
  CsvPipeline,
  FilesPipeline,
  HttpClient,
  JsonLinesPipeline,
  MarkdownPipeline,
  paginate,
  Request,
  Spider,
} from '../../src/index.js';
import { readExport } from '../exports/support.js';
import { brief, test } from '../watch/support.js';

const range = (count: number) => Array.from({ length: count }, (_, index) => index);
const card = (name: string, price: unknown = 5) => `<article><h2>${name}</h2><b>${price}</b></article>`;
const links = (...paths: string[]) => paths.map((path) => `<a href="${path}">${path}</a>`).join('');

/** Two lists of four products, each on a page of its own. */
function shopRoutes() {
  const paths = range(8).map((index) => `/p${index}`);
  const products = paths.map((path) => [path, card(path.slice(1))]);
  return {
    '/': links('/a', '/b'),
    '/a': links(...paths.slice(0, 4)),
    '/b': links(...paths.slice(4)),
    ...Object.fromEntries(products),
  };
}

class Shop extends Spider {
  override *parse(response) {
    for (const one of response.css('article')) {
      const name = one.css('h2::text').get();
      yield { name, price: one.css('b::text').get() ?? null, url: response.url, markdown: name };
    }
    yield* response.followAll('a');
  }
}

/** A job with a CSV export, after one good run. */
async function afterGoodRun(site, routes, always = {}) {
  const shop = await site(routes);
  const path = (name: string) => test.info().outputPath(name);
  async function run({ pipelines = [], ...options } = {}, signal?: AbortSignal) {
    const [changes, failures] = [[], []];
    const spider = new Shop({
      startUrls: [shop.url],
      client: new HttpClient(),
      stateDir: path('state'),
      logLevel: 'silent',
      pipelines: [...pipelines, new CsvPipeline(path('items.csv'))],
      ...always,
      ...options,
    });
    spider.onChanges = async (given) => {
      for await (const change of given) changes.push(change);
    };
    const { outcome, itemsKept, problems } = await spider.crawl({
      signal,
      onFailure: ({ kind }) => failures.push(kind),
    });
    const rows = readExport(path('items.csv')).map(({ name, price }) => `${name} ${price}`);
    return { outcome, itemsKept, problems, failures, rows: rows.sort(), news: brief(changes) };
  }
  const { rows: all } = await run();
  return { shop, run, all, path };
}

const BAD_LISTS = {
  'answers 404': { status: 404 },
  'is empty': '',
  'shows an error': '<p>Database error</p>',
  'redirects to a maintenance page': { status: 302, headers: { location: '/maintenance' } },
};

for (const settings of [{}, { conditionalRequests: true, itemKey: 'name' }]) {
  test.describe(`with ${JSON.stringify(settings)}`, () => {
    for (const [name, answer] of Object.entries(BAD_LISTS)) {
      test(`what lies behind a list that ${name} stays until the next run sees the same`, async ({ site }) => {
        const { shop, run, all } = await afterGoodRun(site, shopRoutes(), settings);
        Object.assign(shop.routes, { '/b': answer, '/maintenance': 'Back soon' });
        expect(await run()).toMatchObject({ outcome: 'partial', itemsKept: 4, rows: all, news: [] });
        expect(await run()).toMatchObject({ outcome: 'complete', itemsKept: 0, rows: all.slice(0, 4) });
      });
    }

    test('what lies behind a failed page stays for good, and what it may hide stays for three runs', async ({
      site,
    }) => {
      const { shop, run, all } = await afterGoodRun(site, shopRoutes(), settings);
      Object.assign(shop.routes, { '/a': links('/p1', '/p2', '/p3'), '/b': { status: 403 }, '/p1': { status: 404 } });
      const rows = [];
      for (const _night of range(5)) rows.push((await run()).rows.length);
      expect(rows).toEqual([7, 7, 7, 6, 6]);
      expect((await run()).rows).toEqual(all.slice(2));
    });

    test('items that are pushed onto a page that fails have not changed, and one that leaves it has one row', async ({
      site,
    }) => {
      const list = (...names: string[]) => names.map((name) => card(name)).join('');
      const routes = { '/': list('a', 'b', 'c') + links('/2'), '/2': list('d', 'e') };
      const { shop, run } = await afterGoodRun(site, routes, settings);
      Object.assign(shop.routes, { '/': card('a', 9) + list('n', 'e') + links('/2'), '/2': { status: 503 } });
      const { rows, news } = await run();
      expect(rows).toEqual(['a 9', 'b 5', 'c 5', 'd 5', 'e 5', 'n 5']);
      expect(news.filter((line) => line.startsWith('removed'))).toEqual([]);
    });

    test("a list's only item is kept when it is pushed onto a new page that shows an error", async ({ site }) => {
      const { shop, run } = await afterGoodRun(site, { '/': card('a') }, { ...settings, itemKey: 'name' });
      Object.assign(shop.routes, { '/': card('n') + links('/2'), '/2': '<p>Database error</p>' });
      expect(await run()).toMatchObject({ rows: ['a 5', 'n 5'], news: ['added n'] });
    });

    test('an item that turns up on a page which looks like a stand-in is not counted as missing', async ({ site }) => {
      const first = card('a') + links('/2');
      const routes = { '/': first, '/2': card('b') + 'Long text. '.repeat(30) + links('/3'), '/3': card('c') };
      const { shop, run } = await afterGoodRun(site, routes, { ...settings, itemKey: 'name' });
      shop.routes['/2'] = card('c');
      await run();
      shop.routes['/'] = '<p>Database error</p>';
      expect((await run({ runChecks: { maxItemDrop: 1 } })).rows).toContain('c 5');
    });

    for (const isStart of [false, true]) {
      test(`a ${isStart ? 'start' : 'linked'} page that is sent to a 404 for a night stays`, async ({ site }) => {
        const { shop, run, all } = await afterGoodRun(site, shopRoutes(), settings);
        const start = isStart && { startUrls: range(8).map((index) => new URL(`/p${index}`, shop.url).href) };
        await run({ ...start });
        const sentAway = (status: number) => ({ status, headers: { location: '/away' } });
        Object.assign(shop.routes, { '/p0': sentAway(301), '/p1': sentAway(302), '/away': { status: 404 } });
        expect(await run({ ...start })).toMatchObject({ outcome: 'partial', itemsKept: 1, rows: all.slice(1) });
        expect(await run({ ...start })).toMatchObject({ outcome: 'complete', rows: all.slice(2) });
      });
    }

    for (const isStart of [false, true]) {
      test(`a ${isStart ? 'start' : 'linked'} page that is sent to another for a night stays`, async ({ site }) => {
        const { shop, run, all } = await afterGoodRun(site, shopRoutes(), settings);
        const start = isStart && { startUrls: range(8).map((index) => new URL(`/p${index}`, shop.url).href) };
        await run({ ...start });
        Object.assign(shop.routes, { '/p0': { status: 302, headers: { location: '/away' } }, '/away': card('z') });
        expect(await run({ ...start })).toMatchObject({ outcome: 'partial', rows: all, news: [] });
        expect(await run({ ...start })).toMatchObject({ outcome: 'complete', rows: [...all.slice(1), 'z 5'] });
      });
    }

    test('items that are known in a new way are not kept under the old one too', async ({ site }) => {
      const routes = { '/': card('a') + card('b') + links('/2', '/403'), '/2': card('c'), '/403': { status: 403 } };
      const { shop, run } = await afterGoodRun(site, routes, settings);
      const rekeyed = { itemKey: ['name', 'url'] };
      Object.assign(shop.routes, { '/': card('a', 9) + card('b') + links('/2', '/403'), '/2': card('c', 9) });
      expect(await run(rekeyed)).toMatchObject({ itemsKept: 0, rows: ['a 9', 'b 5', 'c 9'] });
      shop.routes['/'] = card('d') + links('/2', '/403');
      expect(await run(rekeyed)).toMatchObject({ itemsKept: 2, news: [expect.stringMatching(/^added/)] });
    });

    test("a failed run's findings delete nothing", async ({ site }) => {
      const { shop, run, all } = await afterGoodRun(site, shopRoutes(), settings);
      for (const index of range(8)) shop.routes[`/p${index}`] = { status: 404 };
      expect(await run()).toMatchObject({
        outcome: 'failed',
        problems: [expect.stringContaining('maxItemDrop: 1')],
        rows: all,
      });
      shop.routes = { ...shopRoutes(), '/b': { status: 503 } };
      expect(await run()).toMatchObject({ outcome: 'partial', rows: all, news: [] });
    });

    test('trials, and a night of robots.txt, delete nothing, but a narrower scope or start does at once', async ({
      site,
    }) => {
      const { shop, run, all } = await afterGoodRun(site, shopRoutes(), settings);
      for (const _trial of range(5))
        expect(await run({ maxRequests: 4 })).toMatchObject({ outcome: 'partial', rows: all });
      shop.routes['/robots.txt'] = { headers: { 'content-type': 'text/plain' }, body: 'User-agent: *\nDisallow: /b' };
      expect(await run()).toMatchObject({ outcome: 'partial', rows: all });
      delete shop.routes['/robots.txt'];
      expect(await run({ excludeUrls: ['/b'] })).toMatchObject({ outcome: 'complete', rows: all.slice(0, 4) });
      await run();
      expect(await run({ startUrls: [new URL('/b', shop.url).href] })).toMatchObject({
        outcome: 'complete',
        rows: all.slice(4),
      });
    });

    test('a challenge page is blocked, and its item stays', async ({ site }) => {
      const { shop, run, all } = await afterGoodRun(site, shopRoutes(), { ...settings, maxBlockedRetries: 0 });
      shop.routes['/p7'] = '<title>Just a moment...</title><p>Checking your browser.</p>';
      expect(await run()).toMatchObject({ outcome: 'partial', failures: ['blocked'], rows: all });
    });

    test('an export that is new, or was deleted, is whole after one run', async ({ site }) => {
      const { run, all, path } = await afterGoodRun(site, shopRoutes(), settings);
      rmSync(path('items.csv'));
      const upper = { processItem: (item) => ({ ...item, name: item.name.toUpperCase() }) };
      const pipelines = [new JsonLinesPipeline(path('plain.jsonl')), upper, new JsonLinesPipeline(path('upper.jsonl'))];
      expect((await run()).rows).toEqual(all);
      await run({ pipelines });
      const names = (file: string) =>
        readExport(path(file))
          .map(({ name }) => name)
          .sort();
      expect([names('plain.jsonl'), names('upper.jsonl')]).toEqual([
        range(8).map((n) => `p${n}`),
        range(8).map((n) => `P${n}`),
      ]);
    });
  });
}

/** A page whose price comes from a request of its own. */
const product = (name: string) =>
  `<article><h2>${name}</h2></article><script>fetch('/api/${name}').then((answer) => answer.json())
    .then((price) => document.querySelector('article').insertAdjacentHTML('beforeend', '<b>' + price + '</b>'))</script>`;

for (const conditionalRequests of [false, true]) {
  test(`an item that moves to a page whose data request fails keeps its price (conditionalRequests: ${conditionalRequests})`, async ({
    site,
  }) => {
    const routes = { '/': links('/x', '/y'), '/x': product('x'), '/y': product('y'), '/api/x': '1', '/api/y': '2' };
    const settings = { client: new BrowserClient(), itemKey: 'name', conditionalRequests, concurrency: 1 };
    const { shop, run, all } = await afterGoodRun(site, routes, settings);
    Object.assign(shop.routes, { '/': links('/new-x', '/y'), '/new-x': product('x'), '/api/x': { status: 500 } });
    for (const _night of [1, 2]) expect(await run()).toMatchObject({ outcome: 'partial', rows: all, news: [] });
    expect(await run()).toMatchObject({ outcome: 'complete', rows: ['x ', 'y 2'] });
  });
}

test('a page whose data request fails keeps its rows, until three runs in a row give the same', async ({ site }) => {
  const routes = { '/': links('/x', '/y'), '/x': product('x'), '/y': product('y'), '/api/x': '1', '/api/y': '2' };
  const client = new BrowserClient();
  const { shop, run, all } = await afterGoodRun(site, routes, { client, conditionalRequests: true, concurrency: 1 });
  shop.routes['/api/x'] = { status: 500 };
  for (const _night of [1, 2])
    expect(await run()).toMatchObject({ outcome: 'partial', failures: ['incomplete'], rows: all });
  expect(await run()).toMatchObject({ outcome: 'complete', rows: ['x ', 'y 2'] });
});

const BAD_DATA = { '404': { status: 404 }, HTML: '<html><p>Back soon</p></html>' };

for (const [name, answer] of Object.entries(BAD_DATA)) {
  for (const conditionalRequests of [false, true]) {
    test(`a page that gets ${name} for its data stays until the next run sees the same (conditionalRequests: ${conditionalRequests})`, async ({
      site,
    }) => {
      const json = (body: string) => ({ headers: { 'content-type': 'application/json' }, body });
      const withWidget = `${product('y')}<script>fetch('/widget').then((answer) => answer.text())</script>`;
      const pages = { '/': links('/x', '/y'), '/x': product('x'), '/y': withWidget };
      const routes = { ...pages, '/api/x': json('1'), '/api/y': json('2'), '/widget': answer };
      const settings = { client: new BrowserClient(), itemKey: 'name', conditionalRequests, concurrency: 1 };
      const { shop, run, all } = await afterGoodRun(site, routes, settings);
      await run();
      shop.routes['/api/x'] = answer;
      expect(await run()).toMatchObject({ outcome: 'partial', itemsKept: 1, rows: all, news: [] });
      // A request that has always had this answer casts no doubt on what its page loses.
      shop.routes['/api/y'] = json('""');
      expect(await run()).toMatchObject({ outcome: 'complete', rows: ['x ', 'y '] });
    });
  }
}

test('a trial that is resumed without its limit deletes nothing', async ({ site }) => {
  const { run, all } = await afterGoodRun(site, shopRoutes(), { resume: true, concurrency: 1 });
  const stop = new AbortController();
  const stopper = { processItem: (item) => stop.abort() ?? item };
  expect(await run({ maxRequests: 10, pipelines: [stopper] }, stop.signal)).toMatchObject({ outcome: 'stopped' });
  expect(await run()).toMatchObject({
    rows: all,
    problems: expect.arrayContaining(['maxRequests (10) held requests back.']),
  });
});

test('a button that no longer matches fails the run', async ({ site }) => {
  const list = (button: string) =>
    `${card('a')}<button class="${button}" onclick="this.outerHTML = '${['b', 'c', 'd'].map((name) => card(name)).join('')}'">More</button>`;
  const shop = await site({ '/': list('more') });
  class Paged extends Shop {
    override *startRequests() {
      yield new Request(shop.url, { actions: [paginate('.more')] });
    }
  }
  const run = () =>
    new Paged({ pipelines: [new CsvPipeline(test.info().outputPath('items.csv'))], logLevel: 'silent' }).crawl();
  await run();
  shop.routes['/'] = list('load-more');
  expect(await run()).toMatchObject({
    outcome: 'failed',
    problems: [expect.stringContaining('".more" matched in the last accepted run')],
  });
});

test('a query of links that no longer matches fails the run, also after an edit of the spider', async ({ site }) => {
  const { shop, run, all } = await afterGoodRun(site, {
    '/': card('a') + card('b') + links('/2'),
    '/2': range(3)
      .map((n) => card(`c${n}`))
      .join(''),
  });
  shop.routes['/'] = `${card('a')}${card('b')}<button>Next</button>`;
  expect(await run({ version: '2' })).toMatchObject({
    outcome: 'failed',
    problems: [expect.stringContaining('The query "a" matched')],
    rows: all,
  });
  expect(await run({ runChecks: false })).toMatchObject({ outcome: 'complete', rows: ['a 5', 'b 5'] });
});

test('a new session id in every link changes no item, and stores no file again', async ({ site }) => {
  const shop = await site({});
  const serve = (id: string) => ({
    '/': links(`/p?jsessionid=${id}`),
    [`/p?jsessionid=${id}`]: card('p'),
    [`/manual.pdf?jsessionid=${id}`]: { headers: { 'content-type': 'application/pdf' }, body: '%PDF' },
  });
  const news = [];
  for (const id of ['A', 'B']) {
    shop.routes = serve(id);
    const withFile = { processItem: (item) => ({ ...item, fileUrls: `/manual.pdf?jsessionid=${id}` }) };
    const pipelines = [withFile, new FilesPipeline(test.info().outputPath('files'))];
    const spider = new Shop({
      startUrls: [shop.url],
      client: new HttpClient(),
      itemKey: 'url',
      stateDir: test.info().outputPath('state'),
      logLevel: 'silent',
      pipelines,
    });
    spider.onChanges = ({ count }) => void news.push(count);
    await spider.crawl();
  }
  expect(news).toEqual([1]);
  expect(readdirSync(test.info().outputPath('files')).filter((name) => name.endsWith('.pdf'))).toHaveLength(1);
});

for (const skipping of ['conditionalRequests', 'skipSeen']) {
  test(`under ${skipping}, a file that was missing is asked for again, and a bad answer never replaces it`, async ({
    site,
  }) => {
    const withFile = { processItem: (item) => ({ ...item, fileUrls: '/manual.pdf' }) };
    const folder = test.info().outputPath('files');
    const pipelines = () => [withFile, new FilesPipeline(folder)];
    const { shop, run } = await afterGoodRun(site, { '/': links('/p'), '/p': card('p') });
    const stored = () =>
      readdirSync(folder).flatMap((name) => (name.endsWith('.pdf') ? readFileSync(`${folder}/${name}`, 'utf8') : []));
    const runWith = async (answer, settings = { [skipping]: true }) => {
      shop.routes['/manual.pdf'] = answer && { headers: { 'content-type': 'application/pdf' }, ...answer };
      return [(await run({ ...settings, pipelines: pipelines() })).outcome, ...stored()];
    };
    expect(await runWith({ status: 404 })).toEqual(['complete']);
    expect(await runWith({ body: '%PDF 1' })).toEqual(['complete', '%PDF 1']);
    if (skipping === 'skipSeen') return;
    expect(await runWith({ body: '%PDF 2' })).toEqual(['complete', '%PDF 2']);
    const phpError = '<br />\n<b>Fatal error</b>:  Out of memory in <b>get.php</b> on line <b>3</b>';
    for (const answer of [
      { status: 202, body: 'Wait' },
      { status: 204 },
      { status: 206, body: '%P' },
      { body: phpError },
    ]) {
      expect(await runWith(answer)).toEqual(['partial', '%PDF 2']);
    }
  });
}

test('a folder keeps the files of another crawl, and a page that moves keeps its plain name', async ({ site }) => {
  const docs = () => [new MarkdownPipeline(test.info().outputPath('docs'))];
  const { shop, run, path } = await afterGoodRun(site, {
    '/': links('/install.html'),
    '/install.html': card('install'),
  });
  await run({ pipelines: docs() });
  const other = await site({ '/': links('/other'), '/other': card('other') });
  await run({ pipelines: docs(), name: 'other', startUrls: [other.url] });
  shop.routes = { '/': links('/install'), '/install': card('install') };
  await run({ pipelines: docs() });
  expect(readdirSync(path('docs')).filter((name) => name.endsWith('.md'))).toEqual(['install.md', 'other.md']);
});

test('files that differ in their {date} share one data set, and a URL is refused', async ({ site }) => {
  const dated = () => [new CsvPipeline(test.info().outputPath('out/{date}/items.csv'))];
  const { shop, run, path } = await afterGoodRun(site, shopRoutes());
  await run({ pipelines: dated() });
  const today = path(`out/${new Date().toISOString().slice(0, 10)}`);
  rmSync(today, { recursive: true });
  shop.routes['/p0'] = { status: 503 };
  await run({ pipelines: dated() });
  expect(readExport(`${today}/items.csv`)).toHaveLength(8);
  expect(() => new CsvPipeline('s3://bucket/items.csv')).toThrow('it is a URL');
});

test('after a power cut, a resumed crawl gives a whole export or fails', async ({ site }) => {
  const { run, all, path } = await afterGoodRun(site, shopRoutes(), { resume: true, concurrency: 1 });
  const stopAfter = (items: number) => {
    const stop = new AbortController();
    return [{ processItem: (item) => (--items > 0 ? item : (stop.abort() ?? item)) }, stop.signal] as const;
  };
  const exports = () => [new JsonLinesPipeline(path('new.jsonl'))];
  const [stopper, signal] = stopAfter(5);
  await run({ pipelines: [stopper, ...exports()] }, signal);
  truncateSync(path('new.jsonl'), 10);
  expect((await run({ pipelines: exports() })).rows).toEqual(all);
  expect(readExport(path('new.jsonl'))).toHaveLength(8);

  const added = () => [new JsonLinesPipeline(path('added.jsonl'), { append: true })];
  const [again, signalAgain] = stopAfter(5);
  await run({ pipelines: [again, ...added()] }, signalAgain);
  writeFileSync(path('added.jsonl'), '');
  await expect(run({ pipelines: added() })).rejects.toThrow('has lost rows');
  expect((await run({ pipelines: added() })).outcome).toBe('complete');
  expect([readExport(path('added.jsonl')).length, existsSync(path('items.csv.partial'))]).toEqual([8, false]);
});

for (const change of ['moves to Redis', 'has another name']) {
  test(`the partial run of a crawl that ${change} keeps a copy of the export`, async ({ site, redisUrl }) => {
    const { shop, run, all, path } = await afterGoodRun(site, shopRoutes());
    shop.routes['/b'] = { status: 503 };
    await run(change === 'moves to Redis' ? { redisUrl } : { name: 'other' });
    expect(readExport(path('items.old.csv'))).toHaveLength(all.length);
  });
}
