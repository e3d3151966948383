import { click, paginate, scrollToEnd } from '../../../src/index.js';
import { app, expect, HTML, heading, inTurn, listener, type Route, script, test } from '../support.js';

const get = (path: string) => `(await fetch('${path}')).text()`;
const add = (markup: string) => `document.body.insertAdjacentHTML('beforeend', '${markup}')`;
const POPUP = add('<div style="position: fixed; inset: 0">Join our newsletter, and get ten per cent off</div>');
const CLEAR = `document.body.innerHTML = '<h1>Your session has expired. Please log in again to go on shopping.</h1>'`;

const READ_AS_DONE: Record<string, [source: string, markup?: string]> = {
  'comes after 3 s': ['setTimeout(done, 3000)'],
  'comes after 15 s, on a page that has other text': [`show('Kettles and more'); setTimeout(done, 15000)`],
  'replaces a longer placeholder': [`done('Loading the price, please wait…'); setTimeout(done, 10000)`],
  'comes by a delayed task': [`show('Kettles and more'); scheduler.postTask(() => done(), { delay: 6000 })`],
  'comes by a chain of sleeps': ['(async () => { await sleep(4000); await sleep(500); await sleep(4000); done(); })()'],
  'comes by an interval that cancels itself': [
    'let n = 0; const id = setInterval(() => { if (++n === 3) { clearInterval(id); done(); } }, 2000)',
  ],
  'ends a countdown': [
    `let left = 9; (function tick() { if (!left) return done(); done('Ready in ' + left-- + ' seconds'); setTimeout(tick, 1000); })()`,
  ],
  'comes beside a clock and a frame': [
    'setInterval(() => show(Date.now()), 50); setTimeout(done, 8000)',
    '<iframe srcdoc="<p>Map</p>"></iframe>',
  ],
  "is handed over by a frame's timer": [
    'onmessage = (event) => done(event.data)',
    `<iframe srcdoc="<script>setTimeout(() => parent.postMessage('done', '*'), 5000)</script>"></iframe>`,
  ],
  'comes into a shell that is fixed to the window': [
    `const shell = document.querySelector('div'); shell.append(document.querySelector('h1')); show('Skip to content'); setTimeout(done, 3000)`,
    `<div style="position: fixed; inset: 0">${'<i>Menu</i>'.repeat(20)}</div>`,
  ],
  'comes after a timer that throws': ['setTimeout(() => missing(), 2000); setTimeout(done, 3000)'],
  'comes between a popup and a time-out': [
    `setTimeout(() => ${POPUP}, 2000); setTimeout(done, 3000); setTimeout(() => ${CLEAR}, 9000)`,
  ],
  'a timer would clear': [`done(); setTimeout(() => ${CLEAR}, 5000)`],
  'a timer would write over': [`done(); setTimeout(() => document.write(''), 5000)`],
  'a timer would lead away from': [`done(); setTimeout(() => { location = '/other'; }, 5000)`],
  'one timer would clear, and another lead away from': [
    `done(); setTimeout(() => ${CLEAR}, 5000); setTimeout(() => { location = '/other'; }, 9000)`,
  ],
  'a timer would reload': ['done(); setTimeout(() => location.reload(), 5000)'],
  'a timer would go back from': ['done(); setTimeout(() => history.back(), 5000)'],
  'a router would move on from': [
    `done(); setTimeout(() => { history.pushState(0, '', '/other'); done('Another page, with more text'); }, 5000)`,
  ],
};

for (const [name, [source, markup]] of Object.entries(READ_AS_DONE)) {
  test(`reads content that ${name}`, async ({ site, client }) => {
    const { origin, paths } = await site({
      '/': app(source, markup),
      '/other': '<h1>Another page, with more text</h1>',
    });
    const response = await client.fetch(origin);
    expect([heading(response), response.url, response.settled, paths()]).toEqual(['done', `${origin}/`, true, ['/']]);
  });
}

test("reads a frame's late content, and no overlay that comes alone", async ({ site, client }) => {
  const { origin } = await site({
    '/': app(`done(); setTimeout(() => ${POPUP}, 2000)`, '<iframe src="/frame"></iframe>'),
    '/frame': app('setTimeout(done, 4000)'),
  });
  const response = await client.fetch(origin);
  expect([response.markdown(), response.frames.map(heading)]).toEqual(['# done', ['done']]);
});

test('reads a number that takes the place of a zero', async ({ site, client }) => {
  const { origin } = await site({ '/': app(`done('$0.00'); setTimeout(() => done('$5.25'), 2500)`) });
  expect(heading(await client.fetch(origin))).toBe('$5.25');
});

test('follows a timer that leads on from a mere notice', async ({ site, client }) => {
  const source = `done('Redirecting…'); setTimeout(() => { location = '/new'; }, 1100)`;
  const { origin } = await site({ '/': app(source), '/new': app('setTimeout(done, 3000)') });
  const response = await client.fetch(origin);
  expect([heading(response), response.url]).toEqual(['done', `${origin}/new`]);
});

test('waits out the real pause before a request, beyond settleTimeout', async ({ site, open }) => {
  let startedAt = 0;
  const start: Route = (response) => {
    startedAt = performance.now();
    response.writeHead(200, HTML).end(app(`setTimeout(async () => done(await ${get('/result')}), 2500)`));
  };
  const result: Route = (response) => response.end(performance.now() - startedAt > 2450 ? 'ready' : 'not ready');
  const { origin } = await site({ '/': start, '/result': result });
  const response = await open({ settleTimeout: 2000 }).fetch(origin);
  expect([heading(response), response.settled]).toEqual(['ready', true]);
});

test('follows a slow poll that gets the same answer', async ({ site, client }) => {
  const source = `show('Report'); (async function poll() { const text = await ${get('/job')}; text ? done(text) : setTimeout(poll, 1100); })()`;
  const { origin } = await site({ '/': app(source), '/job': inTurn('', '', '', 'done') });
  expect(heading(await client.fetch(origin))).toBe('done');
});

test('keeps the page, and warns, when the pause is longer than the visit may take', async ({ site, client }) => {
  const { origin } = await site({
    '/': app(`done(); setTimeout(() => fetch('/more'), 14000)`),
    '/next': app('done()'),
  });
  const { warnings, context } = listener();
  const response = await client.fetch(origin, { timeout: 4000, context });
  expect([heading(response), response.error, response.settled]).toEqual(['done', undefined, false]);
  expect(warnings).toEqual([expect.stringContaining('a timer of 14000 ms')]);
  expect(heading(await client.fetch(`${origin}/next`))).toBe('done');
});

test('learns that a timer with a request brings nothing, and still runs all others', async ({ site, client }) => {
  const page = (source: string) => app(source, '<script src="/shared.js"></script>');
  const { origin, paths } = await site({
    '/shared.js': script(
      `show('Shop'); setTimeout(() => fetch('/beat'), 1100); setTimeout(() => window.late && done(late), 5000)`,
    ),
    '/beat': '',
    '/1': page(''),
    '/2': page(''),
    '/3': page(`window.late = 'by shared code'`),
    '/4': page(`setTimeout(() => done('by its own code'), 1100)`),
  });
  const responses = await client.fetchMany(
    [1, 2, 3, 4].map((number) => `${origin}/${number}`),
    { concurrency: 1 },
  );
  expect(responses.map(heading)).toEqual(['', '', 'by shared code', 'by its own code']);
  expect(paths().filter((path) => path === '/beat').length).toBeLessThan(4);
});

test('actions get the buttons and rows that come late', async ({ site, client }) => {
  const rows = `let page = 0; const turn = () => { document.querySelector('p').innerHTML = '<b>' + ++page + '</b>' + (page < 3 ? '<button onclick="setTimeout(turn, 5000)">Next</button>' : ''); };
    done('Reviews'); setTimeout(turn, 12000)`;
  const feed = `let batch = 0, isBusy; onscroll = () => { if (isBusy || batch === 2) return; isBusy = true;
    setTimeout(() => { isBusy = false; document.body.insertAdjacentHTML('beforeend', '<b style="display: block; height: 900px">' + ++batch + '</b>'); }, 12000); }`;
  const { origin } = await site({ '/': app(rows), '/feed': app(feed, '<div style="height: 900px">Feed</div>') });
  const paged = await client.fetch(origin, { actions: [paginate('button', { collect: 'b' })] });
  const scrolled = await client.fetch(`${origin}/feed`, { actions: [scrollToEnd()] });
  expect([paged.collected.css('::text').getAll(), scrolled.css('b::text').getAll()]).toEqual([
    ['1', '2', '3'],
    ['1', '2'],
  ]);
});

test('a click is not undone by the timer that it sets', async ({ site, client }) => {
  const button = `<button onclick="done('Added'); setTimeout(done, 3000, '')">Add</button>`;
  const { origin } = await site({ '/': app('', button) });
  expect(heading(await client.fetch(origin, { actions: [click('button'), click('h1')] }))).toBe('Added');
});
