import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { chromium } from 'playwright';
import { listen } from '../../../fixtures/servers/loopback.js';
import { findBrowser } from '../../../src/browser/chromium/executable.js';
import { BrowserClient, type BrowserClientOptions, download, Spider } from '../../../src/index.js';
import { answer, app, expect, HTML, heading, late, test } from '../support.js';

interface Remote {
  connect: BrowserClientOptions['connect'];
  stop(): Promise<unknown>;
}

async function freePort() {
  const { url, close } = await listen(createServer());
  await close();
  return Number(new URL(url).port);
}

async function onDebuggingPort(port: number, wrapper: string[] = []): Promise<Remote> {
  const profile = `--user-data-dir=${test.info().outputPath(`profile-${Date.now()}`)}`;
  const switches = ['--headless', '--no-sandbox', '--disable-background-networking', '--disable-component-update'];
  const args = [...switches, profile, `--remote-debugging-port=${port}`, 'about:blank'];
  const [program, ...words] = [...wrapper, (await findBrowser()).path, ...args];
  const child = spawn(program, words, { stdio: 'ignore', detached: true });
  const exited = once(child, 'exit');
  const stop = () => {
    process.kill(-(child.pid as number), 'SIGKILL');
    return exited;
  };
  return { connect: { cdp: `http://127.0.0.1:${port}` }, stop };
}

const remotes: Record<string, (port: number) => Promise<Remote>> = {
  async 'a Playwright server'(port) {
    const executablePath = (await findBrowser()).path;
    const server = await chromium.launchServer({ executablePath, host: '127.0.0.1', port, wsPath: '/browser' });
    return { connect: { ws: new URL(server.wsEndpoint()) }, stop: () => server.close() };
  },
  'a debugging port': onDebuggingPort,
};

class Headings extends Spider<string> {
  concurrency = 3;
  logLevel = 'silent';

  parse(response) {
    return { heading: heading(response) };
  }
}

for (const [kind, start] of Object.entries(remotes)) {
  test(`loses no page when ${kind} restarts in mid-crawl, and leaves its browser running`, async ({ site, launch }) => {
    test.slow();
    const port = await freePort();
    let remote = await start(port);
    let restart: Promise<unknown> | undefined;
    const ids = [1, 2, 3, 4, 5, 6, 7];
    const page = (id) => app(`fetch('/data/${id}').then((answer) => answer.text()).then(done)`);
    const shop = await site(
      Object.fromEntries(
        ids.flatMap((id) => [
          [`/${id}`, page(id)],
          [`/data/${id}`, late(100, `${id}`)],
        ]),
      ),
    );
    shop.routes['/data/4'] = async (response) => {
      restart ??= remote.stop().then(async () => {
        remote = await start(port);
      });
      await restart;
      response.end('4');
    };
    try {
      const client = launch({ connect: remote.connect, executablePath: '/no/such/browser' });
      const spider = new Headings({ client, startUrls: ids.map((id) => `${shop.origin}/${id}`) });

      expect(new Set(await spider.collect())).toEqual(new Set(ids.map((id) => ({ heading: `${id}` }))));
      expect(spider.stats.requestsFailed).toBe(0);
      expect(heading(await client.fetch(`${shop.origin}/1`))).toBe('1');
      await client.close();
    } finally {
      await restart;
      await remote.stop();
    }
  });
}

test("a given browser's pages reach their private scripts, and only those that can are told of UTF-8", async ({
  site,
  launch,
}) => {
  const library = await site({ '/lib.js': answer(200, { 'content-type': 'text/javascript' }, "done('ran')") });
  const shop = await site({ '/': `${app('')}<i>é</i><script src="${library.origin}/lib.js"></script>` });
  const proxy = await site({ 'http://public.test/': '<p>é</p>', '/': '<p>é</p>' });
  const args = ['--host-resolver-rules=MAP intranet.test 127.0.0.1'];
  const browser = await chromium.launch({ executablePath: (await findBrowser()).path, args });
  try {
    const client = launch({ browser });
    const secure = await client.fetch(shop.origin);
    expect([heading(secure), secure.css('i::text').get()]).toEqual(['ran', 'é']);
    expect(heading(await client.fetch(shop.origin.replace('127.0.0.1', 'intranet.test')))).toBe('ran');
    const proxied = await launch({ browser, proxy: proxy.origin }).fetch('http://public.test/');
    expect(proxied.css('p::text').get()).toBe('é');
  } finally {
    await browser.close();
  }
});

test('a browser with a disk of its own reads UTF-8, and gives files whole or not at all', async ({ site, launch }) => {
  const hidesTemp = ['-rm', 'sh', '-c', 'mount -t tmpfs none "$0" && exec "$@"'];
  // Playwright has the browser save downloads in the temporary folder.
  const temp = tmpdir();
  test.skip(spawnSync('unshare', [...hidesTemp, temp, 'true']).status !== 0, 'It needs user namespaces.');
  const shop = await site({
    '/': '<h1>Crème — чай</h1><iframe src="/frame"></iframe><a href="/sized"></a><a href="/stream">Get</a>',
    '/frame': '<h1>Größe</h1>',
    '/latin': Buffer.from('<h1>Crème brûlée et café</h1>', 'latin1'),
    '/declared': '<meta charset="windows-1252"><h1>é</h1>',
    '/cut': (response) => response.writeHead(200, HTML).write('<html><h1>é</h1>', () => response.destroy()),
    '/stream': answer(200, { 'content-type': 'application/pdf' }, '%PDF'),
  });
  const remote = await onDebuggingPort(await freePort(), ['unshare', ...hidesTemp, temp]);
  try {
    const client = launch({ connect: remote.connect });
    const page = await client.fetch(shop.origin);
    expect([heading(page), heading(page.frames[0])]).toEqual(['Crème — чай', 'Größe']);
    expect(heading(await client.fetch(`${shop.origin}/latin`))).toBe('Crème brûlée et café');
    expect(heading(await client.fetch(`${shop.origin}/declared`))).toBe('Ã©');
    expect((await client.fetch(`${shop.origin}/cut`)).error?.kind).toBe('network');
    expect((await client.fetch(`${shop.origin}/stream`)).text).toBe('%PDF');
    const { error } = await client.fetch(shop.origin, { actions: [download('a[href="/stream"]')] });
    expect(error?.message).toContain('on a disk of its own');
    await client.close();
  } finally {
    await remote.stop();
  }
});

test('names the host that it could not reach, and not the token', async ({ launch }) => {
  const host = `127.0.0.1:${await freePort()}`;
  const client = launch({ connect: { ws: `ws://${host}/?token=hunter2` }, timeout: 300 });
  const error = await client.fetch(`http://${host}/`).catch((thrown) => thrown);

  expect(error.message).toMatch(`The browser at ${host} could not be reached within 0.3 s`);
  expect(`${error.stack} ${error.cause}`).not.toContain('hunter2');
});

for (const protocol of ['ws', 'cdp'] as const) {
  test(`sends its headers over ${protocol}, and does not wait for a server that refuses them`, async ({
    site,
    launch,
  }) => {
    const { origin, requests } = await site({ '/': answer(401), '/json/version/': answer(401) });
    const url = protocol === 'ws' ? origin.replace('http', 'ws') : origin;
    const client = launch({ connect: { [protocol]: url, headers: { 'x-key': 'wrong' } } as never });

    await expect(client.fetch(origin)).rejects.toThrow('refused the connection with status 401');
    expect(requests.map(({ headers }) => headers['x-key'])).toEqual(['wrong']);
  });
}

test('refuses a "connect" that does not name one browser', () => {
  const make = (connect) => () => new BrowserClient({ connect });
  expect(make({})).toThrow('either "ws" or "cdp"');
  expect(make({ ws: 'ws://a.test', cdp: 'http://a.test' })).toThrow('either "ws" or "cdp"');
  expect(make({ cdp: 'localhost:9222' })).toThrow('expected a URL');
  expect(make({ wss: 'ws://a.test' })).toThrow('Did you mean "ws"?');
});
