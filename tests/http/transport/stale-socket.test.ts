import { setImmediate } from 'node:timers/promises';
import { expect } from '@playwright/test';
import { HttpClient } from '../../../src/http/http-client.js';
import { test } from '../site.js';

/** A client with four idle sockets to a site that does `end` to any socket that is used again. */
async function withStaleSockets(site, end) {
  const used = new WeakSet();
  const waiting = [];
  const shop = await site({
    '/warm': (response, { socket }) => {
      used.add(socket);
      if (waiting.push(response) === 4) for (const each of waiting) each.end();
    },
    '/': (response, { socket }) => (used.has(socket) ? end(socket) : response.end('page')),
    '/never': (_response, { socket }) => end(socket),
  });
  const client = new HttpClient();
  await Promise.all([1, 2, 3, 4].map(() => client.fetch(`${shop.origin}/warm`)));
  await setImmediate();
  shop.requests.length = 0;
  return { shop, client };
}

for (const way of ['destroy', 'resetAndDestroy']) {
  test(`a GET whose reused socket meets ${way} is sent once more, on a new one`, async ({ site }) => {
    const { shop, client } = await withStaleSockets(site, (socket) => socket[way]());

    expect(await client.fetch(shop.origin)).toMatchObject({ status: 200, text: 'page', attempts: 1 });
    expect(shop.paths()).toEqual(['/', '/']);

    const broken = await withStaleSockets(site, (socket) => socket[way]());
    expect((await broken.client.fetch(`${broken.shop.origin}/never`)).error?.kind).toBe('network');
    expect(broken.shop.paths()).toEqual(['/never', '/never']);
  });
}

test('a POST, a request on a new socket and one whose answer had begun are sent only once', async ({ site }) => {
  const silent = await withStaleSockets(site, (socket) => socket.destroy());
  const begun = await withStaleSockets(site, (socket) => socket.end('HTTP/1.1 200 OK\r\nconte'));
  const responses = [
    await silent.client.fetch(silent.shop.origin, { method: 'POST', body: 'order' }),
    await new HttpClient().fetch(`${silent.shop.origin}/never`),
    await begun.client.fetch(begun.shop.origin),
  ];

  expect(responses.map(({ error }) => error?.kind)).toEqual(['network', 'network', 'network']);
  expect([silent.shop.paths(), begun.shop.paths()]).toEqual([['/', '/never'], ['/']]);
});
