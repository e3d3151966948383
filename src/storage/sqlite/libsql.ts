import { closeSync, openSync } from 'node:fs';
import { createRequire } from 'node:module';
import type Libsql from 'libsql';

export type Database = Libsql.Database;

export const OWNER_ONLY = 0o600;

/** Loads libsql on first use: most crawls keep no state. */
export function openDatabase(path: string): Database {
  const Driver: typeof Libsql = createRequire(import.meta.url)('libsql');
  return new Driver(path);
}

/** SQLite gives its side files the same mode. An existing file is never opened here, as closing it would drop locks. */
export function createPrivately(path: string): void {
  try {
    closeSync(openSync(path, 'wx', OWNER_ONLY));
  } catch (error) {
    if (codeOf(error) !== 'EEXIST') throw error;
  }
}

export function codeOf(error: unknown): string {
  return String((error as { code?: unknown } | undefined)?.code ?? '');
}
