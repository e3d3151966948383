import { brotliCompressSync, deflateSync, gzipSync } from 'node:zlib';
import { startMisbehavingServer } from '../../../fixtures/misbehaving.js';
import { answer, app, expect, HTML, heading, redirect, SCRIPT, script, test } from '../support.js';

test('gives the bytes, status and type of files that are not HTML', async ({ site, client }) => {
  const files = [
    [200, { 'content-type': 'application/xml' }, '<?xml version="1.0"?><a>1</a>'],
    [200, { 'content-type': 'application/pdf' }, Buffer.from([37, 80, 68, 70, 255, 0])],
    [201, { 'content-type': 'application/json' }, '{"a":1}'],
    [200, { 'content-type': 'text/csv', 'content-disposition': 'attachment' }, 'a,b'],
    [404, { 'content-type': 'application/json' }, '{"error":"none"}'],
    [503, { 'content-type': 'application/octet-stream', connection: 'close' }, 'x'.repeat(65_536)],
    [500, HTML, ''],
    [204, HTML, ''],
  ] as const;
  const { origin, routes } = await site({ '/page': app('done()') });
  for (const [index, [status, headers, body]] of files.entries()) {
    routes[`/${index}`] = answer(status, headers, body);
    const file = await client.fetch(`${origin}/${index}`);
    expect([file.error, file.status, file.headers['content-type']]).toEqual([
      undefined,
      status,
      headers['content-type'],
    ]);
    if (status < 500) expect(Buffer.from(file.body)).toEqual(Buffer.from(body));
    expect(heading(await client.fetch(`${origin}/page`))).toBe('done');
  }
});

test('renders an error page, and keeps its status', async ({ site, client }) => {
  const { origin } = await site({ '/': answer(404, HTML, app('setTimeout(done, 50)')) });
  const response = await client.fetch(origin);
  expect([response.status, heading(response)]).toEqual([404, 'done']);
});

test('closes popups with their opener', async ({ site, open, browser }) => {
  const { origin } = await site({ '/': app(`open('/popup'); done()`), '/popup': 'popup' });
  const responses = await open({ contexts: 2 }).fetchMany(Array(12).fill(origin));
  expect(responses.map(heading)).toEqual(Array(12).fill('done'));
  await expect.poll(() => browser.contexts().flatMap((context) => context.pages()).length).toBe(2);
});

for (const isProxied of [false, true]) {
  test(`downloads a shared script once${isProxied ? ' through a proxy with a password' : ''}`, async ({
    site,
    launch,
    startProxy,
  }) => {
    const proxy = isProxied ? await startProxy({ username: 'me', password: 'p@ss#1' }) : undefined;
    const { origin, paths } = await site({
      '/': app('', '<img src="/a.png"><script src="/app.js"></script>'),
      '/app.js': answer(200, { ...SCRIPT, 'cache-control': 'max-age=9999' }, 'done()'),
    });
    const client = launch({ proxy: proxy?.url, headers: { 'x-key': '1' } });
    expect((await client.fetchMany(Array(5).fill(origin), { concurrency: 1 })).map(heading)).toEqual(
      Array(5).fill('done'),
    );
    expect(paths().filter((path) => path !== '/')).toEqual(['/app.js']);
    if (proxy) expect(proxy.requests.filter(({ status }) => status === 200)).toHaveLength(6);
  });
}

test('fails with a cause, and no password, when the proxy refuses it', async ({ site, open, startProxy }) => {
  const proxy = await startProxy({ username: 'me', password: 'right' });
  const { origin, paths } = await site({ '/': 'page' });
  const response = await open({ proxy: proxy.url.replace('right', 'wrong') }).fetch(origin);
  expect(`${response.status} ${response.error?.message}`).toMatch(/407|proxy/i);
  expect(response.error?.message ?? '').not.toContain('wrong');
  expect(paths()).toEqual([]);
});

test("keeps extra headers to the page's origin, through data requests and redirects", async ({ site, client }) => {
  const other = await site({
    '/data': answer(200, { 'access-control-allow-origin': '*' }, 'done'),
    '/': app('done()'),
  });
  const home = await site({
    '/': app(`fetch('/own').then(() => fetch('${other.origin}/data')).then((r) => r.text()).then(done)`),
    '/own': '',
    '/away': redirect(other.origin),
  });
  const headers = { 'X-Key': 'secret', Authorization: 'Bearer secret', Cookie: 'own=secret' };
  for (const path of ['/', '/away']) expect(heading(await client.fetch(home.origin + path, { headers }))).toBe('done');
  const sent = home.requests.map(({ headers }) => [headers['x-key'], headers.authorization, headers.cookie]);
  expect(sent).toEqual(Array(3).fill(['secret', 'Bearer secret', 'own=secret']));
  expect(other.paths()).toEqual(['/data', '/']);
  expect(JSON.stringify(other.requests)).not.toContain('secret');
});

test('lets no service worker answer for the server', async ({ site, client }) => {
  const { origin } = await site({
    '/': app(`navigator.serviceWorker.register('/worker.js').finally(() => setTimeout(done, 300))`),
    '/worker.js': script(`skipWaiting(); onfetch = (e) => e.respondWith(new Response('fake'))`),
    '/next': answer(410, { ...HTML, 'x-real': 'yes' }, app('done()')),
  });
  await client.fetch(origin);
  const next = await client.fetch(`${origin}/next`);
  expect([next.status, next.headers['x-real'], heading(next)]).toEqual([410, 'yes', 'done']);
});

test('always ends on the target of a meta refresh or a script', async ({ site, client }) => {
  const { origin } = await site({
    '/meta': '<meta http-equiv="refresh" content="0; url=/target">',
    '/script': app(`onload = () => { location = '/target'; }`),
    '/target': answer(203, HTML, app('setTimeout(done, 10)')),
  });
  const urls = Array.from({ length: 40 }, (_, index) => origin + (index % 2 ? '/meta' : '/script'));
  const responses = await client.fetchMany(urls, { concurrency: 2 });
  expect(responses.map((it) => [it.url, it.status, heading(it)])).toEqual(
    Array(40).fill([`${origin}/target`, 203, 'done']),
  );
});

test('loads each hash route in its own right', async ({ site, client }) => {
  const { origin } = await site({ '/': app('done(location.hash)') });
  const responses = await client.fetchMany(
    ['#/a', '#/b', '#/b', ''].map((route) => `${origin}/${route}`),
    { concurrency: 1 },
  );
  expect(responses.map((it) => `${it.status}${heading(it)}`)).toEqual(['200#/a', '200#/b', '200#/b', '200']);
});

test('reads shadow roots with their slots filled', async ({ site, client }) => {
  const source = `document.querySelector('x-card').attachShadow({ mode: 'open' }).innerHTML = '<h2>By <slot name="by">nobody</slot></h2><a href="/in">in</a>'`;
  const { origin } = await site({ '/': app(source, '<x-card><b slot="by">Ann</b></x-card>') });
  const response = await client.fetch(origin);
  expect([response.css('h2::text').get(), response.css('x-card a::attr(href)').get()]).toEqual(['By Ann', '/in']);
  expect(response.css('b')).toHaveLength(1);
});

test('reads the frames of a page with a Trusted Types policy', async ({ site, client }) => {
  const policy = { ...HTML, 'content-security-policy': "require-trusted-types-for 'script'" };
  const source = `document.querySelector('p').attachShadow({ mode: 'open' }).append('shade'); setTimeout(done, 10)`;
  const { origin } = await site({
    '/': answer(200, policy, app(source, '<title>Outer</title><iframe src="/in/frame"></iframe>')),
    '/in/frame': '<title>Inner</title><a href="next">next</a>',
  });
  const response = await client.fetch(origin);
  expect([response.css('title::text').getAll(), heading(response)]).toEqual([['Outer'], 'done']);
  expect(response.frames.map((frame) => [frame.url, frame.css('title::text').get()])).toEqual([
    [`${origin}/in/frame`, 'Inner'],
  ]);
});

test('gives the same text as plain HTTP, whatever the charset or compression', async ({ site, client }) => {
  const page = '<meta charset="utf-8"><h1>Да</h1>';
  const packed = (coding: string, body: Buffer) => answer(200, { ...HTML, 'content-encoding': coding }, body);
  const { origin, routes } = await site({
    '/1251': Buffer.from('<meta charset="windows-1251"><h1>\xc4\xe0</h1>', 'latin1'),
    '/unknown': answer(200, { 'content-type': 'text/html; charset=nonsense' }, page),
    '/undeclared': answer(200, HTML, '<h1>Да</h1>'),
    '/gzip': packed('gzip', gzipSync(page)),
    '/br': packed('br', brotliCompressSync(page)),
    '/deflate': packed('deflate', deflateSync(page)),
  });
  for (const path of Object.keys(routes)) {
    for (const render of [true, false])
      expect.soft(heading(await client.fetch(origin + path, { render })), `${path} ${render}`).toBe('Да');
  }
});

test('keeps one cookie jar with plain HTTP, both ways and through deletion', async ({ site, open }) => {
  const { origin, requests } = await site({
    '/a': redirect('/set'),
    '/set': answer(302, { location: '/check', 'set-cookie': 'hop=1; HttpOnly' }),
    '/check': 'page',
    '/plain': answer(200, { 'set-cookie': ['plain=2', 'hop=; Max-Age=0'] }),
    '/drop': app(`document.cookie = 'plain=; max-age=0'; document.cookie = 'script=3'`),
  });
  const client = open();
  const cookiesAt = async (path: string, render: boolean) => {
    await client.fetch(origin + path, { render });
    return requests.at(-1)?.headers.cookie;
  };
  expect(await cookiesAt('/a', true)).toBe('hop=1');
  expect(await cookiesAt('/plain', false)).toBe('hop=1');
  expect(await cookiesAt('/drop', true)).toBe('plain=2');
  expect(await cookiesAt('/check', false)).toBe('script=3');
});

for (const options of [{}, { userAgent: 'Mine/1', contextOptions: { locale: 'de-DE' } }]) {
  test(`is one visitor in the browser and over HTTP, given ${JSON.stringify(options)}`, async ({ site, launch }) => {
    const { origin, requests } = await site({ '/': app('done(navigator.userAgent)') });
    const client = launch(options);
    const page = await client.fetch(origin);
    await client.fetch(origin, { render: false });
    const [rendered, plain] = requests.map(({ headers }) => [headers['user-agent'], headers['accept-language']]);
    expect(rendered).toEqual(plain);
    expect(heading(page)).toBe(plain?.[0]);
  });
}

test('refuses what is broken or past a limit, with its cause, and goes on', async ({ open }) => {
  const server = await startMisbehavingServer();
  const client = open({ maxBodySize: 1_000_000, timeout: 20_000 });
  const kinds = {
    'redirect-loop': 'redirect',
    'nested?depth=100000': 'too-large',
    'gzip-bomb?mebibytes=3': 'too-large',
    endless: 'too-large',
    'reset/crash-report': 'network',
    garbage: 'network',
    truncated: 'network',
    'bad-gzip': 'network',
  };
  try {
    for (const [path, kind] of Object.entries(kinds)) {
      const { error } = await client.fetch(server.url + path);
      expect.soft(error?.kind, `${path}: ${error?.message}`).toBe(kind);
      expect(heading(await client.fetch(`${server.url}ok`))).toBe('/ok');
    }
  } finally {
    await server.close();
  }
});

test('refuses a page that a script nests too deep', async ({ site, client }) => {
  const source = `let e = document.createElement('i'); const top1 = e; for (let n = 0; n < 1500; n++) e = e.appendChild(document.createElement('i')); top1.hidden = true; document.body.append(top1)`;
  const { origin } = await site({ '/': app(source) });
  expect((await client.fetch(origin)).error?.message).toMatch(/nested deeper than the limit/);
});

test('reads pages and frames that may run no scripts', async ({ site, client, open }) => {
  const { origin } = await site({
    '/': '<iframe sandbox src="/plain"></iframe>',
    '/plain': (response) =>
      response.writeHead(200, HTML).write(' '.repeat(2000), () => setTimeout(() => response.end('<h1>done</h1>'), 200)),
    '/sandboxed': answer(200, { ...HTML, 'content-security-policy': 'sandbox' }, '<h1>done</h1>'),
  });
  expect((await client.fetch(origin)).frames.map(heading)).toEqual(['done']);
  expect(heading(await client.fetch(`${origin}/sandboxed`))).toBe('done');
  expect(heading(await open({ contextOptions: { javaScriptEnabled: false } }).fetch(`${origin}/plain`))).toBe('done');
});

test('a route that the page moves to is part of its URL, and an anchor is not', async ({ site, client }) => {
  const { origin } = await site({
    '/anchor': app(`history.replaceState(null, '', '#overview')`),
    '/route': app(`history.replaceState(null, '', '#/home')`),
  });
  const responses = await client.fetchMany([`${origin}/anchor`, `${origin}/route`]);
  expect(responses.map(({ url }) => url)).toEqual([`${origin}/anchor`, `${origin}/route#/home`]);
});
