import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { test as base } from '@playwright/test';
import { missing, type Redis, startRedis } from '../../fixtures/servers/index.js';
import type { Entry, Frontier, FrontierOptions, Lease } from '../../src/core/contracts/frontier.js';
import { fingerprint } from '../../src/core/fingerprint.js';
import { requestCodec } from '../../src/core/portable.js';
import { Request, type RequestOptions } from '../../src/core/request.js';
import type { Tally } from '../../src/core/stats.js';
import { hostOf } from '../../src/core/url.js';
import { connectSharedCrawl } from '../../src/frontier/redis/index.js';

export const never = new AbortController().signal;
export const codec = requestCodec((callback) => (typeof callback === 'string' ? callback : undefined), 'resume');
export const NO_WORK = { children: [], changes: [], tally: {} };
export const UNTRIED = { failed: 0, blocked: 0 };
export const DEFAULTS: FrontierOptions = { concurrencyPerHost: 100, requestDelay: 0, onTotals() {} };

/** `a/1` is page 1 of the host `a.test:80`. Nothing is ever fetched. */
export function entry(name: string, options: RequestOptions = {}): Entry {
  const request = new Request(`http://${name.replace('/', '.test/')}`, options);
  const key = fingerprint(request);
  return { request, key, host: hostOf(request.url), seenAs: options.dontFilter ? undefined : key };
}

export const entries = (...names: string[]) => names.map((name) => entry(name));
export const pages = (host: string, count: number, from = 0) =>
  Array.from({ length: count }, (_, index) => entry(`${host}/${from + index}`));
export const nameOf = (lease?: Pick<Lease, 'request'>) => lease?.request.url.slice(7).replace('.test', '');

export async function seed(frontier: Frontier, list: Entry[]) {
  await frontier.claimSeeding(never);
  const admitted = await frontier.add(list);
  await frontier.finishSeeding();
  return admitted;
}

export async function take(frontier: Frontier) {
  const lease = await frontier.lease(never);
  if (!lease) throw new Error('The frontier has run dry.');
  return lease;
}

export async function drain(frontier: Frontier, tally: Tally = {}) {
  const names = [];
  for (let lease = await frontier.lease(never); lease; lease = await frontier.lease(never)) {
    names.push(nameOf(lease));
    await frontier.commit({ ...NO_WORK, tally }, lease);
  }
  return names;
}

export const isPending = (promise: Promise<unknown>) => Promise.race([promise.then(() => false), sleep(100, true)]);
export const shortestGap = (times: number[]) =>
  Math.min(...times.slice(1).map((time, index) => time - (times[index] as number)));

type WorkerOptions = Partial<FrontierOptions> & { redisUrl?: string; name?: string; spiderVersion?: string };

export async function connect({ redisUrl = '', name = 'spider', spiderVersion = '1', ...options }: WorkerOptions) {
  const seen = { totals: {} as Tally, warnings: [] as unknown[] };
  const onTotals = (totals: Tally) => {
    seen.totals = totals;
  };
  const logger = { debug() {}, info() {}, error() {}, warn: (message: unknown) => void seen.warnings.push(message) };
  const settings = { ...DEFAULTS, onTotals, ...options };
  return { seen, ...(await connectSharedCrawl({ redisUrl, name, spiderVersion, options: settings, codec, logger })) };
}

type Worker = Awaited<ReturnType<typeof connect>> & { identity: Awaited<ReturnType<Frontier['open']>> };

/** `join` gives an open worker of the test's own crawl. Redis starts on first use. */
export const test = base.extend<{ redis(): Promise<Redis>; join(options?: WorkerOptions): Promise<Worker> }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads the pattern
  redis: async ({}, use) => {
    let starting: Promise<Redis> | undefined;
    await use(() => {
      const reason = missing('redis-server');
      base.skip(Boolean(reason), reason);
      starting ??= startRedis({ appendonly: true });
      return starting;
    });
    await (await starting)?.stop();
  },
  join: async ({ redis }, use) => {
    const workers: { close(): Promise<void> }[] = [];
    await use(async (options = {}) => {
      const worker = await connect({ ...options, redisUrl: options.redisUrl ?? (await redis()).url });
      workers.push(worker);
      return { ...worker, identity: await worker.frontier.open() };
    });
    await Promise.all(workers.map((worker) => worker.close()));
  },
});

export const uniqueName = () => randomUUID();
