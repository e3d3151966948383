import { expect, test } from '@playwright/test';
import { ChangedItemsPipeline, FakeClient, JsonLinesPipeline, Spider } from '../../src/index.js';
import { idsIn, run } from '../exports/support.js';

function setUp(options = {}, ...later) {
  const pipelines = [new ChangedItemsPipeline({ key: 'id', ...options }), ...later];
  return { pipelines, stateDir: test.info().outputPath('state') };
}

test('passes what is new or changed, whatever the order of keys', async () => {
  await run(setUp(), {
    a: [
      { id: 1, size: { x: 1, y: 2 } },
      { id: 2, price: 5 },
    ],
  });
  const { items } = await run(setUp(), {
    a: [{ size: { y: 2, x: 1 }, id: 1 }, { id: 2, price: 4 }, { id: 3 }],
    b: [{ id: 3 }],
  });
  expect(items).toEqual([{ id: 2, price: 4 }, { id: 3 }]);
});

test('compares only the given fields, or only keys', async () => {
  const passed = async (options: object) => {
    await run(setUp(options), {
      a: [
        { id: 1, price: 5, at: 1 },
        { id: 2, price: 5 },
      ],
    });
    return (await run(setUp(options), { a: [{ id: 1, price: 5, at: 2 }, { id: 2, price: 4 }, { id: 3 }] })).items.map(
      ({ id }) => id,
    );
  };
  expect(await passed({ fields: ['price'] })).toEqual([2, 3]);
  expect(await passed({ only: 'new' })).toEqual([3]);
});

test('passes again what a later pipeline failed on, or whose page was abandoned', async () => {
  const picky = { processItem: (item) => (item.id === 1 ? Promise.reject(new Error('down')) : item) };
  await run(setUp({}, picky), { a: [{ id: 1 }, { id: 2 }] });
  const leaving = new Spider({
    ...setUp(),
    startUrls: ['https://shop.example/b'],
    client: new FakeClient({ 'https://shop.example/b': '' }),
    obeyRobots: false,
    logLevel: 'silent',
  });
  leaving.parse = () => [{ id: 3 }, ...Array.from({ length: 200 }, (_, id) => ({ id: `more ${id}` }))];
  for await (const _item of leaving.stream()) break;
  expect((await run(setUp(), { a: [{ id: 1 }, { id: 2 }], b: [{ id: 3 }] })).items).toEqual([{ id: 1 }, { id: 3 }]);
});

test('passes again what a failed flush may have lost', async () => {
  await run(setUp({}, { processItem: (item) => item, flush: () => Promise.reject(new Error('down')) }), {
    a: [{ id: 1 }],
  });
  expect((await run(setUp(), { a: [{ id: 1 }] })).items).toEqual([{ id: 1 }]);
});

test('leaves the changes that a development run saw to the real run', async () => {
  await run({ ...setUp(), developmentMode: true }, { a: [{ id: 1 }] });
  expect((await run(setUp(), { a: [{ id: 1 }] })).items).toEqual([{ id: 1 }]);
});

test('two of them keep separate memories', async () => {
  await run(setUp(), { a: [{ id: 1, price: 5 }] });
  const restorePrice = { processItem: (item) => ({ ...item, price: 5 }) };
  const both = setUp({}, restorePrice, new ChangedItemsPipeline({ key: 'id' }));
  expect((await run(both, { a: [{ id: 1, price: 4 }] })).items).toEqual([{ id: 1, price: 5 }]);
});

test('makes the exports after it add, and not those before it', async () => {
  const [all, news] = ['all.jsonl', 'news.jsonl'].map((name) => test.info().outputPath(name));
  const options = setUp({}, new JsonLinesPipeline(news));
  options.pipelines.unshift(new JsonLinesPipeline(all));
  await run(options, { a: [{ id: 1 }, { id: 2 }] });
  await run(options, { a: [{ id: 2 }, { id: 3 }] });
  expect([idsIn(all), idsIn(news)]).toEqual([
    [2, 3],
    [1, 2, 3],
  ]);
});

test('by hand, remembers for as long as it lives, and names a missing key field', async () => {
  const pipeline = new ChangedItemsPipeline({ key: 'id' });
  expect(await pipeline.processItem({ id: 0 })).toEqual({ id: 0 });
  await expect(pipeline.processItem({ id: 0 })).rejects.toMatchObject({ name: 'DropItem' });
  await expect(pipeline.processItem({ sku: 1 })).rejects.toThrow('key field "id". Its fields are: sku');
});
