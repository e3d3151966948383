import { randomUUID } from 'node:crypto';
import type { CrawlEnd } from '../../core/contracts/items.js';
import { SetupError } from '../../core/errors.js';
import { isAccepted } from '../../core/outcome.js';
import {
  type Destination,
  type ExportPlan,
  numberedNames,
  type PageRows,
  planAside,
  preparePath,
  wrongKind,
} from '../destination.js';
import { bytesOf, fieldsOf, keyValues, toCell } from '../values.js';
import { Connection, type SqlValue } from './connection.js';
import { BOOKKEEPING, dropTable, hasRows, ItemTable, type Row, tableExists } from './item-table.js';

const VERSION = 1;
/** SQLite allows 2,000, and the user may add some. */
const MAX_FIELDS = 1900;
/** Names a row that has no key of its own, so that `deleteGone` can find it again. */
const MADE_UP_KEY = '_id';

interface SqliteSettings {
  key: readonly string[];
  deleteGone: boolean;
  table: string;
}

/** The latest crawl to write a table. It is kept in the database, so workers and resumed runs agree on it. */
interface Run {
  version: number;
  crawl: string;
  /** The export's table, or a draft that is to replace it. */
  target: string;
  /** Only a development run has written the table. */
  rehearsal: boolean;
}

export function openSqliteExport(plan: ExportPlan, settings: SqliteSettings): Destination<Row> {
  const database = new Connection(preparePath(plan.path));
  try {
    const last = readRun(database, plan.path, settings.table);
    const isOurs = last?.rehearsal || last?.crawl === plan.crawl.id;
    if (!plan.rehearsal || isOurs || !hasRows(database, settings.table)) {
      return new SqliteExport(database, plan, settings);
    }
  } catch (error) {
    database.close();
    throw String(error).includes('not a database') ? wrongKind(plan.path, 'a SQLite database') : error;
  }
  database.close();
  return openSqliteExport(planAside(plan), settings);
}

function readRun(database: Connection, path: string, table: string): Run | undefined {
  if (!tableExists(database, '_reprise_runs')) return undefined;
  const text = database.value<string>('SELECT run FROM _reprise_runs WHERE name = ?', table);
  const run: Run | undefined = text === undefined ? undefined : JSON.parse(text);
  if (!run || run.version <= VERSION) return run;
  throw new SetupError(`${path} was written by a newer Reprise. Upgrade, or choose another path.`);
}

function toSql(value: unknown): SqlValue {
  const bytes = bytesOf(value);
  if (bytes) return Buffer.from(bytes);
  const cell = toCell(value);
  if (typeof cell === 'boolean' || Number.isSafeInteger(cell)) return BigInt(cell as boolean | number);
  return typeof cell === 'bigint' && BigInt.asIntN(64, cell) !== cell ? cell.toString() : cell;
}

class SqliteExport implements Destination<Row> {
  readonly tracksPages: boolean;
  position = 0;
  readonly #database: Connection;
  readonly #plan: ExportPlan;
  readonly #settings: SqliteSettings;
  readonly #key: readonly string[];
  readonly #fields: Set<string>;
  #loaded: { table: ItemTable; dataVersion: number | undefined } | undefined;

  constructor(database: Connection, plan: ExportPlan, settings: SqliteSettings) {
    this.#database = database;
    this.#plan = plan;
    this.#settings = settings;
    this.tracksPages = settings.deleteGone;
    this.#key = settings.deleteGone && settings.key.length === 0 ? [MADE_UP_KEY] : settings.key;
    database.startWriteAheadLog();
    const table = database.transaction(() => this.#begin());
    this.#fields = new Set(table.fields);
    if (this.tracksPages && table.hasRowsButNoPages) {
      plan.logger.warn(
        `${plan.path}: deleteGone cannot delete the rows written without it. To write them anew, run once with append: false and replayItems.`,
      );
    }
  }

  encode(item: unknown): Row {
    const fields = fieldsOf(item);
    keyValues(fields, this.#settings.key);
    if (fields.size === 0) throw new TypeError('The item cannot be written: it has no fields.');
    const unseen = [...fields.keys()].filter((field) => !this.#fields.has(field));
    if (this.#fields.size + unseen.length > MAX_FIELDS) {
      throw new TypeError(`The item would take the table past ${MAX_FIELDS} columns.`);
    }
    const row: Row = new Map([...fields].map(([field, value]) => [field, toSql(value)]));
    if (this.#key !== this.#settings.key) row.set(MADE_UP_KEY, row.get(MADE_UP_KEY) ?? randomUUID());
    for (const field of unseen) this.#fields.add(field);
    return row;
  }

  write({ rows, unchanged, page }: PageRows<Row>): void {
    try {
      this.#database.transaction(() => {
        const table = this.#table();
        for (const row of rows) table.upsert(row);
        if (page && this.tracksPages) table.assign(page, [...rows, ...unchanged], this.#key !== this.#settings.key);
        if (this.#plan.resumable) this.position = table.lastRowId;
      });
    } catch (error) {
      // New columns were rolled back too.
      this.#loaded = undefined;
      throw error;
    }
  }

  close({ outcome, finished }: CrawlEnd): void {
    try {
      this.#database.transaction(() => {
        const table = this.#table();
        // Not sooner, since a row may turn up on another page later in the crawl.
        if (this.tracksPages && isAccepted(outcome)) table.deleteRowsOfGonePages();
        if (table.name === this.#settings.table) return;
        if (isAccepted(outcome)) this.#promote(table);
        else this.#leaveDraft(table, finished);
      });
    } finally {
      this.#database.close();
    }
  }

  #begin(): ItemTable {
    const database = this.#database;
    const { crawl, adds, rehearsal, storedPosition } = this.#plan;
    const { table: name } = this.#settings;
    database.exec(`CREATE TABLE IF NOT EXISTS _reprise_runs (name TEXT PRIMARY KEY, run TEXT); ${BOOKKEEPING}`);
    const last = this.#run();
    const continues = last?.crawl === crawl.id;
    if (continues) {
      this.#saveRun({ ...last, rehearsal: last.rehearsal && rehearsal });
    } else {
      if (last?.rehearsal) dropTable(database, name);
      const target = !adds && hasRows(database, name) ? this.#drafts().free : name;
      this.#saveRun({ version: VERSION, crawl: crawl.id, target, rehearsal });
    }
    const table = this.#table();
    if (continues && storedPosition !== undefined) table.deleteAfter(storedPosition);
    if (this.#plan.resumable) this.position = table.lastRowId;
    return table;
  }

  /** Read again whenever another worker has written, since it may have added a column or put the draft in place. */
  #table(): ItemTable {
    const dataVersion = this.#database.value<number>('PRAGMA data_version');
    if (!this.#loaded || this.#loaded.dataVersion !== dataVersion) {
      const run = this.#run();
      const target = run?.crawl === this.#plan.crawl.id ? run.target : this.#loaded?.table.name;
      this.#loaded = { table: new ItemTable(this.#database, target ?? this.#settings.table, this.#key), dataVersion };
    }
    return this.#loaded.table;
  }

  #promote(draft: ItemTable): void {
    const { table } = this.#settings;
    const { taken } = this.#drafts();
    for (const sql of draft.replace(table)) {
      this.#plan.logger.warn(`${this.#plan.path}: this no longer fits the table "${table}" and was dropped: ${sql}`);
    }
    for (const superseded of taken) dropTable(this.#database, superseded);
    this.#saveRun({ version: VERSION, crawl: this.#plan.crawl.id, target: table, rehearsal: false });
    this.#loaded = undefined;
    this.#table();
  }

  #leaveDraft(draft: ItemTable, finished: boolean): void {
    const reason = finished ? 'the run failed' : 'the crawl did not finish';
    const kept = `The table "${this.#settings.table}" in ${this.#plan.path} is left as it was, since ${reason}.`;
    const isEmpty = !hasRows(this.#database, draft.name);
    if (isEmpty) dropTable(this.#database, draft.name);
    this.#plan.logger.warn(isEmpty ? kept : `${kept} This run's items are in the table "${draft.name}".`);
  }

  #drafts(): { taken: string[]; free: string } {
    return numberedNames(`${this.#settings.table}.partial`, (name) => tableExists(this.#database, name));
  }

  #run(): Run | undefined {
    return readRun(this.#database, this.#plan.path, this.#settings.table);
  }

  #saveRun(run: Run): void {
    this.#database.run('INSERT OR REPLACE INTO _reprise_runs VALUES (?, ?)', this.#settings.table, JSON.stringify(run));
  }
}
