import { spawnSync } from 'node:child_process';
import { createServer } from 'node:https';
import { inspect } from 'node:util';
import { expect } from '@playwright/test';
import { listen } from '../../../fixtures/servers/loopback.js';
import { HttpClient } from '../../../src/http/http-client.js';
import { parseProxy, rotate } from '../../../src/http/sessions/sessions.js';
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
  const selfSigned = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout - -subj /CN=localhost';
  const { stdout: pem, error } = spawnSync('openssl', selfSigned.split(' '));
  test.skip(Boolean(error) && !process.env.CI, 'Making a certificate needs openssl.');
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

test('reads proxies as people write them, and never quotes a bad one', () => {
  expect(parseProxy(' proxy.example:8080\r')).toEqual({ server: 'http://proxy.example:8080' });
  expect(parseProxy('socks5://a:100%@b@proxy.example:1')).toMatchObject({ username: 'a', password: '100%@b' });
  for (const bad of ['http://ann:12#secret@proxy.example', 'proxy.example:80:ann:secret', 'ftp://a:secret@b']) {
    expect(() => parseProxy(bad)).toThrow(/^Invalid "proxy"(?!.*secret)/);
  }
});
