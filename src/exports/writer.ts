import { accessSync, constants, existsSync, mkdirSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, extname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Logger } from '../core/contracts/logger.js';
import { isError, isUsageError, SetupError, usageError } from '../core/errors.js';
import { digest } from '../core/fingerprint.js';
import type { Outcome } from '../core/outcome.js';
import type { Request } from '../core/request.js';
import { redact } from '../core/url.js';
import type { PlainUrl } from '../items/key.js';
import type { KeyChange } from '../items/key-changes.js';
import type { CrawlContext } from '../pipelines/crawl-context.js';
import type { Baseline } from '../run/judge.js';
import { RowsLost } from '../run/run-outcome.js';
import { tryLock, type Unlock } from '../storage/sqlite/lock.js';
import { StateFile } from '../storage/sqlite/state-file.js';
import { messageOf } from '../util/text.js';

/** Rows on their way into an export or its draft. */
export interface Sink<Row> {
  /** Grows with each new row. */
  readonly position: number;
  /** When it returns, the rows outlive the process. */
  add(rows: readonly Row[]): void;
  /** `mayGoOn` says that a later run may resume this crawl. */
  close(mayGoOn?: boolean): void;
}

/** Where a sink starts: from nothing, after the rows that are there, or at a position, cutting off the rest. */
export type SinkStart = 'empty' | 'end' | number;

/** A format's way of writing one export. It decides nothing: which rows, and when, is up to the export's lifecycle. */
export interface Writer<Row> {
  /** As in "the table items in shop.db". */
  readonly name: string;
  /** Undefined if a run that is not accepted leaves no draft. */
  readonly draftName: string | undefined;
  readonly formerBaseline?: Baseline;
  hasRows(): boolean;
  /** Takes a snapshot of an item, or throws if it cannot be written. `request` is that of the page that gave it. */
  encode(item: unknown, request?: Request): Row;
  /** The draft lies beside the export, and nobody reads it. */
  open(target: 'export' | 'draft', start: SinkStart): Sink<Row>;
  /**
   * Puts the draft in the export's place. A folder asks `mayRemove` of each file that the draft lacks, and gives it the
   * file's pages if an older release wrote it.
   */
  promote(mayRemove?: (formerPages: readonly string[] | undefined) => boolean): void;
  dropDraft(): void;
  /** Copies the export to a free name, and gives that. */
  keepCopy?(): string;
  /** Whether an older release, which began this crawl, was writing it to the draft. */
  wasDrafting?(): boolean;
  /** Updates rows by their keys, and leaves all others alone. */
  merge?(changes: AsyncIterable<KeyChange<Row>>): Promise<void>;
  /** The rows that an older release had merged, or was waiting to, by page. */
  formerRows?(): Iterable<{ page: string; rows: Row[]; isAccepted: boolean }>;
  close(): void;
}

export interface WriterPlan {
  /** With links resolved. */
  path: string;
  crawl: string;
  /** What the crawl's state goes by. Undefined for an export that is driven by hand. */
  crawlName: string | undefined;
  /** Other workers may be writing it too. */
  isShared: boolean;
  plainUrl: PlainUrl;
  logger: Pick<Logger, 'info' | 'warn'>;
}

/** @internal */
export interface ExportFormat<Row = unknown> {
  /** Tells data sets apart, as their rows fit only one format. */
  name: string;
  /** Several workers can add to one `table` or `folder`, but each needs a `file` of its own. */
  container: 'file' | 'table' | 'folder';
  /** Beside the path, what tells one export from another: a table's name. */
  part?: string;
  /** The options that shape its rows. */
  shape?: unknown;
  /** Whether an item finds its row by a key. */
  isKeyed?: boolean;
  append: boolean | undefined;
  /** What `append` is taken to be when no crawl is there to say whether the items are the whole data set. */
  addsByHand?: boolean;
  open(plan: WriterPlan): Writer<Row>;
}

/** Makes the folder, checks that the file can be written, and gives its path with links resolved. */
export function preparePath(path: string): string {
  mkdirSync(dirname(path), { recursive: true });
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats && !stats.isFile()) {
    const kind = stats.isDirectory() ? 'a folder' : 'not a regular file';
    throw new SetupError(`Cannot export to ${path}: it is ${kind}. Give the path of a file.`);
  }
  if (stats) accessSync(path, constants.W_OK);
  const real = stats ? realpathSync(path) : join(realpathSync(dirname(path)), basename(path));
  accessSync(dirname(real), constants.W_OK);
  return real;
}

/** `items.csv` with the label `dev` is `items.dev.csv`. */
export function labelled(path: string, label: string): string {
  const extension = extname(path);
  return `${path.slice(0, path.length - extension.length)}.${label}${extension}`;
}

/** A hidden file that belongs to an export. */
export function besideExport(path: string, role: string): string {
  return join(dirname(path), `.${basename(path)}.${role}`);
}

/** The first of `old`, `old-2` and so on that is not taken. */
export function freeLabel(isTaken: (label: string) => boolean): string {
  let label = 'old';
  for (let number = 2; isTaken(label); number++) label = `old-${number}`;
  return label;
}

export function tryLockExport(path: string): Unlock | undefined {
  return tryLock(besideExport(path, 'in-use'), { isTemporary: true });
}

export function inUse(path: string): SetupError {
  return new SetupError(
    `Cannot export to ${path}: another crawl is writing it. Wait for that one, or choose another path.`,
  );
}

export function wrongKind(path: string, kind: string): SetupError {
  return new SetupError(`Cannot export to ${path}: the file there is not ${kind}. Move it, or choose another path.`);
}

/** Says what a failure of an export means for the user. It ends the crawl. */
export function exportError(path: string, error: unknown): unknown {
  if (isError(error, SetupError) || isUsageError(error)) return error;
  const advice = 'Check that it can be written, that no other program holds it, and that the disk has room.';
  return new SetupError(`Cannot export to ${path}: ${messageOf(error)}. ${advice}`, { cause: error });
}

export function writingTo<T>(path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw exportError(path, error);
  }
}

export function rowsLost(name: string): RowsLost {
  return new RowsLost(
    `${name} has lost rows since this crawl stopped, as a power cut or an edit can cause. ` +
      'The unfinished crawl is given up, and the next run starts afresh.',
  );
}

/** Tells the user where the rows of a run that was not accepted are. */
export function leaveDraft<Row>(
  writer: Writer<Row>,
  rows: number,
  outcome: Outcome,
  logger: WriterPlan['logger'],
): void {
  const why = outcome === 'failed' ? 'the run failed' : 'the crawl did not finish';
  const where = rows > 0 && writer.draftName ? ` This run's items are in ${writer.draftName}.` : '';
  logger.warn(`${writer.name} is left as it was, since ${why}.${where}`);
}

/** `s3://bucket/items.csv` would otherwise become a local folder named `s3:`. */
export function refuseUrl(given: string | URL, kind: 'file' | 'folder'): void {
  if (given instanceof URL ? given.protocol === 'file:' : !/^[a-z][\w+.-]+:\/\//i.test(given)) return;
  throw usageError(
    `Cannot export to ${redact(String(given))}: it is a URL. Export to a local ${kind}, and upload that.`,
  );
}

/** The absolute path that a pipeline was given. */
export function absolutePath(given: string | URL, pipeline: string, kind: 'file' | 'folder'): string {
  refuseUrl(given, kind);
  if (given instanceof URL) return resolve(fileURLToPath(given));
  if (typeof given === 'string' && given.trim() !== '') return resolve(given);
  throw usageError(`${pipeline} needs the path of a ${kind} as its first argument.`);
}

/** Opens what a crawl keeps beside an export: its data set, if it has one, and a copy of the ledger. */
export function openStoreBeside(anchor: string, context: CrawlContext, format: string): StateFile {
  return StateFile.openLocked(besideExport(anchor, `${digest(`${context.name} ${format}`).slice(0, 6)}.dataset`));
}

const STORE_ENDING = /\.[\w-]{6}\.dataset$/;

/** The files that `openStoreBeside` has made for an export, newest first. */
export function storesOfExport(path: string): string[] {
  const start = besideExport(resolve(path), '');
  const names = existsSync(dirname(start)) ? readdirSync(dirname(start)) : [];
  return names
    .map((name) => join(dirname(start), name))
    .filter((file) => file.startsWith(start) && STORE_ENDING.test(file))
    .sort((first, second) => statSync(second).mtimeMs - statSync(first).mtimeMs);
}

/** The path that `storesOfExport` finds such a file by. */
export function exportOfStore(file: string): string {
  return join(dirname(file), basename(file).slice(1).replace(STORE_ENDING, ''));
}
