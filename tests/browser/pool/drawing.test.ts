import { click, screenshot } from '../../../src/index.js';
import { app, expect, heading, late, listener, test } from '../support.js';

const MEASURES = app(
  `new IntersectionObserver(([corner]) => requestAnimationFrame(() => done(JSON.stringify([
    innerWidth, innerHeight, outerWidth, outerHeight, visualViewport.width, visualViewport.height,
    matchMedia('(min-width: 1200px)').matches, corner.isIntersecting, corner.rootBounds.height,
    document.elementFromPoint(1270, 710).localName, document.visibilityState,
    document.querySelector('section b').checkVisibility({ contentVisibilityAuto: true }),
    Boolean(document.createElement('canvas').getContext('webgl')),
  ])))).observe(document.querySelector('button'));`,
  `<button style="position: fixed; right: 0; bottom: 0; width: 50px; height: 50px" onclick="show('clicked')"></button>
   <section style="content-visibility: auto; margin-top: 400px"><b>late</b></section>`,
);

test('a page that is only read sees the window of one that is clicked and pictured', async ({ site, launch }) => {
  const shop = await site({ '/': MEASURES });
  const client = launch();
  const first = await client.fetch(shop.origin);
  const elsewhere = await client.fetch(shop.origin.replace('127.0.0.1', 'other.localhost'));
  const used = await client.fetch(shop.origin, { actions: [click('button'), screenshot()] });
  const last = await client.fetch(shop.origin);

  expect(JSON.parse(heading(used))).toEqual([
    1280,
    720,
    1280,
    720,
    1280,
    720,
    true,
    true,
    720,
    'button',
    'visible',
    true,
    true,
  ]);
  expect([first, elsewhere, last].map(heading)).toEqual(Array(3).fill(heading(used)));
  expect(used.css('p::text').get()).toBe('clicked');
  const picture = used.results[1] as Buffer;
  expect([picture.readUInt32BE(16), picture.readUInt32BE(20)]).toEqual([1280, 720]);
});

const FADING = '<style>p { transition: opacity 200ms }</style>';
const NEED_FRAMES: Record<string, [source: string, markup?: string]> = {
  'frames and idle callbacks': ['requestAnimationFrame(() => requestIdleCallback(() => done()))'],
  'an observer that reports a later change': [
    `const p = document.querySelector('p');
     new ResizeObserver(() => p.textContent && done()).observe(p); sleep(300).then(() => fetch('/')).then(() => show('grown'))`,
  ],
  'the transition of an element that a script has added': [
    `const p = document.body.appendChild(document.createElement('p')); p.ontransitionend = () => done();
     fetch('/slow').then(() => { p.style.opacity = 0; })`,
    FADING,
  ],
  'the start of an animation': [
    `addEventListener('animationstart', () => done())`,
    '<style>@keyframes in { from { opacity: 0 } } p { animation: in 1ms }</style>',
  ],
  'a scroll event': ['onscroll = () => done(); document.documentElement.scrollTop = 99', '<hr style="margin: 2000px">'],
  "a frame's animation frame": [
    'onmessage = () => done()',
    `<iframe srcdoc="<script>requestAnimationFrame(() => parent.postMessage(0, '*'))</script>"></iframe>`,
  ],
};

for (const [name, [source, markup]] of Object.entries(NEED_FRAMES)) {
  test(`a new browser draws the frames for ${name}`, async ({ site, launch }) => {
    const { origin } = await site({ '/': app(source, markup), '/slow': late(400, '') });
    const response = await launch().fetch(origin);
    expect([heading(response), response.settled]).toEqual(['done', true]);
  });
}

test('draws no frame for pages that wait for none, and serves several tabs that then do', async ({ site, launch }) => {
  const { origin } = await site({
    '/plain': app(`show('text'); fetch('/slow').then(() => done(performance.getEntriesByType('paint').length))`),
    '/slow': late(300, ''),
    '/': app('let left = 20; (function step() { left-- ? requestAnimationFrame(step) : done(); })()'),
  });
  const client = launch({ contexts: 3 });
  const plain = await client.fetchMany(Array(3).fill(`${origin}/plain`), { concurrency: 3 });
  const { warnings, context } = listener();
  const drawn = await Promise.all(Array.from({ length: 6 }, () => client.fetch(origin, { context })));
  expect([drawn.map(heading), warnings]).toEqual([Array(6).fill('done'), []]);
  test.skip(process.platform === 'darwin', 'Chromium on macOS always draws by itself.');
  expect(plain.map(heading)).toEqual(['0', '0', '0']);
});

test('a page that freezes in a frame does not cost another its content', async ({ site, launch }) => {
  let noteFreezing = () => {};
  const freezing = new Promise<void>((resolve) => {
    noteFreezing = resolve;
  });
  const { origin } = await site({
    '/frozen': app(
      `requestAnimationFrame(() => { const x = new XMLHttpRequest(); x.open('GET', '/hang', false); x.send(); })`,
    ),
    '/hang': () => noteFreezing(),
    '/': app('requestAnimationFrame(() => done())'),
  });
  const client = launch({ contexts: 2 });
  const { context } = listener();
  const stop = new AbortController();
  const frozen = client.fetch(`${origin}/frozen`, { context, signal: stop.signal, timeout: 60_000 });
  await freezing;
  const response = await client.fetch(origin, { context });
  stop.abort();
  expect([heading(response), response.settled, (await frozen).error?.kind]).toEqual(['done', true, 'aborted']);
});
