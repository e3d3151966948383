import { copyFileSync, existsSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { SetupError } from '../../core/errors.js';
import { z } from '../../core/options.js';
import type { Baseline } from '../../run/judge.js';
import type { Sink, SinkStart, Writer, WriterPlan } from '../writer.js';
import { besideExport, freeLabel, labelled, wrongKind } from '../writer.js';
import { headOf, withFile } from './io.js';
import { isJson } from './json.js';
import type { FileFormat } from './row-file.js';
import { RowFile } from './row-file.js';
export const DRAFT_ENDING = '.partial';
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

/** Writes an export that is one file of rows. */
export class FileWriter<Row> implements Writer<Row> {
  readonly name: string;
  readonly draftName: string;
  readonly formerBaseline: Baseline | undefined;
  readonly #crawl: string;
  readonly #format: FileFormat<Row>;
  readonly #notePath: string;

  constructor({ path, crawl }: WriterPlan, format: FileFormat<Row>) {
    this.name = path;
    this.draftName = path + DRAFT_ENDING;
    this.#crawl = crawl;
    this.#format = format;
    this.#notePath = besideExport(path, 'reprise');
    const head = readHead(path);
    if (head.trim() !== '' && !format.recognises(head)) throw wrongKind(path, format.name);
    this.formerBaseline = this.#readNote()?.baseline;
  }

  hasRows(): boolean {
    return hasRows(this.name);
  }

  encode(item: unknown): Row {
    return this.#format.encode(item);
  }

  wasDrafting(): boolean {
    const note = this.#readNote();
    return note?.crawl === this.#crawl ? note.draft !== '' : this.hasRows();
  }

  open(target: 'export' | 'draft', start: SinkStart): Sink<Row> {
    const draft = target === 'draft' ? DRAFT_ENDING : '';
    const path = this.name + draft;
    const mode = statSync(this.name, { throwIfNoEntry: false })?.mode;
    if (start === 'empty') {
      // A draft is made anew, so that it has the export's mode.
      if (draft) rmSync(path, { force: true });
      else if (existsSync(path)) writeFileSync(path, '');
      return new RowFile(path, this.#format, { torn: true }, mode);
    }
    const found = this.#readNote();
    const last = found && Boolean(found.draft) === Boolean(draft) ? found : undefined;
    if (last && last.draft !== draft && existsSync(this.name + last.draft)) renameSync(this.name + last.draft, path);
    const torn = (last !== undefined && last.closedRows === undefined) || !hasRows(path);
    // After a clean stop that left nothing over, rows past the position are the user's.
    const keepRows = start !== 'end' && (torn || (last?.closedRows ?? 0) > start) ? start : undefined;
    let note: Note = { crawl: this.#crawl, draft, columns: last?.columns, baseline: this.formerBaseline };
    // Once the note says "open", an unfinished last line counts as torn, so a person's is completed first.
    if (torn) this.#writeNote(note);
    const file = new RowFile(path, this.#format, { torn, keepRows, columns: last?.columns }, mode);
    if (!torn) this.#writeNote(note);
    file.onNewColumns = (columns) => {
      if (columns.length === note.columns?.length) return;
      note = { ...note, columns: [...columns] };
      this.#writeNote(note);
    };
    return {
      get position() {
        return file.position;
      },
      add: (rows) => file.add(rows),
      close: (mayGoOn) => {
        file.close();
        if (mayGoOn || note.baseline) this.#writeNote({ ...note, columns: undefined, closedRows: file.position });
        else rmSync(this.#notePath, { force: true });
      },
    };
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

  close(): void {}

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
  }
}

function readHead(path: string): string {
  return existsSync(path) ? withFile(path, 'r', headOf) : '';
}

function hasRows(path: string): boolean {
  return /[^\s[\]]/.test(readHead(path));
}
