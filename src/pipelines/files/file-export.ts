import { existsSync, renameSync, rmSync, statSync } from 'node:fs';
import type { CrawlEnd } from '../../core/contracts/items.js';
import { SetupError } from '../../core/errors.js';
import { isAccepted } from '../../core/outcome.js';
import {
  type Destination,
  type ExportPlan,
  labelled,
  numberedNames,
  type PageRows,
  planAside,
  preparePath,
  wrongKind,
} from '../destination.js';
import { headOf, withFile } from './io.js';
import { tryLock, type Unlock } from './lock.js';
import { besideExport, type Note, readNote, removeNote, writeNote } from './note.js';
import { type FileFormat, RowFile } from './row-file.js';

export function openFileExport<Row>(plan: ExportPlan, format: FileFormat<Row>): Destination<Row> {
  const shared = plan.crawl.worker !== undefined;
  for (let place = 1; ; place += 1) {
    const path = preparePath(workerPath(plan.path, place));
    if (plan.rehearsal && holdsRealItems(path, plan)) return openFileExport(planAside(plan), format);
    const unlock = tryLock(path, shared);
    if (!unlock && shared) continue;
    if (!unlock) {
      throw new SetupError(
        `Cannot export to ${path}: another crawl is writing it. Wait for that one, or choose another path. ` +
          `If none is running, delete ${besideExport(path, 'lock')}.`,
      );
    }
    try {
      if (place > 1) plan.logger.info(`Another worker is writing ${plan.path}, so this one's items go to ${path}.`);
      return new FileExport(path, plan, format, unlock);
    } catch (error) {
      unlock();
      throw error;
    }
  }
}

/** The first worker to ask for a path gets it, and the others get files beside it. */
function workerPath(path: string, place: number): string {
  return place === 1 ? path : labelled(path, `worker-${place}`);
}

/** Writes straight into the export, or, where that would harm an old one, into a draft that replaces it at the end. */
class FileExport<Row> implements Destination<Row> {
  readonly #path: string;
  readonly #plan: ExportPlan;
  readonly #format: FileFormat<Row>;
  readonly #unlock: Unlock;
  readonly #file: RowFile<Row>;
  #note: Note;

  constructor(path: string, plan: ExportPlan, format: FileFormat<Row>, unlock: Unlock) {
    this.#path = path;
    this.#plan = plan;
    this.#format = format;
    this.#unlock = unlock;
    const head = readHead(path);
    if (head.trim() !== '' && !format.recognises(head)) throw wrongKind(path, format.name);

    const found = readNote(path);
    const continues = found?.crawl === plan.crawl.id;
    const last = found && recover(path, found, format, continues ? plan.storedPosition : undefined);
    const note = continues && last ? last : this.#startAfter(last);
    this.#note = { ...note, closedRows: undefined, stamp: undefined, rehearsal: note.rehearsal && plan.rehearsal };
    const mode = statSync(path, { throwIfNoEntry: false })?.mode;
    // Once the note says "open", an unfinished last line counts as torn, so a person's is completed first.
    const isNew = !hasRows(path + note.draft);
    if (isNew) writeNote(path, this.#note);
    this.#file = new RowFile(path + note.draft, format, { torn: isNew }, mode);
    if (!isNew) writeNote(path, this.#note);

    const missing = (plan.storedPosition ?? 0) - this.#file.rows;
    if (missing > 0) plan.logger.warn(`${this.#file.path} has lost ${missing} rows since this crawl stopped.`);
  }

  get position(): number {
    return this.#file.rows;
  }

  encode(item: unknown): Row {
    return this.#format.encode(item);
  }

  write({ rows }: PageRows<Row>): void {
    this.#file.append(rows, (columns) => {
      if (columns.length === this.#note.columns?.length) return;
      this.#note = { ...this.#note, columns: [...columns] };
      writeNote(this.#path, this.#note);
    });
  }

  close({ outcome, finished }: CrawlEnd): void {
    try {
      this.#file.close();
      const { shared, rehearsal, draft } = this.#note;
      const mayGoOn = shared || (this.#plan.resumable && !finished);
      const wentWell = isAccepted(outcome);
      let note: Note = { ...this.#note, columns: undefined, closedRows: this.#file.rows };
      if (draft && wentWell) note = promote(this.#path, note);
      else if (draft) this.#leaveDraft(finished);
      if (rehearsal) note.stamp = stampOf(this.#path);
      if (mayGoOn || rehearsal) writeNote(this.#path, note);
      else removeNote(this.#path);
      if (shared && wentWell) this.#settleAbsentWorkers();
    } finally {
      this.#unlock();
    }
  }

  #startAfter(last: Note | undefined): Note {
    const { crawl, adds, rehearsal, logger } = this.#plan;
    const path = this.#path;
    if (last?.draft && hasRows(path + last.draft)) {
      logger.warn(`The items of an earlier, unfinished run are in ${path + last.draft}.`);
    }
    if (isRehearsed(path, last)) rmSync(path);
    const draft = !adds && hasRows(path) ? draftsOf(path).free : '';
    return { crawl: crawl.id, draft, shared: crawl.worker !== undefined, rehearsal };
  }

  #leaveDraft(finished: boolean): void {
    const { path, rows } = this.#file;
    const kept = `${this.#path} is left as it was, since ${finished ? 'the run failed' : 'the crawl did not finish'}.`;
    if (rows === 0) rmSync(path);
    this.#plan.logger.warn(rows === 0 ? kept : `${kept} This run's ${rows} items are in ${path}.`);
  }

  /** Completes the files of workers that died or left, and removes those of an earlier crawl that this one replaces. */
  #settleAbsentWorkers(): void {
    const paths = [];
    for (let place = 1; readNote(workerPath(this.#plan.path, place)); place += 1) {
      paths.push(workerPath(this.#plan.path, place));
    }
    for (const path of paths) {
      const unlock = tryLock(path, true);
      if (!unlock) continue;
      try {
        const note = readNote(path);
        if (note?.crawl === this.#plan.crawl.id) {
          const recovered = recover(path, note, this.#format, undefined);
          if (recovered.draft) writeNote(path, promote(path, recovered));
        } else if (note?.shared && !this.#plan.adds) {
          rmSync(path, { force: true });
          removeNote(path);
        }
      } finally {
        unlock();
      }
    }
  }
}

/** Makes whole the file that the last run wrote, and cuts off the rows of pages that were not stored as done. */
function recover<Row>(path: string, note: Note, format: FileFormat<Row>, storedRows: number | undefined): Note {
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

function promote(path: string, note: Note): Note {
  const { taken } = draftsOf(path);
  writeNote(path, { ...note, promoting: true });
  // A worker that left with no rows has no draft.
  if (existsSync(path + note.draft)) renameSync(path + note.draft, path);
  else rmSync(path, { force: true });
  for (const superseded of taken) rmSync(path + superseded, { force: true });
  return { ...note, draft: '' };
}

function draftsOf(path: string): { taken: string[]; free: string } {
  return numberedNames('.partial', (suffix) => existsSync(path + suffix));
}

function readHead(path: string): string {
  return existsSync(path) ? withFile(path, 'r', headOf) : '';
}

function hasRows(path: string): boolean {
  return /[^\s[\]]/.test(readHead(path));
}

function stampOf(path: string): string | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats && `${stats.size} ${stats.mtimeMs}`;
}

function isRehearsed(path: string, note: Note | undefined): boolean {
  return note?.stamp !== undefined && note.stamp === stampOf(path);
}

function holdsRealItems(path: string, plan: ExportPlan): boolean {
  const note = readNote(path);
  return hasRows(path) && note?.crawl !== plan.crawl.id && !isRehearsed(path, note);
}
