import { SetupError } from '../../core/errors.js';
import type { Baseline } from '../../run/judge.js';
import { type Connection, quoted, type SqlValue } from '../../storage/sqlite/connection.js';
import { DRAFT_ENDING } from '../writer.js';
import { type Cells, hasTable, ItemTable } from './item-table.js';

// Reads the records of runs and pages that SQLite exports of formats 1 and 2 kept in the database itself. Now only the columns are listed there.

const LAST_FORMAT = 2;
const PAGE_LISTS = ['_reprise_pages', '_reprise_pending'];

/** The latest crawl of an older release to write a table. */
export interface FormerRun {
  crawl: string;
  /** The export's table, or a draft that waited for an accepted run. */
  target: string;
  baseline?: Baseline;
}

export function readFormerRun(database: Connection, table: string): FormerRun | undefined {
  if (!hasTable(database, '_reprise_runs')) return undefined;
  const text = database.value<string>('SELECT run FROM _reprise_runs WHERE name = ?', table);
  const run: (FormerRun & { version: number }) | undefined = text === undefined ? undefined : JSON.parse(text);
  if (!run || run.version <= LAST_FORMAT) return run;
  throw new SetupError(`${database.path} was written by a newer Reprise. Upgrade, or choose another path.`);
}

/** The rows that `deleteGone` had traced to their pages, and those that waited in a draft to be merged. */
export function* formerRowsOf(
  database: Connection,
  table: string,
  key: readonly string[],
): Generator<{ page: string; rows: Cells[]; isAccepted: boolean }> {
  for (const list of PAGE_LISTS.filter((name) => hasTable(database, name))) {
    const isAccepted = list === '_reprise_pages';
    const whose = isAccepted ? 'target = ?1' : `instr(target, ?1 || '${DRAFT_ENDING}') = 1`;
    const target = database.value<string>(`SELECT target FROM ${list} WHERE ${whose} LIMIT 1`, table);
    if (target === undefined || !hasTable(database, target)) continue;
    const { columns } = database.transaction(() => new ItemTable(database, target, key));
    const cellOf = (field: string): string => `item.${quoted(columns.get(field) as string)}`;
    const identity = key.map((field) => `quote(${cellOf(field)})`).join(" || ',' || ");
    const sql = `SELECT list.page, ${[...columns.keys()].map(cellOf)} FROM ${quoted(target)} AS item
      JOIN ${list} AS list ON list.item = ${identity} WHERE list.target = ?`;
    const pages = new Map<string, Cells[]>();
    for (const [page, ...values] of database.prepare<[string, ...SqlValue[]]>(sql).all(target)) {
      const cell = (value: SqlValue = null): SqlValue =>
        Number.isSafeInteger(value) ? BigInt(value as number) : value;
      const rows = pages.get(page) ?? [];
      rows.push(new Map([...columns.keys()].map((field, index) => [field, cell(values[index])])));
      pages.set(page, rows);
    }
    for (const [page, rows] of pages) yield { page, rows, isAccepted };
  }
}

/** For when a run of this release has been published. */
export function forgetFormerRuns(database: Connection, table: string): void {
  if (hasTable(database, '_reprise_runs')) database.run('DELETE FROM _reprise_runs WHERE name = ?', table);
  for (const list of PAGE_LISTS.filter((name) => hasTable(database, name))) {
    database.run(`DELETE FROM ${list} WHERE target = ?1 OR instr(target, ?1 || '${DRAFT_ENDING}') = 1`, table);
  }
}
