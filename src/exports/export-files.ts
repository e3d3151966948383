import { mkdirSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { SetupError } from '../core/errors.js';
import { digest } from '../core/fingerprint.js';
import type { Outcome } from '../core/outcome.js';
import type { CrawlContext } from '../pipelines/crawl-context.js';
import { RowsLost } from '../run/run-outcome.js';
import { tryLock, type Unlock } from '../storage/sqlite/lock.js';
import { StateFile } from '../storage/sqlite/state-file.js';
import { hiddenFolder } from './folders/folder.js';
import { besideExport, labelled, preparePath } from './paths.js';
import type { ExportFormat, Writer, WriterPlan } from './writer.js';

export const DATE = '{date}';

export interface ExportSpec<Row> {
  /** The absolute path, which may have `{date}` in it. */
  pattern: string;
  date: string;
  format: ExportFormat<Row>;
  /** Undefined for an export that is driven by hand. */
  context: CrawlContext | undefined;
  isAddedTo: boolean;
  logger: WriterPlan['logger'];
}

/** An export as one run holds it: its place, its lock, its writer, and the hidden store beside it. */
export class ExportFiles<Row> {
  readonly spec: ExportSpec<Row>;
  readonly path: string;
  /** The hidden files are named after this. Exports whose names differ only in their dates share it. */
  readonly anchor: string;
  /** Other workers take part in the crawl. */
  readonly isShared: boolean;
  #unlock: Unlock | undefined;
  #writer: Writer<Row> | undefined;
  #store: StateFile | undefined;

  /** A label names a file beside the export, such as another worker's. */
  constructor(spec: ExportSpec<Row>, label?: string) {
    const { pattern, date, format, context } = spec;
    const dated = pattern.replaceAll(DATE, date);
    const given = label ? labelled(dated, label) : dated;
    this.spec = spec;
    this.isShared = context?.crawl.worker !== undefined;
    this.path = format.container === 'folder' ? given : preparePath(given);
    this.anchor = anchorOf(!label && pattern.includes(DATE) ? pattern : this.path, format);
    mkdirSync(dirname(this.anchor), { recursive: true });
  }

  /** Opened on first use, and again after `closeWriter`. */
  get writer(): Writer<Row> {
    const { format, context, isAddedTo, logger } = this.spec;
    this.#writer ??= format.open({
      path: this.path,
      crawl: context?.crawl.id ?? '',
      crawlName: context?.name,
      isShared: !this.#unlock,
      isAddedTo,
      plainUrl: context?.plainUrl ?? ((url) => url),
      logger,
    });
    return this.#writer;
  }

  /** What the crawl keeps beside the export: its data set, if it has one, and a copy of the ledger. */
  get store(): StateFile {
    if (!this.#unlock) throw new Error('The export is closed.');
    const { context, format } = this.spec;
    this.#store ??= StateFile.openLocked(
      besideExport(this.anchor, `${digest(`${context?.name} ${format.name}`).slice(0, 6)}.dataset`),
    );
    return this.#store;
  }

  /** Whether this run has the lock now. */
  tryLock(): boolean {
    this.#unlock ??= tryLockExport(this.anchor);
    return this.#unlock !== undefined;
  }

  /** Tells the user where the rows of a run that was not accepted are. */
  warnOfDraft(hasRows: boolean, outcome: Outcome): void {
    const { name, draftName } = this.writer;
    const why = outcome === 'failed' ? 'the run failed' : 'the crawl did not finish';
    const where = hasRows && draftName ? ` This run's items are in ${draftName}.` : '';
    this.spec.logger.warn(`${name} is left as it was, since ${why}.${where}`);
  }

  rowsLost(): RowsLost {
    return new RowsLost(
      `${this.writer.name} has lost rows since this crawl stopped, as a power cut or an edit can cause. ` +
        'The unfinished crawl is given up, and the next run starts afresh.',
    );
  }

  closeWriter(): void {
    const writer = this.#writer;
    this.#writer = undefined;
    writer?.close?.();
  }

  /** It may be called more than once. */
  close(): void {
    try {
      this.closeWriter();
    } finally {
      this.#store?.close();
      this.#unlock?.();
      this.#store = undefined;
      this.#unlock = undefined;
    }
  }
}

/** The path that an export's hidden files are named after. `pattern` may have `{date}` in it. */
export function anchorOf(pattern: string, { container, part }: Pick<ExportFormat, 'container' | 'part'>): string {
  let anchor = container === 'folder' ? join(pattern, hiddenFolder('markdown'), 'pages') : pattern;
  if (pattern.includes(DATE)) {
    const folder = dirname(pattern.slice(0, pattern.indexOf(DATE) + 1));
    anchor = join(folder, relative(folder, pattern).replaceAll(sep, '_'));
  }
  return part ? `${anchor}.${digest(part.toLowerCase()).slice(0, 6)}` : anchor;
}

export function tryLockExport(path: string): Unlock | undefined {
  return tryLock(besideExport(path, 'in-use'), { isTemporary: true });
}

export function inUse(path: string): SetupError {
  return new SetupError(
    `Cannot export to ${path}: another crawl is writing it. Wait for that one, or choose another path.`,
  );
}
