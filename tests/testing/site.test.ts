import { HttpClient } from '../../src/index.js';
import { expect, test } from '../../src/testing/index.js';

const client = new HttpClient();
test.afterEach(() => client.close());

test('answers 304 until a route is edited', async ({ site }) => {
  const shop = await site({ '/': 'one' });
  const { etag } = (await client.fetch(shop.url)).headers;
  const headers = { 'if-none-match': `"other", W/${etag}` };

  await client.fetch(shop.url, { headers });
  await client.fetch(shop.url, { headers, method: 'PUT', body: 'x' });
  shop.routes['/'] = 'two';

  expect((await client.fetch(`${shop.url}/?page=2`, { headers })).text).toBe('two');
  expect(shop.requests.map(({ status }) => status)).toEqual([200, 304, 412, 200]);
  expect(shop.requests.at(-1)).toMatchObject({ method: 'GET', url: '/?page=2', path: '/', headers });
});

test('a date counts only where no tag is sent', async ({ site }) => {
  const date = 'Wed, 01 Jan 2025 00:00:00 GMT';
  const shop = await site({ '/': { headers: { 'Last-Modified': date }, body: 'one' } });

  await client.fetch(shop.url, { headers: { 'if-modified-since': date } });
  await client.fetch(shop.url, { headers: { 'if-modified-since': date, 'if-none-match': '"other"' } });

  expect(shop.requests.map(({ status }) => status)).toEqual([304, 200]);
});

test('the closest route answers', async ({ site }) => {
  const shop = await site({ '/list': 'any', '/list?page=2': 'second', '/café': 'escaped' });

  const responses = await client.fetchMany(
    ['/list?page=1', '/list?page=2', '/café', '/no'].map((path) => shop.url + path),
  );

  expect(responses.map(({ text }) => text)).toEqual(['any', 'second', 'escaped', 'Not found']);
});

test('guesses the content type unless one is given', async ({ site }) => {
  const routes = {
    '/app.js': '[]',
    '/api': '{"a":1}',
    '/feed': '<?xml version="1.0"?><rss/>',
    '/page': '[draft] hello',
    '/own': { headers: { 'Content-Type': 'text/plain' }, body: '{}' },
  };
  const shop = await site(routes);

  const responses = await client.fetchMany(Object.keys(routes).map((path) => shop.url + path));

  expect(responses.map(({ headers }) => headers['content-type'].split(';')[0])).toEqual([
    'text/javascript',
    'application/json',
    'application/xml',
    'text/html',
    'text/plain',
  ]);
});
