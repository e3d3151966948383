import { app, expect, HTML, heading, late, type Route, SCRIPT, test } from '../support.js';

// A new file is dated in real time, so the page can tell how far it has been moved. Time passes between the two
// readings, and their order decides on which side of the truth that puts the result.
const LEAD_AT_LEAST = `(Date.now() - new File([], '').lastModified)`;
const LEAD_AT_MOST = `Math.min(...[0, 0, 0].map(() => -new File([], '').lastModified + Date.now()))`;
const ROUNDING_MS = 2;

/** The heading has the least and the most by which the page's lead can have changed. */
function expectNoMove(response) {
  const [least, most] = JSON.parse(`[${heading(response)}]`);
  expect(least).toBeLessThanOrEqual(ROUNDING_MS);
  expect(most).toBeGreaterThanOrEqual(-ROUNDING_MS);
}

const run = (source: string, markup?: string) => app(`(async () => { ${source} })()`, markup);

test('jumps over timers, in their order and with every clock moved on', async ({ site, client }) => {
  const source = `const order = [], clocks = () => [Date.now(), +new Date(), performance.now(), new Event('x').timeStamp];
    const before = clocks();
    setTimeout(() => order.push('long'), 1200);
    setTimeout(() => order.push('never'), 60000);
    const interval = setInterval(() => { clearInterval(interval); order.push('interval'); }, 900);
    await sleep(800); order.push('a'); await sleep(800); order.push('b');
    show(order);
    done([clocks().every((now, at) => now - before[at] >= 1598), ${LEAD_AT_MOST} > 10, new Date().constructor === Date]);`;
  const { origin } = await site({ '/': run(source) });
  const response = await client.fetch(origin);
  expect([heading(response), response.css('p::text').get()]).toEqual(['true,true,true', 'a,interval,long,b']);
});

test("moves Temporal's and Intl's time on as well", async ({ site, client }) => {
  const source = `const format = new Intl.DateTimeFormat('en', { minute: 'numeric', second: 'numeric' });
    await sleep(9000);
    const before = Date.now(), shown = format.format(), instant = Temporal.Now.zonedDateTimeISO().epochMilliseconds;
    done([[before, Date.now()].map(format.format).includes(shown), instant >= before - 2]);`;
  const { origin } = await site({ '/': run(source) });
  expect(heading(await client.fetch(origin))).toBe('true,true');
});

test('jumps over a transition that the page waits for', async ({ site, client }) => {
  const source = `const box = document.querySelector('p'), start = performance.now();
    box.style.transition = 'opacity 2s'; box.offsetTop; box.style.opacity = 0;
    await new Promise((resolve) => box.addEventListener('transitionend', resolve));
    done([performance.now() - start >= 1950, ${LEAD_AT_MOST} > 10]);`;
  const { origin } = await site({ '/': run(source) });
  expect(heading(await client.fetch(origin))).toBe('true,true');
});

test('starts an animation on time after a jump', async ({ site, client }) => {
  const source = `for (let turn = 0; turn < 3; turn++) await sleep(900);
    const drift = (await new Promise(requestAnimationFrame)) - document.timeline.currentTime;
    const animation = document.body.animate({ opacity: [0, 1] }, 300);
    animation.startTime = performance.now();
    await animation.finished; done(Math.abs(drift) < 5);`;
  const { origin } = await site({ '/': run(source) });
  expect(heading(await client.fetch(origin))).toBe('true');
});

const RACERS = {
  'a fetch': `fetch('/slow')`,
  'a module': `import('/slow')`,
  'a module that is asked for after a pause': `(await sleep(500), import('/slow'))`,
  'an ignored request': `fetch('/slow?ignored')`,
};

for (const [name, racer] of Object.entries(RACERS)) {
  test(`does not jump while ${name} is pending`, async ({ site, open }) => {
    const source = `const racer = ${racer}, least = ${LEAD_AT_LEAST}, most = ${LEAD_AT_MOST};
      await Promise.race([racer, sleep(1000)]); done([${LEAD_AT_LEAST} - most, ${LEAD_AT_MOST} - least]);`;
    const slow = late(400, '', SCRIPT);
    const { origin } = await site({ '/': run(source), '/slow': slow, '/slow?ignored': slow });
    expectNoMove(await open({ ignoreRequests: [/ignored/] }).fetch(origin));
  });
}

const ASKERS = {
  fetch: `(await fetch(url, { signal: AbortSignal.timeout(5000) })).text()`,
  XHR: `new Promise((resolve) => { const x = new XMLHttpRequest(); x.open('GET', url); x.onload = () => resolve(x.response); x.send(); })`,
};

for (const [name, ask] of Object.entries(ASKERS)) {
  test(`gives a server the pause that the page makes between two requests by ${name}`, async ({ site, client }) => {
    let startedAt = 0;
    const start: Route = (response) => {
      startedAt = performance.now();
      response.end();
    };
    const result: Route = (response) => response.end(performance.now() - startedAt > 850 ? 'ready' : 'too early');
    const source = `const ask = async (url) => ${ask}; await ask('/start'); await sleep(900); done(await ask('/result'));`;
    const { origin } = await site({ '/': run(source), '/start': start, '/result': result });
    expect(heading(await client.fetch(origin))).toBe('ready');
  });
}

test("gives a server the pause between the document and the page's first request", async ({ site, client }) => {
  let startedAt = 0;
  const start: Route = (response) => {
    startedAt = performance.now();
    response.writeHead(200, HTML).end(run(`await sleep(900); done(await (await fetch('/result')).text());`));
  };
  const result: Route = (response) => response.end(performance.now() - startedAt > 850 ? 'ready' : 'not ready');
  const { origin } = await site({ '/': start, '/result': result });
  expect(heading(await client.fetch(origin))).toBe('ready');
});

const add = (tag, src) =>
  `await new Promise((onload) => document.body.append(Object.assign(document.createElement('${tag}'), { src: '${src}', onload })))`;
const LOADERS = {
  'a navigation': `await sleep(600); location = '/result'; await sleep(500); location = '/fallback';`,
  'a frame': `await sleep(600); ${add('iframe', '/result')}; done(frames[0].document.body.textContent);`,
  'its first JSONP': `await sleep(600); ${add('script', '/result?callback=done')};`,
  JSONP: `${add('script', '/first?callback=f')}; await sleep(600); done((await (await fetch('/result')).text()).slice(4));`,
};

for (const [name, source] of Object.entries(LOADERS)) {
  test(`gives a server the pause of a page that goes on by ${name}`, async ({ site, client }) => {
    let startedAt = 0;
    const start: Route = (response) => {
      startedAt = performance.now();
      response.writeHead(200, HTML).end(run(source));
    };
    const result: Route = (response) =>
      response.writeHead(200, HTML).end(performance.now() - startedAt > 550 ? '<h1>ready' : '<h1>too early');
    const first = late(0, '', SCRIPT);
    const jsonp: Route = (response) =>
      response.writeHead(200, SCRIPT).end(`done('${performance.now() - startedAt > 550 ? 'ready' : 'too early'}')`);
    const { origin } = await site({
      '/': start,
      '/result?callback=done': jsonp,
      '/first?callback=f': first,
      '/result': result,
    });
    expect(heading(await client.fetch(origin))).toBe('ready');
  });
}

const IN_REAL_TIME = {
  'a smooth scroll': `document.body.style.height = '9000px'; scrollTo({ top: 3000, behavior: 'smooth' })`,
};

for (const [name, start] of Object.entries(IN_REAL_TIME)) {
  test(`does not jump during ${name}`, async ({ site, client }) => {
    const { origin } = await site({
      '/': run(`${start}; await sleep(500); done([${LEAD_AT_LEAST}, ${LEAD_AT_MOST}]);`),
    });
    expectNoMove(await client.fetch(origin));
  });
}

test('gives up on a page that grows for ever, at the same point as without jumps', async ({ site, open }) => {
  const { origin } = await site({
    '/': app(`setInterval(() => document.body.append(document.createElement('hr')), 500)`),
  });
  const response = await open({ settleTimeout: 3000 }).fetch(origin, { context: { logger: { warn() {} } as never } });
  expect(response.settled).toBe(false);
  expect(response.css('hr').length).toBeLessThan(20);
});
