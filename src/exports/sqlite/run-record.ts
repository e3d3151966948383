import { SetupError } from '../../core/errors.js';
import type { Baseline } from '../../core/outcome.js';
import type { Connection } from './connection.js';

/** Version 1 lacks `merges`, `published` and `baseline`, and is read as it is. */
const VERSION = 2;

/** The latest crawl to write a table. It is kept in the database, so workers and resumed runs agree on it. */
export interface RunRecord {
  crawl: string;
  /** The export's table, or a draft that waits for an accepted run. */
  target: string;
  /** The draft's rows are to be merged into the table by key, instead of replacing it. */
  merges?: boolean;
  /** The crawl was accepted, and the table has its rows. */
  published?: boolean;
  /** Only a development run has written the table. */
  rehearsal: boolean;
  baseline?: Baseline;
}

export function readRun(database: Connection, table: string): RunRecord | undefined {
  if (!database.hasTable('_reprise_runs')) return undefined;
  const text = database.value<string>('SELECT run FROM _reprise_runs WHERE name = ?', table);
  const run: (RunRecord & { version: number }) | undefined = text === undefined ? undefined : JSON.parse(text);
  if (!run || run.version <= VERSION) return run;
  throw new SetupError(`${database.path} was written by a newer Reprise. Upgrade, or choose another path.`);
}

export function saveRun(database: Connection, table: string, run: RunRecord): void {
  database.exec('CREATE TABLE IF NOT EXISTS _reprise_runs (name TEXT PRIMARY KEY, run TEXT)');
  const text = JSON.stringify({ ...run, version: VERSION });
  database.run('INSERT OR REPLACE INTO _reprise_runs VALUES (?, ?)', table, text);
}
