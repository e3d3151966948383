import { randomUUID } from 'node:crypto';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { keyOf, requiredKeyOf } from '../../items/key.js';
import type { KeyChange, KeyedRow } from '../../items/key-changes.js';
import { bytesOf, fieldsOf, toCell } from '../../items/values.js';
import type { Baseline } from '../../run/judge.js';
import { Connection, quoted, type SqlValue } from '../../storage/sqlite/connection.js';
import {
  DRAFT_ENDING,
  freeLabel,
  type Start,
  type Target,
  type Writer,
  type WriterPlan,
  wrongKind,
} from '../writer.js';
import { type FormerRun, forgetFormerRuns, formerRowsOf, readFormerRun } from './former-runs.js';
import { type Cells, COLUMN_RECORDS, dropTable, hasRows, hasTable, ItemTable, renameTable } from './item-table.js';

/** SQLite allows 2,000, and the user may add some. */
const MAX_FIELDS = 1900;
const BUSY_TIMEOUT_MS = 30_000;
const CHANGES_AT_ONCE = 500;
/** Exists while the write-ahead log is ours and not the user's choice, which other workers and later runs must know too. */
const OUR_LOG = '_reprise_wal';
/** Names a row that has no key of its own, so that `deleteGone` can find it again. */
export const MADE_UP_KEY = '_id';

export interface TableSettings {
  table: string;
  key: readonly string[];
  deleteGone: boolean;
}

export interface TableRow extends KeyedRow {
  cells: Cells;
}

/** Writes an export that is a table in a SQLite database, and touches nothing else there. */
export class TableWriter implements Writer<TableRow> {
  readonly name: string;
  readonly draftName: string;
  readonly formerBaseline: Baseline | undefined;
  /** The greatest row id of the table that is being written. */
  position = 0;
  readonly #database: Connection;
  readonly #plan: WriterPlan;
  readonly #settings: TableSettings;
  readonly #draft: string;
  readonly #fields = new Set<string>();
  readonly #former: FormerRun | undefined;
  #target = '';
  #loaded: { table: ItemTable; dataVersion: number | undefined } | undefined;

  constructor(plan: WriterPlan, settings: TableSettings) {
    this.#plan = plan;
    this.#settings = settings;
    this.#draft = settings.table + DRAFT_ENDING;
    this.name = `The table "${settings.table}" in ${plan.path}`;
    this.draftName = `the table "${this.#draft}"`;
    this.#database = new Connection(plan.path, { busyTimeout: BUSY_TIMEOUT_MS });
    try {
      // With this, a user's view does not stand in the way of replacing the table under it.
      this.#database.exec('PRAGMA legacy_alter_table = ON');
      this.#former = readFormerRun(this.#database, settings.table);
    } catch (error) {
      this.#database.close();
      throw String(error).includes('not a database') ? wrongKind(plan.path, 'a SQLite database') : error;
    }
    this.formerBaseline = this.#former?.baseline;
  }

  hasRows(): boolean {
    return hasRows(this.#database, this.#settings.table);
  }

  encode(item: unknown): TableRow {
    const { key: keyFields } = this.#settings;
    const fields = new Map(fieldsOf(item));
    if (fields.size === 0) throw new TypeError('The item cannot be written: it has no fields.');
    if (keyFields[0] === MADE_UP_KEY && !fields.has(MADE_UP_KEY)) fields.set(MADE_UP_KEY, randomUUID());
    const { isAddedTo, plainUrl } = this.#plan;
    const key = (keyFields.length > 0 && (isAddedTo ? requiredKeyOf : keyOf)(fields, keyFields, plainUrl)) || '';
    const unseen = [...fields.keys()].filter((field) => !this.#fields.has(field));
    if (this.#fields.size + unseen.length > MAX_FIELDS) {
      throw new TypeError(`The item would take the table past ${MAX_FIELDS} columns.`);
    }
    const cells: Cells = new Map([...fields].map(([field, value]) => [field, toSql(value)]));
    // The key's index lets rows share NULL, but not an empty text.
    for (const field of key === '' ? keyFields : []) if (cells.get(field) === '') cells.set(field, null);
    for (const field of unseen) this.#fields.add(field);
    return { key, cells };
  }

  keyOf({ key }: TableRow): string {
    return key;
  }

  valuesOf({ cells }: TableRow): Iterable<unknown> {
    return cells.values();
  }

  wasDrafting(): boolean {
    return this.#former?.crawl === this.#plan.crawl && this.#former.target !== this.#settings.table;
  }

  begin(target: Target, start: Start): void {
    const database = this.#database;
    this.#target = target === 'draft' ? this.#draft : this.#settings.table;
    this.#loaded = undefined;
    this.#startWriteAheadLog();
    // An older release numbered its drafts.
    const former = this.wasDrafting() && this.#former?.target;
    if (target === 'draft') {
      database.transaction(() => {
        if (start === 'empty') dropTable(database, this.#draft);
        else if (former && former !== this.#draft && hasTable(database, former))
          renameTable(database, former, this.#draft);
      });
    }
    this.#write((table) => start !== 'end' && table.deleteAfter(start === 'empty' ? 0 : start));
  }

  add(rows: readonly TableRow[]): void {
    this.#write((table) => {
      for (const { cells } of rows) table.upsert(cells);
    });
  }

  /** One transaction, so that a reader never sees half of a run. */
  async merge(changes: AsyncIterable<KeyChange<TableRow>>): Promise<void> {
    const database = this.#database;
    this.#startWriteAheadLog();
    database.exec('BEGIN IMMEDIATE');
    try {
      const table = this.#table(this.#settings.table);
      let count = 0;
      for await (const { key, row, former } of changes) {
        // Rows with no key are from when the table was replaced, and cannot be found again.
        if (key === '') continue;
        for (const { cells } of former) {
          if (row) table.respell(cells, row.cells);
          else if (this.#settings.deleteGone) table.delete(cells);
        }
        if (row) table.upsert(row.cells);
        if (++count % CHANGES_AT_ONCE === 0) await nextTurn();
      }
      forgetFormerRuns(database, this.#settings.table);
      database.exec('COMMIT');
    } catch (error) {
      database.attempt('ROLLBACK');
      throw error;
    }
  }

  *formerRows(): Iterable<{ page: string; rows: TableRow[]; isAccepted: boolean }> {
    const { table, key } = this.#settings;
    for (const { page, rows, isAccepted } of formerRowsOf(this.#database, table, key)) {
      const keyed = rows.map((cells) => ({ key: requiredKeyOf(cells, key, this.#plan.plainUrl), cells }));
      yield { page, rows: keyed, isAccepted };
    }
  }

  promote(): void {
    const database = this.#database;
    const { table } = this.#settings;
    // Otherwise emptying the table would delete the user's rows that refer to it. SQLite ignores this in a transaction.
    database.exec('PRAGMA foreign_keys = OFF');
    database.transaction(() => {
      forgetFormerRuns(database, table);
      if (isReferredToByConstraint(database, table)) {
        database.exec(`DELETE FROM ${quoted(table)}`);
        this.#table(table).copyFrom(this.#table(this.#draft));
        return dropTable(database, this.#draft);
      }
      const theirs = database.values<string>(
        `SELECT sql FROM sqlite_master WHERE tbl_name = ? COLLATE NOCASE AND type IN ('index', 'trigger')
         AND sql IS NOT NULL AND name NOT GLOB '_reprise_*'`,
        table,
      );
      renameTable(database, this.#draft, table);
      // Names the key's index after the table.
      this.#table(table);
      for (const sql of theirs.filter((one) => !database.attempt(one))) {
        this.#plan.logger.warn(`${this.#plan.path}: this no longer fits the table "${table}" and was dropped: ${sql}`);
      }
    });
  }

  dropDraft(): void {
    if (hasTable(this.#database, this.#draft)) this.#database.transaction(() => dropTable(this.#database, this.#draft));
  }

  keepCopy(): string {
    const { table } = this.#settings;
    const copy = `${table}.${freeLabel((label) => hasTable(this.#database, `${table}.${label}`))}`;
    this.#database.exec(`CREATE TABLE ${quoted(copy)} AS SELECT * FROM ${quoted(table)}`);
    return `the table "${copy}"`;
  }

  /** Leaves one self-contained file, unless someone else still has it open or the user keeps it in WAL mode. */
  close(): void {
    const database = this.#database;
    database.attempt('PRAGMA busy_timeout = 0');
    const isLogEnded = database.attempt(`SELECT 1 FROM ${OUR_LOG}`) && database.attempt('PRAGMA journal_mode = DELETE');
    database.attempt(isLogEnded ? `DROP TABLE ${OUR_LOG}` : 'PRAGMA wal_checkpoint(TRUNCATE)');
    database.close();
  }

  #write(work: (table: ItemTable) => void): void {
    const known = this.#loaded;
    // A rollback takes new columns with it, and another worker may add some.
    this.#loaded = undefined;
    this.#loaded = this.#database.transaction(() => {
      const dataVersion = this.#database.value<number>('PRAGMA data_version');
      const table = known && known.dataVersion === dataVersion ? known.table : this.#table(this.#target);
      work(table);
      this.position = table.lastRowId;
      return { table, dataVersion };
    });
  }

  #table(name: string): ItemTable {
    return new ItemTable(this.#database, name, this.#settings.key);
  }

  /** Lets readers in while the crawl writes, and spares a disk flush for each page. */
  #startWriteAheadLog(): void {
    const database = this.#database;
    database.transaction(() => {
      database.exec(COLUMN_RECORDS);
      if (database.value('PRAGMA journal_mode') !== 'wal') database.exec(`CREATE TABLE IF NOT EXISTS ${OUR_LOG} (_)`);
    });
    // SQLite does not wait here when several workers ask at once. One of them succeeds, for all.
    if (database.attempt('PRAGMA journal_mode = WAL')) database.exec('PRAGMA synchronous = NORMAL');
  }
}

function toSql(value: unknown): SqlValue {
  const bytes = bytesOf(value);
  if (bytes) return Buffer.from(bytes);
  const cell = toCell(value);
  if (typeof cell === 'boolean' || Number.isSafeInteger(cell)) return BigInt(cell as boolean | number);
  return typeof cell === 'bigint' && BigInt.asIntN(64, cell) !== cell ? cell.toString() : cell;
}

/** A foreign key needs the PRIMARY KEY or UNIQUE that the user declared the table with, which a draft does not have. */
function isReferredToByConstraint(database: Connection, name: string): boolean {
  const sql = `SELECT 1 FROM sqlite_master AS child, pragma_foreign_key_list(child.name) AS link
    WHERE child.type = 'table' AND link."table" = ?1 COLLATE NOCASE AND (
      EXISTS (SELECT 1 FROM pragma_table_info(?1) WHERE pk) OR EXISTS (SELECT 1 FROM pragma_index_list(?1) WHERE origin = 'u'))`;
  return database.value(sql, name) === 1;
}
