import type Database from 'libsql';
import { lazyPackage } from '../../util/lazy.js';

const libsql = lazyPackage<typeof Database>('libsql');
const BUSY_TIMEOUT_MS = 30_000;
const MOST_STATEMENTS = 100;
/** Exists while the write-ahead log is ours and not the user's choice, which other workers and later runs must know too. */
const OUR_LOG = '_reprise_wal';

/** libsql stores a JavaScript number as a float, and aborts the process on a boolean. */
export type SqlValue = string | number | bigint | Buffer | null;

export function quoted(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

export class Connection {
  readonly path: string;
  readonly #database: Database.Database;
  readonly #statements = new Map<string, Database.Statement<[SqlValue[]]>>();

  constructor(path: string) {
    this.path = path;
    this.#database = new (libsql())(path);
    // With legacy_alter_table, a user's view does not stand in the way of replacing the table under it.
    this.exec(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}; PRAGMA legacy_alter_table = ON`);
  }

  /** Lets readers in while the crawl writes, and spares a disk flush for each page. */
  startWriteAheadLog(): void {
    this.transaction(() => {
      if (this.value('PRAGMA journal_mode') !== 'wal') this.exec(`CREATE TABLE IF NOT EXISTS ${OUR_LOG} (_)`);
    });
    // SQLite does not wait here when several workers ask at once. One of them succeeds, for all.
    if (this.attempt('PRAGMA journal_mode = WAL')) this.exec('PRAGMA synchronous = NORMAL');
  }

  hasTable(name: string): boolean {
    return this.value("SELECT 1 FROM sqlite_master WHERE type = 'table' AND name = ? COLLATE NOCASE", name) === 1;
  }

  exec(sql: string): void {
    this.#database.exec(sql);
  }

  attempt(sql: string): boolean {
    try {
      this.exec(sql);
      return true;
    } catch {
      return false;
    }
  }

  run(sql: string, ...values: SqlValue[]): void {
    this.#prepared(sql).run(values);
  }

  /** The first column of the first row. */
  value<T>(sql: string, ...values: SqlValue[]): T | undefined {
    return (this.#prepared(sql).raw(true).get(values) as T[] | undefined)?.[0];
  }

  /** The first column of every row. */
  values<T>(sql: string, ...values: SqlValue[]): T[] {
    return (this.#prepared(sql).raw(true).all(values) as [T][]).map(([value]) => value);
  }

  transaction<T>(work: () => T): T {
    this.exec('BEGIN IMMEDIATE');
    try {
      const result = work();
      this.exec('COMMIT');
      return result;
    } catch (error) {
      this.attempt('ROLLBACK');
      throw error;
    }
  }

  /** Leaves one self-contained file, unless someone else still has it open or the user keeps it in WAL mode. */
  close(): void {
    this.exec('PRAGMA busy_timeout = 0');
    const isLogEnded = this.attempt(`SELECT 1 FROM ${OUR_LOG}`) && this.attempt('PRAGMA journal_mode = DELETE');
    this.attempt(isLogEnded ? `DROP TABLE ${OUR_LOG}` : 'PRAGMA wal_checkpoint(TRUNCATE)');
    this.#statements.clear();
    this.#database.close();
  }

  #prepared(sql: string): Database.Statement<[SqlValue[]]> {
    if (this.#statements.size >= MOST_STATEMENTS) this.#statements.clear();
    const statement = this.#statements.get(sql) ?? this.#database.prepare<[SqlValue[]]>(sql);
    this.#statements.set(sql, statement);
    return statement;
  }
}
