import { rmSync, statSync } from 'node:fs';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import type { Visit } from '../core/contracts/download.js';
import type { StateChange, Store } from '../core/contracts/store.js';
import { SetupError } from '../core/errors.js';
import { digest } from '../core/fingerprint.js';
import { isAccepted, type Outcome } from '../core/outcome.js';
import { stableDigest } from '../core/stable-digest.js';
import { Dataset, type DatasetRow, type Holder, type Reading } from '../items/dataset.js';
import { idOf } from '../items/key.js';
import { acceptByKey, type KeyedRow } from '../items/key-changes.js';
import { toJson } from '../items/values.js';
import type { CrawlContext, PipelineRun } from '../pipelines/crawl-context.js';
import type { Coverage } from '../run/coverage.js';
import { isKeyedId, KEYED_ID } from '../run/page-facts.js';
import type { ItemContext, OpenPage, PageResult } from '../run/page-result.js';
import type { EndedRun } from '../run/participant.js';
import { EXPORT_NOTE } from '../storage/spaces.js';
import { getOrAdd } from '../util/maps.js';
import { type ExportFiles, inUse } from './export-files.js';
import { exportOfStore, storesOfExport } from './paths.js';
import { type Start, type Target, writingTo } from './writer.js';

const ROWS_AT_ONCE = 2000;
const LOCK_WAIT_MS = 10 * 60_000;
const LOCK_RETRY_MS = 50;

/** What is known of the export itself. It lies beside it, also where Redis has the data set. */
export interface ExportNote {
  /** What is in the export came from this data set, so replacing it loses nothing. */
  isOurs?: boolean;
  /** The crawl that began it, with no old rows, and whose rows go into it as they come. */
  growsIn?: string;
  /** The data set's version that was last written, and the file's size and time then. */
  stamp?: string;
  /** How many readings the crawl under way has stored. */
  position?: number;
}

export interface DatasetPlan {
  context: CrawlContext;
  /** It updates its rows by key, and leaves other rows alone. Otherwise it is replaced. */
  merges: boolean;
  /** Items that an earlier run gave do not come again. */
  getsOnlyNew: boolean;
  /** It gets items as they were yielded, so those in a page's record do as well. */
  makesRowsFromRecords: boolean;
  /** Under these settings, older releases added to an export. */
  wasAddedTo: boolean;
}

/** An export that is a view of its data set: it shows the rows as of the last accepted run. */
export class DatasetExport<Row> implements PipelineRun {
  readonly isTransparent = true;
  readonly followsPages = true;
  readonly formerBaseline: PipelineRun['formerBaseline'];
  readonly store: PipelineRun['store'];
  isOpen = true;
  readonly #files: ExportFiles<Row>;
  readonly #plan: DatasetPlan;
  readonly #context: CrawlContext;
  readonly #isBehindChangedItems: boolean;
  /** Behind a `ChangedItemsPipeline`: the writes that keep a page's new rows by key, and the items that were held back. */
  readonly #sent = new WeakMap<OpenPage, StateChange[]>();
  readonly #unchanged = new WeakMap<OpenPage, ItemContext[]>();
  #note: ExportNote = {};
  #datasetStore!: Store;
  #dataset!: Dataset<Row>;
  /** There are no old rows to keep, so each page's go into the export as it is committed. */
  #isGrowing = false;

  constructor(files: ExportFiles<Row>, plan: DatasetPlan) {
    this.#files = files;
    this.#plan = plan;
    this.#context = plan.context;
    this.#isBehindChangedItems = plan.context.isBehindChangedItems;
    // Workers write nothing here until the crawl has ended, and then take turns.
    if (!files.isShared && !files.tryLock()) throw inUse(files.path);
    this.formerBaseline = files.writer.formerBaseline;
    if (!files.isShared) this.store = files.store;
  }

  open(): Promise<void> {
    const files = this.#files;
    const { crawl, itemKey, earlierCode, isInherited, openStore, claimName, storedPosition, notePosition } =
      this.#context;
    const { getsOnlyNew, makesRowsFromRecords, merges } = this.#plan;
    const { name, part, shape } = files.spec.format;
    return writingTo(files.path, async () => {
      const position = isInherited ? undefined : storedPosition(files.anchor);
      this.#datasetStore = this.store ?? (await openStore());
      this.#note = (await this.store?.get(EXPORT_NOTE, 'note')) ?? {};
      const options = {
        store: this.#datasetStore,
        // Workers may each give the export a path of their own.
        name: files.isShared ? claimName(`export ${name} ${part ?? ''}`) : 'export',
        crawl: crawl.id,
        getsOnlyNew,
        plainUrl: this.#context.plainUrl,
        valuesOf: (row: Row) => files.writer.valuesOf(row),
        recipe: stableDigest([itemKey, shape, ...earlierCode]).slice(0, 6),
        rowFromRecord: makesRowsFromRecords ? this.#tryEncode.bind(this) : undefined,
        history: makesRowsFromRecords ? this.#context.history : undefined,
      };
      this.#dataset = await Dataset.open(options, position);
      if ((this.#note.position ?? 0) < (position ?? 0)) throw files.rowsLost();
      this.#dataset.position = position ?? this.#dataset.position;
      notePosition(files.anchor, this.#dataset.position);
      if (merges && !this.#dataset.head && (crawl.worker ?? 1) === 1) await this.#adoptFormerRows();
      if (!files.isShared) await this.#startGrowing();
    });
  }

  add(item: unknown): void {
    const context = this.#context.itemContext();
    const row = this.#files.writer.encode(item, context?.page.request);
    this.#dataset.add(row, context);
    if (!this.#isBehindChangedItems || context?.comparedKey === undefined) return;
    const change = { space: this.#dataset.spaces.sent, key: context.comparedKey, value: row };
    getOrAdd(this.#sent, context.page, () => []).push(change);
  }

  noteUnchanged(context: ItemContext): void {
    getOrAdd(this.#unchanged, context.page, () => []).push(context);
  }

  allowsSkip({ key }: Visit, source: string | undefined): Promise<boolean> {
    return this.#dataset.allowsSkip(key, source);
  }

  commitPage(result: PageResult): Promise<StateChange[]> {
    // A page that a stop gave up on may yet come to its commit.
    if (!this.isOpen) throw new Error('The export is closed.');
    const [files, dataset] = [this.#files, this.#dataset];
    return writingTo(files.path, async () => {
      for (const context of this.#unchanged.get(result.page) ?? []) {
        const row = await this.#datasetStore.get<Row>(dataset.spaces.sent, context.comparedKey as string);
        if (row === undefined) dataset.addUnknown(context);
        else dataset.add(row, context);
      }
      const loose = dataset.given(undefined);
      const changes = (this.#sent.get(result.page) ?? []).concat(await dataset.commitPage(result));
      if (files.isShared || changes.length === 0) return changes;
      await this.#saveNote({ position: dataset.position }, changes);
      if (this.#isGrowing) files.writer.add(dataset.given(result.page).concat(loose));
      return this.#context.notePosition(files.anchor, dataset.position);
    });
  }

  async describeGap(coverage: Coverage): Promise<string | undefined> {
    const { crawl, isInherited } = this.#context;
    const isOnlyProcess = !crawl.resumed && !this.#files.isShared;
    if (isOnlyProcess || isInherited || this.#plan.getsOnlyNew) return undefined;
    if (!coverage.isBlind && !(await this.#dataset.lacksPages(coverage))) return undefined;
    return `${this.#files.path} lacks the pages that another process read with no such export, until the next run.`;
  }

  async endRun(run: EndedRun, coverage: Coverage | undefined): Promise<void> {
    this.isOpen = false;
    try {
      if (this.#dataset) await writingTo(this.#files.path, () => this.#end(run, coverage));
    } finally {
      if (this.store) this.#files.closeWriter();
      else this.#files.close();
    }
  }

  close(): void {
    this.#files.close();
  }

  async #end({ outcome, isFollower, crawl }: EndedRun, coverage: Coverage | undefined): Promise<void> {
    const [files, dataset] = [this.#files, this.#dataset];
    const loose = dataset.given(undefined);
    await this.#datasetStore.write(await dataset.commitLooseRows());
    if (this.#isGrowing) {
      files.writer.add(loose);
      files.writer.finish?.();
    }
    if (!isAccepted(outcome) && (this.#isGrowing || isFollower || (files.isShared && outcome === 'stopped'))) return;
    if (files.isShared) await this.#takeTurn();
    const { writer } = files;
    if (!isAccepted(outcome)) {
      const pages = writer.draftName ? await this.#pendingPages() : [];
      if (pages.length > 0) await this.#write('draft', 'empty', pages);
      return files.warnOfDraft(pages.length > 0, outcome);
    }

    const isFirst = !dataset.head;
    const merges = this.#plan.merges && (this.#plan.getsOnlyNew || writer.hasRows());
    if (coverage) await this.#accept(coverage, merges);
    else {
      dataset.head = await this.#datasetStore.get(dataset.spaces.head, 'head');
      if (!dataset.head?.coverage.startsWith(crawl))
        throw new SetupError(`${writer.name} was not written: the worker that ended the crawl has no such export.`);
    }
    const isWritten = this.#note.stamp !== undefined && this.#note.stamp === this.#stamp();
    // This worker has another disk than the one that merged the run's changes.
    if (merges && !coverage && !isWritten) await this.#write('export', 'end', await dataset.pages());
    if (merges || isWritten) writer.dropDraft?.();
    else await this.#replace(outcome, coverage, isFirst);
    files.closeWriter();
    await this.#saveNote({ isOurs: this.#note.isOurs || !merges, growsIn: undefined, stamp: this.#stamp() });
  }

  async #accept(coverage: Coverage, merges: boolean): Promise<void> {
    const [{ writer }, dataset] = [this.#files, this.#dataset];
    if (merges) await writer.merge?.(acceptByKey(dataset as Dataset<Row & KeyedRow>, coverage));
    else for await (const _change of dataset.accept(coverage));
    await dataset.commit();
  }

  async #replace(outcome: Outcome, coverage: Coverage | undefined, isFirst: boolean): Promise<void> {
    const { writer, anchor, store, spec } = this.#files;
    const { getsOnlyNew, wasAddedTo } = this.#plan;
    await this.#write('draft', 'empty', await this.#dataset.pages(coverage?.visitedPages()));
    // A file or a table holds one crawl, so the data sets of others go.
    const stores = spec.format.container === 'folder' ? [] : storesOfExport(anchor);
    const others = stores.filter((file) => exportOfStore(file) === anchor && file !== store.path);
    const { isOurs, growsIn } = this.#note;
    // Its rows are from another data set if Redis was emptied since, or the crawl has moved to Redis or from it.
    const isFromDataset = isOurs && !(isFirst && coverage && !growsIn);
    const isOlderLog = wasAddedTo && !isOurs && others.length === 0;
    const mayLoseRows = isOlderLog || (!isFromDataset && outcome !== 'complete');
    const copy = mayLoseRows && writer.hasRows() && writer.keepCopy?.();
    if (copy)
      spec.logger.warn(`${writer.name} now holds the current data set. The rows that it had are kept in ${copy}.`);
    const isSettled = (page: string): boolean => {
      const state = coverage?.of(page).state;
      return state === 'gone' || (state === 'present' && !getsOnlyNew);
    };
    writer.promote(
      (formerPages) =>
        !this.#context.settings.skipSeen && (formerPages?.every(isSettled) ?? (!isFirst || outcome === 'complete')),
    );
    for (const other of others) rmSync(other, { force: true });
  }

  async #write(target: Target, start: Start, pages: readonly Reading[][]): Promise<void> {
    const { writer } = this.#files;
    writer.begin(target, start);
    try {
      await this.#copy(pages);
    } finally {
      writer.finish?.();
    }
  }

  /**
   * Where rows have keys of their own, each is written only if it takes precedence over those before it. Otherwise, under
   * an `itemKey`, an item that several pages give alike has one row, and a kept row gives way to one that supersedes it.
   */
  async #copy(pages: readonly Reading[][]): Promise<void> {
    const [{ writer, spec }, dataset] = [this.#files, this.#dataset];
    const { container } = spec.format;
    const hasItemKey = this.#context.itemKey.length > 0;
    const seen = hasItemKey ? new Set<string>() : undefined;
    const superseded = hasItemKey ? await dataset.supersededItems(pages.flat()) : undefined;
    const holders = new Map<string, Holder>();
    const isWanted = (id: string, row: Row, reading: Reading, files: Map<unknown, number>): boolean => {
      const key = writer.keyOf?.(row);
      if (!key && reading.isKept && superseded?.has(id)) return false;
      if (!key) return !(seen && isKeyedId(id) && seen.size === seen.add(digest(toJson(row)).slice(0, 12)).size);
      const [holder, rival] = [holders.get(key), { reading, fullness: files.get(key) ?? dataset.fullness(row) }];
      if (container === 'folder' && holder?.reading.page === reading.page) return true;
      if (holder && dataset.precedence(holder, rival) <= 0) return false;
      holders.set(key, rival);
      return true;
    };
    const batch: Row[] = [];
    for (const readings of pages) {
      const rows = await Promise.all(readings.map((reading) => dataset.rowsOf([reading])));
      // In a folder, a page's rows with one key are parts of one file, which is as full as they are together.
      const files = new Map<unknown, number>();
      for (const [, row] of container === 'folder' ? rows.flat() : []) {
        const key = writer.keyOf?.(row);
        files.set(key, (files.get(key) ?? 0) + dataset.fullness(row));
      }
      for (const [index, reading] of readings.entries()) {
        for (const [id, row] of rows[index] ?? []) if (isWanted(id, row, reading, files)) batch.push(row);
      }
      if (batch.length < ROWS_AT_ONCE && container !== 'folder') continue;
      writer.add(batch.splice(0));
      // SQLite answers without a turn of the event loop, which is when its native memory is freed.
      await nextTurn();
    }
    writer.add(batch);
  }

  /** Each of this crawl's readings that has rows, as a page of its own. */
  async #pendingPages(): Promise<Reading[][]> {
    return (await this.#dataset.pendingReadings()).flatMap((reading) => (reading.digest ? [[reading]] : []));
  }

  async #startGrowing(): Promise<void> {
    const { id } = this.#context.crawl;
    const { writer } = this.#files;
    const grows = (!this.#dataset.head && !writer.hasRows()) || this.#note.growsIn === id;
    await this.#saveNote({ position: this.#dataset.position, ...(grows && { isOurs: true, growsIn: id }) });
    if (!grows) return;
    writer.begin('export', 'empty');
    this.#isGrowing = true;
    await this.#copy(await this.#pendingPages());
  }

  async #adoptFormerRows(): Promise<void> {
    for (const { page, rows, isAccepted: isPublished } of this.#files.writer.formerRows?.() ?? []) {
      const keyed = (rows as (Row & KeyedRow)[]).map(
        (row): DatasetRow<Row & KeyedRow> => [idOf(KEYED_ID + row.key), row],
      );
      await this.#dataset.adopt(page, '', keyed, isPublished);
      if (!this.#isBehindChangedItems) continue;
      await this.#datasetStore.write(
        keyed.map(([, row]) => ({ space: this.#dataset.spaces.sent, key: row.key, value: row })),
      );
    }
  }

  /** Waits until no other worker on this disk is writing the export, and then sees what they have done. */
  async #takeTurn(): Promise<void> {
    const files = this.#files;
    for (const deadline = Date.now() + LOCK_WAIT_MS; !files.tryLock(); await sleep(LOCK_RETRY_MS)) {
      if (Date.now() > deadline) throw inUse(files.path);
    }
    files.closeWriter();
    this.#note = (await files.store.get(EXPORT_NOTE, 'note')) ?? {};
  }

  async #saveNote(news: ExportNote, also: readonly StateChange[] = []): Promise<void> {
    this.#note = { ...this.#note, ...news };
    await this.#files.store.write([...also, { space: EXPORT_NOTE, key: 'note', value: this.#note }]);
  }

  /** Undefined where the size and time do not show that nobody has touched the export. */
  #stamp(): string | undefined {
    const { path, spec } = this.#files;
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats?.isFile() || statSync(`${path}-wal`, { throwIfNoEntry: false })?.size) return undefined;
    return stableDigest([this.#dataset.head?.version, spec.format.shape, path, stats.size, stats.mtimeMs]);
  }

  /** Such an item failed in the pipelines when its page was read, and was reported then. */
  #tryEncode(item: unknown, page?: OpenPage): Row | undefined {
    try {
      return this.#files.writer.encode(item, page?.request);
    } catch {
      return undefined;
    }
  }
}
