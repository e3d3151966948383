import { chunksOf } from './io.js';

const [NEWLINE, QUOTE] = Buffer.from('\n"');

export interface CsvRecord {
  /** The position after its line end. */
  end: number;
  cells: number;
  /** Why the file's last record has no line end: it just stops, or a quoted cell is never closed. */
  unfinished?: 'line' | 'quote';
}

/** Finds where the records of a CSV file end, which cutting and padding need to the byte. No cell is decoded. */
export function* recordsOf(descriptor: number, start: number, delimiter: string): Generator<CsvRecord> {
  const separator = delimiter.charCodeAt(0);
  let cells = 1;
  let quoted = false;
  // At the start of a cell, or right after a closing quote, where a second one stands for the character itself.
  let quoteOpens = true;
  let end = start;
  let size = start;
  for (const [chunk, position] of chunksOf(descriptor, start)) {
    size = position + chunk.length;
    for (let index = 0; index < chunk.length; index += 1) {
      const byte = chunk[index];
      if (quoted) {
        quoted = byte !== QUOTE;
      } else if (byte === NEWLINE) {
        end = position + index + 1;
        yield { end, cells };
        cells = 1;
        quoteOpens = true;
      } else if (byte === QUOTE) {
        quoted = quoteOpens;
      } else {
        quoteOpens = byte === separator;
        if (quoteOpens) cells += 1;
      }
    }
  }
  if (size > end) yield { end: size, cells, unfinished: quoted ? 'quote' : 'line' };
}
