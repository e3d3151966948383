import { gzipSync } from 'node:zlib';
import { expect } from '@playwright/test';
import { HttpClient, Request, Spider } from '../../../src/index.js';
import { answer, inTurn, redirect, test } from '../../http/site.js';

async function crawl(options) {
  const log: string[] = [];
  const failures = [];
  const record = (...parts) => log.push(JSON.stringify(parts));
  class Pages extends Spider {
    *parse(response) {
      yield new URL(response.url).pathname;
      yield* response.followAll('a');
    }
    onError(response) {
      failures.push(response.error);
    }
  }
  const logger = { debug: record, info: record, warn: record, error: record };
  const spider = new Pages({ client: new HttpClient(), logger, ...options });
  const pages = (await spider.collect()).sort();
  return { pages, failures, log: log.join('\n'), stats: spider.stats };
}

const links = (...paths: string[]) => paths.map((path) => `<a href="${path}">link</a>`).join('');

test('a robots.txt with a BOM that forbids everything stops the crawl, and the log says why', async ({ site }) => {
  const shop = await site({ '/robots.txt': '\uFEFFUser-agent: *\nDisallow: /', '/': 'home' });
  const { log, stats } = await crawl({ startUrls: [shop.origin] });

  expect(shop.paths()).toEqual(['/robots.txt']);
  expect(stats.requestsDisallowed).toBe(1);
  expect(log).toContain('obeyRobots: false');
});

test('a robots.txt that answers 503 closes its host, and a missing one does not', async ({ site }) => {
  const down = await site({ '/robots.txt': answer(503), '/down': 'page' });
  const open = await site({ '/open': 'page' });
  const { pages, failures } = await crawl({ startUrls: [`${down.origin}/down`, `${open.origin}/open`] });

  expect(pages).toEqual(['/open']);
  expect(down.paths()).toEqual(['/robots.txt', '/robots.txt']);
  expect(failures.map(({ message }) => message)).toEqual([expect.stringMatching(/robots\.txt.*503/)]);
});

test('a retry outlasts a passing outage of robots.txt', async ({ site }) => {
  const shop = await site({ '/robots.txt': inTurn(answer(503), answer(503), ''), '/': 'home' });
  expect((await crawl({ startUrls: [shop.origin], maxRetries: 1 })).pages).toEqual(['/']);
});

test('Crawl-delay spaces the requests from the first on', async ({ site }) => {
  const shop = await site({ '/robots.txt': 'User-agent: *\nCrawl-delay: 0.2', '/a': '', '/b': '', '/c': '' });
  await crawl({ startUrls: ['/a', '/b', '/c'].map((path) => shop.origin + path) });
  expect(shop.requests[3].at - shop.requests[0].at).toBeGreaterThanOrEqual(395);
});

test('a 429 pauses its whole host for the stated time while another goes on', async ({ site }) => {
  const untilDate = (response) => {
    const now = Date.now() - 3600_000;
    const [date, later] = [now, now + 1000].map((time) => new Date(time).toUTCString());
    response.writeHead(429, { date, 'retry-after': later }).end();
  };
  const busy = await site({ '/a': inTurn(answer(429, { 'retry-after': '1' }), untilDate, 'page'), '/b': 'page' });
  const calm = await site({ '/c': 'page' });
  const startUrls = [`${busy.origin}/a`, `${busy.origin}/b`, `${calm.origin}/c`];
  const { pages } = await crawl({ startUrls, concurrency: 1, obeyRobots: false });

  expect(pages).toEqual(['/a', '/b', '/c']);
  expect(busy.paths()).toEqual(['/a', '/a', '/a', '/b']);
  const [first, second, third] = busy.requests.map(({ at }) => at);
  expect(Math.min(second - first, third - second)).toBeGreaterThanOrEqual(995);
  expect(calm.requests[0].at).toBeLessThanOrEqual(second);
});

test("a pause of an hour fails the host's requests instead of hanging", async ({ site }) => {
  const shop = await site({ '/a': answer(429, { 'retry-after': '3600' }), '/b': 'page' });
  const { failures } = await crawl({ startUrls: [`${shop.origin}/a`, `${shop.origin}/b`], concurrency: 1 });

  expect(failures.map(({ kind }) => kind)).toEqual(['blocked', 'blocked']);
  expect(shop.paths()).toEqual(['/robots.txt', '/a']);
});

test("a sitemap index gives all that its children's readable parts hold", async ({ site }) => {
  const shop = await site({ '/a': '', '/b': '', '/c': '' });
  const entry = (tag: string, path: string) => `<${tag}><loc><![CDATA[${shop.origin}${path}]]></loc></${tag}>`;
  const children = ['/1.xml', '/2.xml.gz', '/3.xml'].map((path) => entry('sitemap', path));
  Object.assign(shop.routes, {
    '/robots.txt': `Sitemap: ${shop.origin}/index.xml`,
    '/index.xml': `<sitemapindex>${children.join('')}</sitemapindex>`,
    '/1.xml': `<urlset>${entry('url', '/a')}</urlset>`,
    '/2.xml.gz': gzipSync(`<urlset>${entry('url', '/b')}</urlset>`),
    '/3.xml': `<urlset>${entry('url', '/c')}<url><loc>${shop.origin}/d`,
  });
  const { pages, failures, log } = await crawl({ sitemapUrls: [`${shop.origin}/robots.txt`] });

  expect([pages, failures]).toEqual([['/a', '/b', '/c'], []]);
  expect(log).toMatch(/3\.xml.*cut off/);
});

test('redirects reach neither another domain nor a forbidden path', async ({ site }) => {
  const outside = await site({});
  const shop = await site({
    '/robots.txt': 'User-agent: *\nDisallow: /private',
    '/': links('/away', '/hidden'),
    '/away': redirect(outside.origin.replace('127.0.0.1', 'localhost')),
    '/hidden': redirect('/private'),
  });
  const { stats } = await crawl({ startUrls: [shop.origin], allowedDomains: ['127.0.0.1'] });

  expect(outside.requests).toEqual([]);
  expect(shop.paths()).not.toContain('/private');
  expect(stats).toMatchObject({ requestsDropped: 1, requestsDisallowed: 1, requestsFailed: 0 });
});

test("the spider's Authorization reaches neither a linked origin nor one redirected to", async ({ site }) => {
  const other = await site({ '/linked': '', '/target': '' });
  const shop = await site({
    '/': links('/away', `${other.origin}/linked`),
    '/away': redirect(`${other.origin}/target`),
  });
  const { pages } = await crawl({ startUrls: [shop.origin], headers: { Authorization: 'Bearer 1' } });

  expect(pages).toEqual(['/', '/linked', '/target']);
  expect(shop.requests.at(-1).headers.authorization).toBe('Bearer 1');
  expect(other.requests.filter(({ headers }) => headers.authorization)).toEqual([]);
});

test('pages and robots.txt both log in to a proxy, whose password stays out of the log', async ({
  site,
  startProxy,
}) => {
  const shop = await site({ '/robots.txt': '', '/': 'home' });
  const proxy = await startProxy({ username: 'ann', password: 'se@cr#et' });
  const { log } = await crawl({ startUrls: [shop.origin], client: new HttpClient({ proxy: proxy.url }) });

  expect(proxy.requests.map(({ target, status }) => [target, status])).toEqual([
    [`${shop.origin}/robots.txt`, 200],
    [`${shop.origin}/`, 200],
  ]);
  expect(log).not.toMatch(/se(@|%40)cr/);
});

test('a misspelt session fails its own request and not its host', async ({ site }) => {
  const shop = await site({ '/a': 'page', '/b': 'page' });
  class Mixed extends Spider {
    *startRequests() {
      yield new Request(`${shop.origin}/a`, { session: 'gest' });
      yield new Request(`${shop.origin}/b`);
    }
    parse = (response) => response.url;
    onError = (response) => response.error.message;
  }
  const items = await new Mixed({ client: new HttpClient({ sessions: { guest: {} } }), logLevel: 'silent' }).collect();
  expect(items.sort()).toEqual([expect.stringContaining('Did you mean "guest"?'), `${shop.origin}/b`]);
});

test('an isBlocked that throws fails that request alone, as a callback error', async ({ site }) => {
  const shop = await site({ '/': links('/bad', '/good'), '/bad': 'bad', '/good': 'good' });
  const errors = [];
  const bug = new Error('a bug');
  class Faulty extends Spider {
    isBlocked(response) {
      if (response.text === 'bad') throw bug;
      return false;
    }
    parse(response) {
      return [response.url, response.followAll('a')];
    }
  }
  const logger = { debug() {}, info() {}, warn() {}, error: (fields) => errors.push(fields) };
  const stats = await new Faulty({ client: new HttpClient(), logger, startUrls: [shop.origin] }).crawl();

  expect(stats).toMatchObject({ itemsScraped: 2, requestsFailed: 1, callbackErrors: 1 });
  expect(errors).toEqual([{ url: `${shop.origin}/bad`, err: bug }]);
});
