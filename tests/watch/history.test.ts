import { expect } from '@playwright/test';
import { z } from 'zod';
import { ChangedItemsPipeline, Request } from '../../src/index.js';
import { HistoryReader } from '../../src/items/history/reader.js';
import { StateFile } from '../../src/storage/sqlite/state-file.js';
import { Catalogue, DOWN, page, test } from './support.js';

const item = (id: string, price = 1) => ({ id, price });

async function readState<T>(stateDir: string, read: (reader: HistoryReader, state: StateFile) => Promise<T> | T) {
  const state = StateFile.openReadOnly(stateDir);
  try {
    return await read(await HistoryReader.open(state), state);
  } finally {
    state.close();
  }
}

const sizeOf = (stateDir: string) =>
  readState(
    stateDir,
    (_reader, state) => state.connection.prepare<[number]>('SELECT sum(length(value)) FROM records').get()[0],
  );

for (const conditionalRequests of [false, true]) {
  test.describe(`conditionalRequests: ${conditionalRequests}`, () => {
    const options = { conditionalRequests };

    test('tells what was added, changed and removed, with old and new values', async ({ site, watch }) => {
      const shop = await site({ '/': page([item('a'), item('b')], '/c'), '/c': page([item('c')]) });
      expect((await watch(shop, options)).news).toEqual(['added a', 'added b', 'added c']);
      expect((await watch(shop, options)).counts).toEqual([]);

      shop.routes['/'] = page([item('a', 2), item('d')], '/c');
      const { changes, counts } = await watch(shop, options);
      const url = shop.url.concat('/');
      expect(counts).toEqual([3]);
      expect(changes).toEqual([
        { type: 'changed', key: 'a', before: item('a'), after: item('a', 2), fields: ['price'], url },
        { type: 'added', key: 'd', after: item('d'), fields: ['id', 'price'], url },
        { type: 'removed', key: 'b', before: item('b'), fields: ['id', 'price'], url },
      ]);
    });

    test('an item that moves has not changed, and one that leaves and returns has', async ({ site, watch }) => {
      const shop = await site({ '/': page([item('a')], '/2', '/3'), '/2': page([item('b')]), '/3': page([item('c')]) });
      await watch(shop, options);
      Object.assign(shop.routes, { '/': page([item('b')], '/2'), '/2': page([item('a')]) });
      expect((await watch(shop, options)).news).toEqual(['removed c']);
      Object.assign(shop.routes, { '/': page([item('b')], '/2', '/3'), '/2': { status: 404 } });
      expect((await watch(shop, options)).news).toEqual(['added c', 'removed a']);
    });

    test('removes nothing that a failed page held or led to', async ({ site, watch }) => {
      const shop = await site({
        '/': page([item('a')], '/list', '/b'),
        '/list': page([item('l')], '/c'),
        '/b': page([item('b')]),
        '/c': page([item('c')]),
      });
      await watch(shop, options);
      Object.assign(shop.routes, { '/list': DOWN, '/b': page([item('b', 2)]) });
      expect(await watch(shop, options)).toMatchObject({ news: ['changed b price'], stats: { outcome: 'partial' } });
      expect((await watch(shop, { ...options, maxRequests: 1 })).news).toEqual([]);
    });

    test('holds a removal back while the item may have moved to a failed list', async ({ site, watch }) => {
      const shop = await site({
        '/': page([item('a'), item('b'), item('x')], '/2'),
        '/2': page([item('c'), item('d')]),
      });
      await watch(shop, options);
      Object.assign(shop.routes, { '/': page([item('new'), item('a')], '/2'), '/2': DOWN });
      expect((await watch(shop, options)).news).toEqual(['added new']);
      shop.routes['/2'] = page([item('b'), item('c'), item('d')]);
      expect((await watch(shop, options)).news).toEqual(['removed x']);
    });

    test('compares with the last accepted run, whatever a failed one stored', async ({ site, watch }) => {
      const shop = await site({ '/': page([item('a')], '/b', '/c'), '/b': page([item('b')]), '/c': page([item('c')]) });
      await watch(shop, options);
      Object.assign(shop.routes, {
        '/': page([item('a', 2)], '/b', '/c'),
        '/b': page([item('b', 9)]),
        '/c': { status: 410 },
      });
      const failed = await watch(shop, { ...options, runChecks: { minItems: 99 } });
      expect(failed).toMatchObject({ counts: [], stats: { outcome: 'failed' } });

      shop.routes['/b'] = page([item('b')]);
      const { news, stats } = await watch(shop, options);
      expect(news).toEqual(['changed a price', 'removed c']);
      expect(stats.notModifiedCount).toBe(conditionalRequests ? 1 : 0);
    });

    test('an item on two pages stays until it has left both, and gets a warning', async ({ site, watch }) => {
      const shop = await site({ '/': page([item('a', 1)], '/2'), '/2': page([]) });
      await watch(shop, options);
      shop.routes['/2'] = page([item('a', 5), { name: 'keyless' }]);
      const { news, log } = await watch(shop, options);
      expect(news).toEqual([`added ["${shop.url}/2","keyless",1]`]);
      expect(log).toContain(
        `itemKey ("id") is not unique: 1 duplicate, such as "a" on ${shop.url}/ and ${shop.url}/2.`,
      );
      expect(log).toContain('follows 1 item with a missing itemKey ("id")');

      shop.routes['/'] = page([], '/2');
      expect((await watch(shop, options)).changes).toMatchObject([{ before: item('a', 1), after: item('a', 5) }]);
      shop.routes['/2'] = page([{ name: 'keyless' }]);
      expect((await watch(shop, options)).news).toEqual(['removed a']);
    });

    test('takes items after itemSchema, and does not remove one that fails it', async ({ site, watch }) => {
      const checked = { ...options, itemSchema: z.object({ id: z.string(), price: z.number().transform(String) }) };
      const advert = { advert: true };
      const shop = await site({ '/': page([item('a'), item('b'), item('c'), advert]) });
      expect((await watch(shop, checked)).changes[0].after).toEqual({ id: 'a', price: '1' });
      shop.routes['/'] = page([item('a'), { id: 'b', price: 'ask' }, advert]);
      expect((await watch(shop, checked)).news).toEqual(['removed c']);
      shop.routes['/'] = page([item('a'), { price: 1 }, advert]);
      expect((await watch(shop, checked)).news).toEqual([]);
    });

    test('ChangedItemsPipeline passes a returning item again, but not a moved one', async ({ site, watch }) => {
      const passed = async () => {
        const pipelines = [new ChangedItemsPipeline({ key: 'id' })];
        return (await watch(shop, { ...options, pipelines, itemKey: undefined })).items.map(({ id }) => id).sort();
      };
      const whole = { '/': page([item('a'), item('b')], '/2', '/3'), '/2': page([item('c')]), '/3': page([item('d')]) };
      const shop = await site(whole);
      expect(await passed()).toEqual(['a', 'b', 'c', 'd']);
      Object.assign(shop.routes, { '/': page([item('c')], '/2'), '/2': page([item('a')]) });
      expect(await passed()).toEqual([]);
      Object.assign(shop.routes, whole);
      expect(await passed()).toEqual(['b', 'd']);
    });

    test('the state stays level while items keep leaving a page', async ({ site, watch, stateDir }) => {
      const shop = await site({});
      const sizes = [];
      for (let run = 10; run < 18; run++) {
        shop.routes['/'] = page(Array.from({ length: 50 }, (_, index) => item(`${run}-${index}`)));
        await watch(shop, { ...options, keepHistory: 0, pipelines: [new ChangedItemsPipeline({ key: 'id' })] });
        sizes.push(await sizeOf(stateDir));
      }
      expect(sizes.at(-1)).toBeLessThan(sizes[2] * 1.02);
    });
  });
}

test('starts from the stored items when every page is skipped, and catches up on runs without it', async ({
  site,
  watch,
}) => {
  const shop = await site({ '/': page([item('a')], '/b'), '/b': page([item('b')]) });
  const [on, off] = [{ conditionalRequests: true }, { conditionalRequests: true, itemKey: undefined }];
  await watch(shop, off);
  expect(await watch(shop, on)).toMatchObject({ news: ['added a', 'added b'], stats: { notModifiedCount: 2 } });
  shop.routes['/b'] = page([item('b', 2)]);
  await watch(shop, off);
  expect(await watch(shop, on)).toMatchObject({ news: ['changed b price'], stats: { notModifiedCount: 2 } });
});

test('under skipSeen, keeps what a failed run read, as nothing will read it again', async ({ site, watch }) => {
  const shop = await site({ '/': page([], '/a'), '/a': page([item('a')]), '/b': page([item('b')]) });
  await watch(shop, { skipSeen: true });
  shop.routes['/'] = page([], '/a', '/b');
  await watch(shop, { skipSeen: true, runChecks: { minItems: 99 } });
  expect((await watch(shop, { skipSeen: true })).news).toEqual(['added b']);
  expect((await watch(shop, { skipSeen: true })).news).toEqual([]);
});

test('workers that share a crawl keep one history, and one of them tells it', async ({ site, watch, redisUrl }) => {
  const paths = Array.from({ length: 20 }, (_, index) => `/${index}`);
  const shop = await site({
    '/': page([], ...paths),
    ...Object.fromEntries(paths.map((path) => [path, page([item(path)])])),
  });
  const options = { redisUrl, conditionalRequests: true, requestDelay: 10 };
  await watch(shop, options);
  Object.assign(shop.routes, { '/': page([], ...paths.slice(1)), '/7': page([item('/7', 2)]) });
  const workers = await Promise.all([watch(shop, options), watch(shop, options)]);
  expect(workers.flatMap(({ news }) => news)).toEqual(['changed /7 price', 'removed /0']);
});

test('ignores ignoreFields and the order of fields, and joins several key fields', async ({ site, watch }) => {
  const options = { itemKey: ['shop', 'id'], ignoreFields: ['seen'] };
  const shop = await site({ '/': page([{ shop: 'x', id: 1, size: { w: 1, h: 2 }, seen: 1 }]) });
  await watch(shop, options);
  shop.routes['/'] = page([{ size: { h: 2, w: 1 }, id: 1, shop: 'x', seen: 2 }]);
  expect((await watch(shop, options)).news).toEqual([]);
  shop.routes['/'] = page([{ shop: 'x', id: 1, seen: 3 }]);
  expect((await watch(shop, options)).news).toEqual(['changed ["x",1] size']);
});

test("takes only callbacks' items, with their types, from every visit to a page", async ({ site, watch }) => {
  class Repeating extends Catalogue {
    override *parse({ url, request }) {
      const turn = request.meta.turn ?? 0;
      yield { id: turn, since: new Date(0), serial: 2n ** 70n };
      if (turn === 0) yield* [new Request(url, { dontFilter: true, meta: { turn: 1 } }), new Request(`${url}down`)];
    }
    override onError() {
      return { id: 'error' };
    }
  }
  const shop = await site({ '/': 'page', '/down': DOWN });
  const { changes } = await watch(shop, {}, Repeating);
  const items = changes.map(({ after }) => after).sort((a, b) => a.id - b.id);
  expect(items).toEqual([0, 1].map((id) => ({ id, since: new Date(0), serial: 2n ** 70n })));
  expect((await watch(shop, {}, Repeating)).news).toEqual([]);
});

test('stores only what differs of a long text, and gives every version back', async ({ site, watch, stateDir }) => {
  const text = (word: number) => `${'start '.repeat(2000)}${word}${' end'.repeat(2000)}`;
  const shop = await site({});
  const sizes = [];
  for (const word of [1, 11, 2]) {
    shop.routes['/'] = page([{ id: 'a', text: text(word) }]);
    await watch(shop);
    sizes.push(await sizeOf(stateDir));
  }
  expect(sizes[2] - sizes[0]).toBeLessThan(2000);
  const texts = () =>
    readState(stateDir, async (reader) => (await reader.versionsOf('a')).map(({ item }) => item.text));
  expect(await texts()).toEqual([1, 11, 2].map(text));

  await watch(shop, { keepHistory: 0 });
  expect(await texts()).toEqual([text(2)]);
});
