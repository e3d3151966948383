import { expect, test } from '@playwright/test';
import { FakeClient } from '../../src/http/fake-client.js';

test('answers from its table, whatever the spelling, and logs the requests', async () => {
  const client = new FakeClient({
    'https://shop.example': '<h1>Shop</h1>',
    'https://shop.example/api?a=1&b=2': { status: 'ok' },
    'https://shop.example/down': { status: 503, body: { retry: true } },
  });
  const urls = ['https://SHOP.example/#top', 'https://shop.example/api?b=2&a=1', 'https://shop.example/down'];
  const [home, api, down] = await client.fetchMany(urls);

  expect([home.css('h1::text').get(), api.json()]).toEqual(['Shop', { status: 'ok' }]);
  expect([down.status, down.json()]).toEqual([503, { retry: true }]);
  expect(client.requests.map(({ url }) => url)).toEqual(urls);
  expect((await client.fetch('https://shop.example/other')).status).toBe(404);
});

test('answers 304 to a validator that matches', async () => {
  const url = 'https://shop.example/';
  const date = 'Tue, 01 Sep 2026 10:00:00 GMT';
  const client = new FakeClient({ [url]: { headers: { ETag: '"1"', 'Last-Modified': date }, body: 'page' } });
  const statusFor = async (headers) => (await client.fetch(url, { headers })).status;

  expect(await statusFor({ 'If-None-Match': 'W/"1"' })).toBe(304);
  expect(await statusFor({ 'If-Modified-Since': date })).toBe(304);
  expect(await statusFor({ 'If-None-Match': '"0"', 'If-Modified-Since': date })).toBe(200);
});
