import { fchmodSync, fstatSync, fsyncSync, renameSync } from 'node:fs';
import { SetupError } from '../../core/errors.js';
import { fieldsOf, toCell } from '../../items/values.js';
import { lazyPackage } from '../../util/lazy.js';
import { besideExport } from '../paths.js';
import type { WriterPlan } from '../writer.js';
import { recordsOf } from './csv-records.js';
import { FileWriter, type Recovery, type RowExtent } from './file-writer.js';
import { chunksOf, headOf, isJson, readAt, withFile, writeAt } from './io.js';

const parser = lazyPackage<typeof import('csv-parse/sync')>('csv-parse/sync');
const writer = lazyPackage<typeof import('csv-stringify/sync')>('csv-stringify/sync');

/** As many as Excel shows. */
const MAX_COLUMNS = 16_384;
const BOM = Buffer.from('\ufeff');
const COPY_BYTES = 256 * 1024;
const FORMULA_START = /^(\s*[=+\-@＝＋－＠]|[\t\r])/;
const NEGATIVE_NUMBER = /^-\d+([.,]\d+)?$/;

/** Cells by their column's heading. */
type Row = Map<string, string>;

interface CsvSettings {
  columns: readonly string[] | undefined;
  bom: boolean;
  escapeFormulas: boolean;
}

function cellText(value: unknown, escapeFormulas: boolean): string {
  const cell = toCell(value) ?? '';
  if (typeof cell !== 'string') return String(cell);
  return escapeFormulas && FORMULA_START.test(cell) && !NEGATIVE_NUMBER.test(cell) ? `'${cell}` : cell;
}

/** A name that already starts with quotes gets one more, so that `=a` and `'=a` remain two columns. */
function headingOf(field: string): string {
  // A NUL in the header is what marks a file as binary.
  const name = field.replaceAll('\0', '\u2400');
  return FORMULA_START.test(name.replace(/^'+/, '')) ? `'${name}` : name;
}

function isCsv(head: string): boolean {
  const isUtf16 = head.startsWith('\ufffd\ufffd');
  const firstLine = head.split('\n', 1)[0]?.trim() ?? '';
  const isJsonFile = /^[[{]/.test(firstLine) && (firstLine.length === 1 || isJson(firstLine));
  // Cells may hold anything, so only a header that is no text gives a binary file away.
  const isBinary = firstLine.includes('\0') || (firstLine.includes('\ufffd') && head.includes('\0'));
  return isUtf16 || !(isJsonFile || isBinary);
}

/** Late fields go to the end of their rows at once. The header and the earlier rows catch up in one pass, at the end. */
export class CsvWriter extends FileWriter<Row> {
  readonly #settings: CsvSettings;
  readonly #logger: WriterPlan['logger'];
  readonly #chosen: Set<string> | undefined;
  readonly #chosenHeadings: string[];
  readonly #seenFields = new Set<string>();
  // The rest is of the file that is being written, and `measure` sets it.
  #columns: string[] = [];
  #known = new Set<string>();
  #headerCells = 0;
  #delimiter = ',';
  #lineEnd = '';
  #start = 0;
  #needsBom = false;

  constructor(plan: WriterPlan, settings: CsvSettings) {
    super(plan, 'CSV', isCsv);
    this.#settings = settings;
    this.#logger = plan.logger;
    this.#chosen = settings.columns && new Set(settings.columns);
    this.#chosenHeadings = [...(this.#chosen ?? [])].map(headingOf);
  }

  encode(item: unknown): Row {
    const [chosen, seen] = [this.#chosen, this.#seenFields];
    const fields = fieldsOf(item);
    if (fields.size === 0 && !chosen) throw new TypeError('The item cannot be written: it has no fields.');
    const unseen = [...fields.keys()].filter((name) => !seen.has(name));
    const fits = seen.size + unseen.length <= MAX_COLUMNS;
    if (!fits && !chosen) throw new TypeError(`The item would take the table past ${MAX_COLUMNS} columns.`);
    const row: Row = new Map();
    const { escapeFormulas } = this.#settings;
    for (const name of chosen ?? fields.keys()) row.set(headingOf(name), cellText(fields.get(name), escapeFormulas));
    if (!fits) return row;
    for (const name of unseen) seen.add(name);
    const leftOut = unseen.filter((name) => chosen?.has(name) === false).map((name) => JSON.stringify(name));
    if (leftOut.length > 0)
      this.#logger.warn(`The CSV export leaves out ${leftOut.join(', ')}: not among its "columns".`);
    return row;
  }

  valuesOf(row: Row): Iterable<unknown> {
    return row.values();
  }

  protected measure(descriptor: number, path: string, { torn, keepRows, columns }: Recovery): RowExtent {
    if (!torn) checkUtf8(descriptor, path);
    this.#start = readAt(descriptor, 0, BOM.length).equals(BOM) ? BOM.length : 0;
    const head = headOf(descriptor);
    if (/^sep=.\r?\n/i.test(head)) throw cannotAdd(path, 'it starts with a "sep=" line. Remove that line');
    this.#delimiter = delimiterOf(head);
    this.#takeHeader([], '\r\n');
    // The header is record 0.
    const extent = { rows: -1, end: 0 };
    for (const { end, text, unfinished } of head.trim() ? recordsOf(descriptor, this.#start, this.#delimiter) : []) {
      if (extent.rows === keepRows || (unfinished && torn)) break;
      if (unfinished === 'quote') throw cannotAdd(path, `a quote in row ${extent.rows + 2} is never closed. Mend it`);
      if (extent.rows < 0) this.#readHeader(Buffer.from(text, 'latin1').toString(), path);
      extent.rows += 1;
      extent.end = unfinished ? writeAt(descriptor, end, this.#lineEnd) : end;
    }
    if (extent.rows < 0) {
      this.#addColumns(this.#chosenHeadings);
      return { rows: 0, end: this.#columns.length > 0 ? writeAt(descriptor, 0, this.#header()) : 0 };
    }
    if (columns && this.#columns.every((name, index) => name === columns[index])) this.#addColumns(columns);
    return extent;
  }

  protected render(rows: readonly Row[]): string {
    // A row that was kept from an earlier run may have columns that are no longer chosen.
    this.#addColumns(this.#chosenHeadings);
    if (!this.#chosen) for (const row of rows) this.#addColumns(row.keys());
    const header = this.#headerCells === 0 ? this.#header() : '';
    const text = this.#lines(rows.map((row) => this.#columns.map((name) => row.get(name) ?? '')));
    // Excel's plain "CSV" drops the mark, which matters from the first character outside ASCII.
    this.#needsBom ||= this.#settings.bom && this.#start === 0 && Buffer.byteLength(text) > text.length;
    if (this.#columns.length > this.#headerCells) this.noteColumns(this.#columns);
    return header + text;
  }

  protected override tidy(path: string): void {
    if (this.#columns.length === this.#headerCells && !this.#needsBom) return;
    const copy = besideExport(path, 'copy');
    withFile(path, 'r', (source) => withFile(copy, 'w', (target) => this.#copyWidened(source, target)));
    renameSync(copy, path);
  }

  #copyWidened(source: number, target: number): void {
    fchmodSync(target, fstatSync(source).mode);
    const records = recordsOf(source, this.#start, this.#delimiter);
    // The old header is left out.
    records.next();
    let written = writeAt(target, 0, this.#header());
    let pending = '';
    for (const { text, cells } of records) {
      const body = text.slice(0, text.endsWith('\r\n') ? -2 : -1);
      pending += body + this.#delimiter.repeat(Math.max(this.#columns.length - cells, 0)) + this.#lineEnd;
      if (pending.length < COPY_BYTES) continue;
      written = writeAt(target, written, Buffer.from(pending, 'latin1'));
      pending = '';
    }
    writeAt(target, written, Buffer.from(pending, 'latin1'));
    fsyncSync(target);
  }

  #readHeader(line: string, path: string): void {
    const [names = [], ...more] = parser().parse(line, {
      delimiter: this.#delimiter,
      relax_quotes: true,
      relax_column_count: true,
    });
    if (more.length > 0) throw cannotAdd(path, 'its lines end in a bare carriage return. Save it as "CSV UTF-8"');
    if (!/[^\s,;]/.test(line)) throw cannotAdd(path, 'its first row is empty. Move the header there');
    this.#takeHeader(names, /[^\r]\n$/.test(line) ? '\n' : '\r\n');
  }

  #takeHeader(names: string[], lineEnd: string): void {
    this.#lineEnd = lineEnd;
    this.#needsBom = false;
    this.#columns = names;
    this.#known = new Set(names);
    this.#headerCells = names.length;
  }

  #addColumns(names: Iterable<string>): void {
    for (const name of names) {
      if (this.#known.has(name)) continue;
      this.#known.add(name);
      this.#columns.push(name);
    }
  }

  #header(): string {
    this.#headerCells = this.#columns.length;
    if (this.#settings.bom) this.#start = BOM.length;
    return (this.#start > 0 ? '\ufeff' : '') + this.#lines([this.#columns]);
  }

  #lines(records: string[][]): string {
    return writer().stringify(records, {
      delimiter: this.#delimiter,
      record_delimiter: this.#lineEnd,
      // Every delimiter that a reader may assume, and an empty line, which readers skip.
      quoted_match: this.#columns.length === 1 ? /[,;\t\r\n]|^$/ : /[,;\t\r\n]/,
    });
  }
}

/** The header shows which delimiter a spreadsheet saved the file with. */
function delimiterOf(head: string): string {
  const header = head.replace(/"[^"]*"/g, '').split('\n', 1)[0] ?? '';
  const cells = (delimiter: string): number => header.split(delimiter).length;
  return [';', '\t'].reduce(
    (best, delimiter) => (cells(delimiter) >= Math.max(cells(best), 2) ? delimiter : best),
    ',',
  );
}

function checkUtf8(descriptor: number, path: string): void {
  const decoder = new TextDecoder('utf-8', { fatal: true });
  for (const [chunk] of chunksOf(descriptor)) {
    try {
      decoder.decode(chunk, { stream: true });
    } catch {
      throw cannotAdd(path, 'it is not in UTF-8. Save it as "CSV UTF-8"');
    }
  }
}

function cannotAdd(path: string, problem: string): SetupError {
  return new SetupError(`Cannot add to ${path}: ${problem}, or choose another path.`);
}
