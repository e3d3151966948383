import { chmodSync, existsSync, mkdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import type { Space, StateChange, Store } from '../../core/contracts/store.js';
import { SetupError } from '../../core/errors.js';
import { Connection, type Statement } from './connection.js';
import type { Unlock } from './lock.js';
import { createPrivately, OWNER_ONLY, tryLock } from './lock.js';
import { damaged, explain } from './problems.js';
import { ReadAhead } from './read-ahead.js';
import { formatOf, upgrade } from './schema.js';

const FILE_NAME = 'state.sqlite';
const SMALLEST_DATABASE = 512;
const PAGE_OF_ENTRIES = 200;

/**
 * All that a spider keeps between runs, in one SQLite file. Keys are stored as JSON, because libsql cuts text at a NUL
 * and replaces lone surrogates.
 */
export class StateFile implements Store {
  readonly path: string;
  /** For the frontier, whose tables are in the same file so that one transaction covers both. */
  readonly connection: Connection;
  readonly #readers = new Map<string, ReadAhead>();
  readonly #selectAfter: Statement<[string, Buffer]>;
  readonly #upsert: Statement;
  readonly #delete: Statement;
  #unlock: (() => void) | undefined;

  /** Creates the file if need be, and keeps other crawls off it until `close`. */
  static async open(stateDir: string): Promise<StateFile> {
    const path = resolve(stateDir, FILE_NAME);
    let unlock: Unlock | undefined;
    try {
      const isNewFolder = mkdirSync(dirname(path), { recursive: true, mode: 0o700 }) !== undefined;
      // The state holds cookies and tokens, which "git add ." must not pick up.
      if (isNewFolder) writeFileSync(resolve(stateDir, '.gitignore'), '*\n', { mode: OWNER_ONLY });
      unlock = tryLock(`${path}.lock`);
      if (unlock) return StateFile.openLocked(path, unlock);
    } catch (error) {
      unlock?.();
      throw explain(path, error);
    }
    throw new SetupError(
      `The state file ${path} is in use by another crawl. Wait for it to end, or give this one its own "stateDir".`,
    );
  }

  /** For a caller that keeps other crawls away itself, as an export does from the file beside it. */
  static openLocked(path: string, unlock?: Unlock): StateFile {
    if (existsSync(path)) checkSize(path);
    else createStateFile(path);
    const connection = connect(path);
    try {
      const format = formatOf(connection);
      // A file that came back from a cache or an archive may have lost its mode.
      for (const file of [path, `${path}-wal`, `${path}-shm`]) if (existsSync(file)) chmodSync(file, OWNER_ONLY);
      upgrade(connection, format);
      return new StateFile(connection, unlock);
    } catch (error) {
      connection.close();
      throw error;
    }
  }

  /** Takes no lock, so it works while a crawl runs. */
  static openReadOnly(stateDir: string, fileName = FILE_NAME): StateFile {
    const path = resolve(stateDir, fileName);
    const nothingYet = `There is no saved state at ${path}. Run the spider with "conditionalRequests" first, or check "stateDir".`;
    if (!existsSync(path)) throw new SetupError(nothingYet);
    checkSize(path);
    const connection = connect(path);
    try {
      connection.exec('PRAGMA query_only = ON');
      // Every format so far keeps its records in the same table.
      if (formatOf(connection) > 0) return new StateFile(connection);
      throw new SetupError(nothingYet);
    } catch (error) {
      connection.close();
      throw error;
    }
  }

  private constructor(connection: Connection, unlock?: () => void) {
    this.path = connection.path;
    this.connection = connection;
    this.#unlock = unlock;
    this.#selectAfter = connection.prepare(
      `SELECT key, value FROM records WHERE space = ? AND key > ? ORDER BY key LIMIT ${PAGE_OF_ENTRIES}`,
    );
    this.#upsert = connection.prepare(
      'INSERT INTO records VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET value = excluded.value',
    );
    this.#delete = connection.prepare('DELETE FROM records WHERE space = ? AND key = ?');
  }

  async get<T>(space: Space<T>, key: string): Promise<T | undefined> {
    const reader = this.#readers.get(space) ?? new ReadAhead(this.connection, space);
    this.#readers.set(space, reader);
    const value = reader.get(JSON.stringify(key));
    return value && this.decode<T>(() => deserialize(value));
  }

  async *entries<T>(space: Space<T>): AsyncIterable<[key: string, value: T]> {
    let last = '';
    for (let rows = this.#selectAfter.all(space, last); rows.length > 0; rows = this.#selectAfter.all(space, last)) {
      for (const [key, value] of rows) {
        last = key;
        yield this.decode<[string, T]>(() => [JSON.parse(key), deserialize(value)]);
      }
    }
  }

  async *keys(space: string): AsyncIterable<string[]> {
    // Each stored key is JSON, and one row is much cheaper to fetch than many.
    const sql = `SELECT '[' || group_concat(key) || ']', max(key)
      FROM (SELECT key FROM records WHERE space = ? AND key > ? ORDER BY key LIMIT ${PAGE_OF_ENTRIES})`;
    const select = this.connection.cached<[keys: string | null, last: string]>(sql);
    for (let [keys, last = ''] = select.get(space, '') ?? []; keys; [keys, last = ''] = select.get(space, last) ?? [])
      yield this.decode<string[]>(() => JSON.parse(keys as string));
  }

  async write(changes: readonly StateChange[]): Promise<void> {
    if (changes.length > 0) this.connection.transaction(() => this.apply(changes));
  }

  /** Writes within a transaction that the caller has begun. */
  apply(changes: readonly StateChange[]): void {
    for (const { space, key, value } of changes) {
      const storedKey = JSON.stringify(key);
      this.#readers.get(space)?.forget(storedKey);
      if (value === undefined) this.#delete.run(space, storedKey);
      else this.#upsert.run(space, storedKey, serialize(value));
    }
  }

  /** SQLite checks its own structure only, so damage within a value shows when the value is read. */
  decode<T>(read: () => T): T {
    try {
      return read();
    } catch (error) {
      throw damaged(this.path, error);
    }
  }

  close(): void {
    this.#readers.clear();
    this.connection.close();
    this.#unlock?.();
    this.#unlock = undefined;
  }
}

function connect(path: string): Connection {
  return new Connection(path, { attachAs: 'state', busyTimeout: 5000, explain: (error) => explain(path, error) });
}

/** Builds the file under another name, so that an empty one is never ours, however the process ends. */
function createStateFile(path: string): void {
  const draft = `${path}.new`;
  rmSync(draft, { force: true });
  for (const suffix of ['-wal', '-shm', '-journal'])
    for (const file of [draft, path]) rmSync(file + suffix, { force: true });
  createPrivately(draft);
  const connection = connect(draft);
  try {
    upgrade(connection, 0);
    // Closing would do this too, but would not say if it failed.
    connection.exec('PRAGMA state.wal_checkpoint(TRUNCATE)');
  } finally {
    connection.close();
  }
  renameSync(draft, path);
}

/** SQLite would take a file that was cut to nothing for a new one, and delete its write-ahead log. */
function checkSize(path: string): void {
  const { size } = statSync(path);
  if (size < SMALLEST_DATABASE) throw damaged(path, size === 0 ? 'it is empty' : `it has only ${size} bytes`);
}
