import { SetupError } from '../../core/errors.js';
import { codeOf, createPrivately, openDatabase } from './libsql.js';

/**
 * Keeps other crawls, in this process or another, off a state file until the returned function is called. The lock is
 * the operating system's, taken by SQLite on an empty file, so it dies with its process.
 */
export function lock(statePath: string): () => void {
  const path = `${statePath}.lock`;
  createPrivately(path);
  const database = openDatabase(path);
  try {
    // Without a short wait, two crawls that start together could refuse each other.
    database.exec('PRAGMA busy_timeout = 100; PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE');
  } catch (cause) {
    database.close();
    const code = codeOf(cause);
    if (code === 'SQLITE_NOTADB') throw new SetupError(`The lock file ${path} is damaged. Delete it.`, { cause });
    if (!code.startsWith('SQLITE_BUSY')) throw cause;
    throw new SetupError(
      `The state file ${statePath} is in use by another crawl. Wait for it to end, or give this one its own "stateDir".`,
    );
  }
  return () => void database.close();
}
