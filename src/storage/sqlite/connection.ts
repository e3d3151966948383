import type Libsql from 'libsql';
import { SetupError } from '../../core/errors.js';
import { lazyPackage } from '../../util/lazy.js';

const libsql = lazyPackage<typeof Libsql>('libsql');
const MOST_STATEMENTS = 100;

/** libsql stores a JavaScript number as a float, and aborts the process on a boolean. */
export type SqlValue = string | number | bigint | Uint8Array | null;

/** Rows are arrays. */
export interface Statement<Row = never> {
  run(...values: SqlValue[]): void;
  get(...values: SqlValue[]): Row | undefined;
  /** Holds native memory until the next garbage collection, so it is for pages of rows, not for single ones. */
  all(...values: SqlValue[]): Row[];
}

export interface ConnectionOptions {
  /**
   * libsql keeps a closed database's files open until all its statements have been collected. With a name here, the
   * file is attached under that name to an empty database, and closing detaches it at once.
   */
  attachAs?: string;
  /** How long to wait for another writer, in milliseconds. */
  busyTimeout: number;
  /** Turns a failure into what the user is told. */
  explain?(error: unknown): unknown;
}

export function quoted(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

export function codeOf(error: unknown): string {
  return String((error as { code?: unknown } | undefined)?.code ?? '');
}

/** SQL on one file. */
export class Connection {
  readonly path: string;
  readonly #options: ConnectionOptions;
  readonly #database: Libsql.Database;
  readonly #statements = new Map<string, Statement<unknown>>();
  #isClosed = false;

  constructor(path: string, options: ConnectionOptions) {
    this.path = path;
    this.#options = options;
    this.#database = new (libsql())(options.attachAs ? ':memory:' : path);
    try {
      this.exec(`PRAGMA busy_timeout = ${options.busyTimeout}`);
      if (options.attachAs) this.run(`ATTACH ? AS ${options.attachAs}`, path);
    } catch (error) {
      this.#database.close();
      throw error;
    }
  }

  exec(sql: string): void {
    this.#guard(() => this.#database.exec(sql));
  }

  /** False if it fails. */
  attempt(sql: string): boolean {
    try {
      this.exec(sql);
      return true;
    } catch {
      return false;
    }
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

  run(sql: string, ...values: SqlValue[]): void {
    this.cached(sql).run(...values);
  }

  /** The first column of the first row. */
  value<T>(sql: string, ...values: SqlValue[]): T | undefined {
    return this.cached<[T]>(sql).get(...values)?.[0];
  }

  /** The first column of every row. */
  values<T>(sql: string, ...values: SqlValue[]): T[] {
    return this.cached<[T]>(sql)
      .all(...values)
      .map(([value]) => value);
  }

  transaction<T>(work: () => T): T {
    this.exec('BEGIN IMMEDIATE');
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
    if (this.#isClosed) return;
    // It fails if a statement that failed half-way still holds the file. That was reported, and every commit is saved.
    if (this.#options.attachAs) this.attempt(`DETACH ${this.#options.attachAs}`);
    this.#isClosed = true;
    this.#statements.clear();
    this.#database.close();
  }

  /** For SQL that is run again and again. */
  cached<Row>(sql: string): Statement<Row> {
    if (this.#statements.size >= MOST_STATEMENTS) this.#statements.clear();
    const statement = this.#statements.get(sql) ?? this.prepare(sql);
    this.#statements.set(sql, statement);
    return statement as Statement<Row>;
  }

  #guard<T>(call: () => T): T {
    if (this.#isClosed) throw new SetupError(`${this.path} was used after its crawl had ended.`);
    try {
      return call();
    } catch (error) {
      throw this.#options.explain?.(error) ?? error;
    }
  }
}
