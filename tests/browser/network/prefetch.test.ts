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
  'reads it as its data': `${prefetch}.then((r) => r.json()).then(done, () => done('error'))`,
};

for (const [name, source] of Object.entries(USERS)) {
  test(`sends them from then on to a page that ${name}`, async ({ site, client }) => {
    const { origin, paths } = await site({ '/': app(source), '/next': '"next"' });
    expect([heading(await client.fetch(origin)), heading(await client.fetch(origin))]).toEqual(['next', 'next']);
    expect(paths()).toEqual(['/', '/', '/next', '/', '/next']);
  });
}

test('stops sending the prefetches of links once it has seen one', async ({ site, open }) => {
  const page = (name) => app(`fetch('/data').then(() => done())`, `<link rel=prefetch href=/after-${name}>`);
  const { origin, paths } = await site({ '/a': page('a'), '/b': page('b'), '/data': '' });
  const responses = await open().fetchMany([`${origin}/a`, `${origin}/b`], { concurrency: 1 });
  expect(responses.map(heading)).toEqual(['done', 'done']);
  expect(paths()).not.toContain('/after-b');
});
