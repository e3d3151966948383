import { chunksOf } from './io.js';

const [NEWLINE, QUOTE] = Buffer.from('\n"');

export interface CsvRecord {
  /** The position after its line end. */
  end: number;
  /** Its bytes as Latin-1, which carries any byte through unchanged. */
  text: string;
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
  let unended = '';
  let size = start;
  for (const [chunk, position] of chunksOf(descriptor, start)) {
    size = position + chunk.length;
    const text = chunk.toString('latin1');
    let from = 0;
    for (let index = 0; index < chunk.length; index += 1) {
      const byte = chunk[index];
      if (quoted) {
        quoted = byte !== QUOTE;
      } else if (byte === NEWLINE) {
        yield { end: position + index + 1, text: unended + text.slice(from, index + 1), cells };
        from = index + 1;
        unended = '';
        cells = 1;
        quoteOpens = true;
      } else if (byte === QUOTE) {
        quoted = quoteOpens;
      } else {
        quoteOpens = byte === separator;
        if (quoteOpens) cells += 1;
      }
    }
    unended += text.slice(from);
  }
  if (unended) yield { end: size, text: unended, cells, unfinished: quoted ? 'quote' : 'line' };
}
