import { usageError } from '../../../core/errors.js';
import { plainRows, type Row, tableRows } from './rows.js';
import { readUrl, withScheme } from './urls.js';

const SAMPLE_LINES = 1000;
const DELIMITERS = ['\t', ';', ',', '|'];
const USUAL_HEADING = /^(url|uri|link|href|address|web ?site|web address|(start|page)[ _-]?url)s?$/;
const OPTION = 'the "column" option (--column on the command line)';

export type Column = string | number;

export interface Layout {
  /** Undefined for a plain list. */
  delimiter: string | undefined;
  header: Row | undefined;
  /** Where the URLs are, from 0. */
  column: number;
}

/** What the start of a file looks like under one delimiter, or under none. */
interface Guess {
  delimiter: string | undefined;
  header: Row | undefined;
  /** The header has the name that was asked for, or one that URL columns usually have. */
  named: boolean;
  /** The rows that have a URL. */
  data: Row[];
}

/** Works out from the start of a file whether it is a list or a table, and where its header and URLs are. */
export function layoutOf(text: string, path: string, column: Column | undefined): Layout {
  const sample = text.split('\n', SAMPLE_LINES).join('\n');
  const tables = DELIMITERS.filter((delimiter) => sample.includes(delimiter))
    .map((delimiter) => guess(tableRows(sample, delimiter), delimiter, column))
    .sort((left, right) => evenness(right) - evenness(left));
  const list = guess(plainRows(sample), undefined, column);
  const best =
    tables.find(({ named, header }) => named && (header as Row).cells.length > 1) ??
    (list.named ? list : undefined) ??
    tables.find((table) => isTable(table, list, path, column)) ??
    list;
  return { delimiter: best.delimiter, header: best.header, column: columnOf(best, path, column) };
}

function fold(name: string): string {
  return name.normalize().trim().replace(/\s+/g, ' ').toLowerCase();
}

function isUrl(cell: string | undefined): boolean {
  return cell !== undefined && withScheme(cell) !== undefined;
}

function guess(rows: Row[], delimiter: string | undefined, column: Column | undefined): Guess {
  const isHeading = (cell: string): boolean =>
    USUAL_HEADING.test(fold(cell)) || (typeof column === 'string' && fold(cell) === fold(column));
  const hasUrl = ({ cells }: Row): boolean => cells.some(isUrl);
  const filled = ({ cells }: Row): number => cells.filter(Boolean).length;
  // A title may name a site, so only a URL with its scheme rules out a header further down.
  const firstCertain = rows.findIndex(({ cells }) => cells.some((cell) => /^https?:\/\//i.test(cell)));
  const widest = (candidates: Row[]): Row | undefined => candidates.sort((a, b) => filled(a) - filled(b)).at(-1);
  const top = rows.slice(0, firstCertain < 0 ? 20 : firstCertain);
  const named = widest(top.filter((row) => row.cells.some(isHeading) && !hasUrl(row)));
  const firstData = rows.findIndex(hasUrl);
  const header = named ?? (delimiter ? widest(rows.slice(0, Math.max(firstData, 0))) : undefined);
  const data = rows.filter((row) => row.line > (header?.line ?? 0) && hasUrl(row));
  const isTitle = header && !named && filled(header) < 2;
  return { delimiter, header: isTitle ? undefined : header, named: named !== undefined, data };
}

/** The share of rows that have as many cells as the first, if that is more than one. */
function evenness({ header, data }: Guess): number {
  const width = (header ?? data[0])?.cells.length ?? 0;
  return width > 1 ? data.filter(({ cells }) => cells.length === width).length / (data.length || 1) : 0;
}

/** A comma or a semicolon may also be part of a URL, so a table with no telling header needs other signs. */
function isTable(table: Guess, list: Guess, path: string, column: Column | undefined): boolean {
  if (evenness(table) <= 0.5) return false;
  if (table.header || column !== undefined) return true;
  const whole = list.data.filter(({ cells: [line = ''] }) => 'url' in readUrl(line, true) && !line.includes('"'));
  if (whole.length <= table.data.length / 2) return true;
  const splitsQuery = table.data.some(({ cells }) => cells[0]?.includes('?'));
  if (evenness(table) < 1 || splitsQuery || !/\.csv$/i.test(path)) return false;
  throw usageError(
    `${path} has no header, so the "${table.delimiter}" in line ${table.data[0]?.line} could end the URL or be ` +
      `part of it. If it ends it, set ${OPTION} to 1. If not, put the line "url" at the top.`,
  );
}

function columnOf({ header, data }: Guess, path: string, wanted: Column | undefined): number {
  const width = (header ?? data[0])?.cells.length ?? 1;
  const all = Array.from({ length: width }, (_, index) => index);
  const heading = (index: number): string => fold(header?.cells[index] ?? '');
  const list = (indexes: number[]): string =>
    indexes
      .slice(0, 20)
      .map((index) => (heading(index) ? `"${header?.cells[index]}"` : index + 1))
      .join(', ');

  if (wanted !== undefined) {
    const byName = all.filter((index) => heading(index) === fold(String(wanted)));
    const matches = typeof wanted === 'string' && byName.length > 0 ? byName : all.filter((i) => i + 1 === +wanted);
    if (matches.length === 1) return matches[0] as number;
    if (matches.length > 1) throw usageError(`${path} has several columns "${wanted}". Set ${OPTION} to a number.`);
    const known = header ? `Its columns are ${list(all)}` : `It has no header, and ${width} column(s), counted from 1`;
    throw usageError(`${path} has no column "${wanted}". ${known}. Check ${OPTION}.`);
  }

  const withUrls = all.filter((index) => data.some(({ cells }) => isUrl(cells[index])));
  const mostlyUrls = withUrls.filter((index) => {
    const cells = data.map((row) => row.cells[index]).filter(Boolean);
    return cells.filter(isUrl).length * 2 >= cells.length;
  });
  const isNamed = (index: number): boolean => USUAL_HEADING.test(heading(index));
  const ranks = [withUrls.filter(isNamed), mostlyUrls, withUrls, all.filter(isNamed)];
  const candidates = ranks.find((rank) => rank.length > 0) ?? [0];
  if (candidates.length === 1) return candidates[0] as number;
  throw usageError(`${path} is ambiguous: the columns ${list(candidates)} hold URLs. Choose one with ${OPTION}.`);
}
