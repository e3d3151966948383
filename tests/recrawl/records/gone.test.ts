import { HttpClient, PageGone } from '../../../src/index.js';
import { expect, test } from '../../../src/testing/index.js';
import { app, gone, Headings, overHttp, page, redirect, texts } from '../support.js';

const TREE = { '/': page('home', '/list'), '/list': page('list', '/a', '/b'), '/a': page('a'), '/b': page('b') };

test('reports each kind of gone page once, with its items', async ({ site, crawl }) => {
  const shop = await site({ ...TREE, '/list': page('list', '/a', '/b', '/c', '/d'), '/c': page('c'), '/d': page('d') });
  class Telling extends Headings {
    override *parse(response) {
      if (response.text.includes('sold')) throw new PageGone();
      yield* super.parse(response);
    }
    override onGone(request, details) {
      return { ...super.onGone(request, details), had: texts(details.items).join() };
    }
  }
  await crawl(Telling, overHttp(shop));
  Object.assign(shop.routes, {
    '/list': page('list', '/a', '/b', '/c'),
    '/a': { status: 404 },
    '/b': { status: 410 },
    '/c': 'sold',
  });
  const { items, stats } = await crawl(Telling, overHttp(shop));

  expect(gone(items)).toEqual(['/a status', '/b status', '/c callback', '/d unreached']);
  expect(items.flatMap((item) => item.had ?? []).sort()).toEqual(['a', 'b', 'c', 'd']);
  expect(stats).toMatchObject({ callbackErrors: 0, changes: { gone: 4 } });
  expect((await crawl(Telling, overHttp(shop))).items).toEqual([]);
});

test('reports a page that is sent elsewhere for a while only once its items leave', async ({ site, crawl }) => {
  const shop = await site({ ...TREE, '/sold': 'sold' });
  class Telling extends Headings {
    override *parse(response) {
      if (response.text === 'sold') throw new PageGone();
      yield* super.parse(response);
    }
  }
  const night = async (routes, options = {}) => {
    Object.assign(shop.routes, routes);
    const { items, stats } = await crawl(Telling, overHttp(shop, options));
    expect(stats.changes.gone).toBe(gone(items).length);
    return [stats.itemsKept, ...gone(items)];
  };
  const away = { '/a': redirect('/missing'), '/b': redirect('/sold') };
  await night({});
  expect([await night(away), await night(TREE), await night(away)]).toEqual([[2], [0], [2]]);
  expect([await night({}), await night({})]).toEqual([[0, '/a status', '/b callback'], [0]]);
  await night(TREE);
  expect(await night(away, { runChecks: false })).toEqual([0, '/a status', '/b callback']);
});

const CUT_SHORT = {
  'a listing times out': { routes: { '/list': () => {} }, timeout: 300 },
  'a listing answers 500': { routes: { '/list': { status: 500 } } },
  'robots.txt forbids a listing': { routes: { '/robots.txt': 'User-agent: *\nDisallow: /list' } },
  'the listing moves to a page that fails': { routes: { '/': page('home', '/new'), '/new': { status: 500 } } },
  'maxRequests holds': { options: { maxRequests: 2 } },
  'maxDepth holds': { options: { maxDepth: 1 } },
};
for (const [name, { routes, options, timeout }] of Object.entries<Record<string, never>>(CUT_SHORT)) {
  test(`stays silent and keeps the records when ${name}`, async ({ site, crawl }) => {
    const shop = await site(TREE);

    await crawl(Headings, overHttp(shop));
    shop.routes = { ...TREE, ...routes };
    expect(
      gone((await crawl(Headings, overHttp(shop, { ...options, client: new HttpClient({ timeout }) }))).items),
    ).toEqual([]);
    shop.routes = { ...TREE };
    expect((await crawl(Headings, overHttp(shop))).stats.changes).toMatchObject({ new: 0, gone: 0 });
  });
}

for (const [name, routes] of Object.entries({
  fails: { '/map.xml': { status: 500 } },
  'is forbidden': { '/robots.txt': 'User-agent: *\nDisallow: /map.xml' },
})) {
  test(`stays silent when the sitemap ${name}`, async ({ site, crawl }) => {
    const shop = await site(TREE);
    shop.routes['/map.xml'] = `<urlset><url><loc>${shop.url}/a</loc></url></urlset>`;
    const run = () => crawl(Headings, overHttp(shop, { startUrls: [], sitemapUrls: [`${shop.url}/map.xml`] }));
    expect(texts((await run()).items)).toEqual(['a']);
    Object.assign(shop.routes, routes);
    expect((await run()).items).toEqual([]);
  });
}

test('stays silent when the crawl is stopped', async ({ site, crawl }, info) => {
  const shop = await site(TREE);
  await crawl(Headings, overHttp(shop));
  const stop = new AbortController();
  shop.routes['/list'] = () => stop.abort();
  const spider = new Headings(overHttp(shop, { stateDir: info.outputPath('state') }));
  expect(await spider.collect({ signal: stop.signal })).toEqual([]);
});

test('spares the children of a page that has never been stored', async ({ site, crawl }) => {
  const shop = await site(TREE);
  const choking = { processItem: (item) => (item.text === 'list' ? Promise.reject(new Error('no')) : item) };
  await crawl(Headings, overHttp(shop, { pipelines: [choking] }));
  shop.routes['/list'] = { status: 500 };
  for (const _ of [1, 2]) expect((await crawl(Headings, overHttp(shop))).items).toEqual([]);
});

test('a page whose onGone threw is read in full when it comes back', async ({ site, crawl }) => {
  const shop = await site(TREE);
  class Throwing extends Headings {
    override onGone(): never {
      throw new Error('no');
    }
  }
  await crawl(Throwing, overHttp(shop));
  delete shop.routes['/a'];
  for (const _ of [1, 2]) expect((await crawl(Throwing, overHttp(shop))).stats.callbackErrors).toBe(1);
  shop.routes['/a'] = TREE['/a'];
  expect(texts((await crawl(Throwing, overHttp(shop))).items)).toEqual(['a']);
});

test("a listing's failed data spares its children, and a widget that always fails does not", async ({
  site,
  crawl,
}) => {
  const listing = app(`await get('/widget'); return get('/links')`);
  const shop = await site({ '/': listing, '/widget': { status: 500 }, '/links': '<a href="/a"></a>', '/a': page('a') });
  const run = async () => gone((await crawl(Headings, { startUrls: [shop.url], concurrency: 1 })).items);
  await run();
  shop.routes['/links'] = { status: 502 };
  expect([await run(), await run()]).toEqual([[], []]);
  shop.routes['/links'] = 'sold out';
  expect(await run()).toEqual(['/a unreached']);
});

const BLANK = {
  'no body': '',
  'white space': { headers: { 'content-type': 'text/html' }, body: '\r\n' },
  'an empty document': '<!doctype html><html><head><title>Shop</title></head><body><div></div></body></html>',
  '204': { status: 204 },
};
for (const [name, blank] of Object.entries(BLANK)) {
  test(`a listing that answers with ${name} is believed only the second time`, async ({ site, crawl }) => {
    const shop = await site(TREE);
    await crawl(Headings, overHttp(shop));
    shop.routes['/list'] = blank;
    const { items, stats } = await crawl(Headings, overHttp(shop));
    expect([gone(items), stats.problems]).toEqual([[], [expect.stringContaining('Kept 3 items')]]);
    expect(gone((await crawl(Headings, overHttp(shop))).items)).toEqual(['/a unreached', '/b unreached']);
  });
}

test('a rendered listing that answers with an empty text spares its children', async ({ site, crawl }) => {
  const shop = await site({ '/': page('list', '/a'), '/a': page('a') });
  const run = async () => gone((await crawl(Headings, { startUrls: [shop.url], concurrency: 1 })).items);
  await run();
  shop.routes['/'] = { headers: { 'content-type': 'text/plain' }, body: '' };
  expect([await run(), await run()]).toEqual([[], ['/a unreached']]);
});
