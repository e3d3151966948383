import { type Load, nextTabLimit } from '../../../src/browser/pool/tab-limit.js';
import { expect, HTML, heading, test } from '../support.js';

const MB = 2 ** 20;

/** The tabs in use after some samples, when 16 pages want one. */
function tabsAfter(samples: number, load: (tabs: number) => Partial<Load>, from = 0) {
  let limit = from;
  for (let sample = 0; sample < samples; sample++) {
    const tabs = Math.ceil(limit);
    limit = nextTabLimit(limit, { cores: 2, freeBytes: 8000 * MB, tabs, waiting: 16 - tabs, ...load(tabs) });
  }
  return Math.ceil(limit);
}

test('pages that keep the CPU busy get few tabs', () => {
  expect(tabsAfter(100, () => ({ cpu: { free: 0.1, own: 1.8, queued: 0 } }))).toBe(4);
  expect(tabsAfter(100, () => ({ cpu: { free: 0, own: 0.2, queued: 3 } }))).toBe(4);
  expect(tabsAfter(100, () => ({ cpu: { free: 60, own: 1.9, queued: 0 } }))).toBe(4);
  expect(tabsAfter(1, () => ({ cores: 8 }))).toBe(16);
});

test('pages that wait get a tab each, on an idle machine and on a busy one', () => {
  expect(tabsAfter(3, (tabs) => ({ cpu: { free: 2 - tabs * 0.05, own: tabs * 0.05, queued: 0 } }), 4)).toBe(16);
  expect(tabsAfter(3, (tabs) => ({ cpu: { free: 0, own: tabs * 0.02, queued: tabs * 0.01 } }), 4)).toBe(16);
});

test('tabs are added until the CPU is used, and closed slowly once it is short', () => {
  expect(tabsAfter(100, (tabs) => ({ cpu: { free: 2 - tabs * 0.2, own: tabs * 0.2, queued: 0 } }), 4)).toBe(9);
  const busy = () => ({ cpu: { free: 0, own: 2, queued: 0 } });
  expect([10, 100, 1000].map((samples) => tabsAfter(samples, busy, 16))).toEqual([16, 14, 4]);
});

test('memory bounds the tabs whatever the CPU, but one is always allowed', () => {
  const within = (megabytes) => (tabs) => ({
    freeBytes: (megabytes - tabs * 80) * MB,
    cpu: { free: 2, own: 0.01, queued: 0 },
  });
  expect(tabsAfter(20, within(700))).toBe(6);
  expect(tabsAfter(1, within(700), 16)).toBe(6);
  expect(tabsAfter(20, within(50))).toBe(1);
});

test('a site that answers nobody until ten pages are loading gets ten', async ({ site, launch }) => {
  test.slow();
  const held: (() => void)[] = [];
  const { origin } = await site({
    '/': (response) => {
      held.push(() => response.writeHead(200, HTML).end('<h1>page</h1>'));
      if (held.length === 10) for (const answer of held) answer();
    },
  });
  const pages = await launch({ timeout: 120_000 }).fetchMany(Array(10).fill(origin), { concurrency: 10 });

  expect(pages.map(heading)).toEqual(Array(10).fill('page'));
});

test("the wait for a tab is not part of a page's timeout", async ({ site, open }) => {
  const { origin } = await site({ '/': '<h1>page</h1>' });
  const client = open({ contexts: 1 });
  let queued: ReturnType<typeof client.fetch> | undefined;
  const holdTheTab = async () => {
    queued = client.fetch(origin, { timeout: 5000 });
    await new Promise((resolve) => setTimeout(resolve, 5100));
  };
  await client.fetch(origin, { actions: [holdTheTab] });

  expect(await queued?.then(heading)).toBe('page');
});
