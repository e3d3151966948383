import { readFileSync } from 'node:fs';
import { brotliCompressSync, createGzip, deflateRawSync, deflateSync, gzipSync } from 'node:zlib';
import { expect } from '@playwright/test';
import { freePort } from '../../fixtures/servers/loopback.js';
import { Request } from '../../src/core/request.js';
import { HttpClient } from '../../src/http/http-client.js';
import { answer, inTurn, redirect, test } from './site.js';

test('sends URLs as written, as a browser would, over one connection', async ({ site }) => {
  const shop = await site({});
  const client = new HttpClient();
  const paths = ['/?b=1&a=2', '/?flag', '/?/x/y', '/a%23b', '/?k=%252f', '/a?', '//double'];
  for (const path of paths) await client.fetch(`${shop.origin}${path}#top`);

  expect(shop.paths()).toEqual(paths);
  expect(new Set(shop.requests.map(({ port }) => port)).size).toBeLessThanOrEqual(2);
  const [major, minor] = JSON.parse(readFileSync('package.json', 'utf8')).version.split('.');
  expect(shop.requests[0].headers['user-agent']).toMatch(new RegExp(`Chrome/.* Reprise/${major}\\.${minor}$`));
});

const page = 'Чайник '.repeat(5000);
for (const [name, encoding, body] of [
  ['gzip', 'gzip', gzipSync(page)],
  ['gzip with a comment after it', 'gzip', Buffer.concat([gzipSync(page), Buffer.from('<!-- cached -->')])],
  ['gzip with a line break after it', 'gzip', Buffer.concat([gzipSync(page), Buffer.from('\n')])],
  [
    'gzip in two members, with text after them',
    'gzip',
    Buffer.concat([gzipSync(page.slice(0, 9)), gzipSync(page.slice(9)), Buffer.from(page)]),
  ],
  ['deflate with a comment after it', 'deflate', Buffer.concat([deflateSync(page), Buffer.from('<!-- -->')])],
  ['Brotli with a comment after it', 'br', Buffer.concat([brotliCompressSync(page), Buffer.from('<!-- -->')])],
  ['Brotli', 'br', brotliCompressSync(page)],
  ['deflate', 'deflate', deflateSync(page)],
  ['raw deflate', 'deflate', deflateRawSync(page)],
  ['two codings', 'gzip, BR', brotliCompressSync(gzipSync(page))],
  ['a coding that is none', 'utf-8', Buffer.from(page)],
] as const) {
  test(`reads ${name}`, async ({ site }) => {
    const shop = await site({ '/': answer(200, { 'content-encoding': encoding }, body) });
    expect((await new HttpClient().fetch(shop.origin)).text).toBe(page);
  });
}

test('a body that is cut short is an error', async ({ site }) => {
  const cut = (headers) => (response) => response.writeHead(200, headers).write('half', () => response.socket.end());
  const shop = await site({
    '/length': cut({ 'content-length': 100 }),
    '/length-and-close': cut({ 'content-length': 100, connection: 'close' }),
    '/chunked': cut({}),
    '/chunked-and-close': cut({ connection: 'close' }),
    '/gzip': answer(200, { 'content-encoding': 'gzip' }, gzipSync(page).subarray(0, -20)),
    '/no-trailer': answer(200, { 'content-encoding': 'gzip' }, gzipSync(page).subarray(0, -3)),
    '/bad-sum': answer(
      200,
      { 'content-encoding': 'gzip' },
      Buffer.concat([gzipSync(page).subarray(0, -8), Buffer.from('<!-- cached -->')]),
    ),
    '/br': answer(200, { 'content-encoding': 'br' }, brotliCompressSync(page).subarray(0, -3)),
  });
  for (const path of Object.keys(shop.routes)) {
    const { error, isSuccess } = await new HttpClient().fetch(shop.origin + path);
    expect([path, isSuccess, error?.kind]).toEqual([path, false, 'network']);
    expect(error?.message).toContain('cut short');
  }
});

test('answers without a body may still describe one', async ({ site }) => {
  const headers = { 'content-encoding': 'gzip', 'content-length': '5000' };
  const shop = await site({
    '/304': answer(304, headers),
    '/head': answer(200, headers),
    '/empty': answer(200, { 'content-encoding': 'gzip' }),
  });
  const client = new HttpClient({ maxBodySize: 100 });
  expect(await client.fetch(`${shop.origin}/304`)).toMatchObject({ status: 304, error: undefined });
  expect((await client.fetch(`${shop.origin}/head`, { method: 'head' })).isSuccess).toBe(true);
  expect((await client.fetch(`${shop.origin}/empty`)).isSuccess).toBe(true);
});

test('refuses a body past the limit without waiting for its end', async ({ site }) => {
  const shop = await site({
    '/declared': (response) => response.writeHead(200, { 'content-length': 1e9 }).flushHeaders(),
    '/streamed': (response) => response.write(Buffer.alloc(1001)),
    '/packed': (response) => {
      const gzip = createGzip();
      gzip.pipe(response.writeHead(200, { 'content-encoding': 'gzip' }));
      gzip.write(Buffer.alloc(50_000), () => gzip.flush());
    },
    '/exact': answer(200, { 'content-encoding': 'gzip' }, gzipSync(Buffer.alloc(1000))),
  });
  const client = new HttpClient({ maxBodySize: 1000 });
  for (const path of ['/declared', '/streamed', '/packed']) {
    expect((await client.fetch(shop.origin + path)).error?.kind).toBe('too-large');
  }
  expect((await client.fetch(`${shop.origin}/exact`)).body).toHaveLength(1000);
  expect((await client.fetch(`${shop.origin}/exact`, { context: { maxBodySize: 999 } })).error?.kind).toBe('too-large');
});

test('redirects change the method as browsers do', async ({ site }) => {
  const statuses = [301, 302, 303, 307, 308];
  const shop = await site(Object.fromEntries(statuses.map((status) => [`/${status}`, redirect('/end', status)])));
  for (const status of statuses) {
    await new HttpClient().fetch(`${shop.origin}/${status}`, { body: 'a=1', headers: { 'Content-Type': 'text/x' } });
  }
  const arrivals = shop.requests.filter(({ url }) => url === '/end');
  expect(arrivals.map(({ method, body, headers }) => [method, body, headers['content-type']])).toEqual([
    ...Array(3).fill(['GET', '', undefined]),
    ...Array(2).fill(['POST', 'a=1', 'text/x']),
  ]);
});

test('a redirect keeps the fragment and the bytes of its Location', async ({ site }) => {
  const shop = await site({ '/': redirect(Buffer.from('/café').toString('latin1')), '/caf%C3%A9': 'open' });
  const response = await new HttpClient().fetch(`${shop.origin}/#/menu`);
  expect([response.url, response.text]).toEqual([`${shop.origin}/caf%C3%A9#/menu`, 'open']);
});

test('the body of a redirect is not waited for', async ({ site }) => {
  const shop = await site({
    '/': answer(302, { location: '/endless', connection: 'close' }, Buffer.alloc(65_536)),
    '/endless': (response) => response.writeHead(302, { location: '/end' }).write('more to come'),
    '/end': 'arrived',
  });
  expect((await new HttpClient().fetch(shop.origin)).text).toBe('arrived');
});

test('redirects that cannot be followed end with an error', async ({ site }) => {
  const shop = await site({
    '/loop': redirect('/loop'),
    '/app': redirect('shop-app://open'),
    '/long': redirect(`/${'a'.repeat(9000)}`),
    '/broken': redirect('http://['),
  });
  for (const path of Object.keys(shop.routes)) {
    expect((await new HttpClient().fetch(shop.origin + path)).error?.kind).toBe('redirect');
  }
  expect(shop.requests).toHaveLength(21 + 3);
});

test('a crawl decides on the turn and on each hop', async ({ site }) => {
  const shop = await site({ '/': redirect('/private') });
  const client = new HttpClient();
  expect((await client.fetch(shop.origin, { context: { takeTurn: async () => false } })).error?.kind).toBe('aborted');
  expect((await client.fetch(shop.origin, { context: { allowsHop: async () => false } })).error?.kind).toBe('refused');
  const undecided = { timeout: 500, context: { allowsHop: () => new Promise<boolean>(() => {}) } };
  expect((await client.fetch(shop.origin, undecided)).error?.kind).toBe('timeout');
  expect(shop.paths()).not.toContain('/private');
});

test('failures are responses with a kind', async ({ site }) => {
  const shop = await site({ '/silent': () => {}, '/stalled': (response) => response.write('a') });
  const client = new HttpClient();
  const refused = await client.fetch(`http://127.0.0.1:${await freePort()}/`);
  expect([refused.status, refused.error?.kind]).toEqual([0, 'network']);
  expect(refused.error?.message).toContain('refused');
  expect((await client.fetch('shop/page')).error?.kind).toBe('invalid');
  expect((await client.fetch(shop.origin, { headers: { a: 'b\r\nc: d' } })).error?.kind).toBe('invalid');
  expect((await client.fetch(`${shop.origin}/silent`, { timeout: 50 })).error?.kind).toBe('timeout');
  expect((await client.fetch(`${shop.origin}/stalled`, { timeout: 50 })).error?.kind).toBe('timeout');
  expect((await client.fetch(`${shop.origin}/silent`, { signal: AbortSignal.timeout(20) })).error?.kind).toBe(
    'aborted',
  );
});

test('closing cancels what is in flight, and the client opens again with its cookies', async ({ site }) => {
  const shop = await site({ '/set': answer(200, { 'set-cookie': 'id=7' }), '/silent': () => {} });
  const client = new HttpClient();
  await client.fetch(`${shop.origin}/set`);
  const pending = client.fetch(`${shop.origin}/silent`);
  await expect.poll(shop.paths).toContain('/silent');
  await client.close();

  expect((await pending).error?.kind).toBe('aborted');
  await client.fetch(shop.origin);
  expect(shop.requests.at(-1)?.headers.cookie).toBe('id=7');
});

test('retries what may pass, and counts the tries', async ({ site }) => {
  const shop = await site({ '/': inTurn(answer(503), (response) => response.destroy(), 'up'), '/down': answer(500) });
  const client = new HttpClient({ maxRetries: 2 });
  expect(await client.fetch(shop.origin)).toMatchObject({ status: 200, attempts: 3, failedAttempts: 2 });
  expect(await client.fetch(`${shop.origin}/down`)).toMatchObject({ status: 500, attempts: 3, failedAttempts: 3 });
  expect(await client.fetch(`${shop.origin}/missing`)).toMatchObject({ status: 404, attempts: 1 });
  const patient = { retryDelay: 600_000, signal: AbortSignal.timeout(100) };
  expect((await client.fetch(`${shop.origin}/down`, patient)).attempts).toBe(1);
});

test('fetchMany keeps the order and the bound', async ({ site }) => {
  let open = 0;
  let mostOpen = 0;
  const slow = (wait: number) => (response, request) => {
    mostOpen = Math.max(mostOpen, ++open);
    setTimeout(() => {
      open--;
      response.end(request.method + request.url);
    }, wait);
  };
  const shop = await site({ '/a': slow(80), '/b': slow(20), '/c': slow(20) });
  const targets = [`${shop.origin}/a`, new Request(`${shop.origin}/b`, { json: {} }), `${shop.origin}/c`];
  const responses = await new HttpClient().fetchMany(targets, { concurrency: 2, requestDelay: 1 });

  expect(responses.map(({ text }) => text)).toEqual(['GET/a', 'POST/b', 'GET/c']);
  expect(mostOpen).toBeLessThanOrEqual(2);
});

test('mistakes in the options are named', async () => {
  expect(() => new HttpClient({ timout: 1 } as never)).toThrow('Did you mean "timeout"?');
  expect(() => new HttpClient({ sessions: { a: { proxi: '' } } } as never)).toThrow('session "a" option "proxi"');
  expect(() => new HttpClient({ sessions: { a: { login() {} } } })).toThrow('needs a BrowserClient');
  await expect(new HttpClient({ sessions: { admin: {} } }).fetch('', { session: 'admn' })).rejects.toThrow('"admin"?');
});
