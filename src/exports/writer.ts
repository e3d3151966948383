import type { Logger } from '../core/contracts/logger.js';
import { isError, isUsageError, messageOf, SetupError } from '../core/errors.js';
import type { Request } from '../core/request.js';
import type { PlainUrl } from '../items/key.js';
import type { KeyChange } from '../items/key-changes.js';
import type { Baseline } from '../run/judge.js';

export const DRAFT_ENDING = '.partial';

/** The draft lies beside the export, and nobody reads it. */
export type Target = 'export' | 'draft';
/** Where writing starts: from nothing, after the rows that are there, or at a position, cutting off the rest. */
export type Start = 'empty' | 'end' | number;

/** A format's way of writing one export. It decides nothing: which rows, and when, is up to the export's lifecycle. */
export interface Writer<Row> {
  /** As in "the table items in shop.db". */
  readonly name: string;
  /** Undefined if a run that is not accepted leaves no draft. */
  readonly draftName: string | undefined;
  readonly formerBaseline?: Baseline;
  /** Grows with each row that is added. */
  readonly position: number;
  hasRows(): boolean;
  /** Takes a snapshot of an item, or throws if it cannot be written. `request` is that of the page that gave it. */
  encode(item: unknown, request?: Request): Row;
  /** Of rows with one key, the one that is added last stays. Empty for a row that has none. */
  keyOf?(row: Row): string;
  /** Of rows with one key, the one that has more of these filled is the fuller. */
  valuesOf(row: Row): Iterable<unknown>;
  begin(target: Target, start: Start): void;
  /** When it returns, the rows outlive the process. */
  add(rows: readonly Row[]): void;
  /** Ends what `begin` began. `mayGoOn` says that a later run may resume this crawl. */
  finish?(mayGoOn?: boolean): void;
  /**
   * Puts the draft in the export's place. A folder asks `mayRemove` of each file that the draft lacks, and gives it the
   * file's pages if an older release wrote it.
   */
  promote(mayRemove?: (formerPages: readonly string[] | undefined) => boolean): void;
  dropDraft?(): void;
  /** Copies the export to a free name, and gives that. */
  keepCopy?(): string;
  /** Whether an older release, which began this crawl, was writing it to the draft. */
  wasDrafting?(): boolean;
  /** Updates rows by their keys, and leaves all others alone. */
  merge?(changes: AsyncIterable<KeyChange<Row>>): Promise<void>;
  /** The rows that an older release had merged, or was waiting to, by page. */
  formerRows?(): Iterable<{ page: string; rows: Row[]; isAccepted: boolean }>;
  close?(): void;
}

export interface WriterPlan {
  /** With links resolved. */
  path: string;
  /** Empty for an export that is driven by hand. */
  crawl: string;
  /** What the crawl's state goes by. Undefined for an export that is driven by hand. */
  crawlName: string | undefined;
  /** Other workers may be writing it too. */
  isShared: boolean;
  /** Its rows outlast the run, and later runs must find them again. */
  isAddedTo: boolean;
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

/** The first of `old`, `old-2` and so on that is not taken. */
export function freeLabel(isTaken: (label: string) => boolean): string {
  let label = 'old';
  for (let number = 2; isTaken(label); number++) label = `old-${number}`;
  return label;
}

export function wrongKind(path: string, kind: string): SetupError {
  return new SetupError(`Cannot export to ${path}: the file there is not ${kind}. Move it, or choose another path.`);
}

/** Runs work on an export, which may be async, and says what its failure means for the user. That ends the crawl. */
export function writingTo<T>(path: string, work: () => T): T {
  const explain = (cause: unknown): never => {
    if (isError(cause, SetupError) || isUsageError(cause)) throw cause;
    const advice = 'Check that it can be written, that no other program holds it, and that the disk has room.';
    throw new SetupError(`Cannot export to ${path}: ${messageOf(cause)}. ${advice}`, { cause });
  };
  try {
    const result = work();
    return result instanceof Promise ? (result.catch(explain) as T) : result;
  } catch (error) {
    return explain(error);
  }
}
