import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { BrowserClient, HttpClient, Spider } from '../../src/index.js';
import { ROOT } from '../package/support.js';
import { app, expect, HTML, heading, type Route, test } from './support.js';

class Scrape extends Spider {
  logLevel = 'silent';

  parse(response) {
    return { heading: heading(response) };
  }
}

/** Shows the cookies and storage that it was given, and leaves its own. */
const visitor: Route = (response, { headers }) =>
  response
    .writeHead(200, { ...HTML, 'set-cookie': 'seen=1' })
    .end(
      app('show(localStorage.seen ?? "none"); localStorage.seen = 1').replace(
        '<h1>',
        `<h1>${headers.cookie ?? 'none'}`,
      ),
    );

function watchBrowsers() {
  const browsers = new Set<{ isConnected(): boolean }>();
  return { browsers, actions: [(page) => void browsers.add(page.context().browser())] };
}

for (const Client of [HttpClient, BrowserClient]) {
  test(`${Client.name}: a spider that ends lets another caller's fetch finish, and closes after it`, async ({
    site,
  }) => {
    let finish: (() => void) | undefined;
    const { origin } = await site({
      '/': '<h1>page</h1>',
      '/slow': (response) => {
        finish = () => response.writeHead(200, HTML).end('<h1>slow</h1>');
      },
    });
    let closings = 0;
    await using client = new (class extends (Client as typeof HttpClient) {
      close() {
        closings++;
        return super.close();
      }
    })();
    const other = client.fetch(`${origin}/slow`);
    await expect.poll(() => finish, { timeout: 30_000 }).toBeDefined();
    await new Scrape({ client, startUrls: [origin] }).crawl();
    expect(closings).toBe(0);
    finish?.();

    expect([heading(await other), closings]).toEqual(['slow', 1]);
  });

  test(`${Client.name}: an isolated fetch takes no cookies and leaves none, but keeps its own`, async ({ site }) => {
    const { origin } = await site({
      '/': visitor,
      '/enter': (response) => response.writeHead(302, { location: '/', 'set-cookie': 'ticket=1' }).end(),
    });
    await using client = new Client();
    const cookiesAt = async (path, options = {}) => heading(await client.fetch(origin + path, options));

    expect(await cookiesAt('/enter', { isolated: true })).toBe('ticket=1');
    expect([await cookiesAt('/'), await cookiesAt('/')]).toEqual(['none', 'seen=1']);
    expect(await cookiesAt('/', { isolated: true })).toBe('none');
    expect(await cookiesAt('/', { isolated: true, render: false })).toBe('none');
  });
}

test('30 isolated scrapes share one browser, and no cookies or storage', async ({ site, launch }) => {
  test.slow();
  const { origin } = await site({ '/': visitor });
  const { browsers, actions } = watchBrowsers();
  const client = launch({ keepAlive: 60_000, actions });
  const pages = await client.fetchMany(Array(30).fill(origin), { isolated: true, concurrency: 3 });

  expect(pages.map((page) => page.css('h1::text, p::text').getAll().join())).toEqual(Array(30).fill('none,none'));
  expect(browsers.size).toBe(1);
});

test('keepAlive keeps one browser from spider to spider, until it has been idle', async ({ site, launch }) => {
  const { origin } = await site({ '/': app('done()') });
  const { browsers, actions } = watchBrowsers();
  const client = launch({ keepAlive: 500, actions });
  const scrape = () => new Scrape({ client, startUrls: [origin] }).collect();
  await scrape();
  await scrape();
  expect(browsers.size).toBe(1);

  await expect.poll(() => [...browsers][0].isConnected(), { timeout: 30_000 }).toBe(false);
  expect(await scrape()).toEqual([{ heading: 'done' }]);
});

test('a browser that is kept alive lets the process end, and ends with it', async ({ site }) => {
  const { origin } = await site({ '/': app('done()') });
  const program = `
    import { BrowserClient } from 'reprise-crawler';
    const client = new BrowserClient({ keepAlive: 600_000 });
    const processId = async (page) => {
      const session = await page.context().browser().newBrowserCDPSession();
      return (await session.send('SystemInfo.getProcessInfo')).processInfo.find(({ type }) => type === 'browser').id;
    };
    await client.fetch('${origin}');
    await client.close();
    console.log(String((await client.fetch('${origin}', { actions: [processId] })).results[0]));`;
  const { stdout } = await promisify(execFile)(process.execPath, ['--input-type=module', '-e', program], { cwd: ROOT });

  expect(Number(stdout)).toBeGreaterThan(1);
  await expect(() => expect(() => process.kill(Number(stdout), 0)).toThrow('ESRCH')).toPass({ timeout: 20_000 });
});

test('a fork keeps cookies and storage of its own in the same browser, which outlives it', async ({ site, launch }) => {
  const { origin } = await site({ '/': visitor });
  const { browsers, actions } = watchBrowsers();
  const client = launch({ actions });
  const [first, second] = [client.fork(), client.fork()];
  const seenBy = async (each: BrowserClient) => (await each.fetch(origin)).css('h1::text, p::text').getAll();

  expect(await seenBy(first)).toEqual(['none', 'none']);
  expect(await seenBy(first)).toEqual(['seen=1', '1']);
  expect(await seenBy(second)).toEqual(['none', 'none']);
  await first.close();

  expect(await seenBy(client)).toEqual(['none', 'none']);
  expect(await seenBy(second)).toEqual(['seen=1', '1']);
  expect([...browsers].map((browser) => browser.contexts().length)).toEqual([2]);
});
