import type { Page } from 'playwright';
import { answer, app, expect, HTML, hang, heading, late, test } from '../support.js';

async function browserPid(page: Page): Promise<number> {
  const session = await page.context().browser()?.newBrowserCDPSession();
  const { processInfo = [] } = (await session?.send('SystemInfo.getProcessInfo')) ?? {};
  return Number(processInfo.find(({ type }) => type === 'browser')?.id);
}

test('relaunches a killed browser once, and delivers every page with its cookies', async ({ site, launch }) => {
  const { origin, routes, requests } = await site({ '/': answer(200, { ...HTML, 'set-cookie': 'id=1' }, 'home') });
  const client = launch();
  const first = (await client.fetch(origin, { actions: [browserPid] })).results[0] as number;
  const paths = Array.from({ length: 20 }, (_, index) => `/${index}`);
  for (const path of paths) routes[path] = late(50, app('done(location.pathname)'));
  routes['/5'] = () => {
    routes['/5'] = app('done(location.pathname)');
    process.kill(first, 'SIGKILL');
  };
  const responses = await client.fetchMany(
    paths.map((path) => origin + path),
    { concurrency: 4, actions: [browserPid] },
  );
  expect(responses.map(heading)).toEqual(paths);
  expect(new Set(responses.map(({ results }) => results[0]).filter((pid) => pid !== first)).size).toBe(1);
  expect(requests.at(-1)?.headers.cookie).toBe('id=1');
});

for (const [name, source] of Object.entries({
  freezes: `onload = () => setTimeout(() => { for (;;); })`,
  'prompts for ever': `for (;;) prompt('Still there?')`,
})) {
  test(`fails a page that ${name} at its time-out, and goes on`, async ({ site, open }) => {
    const { origin } = await site({ '/bad': app(source), '/': app('done()') });
    const client = open({ contexts: 1 });
    const [bad, good] = await Promise.all([client.fetch(`${origin}/bad`, { timeout: 1000 }), client.fetch(origin)]);
    expect([bad.error?.kind, heading(good)]).toEqual(['timeout', 'done']);
  });
}

test('fails a page that crashes its tab every time, alone and with no retries used', async ({ site, launch }) => {
  const { origin } = await site({ '/': late(100, app('done()')) });
  const crash = async (page: Page) => (await page.context().newCDPSession(page)).send('Page.crash');
  const client = launch();
  const [bad, good] = await Promise.all([
    client.fetch(origin, { actions: [crash] }),
    client.fetchMany(Array(6).fill(origin), { concurrency: 2 }),
  ]);
  expect([bad.error?.kind, bad.attempts]).toEqual(['crash', 1]);
  expect(good.map(heading)).toEqual(Array(6).fill('done'));
});

test('carries cookies over to a new tab and a new context', async ({ site, open }) => {
  const { origin } = await site({ '/set': app(`document.cookie = 'a=1'`), '/': app('done(document.cookie)') });
  const client = open({ contexts: 1 });
  await client.fetch(`${origin}/set`);
  for (const replace of [
    (page: Page) => page.setDefaultTimeout(1),
    (page: Page) => page.context().setDefaultTimeout(1),
  ]) {
    await client.fetch(origin, { actions: [replace] });
    expect(heading(await client.fetch(origin))).toBe('a=1');
  }
});

test("shares web storage between pages, unless isolation is 'request'", async ({ site, open }) => {
  const { origin } = await site({ '/': app('done(localStorage.visits = Number(localStorage.visits ?? 0) + 1)') });
  const visits = async (isolation: 'session' | 'request') =>
    (await open({ isolation }).fetchMany([origin, origin], { concurrency: 1 })).map(heading);
  expect([await visits('session'), await visits('request')]).toEqual([
    ['1', '2'],
    ['1', '1'],
  ]);
});

for (const whose of ['its own', 'a given']) {
  test(`ends a fetch when it is closed, and opens again, on ${whose} browser`, async ({ site, launch, browser }) => {
    const { origin, paths } = await site({ '/': app('done()'), '/slow': app(`fetch('/hang')`), '/hang': hang });
    const client = launch(whose === 'a given' ? { browser } : {});
    const fetching = client.fetch(`${origin}/slow`, { maxRetries: 2 });
    await expect.poll(paths).toContain('/hang');
    await client.close();
    expect((await fetching).error?.kind).toBe('aborted');
    expect(browser.contexts()).toEqual([]);
    expect(heading(await client.fetch(origin))).toBe('done');
  });
}

test('does not open again for a fetch that began before it was closed', async ({ site, open, browser }) => {
  const { origin } = await site({ '/': app('done()') });
  const client = open();
  const fetching = client.fetch(origin);
  await client.close();
  expect((await fetching).error?.kind).toBe('aborted');
  expect(browser.contexts()).toEqual([]);
});

test('stops a running and a waiting fetch when their signal aborts', async ({ site, open }) => {
  const { origin, paths } = await site({ '/': app('done()'), '/hang': hang });
  const client = open({ contexts: 1 });
  const stop = new AbortController();
  const fetching = client.fetchMany([`${origin}/hang`, `${origin}/never`], { signal: stop.signal });
  await expect.poll(paths).toEqual(['/hang']);
  stop.abort();
  expect((await fetching).map(({ error }) => error?.kind)).toEqual(['aborted', 'aborted']);
  expect(heading(await client.fetch(origin))).toBe('done');
  expect(paths()).toEqual(['/hang', '/']);
});

test('says how to install a browser when there is none', async ({ site, launch }) => {
  const { origin } = await site({});
  await expect(launch({ executablePath: '/no/such/browser' }).fetch(origin)).rejects.toThrow(
    /\/no\/such\/browser.*npx playwright install/,
  );
});

test("adds a user's switches to those of the same name that it sets itself", async ({ site, launch }) => {
  const { origin } = await site({ '/': app(`done(typeof gc + ' café')`) });
  const args = ['--js-flags=--expose-gc', '--blink-settings=defaultFontSize=20'];
  expect(heading(await launch({ launchOptions: { args } }).fetch(origin))).toBe('function café');
});
