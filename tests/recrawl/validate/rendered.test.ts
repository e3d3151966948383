import { BrowserClient } from '../../../src/index.js';
import { expect, test } from '../../../src/testing/index.js';
import { app, Headings, listeningLogger, page, redirect, texts, withoutValidators } from '../support.js';

const inWorker = app(
  `return new Promise((done) => { new Worker('/worker.js').onmessage = ({ data }) => done(data); })`,
);
const post = (path, body) => `get('${path}', { method: 'POST', body: ${JSON.stringify(body)} })`;
const only = (test, body) => (request, response) =>
  withoutValidators(test(request.headers) ? body : 'denied')(request, response);
const dated = (body) => (request, response) => {
  const date = body === 'one' ? 'Mon, 01 Jan 2024 00:00:00 GMT' : 'Tue, 02 Jan 2024 00:00:00 GMT';
  if (request.headers['if-modified-since'] === date) response.writeHead(304).end();
  else response.writeHead(200, { 'last-modified': date, 'cache-control': 'no-cache' }).end(body);
};

/** Each gives the routes of a site whose heading is `text`. */
const SKIPPABLE = {
  data: (text) => ({ '/': app(`return get('/data')`), '/data': text }),
  'a module that is imported late': (text) => ({
    '/': app(`return (await import('/a.js')).default`),
    '/a.js': `export default '${text}'`,
  }),
  "an iframe's data": (text) => ({
    '/': `<h1></h1><iframe src="/frame"></iframe>`,
    '/frame': app(`parent.document.querySelector('h1').append(await get('/data'))`),
    '/data': text,
  }),
  "a worker's data": (text) => ({
    '/': inWorker,
    '/worker.js': `fetch('/data').then((a) => a.text()).then(postMessage)`,
    '/data': text,
  }),
  "a worker's import": (text) => ({
    '/': inWorker,
    '/worker.js': `importScripts('/a.js')`,
    '/a.js': `postMessage('${text}')`,
  }),
  'a shell and data without validators': (text) => ({
    '/': withoutValidators(app(`return get('/data')`)),
    '/data': withoutValidators(text),
  }),
  'data with only a date': (text) => ({ '/': app(`return get('/data')`), '/data': dated(text) }),
  'data that needs a header of the page': (text) => ({
    '/': app(`return get('/data', { headers: { 'x-key': 'k' } })`),
    '/data': only((headers) => headers['x-key'] === 'k', text),
  }),
  'data that needs a cookie of a script': (text) => ({
    '/': app(`document.cookie = 'a=b'; return get('/data')`),
    '/data': only((headers) => headers.cookie === 'a=b', text),
  }),
  'data behind a redirect': (text) => ({
    '/': app(`return get('/data')`),
    '/data': redirect(`/${text}`),
    [`/${text}`]: { headers: { etag: '"same"' }, body: text },
  }),
  'a redirect to a route': (text) => ({ '/': redirect(`/app#/${text}`), '/app': app(`return location.hash.slice(2)`) }),
  'a page that a script moves on to': (text) => ({ '/': `<script>location = '/next'</script>`, '/next': page(text) }),
  'data that appears': (text) => ({
    '/': app(`return (await fetch('/data')).ok ? 'two' : 'one'`),
    '/data': { status: text === 'one' ? 404 : 200, body: 'x' },
  }),
};

for (const [name, routesFor] of Object.entries(SKIPPABLE)) {
  test(`skips, and then sees a change in, ${name}`, async ({ site, crawl }) => {
    const shop = await site(routesFor('one'));
    const run = async () => texts((await crawl(Headings, { startUrls: [shop.url] })).items);
    expect([await run(), await run()]).toEqual([['one'], []]);
    shop.routes = routesFor('two');
    expect(await run()).toEqual(['two']);
  });
}

const UNSKIPPABLE = {
  'a POST that is read': [`return ${post('/data', 'q')}`, 'readOnlyPosts'],
  'a read POST beside an unread one': [
    `await fetch('/data', { method: 'POST' }); return ${post('/data', 'q')}`,
    'readOnlyPosts',
  ],
  "the day's date": [`return get('/data?day=' + new Date().toISOString().slice(0, 10))`, "day's date"],
  'a WebSocket': [`new WebSocket(location.origin.replace('http', 'ws') + '/socket'); return 'x'`, 'WebSocket'],
  "a worker's WebSocket": [
    `return new Promise((done) => { new Worker('/worker.js').onmessage = () => done('x'); })`,
    'WebSocket',
  ],
};

for (const [name, [script, cause]] of Object.entries(UNSKIPPABLE)) {
  test(`never skips, and tells of, ${name}`, async ({ site, crawl }) => {
    const worker = `new WebSocket(location.origin.replace('http', 'ws') + '/socket').onerror = () => postMessage(1)`;
    const shop = await site({ '/a': app(script), '/b': app(script), '/data': 'x', '/worker.js': worker });
    const { logger, text } = listeningLogger();
    const options = { startUrls: [`${shop.url}/a`, `${shop.url}/b`], concurrency: 1 };
    await crawl(Headings, options);
    expect((await crawl(Headings, { ...options, logger })).stats.pagesRendered).toBe(2);
    expect(text()).toMatch(new RegExp(`2 pages cannot be skipped: .*${cause}`));
  });
}

test('sends a read-only POST again, and never a mutation', async ({ site, crawl }) => {
  const asking = (query) => app(`return ${post('/graphql', JSON.stringify({ query }))}`);
  const shop = await site({ '/read': asking('{ price }'), '/write': asking('mutation { buy }'), '/graphql': 'one' });
  const run = async () => {
    const client = new BrowserClient({ readOnlyPosts: ['**/graphql'] });
    const { items } = await crawl(Headings, {
      startUrls: [`${shop.url}/read`, `${shop.url}/write`],
      client,
      concurrency: 1,
    });
    return items.map(({ path, text }) => `${path} ${text}`);
  };
  await run();
  expect(await run()).toEqual(['/write one']);
  expect(shop.requests.filter(({ method }) => method === 'POST')).toHaveLength(4);
  shop.routes['/graphql'] = 'two';
  expect(await run()).toEqual(['/read two', '/write two']);
});

test('names a request that changes for nothing, and skips once it is ignored', async ({ site, crawl }) => {
  let ticks = 0;
  const shell = app(`await get('/clock'); return 'x'`);
  const shop = await site({ '/a': shell, '/b': shell, '/clock': (_request, response) => response.end(`${ticks++}`) });
  const { logger, text } = listeningLogger();
  const options = { startUrls: [`${shop.url}/a`, `${shop.url}/b`], concurrency: 1, logger };
  for (const _ of [1, 2]) await crawl(Headings, options);
  expect(text()).toMatch(/2 pages were rendered only because GET \S+\/clock changed.*ignoreRequests/);
  const ignoring = () => crawl(Headings, { ...options, client: new BrowserClient({ ignoreRequests: ['/clock'] }) });
  await ignoring();
  expect((await ignoring()).stats.notModifiedCount).toBe(2);
});

test("does not suggest ignoring the site's own code after a deploy", async ({ site, crawl }) => {
  const bundle = (version: number) => ({
    headers: { 'content-type': 'text/javascript' },
    body: `window.version = () => ${version};`,
  });
  const shell = `<script src="/main.js"></script>${app(`return 'x'`)}`;
  const shop = await site({ '/a': shell, '/b': shell, '/main.js': bundle(1) });
  const { logger, text } = listeningLogger();
  const options = { startUrls: [`${shop.url}/a`, `${shop.url}/b`], concurrency: 1, logger };
  await crawl(Headings, options);

  shop.routes['/main.js'] = bundle(2);
  await crawl(Headings, options);

  expect(text()).toMatch(/2 pages were rendered only because GET \S+\/main.js changed/);
  expect(text()).not.toContain('ignoreRequests');
});

test('checks a shared dependency on a second origin once, without credentials', async ({ site, crawl }) => {
  const api = await site({
    '/data': { headers: { 'access-control-allow-origin': '*', 'cache-control': 'no-cache' }, body: 'one' },
  });
  const shell = app(`return await get('${api.url}/data') + await get('/own')`);
  const own = only((headers) => headers.authorization === 'secret' && headers['x-key'] === 'secret', '!');
  const shop = await site({ '/a': shell, '/b': shell, '/c': shell, '/own': own });
  const run = () =>
    crawl(Headings, {
      startUrls: ['/a', '/b', '/c'].map((path) => shop.url + path),
      headers: { Authorization: 'secret' },
      client: new BrowserClient({ headers: { 'X-Key': 'secret' }, contexts: 1 }),
    });
  expect(texts((await run()).items)).toEqual(Array(3).fill('one!'));
  const before = api.requests.length;
  expect((await run()).stats.notModifiedCount).toBe(3);
  expect(api.requests.length - before).toBe(1);
  expect(JSON.stringify(api.requests)).not.toContain('secret');
});

test('checks with the cookies of the last login, and logs in again once they expire', async ({ site, crawl }) => {
  let [token, price, logins] = ['a', 'one', 0];
  const shop = await site({
    '/': app(`return get('/data')`),
    '/data': (request, response) => only((headers) => headers.cookie === `t=${token}`, price)(request, response),
    '/login': (request, response) =>
      withoutValidators(`${++logins}`, { 'set-cookie': `t=${token}` })(request, response),
  });
  const session = {
    login: (tab) => tab.goto(`${shop.url}/login`),
    isLoggedOut: (response) => response.text.includes('>denied'),
  };
  const run = async () => {
    const client = new BrowserClient({ sessions: { default: session } });
    return [texts((await crawl(Headings, { startUrls: [shop.url], client })).items), logins];
  };
  expect(await run()).toEqual([['one'], 1]);
  expect(await run()).toEqual([[], 1]);
  [token, price] = ['b', 'two'];
  expect(await run()).toEqual([['two'], 2]);
});

test('a check that is turned away pauses the host, and starts no render', async ({ site, crawl }) => {
  const shop = await site({ '/': app(`return get('/data')`), '/data': 'one' });
  await crawl(Headings, { startUrls: [shop.url] });
  shop.routes['/data'] = { status: 429 };
  const { items, stats } = await crawl(Headings, { startUrls: [shop.url], maxBlockedRetries: 0 });
  expect([items, stats.pagesRendered, stats.requestsFailed]).toEqual([[], 0, 1]);
});

test('checks a page whose URL holds a password, and one behind a wrapper client', async ({ site, crawl }) => {
  const guarded = (body) => only((headers) => headers.authorization === `Basic ${btoa('me:secret')}`, body);
  const shop = await site({ '/': guarded(app(`return get('/data')`)), '/data': guarded('one') });
  const run = async () => {
    const inner = new BrowserClient();
    const client = { fetch: (url, options) => inner.fetch(url, options), close: () => inner.close() };
    return texts((await crawl(Headings, { startUrls: [shop.url.replace('//', '//me:secret@')], client })).items);
  };
  expect([await run(), await run()]).toEqual([['one'], []]);
  shop.routes['/data'] = guarded('two');
  expect(await run()).toEqual(['two']);
});

test('skips the routes of a hash router one by one', async ({ site, crawl }) => {
  const shop = await site({ '/': app(`return get(location.hash.slice(1))`), '/a': 'a', '/b': 'b' });
  const run = async () => texts((await crawl(Headings, { startUrls: [`${shop.url}/#/a`, `${shop.url}/#/b`] })).items);
  expect([await run(), await run()]).toEqual([['a', 'b'], []]);
  shop.routes['/b'] = 'c';
  expect(await run()).toEqual(['c']);
});

test('reads again a page that was rendered while its POST failed', async ({ site, crawl }) => {
  const script = `const answer = await fetch('/data', { method: 'POST' }); return answer.ok ? answer.text() : 'sorry'`;
  const shop = await site({ '/': app(script), '/data': { status: 500 } });
  await crawl(Headings, { startUrls: [shop.url] });
  shop.routes['/data'] = 'one';
  expect(texts((await crawl(Headings, { startUrls: [shop.url] })).items)).toEqual(['one']);
});

test("checks by plain HTTP the pages that render: 'auto' did not render", async ({ site, crawl }) => {
  const paths = Array.from({ length: 12 }, (_, index) => `/p/${index}`);
  const shop = await site(Object.fromEntries(paths.map((path) => [path, page('one')])));
  const options = { startUrls: paths.map((path) => shop.url + path), concurrency: 1 };
  const run = async () =>
    texts((await crawl(Headings, { ...options, client: new BrowserClient({ render: 'auto' }) })).items);
  expect([await run(), await run()]).toEqual([Array(12).fill('one'), []]);
  shop.routes['/p/11'] = app(`return get('/data')`);
  shop.routes['/data'] = 'two';
  expect(await run()).toEqual(['two']);
  shop.routes['/data'] = 'three';
  expect(await run()).toEqual(['three']);
});
