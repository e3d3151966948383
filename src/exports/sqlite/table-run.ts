import type { CrawlEnd } from '../../core/contracts/items.js';
import { type Baseline, isAccepted } from '../../core/outcome.js';
import { baselineAfter, type ExportPlan, numberedNames, type PageRows, whyKept } from '../destination.js';
import type { Connection } from './connection.js';
import { BOOKKEEPING, dropTable, hasRows, ItemTable, type Row } from './item-table.js';
import { PageIndex } from './page-index.js';
import { PendingRows } from './pending-rows.js';
import { replaceTable } from './replace-table.js';
import { type RunRecord, readRun, saveRun } from './run-record.js';

export interface TableSettings {
  table: string;
  key: readonly string[];
  /** The key only names rows for `deleteGone`, so no row ever replaces another. */
  isKeyMadeUp: boolean;
  deleteGone: boolean;
}

interface Loaded {
  run: RunRecord;
  /** Where rows are written. */
  target: ItemTable;
  /** What the export's table will be: the target, unless that is to be merged into it. */
  whole: ItemTable;
  dataVersion: number | undefined;
}

/**
 * One crawl's writing of one table. Rows that could harm the table's old ones go to a draft, which an accepted run
 * swaps or merges in. Every call, the constructor too, belongs in a transaction.
 */
export class TableRun {
  readonly baseline: Baseline | undefined;
  /** Pages that an earlier run, which was not accepted, left something pending for. */
  readonly pagesInDoubt: Set<string>;
  readonly #database: Connection;
  readonly #plan: ExportPlan;
  readonly #settings: TableSettings;
  #loaded: Loaded | undefined;

  constructor(database: Connection, plan: ExportPlan, settings: TableSettings) {
    this.#database = database;
    this.#plan = plan;
    this.#settings = settings;
    database.exec(BOOKKEEPING);
    const last = readRun(database, settings.table);
    const continues = last?.crawl === plan.crawl.id;
    this.#save(continues ? { ...last, rehearsal: last.rehearsal && plan.isDevelopment } : this.#startAfter(last));
    const { run, target, whole } = this.#load();
    if (continues && !run.published && plan.storedPosition !== undefined) target.deleteAfter(plan.storedPosition);
    this.baseline = run.baseline;
    const index = new PageIndex(database, whole);
    this.pagesInDoubt = new Set([...new PendingRows(database, run.target).carriedPages(), ...index.gonePages()]);
    if (settings.deleteGone && index.isEmpty && hasRows(database, whole.name)) {
      plan.logger.warn(
        `${plan.path}: deleteGone cannot delete the rows written without it. To write them anew, run once with append: false and replayItems.`,
      );
    }
  }

  get fields(): Iterable<string> {
    return this.#load().whole.fields;
  }

  get lastRowId(): number {
    return this.#load().target.lastRowId;
  }

  /** For after a rollback, which takes new columns with it. */
  forget(): void {
    this.#loaded = undefined;
  }

  write(batch: PageRows<Row>): void {
    const { run, target, whole } = this.#load();
    const { rows, unchanged, page } = batch;
    for (const row of rows) target.upsert(row);
    if (run.merges) new PendingRows(this.#database, target.name).note(target, batch, this.#plan.skipsSeen);
    if (!page || !this.#settings.deleteGone) return;
    new PageIndex(this.#database, whole).assign(page, [...rows, ...unchanged], this.#settings.isKeyMadeUp);
  }

  /** Whether `end` may drop the table, or empty it. */
  get replaces(): boolean {
    const { run } = this.#load();
    return !run.merges && run.target !== this.#settings.table;
  }

  end(end: CrawlEnd): void {
    const loaded = this.#load();
    if (loaded.run.published) return;
    if (isAccepted(end.outcome)) this.#publish(loaded, end);
    else if (loaded.target.name !== this.#settings.table) this.#leaveDraft(loaded, end);
  }

  #startAfter(last: RunRecord | undefined): RunRecord {
    const database = this.#database;
    const { crawl, adds, isDevelopment, getsOnlyNew, isByHand } = this.#plan;
    const { table, key, isKeyMadeUp } = this.#settings;
    if (last?.rehearsal) dropTable(database, table);
    const hasOldRows = hasRows(database, table);
    const run = { crawl: crawl.id, rehearsal: isDevelopment, baseline: hasOldRows ? last?.baseline : undefined };
    const merges = adds && key.length > 0 && !isKeyMadeUp && !isByHand;
    // What an earlier run put in the draft will not be sent again.
    const earlier = getsOnlyNew && (merges || !adds) ? this.#draftLeftBy(last, merges) : undefined;
    if (earlier && merges) new PendingRows(database, earlier).carryOver();
    if (earlier) return { ...run, target: earlier, merges };
    return hasOldRows && (merges || !adds)
      ? { ...run, target: this.#drafts().free, merges }
      : { ...run, target: table };
  }

  #draftLeftBy(last: RunRecord | undefined, merges: boolean): string | undefined {
    if (merges) return PendingRows.findDraft(this.#database, `${this.#settings.table}.partial`);
    const isDraft = last && !last.merges && last.target !== this.#settings.table;
    return isDraft && this.#database.hasTable(last.target) ? last.target : undefined;
  }

  /** Read again whenever another worker has written, since it may have added a column or put the draft in place. */
  #load(): Loaded {
    const database = this.#database;
    const dataVersion = database.value<number>('PRAGMA data_version');
    if (this.#loaded && this.#loaded.dataVersion === dataVersion) return this.#loaded;
    const { table, key } = this.#settings;
    const stored = readRun(database, table);
    // The next crawl can begin only once this one has ended, so a worker that is that late has nothing to publish.
    const run =
      stored?.crawl === this.#plan.crawl.id ? stored : { crawl: '', target: table, rehearsal: false, published: true };
    const target = new ItemTable(database, run.target, key);
    this.#loaded = { run, target, whole: run.merges ? new ItemTable(database, table, key) : target, dataVersion };
    return this.#loaded;
  }

  #publish({ run, target, whole }: Loaded, end: CrawlEnd): void {
    const database = this.#database;
    const { table, key, deleteGone } = this.#settings;
    const { taken: drafts } = this.#drafts();
    if (run.merges) new PendingRows(database, target.name).publish(target, whole);
    // Not sooner, since a row may turn up on another page later in the crawl.
    if (deleteGone) new PageIndex(database, whole).deleteRowsOfGonePages();
    for (const sql of this.replaces ? replaceTable(database, table, target, key) : []) {
      this.#plan.logger.warn(`${this.#plan.path}: this no longer fits the table "${table}" and was dropped: ${sql}`);
    }
    const stillWaits = run.merges && hasRows(database, target.name) ? target.name : undefined;
    const superseded = run.target === table ? [] : [...drafts, run.target];
    for (const draft of superseded) if (draft !== stillWaits) dropTable(database, draft);
    this.#save({ ...run, target: table, merges: false, published: true, baseline: baselineAfter(end, run.baseline) });
    // Names the key's index after the table.
    this.#load();
  }

  #leaveDraft({ run, target }: Loaded, end: CrawlEnd): void {
    const kept = `The table "${this.#settings.table}" in ${this.#plan.path} is left as it was, since ${whyKept(end)}.`;
    if (run.merges && end.outcome === 'failed' && end.finished) new PendingRows(this.#database, target.name).doubt();
    const isEmpty = !hasRows(this.#database, target.name);
    if (isEmpty) dropTable(this.#database, target.name);
    this.#plan.logger.warn(isEmpty ? kept : `${kept} This run's items are in the table "${target.name}".`);
  }

  #drafts(): { taken: string[]; free: string } {
    return numberedNames(`${this.#settings.table}.partial`, (name) => this.#database.hasTable(name));
  }

  #save(run: RunRecord): void {
    saveRun(this.#database, this.#settings.table, run);
    this.forget();
  }
}
