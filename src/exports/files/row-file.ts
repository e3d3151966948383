import { closeSync, constants, fsyncSync, ftruncateSync, openSync } from 'node:fs';
import type { Sink } from '../writer.js';
import { writeAt } from './io.js';

/** What a killed run leaves in doubt. */
export interface Recovery {
  /** Whatever follows the last whole row is half a row, not something that a person typed. */
  torn?: boolean;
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

/** One file's layout. It may hold state, such as columns. */
export interface Layout<Row> {
  /** What follows the last row, so that the file is whole after every write. */
  readonly footer: string;
  /** Set while the rows have columns that the header lacks. */
  readonly unwrittenColumns?: readonly string[];
  /** Reads the file, which may be empty, to find where the next row goes. It may complete a last line. */
  measure(descriptor: number, path: string, recovery: Recovery): RowExtent;
  render(rows: readonly Row[], rowsBefore: number): string;
  /** Work on the closed file that was put off while it grew. */
  finish?(path: string): void;
}

export interface FileFormat<Row> {
  /** As in "the file is not ...". */
  readonly name: string;
  recognises(head: string): boolean;
  encode(item: unknown): Row;
  layout(): Layout<Row>;
}

/** A file that grows by whole rows. */
export class RowFile<Row> implements Sink<Row> {
  readonly path: string;
  /** How many rows it has. */
  position: number;
  /** Called before a row is written whose columns the header does not name. */
  onNewColumns: ((columns: readonly string[]) => void) | undefined;
  readonly #layout: Layout<Row>;
  readonly #descriptor: number;
  #end: number;

  constructor(path: string, format: FileFormat<Row>, recovery: Recovery = {}, mode?: number) {
    this.path = path;
    this.#layout = format.layout();
    this.#descriptor = openSync(path, constants.O_RDWR | constants.O_CREAT, mode);
    try {
      const { rows, end } = this.#layout.measure(this.#descriptor, path, recovery);
      this.position = rows;
      this.#end = end;
      if (recovery.torn || recovery.keepRows !== undefined || rows === 0) this.#cutBack();
    } catch (error) {
      closeSync(this.#descriptor);
      throw error;
    }
  }

  add(rows: readonly Row[]): void {
    if (rows.length === 0) return;
    const { footer } = this.#layout;
    const text = this.#layout.render(rows, this.position);
    if (this.#layout.unwrittenColumns) this.onNewColumns?.(this.#layout.unwrittenColumns);
    try {
      const size = writeAt(this.#descriptor, this.#end, text + footer);
      // A footer that another program wrote may have been longer than all this.
      if (footer) ftruncateSync(this.#descriptor, size);
      this.#end = size - footer.length;
    } catch (error) {
      this.#cutBack();
      throw error;
    }
    this.position += rows.length;
  }

  close(): void {
    try {
      fsyncSync(this.#descriptor);
    } finally {
      closeSync(this.#descriptor);
    }
    this.#layout.finish?.(this.path);
  }

  #cutBack(): void {
    ftruncateSync(this.#descriptor, writeAt(this.#descriptor, this.#end, this.#layout.footer));
  }
}
