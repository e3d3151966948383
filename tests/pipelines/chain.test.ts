import { expect, test } from '@playwright/test';
import * as z from 'zod';
import { DropItem } from '../../src/core/errors.js';
import { CsvPipeline, JsonLinesPipeline } from '../../src/exports/exports.js';
import { MemoryPipeline } from '../../src/pipelines/item-pipeline.js';
import { idsIn, run } from '../exports/support.js';

test('hands each pipeline what the one before returned, and tells drops from failures', async () => {
  const memory = new MemoryPipeline();
  const double = {
    async processItem(item: number) {
      if (item === 2) throw new DropItem();
      if (item === 3) throw new Error('no room');
      return item * 2;
    },
  };
  const { stats, items, log } = await run({ pipelines: [double, memory] }, { a: [0, 1, 2, 3] });
  expect(stats).toMatchObject({ itemsScraped: 2, itemsDropped: 2, pipelineErrors: 1 });
  expect([memory.items, items]).toEqual([
    [0, 2],
    [0, 2],
  ]);
  expect(log).toEqual(['https://shop.example/a: Pipeline 1 failed on an item: no room']);
});

test('keeps an item that a pipeline forgot to return, and says so once', async () => {
  const { items, log } = await run({ pipelines: [{ processItem() {} }] }, { a: [1, 2] });
  expect(items).toEqual([1, 2]);
  expect(log).toEqual([expect.stringContaining('returned nothing')]);
});

test('passes on what the schema parsed, and names the field and page of what it refused', async () => {
  const itemSchema = z.object({ price: z.coerce.number() });
  const { stats, items, log } = await run({ itemSchema }, { a: [{ price: '3' }, { price: 'free' }] });
  expect([stats.itemsInvalid, items]).toEqual([1, [{ price: 3 }]]);
  expect(log[0]).toMatch(/shop.example\/a.*Field "price"/);
});

test('a failed flush fails every page whose items were in the batch', async () => {
  const batch: unknown[] = [];
  const batching = {
    processItem: (item: unknown) => batch.push(item),
    flush() {
      if (batch.splice(0).includes('bad')) throw new Error('refused');
    },
  };
  const together = await run({ pipelines: [batching], concurrency: 2 }, { a: ['bad'], b: ['good'] });
  const apart = await run({ pipelines: [batching] }, { a: ['bad'], b: ['good'] });
  expect([together.stats.pagesFailed, apart.stats.pagesFailed]).toEqual([2, 1]);
});

test('closes what was opened when a later pipeline fails to open', async () => {
  const closed: string[] = [];
  const pipeline = (name: string) => ({
    openSpider: () => name === 'b' && Promise.reject(new Error('no database')),
    processItem: (item: unknown) => item,
    closeSpider: () => closed.push(name),
  });
  await expect(run({ pipelines: ['a', 'b', 'c'].map(pipeline) }, {})).rejects.toThrow('no database');
  expect(closed).toEqual(['a']);
});

test("a subclassed or wrapped export keeps its page across awaits, and follows the crawl's rule", async () => {
  const paths = [test.info().outputPath('sub.jsonl'), test.info().outputPath('wrapped.csv')];
  class Slow extends JsonLinesPipeline {
    override openSpider() {}
    override async processItem(item, spider) {
      await new Promise(setImmediate);
      return super.processItem(item, spider);
    }
  }
  const inner = new CsvPipeline(paths[1]);
  const wrapper = {
    openSpider: (spider) => inner.openSpider(spider),
    processItem: async (item) => inner.processItem(await item),
  };
  const pipelines = [new Slow(paths[0]), wrapper];

  await run({ pipelines }, { a: [{ id: 'a' }], b: [{ id: 'b' }] });
  const failing = {
    *[Symbol.iterator]() {
      yield { id: 'half' };
      throw new Error('broken');
    },
  };
  await run({ pipelines, concurrency: 2 }, { a: [failing], b: [{ id: 'b' }, { id: 'new' }] });
  for (const path of paths) expect(idsIn(path).sort()).toEqual(['a', 'b', 'new']);
});

test('a subclass can write an item as soon as it has opened its export', async () => {
  const path = test.info().outputPath('items.jsonl');
  class Headed extends JsonLinesPipeline {
    override async openSpider(spider) {
      await super.openSpider(spider);
      this.processItem({ id: 'heading' });
    }
  }
  await run({ pipelines: [new Headed(path)] }, { a: [{ id: 'a' }] });
  expect(idsIn(path).sort()).toEqual(['a', 'heading']);
});

test('refuses a misspelt option and a missing path', () => {
  expect(() => new CsvPipeline('a.csv', { colums: [] } as never)).toThrow('Did you mean "columns"?');
  expect(() => new JsonLinesPipeline(undefined as never)).toThrow('JsonLinesPipeline needs the path');
});
