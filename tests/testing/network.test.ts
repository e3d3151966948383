import { findBrowser } from '../../src/browser/chromium/executable.js';
import { BrowserClient, FakeClient, HttpClient, Spider, type SpiderResponse } from '../../src/index.js';
import { isLoopback } from '../../src/testing/gate.js';
import { expect, type Site, test } from '../../src/testing/index.js';

// Nothing here can leave the machine, even past a broken guard: the client's proxy is a site that forwards nothing,
// or the client is a fake, or the browser resolves the name to loopback.
const ELSEWHERE = 'http://elsewhere.test';
const REFUSAL = /GET http:\/\/elsewhere\.test\S* was refused.*allowNetwork/;

class Headings extends Spider {
  override obeyRobots = false;
  override parse(response: SpiderResponse) {
    return response.css('h1::text').getAll();
  }
}

const proxyTest = test.extend<{ proxy: Site }>({
  proxy: async ({ site }, use) => {
    const proxy = await site({});
    const pages = {
      '/redirect': { status: 302, headers: { location: `${ELSEWHERE}/` } },
      '/script': `<script src="${ELSEWHERE}/app.js"></script>`,
      '/data': `<script>fetch('${ELSEWHERE}/data')</script>`,
      '/frame': `<iframe src="${ELSEWHERE}/"></iframe>`,
      '/worker': `<script>new Worker('/worker.js'); fetch('/never')</script>`,
      '/worker.js': `fetch('${ELSEWHERE}/data')`,
      '/never': () => {},
      '/styled': `<link rel="stylesheet" href="${ELSEWHERE}/a.css"><script src="${ELSEWHERE}/ad.js"></script><h1>here</h1>`,
    };
    // A proxy is asked for whole URLs.
    for (const [path, route] of Object.entries(pages)) proxy.routes[proxy.url + path] = route;
    proxy.routes[`${ELSEWHERE}/`] = '<h1>elsewhere</h1>';
    await use(proxy);
  },
});

const cases = [
  ...['document', 'redirect', 'script', 'data', 'frame', 'worker'].map((name) => [BrowserClient, name] as const),
  ...['document', 'redirect'].map((name) => [HttpClient, name] as const),
];
for (const [Client, name] of cases) {
  proxyTest(`${Client.name} is refused a ${name} off loopback`, async ({ proxy, crawl }) => {
    const startUrls = [name === 'document' ? `${ELSEWHERE}/` : `${proxy.url}/${name}`];

    await expect(crawl(Headings, { startUrls, client: new Client({ proxy: proxy.url }) })).rejects.toThrow(REFUSAL);

    expect(proxy.requests.filter(({ url }) => url.startsWith(ELSEWHERE))).toEqual([]);
  });
}

proxyTest("the browser client's fallback is refused robots.txt off loopback", async ({ proxy, crawl }) => {
  const options = { startUrls: [ELSEWHERE], obeyRobots: true, client: new BrowserClient({ proxy: proxy.url }) };

  await expect(crawl(Headings, options)).rejects.toThrow(/robots\.txt was refused/);

  expect(proxy.requests).toEqual([]);
});

proxyTest('a style sheet or an ignored request is refused without failing the crawl', async ({ proxy, crawl }) => {
  const client = new BrowserClient({ proxy: proxy.url, ignoreRequests: ['**/ad.js'] });

  expect((await crawl(Headings, { startUrls: [`${proxy.url}/styled`], client })).items).toEqual(['here']);

  expect(proxy.requests.filter(({ url }) => url.startsWith(ELSEWHERE))).toEqual([]);
});

test('any other client is refused too', async ({ crawl }) => {
  const client = new FakeClient({ [`${ELSEWHERE}/`]: '<h1>fake</h1>' });

  await expect(crawl(Headings, { startUrls: [ELSEWHERE], client })).rejects.toThrow(REFUSAL);
});

test('a WebSocket reaches loopback and nothing else', async ({ site, crawl, playwright }) => {
  const sockets = await site({});
  const open = (host: string) => `new Promise((done) => {
    new WebSocket('ws://${host}:${new URL(sockets.url).port}/${host}').onclose = done })`;
  const page = await site({ '/': '' });
  const { path } = await findBrowser();
  const args = ['--host-resolver-rules=MAP elsewhere.test 127.0.0.1'];
  const browser = await playwright.chromium.launch({ executablePath: path, args });
  const client = new BrowserClient({
    browser,
    actions: [(tab) => tab.evaluate(`Promise.all([${open('127.0.0.1')}, ${open('elsewhere.test')}])`)],
  });

  await crawl(Headings, { startUrls: [page.url], client }).finally(() => browser.close());

  expect(sockets.requests.map(({ path }) => path)).toEqual(['/127.0.0.1']);
});

test('loopback is told by the host alone', () => {
  const inside = [
    'http://localhost:1',
    'http://a.localhost',
    'http://127.8.0.1',
    'http://[::1]',
    'socks5://127.0.0.1:1',
  ];
  const outside = ['http://localhost.test', 'http://127.0.0.1.test', 'http://localhost@a.test', 'http://notlocalhost'];

  expect([...inside, ...outside].filter(isLoopback)).toEqual(inside);
});

proxyTest.describe('with allowNetwork', () => {
  proxyTest.use({ allowNetwork: true });

  for (const Client of [BrowserClient, HttpClient]) {
    proxyTest(`${Client.name} follows a redirect off loopback`, async ({ proxy, crawl }) => {
      const options = { startUrls: [`${proxy.url}/redirect`], client: new Client({ proxy: proxy.url }) };

      expect((await crawl(Headings, options)).items).toEqual(['elsewhere']);
    });
  }
});
