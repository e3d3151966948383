import { writeFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { HttpClient } from '../../../src/http/http-client.js';
import { CookieJar } from '../../../src/http/sessions/cookie-jar.js';
import { rotate } from '../../../src/http/sessions/identity.js';
import { answer, redirect, test } from '../site.js';

const stateWith = (value: string) => ({ cookies: [{ name: 'id', value, domain: '127.0.0.1' }] });
const clientWith = (storageState) => new HttpClient({ sessions: { default: { storageState } } });

test('each hop stores and sends cookies, within its session', async ({ site }) => {
  const shop = await site({
    '/a': redirect('/set'),
    '/set': answer(302, { location: '/check', 'set-cookie': ['id=7', 'theme=dark'] }),
  });
  const client = new HttpClient({ sessions: { guest: { userAgent: 'guest' } }, headers: { 'User-Agent': 'main' } });
  await client.fetch(`${shop.origin}/a`);
  await client.fetch(shop.origin, { headers: { Cookie: 'theme=light' } });
  await client.fetch(shop.origin, { session: 'guest' });

  expect(shop.requests.slice(2).map(({ headers }) => [headers.cookie, headers['user-agent']])).toEqual([
    ['id=7; theme=dark', 'main'],
    ['theme=light; id=7', 'main'],
    [undefined, 'guest'],
  ]);
});

test('the jar keeps and rejects cookies as Chromium does', () => {
  const sentBack = (header: string, setBy: string, askedOf = setBy) => {
    const jar = new CookieJar();
    jar.setFromHeader(header, new URL(setBy));
    return jar.headerFor(new URL(askedOf));
  };
  const utf8 = Buffer.from('a=voilà').toString('latin1');
  expect(sentBack('a=1; Secure', 'http://localhost/')).toBe('a=1');
  expect(sentBack('a=1; Domain=127.0.0.1; Secure', 'http://127.0.0.1/')).toBe('a=1');
  expect(sentBack('a=1', 'http://[::1]/')).toBe('a=1');
  expect(sentBack('a=1; Domain=intranet', 'http://intranet/')).toBe('a=1');
  expect(sentBack('nameless', 'http://shop.example/')).toBe('nameless');
  expect(sentBack(utf8, 'http://shop.example/')).toBe(utf8);
  expect(sentBack('a=1; Path=/caf%C3%A9', 'http://shop.example/café/menu')).toBe('a=1');
  expect(sentBack('a=1; Domain=shop.example', 'http://shop.example/', 'http://www.shop.example/')).toBe('a=1');
  expect(sentBack('a=1', 'http://shop.example/', 'http://www.shop.example/')).toBe('');
  expect(sentBack('a=1; Domain=co.uk', 'http://shop.co.uk/')).toBe('');
  expect(sentBack('a=1; SameSite=None', 'https://shop.example/')).toBe('');
  expect(sentBack('a=1; Max-Age=0', 'http://shop.example/')).toBe('');
});

test('the revision moves only on a real change', () => {
  const jar = new CookieJar();
  const url = new URL('https://shop.example/');
  jar.setFromHeader('id=1; Domain=shop.example; Max-Age=60', url);
  jar.setFromHeader('theme=dark', url);
  const [id, theme] = jar.toBrowser();
  expect([id.domain, theme.domain, theme.expires]).toEqual(['.shop.example', 'shop.example', -1]);
  expect(id.expires).toBeGreaterThan(Date.now() / 1000);

  jar.setFromBrowser(id);
  jar.setFromHeader('theme=dark', url);
  jar.setFromHeader('absent=; Max-Age=0', url);
  expect(jar.revision).toBe(2);
  jar.apply({ cookie: id, isDeleted: true });
  jar.setFromHeader('theme=; Expires=Thu, 01 Jan 1970 00:00:00 GMT', url);
  expect([jar.revision, jar.toBrowser()]).toEqual([4, []]);
});

test('saved cookies win over an unchanged storageState and lose to an edited one', async ({ site }) => {
  const shop = await site({ '/': answer(200, { 'set-cookie': 'id=renewed' }) });
  const first = clientWith(stateWith('old'));
  await first.fetch(shop.origin);
  const saved = structuredClone(first.crawlCapabilities.saveCookies());
  for (const value of ['old', 'edited']) {
    const client = clientWith(stateWith(value));
    client.crawlCapabilities.restoreCookies(saved);
    await client.fetch(shop.origin);
  }
  expect(shop.requests.map(({ headers }) => headers.cookie)).toEqual(['id=old', 'id=renewed', 'id=edited']);
});

test('a storageState file may have a BOM, and a bad one is named', async ({ site }, info) => {
  const shop = await site({});
  const path = info.outputPath('state.json');
  await expect(clientWith(path).fetch(shop.origin)).rejects.toThrow(`${path} of session "default" cannot be read`);
  writeFileSync(path, '{"cookies": secret');
  await expect(clientWith(path).fetch(shop.origin)).rejects.toThrow('is not valid JSON.');
  writeFileSync(path, `\uFEFF${JSON.stringify(stateWith('7'))}`);
  await clientWith(path).fetch(shop.origin);
  expect(shop.requests.map(({ headers }) => headers.cookie)).toEqual(['id=7']);
});

test('the shape tells apart what can change a response', async () => {
  const shapeOf = async (client: HttpClient) => JSON.stringify(await client.crawlCapabilities.shape());
  const clients = [
    new HttpClient(),
    new HttpClient({ headers: { a: '1' } }),
    new HttpClient({ userAgent: rotate(['a']) }),
    new HttpClient({ userAgent: rotate(['b']) }),
    clientWith(stateWith('1')),
    clientWith(stateWith('2')),
  ];
  expect(new Set(await Promise.all(clients.map(shapeOf))).size).toBe(clients.length);
  expect(await shapeOf(new HttpClient({ timeout: 5 }))).toBe(await shapeOf(clients[0]));
});

test('a logged-out page is an error, unless a browser sees to it', async ({ site }) => {
  const shop = await site({ '/': 'Sign in' });
  const options = { sessions: { default: { isLoggedOut: ({ text }) => text === 'Sign in' } } };
  expect((await new HttpClient(options).fetch(shop.origin)).error?.kind).toBe('login');
  expect((await new HttpClient(options).fetch(shop.origin, { context: { auxiliary: true } })).isSuccess).toBe(true);
  expect((await new HttpClient(options, { browserLogsIn: true }).fetch(shop.origin)).isSuccess).toBe(true);
});
