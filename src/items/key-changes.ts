import { isDeepStrictEqual } from 'node:util';
import { LRUCache } from 'lru-cache';
import type { Coverage } from '../run/coverage.js';
import type { Dataset, Reading } from './dataset.js';

export interface KeyedRow {
  key: string;
}

/** A page that has a row with some key. */
export interface Holder<Row> {
  page: string;
  url: string;
  row(): Promise<Row>;
}

/** What an accepted run has done to the rows with one key. */
export interface KeyChange<Row> {
  key: string;
  /** The pages on which it is new or changed. If there are none, the pages that still have it; if none do, it has left. */
  holders: Holder<Row>[];
  /** The pages that have lost it. */
  left: string[];
  /** Its rows as they were on those pages, and on the ones where it has changed. */
  former(): Promise<Row[]>;
}

/**
 * Accepts a run into a data set, as `Dataset.accept` does, and tells its changes by key instead of by page. A row that
 * has left one page may turn up on another, so the keys that changed are held in memory until all pages are through.
 */
export async function* acceptByKey<Row extends KeyedRow>(
  dataset: Dataset<Row>,
  coverage: Coverage,
): AsyncGenerator<KeyChange<Row>> {
  type Page = { page: string; readings: readonly Reading[]; was?: Page };
  const gained = new Map<string, Page | Page[]>();
  const lost = new Map<string, Page[]>();
  const changedPages = new Map<string, Page>();
  // Keys come in the order of their pages, so a few pages' rows are enough to hold.
  const recent = new LRUCache<Page, Map<string, Row>>({ max: 8 });
  const rowsOf = async (page: Page): Promise<Map<string, Row>> => {
    const rows = recent.get(page) ?? new Map<string, Row>();
    if (recent.has(page)) return rows;
    for (const [, row] of await dataset.rowsOf(page.readings)) if (!rows.has(row.key)) rows.set(row.key, row);
    recent.set(page, rows);
    return rows;
  };
  const holder = (key: string, page: Page): Holder<Row> => ({
    page: page.page,
    url: page.readings[0]?.url ?? '',
    row: async () => (await rowsOf(page)).get(key) as Row,
  });
  const gain = (key: string, page: Page): void => {
    const others = gained.get(key);
    gained.set(key, others ? [others, page].flat() : page);
  };

  for await (const { page, before, after } of dataset.accept(coverage)) {
    const was: Page = { page, readings: before };
    const is: Page = { page, readings: after, was };
    changedPages.set(page, is);
    const [oldRows, newRows] = [await rowsOf(was), await rowsOf(is)];
    for (const [key, row] of newRows) if (!isDeepStrictEqual(row, oldRows.get(key))) gain(key, is);
    for (const key of oldRows.keys()) if (!newRows.has(key)) lost.set(key, [...(lost.get(key) ?? []), was]);
  }
  const sought = new Set([...lost.keys()].filter((key) => !gained.has(key)));
  for (const readings of sought.size > 0 ? await dataset.pages() : []) {
    const { page } = readings[0] as Reading;
    const current = changedPages.get(page) ?? { page, readings };
    for (const key of (await rowsOf(current)).keys()) if (sought.has(key)) gain(key, current);
  }

  const change = (key: string, pages: Page[]): KeyChange<Row> => ({
    key,
    holders: pages.map((page) => holder(key, page)),
    left: (lost.get(key) ?? []).map(({ page }) => page),
    async former() {
      const earlier = [...(lost.get(key) ?? []), ...pages.flatMap(({ was }) => was ?? [])];
      const rows = await Promise.all(earlier.map(async (page) => (await rowsOf(page)).get(key)));
      return rows.filter((row) => row !== undefined);
    },
  });
  for (const [key, pages] of gained) yield change(key, [pages].flat());
  for (const key of coverage.allowsRemoval ? sought : []) if (!gained.has(key)) yield change(key, []);
}
