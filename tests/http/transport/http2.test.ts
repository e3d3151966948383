import { once } from 'node:events';
import { constants, createSecureServer } from 'node:http2';
import { gzipSync } from 'node:zlib';
import { expect } from '@playwright/test';
import { selfSignedPem } from '../../../fixtures/servers/certificate.js';
import { HttpClient } from '../../../src/http/http-client.js';
import { test as base } from '../site.js';

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  serve: async ({}, use) => {
    const pem = selfSignedPem();
    const client = new HttpClient({ ignoreHTTPSErrors: true });
    const servers = [];
    await use(async (handler, options = {}) => {
      const sockets = [];
      const server = createSecureServer({ key: pem, cert: pem, ...options }, handler);
      servers.push(server.on('connection', (socket) => sockets.push(socket)));
      await once(server.listen(0, '127.0.0.1'), 'listening');
      return { client, sockets, origin: `https://127.0.0.1:${server.address().port}` };
    });
    await client.close();
    for (const server of servers) server.close();
  },
});

test('requests share one connection to a server that has only HTTP/2', async ({ serve }) => {
  const waiting = [];
  const { client, origin, sockets } = await serve((request, response) => {
    if (waiting.push(() => response.end(request.url)) === 8) for (const end of waiting) end();
  });
  const paths = [1, 2, 3, 4, 5, 6, 7, 8].map((page) => `/${page}?`);
  const responses = await Promise.all(paths.map((path) => client.fetch(origin + path)));
  expect(responses.map(({ text }) => text)).toEqual(paths);
  expect(sockets).toHaveLength(1);
});

test('bodies, redirects, cookies and header bytes cross as in HTTP/1.1', async ({ serve }) => {
  const utf8 = (text: string) => Buffer.from(text).toString('latin1');
  const { client, origin } = await serve(async (request, response) => {
    const { url, method, headers } = request;
    if (url === '/') return response.writeHead(307, { location: utf8('/é'), 'set-cookie': ['a=1', utf8('b=é')] }).end();
    if (url === '/same') return response.writeHead(304, { 'content-length': 99 }).end();
    const body = Buffer.concat(await request.toArray());
    const echo = JSON.stringify([url, method, headers.cookie, body.length]);
    response.writeHead(200, { 'content-encoding': 'gzip' }).end(gzipSync(echo));
  });
  const posted = await client.fetch(origin, { body: Buffer.alloc(300_000), headers: { connection: 'keep-alive' } });
  expect(posted.json()).toEqual(['/%C3%A9', 'POST', utf8('a=1; b=é'), 300_000]);
  expect(await client.fetch(`${origin}/same`)).toMatchObject({ status: 304, error: undefined });
  expect((await client.fetch(`${origin}/page`, { method: 'HEAD' })).isSuccess).toBe(true);
  expect((await client.fetch(origin, { headers: { a: 'b\r\nc: d' } })).error?.kind).toBe('invalid');
});

test('a body that is cut short is an error, and a time-out spares the other streams', async ({ serve }) => {
  const { client, origin, sockets } = await serve(({ url, stream }, response) => {
    if (url === '/silent') return;
    if (url === '/') return response.end('whole');
    response.writeHead(200, url === '/length' ? { 'content-length': 100 } : {});
    response.write('half', () => {
      if (url === '/reset') stream.destroy(new Error('Failed'));
      else if (url === '/length') stream.close();
      else setTimeout(() => sockets.at(-1).destroy(), 20);
    });
  });
  await client.fetch(origin);
  expect((await client.fetch(`${origin}/silent`, { timeout: 50 })).error?.kind).toBe('timeout');
  expect([(await client.fetch(origin)).text, sockets.length]).toEqual(['whole', 1]);
  for (const path of ['/reset', '/length', '/socket']) {
    expect((await client.fetch(origin + path)).error?.message, path).toContain('cut short');
  }
  expect((await client.fetch(origin)).text).toBe('whole');
});

test('a server that ends its connections after a few requests loses none, and gets none twice', async ({ serve }) => {
  const served = [];
  const { client, origin } = await serve(({ url, stream }, response) => {
    if (stream.id > 9) return stream.close(constants.NGHTTP2_REFUSED_STREAM);
    if (stream.id === 9) stream.session.goaway(0, 9);
    served.push(url);
    setTimeout(() => response.end(url), 5);
  });
  const paths = Array.from({ length: 40 }, (_, page) => `/${page}`);
  const urls = paths.map((path) => origin + path);
  const responses = await client.fetchMany(urls, { concurrency: 8, method: 'POST' });
  expect(responses.map(({ text, error }) => error ?? text)).toEqual(paths);
  expect(served.sort()).toEqual(paths.sort());
});

test('a GET that meets the end of a used connection is sent again, and a POST is not', async ({ serve }) => {
  const { client, origin, sockets } = await serve(({ stream }, response) =>
    stream.id > 1 ? sockets.at(-1).destroy() : response.end('page'),
  );
  await client.fetch(origin);
  expect((await client.fetch(origin)).text).toBe('page');
  expect((await client.fetch(origin, { method: 'POST' })).error?.kind).toBe('network');
});

test('a server that asks for HTTP/1.1 gets it', async ({ serve }) => {
  const handler = ({ httpVersion, stream }, response) =>
    stream ? stream.close(constants.NGHTTP2_HTTP_1_1_REQUIRED) : response.end(httpVersion);
  const { client, origin } = await serve(handler, { allowHTTP1: true });
  expect((await client.fetch(origin)).text).toBe('1.1');
});
