import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { Redis } from 'ioredis';
import { fingerprint } from '../../../src/core/fingerprint.js';
import { Request } from '../../../src/core/request.js';
import { NO_WORK, never, test } from '../support.js';

/**
 * Each key's DUMP, as release 0.1.0 left them. Its spider read / and /2, failed on /1, and was stopped with /3 in flight
 * and /4 and /5 parked.
 */
const SAMPLE = JSON.parse(readFileSync(new URL('samples/format-1.json', import.meta.url), 'utf8'));
const ORIGIN = 'http://127.0.0.1:39241';
const HEAD = 'reprise:{shop}:head';
const spider = { name: 'shop', spiderVersion: 'PZgrMJPDwqNH4PqvPI9jwc', concurrencyPerHost: 1 };

async function restore(url: string, change?: (client: Redis) => Promise<unknown>) {
  const client = new Redis(url);
  for (const [key, dump] of Object.entries<string>(SAMPLE)) await client.restore(key, 0, Buffer.from(dump, 'base64'));
  await change?.(client);
  await client.quit();
}

function link(path: string) {
  const request = new Request(ORIGIN + path);
  return { request, key: fingerprint(request), host: '127.0.0.1:39241', seenAs: fingerprint(request) };
}

test('continues a crawl that format 1 left unfinished', async ({ join, redis }) => {
  const many = Array.from({ length: 2500 }, (_, index) => link(`/seen/${index}`));
  await restore((await redis()).url, (client) =>
    client.sadd(
      'reprise:{shop}:crawl:1:seen',
      many.map(({ key }) => key),
    ),
  );
  const [{ frontier, identity, seen, store }] = await Promise.all([join(spider), join(spider)]);
  expect([identity.resumed, await frontier.claimSeeding(never)]).toEqual([true, false]);
  expect(seen.totals).toMatchObject({ requestsScheduled: 6, requestsFinished: 3, itemsScraped: 2 });
  expect(await store.get('pages', link('/2').key)).toMatchObject({ outputs: [{ item: { path: '/2' } }] });
  expect(await frontier.add([link('/2'), link('/6'), ...many])).toEqual({
    requestsScheduled: 1,
    requestsFiltered: 2501,
  });

  const paths = [];
  for (let lease = await frontier.lease(never); lease; lease = await frontier.lease(never)) {
    paths.push(lease.request.url.slice(ORIGIN.length));
    await frontier.commit(NO_WORK, lease);
  }
  expect(paths).toEqual(['/3', '/4', '/5', '/6']);
});

test('keeps the store of a crawl that format 1 finished', async ({ join, redis }) => {
  await restore((await redis()).url, (client) => client.hdel(HEAD, 'id', 'version'));
  const { identity, store } = await join(spider);
  expect([identity.resumed, await store.get('pages', link('/').key)]).toEqual([
    false,
    expect.objectContaining({ proof: expect.anything() }),
  ]);
});

test('leaves the keys alone while a worker of format 1 lives', async ({ join, redis }) => {
  await restore((await redis()).url, (client) =>
    client.zadd('reprise:{shop}:crawl:1:workers', Date.now() + 600_000, 'old'),
  );
  for (const _ of [1, 2]) await expect(join(spider)).rejects.toThrow('being run by an older Reprise');
});
