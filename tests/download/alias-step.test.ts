import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from '@playwright/test';
import { BrowserClient, HttpClient, Spider } from '../../src/index.js';
import { redirect } from '../http/site.js';
import { page } from '../recrawl/support.js';
import { STORAGES, withStorage as test } from '../spider/runtime/storages.js';

class Pages extends Spider {
  *parse(response) {
    yield `${new URL(response.url).pathname}${this.maxDepth ? response.request.depth : ''}`;
    for (const link of response.css('a').links())
      yield response.follow(link, link.endsWith('own') ? { meta: { link } } : {});
  }
  onGone({ url }) {
    return `gone ${url}`;
  }
}

async function crawl(options) {
  const spider = new Pages({ client: new HttpClient(), ...options });
  return { items: (await spider.collect()).sort(), stats: spider.stats };
}

const ALIASES = {
  '/old': redirect('/new'),
  '/older': redirect('/old', 301),
  '/new': page('new'),
  '/later': page('', '/new'),
};
const ORDERS = [
  ['/old', '/new'],
  ['/new', '/old'],
  ['/older', '/old'],
  ['/old', '/later'],
  ['/old', '/older'],
  ['/new'],
];

for (const kind of STORAGES) {
  test(`a page that several links lead to is read once, and is never new or gone for that (${kind})`, async ({
    site,
    storage,
  }) => {
    const shop = await site({ ...ALIASES });
    const options = { ...(await storage(kind)), startUrls: [shop.origin], concurrency: 1, conditionalRequests: true };
    for (const [run, links] of [...ORDERS.slice(2), ...ORDERS].entries()) {
      shop.routes['/'] = page('', ...links);
      const { items, stats } = await crawl(options);
      expect(
        items.filter((item) => item.endsWith('/new') || item.endsWith('/old') || item.endsWith('/older')),
        `${links}`,
      ).toEqual(['/new']);
      expect(stats.changes.new, `${links}`).toBe(run === 0 ? 2 : Number(links.includes('/later')));
    }
  });

  test(`a page's depth is its shortest way, however slow that is (${kind})`, async ({ site, storage }) => {
    const shop = await site({
      '/': page('', '/a'),
      '/a': page('', '/x', '/new'),
      '/slow': (response) =>
        sleep(500).then(() => response.writeHead(200, { 'content-type': 'text/html' }).end(page('', '/x', '/old'))),
      '/x': page('', '/y'),
      '/y': page('', '/too-deep'),
      ...ALIASES,
    });
    const { items } = await crawl({
      ...(await storage(kind)),
      startUrls: [shop.origin, `${shop.origin}/slow`],
      maxDepth: 2,
    });
    expect(items).toEqual(['/0', '/a1', '/new1', '/slow0', '/x1', '/y2']);
  });
}

test('a start URL far down the list keeps depth 0 although a link reaches it first', async ({ site, storage }) => {
  const paths = Array.from({ length: 150 }, (_, index) => `/p/${index}`);
  const shop = await site({
    ...Object.fromEntries(paths.map((path) => [path, page('', '/last')])),
    '/last': page('', '/x'),
    '/x': '',
  });
  const startUrls = [...paths, '/last'].map((path) => shop.origin + path);
  const { items } = await crawl({ ...(await storage('memory')), startUrls, maxDepth: 1 });
  expect(items.filter((item) => !item.startsWith('/p/'))).toEqual(['/last0', '/x1']);
});

test('start URLs, and links with another meta, each get the page that they lead to', async ({ site, storage }) => {
  const shop = await site({ ...ALIASES, '/': page('', '/new', '/own'), '/own': redirect('/new') });
  const startUrls = ['/', '/old', '/older'].map((path) => shop.origin + path);
  expect((await crawl({ ...(await storage('memory')), startUrls })).items).toEqual([
    '/',
    '/new',
    '/new',
    '/new',
    '/new',
  ]);
});

test('in a browser, a redirect by script merges, a rewritten URL does not, and no duplicate is rendered twice', async ({
  site,
  storage,
}) => {
  const rewriting = '<script>history.replaceState(null, "", "/new")</script>';
  const shop = await site({ ...ALIASES, '/moved': '<script>location.replace("/new")</script>', '/app': rewriting });
  const options = { ...(await storage('memory')), startUrls: [shop.origin], conditionalRequests: true };
  shop.routes['/'] = page('', '/moved', '/app', '/old', '/new');
  expect((await crawl({ ...options, client: new BrowserClient() })).items).toEqual(['/', '/new', '/new']);
  const { items, stats } = await crawl({ ...options, client: new BrowserClient() });
  expect([items, stats.pagesRendered]).toEqual([[], 1]);
});

test('unchanged pages that share one document stay apart', async ({ site, storage }) => {
  const app = '<script>if (!location.hash) history.replaceState(null, "", "/app/shown")</script>';
  const links = ['/app#/a', '/app#/b', '/moved#/c', '/moved#/d', '/go/1', '/go/2'];
  const toApp = Object.fromEntries(['/moved', '/go/1', '/go/2'].map((path) => [path, redirect('/app')]));
  const shop = await site({ '/': page('', ...links), '/app': app, ...toApp });
  const options = {
    ...(await storage('memory')),
    startUrls: [shop.origin],
    conditionalRequests: true,
    replayItems: true,
    auditRate: 0,
  };
  const first = await crawl({ ...options, client: new BrowserClient() });
  const second = await crawl({ ...options, client: new BrowserClient() });
  expect([first.items.length, second.items, second.stats.pagesRendered]).toEqual([7, first.items, 0]);
});
