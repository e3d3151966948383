import { createHash } from 'node:crypto';
import { selfSignedPem } from '../../fixtures/servers/certificate.js';
import { startSocksProxy } from '../../fixtures/servers/socks.js';
import { answer, expect, HTML, redirect, test } from './support.js';

const SIDES = { browser: { render: true }, http: { render: false } };
const HOUR = 3600_000;
const inHours = (hours: number) => new Date(Date.now() + hours * HOUR).toUTCString();
const PARTITIONED = 'Secure; SameSite=None; Partitioned';

/** The Set-Cookie headers of each response in turn, and the Cookie header that must follow it. */
const cookieScenarios: Record<string, [set: string[], sent: string | undefined, date?: string][]> = {
  partitioned: [
    [[`p=1; ${PARTITIONED}`], 'p=1'],
    [[`p=2; ${PARTITIONED}`], 'p=2'],
    [['p=plain'], 'p=2; p=plain'],
    [[`p=; Max-Age=0; ${PARTITIONED}`], 'p=plain'],
  ],
  domain: [
    [['d=host'], 'd=host'],
    [['d=wide; Domain=domain.localhost'], 'd=host; d=wide'],
    [['d=; Domain=domain.localhost; Max-Age=0'], 'd=host'],
  ],
  clock: [
    [[`slow=1; Expires=${inHours(-1)}`], 'slow=1', inHours(-2)],
    [[`slow=; Expires=${inHours(1)}`], undefined, inHours(2)],
  ],
  rejected: [
    [['a=1; SameSite=None', '__Host-b=1; Secure', '__Secure-c=1', 'd=1; Partitioned', 'e=1; Domain=x.test'], undefined],
    [['__Host-b=1; Secure; Path=/', 'f=1; Path=/sho', 'g=1; Path=/show'], 'g=1; __Host-b=1'],
  ],
};

test('both sides send the same cookies, whichever received them', async ({ site, open }) => {
  const shop = await site({ '/show': 'shown' });
  const orders = [['browser'], ['http'], ['browser', 'http'], ['http', 'browser']];
  for (const order of orders) {
    const client = open();
    for (const [name, steps] of Object.entries(cookieScenarios)) {
      const origin = shop.origin.replace('127.0.0.1', `${name}.localhost`);
      for (const [step, [cookies, sent, date = inHours(0)]] of steps.entries()) {
        shop.routes['/set'] = answer(200, { ...HTML, date, 'set-cookie': cookies }, 'set');
        const { headers } = await client.fetch(`${origin}/set`, SIDES[order[step % order.length]]);
        expect(headers['set-cookie']).toBe(cookies.join('\n'));
        for (const side of Object.values(SIDES)) await client.fetch(`${origin}/show`, side);
        const seen = shop.requests.slice(-2).map((request) => request.headers.cookie);
        expect(seen, `${name} ${step}, set by ${order}`).toEqual([sent, sent]);
      }
    }
  }
});

test("the user's own cookie wins on both sides", async ({ site, open }) => {
  const shop = await site({ '/set': answer(200, { ...HTML, 'set-cookie': ['theme=site', 'id=7'] }), '/': 'home' });
  const client = open({ headers: { Cookie: 'theme=mine' } });
  await client.fetch(`${shop.origin}/set`);
  for (const side of Object.values(SIDES)) await client.fetch(shop.origin, side);
  expect(shop.requests.slice(1).map(({ headers }) => headers.cookie)).toEqual(Array(2).fill('theme=mine; id=7'));
});

test('a check sends another origin the cookies that the page sent it', async ({ site, open }) => {
  const cors = (response, { headers }) =>
    response
      .writeHead(200, {
        'access-control-allow-origin': headers.origin,
        'access-control-allow-credentials': 'true',
        'cache-control': 'no-store',
      })
      .end('data');
  const api = await site({
    '/set': answer(200, { ...HTML, 'set-cookie': ['lax=1; SameSite=Lax', 'open=1; SameSite=None; Secure'] }),
    '/plain': cors,
    '/with': cors,
    '/public': answer(200, { 'access-control-allow-origin': '*' }, 'data'),
  });
  const origins = [api.origin, api.origin.replace('127.0.0.1', 'api.localhost')];
  const calls = origins.flatMap((origin) => [
    `fetch('${origin}/plain')`,
    `fetch('${origin}/public')`,
    `fetch('${origin}/with', { credentials: 'include' })`,
  ]);
  const shop = await site({ '/': `<script>for (const call of [${calls}]) call.then((got) => got.text())</script>` });
  const client = open();
  for (const origin of origins) await client.fetch(`${origin}/set`);
  const seen = () =>
    api.requests
      .splice(0)
      .map(({ url, headers }) => `${headers.host}${url} ${headers.cookie}`)
      .sort();
  seen();

  const { evidence } = (await client.fetch(shop.origin, { context: { record: true } })).renderReport;
  const byPage = seen();
  for (const { url, headers, cookies } of evidence.dependencies.slice(1))
    await client.fallback.fetch(url, { headers, context: { pageOrigin: shop.origin, auxiliary: true, cookies } });
  expect(seen()).toEqual(byPage);
  expect(byPage.filter((line) => line.endsWith('undefined')).length).toBeGreaterThanOrEqual(4);
  expect(byPage).toContain(`${new URL(api.origin).host}/with lax=1; open=1`);
});

/** Which of the hosts each side asked the proxy for. */
async function proxiedHosts(client, proxy, origin: string, hosts: string[]) {
  const bySide = [];
  for (const side of Object.values(SIDES)) {
    proxy.requests.length = 0;
    for (const host of hosts) await client.fetch(origin.replace('127.0.0.1', host), side);
    const answered = proxy.requests.filter(({ status }) => status !== 407);
    bySide.push([...new Set(answered.map(({ target }) => new URL(target).hostname))]);
  }
  return bySide;
}

test('both sides go round the proxy for the same hosts', async ({ site, open, startProxy }) => {
  const shop = await site({ '/': 'home' });
  const proxy = await startProxy();
  const hosts = ['127.0.0.1', 'a.localhost', 'www.a.localhost', 'shop.test'];
  const lists = {
    '': hosts,
    'a.localhost': ['127.0.0.1', 'www.a.localhost', 'shop.test'],
    '.a.localhost, 127.0.0.0/8': ['a.localhost', 'shop.test'],
    [`*a.local*:${new URL(shop.origin).port},127.0.0.1:1,https://*`]: ['127.0.0.1', 'shop.test'],
    localhost: ['shop.test'],
  };
  for (const [bypass, proxied] of Object.entries(lists)) {
    const client = open({ launchOptions: { proxy: { server: proxy.url, bypass } } });
    expect(await proxiedHosts(client, proxy, shop.origin, hosts), bypass).toEqual([proxied, proxied]);
  }
});

test('both sides use the proxy that the environment names, with its password', async ({ site, open, startProxy }) => {
  const shop = await site({ '/': 'home' });
  const proxy = await startProxy({ username: 'ann', password: 'p@ss' });
  const saved = process.env;
  process.env = { ...saved, http_proxy: proxy.url, no_proxy: '' };
  try {
    const proxied = await proxiedHosts(open(), proxy, shop.origin, ['127.0.0.1', 'shop.test']);
    expect(proxied).toEqual([['shop.test'], ['shop.test']]);
  } finally {
    process.env = saved;
  }
});

test('both sides pass a SOCKS proxy and one that speaks TLS', async ({ site, launch, startProxy }) => {
  const shop = await site({ '/': 'home' });
  const socks = await startSocksProxy();
  const overTls = await startProxy({ username: 'ann', password: 'x', pem: selfSignedPem() });
  const client = launch({
    ignoreHTTPSErrors: true,
    launchOptions: { args: ['--ignore-certificate-errors'] },
    sessions: { socks: { proxy: socks.url }, tls: { proxy: overTls.url } },
  });
  for (const session of ['socks', 'tls']) {
    for (const side of Object.values(SIDES)) {
      const { error, text } = await client.fetch(shop.origin.replace('127.0.0.1', 'shop.test'), { ...side, session });
      expect(error?.message ?? text, session).toContain('home');
    }
  }
  socks.close();
});

const md5 = (...parts: string[]) => createHash('md5').update(parts.join(':')).digest('hex');
const guards = {
  'Basic realm="shop"': (given: string) => given === `Basic ${btoa('ann:secret')}`,
  'Digest realm="shop", nonce="n1", qop="auth"': (given: string) => {
    const field = (name: string) => new RegExp(`\\b${name}="?([^",]*)`).exec(given)?.[1] ?? '';
    const parts = [md5('ann:shop:secret'), 'n1', field('nc'), field('cnonce'), 'auth', md5('GET', field('uri'))];
    return field('response') === md5(...parts);
  },
};

test('both sides give httpCredentials to the origin that may have them', async ({ site, open, startProxy }) => {
  const proxy = await startProxy({ username: 'bob', password: 'other' });
  for (const [challenge, admits] of Object.entries(guards)) {
    const guarded = (response, { headers }) =>
      response
        .writeHead(admits(headers.authorization ?? '') ? 200 : 401, { ...HTML, 'www-authenticate': challenge })
        .end('page');
    const other = await site({ '/': guarded });
    const shop = await site({ '/': guarded, '/away': redirect(other.origin) });
    const clientWith = (password: string) =>
      open({
        proxy: proxy.url,
        contextOptions: { httpCredentials: { username: 'ann', password, origin: shop.origin } },
      });
    for (const side of Object.values(SIDES)) {
      const client = clientWith('secret');
      expect((await client.fetch(shop.origin, side)).status).toBe(200);
      expect((await client.fetch(`${shop.origin}/away`, side)).status).toBe(401);
      expect((await clientWith('wrong').fetch(shop.origin, side)).status).toBe(401);
    }
    expect(other.requests.map(({ headers }) => headers.authorization)).toEqual([undefined, undefined]);
  }
});

test('a header that Chromium will not send is refused at once, by name', async ({ site, client }) => {
  const shop = await site({ '/': 'home' });
  for (const name of ['te', 'host', 'keep-alive']) {
    const { error } = await client.fetch(shop.origin, { headers: { [name]: 'trailers' } });
    expect([error?.kind, error?.message]).toEqual(['invalid', expect.stringContaining(`"${name}"`)]);
  }
  const headers = { Host: new URL(shop.origin).host, 'Content-Length': '0' };
  expect((await client.fetch(shop.origin, { headers })).isSuccess).toBe(true);
});

test('the last Content-Type counts, and only markup declares its own charset', async ({ site, client }) => {
  const latin = Buffer.from('<h1>café</h1>', 'latin1');
  const json = JSON.stringify({ html: '<meta charset="windows-1251">café' });
  const shop = await site({
    '/last': answer(200, { 'content-type': ['text/plain; charset=utf-8', 'text/html; charset=iso-8859-1'] }, latin),
    '/kept': answer(200, { 'content-type': ['text/html; charset=iso-8859-1', 'text/html', '*/*'] }, latin),
    '/json': answer(200, { 'content-type': ['text/html; charset=iso-8859-1', 'application/json'] }, json),
    '/text': answer(200, { 'content-type': 'text/plain' }, json),
  });
  for (const side of Object.values(SIDES)) {
    const fetch = (path: string) => client.fetch(shop.origin + path, side);
    for (const path of ['/last', '/kept']) expect((await fetch(path)).css('h1::text').get()).toBe('café');
    for (const path of ['/json', '/text']) expect((await fetch(path)).text).toBe(json);
  }
});

test('both sides follow a refresh that stands for a redirect, and no other', async ({ site, client }) => {
  const meta = (content: string, text = '') => `<meta http-equiv=Refresh content="${content}"><p>${text}</p>`;
  const followed = {
    '/header': answer(200, { ...HTML, refresh: '0; url=/to' }, 'wait'),
    '/late-header': answer(200, { ...HTML, refresh: '5;/to' }, 'wait'),
    '/meta': meta("0; URL='to'"),
    '/late-meta': meta('3; url=/header', 'This page has moved.'),
  };
  const kept = {
    '/reload': meta('30'),
    '/reload-at-once': answer(200, { ...HTML, refresh: '0' }, 'wait'),
    '/self': meta('0; url=/self'),
    '/time-out': meta('900; url=/to'),
    '/article': meta('10; url=/to', 'A long story. '.repeat(60)),
    '/noscript': `<noscript>${meta('0; url=/to')}</noscript><!-- ${meta('0; url=/to')} -->`,
  };
  const shop = await site({ ...followed, ...kept, '/to': 'target', '/a': meta('2; url=b'), '/b': meta('2; url=a') });
  for (const side of Object.values(SIDES)) {
    for (const path of Object.keys({ ...followed, ...kept })) {
      shop.requests.length = 0;
      const { url, error } = await client.fetch(shop.origin + path, side);
      expect([path, url, error]).toEqual([path, shop.origin + (path in followed ? '/to' : path), undefined]);
      expect(
        shop.paths().filter((asked) => asked === '/to'),
        path,
      ).toHaveLength(path in followed ? 1 : 0);
    }
    expect((await client.fetch(`${shop.origin}/a`, side)).error?.kind).toBe('redirect');
  }
});
