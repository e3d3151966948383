import { expect, test } from '@playwright/test';
import { ItemLedger } from '../../src/recrawl/ledger/item-ledger.js';
import type { PageEnd } from '../../src/recrawl/ledger/page-end.js';
import { listItems } from '../../src/recrawl/ledger/records.js';
import { StateFile } from '../../src/storage/sqlite/state-file.js';

const READ: PageEnd = { state: 'read', isLeaf: true };
const INFERRED: PageEnd = { state: 'skipped', isInferred: true };

for (const isHandedOver of [false, true]) {
  test(`a skip by inference counts unless the page is read after all (isHandedOver: ${isHandedOver})`, async () => {
    const store = await StateFile.open(test.info().outputPath('state'));
    /** Gives the keys that have left the site. */
    const run = async (crawl: string, ...visits: [PageEnd, string[]][]) => {
      const ledger = await ItemLedger.open({ store, name: 'items', crawl, isHandedOver });
      for (const [end, keys] of visits) {
        await store.write(ledger.noteVisit('page', await ledger.listingOf('page'), end, { listing: listItems(keys) }));
      }
      const left = [];
      for await (const { key, holders } of ledger.settle({ wasCutShort: false })) {
        if (holders.length === 0) left.push(key);
      }
      await store.write([await ledger.journal.seal()]);
      await ledger.journal.apply();
      return left;
    };
    await run('first', [READ, ['a', 'b']]);
    expect(await run('second', [INFERRED, ['a', 'b']])).toEqual([]);
    expect(await run('third', [INFERRED, ['a', 'b']], [READ, ['a']])).toEqual(['b']);
    store.close();
  });
}
