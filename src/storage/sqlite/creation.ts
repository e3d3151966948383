import { renameSync, rmSync, statSync } from 'node:fs';
import { Connection } from './connection.js';
import { createPrivately } from './libsql.js';
import { damaged } from './problems.js';
import { upgrade } from './schema.js';

const SMALLEST_DATABASE = 512;

/** Builds the file under another name, so that an empty one is never ours, however the process ends. */
export function createStateFile(path: string): void {
  const draft = `${path}.new`;
  rmSync(draft, { force: true });
  for (const suffix of ['-wal', '-shm', '-journal'])
    for (const file of [draft, path]) rmSync(file + suffix, { force: true });
  createPrivately(draft);
  const connection = new Connection(draft);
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
export function checkSize(path: string): void {
  const { size } = statSync(path);
  if (size < SMALLEST_DATABASE) throw damaged(path, size === 0 ? 'it is empty' : `it has only ${size} bytes`);
}
