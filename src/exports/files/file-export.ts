import { rmSync, statSync } from 'node:fs';
import type { CrawlEnd } from '../../core/contracts/items.js';
import { type Baseline, isAccepted } from '../../core/outcome.js';
import {
  baselineAfter,
  type Destination,
  type ExportPlan,
  type PageRows,
  planAside,
  preparePath,
  whyKept,
  wrongKind,
} from '../destination.js';
import { draftsOf, hasRows, promote, readHead, recover } from './drafts.js';
import { inUse, tryLock, type Unlock } from './lock.js';
import { type Note, readNote, removeNote, writeNote } from './note.js';
import { type FileFormat, RowFile } from './row-file.js';
import { hasOldExport, settleAbsentWorkers, workerPath } from './worker-files.js';

export function openFileExport<Row>(plan: ExportPlan, format: FileFormat<Row>): Destination<Row> {
  const shared = plan.crawl.worker !== undefined;
  for (let place = 1; ; place += 1) {
    const path = preparePath(workerPath(plan.path, place));
    if (plan.isDevelopment && holdsRealItems(path, plan)) return openFileExport(planAside(plan), format);
    const unlock = tryLock(path, shared);
    if (!unlock && shared) continue;
    if (!unlock) throw inUse(path);
    try {
      if (place > 1) plan.logger.info(`Another worker is writing ${plan.path}, so this one's items go to ${path}.`);
      return new FileExport(path, plan, format, unlock);
    } catch (error) {
      unlock();
      throw error;
    }
  }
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
    this.#note = { ...note, closedRows: undefined, stamp: undefined, rehearsal: note.rehearsal && plan.isDevelopment };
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

  get baseline(): Baseline | undefined {
    return this.#note.baseline;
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

  close(end: CrawlEnd): void {
    try {
      this.#file.close();
      const { shared, rehearsal: isDevelopment, draft } = this.#note;
      const baseline = baselineAfter(end, this.baseline);
      let note: Note = { ...this.#note, columns: undefined, closedRows: this.#file.rows, baseline };
      if (draft && isAccepted(end.outcome)) note = promote(this.#path, note);
      else if (draft) this.#leaveDraft(end);
      if (isDevelopment) note.stamp = stampOf(this.#path);
      const mayGoOn = shared || (this.#plan.resumable && !end.finished) || (note.draft && this.#plan.getsOnlyNew);
      if (mayGoOn || isDevelopment || baseline) writeNote(this.#path, note);
      else removeNote(this.#path);
      if (shared && isAccepted(end.outcome)) settleAbsentWorkers(this.#plan, this.#format);
    } finally {
      this.#unlock();
    }
  }

  #startAfter(last: Note | undefined): Note {
    const { crawl, adds, getsOnlyNew, isDevelopment, logger } = this.#plan;
    const path = this.#path;
    if (isFromDevelopment(path, last)) rmSync(path);
    const shared = crawl.worker !== undefined;
    const hasOldRows = shared ? hasOldExport(this.#plan) : hasRows(path);
    const note = {
      crawl: crawl.id,
      shared,
      rehearsal: isDevelopment,
      baseline: hasOldRows ? last?.baseline : undefined,
    };
    if (last?.draft && hasRows(path + last.draft)) {
      // Its items will not come again, so this run takes them over.
      if (getsOnlyNew && !adds) return { ...note, draft: last.draft };
      logger.warn(`The items of an earlier run, which was not accepted, are in ${path + last.draft}.`);
    }
    return { ...note, draft: !adds && hasOldRows ? draftsOf(path).free : '' };
  }

  #leaveDraft(end: CrawlEnd): void {
    const { path, rows } = this.#file;
    const kept = `${this.#path} is left as it was, since ${whyKept(end)}.`;
    if (rows === 0) rmSync(path);
    const items = rows === 1 ? 'item is' : `${rows} items are`;
    this.#plan.logger.warn(rows === 0 ? kept : `${kept} This run's ${items} in ${path}.`);
  }
}

function stampOf(path: string): string | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats && `${stats.size} ${stats.mtimeMs}`;
}

function isFromDevelopment(path: string, note: Note | undefined): boolean {
  return note?.stamp !== undefined && note.stamp === stampOf(path);
}

function holdsRealItems(path: string, plan: ExportPlan): boolean {
  const note = readNote(path);
  return hasRows(path) && note?.crawl !== plan.crawl.id && !isFromDevelopment(path, note);
}
