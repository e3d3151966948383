import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { SetupError } from '../../core/errors.js';
import { z } from '../../core/options.js';
import type { Baseline } from '../../core/outcome.js';
import { isJson } from './json.js';

const VERSION = 1;

/** What the next run must know about an export. It lies beside the file, since most crawls keep no state. */
export interface Note {
  crawl: string;
  /** What the name of the file being written adds to the export's, such as `.partial`. Empty for the export itself. */
  draft: string;
  /** How many rows that file had when it was closed. Absent while it is open, and so after a kill. */
  closedRows?: number;
  columns?: readonly string[];
  /** The draft was about to take the export's place. */
  promoting?: boolean;
  shared?: boolean;
  /** Only a development run has written the export. */
  rehearsal?: boolean;
  /** The export's size and time when such a run ended, which show that nobody has touched it since. */
  stamp?: string;
  /** Of the last accepted run that wrote the export. */
  baseline?: Baseline;
}

const noteShape = z.object({
  version: z.literal(VERSION),
  crawl: z.string(),
  draft: z.string().regex(/^(\.partial(-\d+)?)?$/),
});

/** A hidden file that belongs to an export. */
export function besideExport(path: string, role: string): string {
  return join(dirname(path), `.${basename(path)}.${role}`);
}

export function readNote(path: string): Note | undefined {
  const file = besideExport(path, 'reprise');
  if (!existsSync(file)) return undefined;
  const text = readFileSync(file, 'utf8');
  const note = isJson(text) ? JSON.parse(text) : undefined;
  if (noteShape.safeParse(note).success) return note;
  throw new SetupError(`${file} is damaged or from a newer Reprise. Upgrade, or check ${path} and delete that note.`);
}

export function writeNote(path: string, note: Note): void {
  const file = besideExport(path, 'reprise');
  writeFileSync(`${file}-new`, JSON.stringify({ ...note, version: VERSION }), { flush: true });
  renameSync(`${file}-new`, file);
}

export function removeNote(path: string): void {
  rmSync(besideExport(path, 'reprise'), { force: true });
}
