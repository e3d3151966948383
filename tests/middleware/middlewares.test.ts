import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { BrowserClient, HttpClient, HttpResponse, type Middleware, Request, Spider } from '../../src/index.js';
import { answer, app, expect, HTML, heading, test } from '../browser/support.js';
import { guardedSite } from './guarded-site.js';

class Headings extends Spider {
  *parse(response) {
    yield { heading: heading(response), url: response.url };
    yield* response.followAll('a');
  }
}

function spiderOf(options, Kind = Headings) {
  const logs: string[] = [];
  const log = (...parts) => logs.push(JSON.stringify(parts));
  const logger = { debug: log, info: log, warn: log, error: log } as never;
  const spider = new Kind({ client: new HttpClient(), stateDir: test.info().outputPath(), logger, ...options });
  return Object.assign(spider, { logs });
}

/** Adds a secret that differs each time to the query and the headers of whatever it is given. */
function signing(purposes: string[] = []): Middleware {
  return {
    name: 'signing',
    fetch(request, next, { purpose }) {
      purposes.push(`${purpose} ${new URL(request.url).pathname}`);
      const url = new URL(request.url);
      const secret = `secret-${crypto.randomUUID()}`;
      url.searchParams.set('signature', secret);
      return next(request.replace({ url, headers: { ...request.headers, Authorization: secret } }));
    },
  };
}

function storedText() {
  const folder = test.info().outputPath();
  return readdirSync(folder)
    .map((name) => readFileSync(join(folder, name), 'latin1'))
    .join();
}

test('signs plain pages, robots.txt and sitemaps, and a re-crawl skips', async () => {
  const shop = await guardedSite({
    '/robots.txt': 'User-agent: *\nDisallow: /private',
    '/a': '<h1>A</h1><a href="/private">',
  });
  try {
    shop.pages['/map.xml'] = `<urlset><url><loc>${shop.origin}/a</loc></url></urlset>`;
    const purposes: string[] = [];
    const options = {
      sitemapUrls: [`${shop.origin}/map.xml`],
      conditionalRequests: true,
      middlewares: [signing(purposes)],
    };

    expect(await spiderOf(options).collect()).toEqual([{ heading: 'A', url: `${shop.origin}/a` }]);
    expect(purposes).toEqual(['robots /robots.txt', 'sitemap /map.xml', 'page /a']);
    expect(await spiderOf(options).crawl()).toMatchObject({ notModifiedCount: 1, itemsScraped: 0 });
  } finally {
    await shop.close();
  }
});

for (const place of ['its own origin', 'a mirror']) {
  test(`a signed render on ${place} is skipped until it changes, and the secret goes nowhere else`, async ({
    site,
    browser,
  }) => {
    const library = await site({ '/lib.js': answer(200, { 'content-type': 'text/javascript' }, '') });
    const load = `fetch('/price' + location.search).then((answer) => answer.text()).then(done)`;
    const shop = await guardedSite({
      '/': app(load, `<script src="${library.origin}/lib.js"></script>`),
      '/price': '20',
    });
    const origin = place === 'a mirror' ? (await site({})).origin : shop.origin;
    const mirror: Middleware = {
      name: 'mirror',
      fetch: (request, next) => next(request.replace({ url: request.url.replace(origin, shop.origin) })),
    };
    const purposes: string[] = [];
    const options = { startUrls: [`${origin}/`], conditionalRequests: true, middlewares: [signing(purposes), mirror] };
    const spiders = [1, 2, 3].map(() => spiderOf({ ...options, client: new BrowserClient({ browser }) }));
    try {
      expect(await spiders[0].collect()).toEqual([{ heading: '20', url: `${origin}/` }]);
      expect(await spiders[1].crawl()).toMatchObject({ notModifiedCount: 1, pagesRendered: 0 });
      expect(purposes).toEqual(expect.arrayContaining(['dependency /', 'dependency /price', 'dependency /lib.js']));
      shop.pages['/price'] = '18';
      expect(await spiders[2].collect()).toEqual([{ heading: '18', url: `${origin}/` }]);
    } finally {
      await shop.close();
    }
    expect(JSON.stringify([library.requests, spiders.map(({ logs }) => logs)]) + storedText()).not.toContain('secret-');
  });
}

test('a redirect takes the secret neither to another origin nor into the log', async ({ site }) => {
  const other = await site({ '/': '<h1>Other</h1>' });
  const shop = await guardedSite({
    '/robots.txt': 'User-agent: *\nDisallow: /private',
    '/away': () => `${other.origin}/`,
    '/moved': (search) => `/private${search}`,
  });
  const spider = spiderOf({ startUrls: [`${shop.origin}/away`, `${shop.origin}/moved`], middlewares: [signing()] });

  expect(await spider.collect().finally(shop.close)).toEqual([{ heading: 'Other', url: `${other.origin}/` }]);
  expect(spider.logs.join()).toContain(`${shop.origin}/private is forbidden`);
  expect(JSON.stringify([other.requests, spider.logs])).not.toContain('secret-');
});

test('opens, wraps and closes in the order of the list, and closes with the outcome', async ({ site }) => {
  const { origin } = await site({ '/': '<h1>A</h1>' });
  const calls: string[] = [];
  const noting = (name): Middleware => ({
    name,
    open: (spider) => calls.push(`${name} opens ${spider.name}`),
    close: (outcome) => calls.push(`${name} closes ${outcome}`),
    async fetch(request, next) {
      calls.push(`${name} sends ${request.meta.id}`);
      return next(request).finally(() => calls.push(`${name} receives`));
    },
  });
  const spider = spiderOf({ name: 'shop', obeyRobots: false, middlewares: [noting('a'), noting('b')] });
  spider.startRequests = () => [new Request(origin, { meta: { id: 7 } })];
  await spider.crawl();

  expect(calls.join(', ')).toBe(
    'a opens shop, b opens shop, a sends 7, b sends 7, b receives, a receives, b closes complete, a closes complete',
  );
});

test('a middleware that cannot open stops the crawl, and those before it are closed', async () => {
  const outcomes: string[] = [];
  const close = (outcome) => outcomes.push(outcome);
  const middlewares = [
    { name: 'a', close },
    { name: 'b', close, open: () => Promise.reject(new Error('No key')) },
  ];

  await expect(spiderOf({ middlewares }).crawl()).rejects.toThrow('No key');
  expect(outcomes).toEqual(['failed']);
});

test('may answer a request itself, and fails it by throwing or by giving nothing', async ({ site }) => {
  const { origin, paths } = await site({});
  const thrown = new Error('No token');
  const errors = {};
  class Noting extends Headings {
    onError({ url, error }) {
      errors[new URL(url).pathname] = error;
    }
  }
  const fetch = ({ url }) => {
    if (url.endsWith('/throws')) throw thrown;
    return url.endsWith('/nothing')
      ? undefined
      : new HttpResponse({ url, status: 200, headers: HTML, body: '<h1>Mine' });
  };
  const middlewares = [
    { name: 'outer', fetch: (request, next) => next(request) },
    { name: 'own', fetch },
  ];
  const startUrls = ['/', '/throws', '/nothing'].map((path) => origin + path);

  expect(await spiderOf({ startUrls, middlewares }, Noting).collect()).toEqual([
    { heading: 'Mine', url: `${origin}/` },
  ]);
  expect(errors['/throws']).toMatchObject({ message: 'The middleware "own" threw: No token', cause: thrown });
  expect(errors['/nothing'].message).toContain('must give an HttpResponse');
  expect(paths()).toEqual([]);
});

const tidying: Middleware = {
  name: 'tidying',
  schedule: async (request) =>
    request.url.includes('logout') ? null : request.replace({ url: request.url.split('?')[0] }),
};

test('schedule rewrites and drops requests before they are de-duplicated, and that is no limit', async ({ site }) => {
  const { origin, paths } = await site({
    '/': '<a href="/a?x=1"></a><a href="/a?x=2"></a><a href="/logout"></a>',
    '/a': '',
  });
  const startUrls = [`${origin}/?x=0`, `${origin}/logout`];
  const stats = await spiderOf({ startUrls, obeyRobots: false, middlewares: [tidying] }).crawl();

  expect(paths()).toEqual(['/', '/a']);
  expect(stats).toMatchObject({ requestsDropped: 2, outcome: 'complete' });
});

test('a page that schedule renamed is not gone when the page that links to it fails', async ({ site }) => {
  const shop = await site({ '/': '<a href="/list"></a>', '/list': '<a href="/a?x=1"></a>', '/a': '<h1>A</h1>' });
  const options = { startUrls: [shop.origin], conditionalRequests: true, middlewares: [tidying] };
  await spiderOf(options).crawl();
  shop.routes['/list'] = answer(500);

  expect(await spiderOf(options).crawl()).toMatchObject({ outcome: 'partial', changes: { gone: 0 } });
});

test('a schedule that returns nothing is an error, not a drop', async () => {
  const spider = spiderOf({ startUrls: ['http://127.0.0.1/'], middlewares: [{ name: 'mute', schedule() {} }] });
  await expect(spider.crawl()).rejects.toThrow('schedule() of the middleware "mute" must return a Request');
});

test('a new version makes stored pages stale, and a middleware without one does not', async ({ site }) => {
  const { origin } = await site({ '/': answer(200, { ...HTML, etag: '"1"' }, '<h1>A</h1>') });
  const skipped = async (...middlewares) =>
    (await spiderOf({ startUrls: [origin], conditionalRequests: true, middlewares }).crawl()).notModifiedCount;
  await skipped();

  expect(await skipped({ name: 'a' })).toBe(1);
  expect(await skipped({ name: 'a', version: '2' })).toBe(0);
  expect(await skipped({ name: 'a', version: '2' })).toBe(1);
});

test('a mistake in a middleware is an error', async () => {
  class Older extends Headings {
    middlewares = ['cors'];
  }
  await expect(spiderOf({}, Older).crawl()).rejects.toThrow('"middlewares.0": expected an object');
  expect(() => spiderOf({ middlewares: [{ fetch() {} }] })).toThrow('"middlewares.0.name": expected a string');
});
