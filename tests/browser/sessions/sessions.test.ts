import type { Page } from 'playwright';
import { type HttpResponse, rotate } from '../../../src/index.js';
import { app, expect, HTML, heading, type Route, test } from '../support.js';

/** A site whose logins last for `pages` pages. */
function club(pages = Number.POSITIVE_INFINITY) {
  const state = { logins: 0, left: 0 };
  const routes: Record<string, Route> = {
    '/login': app(
      `go.onclick = () => fetch('/enter/' + word.value, { method: 'POST' }).then(() => { localStorage.name = 'Ann'; })`,
      '<input id="word"><button id="go">go</button>',
    ),
    '/enter/right': (response) => {
      state.left = pages;
      response.writeHead(200, { 'set-cookie': `id=${++state.logins}; Path=/` }).end();
    },
    '/': (response, { headers }) =>
      headers.cookie === `id=${state.logins}` && state.left-- > 0
        ? response.writeHead(200, HTML).end(app('setTimeout(done, 100, localStorage.name)'))
        : response.writeHead(302, { location: '/login' }).end(),
    '/staff': (response) => response.writeHead(302, { location: '/login' }).end(),
  };
  return { state, routes };
}

const member = (origin: string, word = 'right') => ({
  async login(page: Page) {
    await page.goto(`${origin}/login`);
    await page.fill('#word', word);
    await page.click('#go');
  },
  isLoggedOut: (response: HttpResponse) => response.url.endsWith('/login'),
});

test('keeps the cookies, storage, headers, user agent and proxy of sessions apart', async ({
  site,
  open,
  startProxy,
}) => {
  const proxy = await startProxy();
  const { origin, requests } = await site({ '/': app('done(document.cookie + localStorage.name)') });
  const cookie = {
    name: 'id',
    value: '7',
    domain: '127.0.0.1',
    path: '/',
    expires: -1,
    httpOnly: false,
    secure: false,
    sameSite: 'Lax' as const,
  };
  const storageState = { cookies: [cookie], origins: [{ origin, localStorage: [{ name: 'name', value: 'Ann' }] }] };
  const sessions = {
    ann: { storageState, headers: { 'x-who': 'ann' }, userAgent: 'Ann/1', proxy: proxy.url },
    bob: { userAgent: 'Bob/1' },
  };
  const client = open({ contexts: 1, sessions });
  const seen = [];
  for (const session of ['ann', 'bob', 'ann']) seen.push(heading(await client.fetch(origin, { session })));
  expect(seen).toEqual(['id=7Ann', 'undefined', 'id=7Ann']);
  expect(requests.map(({ headers }) => `${headers['user-agent']} ${headers['x-who']}`)).toEqual([
    'Ann/1 ann',
    'Bob/1 undefined',
    'Ann/1 ann',
  ]);
  expect(proxy.requests).toHaveLength(2);
});

test('rotates user agents and proxies', async ({ site, open, startProxy }) => {
  const proxies = [await startProxy(), await startProxy({ username: 'me', password: 'pw' })];
  const { origin } = await site({ '/': app('done(navigator.userAgent)') });
  const client = open({ userAgent: rotate(['A/1', 'B/1']), proxy: rotate(proxies.map(({ url }) => url)) });
  expect((await client.fetchMany(Array(4).fill(origin), { concurrency: 1 })).map(heading)).toEqual([
    'A/1',
    'B/1',
    'A/1',
    'B/1',
  ]);
  expect(proxies.map(({ requests }) => requests.filter(({ status }) => status === 200).length)).toEqual([2, 2]);
});

test('logs in once for all contexts, and once more for all who find it expired', async ({ site, open }) => {
  const { state, routes } = club();
  const { origin } = await site(routes);
  const client = open({ sessions: { default: member(origin) } });
  for (const logins of [1, 2]) {
    expect((await client.fetchMany(Array(3).fill(origin))).map(heading)).toEqual(Array(3).fill('Ann'));
    expect(state.logins).toBe(logins);
    state.left = 0;
  }
});

test('loses no page to a session that expires again and again', async ({ site, open }) => {
  const { state, routes } = club(1);
  const { origin } = await site(routes);
  const responses = await open({ sessions: { default: member(origin) } }).fetchMany(Array(5).fill(origin));
  expect(responses.map((response) => response.error?.message ?? heading(response))).toEqual(Array(5).fill('Ann'));
  expect(state.logins).toBe(5);
});

test('gives up on a wrong password before it locks the account', async ({ site, open }) => {
  const { origin, paths } = await site(club().routes);
  const responses = await open({ sessions: { default: member(origin, 'wrong') } }).fetchMany(Array(6).fill(origin), {
    concurrency: 2,
  });
  expect(responses.map(({ error }) => error?.kind)).toEqual(Array(6).fill('login'));
  expect(paths().filter((path) => path === '/enter/wrong')).toHaveLength(3);
});

test('fails a page that always looks logged out, alone', async ({ site, open }) => {
  const { state, routes } = club();
  const { origin } = await site(routes);
  const urls = ['/', '/staff', '/', '/'].map((path) => origin + path);
  const responses = await open({ sessions: { default: member(origin) } }).fetchMany(urls, { concurrency: 2 });
  expect(responses.map((response) => response.error?.kind ?? heading(response))).toEqual([
    'Ann',
    'login',
    'Ann',
    'Ann',
  ]);
  expect(state.logins).toBe(2);
});

test('logs in for the others when the request that began the login is cancelled', async ({ site, open }) => {
  const { origin } = await site(club().routes);
  const stop = new AbortController();
  const { login, isLoggedOut } = member(origin);
  const interrupted = (page: Page) => {
    stop.abort();
    return login(page);
  };
  const client = open({ sessions: { default: { login: interrupted, isLoggedOut } } });
  const [cancelled, other] = await Promise.all([client.fetch(origin, { signal: stop.signal }), client.fetch(origin)]);
  expect([cancelled.error?.kind, heading(other)]).toEqual(['aborted', 'Ann']);
});

test('the cookies of every page in a warm tab reach plain HTTP', async ({ site, open }) => {
  const shop = await site({
    '/1': '<script>document.cookie = "a=1"</script>',
    '/2': '<script>document.cookie = "b=2"</script>',
    '/3': '<script>document.cookie = "c=3"</script>',
  });
  const client = open({ contexts: 1 });
  for (const path of ['/1', '/2', '/3']) await client.fetch(shop.origin + path);
  await client.fetch(shop.origin, { render: false });
  expect(shop.requests.at(-1)?.headers.cookie).toBe('a=1; b=2; c=3');
});
