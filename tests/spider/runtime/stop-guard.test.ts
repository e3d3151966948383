import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from '@playwright/test';
import { startRedis } from '../../../fixtures/servers/index.js';
import { JsonLinesPipeline } from '../../../src/index.js';
import { CRAWL } from '../../../src/spider/runtime/crawl-hooks.js';
import { numbered, spiderOf } from '../../engine/support.js';
import { withStorage as test } from './storages.js';

const PATHS = ['/0', '/1', '/2', '/3'];

for (const [place, kind, signal] of [
  ['callback', 'resume', 'drain'],
  ['processItem', 'redisUrl', 'cancel'],
  ['flush', 'resume', 'cancel'],
] as const) {
  test(`a ${signal} ends a crawl whose ${place} never settles, and ${kind} loses nothing`, async ({
    storage,
  }, info) => {
    const stop = new AbortController();
    const path = info.outputPath('items.jsonl');
    const stuck = { calls: 0, release() {} };
    const at = async (here: string) => {
      if (here !== place || ++stuck.calls !== 3) return;
      stop.abort();
      await new Promise<void>((resolve) => Object.assign(stuck, { release: resolve }));
    };
    const methods = { parse: ({ text }) => at('callback').then(() => ({ text })) };
    const crawl = async (hooks = {}) => {
      const own = { processItem: (item) => at('processItem').then(() => item), flush: () => at('flush') };
      const options = { ...(await storage(kind)), startUrls: numbered(4), concurrency: 1 };
      return spiderOf(methods, { ...options, pipelines: [own, new JsonLinesPipeline(path)] }).spider[CRAWL](hooks);
    };
    expect((await crawl({ [signal]: stop.signal })).outcome).toBe('stopped');
    stuck.release();
    expect((await crawl()).outcome).toBe('complete');
    expect(readFileSync(path, 'utf8').match(/\/\d/g)?.sort()).toEqual(PATHS);
  });
}

test('a stop waits for a slow request, however long, and for its callback', async () => {
  const stop = new AbortController();
  const { spider } = spiderOf({});
  const { fetch } = spider.client;
  spider.client.fetch = async (...args) => {
    stop.abort();
    return sleep(5500).then(() => fetch(...args));
  };
  expect((await spider[CRAWL]({ drain: stop.signal })).itemsScraped).toBe(1);
});

test('a stop ends a crawl whose Redis is down', async () => {
  const server = await startRedis();
  const stop = new AbortController();
  const parse = () => server.stop().then(() => stop.abort());
  const { spider } = spiderOf({ parse }, { redisUrl: server.url, conditionalRequests: true });
  expect((await spider[CRAWL]({ drain: stop.signal })).outcome).toBe('stopped');
});

for (const kind of ['resume', 'redisUrl'] as const) {
  test(`start requests that threw before a stop are read again under ${kind}`, async ({ storage }) => {
    const stop = new AbortController();
    const methods = {
      *startRequests() {
        yield* numbered(2);
        if (!stop.signal.aborted) throw new Error('The database went away.');
        yield* numbered(4).slice(2);
      },
      async parse({ text }) {
        if (text === '/1' && !stop.signal.aborted) await sleep(300).then(() => stop.abort());
        return text;
      },
    };
    const options = { ...(await storage(kind)), concurrency: 1 };
    const before = await spiderOf(methods, options).spider.collect({ signal: stop.signal });
    expect([...before, ...(await spiderOf(methods, options).spider.collect())]).toEqual(PATHS);
  });
}
