import { SetupError } from '../../core/errors.js';
import { type Database, openDatabase } from './libsql.js';
import { explain } from './problems.js';

type Value = string | number | Uint8Array;

/** Rows are arrays. */
export interface Statement<Row = never> {
  run(...values: Value[]): void;
  get(...values: Value[]): Row | undefined;
  /** Holds native memory until the next garbage collection, so it is for pages of rows, not for single ones. */
  all(...values: Value[]): Row[];
}

/**
 * SQL on one file, with failures explained. libsql keeps a closed database's files open for as long as any of its
 * statements has not been collected, so the file is attached, as `state`, to an empty database and detached to close it.
 */
export class Connection {
  readonly path: string;
  readonly #database: Database = openDatabase(':memory:');
  #closed = false;

  constructor(path: string) {
    this.path = path;
    try {
      this.exec('PRAGMA busy_timeout = 5000');
      this.prepare('ATTACH ? AS state').run(path);
    } catch (error) {
      this.#database.close();
      throw error;
    }
  }

  exec(sql: string): void {
    this.#guard(() => this.#database.exec(sql));
  }

  prepare<Row = never>(sql: string): Statement<Row> {
    const statement = this.#guard(() => this.#database.prepare(sql));
    if (statement.reader) statement.raw();
    // Values go as one array, since libsql takes a lone Buffer for named parameters.
    return {
      run: (...values) => void this.#guard(() => statement.run(values)),
      get: (...values) => this.#guard(() => statement.get(values) as Row | undefined),
      all: (...values) => this.#guard(() => statement.all(values) as Row[]),
    };
  }

  transaction<T>(work: () => T): T {
    this.exec('BEGIN');
    try {
      const result = work();
      this.exec('COMMIT');
      return result;
    } catch (error) {
      // After some failures, a full disk among them, SQLite has rolled back by itself.
      if (this.#database.inTransaction) this.exec('ROLLBACK');
      throw error;
    }
  }

  close(): void {
    if (this.#closed) return;
    this.#closed = true;
    try {
      this.#database.exec('DETACH state');
    } catch {
      // A statement that failed half-way still holds the file. Its failure was reported, and every commit is saved.
    }
    this.#database.close();
  }

  #guard<T>(call: () => T): T {
    if (this.#closed) throw new SetupError(`The state file ${this.path} was used after its crawl had ended.`);
    try {
      return call();
    } catch (error) {
      throw explain(this.path, error);
    }
  }
}
