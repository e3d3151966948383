import { expect, test } from '@playwright/test';
import * as z from 'zod';
import { Request } from '../../src/index.js';
import { numbered, SITE, spiderOf } from './support.js';

test('sorts what every kind of callback gives', async () => {
  const [map, bytes] = [new Map([[1, 2]]), new Uint8Array([1])];
  const { spider } = spiderOf(
    {
      parse: (response) =>
        ['plain', 'later', 'stepwise', 'flowing'].map((callback) => response.follow(callback, { callback })),
      plain: () => [null, 'text', [0, new Set([false])], undefined],
      later: async () => map,
      *stepwise() {
        yield bytes;
      },
      async *flowing() {
        yield this.name;
      },
    },
    { concurrency: 1 },
  );
  expect(await spider.collect()).toEqual(['text', 0, false, map, bytes, 'spider']);
});

test('what a callback yielded before it threw, or beside an unknown callback name, stands', async () => {
  const { spider } = spiderOf({
    *parse(response) {
      yield response.text;
      if (response.request.depth > 0) return;
      yield response.follow('/typo', { callback: 'prase' });
      yield response.follow('/a');
      throw new Error('broken');
    },
  });
  expect(await spider.collect()).toEqual(['/', '/a']);
  expect(spider.stats.callbackErrors).toBe(2);
});

test('goes by priority and arrival, with depth and meta', async () => {
  const { spider } = spiderOf(
    {
      parse: (response) =>
        [0, 5, -1, 5].map((priority, index) =>
          response.follow(`/${index}`, { priority, meta: { index }, callback: 'read' }),
        ),
      read: ({ meta, request }) => `${meta.index}@${request.depth}`,
    },
    { concurrency: 1 },
  );
  expect(await spider.collect()).toEqual(['1@1', '3@1', '0@1', '2@1']);
});

test('counts duplicates and what limits and allowedDomains hold back', async () => {
  const links = ['/', '/a', '/a#top', 'https://sub.x.test:8443/b', 'https://notx.test/c'];
  const methods = { parse: (response) => [response.followAll(links), response.follow('mailto:a@x.test')] };
  const { spider, paths } = spiderOf(methods, { allowedDomains: ['x.test'], maxDepth: 1 });
  const expected = {
    requestsScheduled: 3,
    requestsMade: 3,
    requestsFiltered: 2,
    requestsDropped: 14,
    statusCounts: { 200: 3 },
  };
  for (const _ of [1, 2]) expect(await spider.crawl()).toMatchObject(expected);
  expect(paths().slice(0, 3).sort()).toEqual(['/', '/a', '/b']);
  expect(await spiderOf(methods, { dedupe: false, maxRequests: 9 }).spider.crawl()).toMatchObject({
    requestsMade: 9,
    requestsFiltered: 0,
  });
});

test('retries through the queue, then calls the errback or onError', async () => {
  const statuses = { '/flaky': [500, 408, 200], '/down': [500, 500], '/missing': [404] };
  const tell = (who) => (response) => `${who} ${response.text} ${response.attempts} ${response.failedAttempts}`;
  const { spider, fetched } = spiderOf(
    {
      startRequests: () => [
        `${SITE}/flaky`,
        new Request(`${SITE}/down`, { maxRetries: 1, errback: 'failed' }),
        `${SITE}/missing`,
      ],
      parse: tell('parse'),
      failed: tell('failed'),
      onError: tell('onError'),
    },
    { maxRetries: 5 },
    (path) => statuses[path].shift(),
  );
  expect((await spider.collect()).sort()).toEqual(['failed /down 2 2', 'onError /missing 1 1', 'parse /flaky 3 2']);
  expect(spider.stats).toMatchObject({ requestsScheduled: 3, requestsMade: 6, requestsFailed: 2 });
  expect(fetched.map(({ maxRetries }) => maxRetries)).toEqual(Array(6).fill(0));
});

test('keeps requestDelay between starts', async () => {
  const started = performance.now();
  await spiderOf({}, { startUrls: numbered(4), requestDelay: 40 }).spider.crawl();
  expect(performance.now() - started).toBeGreaterThan(115);
});

test('a client that throws or answers with something else fails that request alone', async () => {
  const answers = [() => Promise.reject(new Error('boom')), () => undefined, () => new Response('web')];
  const client = { fetch: (url) => answers[url.at(-1)]() };
  const { spider } = spiderOf({ onError: ({ error }) => error.kind }, { client, startUrls: numbered(3) });
  expect(await spider.collect()).toEqual(Array(3).fill('client'));
  expect(spider.stats).toMatchObject({ requestsFailed: 3, requestsMade: 0 });
});

test('reads endless start requests lazily, and leaves them at maxRequests', async () => {
  let [read, isClosed] = [0, false];
  const methods = {
    async *startRequests() {
      try {
        while (read < 1e6) yield `${SITE}/${read++}`;
      } finally {
        isClosed = true;
      }
    },
  };
  expect(await spiderOf(methods, { maxRequests: 5 }).spider.collect()).toHaveLength(5);
  expect([read, isClosed]).toEqual([6, true]);
  for await (const _ of spiderOf(methods).spider.stream()) break;
  expect(read).toBeLessThan(2000);
});

test('says what is wrong with start requests', async () => {
  const crawl = (startRequests) => spiderOf({ startRequests }).spider.crawl();
  await expect(crawl(() => new Request(SITE))).rejects.toThrow('startRequests() must be a generator');
  await expect(crawl(() => [new Request(SITE, { callback: 'prase' })])).rejects.toThrow('Did you mean "parse"?');
});

test('drops and counts an item that fails itemSchema', async () => {
  const { spider } = spiderOf(
    { parse: () => [{ price: 1 }, { price: 'x' }] },
    { itemSchema: z.object({ price: z.number() }) },
  );
  expect(await spider.collect()).toEqual([{ price: 1 }]);
  expect(spider.stats).toMatchObject({ itemsScraped: 1, itemsDropped: 1, pipelineErrors: 0 });
});

test("a request's headers win, and credentials stay with the start origins", async () => {
  const { spider, fetched } = spiderOf(
    {
      parse: (response) =>
        response.followAll(['https://other.test/', 'https://api.test/'], { headers: { 'x-a': 'own' } }),
    },
    { headers: { 'X-A': 'shared', Authorization: 'secret' }, headerOrigins: ['https://api.test'], concurrency: 1 },
  );
  await spider.crawl();
  expect(fetched.map(({ headers }) => headers)).toEqual([
    { 'x-a': 'shared', authorization: 'secret' },
    { 'x-a': 'own' },
    { 'x-a': 'own', authorization: 'secret' },
  ]);
});

test('a long start source that waits for its own last page is not left waiting', async () => {
  const urls = numbered(723);
  let onLastPage = () => {};
  const lastPage = new Promise<void>((resolve) => {
    onLastPage = resolve;
  });
  const { spider } = spiderOf({
    async *startRequests() {
      yield* urls;
      await lastPage;
      yield `${SITE}/after`;
    },
    parse(response) {
      if (response.url === urls.at(-1)) onLastPage();
      return response.url;
    },
  });
  expect(await spider.collect()).toEqual([...urls, `${SITE}/after`]);
});
