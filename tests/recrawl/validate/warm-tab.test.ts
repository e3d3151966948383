import { BrowserClient } from '../../../src/index.js';
import { expect, test } from '../../../src/testing/index.js';
import { app, Headings, texts, withoutValidators } from '../support.js';

const CACHED = { 'cache-control': 'max-age=3600' };
const scripted = '<h1></h1><script src="/a.js"></script>';
const script = (text) => `document.querySelector('h1').append('${text}')`;
const keptIn = (store) => app(`return ${store} ||= await get('/data')`);

/** The server answers 304 by date, and repeats no validator in it. */
const byDate = (body, text, type) => (request, response) => {
  const date = `Mon, 01 Jan ${text === 'one' ? 2018 : 2024} 00:00:00 GMT`;
  if (request.headers['if-modified-since'] === date) response.writeHead(304).end();
  else response.writeHead(200, { 'last-modified': date, 'cache-control': 'no-cache', 'content-type': type }).end(body);
};

/** Ways in which a later page could get `text` without asking the server for it. */
const HIDING_PLACES = {
  'a cached script': (text) => ({ '/page': scripted, '/a.js': { headers: CACHED, body: script(text) } }),
  'a cached script without validators': (text) => ({
    '/page': scripted,
    '/a.js': withoutValidators(script(text), { ...CACHED, 'content-type': 'text/javascript' }),
  }),
  'a script that is revalidated by date': (text) => ({
    '/page': scripted,
    '/a.js': byDate(script(text), text, 'text/javascript'),
  }),
  'data that is revalidated by date': (text) => ({
    '/page': app(`return get('/data')`),
    '/data': byDate(text, text, 'text/plain'),
  }),
  'cached data without validators': (text) => ({
    '/page': app(`return get('/data')`),
    '/data': withoutValidators(text, CACHED),
  }),
  'a cached redirect': (text) => ({
    '/page': app(`return get('/data')`),
    '/data': { status: 301, headers: { location: `/${text}` } },
    [`/${text}`]: { headers: CACHED, body: text },
  }),
  "a cached style sheet's import": (text) => ({
    '/page': `<link rel="stylesheet" href="/a.css">${app(`await new Promise((done) => { onload = done; }); return getComputedStyle(document.body).getPropertyValue('--text')`)}`,
    '/a.css': { headers: CACHED, body: '@import "/b.css";' },
    '/b.css': { headers: CACHED, body: `body{--text:${text}}` },
  }),
  sessionStorage: (text) => ({ '/page': keptIn('sessionStorage.text'), '/data': text }),
  localStorage: (text) => ({ '/page': keptIn('localStorage.text'), '/data': text }),
  "the window's name": (text) => ({ '/page': keptIn('window.name'), '/data': text }),
  'the Cache API': (text) => ({
    '/page': app(
      `const cache = await caches.open('c'); if (!await cache.match('/data')) await cache.put('/data', await fetch('/data')); return (await cache.match('/data')).text()`,
    ),
    '/data': text,
  }),
  'Cache.add': (text) => ({
    '/page': app(
      `const cache = await caches.open('c'); if (!await cache.match('/data')) await cache.add('/data'); return (await cache.match('/data')).text()`,
    ),
    '/data': text,
  }),
};

for (const [name, routesFor] of Object.entries(HIDING_PLACES)) {
  test(`later pages of a tab are skipped, and see a change in ${name}`, async ({ site, crawl }) => {
    const shop = await site(routesFor('one'));
    const startUrls = [1, 2, 3].map((number) => `${shop.url}/page?${number}`);
    const run = async () =>
      texts((await crawl(Headings, { startUrls, client: new BrowserClient({ contexts: 1 }) })).items);
    expect([await run(), await run()]).toEqual([Array(3).fill('one'), []]);
    shop.routes = routesFor('two');
    expect(await run()).toEqual(Array(3).fill('two'));
  });
}

test("sees a change in the data of another site's iframe", async ({ site, crawl }) => {
  const widget = await site({ '/': app(`return get('/data')`), '/data': 'one' });
  const shop = await site({ '/': `<iframe src="${widget.url.replace('127.0.0.1', 'localhost')}"></iframe>` });
  class Framed extends Headings {
    override *parse(response) {
      yield { text: response.frames[0].css('h1::text').get() };
    }
  }
  const run = async () => texts((await crawl(Framed, { startUrls: [shop.url] })).items);
  expect([await run(), await run()]).toEqual([['one'], []]);
  widget.routes['/data'] = 'two';
  expect(await run()).toEqual(['two']);
});
