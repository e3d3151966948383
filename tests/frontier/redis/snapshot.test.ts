import { readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { Redis } from 'ioredis';
import { missing, startRedis } from '../../../fixtures/servers/index.js';
import { JsonLinesPipeline } from '../../../src/index.js';
import { SITE, spiderOf } from '../../engine/support.js';

const reason = missing('redis-server');
test.skip(Boolean(reason), reason);

for (const concurrencyPerHost of [1, 8]) {
  test(`a crawl at ${concurrencyPerHost} a host fails if Redis goes back to a snapshot, and keeps its export`, async () => {
    const server = await startRedis();
    const path = test.info().outputPath('items.jsonl');
    const crawl = (onPage = async (_count: number) => {}) => {
      let count = 0;
      const parse = async (response) => {
        await onPage(++count);
        const links = [1, 2, 3].map((child) => Number(response.text.slice(1)) * 3 + child).filter((page) => page < 60);
        return [{ page: response.text }, links.map((page) => response.follow(`${SITE}/${page}`))];
      };
      const options = {
        name: 'shop',
        redisUrl: server.url,
        concurrencyPerHost,
        pipelines: [new JsonLinesPipeline(path)],
      };
      return spiderOf({ parse }, options).spider.crawl();
    };
    try {
      await crawl();
      const published = readFileSync(path, 'utf8');
      const interrupted = crawl(async (count) => {
        if (count === 30) await server.restart();
        if (count !== 10) return;
        const client = new Redis(server.url);
        await client.save().finally(() => client.disconnect());
      });
      await expect(interrupted).rejects.toThrow('no longer holds this crawl');
      expect(readFileSync(path, 'utf8')).toBe(published);
      expect(await crawl()).toMatchObject({ outcome: 'complete', itemsScraped: 60 });
    } finally {
      await server.stop();
    }
  });
}
