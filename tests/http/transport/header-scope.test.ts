import { expect } from '@playwright/test';
import { HttpClient } from '../../../src/http/http-client.js';
import { redirect, test } from '../site.js';

const secrets = { Authorization: 'Bearer client', 'X-Key': 'client' };

test('another origin gets only harmless headers, and the first gets all again', async ({ site }) => {
  const other = await site({});
  const shop = await site({ '/': redirect(other.origin) });
  other.routes['/'] = redirect(`${shop.origin}/back`);
  const headers = { Cookie: 'own=1', 'Accept-Language': 'de', 'If-None-Match': '"1"' };
  await new HttpClient({ headers: secrets }).fetch(shop.origin, { headers });

  expect(other.requests[0].headers).toMatchObject({ 'accept-language': 'de', 'if-none-match': '"1"' });
  for (const name of ['authorization', 'x-key', 'cookie']) expect(other.requests[0].headers).not.toHaveProperty(name);
  expect(shop.requests[1].headers).toMatchObject({ authorization: 'Bearer client', cookie: 'own=1' });
});

test("headerOrigins, the client's or the crawl's, get the headers too", async ({ site }) => {
  const api = await site({});
  const shop = await site({ '/': redirect(api.origin) });
  await new HttpClient({ headers: secrets, headerOrigins: [`${api.origin}/`] }).fetch(shop.origin);
  await new HttpClient({ headers: secrets }).fetch(shop.origin, { context: { headerOrigins: [api.origin] } });
  expect(api.requests.map(({ headers }) => headers.authorization)).toEqual(['Bearer client', 'Bearer client']);
});

test("a crawl can withhold the client's credentials", async ({ site }) => {
  const linked = await site({});
  const headers = { ...secrets, 'X-Shop': 'north' };
  await new HttpClient({ headers }).fetch(linked.origin, { context: { allowsCredentials: () => false } });
  expect(linked.requests[0].headers['x-shop']).toBe('north');
  expect(linked.requests[0].headers['x-key']).toBeUndefined();
  expect(linked.requests[0].headers.authorization).toBeUndefined();
});

test("a dependency on another origin gets the page's headers but not the client's", async ({ site }) => {
  const [shop, cdn] = [await site({}), await site({})];
  const options = { headers: { 'x-page': '1' }, context: { pageOrigin: shop.origin } };
  await new HttpClient({ headers: secrets }).fetchMany([cdn.origin, shop.origin], options);
  expect([cdn.requests[0].headers['x-page'], cdn.requests[0].headers['x-key']]).toEqual(['1', undefined]);
  expect(shop.requests[0].headers).toMatchObject({ 'x-page': '1', 'x-key': 'client' });
});

test('a password in a URL serves its own origin alone', async ({ site }) => {
  const other = await site({});
  const shop = await site({ '/next': redirect(other.origin) });
  shop.routes['/'] = redirect(`${shop.origin}/next`);
  await new HttpClient().fetch(shop.origin.replace('//', '//ann:p%40ss@'));
  expect(shop.requests.map(({ headers }) => headers.authorization)).toEqual(Array(2).fill(`Basic ${btoa('ann:p@ss')}`));
  expect(other.requests[0].headers.authorization).toBeUndefined();
});
