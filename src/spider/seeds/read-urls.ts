import { isUtf8 } from 'node:buffer';
import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { messageOf, usageError } from '../../core/errors.js';
import { anyFunction, checkOptions, positiveCount, z } from '../../core/options.js';
import { Request } from '../../core/request.js';
import { decodeText } from '../../extract/index.js';
import { isHeapNearlyFull } from '../../util/heap-room.js';
import { type Layout, layoutOf } from './url-list/layout.js';
import { plainRows, type Row, tableRows } from './url-list/rows.js';
import { readUrl } from './url-list/urls.js';

const MAX_LIST_MIB = 64;
const MAX_LIST_BYTES = MAX_LIST_MIB * 2 ** 20;
/** The least that a row and its request take of the heap, besides their text. */
const BYTES_PER_ROW = 450;

/** A row of a URL list that was left out. */
export interface BadRow {
  /** Counted from 1, as in an editor. */
  line: number;
  /** Names the file, the line and what is wrong. */
  message: string;
}

/** What `readUrls` takes. */
export interface ReadUrlsOptions {
  /** The column that holds the URLs: its heading in any letter case, or its number from 1. */
  column?: string | number;
  /** Hears of each row that is left out. By default, a warning on standard error. */
  onBadRow?: (row: BadRow) => void;
}

const optionShape = {
  column: z.union([z.string().min(1), positiveCount], "expected a column's heading, or its number from 1"),
  onBadRow: anyFunction,
};

/** A request for each URL in a text or CSV file of up to 64 MiB, with its row as `meta`. */
export async function readUrls(path: string | URL, options: ReadUrlsOptions = {}): Promise<Request[]> {
  checkOptions('readUrls option', optionShape, options);
  if (!(path instanceof URL) && typeof path !== 'string') throw usageError('readUrls() needs the path of a file.');
  const file = path instanceof URL ? fileURLToPath(path) : path;
  return requestsIn(await readList(createReadStream(file), file), file, options);
}

/** `file` names the list in messages. */
export function requestsIn(bytes: Buffer, file: string, options: ReadUrlsOptions): Request[] {
  const { column, onBadRow = ({ message }) => console.warn(message) } = options;
  const text = textOf(bytes, file);
  refuseUnlessItFits(text, file);
  const layout = layoutOf(text, file, column);
  const rows = (layout.delimiter ? tableRows(text, layout.delimiter) : plainRows(text)).filter(
    ({ line }) => line > (layout.header?.line ?? 0),
  );
  if (!isUtf8(bytes)) refuseGarbledValues(file, layout, rows);
  const names = metaNames(layout, rows[0]);
  const requests: Request[] = [];
  for (const row of rows) {
    const read = urlIn(row, layout);
    if ('problem' in read) {
      onBadRow({ line: row.line, message: `${file}, line ${row.line}: ${read.problem} The row is left out.` });
      continue;
    }
    const meta = Object.fromEntries(names.map(([name, index]) => [name, row.cells[index] ?? '']));
    requests.push(new Request(read.url, { meta }));
  }
  if (rows.length > 0 && requests.length === 0) {
    throw usageError(`${file} has no URLs${column === undefined ? '' : ` in the column "${column}"`}.`);
  }
  if (rows.length === 0) console.warn(`${file} lists no URLs.`);
  return requests;
}

/** Reads up to the limit rather than asks for a size, which a pipe does not have. */
export async function readList(source: AsyncIterable<Buffer>, file: string): Promise<Buffer> {
  async function* upToLimit(): AsyncGenerator<Buffer> {
    let size = 0;
    for await (const chunk of source) {
      yield chunk;
      size += chunk.length;
      if (size > MAX_LIST_BYTES) return;
    }
  }
  const bytes = await buffer(upToLimit()).catch((error) => {
    const reasons: Record<string, string> = { ENOENT: 'there is no such file', EISDIR: 'it is a folder' };
    throw usageError(`Cannot read the URL list ${file}: ${reasons[error.code] ?? messageOf(error)}.`);
  });
  if (bytes.length > MAX_LIST_BYTES) {
    throw usageError(`${file} is over the limit of ${MAX_LIST_MIB} MiB. Split it, or read it in startRequests().`);
  }
  return bytes;
}

function textOf(bytes: Buffer, file: string): string {
  const text = decodeText(bytes, 'text/plain; charset=utf-8');
  if (text.includes('\0')) throw usageError(`${file} is not a text file. Save it as "CSV UTF-8" or as plain text.`);
  return text.replace(/\r\r\n|\r\n?/g, '\n').replace(/^"?sep=."?\n/i, '\n');
}

function refuseUnlessItFits(text: string, file: string): void {
  let lines = 0;
  for (let end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', end + 1)) if (text[end + 1] !== '\n') lines++;
  if (!isHeapNearlyFull(lines * BYTES_PER_ROW + text.length)) return;
  throw usageError(
    `${file} has more rows than memory holds. Split it, raise Node's --max-old-space-size, ` +
      'or read it line by line in startRequests() and set "resume".',
  );
}

/** Excel saves in the code page of its machine, which the file does not name, so any guess could garble it. */
function refuseGarbledValues(file: string, { header, column }: Layout, rows: Row[]): void {
  const garbled = (header ? [header, ...rows] : rows).find((row) =>
    row.cells.some((cell, index) => (row === header || index !== column) && cell.includes('\ufffd')),
  );
  if (!garbled) return;
  throw usageError(
    `${file}, line ${garbled.line}: the text is not UTF-8, but an encoding such as Windows-1252. Save the file as "CSV UTF-8".`,
  );
}

function urlIn({ cells, broken }: Row, { delimiter, header, column }: Layout): ReturnType<typeof readUrl> {
  if (broken) return { problem: 'A quote is opened and never closed.' };
  if (header && cells.slice(header.cells.length).some(Boolean)) {
    return { problem: `It has more cells than the header. Put quotes around a cell that holds a "${delimiter}".` };
  }
  return readUrl(cells[column] ?? '', delimiter === undefined);
}

/** Headings as written, a repeated one with its column's number added. A table with no header has the numbers alone. */
function metaNames({ header, delimiter }: Layout, first: Row | undefined): [name: string, index: number][] {
  if (!header) return delimiter && first ? first.cells.map((_, index) => [String(index + 1), index]) : [];
  const names = new Map<string, number>();
  for (const [index, heading] of header.cells.entries()) {
    if (heading) names.set(names.has(heading) ? `${heading}_${index + 1}` : heading, index);
  }
  return [...names];
}
