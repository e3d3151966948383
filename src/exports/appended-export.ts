import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import type { StateChange } from '../core/contracts/store.js';
import { isAccepted } from '../core/outcome.js';
import type { CrawlContext, PipelineRun } from '../pipelines/crawl-context.js';
import type { Baseline } from '../run/judge.js';
import type { OpenPage, PageResult } from '../run/page-result.js';
import type { EndedRun } from '../run/participant.js';
import type { Unlock } from '../storage/sqlite/lock.js';
import type { StateFile } from '../storage/sqlite/state-file.js';
import type { ExportPlace } from './export-pipeline.js';
import { DRAFT_ENDING } from './files/file-writer.js';
import {
  type ExportFormat,
  inUse,
  leaveDraft,
  openStoreBeside,
  rowsLost,
  type Sink,
  tryLockExport,
  type Writer,
  type WriterPlan,
  writingTo,
} from './writer.js';

export interface AppendPlan {
  /** A label names a file beside the export, such as another worker's. */
  placeOf(label?: string): ExportPlace;
  /** The rows take the export's place once the run is accepted. `as begun` does as an older release was doing. */
  replaces: boolean | 'as begun';
  logger: WriterPlan['logger'];
}

type Ending = Pick<EndedRun, 'outcome' | 'isFinished' | 'isFollower'>;

/** An export with no data set. It writes each page's rows as they come, and can never take one back. */
export class AppendedExport<Row> implements PipelineRun {
  readonly isTransparent = true;
  isOpen = true;
  store: StateFile | undefined;
  readonly #format: ExportFormat<Row>;
  readonly #plan: AppendPlan;
  readonly #context: CrawlContext | undefined;
  readonly #place: ExportPlace;
  readonly #unlock: Unlock | undefined;
  readonly #writer: Writer<Row>;
  readonly #sink: Sink<Row>;
  readonly #isDraft: boolean;
  readonly #held = new WeakMap<OpenPage, Row[]>();
  readonly #looseRows: Row[] = [];

  constructor(format: ExportFormat<Row>, plan: AppendPlan, context: CrawlContext | undefined) {
    this.#format = format;
    this.#plan = plan;
    this.#context = context;
    [this.#place, this.#unlock] = this.#takePlace();
    let writer: Writer<Row> | undefined;
    try {
      writer = this.#openWriter(this.#place);
      this.#writer = writer;
      const isReal = context !== undefined && !context.settings.developmentMode;
      this.#isDraft = this.#drafts(writer) && (isReal || writer.hasRows());
      // What an earlier run left in the draft will not come again, so this one takes it over.
      const position = context?.storedPosition(this.#output);
      this.#sink = writer.open(
        this.#isDraft ? 'draft' : 'export',
        position ?? (plan.replaces && !isReal ? 'empty' : 'end'),
      );
      if (this.#sink.position < (position ?? 0)) {
        this.#sink.close();
        throw rowsLost(writer.name);
      }
      context?.notePosition(this.#output, this.#sink.position);
      if (isReal && !this.#isShared) this.store = openStoreBeside(this.#place.anchor, context, format.name);
    } catch (error) {
      writer?.close();
      this.#unlock?.();
      throw error;
    }
  }

  get formerBaseline(): Baseline | undefined {
    return this.#writer.formerBaseline;
  }

  add(item: unknown): void {
    const page = this.#context?.itemContext()?.page;
    const row = this.#writer.encode(item, page?.request);
    const rows = page ? (this.#held.get(page) ?? []) : this.#looseRows;
    rows.push(row);
    if (page) this.#held.set(page, rows);
    if (!this.#context) this.#write([]);
  }

  commitPage({ page }: PageResult): StateChange[] {
    // A page that a stop gave up on may yet come to its commit.
    if (!this.isOpen) throw new Error('The export is closed.');
    this.#write(this.#held.get(page) ?? []);
    return this.#context?.notePosition(this.#output, this.#sink.position) ?? [];
  }

  endRun({ outcome, isFinished, isFollower }: Ending): void {
    if (!this.isOpen) return;
    this.isOpen = false;
    const isDone = isAccepted(outcome) && isFinished;
    try {
      writingTo(this.#place.path, () => {
        this.#write([]);
        const rows = this.#sink.position;
        this.#sink.close(!isFinished);
        if (this.#isDraft && !isDone) {
          if (rows === 0 && !this.#isShared) this.#writer.dropDraft();
          leaveDraft(this.#writer, rows, outcome, this.#plan.logger);
        } else if (this.#isDraft && !(isFollower && this.#format.container === 'table')) this.#writer.promote();
        if (isDone && !isFollower && this.#hasFilePerWorker) this.#settleAbsentWorkers();
      });
    } finally {
      this.#writer.close();
      if (!this.store) this.#unlock?.();
    }
  }

  close(): void {
    this.store?.close();
    if (this.store) this.#unlock?.();
  }

  get #isShared(): boolean {
    return this.#context?.crawl.worker !== undefined;
  }

  get #hasFilePerWorker(): boolean {
    return this.#isShared && this.#format.container === 'file';
  }

  /** What its position is stored under. */
  get #output(): string {
    return this.#format.part ? `${this.#place.path} ${this.#format.part}` : this.#place.path;
  }

  #drafts(writer: Writer<Row>): boolean {
    return this.#plan.replaces === 'as begun' ? writer.wasDrafting?.() === true : this.#plan.replaces;
  }

  /** The first worker to ask for a file gets it, and the others get files beside it. */
  #takePlace(): [ExportPlace, Unlock | undefined] {
    const isOpenToAll =
      this.#format.container === 'table' && (this.#isShared || !(this.#context || this.#plan.replaces));
    for (let worker = 1; ; worker++) {
      const place = this.#workerPlace(worker);
      const unlock = isOpenToAll ? undefined : tryLockExport(place.anchor);
      if (!unlock && this.#hasFilePerWorker) continue;
      if (!unlock && !isOpenToAll) throw inUse(place.path);
      if (worker > 1) this.#plan.logger.info(`Another worker has the export, so this one's items go to ${place.path}.`);
      return [place, unlock];
    }
  }

  #workerPlace(worker: number): ExportPlace {
    return this.#plan.placeOf(worker === 1 ? undefined : `worker-${worker}`);
  }

  #openWriter({ path }: ExportPlace): Writer<Row> {
    const { crawl = { id: randomUUID() }, name: crawlName, plainUrl = (url: string) => url } = this.#context ?? {};
    const { logger } = this.#plan;
    return this.#format.open({ path, crawl: crawl.id, crawlName, isShared: this.#isShared, plainUrl, logger });
  }

  #write(rows: Row[]): void {
    const all = this.#looseRows.length > 0 ? [...rows, ...this.#looseRows.splice(0)] : rows;
    if (all.length > 0) writingTo(this.#place.path, () => this.#sink.add(all));
  }

  /** Does for the files of workers that died or left what they would have done. */
  #settleAbsentWorkers(): void {
    for (let worker = 1; ; worker++) {
      const place = this.#workerPlace(worker);
      if (!existsSync(place.path) && !existsSync(place.path + DRAFT_ENDING)) return;
      const unlock = tryLockExport(place.anchor);
      if (!unlock) continue;
      try {
        const writer = this.#openWriter(place);
        const isDraft = this.#drafts(writer);
        writer.open(isDraft ? 'draft' : 'export', 'end').close();
        if (isDraft) writer.promote();
      } finally {
        unlock();
      }
    }
  }
}
