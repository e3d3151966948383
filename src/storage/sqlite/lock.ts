import { closeSync, openSync, rmSync, statSync } from 'node:fs';
import { SetupError } from '../../core/errors.js';
import { Connection, codeOf } from './connection.js';

export const OWNER_ONLY = 0o600;
export type Unlock = () => void;

/** SQLite gives its side files the same mode. An existing file is never opened here, as closing it would drop locks. */
export function createPrivately(path: string): void {
  try {
    closeSync(openSync(path, 'wx', OWNER_ONLY));
  } catch (error) {
    if (codeOf(error) !== 'EEXIST') throw error;
  }
}

/**
 * Takes a lock, or gives undefined if this process or another has it. It is the operating system's, taken by SQLite on
 * an empty file, so it dies with its process and holds across containers. `isTemporary` removes the file with the lock.
 */
export function tryLock(path: string, { isTemporary = false } = {}): Unlock | undefined {
  const inode = (): number | undefined => statSync(path, { throwIfNoEntry: false })?.ino;
  createPrivately(path);
  const opened = inode();
  // Without a short wait, two crawls that start together could refuse each other.
  const connection = new Connection(path, { busyTimeout: 100 });
  try {
    connection.exec('PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE');
  } catch (cause) {
    connection.close();
    if (codeOf(cause) === 'SQLITE_NOTADB')
      throw new SetupError(`The lock file ${path} is damaged. Delete it.`, { cause });
    if (codeOf(cause).startsWith('SQLITE_BUSY')) return undefined;
    if (inode() === opened) throw cause;
  }
  if (opened === undefined || inode() !== opened) {
    // Its last holder has removed the file meanwhile, so a lock on that one would keep nobody out.
    connection.close();
    return tryLock(path, { isTemporary });
  }
  return () => {
    // Windows cannot remove a file that is open.
    if (isTemporary && process.platform !== 'win32') rmSync(path, { force: true });
    connection.close();
  };
}
