import { once } from 'node:events';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { type AddressInfo, createServer, connect as dial } from 'node:net';
import { tmpdir } from 'node:os';
import { join as joinPath } from 'node:path';
import { expect } from '@playwright/test';
import { Redis } from 'ioredis';
import { missing, startRedis } from '../../../fixtures/servers/index.js';
import type { Frontier } from '../../../src/core/contracts/frontier.js';
import { compile, start } from '../programs.js';
import {
  connect,
  drain,
  entries,
  isPending,
  NO_WORK,
  nameOf,
  never,
  pages,
  seed,
  shortestGap,
  take,
  test,
  UNTRIED,
} from '../support.js';

const reason = missing('redis-server');
test.skip(Boolean(reason), reason);

async function ask<T>(url: string, question: (client: Redis) => Promise<T>) {
  const client = new Redis(url);
  return question(client).finally(() => client.disconnect());
}

/** Page n links to pages 2n and 2n + 1. Gives the pages that this worker did. */
async function crawlTree(frontier: Frontier, size: number, onPage?: () => unknown) {
  const done = [];
  for (let lease = await frontier.lease(never); lease; lease = await frontier.lease(never)) {
    const id = Number(nameOf(lease)?.slice(2));
    const children = entries(...[2 * id, 2 * id + 1].filter((child) => child <= size).map((child) => `a/${child}`));
    await onPage?.();
    await frontier.commit({ children, changes: [], tally: { itemsScraped: 1 } }, lease);
    done.push(id);
  }
  await frontier.close(await frontier.claimEnding(never));
  return done;
}

const upTo = (size: number) => Array.from({ length: size }, (_, index) => index + 1);
const sorted = (lists: number[][]) => lists.flat().sort((a, b) => a - b);

const workerProgram = (body: string) =>
  compile(`
    import { requestCodec } from './src/core/portable.ts';
    import { Request } from './src/core/request.ts';
    import { connectSharedCrawl } from './src/frontier/redis/index.ts';
    const { signal } = new AbortController();
    const { frontier, close } = await connectSharedCrawl({
      redisUrl: process.argv[2], name: process.argv[3], spiderVersion: '1', codec: requestCodec(String, 'redisUrl'),
      options: { concurrencyPerHost: 1, requestDelay: 0, onTotals() {} }, logger: { debug() {}, info() {}, warn() {} },
    });
    const page = (id) => ({ request: new Request('http://a.test/' + id), key: id, host: 'a.test:80', seenAs: id });
    await frontier.open();
    ${body}`);

test('workers share one crawl, end with its totals, and leave only the store behind', async ({ join, redis }) => {
  const options = { maxRequests: 200, concurrencyPerHost: 2 };
  const workers = [await join(options), await join(options), await join(options)] as const;
  const { id } = workers[0].identity;
  expect(workers.map(({ identity }) => identity)).toEqual(
    [1, 2, 3].map((worker) => ({ id, worker, resumed: worker > 1 })),
  );
  await workers[0].frontier.claimSeeding(never);
  const rival = workers[1].frontier.claimSeeding(never);
  await seed(workers[0].frontier, entries('a/1'));
  expect(await rival).toBe(false);
  await workers[2].store.write([{ space: 'pages', key: 'k', value: 1 }]);

  const done = await Promise.all(workers.map(({ frontier }) => crawlTree(frontier, 10_000)));
  expect([done.flat().length, new Set(done.flat()).size]).toEqual([200, 200]);
  for (const { seen } of workers)
    expect(seen.totals).toEqual({ requestsScheduled: 200, requestsDropped: 201, itemsScraped: 200 });
  const keys = await ask((await redis()).url, (client) => client.keys('*'));
  expect(keys.sort()).toEqual(['reprise:{spider}:head', 'reprise:{spider}:store:pages']);

  const next = await join();
  expect([next.identity.resumed, await next.store.get('pages', 'k')]).toEqual([false, 1]);
  expect(await next.frontier.add(entries('a/1'))).toEqual({ requestsScheduled: 1 });
});

test('host slots, delays and pauses hold across workers', async ({ join }) => {
  const [one, two] = [await join({ concurrencyPerHost: 1 }), await join({ concurrencyPerHost: 1 })];
  await seed(one.frontier, pages('a', 8));
  const held = await take(one.frontier);
  const waiting = take(two.frontier);
  expect(await isPending(waiting)).toBe(true);
  const pausedUntil = Date.now() + 400;
  await one.frontier.pace(held.host, { pausedUntil, delay: 100 });
  await one.frontier.defer(held, { delay: 0, tries: UNTRIED, tally: {} });
  expect(nameOf(await waiting)).toBe('a/0');
  expect(Date.now()).toBeGreaterThanOrEqual(pausedUntil);

  const sends: number[] = [];
  const send = ({ frontier }: typeof one) =>
    frontier.takeTurn(held.host, Infinity, never).then(() => sends.push(performance.now()));
  await Promise.all([one, two, two, one, two].map(send));
  expect(shortestGap(sends)).toBeGreaterThan(80);
});

test("a waiting host's requests cost the same number of commands each, however many there are", async ({
  join,
  redis,
}) => {
  const { url } = await redis();
  const commandsEach = async (count: number) => {
    const options = { name: `size ${count}`, concurrencyPerHost: 1 };
    const workers = [await join(options), await join(options), await join(options)] as const;
    await ask(url, (client) => client.config('RESETSTAT'));
    await seed(workers[0].frontier, pages('a', count));
    expect((await Promise.all(workers.map(({ frontier }) => drain(frontier)))).flat()).toHaveLength(count);
    return Number(/total_commands_processed:(\d+)/.exec(await ask(url, (client) => client.info('stats')))?.[1]) / count;
  };
  expect(await commandsEach(1000)).toBeLessThan(2 * (await commandsEach(100)));
});

test('a worker that leaves hands over its leases, its roles and its number', async ({ join }) => {
  const [one, two] = [await join({ concurrencyPerHost: 1 }), await join({ concurrencyPerHost: 1 })];
  await one.frontier.claimSeeding(never);
  await one.frontier.add(pages('a', 2));
  await take(one.frontier);
  const seeding = two.frontier.claimSeeding(never);
  await one.close();
  expect(await seeding).toBe(true);
  await two.frontier.finishSeeding();
  expect(await drain(two.frontier)).toEqual(['a/0', 'a/1']);

  const three = await join();
  expect([three.identity.worker, await two.frontier.claimEnding(never)]).toEqual([1, true]);
  const ending = three.frontier.claimEnding(never);
  expect(await isPending(ending)).toBe(true);
  await two.close();
  expect(await ending).toBe(true);
});

test("a killed worker's lease, host slot, unposted requests and roles go to another within 30 s", async ({
  join,
  redis,
}) => {
  const { url } = await redis();
  const program = workerProgram(`
    await frontier.claimSeeding(signal);
    if (process.argv[3] === 'ending') {
      await frontier.finishSeeding();
      await frontier.claimEnding(signal);
    } else {
      await frontier.add([page('leased')]);
      await frontier.lease(signal);
      // Marked seen in Redis, but the process is gone before it hears so.
      frontier.add([page('unposted')]);
    }
    process.kill(process.pid, 'SIGKILL');`);
  const [working, ending] = [await join({ name: 'working', concurrencyPerHost: 1 }), await join({ name: 'ending' })];
  for (const name of ['working', 'ending']) expect((await start(program, url, name).ended).errors).toBe('');
  const killedAt = Date.now();

  expect(await isPending(ending.frontier.claimEnding(never))).toBe(true);
  expect(await working.frontier.claimSeeding(never)).toBe(true);
  await working.frontier.finishSeeding();
  expect((await drain(working.frontier)).sort()).toEqual(['a/leased', 'a/unposted']);
  expect(await ending.frontier.claimEnding(never)).toBe(true);
  expect(Date.now() - killedAt).toBeLessThan(30_000);
});

test('a page whose lock runs out several times is still done, and counted once', async ({ join, redis }) => {
  const { url } = await redis();
  const { frontier, seen } = await join();
  await seed(frontier, entries('a/1'));
  const leases = [await take(frontier)];
  for (let stall = 0; stall < 3; stall++) {
    await ask(url, async (client) => client.del(await client.keys('*:lock')));
    leases.push(await take(frontier));
  }
  for (const lease of leases) await frontier.commit({ ...NO_WORK, tally: { itemsScraped: 1 } }, lease);
  expect(await frontier.lease(never)).toBeUndefined();
  expect(seen.totals).toEqual({ requestsScheduled: 1, itemsScraped: 1 });
});

test('another version is refused while workers live, and starts afresh once they have left', async ({ join }) => {
  const old = await join();
  await old.frontier.add(entries('a/1'));
  await expect(join({ spiderVersion: '2' })).rejects.toThrow(/1 worker\(s\) with a different version/);
  await old.close();
  const same = await join();
  expect([same.identity.resumed, same.seen.totals]).toEqual([true, { requestsScheduled: 1 }]);
  await same.close();

  const { frontier, identity, seen } = await join({ spiderVersion: '2' });
  expect([identity.resumed, seen.warnings]).toEqual([false, [expect.stringContaining('Starting afresh')]]);
  await seed(frontier, entries('a/2'));
  expect(await drain(frontier)).toEqual(['a/2']);
});

test('workers wait out a restart of Redis', async ({ join, redis }) => {
  const workers = [await join(), await join()] as const;
  await seed(workers[0].frontier, entries('a/1'));
  let count = 0;
  let restarting: Promise<void> | undefined;
  const server = await redis();
  const restartPartWay = () => {
    if (++count === 100) restarting = server.restart({ downtime: 1000 });
  };
  const done = await Promise.all(workers.map(({ frontier }) => crawlTree(frontier, 1000, restartPartWay)));
  await restarting;
  expect(sorted(done)).toEqual(upTo(1000));
  expect(workers[1].seen).toEqual({
    totals: { requestsScheduled: 1000, itemsScraped: 1000 },
    warnings: [expect.stringContaining('Waiting for it to come back')],
  });
});

test('commands that are sent again after their answers were lost take effect once', async ({ join, redis }) => {
  const { port } = await redis();
  let answers = 0;
  const relay = createServer((worker) => {
    const server = dial(port, '127.0.0.1');
    worker
      .on('error', () => {})
      .on('close', () => server.destroy())
      .pipe(server);
    server
      .on('error', () => {})
      .on('data', (answer) => {
        if (answer.includes('"fates"') && ++answers % 4 === 0) worker.destroy();
        else worker.write(answer);
      });
  });
  await once(relay.listen(0, '127.0.0.1'), 'listening');
  const { frontier, seen } = await join({ redisUrl: `redis://127.0.0.1:${(relay.address() as AddressInfo).port}` });
  await seed(frontier, entries('a/1'));
  expect(sorted([await crawlTree(frontier, 30)])).toEqual(upTo(30));
  expect(seen.totals).toEqual({ requestsScheduled: 30, itemsScraped: 30 });
  expect(seen.warnings.length).toBeGreaterThan(2);
  relay.close();
});

test('a Redis that comes back empty is an error, not a finished crawl', async ({ join }) => {
  const forgetful = await startRedis();
  const { frontier, close } = await join({ redisUrl: forgetful.url });
  await seed(frontier, pages('a', 2));
  await forgetful.restart();
  await expect(frontier.lease(never)).rejects.toThrow(/no longer holds this crawl.*appendonly/);
  await close();
  await forgetful.stop();
});

test('a worker that is stopped while Redis is away still exits', async () => {
  const server = await startRedis();
  const program = workerProgram(`
    const stop = AbortSignal.timeout(3000);
    console.log('open');
    await frontier.lease(stop);
    await close();
    console.log('closed');`);
  const child = start(program, server.url, 'spider');
  await child.printed();
  await server.stop();
  expect(await child.ended).toEqual({ code: 0, errors: '', lines: ['open', 'closed'] });
});

test('says what is wrong with Redis at the start, without the password', async () => {
  const server = await startRedis({ password: 'hunter2@#', maxmemoryPolicy: 'allkeys-lru' });
  const failure = (redisUrl: string) => connect({ redisUrl }).catch((error) => error);
  const errors = [await failure(server.url), await failure(server.url.replace('hunter2', 'hunter2-wrong'))];
  await server.stop();
  errors.push(await failure(server.url), await failure(`redis://:hunter2#@127.0.0.1:${server.port}`));

  expect(errors.map(String)).toEqual(
    [
      /would evict keys.*noeviction/,
      /refused the login.*WRONGPASS/,
      /Cannot reach Redis.*ECONNREFUSED/,
      /percent-encoded/,
    ].map((pattern) => expect.stringMatching(new RegExp(`^SetupError: .*${pattern.source}`))),
  );
  for (const error of errors) expect([error.stack.includes('hunter2'), error.cause]).toEqual([false, undefined]);
});

test('refuses keys in a newer format', async ({ join, redis }) => {
  await ask((await redis()).url, (client) => client.hset('reprise:{spider}:head', 'format', 99));
  await expect(join()).rejects.toThrow(/newer Reprise \(format 99/);
});

test('gives the install command when the peers are absent', async () => {
  const bare = mkdtempSync(joinPath(tmpdir(), 'reprise-no-peers-'));
  const program = compile(`
    import { loadPeers } from './src/storage/redis/peers.ts';
    await loadPeers().catch((error) => console.log(error.message));`);
  cpSync(program, joinPath(bare, 'main.mjs'));
  const { lines } = await start(joinPath(bare, 'main.mjs')).ended;
  rmSync(bare, { recursive: true });
  expect(lines).toEqual([expect.stringContaining('npm install bullmq@6 ioredis@6')]);
});
