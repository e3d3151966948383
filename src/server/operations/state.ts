import { createHash } from 'node:crypto';
import {
  closeSync,
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readdirSync,
  rmSync,
  statSync,
  utimesSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Database from 'libsql';
import { SetupError } from '../../index.js';
import { messageOf } from './call-error.js';

export const DAY_MS = 24 * 60 * 60 * 1000;
/** By then a spider's `maxAge` has made all its pages stale. */
const UNUSED_CRAWL_MS = 30 * DAY_MS;
const FORMAT = 1;
const TEMPORARY_PREFIX = 'reprise-server-';
const OWNER_LOCK = 'owner.sqlite';

export function digestOf(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 32);
}

/** The folder that `--state` names or, without it, one that lasts as long as the process. */
export class StateFolder {
  readonly #path: string;
  readonly #isTemporary: boolean;
  readonly #databases: Database.Database[] = [];

  constructor(path: string | undefined) {
    this.#isTemporary = path === undefined;
    this.#path = path ?? mkdtempSync(join(tmpdir(), TEMPORARY_PREFIX));
    try {
      mkdirSync(join(this.#path, 'crawls'), { recursive: true, mode: 0o700 });
    } catch (cause) {
      throw new SetupError(`The state folder ${this.#path} cannot be made: ${messageOf(cause)}`, { cause });
    }
    if (!this.#isTemporary) return;
    removeAbandonedFolders();
    this.openDatabase(OWNER_LOCK, 'CREATE TABLE owner (unused)', { isExclusive: true });
  }

  /** The `stateDir` of the spider with this name. Asking for it counts as a use. */
  crawlFolder(name: string): string {
    const folder = join(this.#path, 'crawls', name);
    if (existsSync(folder)) utimesSync(folder, new Date(), new Date());
    return folder;
  }

  removeUnusedCrawls(): void {
    for (const name of readdirSync(join(this.#path, 'crawls'))) {
      const folder = join(this.#path, 'crawls', name);
      if (Date.now() - statSync(folder).mtimeMs > UNUSED_CRAWL_MS) rmSync(folder, { recursive: true, force: true });
    }
  }

  /** An exclusive database stays locked until the process ends, however it ends. */
  openDatabase(name: string, schema: string, { isExclusive = false } = {}): Database.Database {
    const path = join(this.#path, name);
    try {
      // It holds callers' headers, and pages from behind their logins.
      if (!existsSync(path)) closeSync(openSync(path, 'a', 0o600));
      const database = new Database(path);
      this.#databases.push(database);
      database.exec(`PRAGMA busy_timeout = 2000; PRAGMA locking_mode = ${isExclusive ? 'EXCLUSIVE' : 'NORMAL'}`);
      const { user_version: format } = database.prepare('PRAGMA user_version').get() as { user_version: number };
      if (format > FORMAT) throw new Error('a newer Reprise wrote it');
      database.exec(`PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON`);
      database.exec(`BEGIN IMMEDIATE; ${schema}; PRAGMA user_version = ${FORMAT}; COMMIT`);
      return database;
    } catch (cause) {
      const reason = /locked/.test(messageOf(cause)) ? 'another server is using it' : messageOf(cause);
      throw new SetupError(`${path} cannot be opened: ${reason}. Choose another --state.`, { cause });
    }
  }

  close(): void {
    for (const database of this.#databases) database.close();
    if (this.#isTemporary) rmSync(this.#path, { recursive: true, force: true });
  }
}

/** A process that was killed leaves its temporary folder, with its callers' pages and headers, but not its lock on it. */
function removeAbandonedFolders(): void {
  for (const name of readdirSync(tmpdir()).filter((each) => each.startsWith(TEMPORARY_PREFIX))) {
    const folder = join(tmpdir(), name);
    try {
      const { uid } = lstatSync(folder);
      if (uid !== (process.getuid?.() ?? uid) || !existsSync(join(folder, OWNER_LOCK))) continue;
      const lock = new Database(join(folder, OWNER_LOCK));
      try {
        lock.exec('SELECT * FROM owner');
      } finally {
        lock.close();
      }
      rmSync(folder, { recursive: true, force: true });
    } catch {
      // Its server is running, or is just starting.
    }
  }
}
