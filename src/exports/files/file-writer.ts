import {
  closeSync,
  constants,
  copyFileSync,
  existsSync,
  fsyncSync,
  ftruncateSync,
  openSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { SetupError } from '../../core/errors.js';
import { z } from '../../core/options.js';
import type { Baseline } from '../../run/judge.js';
import { besideExport, labelled } from '../paths.js';
import {
  DRAFT_ENDING,
  freeLabel,
  type Start,
  type Target,
  type Writer,
  type WriterPlan,
  wrongKind,
} from '../writer.js';
import { headOf, isJson, withFile, writeAt } from './io.js';

const NOTE_VERSION = 1;

/** Lies beside a file that is being added to, so that the next run can tell half a row from something a person typed. */
interface Note {
  crawl: string;
  /** What the name of the file being written adds to the export's. Older releases numbered their drafts. */
  draft: string;
  /** How many rows that file had when it was closed. Absent while it is open, and so after a kill. */
  closedRows?: number;
  /** The columns that its rows have, while the header lacks some. */
  columns?: readonly string[];
  /** Only older releases wrote it. */
  baseline?: Baseline;
}

const noteShape = z.object({
  version: z.literal(NOTE_VERSION),
  crawl: z.string(),
  draft: z.string().regex(/^(\.partial(-\d+)?)?$/),
});

/** What a killed run leaves in doubt. */
export interface Recovery {
  /** Whatever follows the last whole row is half a row, not something that a person typed. */
  torn: boolean;
  /** Rows past this many belong to pages that will be fetched again. */
  keepRows?: number;
  /** Columns that the rows have, though the header may not name them yet. */
  columns?: readonly string[];
}

export interface RowExtent {
  rows: number;
  /** The position after the last whole row. */
  end: number;
}

/** Writes an export that is one file, which grows by whole rows. A subclass gives the format. */
export abstract class FileWriter<Row> implements Writer<Row> {
  readonly name: string;
  readonly draftName: string;
  readonly formerBaseline: Baseline | undefined;
  /** How many rows the file has. */
  position = 0;
  /** What follows the last row, so that the file is whole after every write. */
  protected readonly footer: string = '';
  readonly #crawl: string;
  readonly #notePath: string;
  /** Only while rows are added to those that a file had. */
  #note: Note | undefined;
  #file!: { path: string; descriptor: number; end: number };

  /** `kind` is as in "the file is not CSV". */
  constructor({ path, crawl }: WriterPlan, kind: string, recognises: (head: string) => boolean) {
    this.name = path;
    this.draftName = path + DRAFT_ENDING;
    this.#crawl = crawl;
    this.#notePath = besideExport(path, 'reprise');
    const head = readHead(path);
    if (head.trim() !== '' && !recognises(head)) throw wrongKind(path, kind);
    this.formerBaseline = this.#readNote()?.baseline;
  }

  abstract encode(item: unknown): Row;
  abstract valuesOf(row: Row): Iterable<unknown>;
  /** Reads a file, which may be empty, to find where the next row goes. It may complete a last line. */
  protected abstract measure(descriptor: number, path: string, recovery: Recovery): RowExtent;
  protected abstract render(rows: readonly Row[]): string;
  /** Work on the closed file that was put off while it grew. */
  protected tidy?(path: string): void;

  hasRows(): boolean {
    return hasRows(this.name);
  }

  wasDrafting(): boolean {
    const note = this.#readNote();
    return note?.crawl === this.#crawl ? note.draft !== '' : this.hasRows();
  }

  begin(target: Target, start: Start): void {
    const draft = target === 'draft' ? DRAFT_ENDING : '';
    const path = this.name + draft;
    if (start === 'empty') {
      // A draft is made anew, so that it has the export's mode.
      if (draft) rmSync(path, { force: true });
      else if (existsSync(path)) writeFileSync(path, '');
      this.#open(path, { torn: true });
      return;
    }
    const found = this.#readNote();
    const last = found && Boolean(found.draft) === Boolean(draft) ? found : undefined;
    if (last && last.draft !== draft && existsSync(this.name + last.draft)) renameSync(this.name + last.draft, path);
    const torn = (last !== undefined && last.closedRows === undefined) || !hasRows(path);
    // If the last run closed the file at this position, any further rows were added by the user, and stay.
    const keepRows = start !== 'end' && (torn || (last?.closedRows ?? 0) > start) ? start : undefined;
    const note: Note = { crawl: this.#crawl, draft, columns: last?.columns, baseline: this.formerBaseline };
    // Under a note with no `closedRows`, an unfinished last line is cut off. One that a person typed is completed first.
    if (torn) this.#writeNote(note);
    this.#open(path, { torn, keepRows, columns: last?.columns });
    if (!torn) this.#writeNote(note);
  }

  add(rows: readonly Row[]): void {
    if (rows.length === 0) return;
    const text = this.render(rows) + this.footer;
    try {
      const size = writeAt(this.#file.descriptor, this.#file.end, text);
      // A footer that another program wrote may have been longer than all this.
      if (this.footer) ftruncateSync(this.#file.descriptor, size);
      this.#file.end = size - this.footer.length;
    } catch (error) {
      this.#cutBack();
      throw error;
    }
    this.position += rows.length;
  }

  finish(mayGoOn?: boolean): void {
    const { descriptor, path } = this.#file;
    try {
      fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
    this.tidy?.(path);
    const note = this.#note;
    if (note && (mayGoOn || note.baseline)) this.#writeNote({ ...note, columns: undefined, closedRows: this.position });
    else if (note) rmSync(this.#notePath, { force: true });
    this.#note = undefined;
  }

  promote(): void {
    renameSync(this.draftName, this.name);
    rmSync(this.#notePath, { force: true });
  }

  dropDraft(): void {
    rmSync(this.draftName, { force: true });
  }

  keepCopy(): string {
    const copy = labelled(
      this.name,
      freeLabel((label) => existsSync(labelled(this.name, label))),
    );
    copyFileSync(this.name, copy);
    return copy;
  }

  /** To be called before a row is written whose columns the header does not name. */
  protected noteColumns(columns: readonly string[]): void {
    if (this.#note && this.#note.columns?.length !== columns.length)
      this.#writeNote({ ...this.#note, columns: [...columns] });
  }

  #open(path: string, recovery: Recovery): void {
    const mode = statSync(this.name, { throwIfNoEntry: false })?.mode;
    const descriptor = openSync(path, constants.O_RDWR | constants.O_CREAT, mode);
    try {
      const { rows, end } = this.measure(descriptor, path, recovery);
      this.position = rows;
      this.#file = { path, descriptor, end };
      if (recovery.torn || recovery.keepRows !== undefined || rows === 0) this.#cutBack();
    } catch (error) {
      closeSync(descriptor);
      throw error;
    }
  }

  #cutBack(): void {
    const { descriptor, end } = this.#file;
    ftruncateSync(descriptor, writeAt(descriptor, end, this.footer));
  }

  #readNote(): Note | undefined {
    if (!existsSync(this.#notePath)) return undefined;
    const text = readFileSync(this.#notePath, 'utf8');
    const note = isJson(text) ? JSON.parse(text) : undefined;
    if (noteShape.safeParse(note).success) return note;
    throw new SetupError(
      `${this.#notePath} is damaged or from a newer Reprise. Upgrade, or check ${this.name} and delete that note.`,
    );
  }

  #writeNote(note: Note): void {
    writeFileSync(`${this.#notePath}-new`, JSON.stringify({ ...note, version: NOTE_VERSION }), { flush: true });
    renameSync(`${this.#notePath}-new`, this.#notePath);
    this.#note = note;
  }
}

function readHead(path: string): string {
  return existsSync(path) ? withFile(path, 'r', headOf) : '';
}

function hasRows(path: string): boolean {
  return /[^\s[\]]/.test(readHead(path));
}
