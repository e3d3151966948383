import { expect } from '@playwright/test';
import { refererFor, referrerPolicyOf } from '../../src/core/referrer.js';
import { BrowserClient, HttpClient, HttpResponse, Spider } from '../../src/index.js';
import { answer, redirect } from '../http/site.js';
import { page } from '../recrawl/support.js';
import { STORAGES, withStorage as test } from '../spider/runtime/storages.js';

class Links extends Spider {
  *parse(response) {
    yield response.url;
    for (const link of response.css('a').links())
      yield response.follow(link, link.endsWith('own') ? { headers: { Referer: 'http://localhost/mine' } } : {});
  }
}

test('the policy is strict-origin-when-cross-origin', () => {
  const from = 'https://me:secret@shop.test/list?token=1#top';
  const targets = ['https://shop.test/p', 'https://cdn.shop.test/p', 'https://shop.test:8443/p', 'http://shop.test/p'];
  expect(targets.map((to) => refererFor(from, new URL(to)))).toEqual([
    'https://shop.test/list?token=1',
    'https://shop.test/',
    'https://shop.test/',
    undefined,
  ]);
  expect(refererFor(`http://shop.test/${'x'.repeat(4096)}`, new URL('http://shop.test'))).toBe('http://shop.test/');
});

test("a page's policy is the last that browsers know, and counts only where it tells less", () => {
  const policyOf = (header: string, body = '', type = 'text/html') =>
    referrerPolicyOf(
      new HttpResponse({
        url: 'https://shop.test/',
        status: 200,
        headers: { 'referrer-policy': header, 'content-type': type },
        body: Buffer.from(body),
      }),
    );
  const meta = (policy: string) => `<META content='${policy}' name=Referrer>`;
  expect(policyOf('no-referrer, same-origin, unheard-of')).toBe('same-origin');
  expect(policyOf('same-origin', meta('never'))).toBe('no-referrer');
  expect(policyOf('origin', `<!-- ${meta('unsafe-url')} -->`)).toBe('strict-origin');
  expect(policyOf('no-referrer', meta('unsafe-url'))).toBeUndefined();
  expect(policyOf('', meta('no-referrer'), 'application/json')).toBeUndefined();
});

for (const Client of [HttpClient, BrowserClient]) {
  test(`${Client.name} keeps to a page's own policy, also when the page is skipped`, async ({ site, storage }) => {
    const policies = ['no-referrer', 'same-origin', 'origin'];
    const other = await site({});
    const shop = await site({});
    for (const policy of policies) {
      const links = page('', `/near/${policy}`, `/out/${policy}`, `${other.origin}/far/${policy}`);
      const headers = { 'content-type': 'text/html', etag: '"1"' };
      shop.routes[`/${policy}`] = (response) =>
        response
          .writeHead(response.req.headers['if-none-match'] ? 304 : 200, headers)
          .end(`<meta name="referrer" content="${policy}">${links}`);
      shop.routes[`/out/${policy}`] = redirect(`${other.origin}/landing/${policy}`);
    }
    const startUrls = policies.map((policy) => `${shop.origin}/${policy}`);
    const options = { ...(await storage('memory')), startUrls, conditionalRequests: true, logLevel: 'error' } as const;
    const origin = `${shop.origin}/`;
    for (const skipped of [0, 3]) {
      const stats = await new Links({ ...options, client: new Client() }).crawl();
      const told = [...shop.requests.splice(0), ...other.requests.splice(0)].filter(({ headers }) => headers.referer);
      expect(stats.notModifiedCount).toBe(skipped);
      expect(Object.fromEntries(told.map(({ url, headers }) => [url, headers.referer]))).toEqual({
        '/near/same-origin': `${origin}same-origin`,
        '/out/same-origin': `${origin}same-origin`,
        ...Object.fromEntries(['near', 'out', 'far', 'landing'].map((path) => [`/${path}/origin`, origin])),
      });
    }
  });

  test(`${Client.name} names the linking page on every hop, and to another origin only its origin`, async ({
    site,
    storage,
  }) => {
    const seen = {};
    const noting = (route) => (response) => {
      seen[response.req.url] = response.req.headers.referer;
      return typeof route === 'function'
        ? route(response)
        : response.writeHead(200, { 'content-type': 'text/html' }).end(route);
    };
    const other = await site({ '/far': noting('far'), '/landing': noting('landing') });
    const shop = await site({
      '/': noting(redirect('/list?token=1')),
      '/list?token=1': page('', '/near', '/own', '/hop', '/out', `${other.origin}/far`),
      '/near': noting('<script src="/script"></script>'),
      '/script': noting(''),
      '/own': noting('own'),
      '/hop': redirect('/hopped'),
      '/hopped': noting('hopped'),
      '/out': answer(302, { location: `${other.origin}/landing`, 'set-cookie': 'hop=1' }),
    });
    await new Links({ ...(await storage('memory')), startUrls: [shop.origin], client: new Client() }).crawl();
    expect(other.requests.filter(({ url }) => url === '/landing').map(({ headers }) => headers.cookie)).toEqual([
      'hop=1',
    ]);
    const [list, origin] = [`${shop.origin}/list?token=1`, `${shop.origin}/`];
    expect(seen).toEqual({
      '/': undefined,
      '/near': list,
      '/hopped': list,
      '/own': 'http://localhost/mine',
      '/far': origin,
      '/landing': origin,
      '/script': Client === BrowserClient ? `${shop.origin}/near` : undefined,
    });
  });

  for (const kind of Client === HttpClient ? STORAGES : (['memory'] as const)) {
    test(`${Client.name} skips a page that needs a Referer, whichever page links to it (${kind})`, async ({
      site,
      storage,
    }) => {
      const referers = [];
      const shop = await site({
        '/a': page('a', '/detail'),
        '/b': page('b', '/detail'),
        '/detail'(response) {
          const { referer, 'if-none-match': tag } = response.req.headers;
          referers.push(referer);
          response
            .writeHead(referer ? (tag ? 304 : 200) : 403, { 'content-type': 'text/html', etag: '"1"' })
            .end('detail');
        },
      });
      const options = { ...(await storage(kind)), startUrls: [shop.origin], conditionalRequests: true, auditRate: 0 };
      const reads = [];
      for (const list of ['/a', '/b', '/b']) {
        shop.routes['/'] = page('', list);
        const urls = await new Links({ ...options, client: new Client() }).collect();
        reads.push(urls.includes(`${shop.origin}/detail`));
      }
      expect([reads, referers]).toEqual([[true, false, false], ['/a', '/b', '/b'].map((path) => shop.origin + path)]);
    });
  }
}
