import { readdirSync, rmSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import type { Visit } from '../core/contracts/download.js';
import type { StateChange, Store } from '../core/contracts/store.js';
import { SetupError } from '../core/errors.js';
import { digest } from '../core/fingerprint.js';
import { isAccepted, type Outcome } from '../core/outcome.js';
import type { Request } from '../core/request.js';
import { stableDigest } from '../core/stable-digest.js';
import { Dataset, type DatasetOptions, type DatasetRow, type Reading } from '../items/dataset.js';
import { idOf } from '../items/key.js';
import { acceptByKey, type KeyedRow } from '../items/key-changes.js';
import { toJson } from '../items/values.js';
import type { CrawlContext, PipelineRun } from '../pipelines/crawl-context.js';
import type { Coverage } from '../run/coverage.js';
import type { Baseline } from '../run/judge.js';
import { isKeyedId, KEYED_ID } from '../run/page-facts.js';
import type { ItemContext, OpenPage, PageResult } from '../run/page-result.js';
import type { EndedRun } from '../run/participant.js';
import { EXPORT_NOTE } from '../storage/spaces.js';
import type { Unlock } from '../storage/sqlite/lock.js';
import type { StateFile } from '../storage/sqlite/state-file.js';
import { counted } from '../util/text.js';
import type { ExportPlace } from './export-pipeline.js';
import {
  besideExport,
  type ExportFormat,
  exportError,
  inUse,
  leaveDraft,
  openStoreBeside,
  rowsLost,
  type Sink,
  tryLockExport,
  type Writer,
} from './writer.js';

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

export interface DatasetPlan extends ExportPlace {
  /** It updates its rows by key, and leaves other rows alone. Otherwise it is replaced. */
  merges: boolean;
  /** Items that an earlier run gave do not come again. */
  getsOnlyNew: boolean;
  getsItemsAsYielded: boolean;
  /** Under these settings, older releases added to an export. */
  wasAddedTo: boolean;
}

/** An export that is a view of its data set: it shows the rows as of the last accepted run. */
export class DatasetExport<Row> implements PipelineRun {
  readonly isTransparent = true;
  readonly followsPages = true;
  readonly formerBaseline: Baseline | undefined;
  isOpen = true;
  readonly #format: ExportFormat<Row>;
  readonly #plan: DatasetPlan;
  readonly #context: CrawlContext;
  readonly #isShared: boolean;
  readonly #isBehindChangedItems: boolean;
  readonly #sent = new WeakMap<OpenPage, { changes: StateChange[]; unchanged: ItemContext[] }>();
  #writer: Writer<Row>;
  #unlock: Unlock | undefined;
  #local: StateFile | undefined;
  #note: ExportNote = {};
  #datasetStore!: Store;
  #dataset!: Dataset<Row>;
  #growing: Sink<Row> | undefined;

  constructor(format: ExportFormat<Row>, plan: DatasetPlan, context: CrawlContext) {
    this.#format = format;
    this.#plan = plan;
    this.#context = context;
    this.#isShared = context.crawl.worker !== undefined;
    this.#isBehindChangedItems = context.isBehindChangedItems;
    // Workers write nothing here until the crawl has ended, and then take turns.
    this.#unlock = this.#isShared ? undefined : tryLockExport(plan.anchor);
    if (!this.#unlock && !this.#isShared) throw inUse(plan.path);
    try {
      this.#writer = this.#openWriter();
    } catch (error) {
      this.#unlock?.();
      throw error;
    }
    this.formerBaseline = this.#writer.formerBaseline;
  }

  /** The crawl closes it, once the ledger's copy is written. */
  get store(): StateFile | undefined {
    return this.#isShared ? undefined : this.#local;
  }

  open(): Promise<void> {
    return this.#explaining(async () => {
      const { crawl, itemKey, openStore, claimName, storedPosition, notePosition } = this.#context;
      const { name, part, shape } = this.#format;
      const position = this.#context.isInherited ? undefined : storedPosition(this.#plan.anchor);
      this.#datasetStore = this.#isShared ? await openStore() : await this.#openLocal();
      const options: DatasetOptions<Row> = {
        store: this.#datasetStore,
        // Workers may each give the export a path of their own.
        name: this.#isShared ? claimName(`export ${name} ${part ?? ''}`) : 'export',
        crawl: crawl.id,
        getsOnlyNew: this.#plan.getsOnlyNew,
        recipe: stableDigest([itemKey, shape, ...this.#context.earlierCode]).slice(0, 6),
      };
      if (this.#plan.getsItemsAsYielded && !this.#plan.getsOnlyNew)
        options.rowFromRecord = (item, request) => this.#tryEncode(item, request);
      this.#dataset = await Dataset.open(options, position);
      if ((this.#note.position ?? 0) < (position ?? 0)) throw rowsLost(this.#writer.name);
      this.#dataset.position = position ?? this.#dataset.position;
      notePosition(this.#plan.anchor, this.#dataset.position);
      if (this.#plan.merges && !this.#dataset.head && (crawl.worker ?? 1) === 1) await this.#adoptFormerRows();
      await this.#startGrowing();
    });
  }

  add(item: unknown): void {
    const context = this.#context.itemContext();
    const row = this.#writer.encode(item, context?.page.request);
    this.#dataset.add(row, context);
    if (!this.#isBehindChangedItems || context?.comparedKey === undefined) return;
    this.#sentOf(context.page).changes.push({ space: this.#dataset.spaces.sent, key: context.comparedKey, value: row });
  }

  noteUnchanged(context: ItemContext): void {
    this.#sentOf(context.page).unchanged.push(context);
  }

  async allowsSkip({ key }: Visit, source: string | undefined): Promise<boolean> {
    return this.#dataset.allowsSkip(key, source);
  }

  commitPage(result: PageResult): Promise<StateChange[]> {
    // A page that a stop gave up on may yet come to its commit.
    if (!this.isOpen) throw new Error('The export is closed.');
    return this.#explaining(async () => {
      const dataset = this.#dataset;
      const { changes: sent = [], unchanged = [] } = this.#sent.get(result.page) ?? {};
      for (const context of unchanged) {
        const row = await this.#datasetStore.get<Row>(dataset.spaces.sent, context.comparedKey as string);
        if (row === undefined) dataset.addUnknown(context);
        else dataset.add(row, context);
      }
      const loose = dataset.given(undefined);
      const changes = sent.concat(await dataset.commitPage(result));
      if (this.#isShared || changes.length === 0) return changes;
      await this.#saveNote({ position: dataset.position }, changes);
      this.#growing?.add(dataset.given(result.page).concat(loose));
      return this.#context.notePosition(this.#plan.anchor, dataset.position);
    });
  }

  async endRun(run: EndedRun, coverage: Coverage | undefined): Promise<void> {
    this.isOpen = false;
    try {
      if (this.#dataset) await this.#explaining(() => this.#end(run, coverage));
    } finally {
      this.#writer.close();
      if (this.#isShared) this.#local?.close();
      if (this.#isShared) this.#unlock?.();
    }
  }

  close(): void {
    if (this.#isShared) return;
    this.#local?.close();
    this.#unlock?.();
  }

  async #end({ outcome, isFollower, crawl }: EndedRun, coverage: Coverage | undefined): Promise<void> {
    const dataset = this.#dataset;
    const { logger } = this.#context;
    const loose = dataset.given(undefined);
    await this.#datasetStore.write(await dataset.commitLooseRows());
    this.#growing?.add(loose);
    this.#growing?.close();
    if (!isAccepted(outcome) && (this.#growing || isFollower || (this.#isShared && outcome === 'stopped'))) return;
    if (this.#isShared) await this.#takeTurn();
    if (!isAccepted(outcome)) {
      const pending = this.#writer.draftName ? await dataset.pendingReadings() : [];
      const withRows = pending.filter(({ digest: rows }) => rows).map((reading) => [reading]);
      if (withRows.length > 0) await this.#writeDraft(withRows);
      return leaveDraft(this.#writer, withRows.length, outcome, logger);
    }

    const isFirst = !dataset.head;
    const merges = this.#plan.merges && (this.#plan.getsOnlyNew || this.#writer.hasRows());
    if (!coverage) {
      dataset.head = await this.#datasetStore.get(dataset.spaces.head, 'head');
      if (!dataset.head?.coverage.startsWith(crawl)) {
        throw new SetupError(
          `${this.#writer.name} was not written: the worker that ended the crawl has no such export.`,
        );
      }
    } else {
      if (merges) await this.#writer.merge?.(acceptByKey(dataset as Dataset<Row & KeyedRow>, coverage));
      else for await (const _change of dataset.accept(coverage));
      await dataset.commit();
      if (dataset.lackingPages > 0 && !this.#plan.getsOnlyNew && !this.#context.isInherited) {
        const pages = counted(dataset.lackingPages, 'page');
        logger.warn(`${this.#writer.name} lacks what ${pages} gave, as another process read them with no such export.`);
      }
    }
    const isWritten = this.#note.stamp !== undefined && this.#note.stamp === this.#stamp();
    if (merges && !coverage && !isWritten) await this.#mergeAll();
    if (merges || isWritten) this.#writer.dropDraft();
    else await this.#replace(outcome, coverage, isFirst);
    this.#writer.close();
    await this.#saveNote({ isOurs: this.#note.isOurs || !merges, growsIn: undefined, stamp: this.#stamp() });
  }

  async #replace(outcome: Outcome, coverage: Coverage | undefined, isFirst: boolean): Promise<void> {
    const writer = this.#writer;
    const { getsOnlyNew, wasAddedTo, anchor } = this.#plan;
    await this.#writeDraft(await this.#dataset.pages(coverage?.visitedPages()));
    const others = this.#format.container === 'folder' ? [] : otherStoresBeside(anchor, this.#local as StateFile);
    const mayLoseRows = others.length === 0 && (wasAddedTo || outcome !== 'complete');
    if (!this.#note.isOurs && mayLoseRows && writer.keepCopy && writer.hasRows()) {
      const copy = writer.keepCopy();
      this.#context.logger.warn(
        `${writer.name} now holds the current data set. The rows that it had are kept in ${copy}.`,
      );
    }
    const isReadNow = (page: string): boolean => !getsOnlyNew && coverage?.of(page).state === 'present';
    writer.promote((formerPages) => {
      if (this.#context.settings.skipSeen) return false;
      return (
        formerPages?.every((page) => isReadNow(page) || coverage?.of(page).state === 'gone') ??
        (!isFirst || outcome === 'complete')
      );
    });
    // A file holds one crawl.
    for (const other of others) rmSync(other, { force: true });
  }

  async #writeDraft(pages: readonly (readonly Reading[])[]): Promise<void> {
    const sink = this.#writer.open('draft', 'empty');
    try {
      await this.#copy(pages, sink);
    } finally {
      sink.close();
    }
  }

  /** For a worker on another disk than the one that ended the crawl. */
  async #mergeAll(): Promise<void> {
    const sink = this.#writer.open('export', 'end');
    await this.#copy(await this.#dataset.pages(), sink);
    sink.close();
  }

  /** Under an `itemKey`, an item that several pages give alike has one row. A kept row gives way to one that was read. */
  async #copy(pages: readonly (readonly Reading[])[], sink: Sink<Row>): Promise<void> {
    const { isKeyed } = this.#format;
    const hasItemKey = this.#context.itemKey.length > 0;
    const seen = hasItemKey && !isKeyed ? new Set<string>() : undefined;
    const superseded = hasItemKey || isKeyed ? await this.#dataset.supersededItems(pages.flat()) : undefined;
    let batch: Row[] = [];
    for (const readings of pages) {
      for (const reading of readings) {
        for (const [id, row] of await this.#dataset.rowsOf([reading])) {
          if (reading.isKept && superseded?.has(id)) continue;
          const isRepeat = seen && isKeyedId(id) && seen.size === seen.add(digest(toJson(row)).slice(0, 12)).size;
          if (!isRepeat) batch.push(row);
        }
      }
      if (batch.length < ROWS_AT_ONCE && this.#format.container !== 'folder') continue;
      sink.add(batch);
      batch = [];
      // SQLite answers without a turn of the event loop, which is when its native memory is freed.
      await nextTurn();
    }
    sink.add(batch);
  }

  async #startGrowing(): Promise<void> {
    const { id } = this.#context.crawl;
    const isNew = !this.#dataset.head && !this.#writer.hasRows();
    const grows = !this.#isShared && (isNew || this.#note.growsIn === id);
    if (!this.#isShared)
      await this.#saveNote({ position: this.#dataset.position, ...(grows && { isOurs: true, growsIn: id }) });
    if (!grows) return;
    this.#growing = this.#writer.open('export', 'empty');
    await this.#copy(
      (await this.#dataset.pendingReadings()).map((reading) => [reading]),
      this.#growing,
    );
  }

  async #adoptFormerRows(): Promise<void> {
    for (const { page, rows, isAccepted: isPublished } of this.#writer.formerRows?.() ?? []) {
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
    for (const deadline = Date.now() + LOCK_WAIT_MS; !this.#unlock; ) {
      this.#unlock = tryLockExport(this.#plan.anchor);
      if (!this.#unlock && Date.now() > deadline) throw inUse(this.#plan.path);
      if (!this.#unlock) await sleep(LOCK_RETRY_MS);
    }
    this.#writer.close();
    this.#writer = this.#openWriter();
    await this.#openLocal();
  }

  async #openLocal(): Promise<StateFile> {
    this.#local = openStoreBeside(this.#plan.anchor, this.#context, this.#format.name);
    this.#note = (await this.#local.get(EXPORT_NOTE, 'note')) ?? {};
    return this.#local;
  }

  #openWriter(): Writer<Row> {
    const { crawl, name: crawlName, plainUrl, logger } = this.#context;
    const { path } = this.#plan;
    return this.#format.open({ path, crawl: crawl.id, crawlName, isShared: !this.#unlock, plainUrl, logger });
  }

  async #saveNote(news: ExportNote, also: readonly StateChange[] = []): Promise<void> {
    this.#note = { ...this.#note, ...news };
    await this.#local?.write([...also, { space: EXPORT_NOTE, key: 'note', value: this.#note }]);
  }

  /** Undefined where the size and time do not show that nobody has touched the export. */
  #stamp(): string | undefined {
    const stats = statSync(this.#plan.path, { throwIfNoEntry: false });
    const isSelfContained = stats?.isFile() && !statSync(`${this.#plan.path}-wal`, { throwIfNoEntry: false })?.size;
    return isSelfContained
      ? stableDigest([this.#dataset.head?.version, this.#format.shape, this.#plan.path, stats?.size, stats?.mtimeMs])
      : undefined;
  }

  /** Such an item failed in the pipelines when its page was read, and was reported then. */
  #tryEncode(item: unknown, request: Request): Row | undefined {
    try {
      return this.#writer.encode(item, request);
    } catch {
      return undefined;
    }
  }

  #sentOf(page: OpenPage): { changes: StateChange[]; unchanged: ItemContext[] } {
    const sent = this.#sent.get(page) ?? { changes: [], unchanged: [] };
    this.#sent.set(page, sent);
    return sent;
  }

  #explaining<T>(work: () => Promise<T>): Promise<T> {
    return work().catch((error) => Promise.reject(exportError(this.#plan.path, error)));
  }
}

/** The data sets of other crawls that have written this export. */
function otherStoresBeside(anchor: string, own: StateFile): string[] {
  const start = basename(besideExport(anchor, ''));
  const isStore = (name: string): boolean =>
    name.startsWith(start) && /^[\w-]{6}\.dataset$/.test(name.slice(start.length));
  const names = readdirSync(dirname(anchor)).filter((name) => isStore(name) && name !== basename(own.path));
  return names.map((name) => join(dirname(anchor), name));
}
