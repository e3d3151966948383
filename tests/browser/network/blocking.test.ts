import { chromium } from 'playwright';
import { findBrowser } from '../../../src/browser/chromium/executable.js';
import { app, expect, hang, heading, late, redirect, script, test } from '../support.js';

const CORS = { 'access-control-allow-origin': '*' };
/** Every name leads to the test's own server. */
const ALL_ON_LOOPBACK = { launchOptions: { args: ['--host-resolver-rules=MAP * 127.0.0.1'] } };
const at = (host: string, origin: string) => origin.replace('127.0.0.1', host);

for (const type of ['xhr', 'fetch', 'eventsource']) {
  test(`blocking ${type} leaves the other ways of asking for data`, async ({ site, open }) => {
    const source = `fetch('/fetch'); const x = new XMLHttpRequest(); x.open('GET', '/xhr'); x.send(); new EventSource('/eventsource')`;
    const { origin, paths } = await site({ '/': app(source) });
    await open({ block: [type] }).fetch(origin);
    expect(paths().sort()).toEqual(['/', '/eventsource', '/fetch', '/xhr'].filter((path) => path !== `/${type}`));
  });
}

test('blocks a script in frames that have processes of their own', async ({ site, launch }) => {
  const { origin, routes, paths } = await site({ '/inner': '<script src=/ad.js?inner></script><h1>inner</h1>' });
  routes['/'] = `<iframe src="${at('localhost', origin)}/frame"></iframe>`;
  routes['/frame'] = `<script src=/ad.js></script><script src=/own.js></script><iframe src="${origin}/inner"></iframe>`;
  const browser = await chromium.launch({ executablePath: (await findBrowser()).path, args: ['--site-per-process'] });
  try {
    await launch({ browser, block: ['/ad.js'] }).fetch(origin);
  } finally {
    await browser.close();
  }
  expect(paths().sort()).toEqual(['/', '/frame', '/inner', '/own.js']);
});

test("waits for and checks content from a company that also tracks, but not for its tag's requests", async ({
  site,
  launch,
}) => {
  const { origin, routes } = await site({ '/content': late(300, 'done', CORS), '/collect': hang });
  const show = (host) => `fetch('${at(host, origin)}/content').then((r) => r.text()).then(done)`;
  const vendor = at('cdn.optimizely.com', origin);
  Object.assign(routes, {
    '/tag.js': script(`fetch('${vendor}/collect')`),
    '/vendor': app(
      `${show('cg.optimizely.com')}; fetch('${at('www.google-analytics.com', origin)}/collect')`,
      `<script src="${vendor}/tag.js"></script>`,
    ),
    '/suffix': app(show('api.shop.net.pl')),
    '/moved': redirect(`${at('www.hotjar.com', origin)}/own`),
    '/own': app(show('api.hotjar.com')),
  });
  const client = launch(ALL_ON_LOOPBACK);
  for (const path of ['/vendor', '/suffix', '/moved']) {
    const response = await client.fetch(origin + path, { context: { record: true } });
    const { dependencies, doubts } = response.renderReport.evidence;
    expect([heading(response), doubts, dependencies.map(({ url }) => url.endsWith('/content'))]).toEqual([
      'done',
      [],
      [false, true],
    ]);
  }
});
