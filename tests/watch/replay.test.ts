import { readFileSync, writeFileSync } from 'node:fs';
import { json } from 'node:stream/consumers';
import { expect } from '@playwright/test';
import fc from 'fast-check';
import { HistoryReader } from '../../src/items/history/reader.js';
import { StateFile } from '../../src/storage/sqlite/state-file.js';
import { jsonLines } from '../cli/project.js';
import { childProcess } from '../exports/child.js';
import { DOWN, page, test, watchOnce } from './support.js';

const PAGES = 4;
const IDS = ['a', 'b', 'c', 'd', 'e', 'f'];

/** Where each item is, if anywhere, and its price; and how each page answers. */
const siteState = fc.record({
  items: fc.array(fc.record({ place: fc.nat(PAGES), price: fc.nat(2) }), {
    minLength: IDS.length,
    maxLength: IDS.length,
  }),
  pages: fc.array(fc.constantFrom('up', 'up', 'up', 'up', 'unlinked', 'missing'), {
    minLength: PAGES,
    maxLength: PAGES,
  }),
});

function publish(site, { items, pages }, down?: number) {
  const shown = {};
  const links = pages.flatMap((state, index) => (state === 'unlinked' ? [] : [`/${index}`]));
  site.routes['/'] = page([], ...links);
  for (const [index, state] of pages.entries()) {
    const own = items.flatMap(({ place, price }, id) => (place === index ? [{ id: IDS[id], price }] : []));
    site.routes[`/${index}`] = index === down ? DOWN : state === 'missing' ? { status: 404 } : page(own);
    if (state === 'up' && index !== down) for (const item of own) shown[item.id] = item;
  }
  return shown;
}

/** Strict unless a change may come twice: each must start from what the ones before it left. */
function replay(changes, { strict }) {
  const items = {};
  for (const { key, before, after } of changes) {
    if (strict) expect(before).toEqual(items[key]);
    if (after) items[key] = after;
    else delete items[key];
  }
  return items;
}

async function storedChanges(stateDir: string) {
  const state = StateFile.openReadOnly(stateDir);
  const reader = await HistoryReader.open(state);
  const changes = [];
  for (const run of await reader.acceptedRuns()) for await (const some of reader.changesOf(run)) changes.push(...some);
  state.close();
  return changes;
}

test('through failed and partial runs, the changes replay to the last accepted data set', async ({
  site,
  redisUrl,
}) => {
  test.slow();
  const shop = await site({});
  const run = fc.record({
    // A site that stays as it was has its pages skipped.
    next: fc.option(siteState, { freq: 3 }),
    kind: fc.constantFrom('good', 'good', 'failed', 'partial', 'outage'),
    down: fc.nat(PAGES - 1),
  });
  const settings = fc.record({
    conditionalRequests: fc.boolean(),
    queue: fc.constantFrom({}, { resume: true }, { redisUrl }),
  });
  let trial = 0;
  const property = fc.asyncProperty(
    settings,
    siteState,
    fc.array(run, { minLength: 4, maxLength: 7 }),
    async (chosen, first, runs) => {
      const name = `trial-${trial++}`;
      const options = {
        name,
        stateDir: test.info().outputPath(name),
        conditionalRequests: chosen.conditionalRequests,
        ...chosen.queue,
      };
      const told = [];
      let state = first;
      for (const { next, kind, down } of [...runs, { next: null, kind: 'good' }]) {
        state = next ?? state;
        const shown = publish(shop, state, kind === 'partial' ? down : undefined);
        if (kind === 'outage') shop.routes['/'] = DOWN;
        const before = replay(told, { strict: true });
        const { changes, stats } = await watchOnce(shop, {
          ...options,
          runChecks: { minItems: kind === 'failed' ? 99 : 0 },
        });
        told.push(...changes);
        const accepted = { complete: shown, failed: before, partial: expect.objectContaining(shown) }[stats.outcome];
        expect(replay(told, { strict: true })).toEqual(accepted);
      }
    },
  );
  await fc.assert(property, { seed: 16, numRuns: 25, endOnFailure: true });
});

for (const settings of [{ conditionalRequests: true }, { conditionalRequests: true, resume: true }]) {
  test(`after kills, nothing is lost to the history, onChanges or the webhook: ${Object.keys(settings)}`, async ({
    site,
    stateDir,
  }) => {
    test.slow();
    const crawl = await childProcess('../watch/dying-watch.ts');
    const posts = new Map();
    const shop = await site({
      '/hook': async (request, response) => {
        const { id, changes } = await json(request);
        posts.set(id, changes);
        response.end();
      },
    });
    const changeLog = test.info().outputPath('changes.jsonl');
    writeFileSync(changeLog, '');
    const options = { ...settings, stateDir, startUrls: [shop.url], itemKey: 'id', changeWebhook: `${shop.url}/hook` };
    const [first, ...states] = fc.sample(siteState, { seed: 16, numRuns: 40 });
    publish(shop, first);
    await crawl(JSON.stringify({ options, changeLog }));
    const firstChanges = await storedChanges(stateDir);

    let killAt = 1;
    for (let wasKilled = true; wasKilled; killAt += 3) {
      const shown = publish(shop, states.shift());
      wasKilled = await crawl(JSON.stringify({ options, changeLog, killAt }));
      // A page that has been emptied loses its items only when a second run finds it so.
      for (const _run of [1, 2]) await crawl(JSON.stringify({ options, changeLog }));
      const stored = await storedChanges(stateDir);
      expect(replay(stored, { strict: true }), `killed at ${killAt}`).toEqual(shown);
      expect(replay([...firstChanges, ...[...posts.values()].flat()], { strict: true })).toEqual(shown);
      expect(replay(jsonLines(readFileSync(changeLog, 'utf8')), { strict: false })).toEqual(shown);
    }
    expect(killAt).toBeGreaterThan(15);
  });
}
