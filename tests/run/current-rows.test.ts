import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import {
  BrowserClient,
  CsvPipeline,
  DropItem,
  HttpClient,
  JsonLinesPipeline,
  MarkdownPipeline,
  Spider,
  SqlitePipeline,
} from '../../src/index.js';
import { readExport } from '../exports/support.js';
import { test } from '../watch/support.js';

const card = (name: string, price: unknown = 5) => `<article><h2>${name}</h2><b>${price}</b></article>`;
const links = (...paths: string[]) => paths.map((path) => `<a href="${path}">${path}</a>`).join('');
const path = (name: string) => test.info().outputPath(name);
const rowsOf = (file: string) =>
  readExport(path(file))
    .map(({ name, price }) => `${name} ${price}`)
    .sort();

class Shop extends Spider {
  override *parse(response) {
    for (const one of response.css('article')) {
      const [name, price] = [one.css('h2::text').get(), one.css('b::text').get()];
      yield { name, ...(price && { price }), url: `https://shop.example/${name}`, markdown: `costs ${price}` };
    }
    yield* response.followAll('a');
  }
}

async function run(shop: { url: string }, { pipelines = [], ...options } = {}, Type = Shop) {
  const { outcome, problems } = await new Type({
    startUrls: [shop.url],
    client: new HttpClient(),
    stateDir: path('state'),
    logLevel: 'silent',
    maxRetries: 0,
    pipelines: [...pipelines, new JsonLinesPipeline(path('items.jsonl'))],
    ...options,
  }).crawl();
  return { outcome, problems, rows: rowsOf('items.jsonl') };
}

test('a row that is kept for a failed page gives way to the same item as another page has it now', async ({ site }) => {
  const shop = await site({ '/': links('/a', '/b'), '/a': card('x') + card('y'), '/b': card('x') + card('z') });
  const night = () =>
    run(shop, {
      itemKey: 'name',
      conditionalRequests: true,
      pipelines: [new SqlitePipeline(path('items.sqlite'), { key: 'name' }), new MarkdownPipeline(path('docs'))],
    });
  await night();
  for (const [price, routes] of [
    [6, { '/a': { status: 503 }, '/b': card('x', 6) + card('z') }],
    [7, { '/a': card('x', 7) + card('y'), '/b': { status: 503 } }],
  ] as const) {
    Object.assign(shop.routes, routes);
    const rows = [`x ${price}`, 'y 5', 'z 5'];
    expect([(await night()).rows, rowsOf('items.sqlite')]).toEqual([rows, rows]);
    expect(readFileSync(path('docs/x.md'), 'utf8')).toContain(`costs ${price}`);
  }
});

test('of differing items with one key, every keyed output has the same, in whatever order pages come', async ({
  site,
}) => {
  const shop = await site({});
  const history = {};
  class Watched extends Shop {
    async onChanges(changes) {
      for await (const { key, after } of changes) history[key] = after.price;
    }
  }
  const both = (price: number) => card('x', price) + card('y', price);
  const nights = [
    { '/': links('/c', '/b', '/d'), '/b': both(2) + card('y', 0), '/c': both(3), '/d': both(4), expected: 2 },
    { '/': links('/d', '/b', '/c'), '/c': both(30), expected: 2 },
    { '/': links('/d', '/a', '/b', '/c'), '/a': both(1), expected: 1 },
    { '/': links('/d', '/b', '/c'), '/d': both(40), expected: 2 },
    { '/b': { status: 503 }, '/c': both(31), expected: 31 },
    { '/b': both(2) + card('y', 0), expected: 2 },
  ];
  for (const { expected, ...routes } of nights) {
    Object.assign(shop.routes, routes);
    const tables = [false, true].map((append) => new SqlitePipeline(path(`${append}.sqlite`), { key: 'name', append }));
    await run(
      shop,
      { itemKey: 'name', concurrency: 1, pipelines: [...tables, new MarkdownPipeline(path('docs'))] },
      Watched,
    );
    const rows = [`x ${expected}`, `y ${expected}`];
    const told = Object.entries(history).map((entry) => entry.join(' '));
    expect([rowsOf('false.sqlite'), rowsOf('true.sqlite'), told]).toEqual([rows, rows, rows]);
    expect(readFileSync(path('docs/x.md'), 'utf8')).toContain(`costs ${expected}\n`);
  }
});

test('the failure of one of two pages with a key is no change of the item', async ({ site }) => {
  const shop = await site({ '/': links('/a', '/b'), '/a': card('x', 1), '/b': card('x', 2) });
  const told = [];
  class Watched extends Shop {
    async onChanges(changes) {
      for await (const { type, after } of changes) told.push(`${type} ${after.price}`);
    }
  }
  for (const answer of [card('x', 1), { status: 503 }, card('x', 1)]) {
    shop.routes['/a'] = answer;
    const pipelines = [new SqlitePipeline(path('added.sqlite'), { key: 'name', append: true })];
    await run(shop, { itemKey: 'name', pipelines }, Watched);
    expect([told, rowsOf('added.sqlite')]).toEqual([['added 1'], ['x 1']]);
  }
});

/** A card in a list gives a short item, and one with an `<i>` a fuller one. Gives what every output has after a run. */
function catalogue(shop: { url: string }, options = {}) {
  const history = {};
  let told: string[];
  class Catalogue extends Spider {
    override *parse(response) {
      for (const one of response.css('article')) {
        const [name, price, stock] = ['h2', 'b', 'i'].map((tag) => one.css(`${tag}::text`).get());
        const markdown = `costs ${price}${stock ? `\n\n${stock} left` : ''}`;
        // Fields with no value make an item no fuller.
        const rest = stock ? { stock } : { stock: null, tags: [], note: ' ' };
        yield { name, price, url: `https://shop.example/${name}`, markdown, ...rest };
      }
      yield* response.followAll('a');
    }
    async onChanges(changes) {
      for await (const { key, type, after } of changes) {
        history[key] = after;
        told.push(`${type} ${key}`);
      }
    }
  }
  const x = (rows) => rows.filter((row) => row.name === 'x').map(({ price, stock }) => `${price} ${stock ?? '-'}`);
  return async () => {
    told = [];
    const tables = [false, true].map((append) => new SqlitePipeline(path(`${append}.sqlite`), { key: 'name', append }));
    const pipelines = [...tables, new MarkdownPipeline(path('docs')), new CsvPipeline(path('items.csv'))];
    await run(shop, { itemKey: 'name', concurrency: 1, pipelines, ...options }, Catalogue);
    const [, price, stock] = /costs (\d+)\s*(\d+)?/.exec(readFileSync(path('docs/x.md'), 'utf8'));
    const hasStock = (file: string) => readExport(path(file)).some((row) => row.name === 'x' && row.stock);
    return {
      told,
      replaced: x(readExport(path('false.sqlite'))),
      added: x(readExport(path('true.sqlite'))),
      history: x(Object.values(history)),
      folder: x([{ name: 'x', price, stock }]),
      filesHaveStock: [hasStock('items.jsonl'), hasStock('items.csv')],
    };
  };
}
const detail = (price: number, stock: number) => `<article><h2>x</h2><b>${price}</b><i>${stock}</i></article>`;
const everywhere = (row: string) => ({ replaced: [row], added: [row], history: [row], folder: [row] });

for (const order of [
  ['/a', '/b', '/p'],
  ['/p', '/b', '/a'],
]) {
  test(`the fuller of two items with one key counts, also while its page fails (${order})`, async ({ site }) => {
    const shop = await site({ '/': links(...order), '/a': card('x', 1) + card('y'), '/b': card('z') });
    const night = catalogue(shop);
    for (const [routes, row, told] of [
      [{ '/p': detail(1, 7) }, '1 7', expect.arrayContaining(['added x'])],
      [{ '/a': card('x', 2) + card('y') }, '1 7', []],
      [{ '/p': { status: 503 } }, '1 7', []],
      [{ '/a': card('x', 3) + card('y') }, '1 7', []],
      // The item turns up on another page of the list, which is no move from its own page.
      [{ '/a': card('y'), '/b': card('x', 3) + card('z') }, '1 7', []],
      [{ '/p': detail(3, 6) }, '3 6', ['changed x']],
    ] as const) {
      Object.assign(shop.routes, routes);
      expect(await night()).toEqual({ ...everywhere(row), told, filesHaveStock: [true, true] });
    }
    shop.routes['/p'] = { status: 404 };
    expect(await night()).toMatchObject({ ...everywhere('3 -'), told: ['changed x'] });
  });
}

test('a kept item gives way to one as full on the page that it has moved to', async ({ site }) => {
  const shop = await site({ '/': card('x', 1) + links('/p', '/q'), '/p': detail(1, 7), '/q': card('y') });
  const night = catalogue(shop);
  await night();
  Object.assign(shop.routes, { '/p': { status: 503 }, '/q': card('y') + detail(2, 6) });
  expect(await night()).toMatchObject({ ...everywhere('2 6'), told: ['changed x'] });
});

test('the fuller of two items with one key counts on one page too', async ({ site }) => {
  const shop = await site({ '/': card('x', 1) + detail(2, 7) + detail(3, 6) });
  expect(await catalogue(shop)()).toMatchObject({ replaced: ['2 7'], added: ['2 7'], history: ['2 7'] });
});

test('under skipSeen, a list does not take fields from an item whose page is not read again', async ({ site }) => {
  const shop = await site({ '/': card('x', 1) + links('/p'), '/p': detail(1, 7) });
  const night = catalogue(shop, { skipSeen: true });
  await night();
  shop.routes['/'] = card('x', 2) + links('/p');
  expect(await night()).toMatchObject({ added: ['1 7'], history: ['1 7'], told: [] });
  Object.assign(shop.routes, { '/': card('x', 2) + links('/p', '/q'), '/q': detail(2, 6) });
  expect(await night()).toMatchObject({ added: ['2 6'], history: ['2 6'], told: ['changed x'] });
});

const newExports = () => [
  new JsonLinesPipeline(path('new.jsonl')),
  new SqlitePipeline(path('new.sqlite'), { key: 'name', append: true }),
];

test('an export that is added on a bad night gets the kept items from the history', async ({ site }) => {
  const shop = await site({ '/': card('w') + card('x') + links('/a'), '/a': card('y') + links('/b'), '/b': card('z') });
  await run(shop, { itemKey: 'name' });
  Object.assign(shop.routes, { '/': card('w', 6) + links('/a'), '/a': { status: 503 } });
  for (const _night of [1, 2]) {
    const { rows } = await run(shop, { itemKey: 'name', pipelines: newExports() });
    expect(rows).toEqual(['w 6', 'x 5', 'y 5', 'z 5']);
    expect([rowsOf('new.jsonl'), rowsOf('new.sqlite')]).toEqual([rows, rows]);
  }
});

for (const queue of ['resume', 'redisUrl']) {
  const routes = { '/': card('x') + links('/a'), '/a': card('y') + links('/b'), '/b': card('z') };
  const whole = { outcome: 'complete', rows: ['x 5', 'y 5', 'z 5'] };
  const settingsFor = (redisUrl: string) => ({
    concurrency: 1,
    ...(queue === 'resume' ? { resume: true } : { redisUrl }),
  });

  async function stopAtSecondPage(shop: { url: string }, { pipelines = [], ...options }) {
    const stop = new AbortController();
    const stopper = { processItem: (item) => (item.name === 'y' ? (stop.abort() ?? item) : item) };
    const always = { startUrls: [shop.url], client: new HttpClient(), stateDir: path('state'), logLevel: 'silent' };
    await new Shop({ ...always, ...options, pipelines: [...pipelines, stopper] }).crawl({ signal: stop.signal });
  }

  test(`an export that is added to an unfinished crawl is filled from the history (${queue})`, async ({
    site,
    redisUrl,
  }) => {
    const [shop, settings] = [await site(routes), { ...settingsFor(redisUrl), itemKey: 'name' }];
    await stopAtSecondPage(shop, settings);
    expect(await run(shop, { ...settings, pipelines: newExports() })).toMatchObject(whole);
    expect([rowsOf('new.jsonl'), rowsOf('new.sqlite')]).toEqual([whole.rows, whole.rows]);
  });

  test(`with no history, an export that is added to an unfinished crawl makes it partial (${queue})`, async ({
    site,
    redisUrl,
  }) => {
    const [shop, settings] = [await site(routes), settingsFor(redisUrl)];
    await stopAtSecondPage(shop, { ...settings, pipelines: [new SqlitePipeline(path('first.sqlite'))] });
    const problems = [expect.stringContaining('items.jsonl lacks the pages')];
    expect(await run(shop, settings)).toMatchObject({ outcome: 'partial', problems });
    expect(await run(shop, settings)).toMatchObject(whole);
  });

  test(`an export keeps the rows of pages that an unfinished crawl read with no export (${queue})`, async ({
    site,
    redisUrl,
  }) => {
    const [shop, settings] = [await site(routes), settingsFor(redisUrl)];
    await run(shop, settings);
    await stopAtSecondPage(shop, settings);
    const problems = expect.arrayContaining([expect.stringContaining('items.jsonl lacks the pages')]);
    expect(await run(shop, settings)).toMatchObject({ outcome: 'partial', problems, rows: whole.rows });
  });
}

test('what lies behind a page that is no longer in scope leaves at once', async ({ site }) => {
  const names = ['b1', 'b2', 'b3'];
  const products = Object.fromEntries(names.map((name) => [`/p/${name}`, card(name)]));
  const shop = await site({ '/': card('a') + links('/b'), '/b': links(...Object.keys(products)), ...products });
  await run(shop);
  expect(await run(shop, { excludeUrls: ['/b'] })).toMatchObject({ outcome: 'complete', rows: ['a 5'] });
});

test('the rows of unchanged pages follow an edit of the pipelines before the export', async ({ site }) => {
  const shop = await site({ '/': card('x') + card('y') });
  const rowsAfter = async (...pipelines) => (await run(shop, { conditionalRequests: true, pipelines })).rows;
  const dropX = (item) => (item.name === 'x' ? Promise.reject(new DropItem()) : item);
  expect(await rowsAfter()).toEqual(['x 5', 'y 5']);
  expect(await rowsAfter({ processItem: dropX })).toEqual(['y 5']);
  expect(await rowsAfter({ processItem: (item) => ({ ...item, price: 6 }) })).toEqual(['x 6', 'y 6']);
  expect(await rowsAfter()).toEqual(['x 5', 'y 5']);
});

test('a field that an unedited spider no longer gives at all fails the run', async ({ site }) => {
  const cards = (price: string) => [...'abcdefghij'].map((name) => card(name, price)).join('');
  const shop = await site({ '/': cards('5') });
  const { rows } = await run(shop);
  shop.routes['/'] = cards('');
  expect(await run(shop)).toEqual({ outcome: 'failed', rows, problems: [expect.stringContaining('"price"')] });
  expect((await run(shop, { version: '2' })).outcome).toBe('complete');
});

test('a browser tells a permanent redirect from a temporary one', async ({ site }) => {
  const shop = await site({ '/': links('/x', '/y', '/z'), '/x': card('x'), '/y': card('y'), '/z': card('z') });
  await run(shop);
  shop.routes['/x'] = { status: 301, headers: { location: '/z' } };
  expect(await run(shop, { client: new BrowserClient() })).toMatchObject({ outcome: 'complete', rows: ['y 5', 'z 5'] });
  shop.routes['/y'] = { status: 302, headers: { location: '/z' } };
  expect(await run(shop, { client: new BrowserClient() })).toMatchObject({ outcome: 'partial', rows: ['y 5', 'z 5'] });
});

test('what a logger returns is no row', async ({ site }) => {
  const shop = await site({ '/': card('x') + links('/missing') });
  const chain = () => logger;
  const logger = { debug: chain, info: chain, warn: chain, error: chain };
  expect(await run(shop, { logger })).toEqual({ outcome: 'complete', problems: [], rows: ['x 5'] });
});
