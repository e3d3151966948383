import { SetupError } from '../../core/errors.js';
import type { Connection } from './connection.js';

/** "Rprs", in SQLite's header. */
const APPLICATION_ID = 0x52707273;

/** Step n turns format n into format n + 1. A released step is never edited; add another. */
const MIGRATIONS = [
  `CREATE TABLE state.records (space TEXT NOT NULL, key TEXT NOT NULL, value BLOB NOT NULL, PRIMARY KEY (space, key));
   CREATE TABLE state.crawl (
     id TEXT NOT NULL,
     seeded INTEGER NOT NULL DEFAULT 0,
     scheduled INTEGER NOT NULL DEFAULT 0,
     totals TEXT NOT NULL DEFAULT '{}',
     done TEXT NOT NULL DEFAULT '[]'
   );
   CREATE TABLE state.queue (
     id INTEGER PRIMARY KEY,
     host TEXT NOT NULL,
     priority REAL NOT NULL,
     not_before REAL NOT NULL DEFAULT 0,
     failed INTEGER NOT NULL DEFAULT 0,
     blocked INTEGER NOT NULL DEFAULT 0,
     key TEXT NOT NULL,
     request BLOB NOT NULL
   );
   CREATE TABLE state.seen (key TEXT PRIMARY KEY) WITHOUT ROWID;
   CREATE TABLE state.pauses (host TEXT PRIMARY KEY, paused_until REAL NOT NULL, closed_until REAL NOT NULL) WITHOUT ROWID;`,
  // Records gained optional fields and new spaces. The tables stay, and the number keeps older releases out.
  '',
  // Lists of item keys became data sets, which each take over their own when they are first opened.
  '',
];

export const FORMAT = MIGRATIONS.length;

/** 0 for an empty file. Only reads, so a file that is refused stays as it was. */
export function formatOf(connection: Connection): number {
  const number = (sql: string): number | undefined => connection.prepare<[number]>(sql).get()?.[0];
  const application = number('PRAGMA state.application_id');
  const format = number('PRAGMA state.user_version') ?? 0;
  if (application === 0 && format === 0 && number('SELECT count(*) FROM state.sqlite_schema') === 0) return 0;
  if (application !== APPLICATION_ID) {
    throw new SetupError(
      `${connection.path} is another program's database, not a Reprise state file. Move it away, or choose another "stateDir".`,
    );
  }
  if (format <= FORMAT) return format;
  throw new SetupError(
    `The state file ${connection.path} was written by a newer Reprise (format ${format}; this one reads up to ${FORMAT}). ` +
      'Upgrade reprise-crawler, or choose another "stateDir".',
  );
}

/** Readies a file of the given format for writing, and brings it up to date. */
export function upgrade(connection: Connection, format: number): void {
  if (format === 0) connection.exec('PRAGMA state.auto_vacuum = INCREMENTAL');
  // With these, a commit survives the death of the process without waiting for the disk.
  connection.exec(`PRAGMA state.journal_mode = WAL; PRAGMA state.synchronous = NORMAL;
    PRAGMA state.cache_size = -16000; PRAGMA wal_autocheckpoint = 8000`);
  if (format === FORMAT) return;
  connection.transaction(() => {
    for (const step of MIGRATIONS.slice(format)) connection.exec(step);
    connection.exec(`PRAGMA state.application_id = ${APPLICATION_ID}; PRAGMA state.user_version = ${FORMAT}`);
  });
}
