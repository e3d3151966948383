import { createServer } from 'node:https';
import { mergeTests } from '@playwright/test';
import { selfSignedPem } from '../../fixtures/servers/certificate.js';
import { freePort, listen } from '../../fixtures/servers/loopback.js';
import { startSocksProxy } from '../../fixtures/servers/socks.js';
import { BrowserClient, FilesPipeline, HttpClient, Request, Spider, type SpiderOptions } from '../../src/index.js';
import { test as withCrawl } from '../../src/testing/index.js';
import { answer, expect, redirect, script, test } from '../browser/support.js';
import { SITE, spiderOf } from '../engine/support.js';
import { type Site, test as withSite } from '../http/site.js';

const offline = mergeTests(withSite, withCrawl);

class Links extends Spider {
  *parse(response) {
    yield { title: response.css('h1::text').get(), fileUrls: response.css('.file::attr(data-url)').getAll() };
    for (const href of response.css('a::attr(href)').getAll()) yield response.follow(href);
  }
}

async function crawl(options: SpiderOptions) {
  const warnings: string[] = [];
  const quiet = () => {};
  const logger = { debug: quiet, info: quiet, error: quiet, warn: (...said) => warnings.push(said.at(-1)) };
  const spider = new Links({ logger, ...options });
  const titles = (await spider.collect()).map((item) => (item as { title: string }).title).sort();
  return { titles, stats: spider.stats, warnings: warnings.join('\n') };
}

/** The proxy takes every name under `.test` to loopback. */
const named = (name: string, { origin }: Site) => origin.replace('127.0.0.1', name);

for (const Client of [HttpClient, BrowserClient]) {
  test(`with ${Client.name}, a public site cannot send the crawl to a private address`, async ({
    site,
    startProxy,
    resolver,
  }, { outputDir }) => {
    const inner = await site({ '/': '<h1>Inner</h1>' });
    const byName = named('inner.test', inner);
    resolver.names['inner.test'] = ['127.0.0.1'];
    const shop = await site({
      '/': `<h1>Shop</h1><a href="${inner.origin}/"></a><a href="${byName}/"></a><a href="${named('localhost', inner)}/"></a>
        <a href="/literal"></a><a href="/named"></a><a href="/refresh"></a>
        <p class="file" data-url="${inner.origin}/a.pdf"></p><p class="file" data-url="${byName}/b.pdf"></p>`,
      '/literal': redirect(`${inner.origin}/moved`),
      '/named': redirect(`${byName}/moved`),
      '/refresh': `<meta http-equiv="refresh" content="0; url=${byName}/refreshed">`,
      '/robots.txt': redirect(`${inner.origin}/robots.txt`),
      '/sitemap.txt': answer(200, { 'content-type': 'text/plain' }, `${byName}/listed`),
    });
    const { url: proxy } = await startProxy();
    const { titles, stats, warnings } = await crawl({
      startUrls: [`${named('shop.test', shop)}/`],
      sitemapUrls: [`${named('shop.test', shop)}/sitemap.txt`],
      client: new Client({ proxy, ...bypassing(Client, 'inner.test', proxy) }),
      pipelines: [new FilesPipeline(outputDir)],
    });

    expect(inner.paths()).toEqual([]);
    expect(titles).toEqual(['Shop']);
    expect(stats).toMatchObject({ requestsFailed: 0, requestsDropped: 7 });
    expect(warnings).toMatch(/inner\.test \(127\.0\.0\.1\) is a private address.*allowPrivateNetwork/);
    expect(resolver.asked).not.toContain('shop.test');
  });
}

/** Makes one host go round the proxy, so that its name is looked up. */
function bypassing(Client: unknown, host: string, proxy: string) {
  if (Client === BrowserClient) return { contextOptions: { proxy: { server: proxy, bypass: host } } };
  Object.assign(process.env, { http_proxy: proxy, no_proxy: host });
  return { proxy: undefined };
}

const environment = { ...process.env };
test.afterEach(() => {
  for (const name of ['http_proxy', 'no_proxy']) delete process.env[name];
  Object.assign(process.env, environment);
});

const reachingInto = (origin: string) => `<h1>Shop</h1>
  <iframe src="${origin}/frame"></iframe><script src="${origin}/script.js"></script>
  <link rel="stylesheet" href="${origin}/style.css"><script src="/moved.js"></script>
  <script>fetch('${origin}/data', { mode: 'no-cors' }).catch(() => {}); navigator.sendBeacon('${origin}/beacon');</script>`;

test("a page's frames, scripts, sockets, workers and popups do not reach one", async ({ site, startProxy }) => {
  const inner = await site({});
  const shop = await site({
    '/': `${reachingInto(inner.origin)}<script>
      const ended = (target, event) => new Promise((resolve) => target.addEventListener(event, resolve));
      open('${inner.origin}/popup');
      Promise.all([ended(new WebSocket('${inner.origin.replace('http', 'ws')}/socket'), 'close'), ended(new Worker('/worker.js'), 'message')])
        .then(() => document.body.append(document.createElement('footer')));</script>`,
    '/moved.js': redirect(`${inner.origin}/moved.js`),
    '/worker.js': script(`fetch('${inner.origin}/from-worker').catch(() => postMessage(1))`),
  });
  const proxy = await startProxy({ username: 'ann', password: 'pw' });
  const client = new BrowserClient({
    proxy: proxy.url,
    actions: [(page) => page.waitForSelector('footer', { state: 'attached' })],
  });
  const { titles, stats, warnings } = await crawl({ startUrls: [named('shop.test', shop)], client });

  expect(proxy.requests.filter(({ target }) => !target.includes('shop.test'))).toEqual([]);
  expect([titles, stats.outcome, inner.paths()]).toEqual([['Shop'], 'complete', []]);
  expect(warnings).toMatch(/^127\.0\.0\.1 is a private address.*allowPrivateNetwork\.$/);
});

test('nor do they in a browser that the client did not launch', async ({ site, startProxy, open }) => {
  const inner = await site({});
  const shop = await site({ '/': reachingInto(inner.origin), '/moved.js': redirect(`${inner.origin}/moved.js`) });
  const client = open({ proxy: (await startProxy()).url });
  const { titles, stats } = await crawl({ startUrls: [named('shop.test', shop)], client });
  expect([titles, stats.outcome, inner.paths()]).toEqual([['Shop'], 'complete', []]);
});

test('the setting, allowedDomains, a private start and a middleware each allow it', async ({
  site,
  startProxy,
  resolver,
}) => {
  const inner = await site({ '/': '<h1>Inner</h1>', '/empty': '<h1>Empty</h1>' });
  const shop = await site({ '/': `<h1>Shop</h1><a href="${inner.origin}/"></a>` });
  const { url: proxy } = await startProxy();
  const start = named('shop.test', shop);
  const titlesOf = async (options: SpiderOptions) =>
    (await crawl({ startUrls: [start], client: new HttpClient({ proxy }), concurrency: 1, ...options })).titles;

  expect(await titlesOf({})).toEqual(['Shop']);
  expect(await titlesOf({ allowPrivateNetwork: true })).toEqual(['Inner', 'Shop']);
  expect(await titlesOf({ allowedDomains: ['shop.test', '127.0.0.1'] })).toEqual(['Inner', 'Shop']);
  expect(await titlesOf({ startUrls: [start, `${inner.origin}/empty`] })).toEqual(['Empty', 'Inner', 'Shop']);
  const mirror = { name: 'mirror', fetch: (request, next) => next(request.replace({ url: `${inner.origin}/` })) };
  expect(await titlesOf({ middlewares: [mirror] })).toEqual(['Inner']);
  resolver.names['shop.test'] = ['127.0.0.1'];
  expect(await titlesOf({ client: new HttpClient() })).toEqual(['Inner', 'Shop']);
});

test('a start host that turns private only later does not lift the limit', async ({ site, resolver }) => {
  const inner = await site({ '/': '<h1>Inner</h1>' });
  Object.defineProperty(resolver.names, 'shop.test', {
    get: () => (resolver.asked.length > 1 ? ['127.0.0.1'] : undefined),
  });
  for (const client of [new HttpClient(), new BrowserClient()]) {
    resolver.asked.length = 0;
    const { warnings } = await crawl({ startUrls: [named('shop.test', inner)], client });
    expect([inner.paths(), warnings]).toEqual([[], expect.stringContaining('shop.test (127.0.0.1) is a private')]);
  }
});

offline('a crawl in a test that is kept off the network looks up no name', async ({ crawl, resolver }) => {
  await expect(crawl(Links, { startUrls: ['http://shop.test/'], client: new HttpClient() })).rejects.toThrow(
    'was refused',
  );
  expect(resolver.asked).toEqual([]);
});

test("a user's own client is refused literal addresses, and causes no look-up", async ({ resolver }) => {
  const parse = ({ url }) =>
    url === SITE ? ['http://127.0.0.1:1/a', 'http://b.test/b'].map((to) => new Request(to)) : [];
  const { spider, paths } = spiderOf({ parse });
  await spider.collect();
  expect([paths(), resolver.asked]).toEqual([['/', '/b'], []]);
});

test('a guarded browser sends what an unguarded one does, and names the cause of a failure', async ({
  site,
  launch,
  client: unguarded,
}) => {
  const closed = await site({});
  const shop = await site({
    '/': `<h1></h1><script>(async () => {
      for (const size of [3, 300000]) await fetch('/post', { method: 'POST', body: 'GET / \\r\\n\\r\\n'.repeat(size) });
      document.querySelector('h1').textContent = 'Posted' })()</script>`,
    '/post': 'ok',
    '/away': redirect(closed.origin),
  });
  const guarded = launch({ allowsAddress: (_address, port) => String(port) !== new URL(closed.origin).port });
  const sent = [];
  for (const client of [unguarded, guarded]) {
    expect((await client.fetch(shop.origin)).css('h1::text').get()).toBe('Posted');
    sent.push(shop.requests.splice(0).map(({ url, headers, body }) => [url, Object.entries(headers), body.length]));
  }
  expect(sent[1]).toEqual(sent[0]);

  for (const url of [closed.origin, `${shop.origin}/away`])
    expect((await guarded.fetch(url)).error).toMatchObject({ kind: 'refused', message: /allowsAddress/ });
  expect(closed.requests).toEqual([]);
  const dead = await guarded.fetch(`http://127.0.0.1:${await freePort()}/`);
  expect(dead.error).toMatchObject({ kind: 'network', message: /unreachable.*ECONNREFUSED/ });
  expect((await guarded.fetch(shop.origin)).status).toBe(200);
});

test('TLS passes through the guard, directly and by a SOCKS proxy', async ({ launch }) => {
  const pem = selfSignedPem();
  const server = await listen(
    createServer({ key: pem, cert: pem }, (_request, response) => response.end('<h1>Safe</h1>')),
  );
  const socks = await startSocksProxy();
  for (const proxy of [undefined, socks.url]) {
    const client = launch({ allowsAddress: () => true, ignoreHTTPSErrors: true, proxy });
    expect((await client.fetch(`https://localhost:${server.port}/`)).css('h1::text').get()).toBe('Safe');
  }
  expect(socks.targets).toContain(`localhost:${server.port}`);
  socks.close();
  await server.close();
});
