import { isDeepStrictEqual } from 'node:util';
import { LRUCache } from 'lru-cache';
import type { Coverage } from '../run/coverage.js';
import { getOrAdd } from '../util/maps.js';
import type { Dataset, Reading } from './dataset.js';

export interface KeyedRow {
  key: string;
}

/** A page's rows as they were before an acceptance, or as they are after it. */
export interface PageRows<Row> {
  page: string;
  url: string;
  /** Read when asked for. Of rows with one key, the first. */
  byKey(): Promise<Map<string, Row>>;
}

/** What an accepted run has done to the rows with one key. */
export interface KeyChange<Row> {
  key: string;
  /** The pages on which it is new or changed. If there are none, the pages that still have it; if none do, it has left. */
  holders: PageRows<Row>[];
  /** The pages that have lost it or on which it has changed, as they were. */
  former: PageRows<Row>[];
}

export type PageReader<Row> = (page: string, readings: readonly Reading[]) => PageRows<Row>;

export function pageReader<Row extends KeyedRow>(dataset: Dataset<Row>): PageReader<Row> {
  // Keys come in the order of their pages, so a few pages' rows are enough to hold.
  const recent = new LRUCache<string, Promise<Map<string, Row>>>({ max: 8 });
  const read = async (readings: readonly Reading[]): Promise<Map<string, Row>> => {
    const rows = new Map<string, Row>();
    for (const [, row] of await dataset.rowsOf(readings)) if (!rows.has(row.key)) rows.set(row.key, row);
    return rows;
  };
  return (page, readings) => ({
    page,
    url: readings[0]?.url ?? '',
    byKey: () => getOrAdd(recent, `${page} ${readings.map(({ digest }) => digest)}`, () => read(readings)),
  });
}

/**
 * Accepts a run into a data set, as `Dataset.accept` does, and tells its changes by key instead of by page. A row that
 * has left one page may turn up on another, so the keys that changed are held in memory until all pages are through.
 */
export async function* acceptByKey<Row extends KeyedRow>(
  dataset: Dataset<Row>,
  coverage: Coverage,
): AsyncGenerator<KeyChange<Row>> {
  const pageRows = pageReader(dataset);
  const holders: PagesByKey<Row> = new Map();
  const former: PagesByKey<Row> = new Map();
  const changedPages = new Map<string, PageRows<Row>>();

  for await (const { page, before, after } of dataset.accept(coverage)) {
    const [was, is] = [pageRows(page, before), pageRows(page, after)];
    const [oldRows, newRows] = [await was.byKey(), await is.byKey()];
    changedPages.set(page, is);
    for (const [key, row] of newRows) {
      if (isDeepStrictEqual(row, oldRows.get(key))) continue;
      addPage(holders, key, is);
      if (oldRows.has(key)) addPage(former, key, was);
    }
    for (const key of oldRows.keys()) if (!newRows.has(key)) addPage(former, key, was);
  }
  const sought = new Set([...former.keys()].filter((key) => !holders.has(key)));
  for (const readings of sought.size > 0 ? await dataset.pages() : []) {
    const { page } = readings[0] as Reading;
    const current = changedPages.get(page) ?? pageRows(page, readings);
    for (const key of (await current.byKey()).keys()) if (sought.has(key)) addPage(holders, key, current);
  }

  const change = (key: string): KeyChange<Row> => ({
    key,
    holders: [holders.get(key) ?? []].flat(),
    former: [former.get(key) ?? []].flat(),
  });
  for (const key of holders.keys()) yield change(key);
  for (const key of coverage.allowsRemoval ? sought : []) if (!holders.has(key)) yield change(key);
}

/** Most keys are on one page, and an array for each would take several times the memory. */
type PagesByKey<Row> = Map<string, PageRows<Row> | PageRows<Row>[]>;

function addPage<Row>(pages: PagesByKey<Row>, key: string, page: PageRows<Row>): void {
  const others = pages.get(key);
  if (Array.isArray(others)) others.push(page);
  else pages.set(key, others ? [others, page] : page);
}
