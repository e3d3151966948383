import { expect } from '@playwright/test';
import fc from 'fast-check';
import { HistoryReader } from '../../src/items/history/reader.js';
import { StateFile } from '../../src/storage/sqlite/state-file.js';
import { page, test } from './support.js';

const RUNS = 30;
const comparable = (change) => ({ ...change, fields: change.fields.toSorted() });

test('reads many runs forwards or backwards, with a few reads for each', async ({ site, watch, stateDir }) => {
  const text = fc.constantFrom('red', 'blue').map((colour) => `${'Long. '.repeat(20)}${colour}${' text'.repeat(9)}`);
  const item = fc.record({ price: fc.nat(2), text, note: fc.constant('new') }, { requiredKeys: ['price'] });
  const catalogue = fc.array(fc.option(item, { freq: 4 }), { minLength: 4, maxLength: 4 });
  const shop = await site({});
  const told = [];
  for (const [run, items] of fc.sample(catalogue, { seed: 1, numRuns: RUNS }).entries()) {
    shop.routes['/'] = page([{ id: 'busy', run }, ...items.flatMap((fields, id) => (fields ? { id, ...fields } : []))]);
    told.push((await watch(shop, { runChecks: false })).changes.map(comparable));
  }
  const store = StateFile.openReadOnly(stateDir);
  let reads = 0;
  const get = store.get.bind(store);
  store.get = (...given) => ++reads && get(...given);
  const reader = await HistoryReader.open(store);
  const runs = await reader.acceptedRuns();
  const readAll = async (some, changesOf) => {
    const all = [];
    for (const run of some) {
      all.push([]);
      for await (const changes of changesOf(run))
        all.at(-1).push(...changes.map(({ at: _at, ...change }) => comparable(change)));
    }
    return all;
  };

  reads = 0;
  expect(await readAll(runs.slice(3), await reader.forwards(runs.slice(3)))).toEqual(told.slice(3));
  expect(reads).toBeLessThan(3 * RUNS);
  expect(await readAll(runs.toReversed(), reader.backwards())).toEqual(told.toReversed());
  store.close();
});

test('reads a page a few times, however many of its items turn up on another too', async ({ site, watch }) => {
  const items = Array.from({ length: 300 }, (_, id) => ({ id }));
  const shop = await site({ '/': page(items) });
  await watch(shop);
  Object.assign(shop.routes, { '/': page(items, '/offers'), '/offers': page(items) });
  const { get } = StateFile.prototype;
  let reads = 0;
  StateFile.prototype.get = function (space, key) {
    if (space === 'dataset history rows') reads++;
    return get.call(this, space, key);
  };
  const { news, log } = await watch(shop).finally(() => {
    StateFile.prototype.get = get;
  });
  expect([news, log]).toEqual([[], expect.stringContaining('300 duplicates')]);
  expect(reads).toBeGreaterThan(0);
  expect(reads).toBeLessThan(10);
});
