import { spawn } from 'node:child_process';
import { startApiDocs } from '../../fixtures/real-apps.js';
import { startShop } from '../../fixtures/shop/index.js';
import { BrowserClient, Spider, type SpiderResponse } from '../../src/index.js';
import { expect, test } from '../../src/testing/index.js';
import { app, heading } from './support.js';

class Headings extends Spider {
  override logLevel = 'silent' as const;

  override *parse(response: SpiderResponse) {
    yield heading(response);
    yield* response.followAll('a');
  }
}

const links = (...targets: string[]) => targets.map((target) => `<a href="${target}">link</a>`).join('');
const to = (location: string) => ({ status: 302, headers: { location } });

test('follows routes, queries as written, a base and links in shadow roots', async ({ site, crawl }) => {
  const targets = [
    '/#/a',
    '/#/b',
    '/?b=1&a=2',
    '/?flag',
    '/?/x/y',
    '/?t=1&t=2',
    '/?t=2',
    '/a%23b',
    '/a',
    '/A',
    '/?k=%252f',
    '/?k=%2f',
  ];
  const echo = app('done(location.href.slice(location.origin.length))');
  const shade = `document.querySelector('p').attachShadow({ mode: 'open' }).innerHTML = '${links('p')}'; done('start')`;
  const { url } = await site({
    '/a/b/page': app(shade, `<base href="/x/">${links(...targets, '/a#top')}`),
    ...Object.fromEntries(['/', '/a%23b', '/a', '/A', '/x/p'].map((path) => [path, echo])),
  });
  const { items } = await crawl(Headings, { startUrls: [`${url}/a/b/page`], concurrency: 2 });
  expect(items.sort()).toEqual([...targets, '/x/p', 'start'].sort());
});

test('puts every redirect, by header or by script, to robots.txt and allowedDomains', async ({ site, crawl }) => {
  const outside = await site({ '/': app('done()') });
  const home = await site({
    '/robots.txt': 'User-agent: *\nDisallow: /private',
    '/': app(`done('home')`, links('/out', '/in', '/script', '/fine')),
    '/out': to(outside.url.replace('127.0.0.1', 'localhost')),
    '/in': to('/private/a'),
    '/script': app(`location = '/private/b'`),
    '/fine': app(`done('fine')`),
  });
  const { items, stats } = await crawl(Headings, {
    startUrls: [home.url],
    allowedDomains: ['127.0.0.1'],
    concurrency: 1,
  });
  expect([items, stats.requestsDisallowed, stats.requestsDropped]).toEqual([['home', 'fine'], 2, 1]);
  expect([...outside.requests, ...home.requests.filter(({ path }) => path.startsWith('/private'))]).toEqual([]);
});

test('logs in again although robots.txt forbids the login page', async ({ site, crawl }) => {
  let logins = 0;
  const { url } = await site({
    '/robots.txt': 'User-agent: *\nDisallow: /login',
    '/login': (_request, response) =>
      response.writeHead(200, { 'content-type': 'text/html', 'set-cookie': `id=${++logins}` }).end('in'),
    '/': ({ headers }, response) =>
      headers.cookie === 'id=2'
        ? response.writeHead(200, { 'content-type': 'text/html' }).end(app('done()'))
        : response.writeHead(302, { location: '/login' }).end(),
  });
  const client = new BrowserClient({
    sessions: {
      default: {
        login: (page) => page.goto(`${url}/login`),
        isLoggedOut: (response) => response.url.endsWith('/login'),
      },
    },
  });
  expect((await crawl(Headings, { startUrls: [url], client })).items).toEqual(['done']);
});

test('counts a page that was read unsettled', async ({ site, crawl }) => {
  const { url } = await site({ '/': app(`done(); fetch('/hang')`), '/hang': () => {} });
  const { items, stats } = await crawl(Headings, {
    startUrls: [url],
    client: new BrowserClient({ settleTimeout: 500 }),
  });
  expect([items, stats.pagesUnsettled]).toEqual([['done'], 1]);
});

test('keeps two crawls of one URL apart', async ({ site }) => {
  const { url } = await site({ '/': app('done()') });
  const spiders = [1, 2].map(() => new Headings({ startUrls: [url] }));
  expect(await Promise.all(spiders.map((spider) => spider.collect()))).toEqual([['done'], ['done']]);
  expect(await spiders[0]?.collect()).toEqual(['done']);
  expect(spiders.map(({ stats }) => stats.requestsMade)).toEqual([1, 1]);
});

test('reads RapiDoc with no waits', async () => {
  const docs = await startApiDocs({ app: 'rapidoc', operations: 12 });
  const client = new BrowserClient();
  const response = await client.fetch(docs.url).finally(() => Promise.all([client.close(), docs.close()]));
  expect([response.css(docs.summaryQuery).getAll(), response.settled]).toEqual([docs.summaries, true]);
});

test('reads no page early while another process keeps a core busy', async () => {
  const shop = await startShop({ products: 60 });
  const client = new BrowserClient();
  const hog = spawn(process.execPath, ['-e', 'for (const end = Date.now() + 90_000; Date.now() < end; );']);
  try {
    const expected = shop.expectedItems();
    const responses = await client.fetchMany(
      expected.map(({ url }) => url),
      { concurrency: 8 },
    );
    expect(responses.map((response) => response.css('.price::text').get())).toEqual(expected.map(({ price }) => price));
  } finally {
    hog.kill();
    await Promise.all([client.close(), shop.close()]);
  }
});
