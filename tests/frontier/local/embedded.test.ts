import { statSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import type { FrontierOptions } from '../../../src/core/contracts/frontier.js';
import { HostPacing } from '../../../src/frontier/local/host-pacing.js';
import { LocalFrontier } from '../../../src/frontier/local/local-frontier.js';
import { MemoryQueue } from '../../../src/frontier/local/memory-queue.js';
import { discardUnfinishedCrawl, SqliteQueue } from '../../../src/frontier/local/sqlite-queue.js';
import { StateFile } from '../../../src/storage/sqlite/state-file.js';
import { compile, start } from '../programs.js';
import {
  codec,
  DEFAULTS,
  drain,
  entries,
  entry,
  isPending,
  NO_WORK,
  nameOf,
  never,
  pages,
  seed,
  take,
} from '../support.js';

const noStore = () => Promise.reject(new Error('The store was opened.'));

async function resume(options: Partial<FrontierOptions> = {}) {
  const state = await StateFile.open(test.info().outputPath('state'));
  let totals = {};
  const onTotals = (sums: object) => {
    totals = sums;
  };
  const frontier = new LocalFrontier({ ...DEFAULTS, onTotals, ...options }, new SqliteQueue(state, codec));
  const identity = await frontier.open();
  const close = (finished: boolean) => frontier.close(finished).then(() => state.close());
  return { state, frontier, identity, totals, close };
}

test('a pause keeps its length when the time of day is set back', () => {
  const time = { steady: 50, epoch: 1_000_000 };
  const pacing = new HostPacing(100, { steady: () => time.steady, epoch: () => time.epoch });
  pacing.leased();
  expect([pacing.nextLease, pacing.nextSend]).toEqual([150, -Infinity]);
  pacing.update({ pausedUntil: 1_003_000 });
  time.epoch = 0;
  expect([pacing.nextLease, pacing.nextSend]).toEqual([3050, 3050]);
});

test('in memory, the store is opened only for a commit that has changes', async () => {
  const frontier = new LocalFrontier(DEFAULTS, new MemoryQueue(noStore));
  await seed(frontier, pages('a', 2));
  expect(await drain(frontier)).toHaveLength(2);
  const changes = [{ space: 's', key: 'k', value: 1 }];
  await expect(frontier.commit({ ...NO_WORK, changes })).rejects.toThrow('The store was opened.');
});

test('reading ahead for a free host stops at 10,000 requests, and goes on when the pause ends', async () => {
  const frontier = new LocalFrontier(DEFAULTS, new MemoryQueue(noStore));
  await frontier.add(pages('a', 10_000));
  await frontier.pace('a.test:80', { pausedUntil: Date.now() + 1000 });
  const crawling = drain(frontier);
  const more = frontier.wantsMore(never);
  expect(await isPending(more)).toBe(true);
  await more;
  await frontier.finishSeeding();
  expect(await crawling).toHaveLength(10_000);
});

test('a closed frontier does not keep the process alive', async () => {
  const program = compile(`
    import { LocalFrontier } from './src/frontier/local/local-frontier.ts';
    import { MemoryQueue } from './src/frontier/local/memory-queue.ts';
    const frontier = new LocalFrontier({ concurrencyPerHost: 1, requestDelay: 0 }, new MemoryQueue());
    await frontier.pace('a', { pausedUntil: Date.now() + 3_600_000 });
    frontier.takeTurn('a', Infinity, new AbortController().signal).then((turn) => console.log(String(turn)));
    await frontier.close(false);`);
  expect(await start(program).ended).toEqual({ code: 0, errors: '', lines: ['false'] });
});

test('a resumed crawl has its queue, seen-set, tries, waits, limit and totals', async () => {
  const first = await resume();
  await seed(first.frontier, entries('a/done', 'a/leased', 'a/deferred', 'paused/1', 'a/done'));
  await first.frontier.commit(
    { ...NO_WORK, children: entries('a/child'), tally: { itemsScraped: 2 } },
    await take(first.frontier),
  );
  await take(first.frontier);
  const until = Date.now() + 1000;
  await first.frontier.defer(await take(first.frontier), {
    delay: 1000,
    tries: { failed: 1, blocked: 0 },
    tally: { requestsMade: 1 },
  });
  await first.frontier.pace('paused.test:80', { pausedUntil: until + 300 });
  await first.close(false);

  const { frontier, identity, totals, close } = await resume({ maxRequests: 5 });
  expect(identity).toEqual({ id: first.identity.id, resumed: true });
  expect(totals).toEqual({ requestsScheduled: 5, requestsFiltered: 1, itemsScraped: 2, requestsMade: 1 });
  expect(await frontier.claimSeeding(never)).toBe(false);
  expect(await frontier.add(entries('a/done', 'a/new'))).toEqual({ requestsFiltered: 1, requestsDropped: 1 });
  const leases = [await take(frontier), await take(frontier), await take(frontier), await take(frontier)];
  expect(leases.map(nameOf)).toEqual(['a/leased', 'a/child', 'a/deferred', 'paused/1']);
  expect(leases[2]?.tries.failed).toBe(1);
  expect(Date.now()).toBeGreaterThanOrEqual(until + 300);
  await close(false);
});

test('start requests that are read again do not count as duplicates', async () => {
  const plain = entry('a/1');
  const startRequest = { ...plain, request: plain.request.placed({ depth: 0, role: 'start' }) };
  for (let run = 0; run < 2; run++) {
    const { frontier, close } = await resume();
    expect(await frontier.claimSeeding(never)).toBe(true);
    await frontier.add([startRequest]);
    await close(false);
  }
  const { totals, close } = await resume();
  expect(totals).toEqual({ requestsScheduled: 1, requestsFiltered: 0 });
  await close(false);
});

test('a commit is stored before it returns, or not at all', async () => {
  const { frontier, state, close } = await resume();
  await seed(frontier, entries('a/1'));
  const lease = await take(frontier);
  const changes = [{ space: 's', key: 'k', value: 1 }];
  const children = [entry('a/2'), entry('a/3', { callback: () => {} })];
  await expect(frontier.commit({ children, changes, tally: {} }, lease)).rejects.toThrow(/anonymous function/);
  expect(await state.get('s', 'k')).toBeUndefined();

  const committing = frontier.commit({ children: entries('a/2'), changes, tally: {} }, lease);
  expect(await state.get('s', 'k')).toBe(1);
  expect(await committing).toEqual({ requestsScheduled: 1 });
  expect(await drain(frontier)).toEqual(['a/2']);
  await close(true);
});

for (const end of ['finished', 'discarded']) {
  test(`after a ${end} crawl the next starts afresh, with the other state kept and the space given back`, async () => {
    const first = await resume();
    await first.frontier.commit({
      children: pages('a', 5000),
      changes: [{ space: 's', key: 'k', value: 1 }],
      tally: {},
    });
    if (end === 'discarded') expect(discardUnfinishedCrawl(first.state)).toBe(true);
    await first.close(end === 'finished');
    expect(statSync(first.state.path).size).toBeLessThan(100_000);

    const { frontier, identity, state, close } = await resume();
    expect([identity.resumed, await state.get('s', 'k')]).toEqual([false, 1]);
    await seed(frontier, entries('a/7'));
    expect(await drain(frontier)).toEqual(['a/7']);
    await close(true);
  });
}

test('killed again and again, a crawl commits each page exactly once', async () => {
  const crawler = compile(`
    import { writeSync } from 'node:fs';
    import { requestCodec } from './src/core/portable.ts';
    import { Request } from './src/core/request.ts';
    import { LocalFrontier } from './src/frontier/local/local-frontier.ts';
    import { SqliteQueue } from './src/frontier/local/sqlite-queue.ts';
    import { StateFile } from './src/storage/sqlite/state-file.ts';
    const { signal } = new AbortController();
    const state = await StateFile.open(process.argv[2]);
    const frontier = new LocalFrontier({ concurrencyPerHost: 1, requestDelay: 1, onTotals() {} }, new SqliteQueue(state, requestCodec(String, 'resume')));
    const page = (id) => ({ request: new Request('http://a.test/' + id), key: String(id), host: 'a', seenAs: String(id) });
    await frontier.open();
    if (await frontier.claimSeeding(signal)) await frontier.add([page(1)]).then(() => frontier.finishSeeding());
    for (let lease; (lease = await frontier.lease(signal)); ) {
      const { key } = lease;
      const children = [1, 2 * key, 2 * key + 1].filter((id) => id <= 1500).map(page);
      const changes = [{ space: 'visits', key, value: ((await state.get('visits', key)) ?? 0) + 1 }];
      writeSync(1, key + '\\n');
      await frontier.commit({ children, changes, tally: { itemsScraped: 1 } }, lease);
    }`);
  const folder = test.info().outputPath('state');
  for (const pagesBeforeKill of [1, 3, 20, 70, 11, 90]) {
    const child = start(crawler, folder);
    await child.printed(pagesBeforeKill);
    expect((await child.kill()).code).toBeNull();
  }
  expect((await start(crawler, folder).ended).code).toBe(0);

  const { state, totals, close } = await resume();
  const visits = [];
  for await (const [, count] of state.entries('visits')) visits.push(count);
  expect(visits).toEqual(Array(1500).fill(1));
  expect(totals).toEqual({ requestsScheduled: 1500, requestsFiltered: 1500, itemsScraped: 1500 });
  await close(true);
});
