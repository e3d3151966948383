import type { Connection, Statement } from './connection.js';

const ROWS_IN_A_BLOCK = 256;
const MOST_BLOCKS_HELD = 3;
/** Larger values are read one at a time, which bounds what a block holds. */
const LARGEST_VALUE_HELD = 16 * 1024;
/** Reading ahead goes on for as long as one row in this many is then asked for. */
const ROWS_PAID_BY_A_USE = 3;

/**
 * Reads the values of one space. A crawl asks for them in much the order in which an earlier one stored them, and a
 * query costs many times what one more row does, so two reads in a row from one block of rows bring in all of it.
 */
export class ReadAhead {
  readonly #space: string;
  readonly #selectOne: Statement<[value: Buffer, row: number]>;
  readonly #selectBlock: Statement<[key: string, value: Buffer]>;
  /** Oldest first. */
  readonly #held: { block: number; values: Map<string, Buffer> }[] = [];
  #lastBlock: number | undefined;
  /** Rows read ahead that have not paid off. Single reads wear it down too, as the order may come right again. */
  #debt = 0;

  constructor(connection: Connection, space: string) {
    this.#space = space;
    this.#selectOne = connection.prepare('SELECT value, rowid FROM records WHERE space = ? AND key = ?');
    this.#selectBlock = connection.prepare(
      `SELECT key, value FROM records NOT INDEXED
       WHERE rowid >= ? AND rowid < ? AND space = ? AND length(value) <= ${LARGEST_VALUE_HELD}`,
    );
  }

  get(key: string): Buffer | undefined {
    for (const { values } of this.#held) {
      const value = values.get(key);
      if (!value) continue;
      values.delete(key);
      this.#debt = Math.max(0, this.#debt - ROWS_PAID_BY_A_USE);
      return value;
    }
    const [value, row] = this.#selectOne.get(this.#space, key) ?? [];
    if (row !== undefined) this.#noteRead(Math.floor(row / ROWS_IN_A_BLOCK));
    return value;
  }

  /** For every key that is written. The lock keeps other crawls from writing behind our back. */
  forget(key: string): void {
    for (const { values } of this.#held) values.delete(key);
  }

  #noteRead(block: number): void {
    const isRun = block === this.#lastBlock;
    this.#lastBlock = block;
    this.#debt = Math.max(0, this.#debt - 1);
    if (!isRun || this.#debt > ROWS_IN_A_BLOCK || this.#held.some((held) => held.block === block)) return;
    const rows = this.#selectBlock.all(block * ROWS_IN_A_BLOCK, (block + 1) * ROWS_IN_A_BLOCK, this.#space);
    this.#debt += rows.length;
    if (this.#held.push({ block, values: new Map(rows) }) > MOST_BLOCKS_HELD) this.#held.shift();
  }
}
