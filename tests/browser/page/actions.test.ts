import { existsSync } from 'node:fs';
import type { Page } from 'playwright';
import {
  BrowserClient,
  click,
  type FetchOptions,
  fill,
  paginate,
  screenshot,
  scrollToEnd,
  settle,
  waitFor,
} from '../../../src/index.js';
import { answer, app, expect, heading, late, listener, test } from '../support.js';

const upTo = (count: number) => Array.from({ length: count }, (_, index) => String(index));
const rows = (response: Awaited<ReturnType<BrowserClient['fetch']>>) => response.collected.css('::text').getAll();
const PANE = '<div id="pane" style="height:300px;overflow:auto"><div id="list" style="position:relative"></div></div>';
const DRAW = `const draw = (has) => {
  const first = Math.floor(pane.scrollTop / 30);
  list.innerHTML = Array.from({ length: 10 }, (_, n) => first + n).filter(has)
    .map((n) => '<div class="row" style="position:absolute;height:30px;top:' + n * 30 + 'px">' + n + '</div>').join('');
};`;
const more = (count: number, height: number) =>
  `for (let i = 0; i < ${count}; i++) document.body.insertAdjacentHTML('beforeend', '<div class="row" style="height:${height}px">' + n++ + '</div>')`;

const LISTS: Record<string, [page: string, count: number]> = {
  'recycles its rows and loads batches late': [
    app(
      `${DRAW} let loaded = 20, isLoading = false;
      const update = () => { list.style.height = loaded * 30 + 'px'; draw((n) => n < loaded); };
      pane.onscroll = () => {
        update();
        if (isLoading || loaded === 100 || pane.scrollTop + 300 < loaded * 30 - 5) return;
        isLoading = true;
        setTimeout(() => { loaded += 20; isLoading = false; update(); }, 500);
      };
      update();`,
      PANE,
    ),
    100,
  ],
  'has its full height at once and fills each window late': [
    app(
      `${DRAW} list.style.height = '1800px'; let timer;
      pane.onscroll = () => { list.innerHTML = ''; clearTimeout(timer); timer = setTimeout(() => draw((n) => n < 60), 400); };
      draw(() => true);`,
      PANE,
    ),
    60,
  ],
  'is too short to scroll': [
    app(`let n = 0; const add = () => { if (n < 6) ${more(2, 10)} }; onscroll = () => setTimeout(add, 100); add()`),
    6,
  ],
  'loads when its end comes into view': [
    app(
      `let n = 0; const end = document.querySelector('hr');
      new IntersectionObserver(async ([{ isIntersecting }]) => { if (!isIntersecting || n === 30) return; await sleep(100); ${more(10, 100)}; document.body.append(end); }).observe(end)`,
      '<hr>',
    ),
    30,
  ],
};

for (const [name, [page, count]] of Object.entries(LISTS)) {
  test(`collects each row once from a list that ${name}`, async ({ site, client }) => {
    const { origin } = await site({ '/': page });
    expect(rows(await client.fetch(origin, { actions: [scrollToEnd({ collect: '.row' })] }))).toEqual(upTo(count));
  });
}

test('stops an endless feed at its limit, and says so', async ({ site, client }) => {
  const source = `let n = 0; const add = () => { ${more(5, 200)} }; onscroll = () => scrollY + innerHeight > document.body.scrollHeight - 50 && add(); add()`;
  const { origin } = await site({ '/': app(source) });
  const { warnings, context } = listener();
  const response = await client.fetch(origin, { context, actions: [scrollToEnd({ collect: '.row', max: 3 })] });
  expect([response.results, rows(response)]).toEqual([[3], upTo(20)]);
  expect(warnings).toEqual([expect.stringContaining('limit of 3')]);
});

test('stops a slow endless feed before the time-out, and keeps its rows', async ({ site, client }) => {
  const source = `let n = 0; const add = () => { ${more(5, 200)} }; onscroll = () => scrollY + innerHeight > document.body.scrollHeight - 50 && setTimeout(add, 300); add()`;
  const { origin } = await site({ '/': app(source) });
  const { warnings, context } = listener();
  const response = await client.fetch(origin, { context, timeout: 6000, actions: [scrollToEnd({ collect: '.row' })] });
  expect(response.error).toBeUndefined();
  expect(rows(response).slice(0, 10)).toEqual(upTo(10));
  expect(warnings).toEqual([expect.stringContaining('limit of its time')]);
  // So a run that gets less far than the last is incomplete, and removes no rows.
  expect(response.renderReport.failedRequests).toEqual([expect.stringContaining('limit of its time')]);
});

test('pages through a table until its button is disabled, and through documents until the link is gone', async ({
  site,
  client,
}) => {
  const source = `let n = 0; next.onclick = () => setTimeout(() => { row.textContent = ++n; next.disabled = n === 3; }, 200)`;
  const { origin } = await site({
    '/': app(source, '<div id="row">0</div><button id="next">next</button>'),
    '/0': '<div id="row">0</div><a id="next" href="/1">next</a>',
    '/1': late(200, '<div id="row">1</div><a id="next" href="/2">next</a>'),
    '/2': '<div id="row">2</div>',
  });
  const actions = [paginate('#next', { collect: '#row' })];
  expect(rows(await client.fetch(origin, { actions }))).toEqual(upTo(4));
  expect(rows(await client.fetch(`${origin}/0`, { actions }))).toEqual(upTo(3));
});

test("runs beforeActions, the client's actions and the request's in order, and keeps their results", async ({
  site,
  open,
}) => {
  const source = `go.onclick = () => setTimeout(done, 200, q.value + window.early)`;
  const { origin } = await site({ '/': app(source, '<input id="q"><button id="go">go</button>') });
  const client = open({
    beforeActions: [async (page) => void (await page.addInitScript('early = "!"'))],
    actions: [fill('#q', 'tea')],
  });
  const actions = [
    click('#none', { optional: true }),
    click('#go'),
    settle(),
    (page: Page) => page.textContent('h1'),
    screenshot(),
  ];
  const response = await client.fetch(origin, { actions });
  expect(response.results.slice(-5)).toEqual([false, true, undefined, 'tea!', expect.any(Buffer)]);
});

test('lets a subclass add a wait', async ({ site, browser }) => {
  class Patient extends BrowserClient {
    override fetch(url: string, options: FetchOptions = {}) {
      return super.fetch(url, { ...options, actions: [waitFor('h1:not(:empty)'), ...(options.actions ?? [])] });
    }
  }
  const { origin } = await site({ '/': app('setTimeout(done, 1200)') });
  const client = new Patient({ browser });
  const responses = await client.fetchMany([origin]).finally(() => client.close());
  expect(responses.map(heading)).toEqual(['done']);
});

test('gives a page whose action failed as it stood, with a picture and the cause', async ({ site, open }, info) => {
  const { origin, requests } = await site({ '/': app('done()') });
  const client = open({ screenshotOnFailure: info.outputPath('failures') });
  const failures = [
    [waitFor('.price', { timeout: 200 }), 'timeout', '".price" did not appear'],
    [click('div[['), 'action', 'div[['],
    [scrollToEnd({ collect: 'li:nonsense' }), 'action', 'li:nonsense'],
    [scrollToEnd({ container: '#crash-course' }), 'action', '#crash-course'],
    [() => Promise.reject(new Error('no stock')), 'action', 'no stock'],
  ] as const;
  for (const [action, kind, cause] of failures) {
    const response = await client.fetch(origin, { actions: [action] });
    expect([response.status, heading(response), response.error?.kind]).toEqual([200, 'done', kind]);
    expect(response.error?.message).toContain(cause);
    expect(existsSync(response.screenshotPath ?? '')).toBe(true);
  }
  expect(requests).toHaveLength(failures.length);
});

test('lets nothing that an action added reach the next page', async ({ site, open, browser }) => {
  const { origin } = await site({
    '/': app(`fetch('/data').then((r) => r.text()).then((text) => done(text + confirm('?') + innerWidth))`),
    '/data': 'real',
  });
  const client = open({ contexts: 1 });
  const clean = heading(await client.fetch(origin));
  const meddlers: ((page: Page) => unknown)[] = [
    (page) => page.route('**/data', (route) => route.fulfill({ body: 'fake' })),
    (page) => page.context().route('**/data', (route) => route.fulfill({ body: 'fake' })),
    (page) => page.on('dialog', (dialog) => dialog.accept()),
    (page) => page.setViewportSize({ width: 300, height: 300 }),
    (page) => page.evaluate(`void open('/data'); onbeforeunload = () => 'stay'`),
  ];
  for (const meddle of meddlers) {
    await client.fetch(origin, { actions: [settle(), meddle] });
    expect(heading(await client.fetch(origin))).toBe(clean);
    expect(browser.contexts().flatMap((context) => context.pages()).length).toBeLessThan(2);
  }
});

test('blocks by type, glob, RegExp and function', async ({ site, open }) => {
  const source = `Promise.allSettled(['/ads/a?x=1', '/b.json', '/c', '/kept'].map((url) => fetch(url))).then(() => done())`;
  const { origin, paths } = await site({ '/': app(source, '<link rel="stylesheet" href="/a.css"><img src="/a.png">') });
  const client = open({ block: ['stylesheets', '**/ads/*', /\.json$/, ({ url }) => url.endsWith('/c')] });
  expect(heading(await client.fetch(origin))).toBe('done');
  expect(paths().sort()).toEqual(['/', '/a.png', '/kept']);
});

test('captures data responses, also one whose body the page does not wait for', async ({ site, open }) => {
  const { origin } = await site({
    '/': app(`fetch('/api/a').then((r) => r.json()).then(() => fetch('/api/b')); fetch('/other')`),
    '/api/a': answer(200, { 'content-type': 'application/json' }, '{"a":1}'),
    '/api/b': (response) =>
      response
        .writeHead(200, { 'content-type': 'application/json' })
        .write('{"b"', () => setTimeout(() => response.end(':2}'), 400)),
  });
  const { captured } = await open({ capture: ['**/api/*'] }).fetch(origin);
  expect(captured.map((response) => response.json())).toEqual([{ a: 1 }, { b: 2 }]);
});
