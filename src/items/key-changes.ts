import { isDeepStrictEqual } from 'node:util';
import { LRUCache } from 'lru-cache';
import type { Coverage } from '../run/coverage.js';
import { getOrAdd } from '../util/maps.js';
import type { Dataset, Reading } from './dataset.js';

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
 */
export async function* acceptByKey<Row extends KeyedRow>(
  dataset: Dataset<Row>,
  coverage: Coverage,
): AsyncGenerator<KeyChange<Row>> {
  const { rowIn, readingsByKey } = keyReader(dataset);
  const holders: ReadingsByKey = new Map();
  const former: ReadingsByKey = new Map();
  const changedPages = new Map<string, readonly Reading[]>();

  for await (const { page, before, after } of dataset.accept(coverage)) {
    const [was, is] = [await readingsByKey(before), await readingsByKey(after)];
    changedPages.set(page, after);
    for (const [key, reading] of is) {
      const old = was.get(key);
      // A row that was kept may have given way to another page's, and now counts again.
      const isBack = old?.isKept && !reading.isKept;
      if (old && !isBack && isDeepStrictEqual(await rowIn(reading, key), await rowIn(old, key))) was.delete(key);
      else addReading(holders, key, reading);
    }
    for (const [key, reading] of was) addReading(former, key, reading);
  }
  // Under `skipSeen` a page's rows stay however old they are, so only the new ones count.
  const hasChanges = coverage.allowsRemoval && holders.size + former.size > 0;
  for (const readings of hasChanges ? await dataset.pages() : []) {
    const current = changedPages.get((readings[0] as Reading).page) ?? readings;
    for (const [key, reading] of await readingsByKey(current)) {
      if (holders.has(key) || former.has(key)) addReading(holders, key, reading);
    }
  }

  const change = async (key: string): Promise<KeyChange<Row>> => {
    const ranked = listOf(holders, key).sort(dataset.precedence);
    const lost = await Promise.all(listOf(former, key).map((reading) => rowIn(reading, key)));
    return { key, row: ranked[0] && (await rowIn(ranked[0], key)), holders: ranked, former: lost };
  };
  for (const key of holders.keys()) yield change(key);
  for (const key of coverage.allowsRemoval ? former.keys() : []) if (!holders.has(key)) yield change(key);
}

/** Finds rows by their keys. Of a page's rows with one key, the first counts. */
function keyReader<Row extends KeyedRow>(
  dataset: Dataset<Row>,
): {
  rowIn(reading: Reading, key: string): Promise<Row>;
  readingsByKey(readings: readonly Reading[]): Promise<Map<string, Reading>>;
} {
  // Keys come in the order of their pages, so a few pages' rows are enough to hold.
  const recent = new LRUCache<string, Promise<Map<string, Row>>>({ max: 16 });
  const rowsOf = (reading: Reading): Promise<Map<string, Row>> =>
    getOrAdd(recent, `${reading.page} ${reading.digest}`, async () => {
      const rows = new Map<string, Row>();
      for (const [, row] of await dataset.rowsOf([reading])) if (!rows.has(row.key)) rows.set(row.key, row);
      return rows;
    });
  return {
    rowIn: async (reading, key) => (await rowsOf(reading)).get(key) as Row,
    async readingsByKey(readings) {
      const found = new Map<string, Reading>();
      for (const reading of readings) {
        for (const key of (await rowsOf(reading)).keys()) if (!found.has(key)) found.set(key, reading);
      }
      return found;
    },
  };
}

/** Most keys are on one page, and an array for each would take several times the memory. */
type ReadingsByKey = Map<string, Reading | Reading[]>;

function addReading(readings: ReadingsByKey, key: string, reading: Reading): void {
  const others = readings.get(key);
  if (Array.isArray(others)) others.push(reading);
  else if (others !== reading) readings.set(key, others ? [others, reading] : reading);
}

function listOf(readings: ReadingsByKey, key: string): Reading[] {
  const found = readings.get(key);
  return Array.isArray(found) ? [...new Set(found)] : found ? [found] : [];
}
