import { randomUUID } from 'node:crypto';
import type { CrawlEnd } from '../../core/contracts/items.js';
import { digest } from '../../core/fingerprint.js';
import type { Baseline } from '../../core/outcome.js';
import { bytesOf, fieldsOf, keyValues, toCell } from '../../items/values.js';
import { type Destination, type ExportPlan, type PageRows, planAside, preparePath, wrongKind } from '../destination.js';
import { inUse, tryLock, type Unlock } from '../files/lock.js';
import { Connection, type SqlValue } from './connection.js';
import { hasRows, type Row } from './item-table.js';
import { readRun } from './run-record.js';
import { TableRun } from './table-run.js';

/** SQLite allows 2,000, and the user may add some. */
const MAX_FIELDS = 1900;
/** Names a row that has no key of its own, so that `deleteGone` can find it again. */
const MADE_UP_KEY = '_id';

interface SqliteSettings {
  key: readonly string[];
  deleteGone: boolean;
  table: string;
}

export function openSqliteExport(plan: ExportPlan, settings: SqliteSettings): Destination<Row> {
  const database = new Connection(preparePath(plan.path));
  try {
    const last = readRun(database, settings.table);
    const isOurs = last?.rehearsal || last?.crawl === plan.crawl.id;
    if (!plan.isDevelopment || isOurs || !hasRows(database, settings.table)) {
      return new SqliteExport(database, plan, settings);
    }
  } catch (error) {
    database.close();
    throw String(error).includes('not a database') ? wrongKind(plan.path, 'a SQLite database') : error;
  }
  database.close();
  return openSqliteExport(planAside(plan), settings);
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
  readonly #isKeyMadeUp: boolean;
  readonly #run: TableRun;
  readonly #fields: Set<string>;
  #unlock: Unlock | undefined;

  constructor(database: Connection, plan: ExportPlan, settings: SqliteSettings) {
    this.#database = database;
    this.#plan = plan;
    this.#settings = settings;
    const isKeyMadeUp = settings.deleteGone && settings.key.length === 0;
    this.#isKeyMadeUp = isKeyMadeUp;
    database.startWriteAheadLog();
    try {
      [this.#run, this.#fields] = database.transaction(() => {
        this.#lock();
        const run = new TableRun(database, plan, {
          ...settings,
          isKeyMadeUp,
          key: isKeyMadeUp ? [MADE_UP_KEY] : settings.key,
        });
        if (plan.resumable) this.position = run.lastRowId;
        return [run, new Set(run.fields)];
      });
    } catch (error) {
      this.#unlock?.();
      throw error;
    }
    this.tracksPages = settings.deleteGone || this.#run.pagesInDoubt.size > 0;
  }

  get baseline(): Baseline | undefined {
    return this.#run.baseline;
  }

  awaits(page: { key: string; gone: boolean }): boolean {
    return (page.gone && this.tracksPages) || this.#run.pagesInDoubt.has(page.key);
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
    if (this.#isKeyMadeUp) row.set(MADE_UP_KEY, row.get(MADE_UP_KEY) ?? randomUUID());
    for (const field of unseen) this.#fields.add(field);
    return row;
  }

  write(batch: PageRows<Row>): void {
    try {
      this.#database.transaction(() => {
        this.#run.write(batch);
        if (this.#plan.resumable) this.position = this.#run.lastRowId;
      });
    } catch (error) {
      this.#run.forget();
      throw error;
    }
  }

  close(end: CrawlEnd): void {
    const database = this.#database;
    try {
      // SQLite ignores this within a transaction.
      if (database.transaction(() => this.#run.replaces)) database.exec('PRAGMA foreign_keys = OFF');
      database.transaction(() => this.#run.end(end));
    } finally {
      this.#unlock?.();
      database.close();
    }
  }

  /** Taken within the first transaction, so that a worker which finds it taken can read whose crawl has it. */
  #lock(): void {
    const { crawl, adds, isByHand } = this.#plan;
    const { table } = this.#settings;
    if (isByHand && adds) return;
    // One for each table, since crawls may share a database.
    const subject = `${this.#database.path}.${digest(table.toLowerCase()).slice(0, 8)}`;
    this.#unlock = tryLock(subject, false);
    const isShared = crawl.worker !== undefined && readRun(this.#database, table)?.crawl === crawl.id;
    if (!this.#unlock && !isShared) throw inUse(this.#plan.path, subject);
  }
}
