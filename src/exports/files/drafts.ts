import { existsSync, renameSync, rmSync } from 'node:fs';
import { numberedNames } from '../destination.js';
import { headOf, withFile } from './io.js';
import { type Note, writeNote } from './note.js';
import { type FileFormat, RowFile } from './row-file.js';

/** Makes whole the file that the last run wrote, and cuts off the rows of pages that were not stored as done. */
export function recover<Row>(path: string, note: Note, format: FileFormat<Row>, storedRows: number | undefined): Note {
  const draft = note.promoting && !existsSync(path + note.draft) ? '' : note.draft;
  const torn = note.closedRows === undefined;
  // After a clean stop that left nothing over, rows past the checkpoint are the user's.
  const keepRows = torn || (note.closedRows ?? 0) > (storedRows ?? Number.POSITIVE_INFINITY) ? storedRows : undefined;
  const recovered: Note = { ...note, draft, promoting: undefined, columns: undefined };
  if ((torn || keepRows !== undefined) && existsSync(path + draft)) {
    const file = new RowFile(path + draft, format, { torn, keepRows, columns: note.columns });
    file.close();
    recovered.closedRows = file.rows;
    writeNote(path, recovered);
  }
  return recovered;
}

export function promote(path: string, note: Note): Note {
  const { taken } = draftsOf(path);
  writeNote(path, { ...note, promoting: true });
  // A worker that left with no rows has no draft.
  if (existsSync(path + note.draft)) renameSync(path + note.draft, path);
  else rmSync(path, { force: true });
  for (const superseded of taken) rmSync(path + superseded, { force: true });
  return { ...note, draft: '' };
}

export function draftsOf(path: string): { taken: string[]; free: string } {
  return numberedNames('.partial', (suffix) => existsSync(path + suffix));
}

export function readHead(path: string): string {
  return existsSync(path) ? withFile(path, 'r', headOf) : '';
}

export function hasRows(path: string): boolean {
  return /[^\s[\]]/.test(readHead(path));
}
