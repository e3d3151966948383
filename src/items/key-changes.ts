import { isDeepStrictEqual } from 'node:util';
import { LRUCache } from 'lru-cache';
import type { Coverage } from '../run/coverage.js';
import { getOrAdd } from '../util/maps.js';
import type { Dataset, Holder, Reading } from './dataset.js';

export interface KeyedRow {
  key: string;
}

/** What an accepted run has done to the rows with one key. */
export interface KeyChange<Row> {
  key: string;
  /** The one that counts, which is the first holder's. Undefined if the key has left. */
  row: Row | undefined;
  /** A reading of each page that has the key, in order of precedence. */
  holders: Reading[];
  /** The rows that pages have lost or changed. */
  former: Row[];
}

/**
 * Accepts a run into a data set, as `Dataset.accept` does, and tells its changes by key instead of by page. A row that
 * has left one page may turn up on another, so the keys that changed are held in memory until all pages are through.
 * Finding a key's other holders takes a reading of all rows. With `onlyLosses`, that is done only if a key may have left.
 */
export async function* acceptByKey<Row extends KeyedRow>(
  dataset: Dataset<Row>,
  coverage: Coverage,
  { onlyLosses = false } = {},
): AsyncGenerator<KeyChange<Row>> {
  const { rowIn, holdersByKey } = keyReader(dataset);
  const holders: HoldersByKey = new Map();
  const former: HoldersByKey = new Map();
  const changedPages = new Map<string, readonly Reading[]>();

  for await (const { page, before, after } of dataset.accept(coverage)) {
    const [was, is] = [await holdersByKey(before), await holdersByKey(after)];
    changedPages.set(page, after);
    for (const [key, holder] of is) {
      const old = was.get(key);
      // A row that was kept may have given way to another page's, and now counts again.
      const isBack = old?.reading.isKept && !holder.reading.isKept;
      if (old && !isBack && isDeepStrictEqual(await rowIn(holder, key), await rowIn(old, key))) was.delete(key);
      else addHolder(holders, key, holder);
    }
    for (const [key, holder] of was) addHolder(former, key, holder);
  }
  const unheld = coverage.allowsRemoval ? [...former.keys()].filter((key) => !holders.has(key)) : [];
  const isSought = (key: string): boolean => holders.has(key) || (coverage.allowsRemoval && former.has(key));
  for (const readings of unheld.length > 0 || (holders.size > 0 && !onlyLosses) ? await dataset.pages() : []) {
    let current = changedPages.get((readings[0] as Reading).page) ?? readings;
    // Under `skipSeen` a page's rows stay however old they are, so they count against a new one only if they are fuller.
    if (!coverage.allowsRemoval) current = current.map((reading) => ({ ...reading, isKept: true }));
    for (const [key, holder] of await holdersByKey(current, isSought)) addHolder(holders, key, holder);
  }

  const change = async (key: string): Promise<KeyChange<Row>> => {
    const ranked = listOf(holders, key).sort(dataset.precedence);
    const lost = await Promise.all(listOf(former, key).map((holder) => rowIn(holder, key)));
    const row = ranked[0] && (await rowIn(ranked[0], key));
    return { key, row, holders: ranked.map(({ reading }) => reading), former: lost };
  };
  for (const key of holders.keys()) yield change(key);
  for (const key of unheld) if (!holders.has(key)) yield change(key);
}

/** Finds rows by their keys. Of a page's rows with one key, the first of the fullest counts. */
function keyReader<Row extends KeyedRow>(
  dataset: Dataset<Row>,
): {
  rowIn(holder: Holder, key: string): Promise<Row>;
  holdersByKey(readings: readonly Reading[], isSought?: (key: string) => boolean): Promise<Map<string, Holder>>;
} {
  // Keys come in the order of their pages, so a few pages' rows are enough to hold.
  const recent = new LRUCache<string, Promise<Map<string, Row>>>({ max: 16 });
  const rowsOf = (reading: Reading): Promise<Map<string, Row>> =>
    getOrAdd(recent, `${reading.page} ${reading.digest}`, async () => {
      const rows = new Map<string, Row>();
      for (const [, row] of await dataset.rowsOf([reading])) {
        const other = rows.get(row.key);
        if (!other || dataset.fullness(row) > dataset.fullness(other)) rows.set(row.key, row);
      }
      return rows;
    });
  return {
    rowIn: async ({ reading }, key) => (await rowsOf(reading)).get(key) as Row,
    async holdersByKey(readings, isSought = () => true) {
      const found = new Map<string, Holder>();
      for (const reading of readings) {
        for (const [key, row] of await rowsOf(reading)) {
          if (!isSought(key)) continue;
          const fullness = dataset.fullness(row);
          if (fullness > (found.get(key)?.fullness ?? -1)) found.set(key, { reading, fullness });
        }
      }
      return found;
    },
  };
}

/** Most keys are on one page, and an array for each would take several times the memory. */
type HoldersByKey = Map<string, Holder | Holder[]>;

function addHolder(holders: HoldersByKey, key: string, holder: Holder): void {
  const others = holders.get(key);
  if (Array.isArray(others)) others.push(holder);
  else if (others?.reading.page !== holder.reading.page) holders.set(key, others ? [others, holder] : holder);
}

/** A page that was added twice counts as it was first. */
function listOf(holders: HoldersByKey, key: string): Holder[] {
  const pages = new Set<string>();
  return [holders.get(key) ?? []].flat().filter(({ reading }) => pages.size < pages.add(reading.page).size);
}
