import { click } from '../../../src/index.js';
import { app, expect, heading, test } from '../support.js';

const prefetch = `fetch('/next', { headers: { 'x-router-prefetch': '1' } })`;

test('sends a declared prefetch only when actions may need it', async ({ site, client }) => {
  const { origin, paths } = await site({ '/': app(`${prefetch}.then(() => done())`), '/next': 'next' });
  expect([heading(await client.fetch(origin)), paths()]).toEqual(['done', ['/']]);
  await client.fetch(origin, { actions: [click('html')] });
  expect(paths()).toContain('/next');
});

test('sends a request whose header turns prefetching off', async ({ site, client }) => {
  const source = `fetch('/data', { headers: { 'x-no-prefetch': '1' } }).then((r) => r.ok && done())`;
  const { origin } = await site({ '/': app(source), '/data': '' });
  expect(heading(await client.fetch(origin))).toBe('done');
});

const USERS = {
  'moves on with it': `${prefetch}.then((r) => r.ok ? r.text() : '').then((text) => { history.pushState(0, '', '/next'); done(JSON.parse(text || '0')); })`,
  'throws without it': `${prefetch}.then(async (r) => { if (!r.ok) throw new Error('no data'); done(await r.json()); })`,
  'shows something else without it': `${prefetch}.then((r) => r.ok ? r.json() : 'Sold out').then(done)`,
  'silently leaves out what it would show': `${prefetch}.then(async (r) => r.ok && done(await r.json()))`,
  'shows it later, and only declares its purpose': `document.body.append(Object.assign(document.createElement('a'), { href: '/next' }));
    fetch('/next', { headers: { purpose: 'prefetch' } }).then(async (r) => { if (r.status === 200) { await sleep(100); done(await r.json()); } })`,
  'reads it as its data': `${prefetch}.then((r) => r.json()).then(done, () => done('error'))`,
};

for (const [name, source] of Object.entries(USERS)) {
  test(`sends them from then on to a page that ${name}`, async ({ site, client }) => {
    const { origin, paths } = await site({ '/': app(source), '/next': '"next"' });
    expect([heading(await client.fetch(origin)), heading(await client.fetch(origin))]).toEqual(['next', 'next']);
    expect(paths()).toEqual(['/', '/', '/next', '/', '/next']);
  });
}

test("does not send a router's prefetches of the pages that are linked", async ({ site, client }) => {
  const source = `Promise.all([${prefetch}, fetch('/_next/data/build/next.json', { headers: { purpose: 'prefetch', 'x-nextjs-data': '1' } })])
    .then((answers) => answers.map((r) => r.ok)).then(() => setTimeout(done, 50))`;
  const { origin, paths } = await site({ '/': app(source, '<a href="/next">Next</a>') });
  expect([heading(await client.fetch(origin)), paths()]).toEqual(['done', ['/']]);
});

test("lets a page go on that waits for a link's prefetch", async ({ site, client }) => {
  const source = `document.head.append(Object.assign(document.createElement('link'), { rel: 'prefetch', href: '/next?' + location.pathname, onload: () => done(), onerror: () => done('failed') })); sleep(900).then(() => fetch('/next'))`;
  const { origin } = await site({ '/a': app(source), '/b': app(source), '/next?/a': '', '/next?/b': '', '/next': '' });
  const responses = await client.fetchMany([`${origin}/a`, `${origin}/b`], { concurrency: 1 });
  expect(responses.map(heading)).toEqual(['done', 'done']);
});

test('stops sending the prefetches of links once it has seen one', async ({ site, open }) => {
  const page = (name) => app(`fetch('/data').then(() => done())`, `<link rel=prefetch href=/after-${name}>`);
  const { origin, paths } = await site({ '/a': page('a'), '/b': page('b'), '/data': '' });
  const responses = await open().fetchMany([`${origin}/a`, `${origin}/b`], { concurrency: 1 });
  expect(responses.map(heading)).toEqual(['done', 'done']);
  expect(paths()).not.toContain('/after-b');
});
