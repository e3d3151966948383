import { createHash } from 'node:crypto';
import {
  answer,
  app,
  expect,
  HTML,
  hang,
  heading,
  inTurn,
  late,
  listener,
  type Route,
  SCRIPT,
  script,
  test,
} from '../support.js';

type Case = [source: string, routes?: Record<string, Route>, markup?: string];

const numbered = (count: number, entry: (number: number) => [string, Route]) =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => entry(index + 1)));
const bulk = Array.from({ length: 30_000 }, (_, index) => `(function(){return ${index}*window.x})();`).join('\n');
const inject = (src: string) =>
  `document.head.append(Object.assign(document.createElement('script'), { src: '${src}' }))`;

/** Node hands an upgrade to the ordinary handler when nobody listens for upgrades. */
const webSocket =
  (...messages: [delay: number, text: string][]): Route =>
  (_response, { socket, headers }) => {
    const key = `${headers['sec-websocket-key']}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`;
    const accept = createHash('sha1').update(key).digest('base64');
    socket.write(
      `HTTP/1.1 101 OK\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: ${accept}\r\n\r\n`,
    );
    for (const [delay, text] of messages)
      setTimeout(() => socket.write(Buffer.from([0x81, text.length, ...Buffer.from(text)])), delay);
  };

const AWAITED: Record<string, Case> = {
  'nested timers': ['setTimeout(() => setTimeout(() => setTimeout(done, 300), 1000), 300)'],
  'a timer that sets itself again': ['const step = (left) => left ? setTimeout(step, 400, left - 1) : done(); step(5)'],
  'sleeps in a loop': ['(async () => { for (let i = 0; i < 3; i++) await sleep(700); done(); })()'],
  'an interval that ends itself': [
    'let n = 0; const id = setInterval(() => { if (++n === 6) { clearInterval(id); done(); } }, 300)',
  ],
  'a fetch, a timer and a fetch': [
    `fetch('/a').then(() => sleep(500)).then(() => fetch('/b')).then((r) => r.text()).then(done)`,
    { '/a': late(200, ''), '/b': late(200, 'done') },
  ],
  'numbered pages of one size, with pauses': [
    `(async () => { for (let n = 1; n <= 7; n++) { await (await fetch('/rows?page=' + n)).text(); await sleep(300); } done(); })()`,
    numbered(7, (n) => [`/rows?page=${n}`, `${n}`]),
  ],
  'records with long ids, one after another': [
    `(async () => { for (let n = 1; n <= 5; n++) await (await fetch('/book/978000000000' + n)).text(); done(); })()`,
    numbered(5, (n) => [`/book/978000000000${n}`, late(500, `${n}`)]),
  ],
  'form posts to one URL, one after another': [
    `(async () => { for (let n = 1; n <= 5; n++) await (await fetch('/q', { method: 'POST', body: new URLSearchParams({ n }) })).text(); done(); })()`,
    { '/q': late(500, 'row') },
  ],
  'a request that is tried until it works': [
    `(async () => { while ((await fetch('/a')).status !== 200) await sleep(500); done(); })()`,
    { '/a': inTurn(answer(503), answer(503), answer(202), answer(202), answer(202), 'ready') },
  ],
  'a request that is sent again after failing slowly': [
    `fetch('/a').then(() => fetch('/a')).then((r) => r.text()).then(done)`,
    { '/a': inTurn((response) => setTimeout(() => response.writeHead(504).end(), 1300), late(200, 'done')) },
  ],
  'an XHR': [
    `const x = new XMLHttpRequest(); x.open('GET', '/a'); x.onload = () => done(x.responseText); x.send()`,
    { '/a': late(400, 'done') },
  ],
  'a streamed body': [
    `fetch('/a').then(async (r) => { let all = ''; for await (const part of r.body.pipeThrough(new TextDecoderStream())) all += part; done(all); })`,
    { '/a': (response) => response.writeHead(200, HTML).write('do', () => setTimeout(() => response.end('ne'), 500)) },
  ],
  'a slow dynamic import with an import of its own': [
    `import('/a.js').then((module) => done(module.text))`,
    {
      '/a.js': late(300, `export { text } from '/b.js'`, SCRIPT),
      '/b.js': late(300, `export const text = 'done'`, SCRIPT),
    },
  ],
  'a large dynamic import': [`setTimeout(() => import('/a.js'), 100)`, { '/a.js': late(200, `${bulk}done()`, SCRIPT) }],
  'a large injected script': [
    `setTimeout(() => ${inject('/a.js')}, 100)`,
    { '/a.js': late(200, `${bulk}done()`, SCRIPT) },
  ],
  'a module with a top-level await': [
    '',
    { '/a.js': late(200, 'await sleep(200); done()', SCRIPT) },
    '<script type="module" src="/a.js"></script>',
  ],
  'window.onload behind a slow style sheet': [
    'onload = () => setTimeout(done, 100)',
    { '/a.css': late(400, '') },
    '<link rel="stylesheet" href="/a.css">',
  ],
  'a worker': [
    `const w = new Worker('/w.js'); w.onmessage = (e) => done(e.data); w.postMessage(1)`,
    {
      '/w.js': script(`onmessage = async () => postMessage(await (await fetch('/a')).text())`),
      '/a': late(300, 'done'),
    },
  ],
  'a worker that says it is ready and then computes for long': [
    `const w = new Worker('/w.js'); w.onmessage = (e) => done(e.data); w.postMessage(1)`,
    {
      '/w.js': script(
        `postMessage('ready'); onmessage = () => { for (const end = Date.now() + 2300; Date.now() < end; ); postMessage('done'); }`,
      ),
    },
  ],
  IndexedDB: [
    `const o = indexedDB.open('d'); o.onupgradeneeded = () => o.result.createObjectStore('s').put('done', 1);
     o.onsuccess = () => { o.result.transaction('s').objectStore('s').get(1).onsuccess = (e) => done(e.target.result); }`,
  ],
  'frames and idle callbacks': [
    'requestAnimationFrame(() => requestIdleCallback(() => requestAnimationFrame(() => done())))',
  ],
  'a chain of messages': [
    'const c = new MessageChannel(); let n = 0; c.port1.onmessage = () => ++n < 500 ? c.port2.postMessage(0) : done(); c.port2.postMessage(0)',
  ],
  observers: [
    `new IntersectionObserver(() => new ResizeObserver(() => done()).observe(document.body)).observe(document.body)`,
  ],
  'a message from a frame': [
    'onmessage = (e) => done(e.data)',
    { '/f': late(200, `<script>setTimeout(() => parent.postMessage('done', '*'), 400)</script>`) },
    '<iframe src="/f"></iframe>',
  ],
  "a WebSocket's data after its greeting": [
    `new WebSocket('/s').onmessage = (e) => done(e.data)`,
    { '/s': webSocket([200, 'hello'], [800, 'done']) },
  ],
  "a WebSocket's slow first message, on a page that shows that it waits": [
    `done('Loading…'); new WebSocket('/s').onmessage = (e) => done(e.data)`,
    { '/s': webSocket([2200, 'done']) },
  ],
  "a worker's slow answer, on a page that shows that it waits": [
    `new Worker('/w.js').onmessage = (e) => done(e.data)`,
    { '/w.js': script(`setTimeout(() => postMessage('done'), 2500)`) },
  ],
  'a long animation, on a page that shows that it waits': [
    'document.body.animate({ opacity: [0, 1] }, 5000).finished.then(() => done())',
  ],
  'a delayed task, on a page that shows that it waits': ['scheduler.postTask(() => done(), { delay: 1200 })'],
  'rendering in chunks': [
    `let n = 0; (function chunk() { document.body.append(document.createElement('i')); ++n < 40 ? setTimeout(chunk, 50) : done(); })()`,
  ],
  'the end of a transition': [
    `const p = document.querySelector('p'); p.ontransitionend = () => done(); p.offsetTop; requestAnimationFrame(() => { p.style.opacity = 0; })`,
    {},
    '<style>p { transition: opacity 600ms }</style>',
  ],
  'the end of a CSS animation, beside a frame': [
    `addEventListener('animationend', () => done())`,
    {},
    '<style>@keyframes in { from { opacity: 0 } } p { animation: in 500ms }</style><iframe></iframe>',
  ],
  'a delayed transition in a shadow root, by its promise': [
    `const root = document.querySelector('p').attachShadow({ mode: 'open' });
     root.innerHTML = '<b style="transition: opacity 300ms 400ms">b</b>';
     root.firstChild.offsetTop; root.firstChild.style.opacity = 0;
     root.getAnimations()[0].finished.then(() => done())`,
  ],
  'the end of a transition that the window hears': [
    `const p = document.querySelector('p'); ontransitionend = () => done(); p.offsetTop; p.style.opacity = 0`,
    {},
    '<style>p { transition: opacity 600ms }</style>',
  ],
  'a view transition': ['document.startViewTransition(() => done())'],
  "the browser's own answers": [
    `const ask = async () => { await navigator.permissions.query({ name: 'geolocation' }); await navigator.storage.estimate();
       await cookieStore.getAll(); await indexedDB.databases(); await createImageBitmap(new ImageData(1, 1)); };
     ask().then(() => done())`,
  ],
  'a number that counts up by an interval, beside a clock': [
    `let n = 10; const stop = () => clearInterval(timer); setInterval(() => show(Date.now()), 1000);
     const timer = setInterval(() => (++n < 60 ? done(n) : (stop(), done())), 30)`,
  ],
  'a number that counts up once it is scrolled to': [
    `new IntersectionObserver(([{ isIntersecting }]) => { const start = Date.now();
       if (isIntersecting) (function count() { const time = Date.now() - start; if (time > 800) return done(); done(100 + time); setTimeout(count, 16); })();
     }).observe(document.querySelector('hr'))`,
    {},
    '<hr style="margin-top: 9000px">',
  ],
  'an animation that a script runs': ['document.body.animate({ opacity: [0, 1] }, 700).finished.then(() => done())'],
  'a number that counts up for two seconds': [
    `let start; (function count(now) { const share = (now - (start ??= now)) / 2000;
       if (share >= 1) return done(); done((10 + share * 80).toFixed(2)); requestAnimationFrame(count); })(performance.now())`,
  ],
  'a service worker': [
    `navigator.serviceWorker.register('/w.js').then((it) => it.update()).then(() => navigator.serviceWorker.ready).then((it) => it.active && done())`,
  ],
  'blocked fonts': [
    `document.fonts.load('1em A').then(([face]) => face.loaded).then(() => new FontFace('B', 'url(/b.woff2)').load()).then(() => document.fonts.ready).then(() => done())`,
    {},
    '<style>@font-face { font-family: A; src: url(/a.woff2) }</style>',
  ],
  'nothing after window.stop()': ['done(); window.stop()'],
  'nothing after window.stop() in a document that is still arriving': [
    '',
    { '/': (response) => response.writeHead(200, HTML).write(app('done(); setTimeout(stop, 100)') + ' '.repeat(2000)) },
  ],
  'nothing after window.stop() in a frame': ['done()', { '/f': app('stop()') }, '<iframe src="/f"></iframe>'],
  'a page that overwrites globals': [
    `var URL = '/a', Request = 1, Element = {}, Map = 0, Set = 0, Symbol = 0, Reflect = 0, Error = 0, Promise = 0, performance = 0, MutationObserver = 0, JSON = 0;
     setTimeout(async () => done(await (await fetch(URL)).text()), 100); window.setTimeout = null;`,
    { '/a': late(200, 'done') },
  ],
};

const IMAGES: Record<string, Case> = {
  'a new Image': [`const i = new Image(); i.onload = () => done(); i.src = '/a.gif'`],
  'an image outside the page whose attribute is set': [
    `const i = new Image(); i.onload = () => done(); i.setAttribute('src', '/a.gif')`,
  ],
  'an image that is decoded': [`const i = new Image(); i.src = '/a.gif'; i.decode().then(() => done())`],
  'an image in the markup': ['', {}, '<img src="/a.gif" onload="setTimeout(done, 100)">'],
  'an inline image': [
    `const i = new Image(); i.onload = () => done(); i.src = 'data:image/gif;base64,R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7'`,
  ],
};

const poll = `fetch('/p').then((r) => r.text()).then(show)`;
const ENDLESS: Record<string, string> = {
  'a clock': 'setInterval(() => show(new Date().toISOString()), 1000)',
  'a clock that corrects its drift':
    '(function tick() { show(Date.now()); setTimeout(tick, 1000 - Date.now() % 1000); })()',
  'a CSS animation and one by frames': `document.body.animate({ opacity: [0, 1] }, { duration: 300, iterations: Infinity });
    (function frame(t) { document.body.style.marginLeft = t % 50 + 'px'; requestAnimationFrame(frame); })(0)`,
  'a transition that starts the next': `const p = document.querySelector('p'); p.style.transition = 'opacity 300ms';
    const flip = () => { p.style.opacity = p.style.opacity === '0' ? 1 : 0; }; p.ontransitionend = flip; p.offsetTop; flip()`,
  'polling by interval': `setInterval(() => ${poll}, 200)`,
  'polling with jitter': `(async () => { for (;;) { await ${poll}; await sleep(200 + Math.random() * 100); } })()`,
  'polling with no pause': `(async () => { for (;;) await ${poll}; })()`,
  'polling with a cache buster': `(async () => { for (;;) await fetch('/p?_=' + Date.now() + '&r=' + Math.random()); })()`,
  'polling with a counter': `let n = 0; setInterval(() => { const x = new XMLHttpRequest(); x.open('GET', '/p?n=' + n++); x.send(); }, 100)`,
  'a watchdog that is always put off':
    'let dog; setInterval(() => { clearTimeout(dog); dog = setTimeout(show, 900); }, 200)',
  'beacons that hang': `navigator.sendBeacon('/hang'); fetch('/hang', { method: 'POST', keepalive: true })`,
  'a long timer': `setTimeout(() => done('late'), 20000)`,
};

for (const [name, [source, routes, markup]] of Object.entries({ ...AWAITED, ...IMAGES })) {
  test(`waits for ${name}`, async ({ site, client }) => {
    const { origin } = await site({ '/': app(source, markup), ...routes });
    const response = await client.fetch(origin);
    expect([response.error, heading(response), response.settled]).toEqual([undefined, 'done', true]);
  });
}

test('waits for blocked images in a browser that it was given', async ({ site, open }) => {
  const pages = Object.values(IMAGES).map(([source, , markup], index) => [`/${index}`, app(source, markup)]);
  const { origin, paths } = await site(Object.fromEntries(pages));
  const responses = await open().fetchMany(
    pages.map(([path]) => origin + path),
    { concurrency: 1 },
  );
  expect(responses.map(heading)).toEqual(pages.map(() => 'done'));
  expect(paths()).not.toContain('/a.gif');
});

for (const [name, source] of Object.entries(ENDLESS)) {
  test(`is not held by ${name}`, async ({ site, client }) => {
    const { origin } = await site({ '/': app(`done(); ${source}`), '/p': late(50, 'same'), '/hang': hang });
    const response = await client.fetch(origin);
    expect([heading(response), response.renderReport.busy]).toEqual(['done', undefined]);
  });
}

test('reads a frame after the data that its parent hands it', async ({ site, client }) => {
  const { origin } = await site({
    '/': app(`fetch('/a').then(() => frames[0].postMessage('done'))`, '<iframe src="/f"></iframe>'),
    '/f': app('onmessage = (e) => setTimeout(done, 200, e.data)'),
    '/a': late(800, ''),
  });
  expect((await client.fetch(origin)).frames.map(heading)).toEqual(['done']);
});

test('still waits for data on pages whose clock it has come to know', async ({ site, client }) => {
  const source = `setInterval(() => show(Date.now()), 100); fetch('/a').then(() => setTimeout(done, 200))`;
  const { origin } = await site({ '/': app(source), '/a': late(100, '') });
  const responses = await client.fetchMany(Array(4).fill(origin), { concurrency: 1 });
  expect(responses.map(heading)).toEqual(Array(4).fill('done'));
});

test('is not held by ignored requests and scripts that hang', async ({ site, open }) => {
  const page = app(
    `fetch('/noise/a'); ${inject('/noise/b.js')}; setTimeout(done, 100)`,
    '<script async src="/noise/c.js"></script>',
  );
  const { origin } = await site({ '/': page, '/noise/a': hang, '/noise/b.js': hang, '/noise/c.js': hang });
  const response = await open({ ignoreRequests: ['/noise/*'] }).fetch(origin);
  expect([heading(response), response.settled]).toEqual(['done', true]);
});

for (const [name, source] of Object.entries({ request: `fetch('/hang')`, script: inject('/hang') })) {
  test(`warns of a page that is read while a ${name} hangs, and names it`, async ({ site, open }) => {
    const { origin } = await site({ '/': app(`done(); ${source}`), '/hang': hang });
    const { warnings, context } = listener();
    const response = await open({ settleTimeout: 1000 }).fetch(origin, { context });
    expect([heading(response), response.settled]).toEqual(['done', false]);
    expect(warnings).toEqual([expect.stringContaining(`GET ${origin}/hang`)]);
  });
}
