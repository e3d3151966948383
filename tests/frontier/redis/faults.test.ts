import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { createServer } from 'node:tls';
import { expect } from '@playwright/test';
import { Redis } from 'ioredis';
import { missing, startRedis } from '../../../fixtures/servers/index.js';
import { connect, drain, entries, isPending, NO_WORK, never, pages, seed, take, test } from '../support.js';

const reason = missing('redis-server');
test.skip(Boolean(reason), reason);

for (const moment of ['before the crawl', 'before a worker joined', 'in mid-crawl']) {
  test(`a Redis that goes back to a snapshot from ${moment} fails every worker`, async ({ join }) => {
    const server = await startRedis();
    const snapshotIf = async (now: string) => {
      const client = new Redis(server.url);
      if (now === moment) await client.save();
      await client.quit();
    };
    const options = { redisUrl: server.url, concurrencyPerHost: 1 };
    await snapshotIf('before the crawl');
    const idle = await join(options);
    await seed(idle.frontier, pages('a', 4));
    await snapshotIf('before a worker joined');
    const busy = await join(options);
    const lease = await take(busy.frontier);
    await snapshotIf('in mid-crawl');
    await busy.frontier.commit({ ...NO_WORK, children: pages('b', 3) }, lease);
    await server.restart();
    for (const { frontier } of [busy, idle])
      await expect(drain(frontier)).rejects.toThrow('no longer holds this crawl');

    const next = await join(options);
    await seed(next.frontier, entries('a/0'));
    expect([next.identity.resumed, await drain(next.frontier)]).toEqual([false, ['a/0']]);
    await Promise.all([idle, busy, next].map((worker) => worker.close()));
    await server.stop();
  });
}

test('start requests that failed on a worker are read again if it leaves, and fail all if it finishes', async ({
  join,
}) => {
  const [first, second] = [await join(), await join()];
  await first.frontier.claimSeeding(never);
  await first.frontier.finishSeeding(false);
  await first.close();
  expect(await second.frontier.claimSeeding(never)).toBe(true);
  await second.frontier.finishSeeding(false);

  const waiting = (await join()).frontier.lease(never);
  expect([await isPending(waiting), await second.frontier.lease(never)]).toEqual([true, undefined]);
  await Promise.all([
    expect(waiting).rejects.toThrow('startRequests() failed on another worker'),
    second.frontier.close(await second.frontier.claimEnding(never)),
  ]);
});

test('rediss:// sends the name of its host', async () => {
  const names = new Set<string>();
  const server = createServer({
    SNICallback(name, done) {
      names.add(name);
      done(new Error('No certificate.'));
    },
  });
  await once(server.listen(0, 'localhost'), 'listening');
  const redisUrl = `rediss://localhost:${(server.address() as AddressInfo).port}`;
  await expect(connect({ redisUrl })).rejects.toThrow('Cannot reach Redis');
  server.close();
  expect([...names]).toEqual(['localhost']);
});

test('a page costs fewer than 50 commands', async ({ join, redis }) => {
  const { frontier } = await join();
  const client = new Redis((await redis()).url);
  await seed(frontier, pages('a', 200));
  for (let lease = await frontier.lease(never); lease; lease = await frontier.lease(never)) {
    await frontier.takeTurn(lease.host, 0, never);
    await frontier.commit({ ...NO_WORK, tally: { requestsMade: 1, itemsScraped: 1 } }, lease);
  }
  const commands = Number(/total_commands_processed:(\d+)/.exec(await client.info('stats'))?.[1]);
  client.disconnect();
  expect(commands / 200).toBeLessThan(50);
});
