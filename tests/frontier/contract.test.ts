import { getEventListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from '@playwright/test';
import fc from 'fast-check';
import type { Frontier, FrontierOptions, Lease } from '../../src/core/contracts/frontier.js';
import type { Store } from '../../src/core/contracts/store.js';
import { LocalFrontier } from '../../src/frontier/local/local-frontier.js';
import { MemoryQueue } from '../../src/frontier/local/memory-queue.js';
import { SqliteQueue } from '../../src/frontier/local/sqlite-queue.js';
import { StateFile } from '../../src/storage/sqlite/state-file.js';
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
  shortestGap,
  take,
  UNTRIED,
  uniqueName,
  test as withRedis,
} from './support.js';

type Open = (options?: Partial<FrontierOptions>) => Promise<{ frontier: Frontier; store: Store }>;

for (const kind of ['memory', 'SQLite', 'Redis']) {
  const test = withRedis.extend<{ open: Open }>({
    open: async ({ join }, use, info) => {
      const opened: [Frontier, StateFile][] = [];
      await use(async (given) => {
        if (kind === 'Redis') return join({ ...given, name: uniqueName() });
        const options = { ...DEFAULTS, ...given };
        const store = await StateFile.open(info.outputPath(uniqueName()));
        const frontier =
          kind === 'memory'
            ? new LocalFrontier(options, new MemoryQueue(async () => store))
            : new LocalFrontier(options, new SqliteQueue(store, codec));
        opened.push([frontier, store]);
        await frontier.open();
        return { frontier, store };
      });
      for (const [frontier, store] of opened) {
        await frontier.close(false);
        store.close();
      }
    },
  });

  test.describe(`${kind} frontier`, () => {
    test('leases by priority, then by arrival, over all hosts', async ({ open }) => {
      const { frontier } = await open();
      const priorities = { 'a/1': 0, 'b/1': -1e9, 'b/2': 0, 'a/2': 0.5, 'c/1': 1e12, 'a/3': 0, 'c/2': 0.8, 'c/3': -3 };
      await seed(
        frontier,
        Object.entries(priorities).map(([name, priority]) => entry(name, { priority })),
      );
      expect(await drain(frontier)).toEqual(['c/1', 'c/2', 'a/2', 'a/1', 'b/2', 'a/3', 'c/3', 'b/1']);
      expect(await frontier.claimEnding(never)).toBe(true);
    });

    test('gives a request back as it went in', async ({ open }) => {
      const { frontier } = await open();
      const meta = { at: new Date(5), big: 2n ** 70n, text: 'é\0\ud800' };
      const queued = entry('a/1', { meta, body: new Uint8Array([0, 255]), callback: 'parseItem' });
      await seed(frontier, [queued]);
      const { request, key, host, tries } = await take(frontier);
      expect({ request, key, host, tries }).toEqual({
        request: queued.request,
        key: queued.key,
        host: 'a.test:80',
        tries: UNTRIED,
      });
    });

    test('filters duplicates, and drops what is past maxRequests without marking it seen', async ({ open }) => {
      const { frontier } = await open({ maxRequests: 3 });
      const unfiltered = entry('a/2', { dontFilter: true });
      const list = [...entries('a/1', 'a/1'), unfiltered, unfiltered, ...entries('a/2', 'a/3')];
      expect(await frontier.add(list)).toEqual({ requestsScheduled: 3, requestsFiltered: 2, requestsDropped: 1 });
      expect(await seed(frontier, entries('a/3', 'a/1'))).toEqual({ requestsFiltered: 1, requestsDropped: 1 });
      expect(await drain(frontier)).toEqual(['a/1', 'a/2', 'a/2']);
    });

    test('marks both the key and seenAs', async ({ open }) => {
      const { frontier } = await open();
      const first = { ...entry('a/1'), seenAs: 'first' };
      const admitted = await frontier.add([first, first, { ...first, seenAs: 'second' }, entry('a/1')]);
      expect(admitted).toEqual({ requestsScheduled: 2, requestsFiltered: 2 });
    });

    test('gives a page to the entry or the lease that came to it first', async ({ open }) => {
      const { frontier } = await open();
      await seed(frontier, [{ ...entry('a/1'), page: 'linked' }, ...entries('a/2', 'a/3')]);
      const [, second, third] = [await take(frontier), await take(frontier), await take(frontier)];
      const claims = [];
      for (const [page, lease] of [
        ['linked', second],
        ['found', second],
        ['found', third],
        ['found', second],
      ] as const) {
        claims.push(await frontier.claimPage(page, lease));
      }
      expect(claims).toEqual([false, true, false, true]);
      expect(await frontier.add([{ ...entry('a/4'), page: 'found' }])).toEqual({ requestsFiltered: 1 });
    });

    test('leases a level only once those before it are done', async ({ open }) => {
      const { frontier } = await open({ levelOf: ({ meta }) => meta.level as number });
      const at = (level: number, name: string, priority = 0) => entry(name, { meta: { level }, priority });
      await seed(frontier, [at(3, 'a/last', 9), at(1, 'a/1'), at(1, 'b/1')]);
      const [fast, slow] = [await take(frontier), await take(frontier)];
      await frontier.commit({ ...NO_WORK, children: [at(2, 'a/2')] }, fast);
      const next = take(frontier);
      expect(await isPending(next)).toBe(true);
      await frontier.commit({ ...NO_WORK, children: [at(2, 'b/2', 1)] }, slow);
      expect(nameOf(await next)).toBe('b/2');
      await frontier.commit(NO_WORK, await next);
      expect(await drain(frontier)).toEqual(['a/2', 'a/last']);
    });

    test('runs dry only when seeding is over and nothing is leased', async ({ open }) => {
      const { frontier, store } = await open();
      expect(await frontier.claimSeeding(never)).toBe(true);
      const first = take(frontier);
      expect(await isPending(first)).toBe(true);
      await frontier.add(entries('a/1'));
      const parent = await first;
      await frontier.finishSeeding();
      expect(await frontier.claimSeeding(never)).toBe(false);

      const second = take(frontier);
      expect(await isPending(second)).toBe(true);
      const changes = [{ space: 'pages', key: 'a/1', value: { links: 1 } }];
      await frontier.commit({ children: entries('a/1', 'a/2'), changes, tally: {} }, parent);
      const child = await second;
      const third = frontier.lease(never);
      await frontier.commit(NO_WORK, child);
      expect([nameOf(child), await third]).toEqual(['a/2', undefined]);
      expect(await store.get('pages', 'a/1')).toEqual({ links: 1 });
    });

    test('stores the changes of overlapping commits in the order made', async ({ open }) => {
      const { frontier, store } = await open();
      const commit = (value: number, children = entries()) =>
        frontier.commit({ children, changes: [{ space: 's', key: 'k', value }], tally: {} });
      const [admitted] = await Promise.all([commit(1, pages('a', 1200)), commit(2), commit(3)]);
      expect([admitted, await store.get('s', 'k')]).toEqual([{ requestsScheduled: 1200 }, 3]);
    });

    test('puts a deferred request back in its old place, with its tries, once its time has come', async ({ open }) => {
      const { frontier } = await open();
      await seed(frontier, pages('a', 4));
      const [first, second] = [await take(frontier), await take(frontier)];
      await frontier.defer(second, { delay: 30, tries: { failed: 1, blocked: 2 }, tally: {} });
      await frontier.defer(first, { delay: 0, tries: UNTRIED, tally: {} });
      await sleep(50);
      const leases = [await take(frontier), await take(frontier), await take(frontier), await take(frontier)];
      expect(leases.map(nameOf)).toEqual(['a/0', 'a/1', 'a/2', 'a/3']);
      expect(leases[1]?.tries).toEqual({ failed: 1, blocked: 2 });

      const deferredAt = Date.now();
      await frontier.defer(leases[0] as Lease, { delay: 200, tries: UNTRIED, tally: {} });
      expect(nameOf(await take(frontier))).toBe('a/0');
      expect(Date.now() - deferredAt).toBeGreaterThanOrEqual(200);
    });

    test('keeps the tries of a request that is deferred deep in a long queue', async ({ open }) => {
      const { frontier } = await open();
      await seed(frontier, pages('a', 100));
      for (let page = 0; page < 100; page++) {
        if (page === 70)
          await frontier.defer(await take(frontier), { delay: 0, tries: { failed: 1, blocked: 0 }, tally: {} });
        const lease = await take(frontier);
        expect([nameOf(lease), lease.tries.failed]).toEqual([`a/${page}`, page === 70 ? 1 : 0]);
        await frontier.commit(NO_WORK, lease);
      }
    });

    test('lets no full or paused host hold up another', async ({ open }) => {
      const { frontier } = await open({ concurrencyPerHost: 2 });
      await frontier.pace('paused.test:80', { pausedUntil: Date.now() + 2 ** 32 });
      await frontier.pace('paused.test:80', { pausedUntil: 1 });
      await seed(frontier, [...pages('paused', 200), ...pages('a', 200), entry('b/0')]);
      const leases = [await take(frontier), await take(frontier), await take(frontier)];
      expect(leases.map(nameOf)).toEqual(['a/0', 'a/1', 'b/0']);
      const next = take(frontier);
      expect(await isPending(next)).toBe(true);
      await frontier.commit(NO_WORK, leases[1]);
      expect(nameOf(await next)).toBe('a/2');
    });

    test('applies a new delay to the start after the latest one', async ({ open }) => {
      const { frontier } = await open();
      await seed(frontier, [...pages('a', 3), entry('b/0')]);
      const startedAt = Date.now();
      await take(frontier);
      await frontier.pace('a.test:80', { delay: 3_600_000 });
      expect(nameOf(await take(frontier))).toBe('b/0');
      await frontier.pace('a.test:80', { delay: 150 });
      expect([await take(frontier), await take(frontier)].map(nameOf)).toEqual(['a/1', 'a/2']);
      expect(Date.now() - startedAt).toBeGreaterThanOrEqual(300);
    });

    test('spaces leases by requestDelay over all hosts', async ({ open }) => {
      const { frontier } = await open({ requestDelay: 80 });
      await seed(frontier, entries('a/0', 'b/0', 'c/0', 'd/0'));
      const startedAt = Date.now();
      expect(await drain(frontier)).toEqual(['a/0', 'b/0', 'c/0', 'd/0']);
      expect(Date.now() - startedAt).toBeGreaterThanOrEqual(240);
    });

    test('grants a closed host its leases without pacing, and no turns', async ({ open }) => {
      const { frontier } = await open({ concurrencyPerHost: 1 });
      await seed(frontier, pages('a', 3));
      await take(frontier);
      const until = Date.now() + 3_600_000;
      await frontier.pace('a.test:80', { pausedUntil: until });
      const [waiting, turn] = [take(frontier), frontier.takeTurn('a.test:80', Infinity, never)];
      expect(await isPending(Promise.race([waiting, turn]))).toBe(true);
      await frontier.pace('a.test:80', { closedUntil: until });
      expect([await waiting, await take(frontier)].map((lease) => lease.hostClosedUntil)).toEqual([until, until]);
      expect(await turn).toBe(false);
      expect([await frontier.closedUntil('a.test:80'), await frontier.closedUntil('b.test:80')]).toEqual([
        until,
        undefined,
      ]);
    });

    for (const scope of ['host', 'crawl']) {
      test(`keeps bunched sends apart by the ${scope}'s delay when timers are late`, async ({ open }) => {
        const { frontier } = await open({ requestDelay: scope === 'crawl' ? 100 : 0 });
        if (scope === 'host') await frontier.pace('a.test:80', { delay: 100 });
        const sends: number[] = [];
        const turns = ['a', 'b', 'c', 'd', 'e'].map(async (name) => {
          const isGranted = await frontier.takeTurn(`${scope === 'host' ? 'a' : name}.test:80`, Infinity, never);
          if (isGranted) sends.push(performance.now());
        });
        await sleep(50);
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 280);
        await Promise.all(turns);
        expect(sends).toHaveLength(5);
        // The margin is for the moments between a grant and the line above that notes it.
        expect(shortestGap(sends)).toBeGreaterThan(80);
      });
    }

    test('refuses a turn that is too far off, and leases the request again only when it can go', async ({ open }) => {
      const { frontier } = await open();
      await seed(frontier, pages('a', 2));
      const [first, second] = [await take(frontier), await take(frontier)];
      await frontier.pace('a.test:80', { delay: 600 });
      await sleep(200);
      expect(await frontier.takeTurn(first.host, 0, never)).toBe(true);
      expect(await frontier.takeTurn(second.host, 10, never)).toBe(false);
      await frontier.defer(second, { delay: 0, tries: UNTRIED, tally: {} });
      const again = await take(frontier);
      expect([nameOf(again), await frontier.takeTurn(again.host, 50, never)]).toEqual(['a/1', true]);
    });

    test('honours a pause that begins during a wait, without holding up other hosts', async ({ open }) => {
      const { frontier } = await open({ requestDelay: 20 });
      await frontier.pace('a.test:80', { pausedUntil: Date.now() + 400 });
      const impatient = frontier.takeTurn('a.test:80', 1000, never);
      const patient = frontier.takeTurn('a.test:80', Infinity, never);
      const pausedUntil = Date.now() + 1500;
      await frontier.pace('a.test:80', { pausedUntil });
      expect([await impatient, await frontier.takeTurn('b.test:80', 100, never)]).toEqual([false, true]);
      expect(await patient).toBe(true);
      expect(Date.now()).toBeGreaterThanOrEqual(pausedUntil);
    });

    test('wants more while the queue is short, or a lease finds only waiting hosts', async ({ open }) => {
      const { frontier } = await open({ concurrencyPerHost: 1 });
      await frontier.add(pages('a', 99));
      await frontier.wantsMore(never);
      await frontier.add(pages('a', 50, 99));
      const more = frontier.wantsMore(never);
      await take(frontier);
      expect(await isPending(more)).toBe(true);
      const starved = take(frontier);
      await more;
      await frontier.add(entries('b/0'));
      expect(nameOf(await starved)).toBe('b/0');
    });

    test('does not read ahead for a lease that waits for requestDelay', async ({ open }) => {
      const { frontier } = await open({ requestDelay: 3_600_000 });
      await frontier.add(pages('a', 150));
      await take(frontier);
      const stop = new AbortController();
      expect(await isPending(Promise.race([frontier.lease(stop.signal), frontier.wantsMore(stop.signal)]))).toBe(true);
      stop.abort();
    });

    test('ends every wait on abort, and leaves no listener', async ({ open }) => {
      const { frontier } = await open({ requestDelay: 3_600_000 });
      const stop = new AbortController();
      await frontier.add(pages('a', 150));
      await frontier.lease(stop.signal);
      await frontier.takeTurn('a.test:80', 0, stop.signal);
      expect(getEventListeners(stop.signal, 'abort')).toEqual([]);
      const waits = Promise.all([
        frontier.lease(stop.signal),
        frontier.takeTurn('a.test:80', Infinity, stop.signal),
        frontier.wantsMore(stop.signal),
      ]);
      expect(await isPending(waits)).toBe(true);
      stop.abort();
      expect(await waits).toEqual([undefined, false, undefined]);
      expect(getEventListeners(stop.signal, 'abort')).toEqual([]);
    });

    test('agrees with a plain list on any run of adds, leases, commits and deferrals', async ({ open }) => {
      const page = fc.record({
        host: fc.constantFrom('a', 'b', 'c', 'd'),
        path: fc.nat(12),
        priority: fc.integer({ min: -1, max: 1 }),
      });
      const step = fc.record({
        action: fc.constantFrom('add', 'lease', 'lease', 'lease', 'commit', 'defer'),
        pick: fc.nat(),
        found: fc.array(page, { maxLength: 6 }),
      });
      const property = fc.asyncProperty(
        fc.array(step, { minLength: 30, maxLength: 80 }),
        fc.integer({ min: 1, max: 3 }),
        async (steps, limit) => {
          const { frontier } = await open({ concurrencyPerHost: limit, maxRequests: 40 });
          const model: (ReturnType<typeof entry> & { isWaiting: boolean })[] = [];
          const leases: Lease[] = [];
          const expected = (hosts: string[]) =>
            model
              .filter(({ isWaiting, host }) => isWaiting && hosts.filter((busy) => busy === host).length < limit)
              .toSorted((a, b) => b.request.priority - a.request.priority);

          for (const { action, pick, found } of steps) {
            const [next] = expected(leases.map(({ host }) => host));
            if (action === 'lease') {
              if (!next) continue;
              next.isWaiting = false;
              leases.push(await take(frontier));
              expect(nameOf(leases.at(-1))).toBe(nameOf(next));
              continue;
            }
            const [lease] = action === 'add' ? [] : leases.splice(pick % leases.length, 1);
            if (action === 'defer' && lease) {
              await frontier.defer(lease, { delay: 0, tries: UNTRIED, tally: {} });
              for (const queued of model) if (queued.key === lease.key) queued.isWaiting = true;
              continue;
            }
            const children = found.map(({ host, path, priority }) => entry(`${host}/${path}`, { priority }));
            const before = model.length;
            for (const child of children) {
              if (model.length < 40 && !model.some(({ key }) => key === child.key))
                model.push({ ...child, isWaiting: true });
            }
            const { requestsScheduled = 0 } = await frontier.commit({ ...NO_WORK, children }, lease);
            expect(requestsScheduled).toBe(model.length - before);
          }
          for (const lease of leases) await frontier.commit(NO_WORK, lease);
          await frontier.finishSeeding();
          expect(await drain(frontier)).toEqual(expected([]).map(nameOf));
          await frontier.close(true);
        },
      );
      await fc.assert(property, { seed: 20_240_607, numRuns: 25, endOnFailure: true });
    });

    test('has a store that gives values back as they went in, and can be written while it is read', async ({
      open,
    }) => {
      const { store } = await open();
      const value = { at: new Date(1), big: 2n ** 80n, bytes: Buffer.from([0, 255]), map: new Map([[1, null]]) };
      const odd = ['', 'a\0b', 'a\0c', '\ud800', '\ud801'];
      const keys = [...odd, ...Array.from({ length: 700 }, (_, index) => `key ${index}`)];
      await store.write([
        ...keys.map((key) => ({ space: 'one', key, value })),
        { space: 'two', key: 'k', value: null },
      ]);
      expect([await store.get('one', 'a\0b'), await store.get('one', 'a'), await store.get('two', 'k')]).toEqual([
        value,
        undefined,
        null,
      ]);

      const listed = [];
      for await (const batch of store.keys('one')) listed.push(...batch);
      expect(listed.sort()).toEqual(keys.sort());
      const read = [];
      for await (const [key] of store.entries('one')) {
        read.push(key);
        await store.write([{ space: 'one', key, value: undefined }]);
      }
      expect(read.sort()).toEqual(keys.sort());
      const unstorable = [
        { space: 'one', key: 'good', value: 1 },
        { space: 'one', key: 'bad', value: () => {} },
      ];
      await expect(store.write(unstorable)).rejects.toThrow();
      expect([await store.get('one', 'good'), await store.get('one', '')]).toEqual([undefined, undefined]);
    });
  });
}
