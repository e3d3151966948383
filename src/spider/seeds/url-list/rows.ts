import { lazyPackage } from '../../../util/lazy.js';

const csv = lazyPackage<typeof import('csv-parse/sync')>('csv-parse/sync');

export interface Row {
  /** Where it starts, from 1. */
  line: number;
  /** Trimmed. A row whose quotes do not pair up has its whole line as its one cell. */
  cells: string[];
  broken?: boolean;
}

function clean(cell: string): string {
  return cell.replace(/[\u200b\u200e\u200f\u2060\ufeff]/g, '').trim();
}

function isFilled({ cells }: Row): boolean {
  return cells.some(Boolean) && !/^#(\s|[a-z]+:\/\/|$)/i.test(cells.length === 1 ? (cells[0] as string) : '');
}

/** Each line that is neither blank nor a comment, as one cell. A spreadsheet's quotes around it are taken off. */
export function plainRows(text: string): Row[] {
  const rows = text.split('\n').map((line, index) => {
    const cell = clean(line);
    const quoted = /^"(.*)"$/.exec(cell)?.[1];
    return { line: index + 1, cells: [quoted === undefined ? cell : clean(quoted.replaceAll('""', '"'))] };
  });
  return rows.filter(({ cells: [cell = ''] }) => /[^,;\s]/.test(cell) && !cell.startsWith('#'));
}

/** The rows that hold anything. Parsing starts again after a stray quote, which would swallow the rows below it. */
export function tableRows(text: string, delimiter: string): Row[] {
  const options = { delimiter, record_delimiter: '\n', relax_column_count: true, trim: true };
  const bytes = Buffer.from(text);
  const rows: Row[] = [];
  let line = 1;
  let offset = 0;
  const skipLine = (): void => {
    offset = bytes.indexOf(10, offset) + 1 || bytes.length;
    line += 1;
  };
  const take = (cells: string[]): null => {
    rows.push({ line, cells: cells.map(clean) });
    for (let lines = cells.join('').split('\n').length; lines > 0; lines -= 1) skipLine();
    return null;
  };
  while (offset < bytes.length) {
    try {
      csv().parse(bytes.subarray(offset), { ...options, on_record: take });
      break;
    } catch {
      const lone = bytes.toString('utf8', offset, bytes.indexOf(10, offset) + 1 || bytes.length).trimEnd();
      try {
        // A quote inside a cell, as in: 5" disk
        take(csv().parse(lone, { ...options, relax_quotes: true })[0] ?? []);
      } catch {
        rows.push({ line, cells: [lone], broken: true });
        skipLine();
      }
    }
  }
  return rows.filter(isFilled);
}
