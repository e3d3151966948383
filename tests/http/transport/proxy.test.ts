import { once } from 'node:events';
import { createSecureServer } from 'node:http2';
import { createServer } from 'node:https';
import { inspect } from 'node:util';
import { expect } from '@playwright/test';
import { selfSignedPem } from '../../../fixtures/servers/certificate.js';
import { listen } from '../../../fixtures/servers/loopback.js';
import { startSocksProxy } from '../../../fixtures/servers/socks.js';
import { HttpClient } from '../../../src/http/http-client.js';
import { parseProxy, rotate } from '../../../src/http/sessions/identity.js';
import { test } from '../site.js';

const account = { username: 'ann', password: 'p@ss#1' };

test('rotates over proxies, and the site never sees their passwords', async ({ site, startProxy }) => {
  const shop = await site({ '/': 'open' });
  const proxies = [await startProxy(account), await startProxy()];
  const client = new HttpClient({ proxy: rotate(proxies.map(({ url }) => url)) });
  const responses = await client.fetchMany(Array(4).fill(shop.origin));

  expect(responses.map(({ text }) => text)).toEqual(Array(4).fill('open'));
  expect(proxies.map(({ requests }) => requests.length)).toEqual([2, 2]);
  expect(shop.requests[0].headers.host).toBe(new URL(shop.origin).host);
});

test('a wrong password is reported without being shown', async ({ site, startProxy }) => {
  const shop = await site({});
  const proxy = await startProxy(account);
  const client = new HttpClient({ proxy: proxy.origin.replace('//', '//ann:hunter2@') });
  for (const url of [shop.origin, shop.origin.replace('http', 'https')]) {
    const { error } = await client.fetch(url);
    expect(error?.message).toContain(`The proxy ${proxy.origin} answered 407`);
    expect(inspect(error)).not.toContain('hunter2');
  }
});

test('checks certificates, directly and through a tunnel, unless told not to', async ({ startProxy }) => {
  const pem = selfSignedPem();
  const server = await listen(createServer({ key: pem, cert: pem }, (_request, response) => response.end('safe')));
  const url = server.url.replace('http', 'https');
  const tunnel = await startProxy(account);
  try {
    for (const proxy of [undefined, tunnel.url]) {
      expect((await new HttpClient({ proxy }).fetch(url)).error?.message).toContain('ignoreHTTPSErrors');
      expect((await new HttpClient({ proxy, ignoreHTTPSErrors: true }).fetch(url)).text).toBe('safe');
    }
    expect(tunnel.requests.map(({ method }) => method)).toEqual(['CONNECT', 'CONNECT']);
  } finally {
    await server.close();
  }
});

test('every kind of proxy carries HTTP, HTTPS and HTTP/2, and looks the name up', async ({ site, startProxy }) => {
  const pem = selfSignedPem();
  const version = (request, response) => response.end(request.httpVersion);
  const plain = await site({ '/': '1.1' });
  const secure = await listen(createServer({ key: pem, cert: pem }, version));
  const modern = createSecureServer({ key: pem, cert: pem }, version).listen(0, '127.0.0.1');
  await once(modern, 'listening');
  const urls = [
    plain.origin.replace('127.0.0.1', 'shop.test'),
    `https://shop.test:${secure.port}`,
    `https://shop.test:${modern.address().port}`,
  ];
  const [socks, overTls] = [await startSocksProxy(), await startProxy({ ...account, pem })];
  for (const { url: proxy } of [socks, overTls, await startProxy(account)]) {
    const client = new HttpClient({ proxy, ignoreHTTPSErrors: true });
    const responses = await client.fetchMany(urls, { concurrency: 1 });
    expect(
      responses.map(({ error, text }) => error ?? text),
      proxy,
    ).toEqual(['1.1', '1.1', '2.0']);
    await client.close();
  }
  expect(socks.targets).toEqual(urls.map((url) => new URL(url).host));
  expect(overTls.requests.map(({ method }) => method)).toEqual(['GET', 'CONNECT', 'CONNECT']);
  socks.close();
  modern.close();
  await secure.close();
});

test('reads proxies as people write them, and never quotes a bad one', () => {
  expect(parseProxy(' proxy.example:8080\r')).toEqual({ server: 'http://proxy.example:8080' });
  expect(parseProxy('socks5://a:100%@b@proxy.example:1')).toMatchObject({ username: 'a', password: '100%@b' });
  for (const bad of ['http://ann:12#secret@proxy.example', 'proxy.example:80:ann:secret', 'ftp://a:secret@b']) {
    expect(() => parseProxy(bad)).toThrow(/^Invalid "proxy"(?!.*secret)/);
  }
});
