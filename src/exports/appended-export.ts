import { existsSync } from 'node:fs';
import type { StateChange } from '../core/contracts/store.js';
import { isAccepted, type Outcome } from '../core/outcome.js';
import type { CrawlContext, PipelineRun } from '../pipelines/crawl-context.js';
import type { OpenPage, PageResult } from '../run/page-result.js';
import type { EndedRun } from '../run/participant.js';
import { getOrAdd } from '../util/maps.js';
import { ExportFiles, type ExportSpec, inUse } from './export-files.js';
import { DRAFT_ENDING, type Writer, writingTo } from './writer.js';

export interface AppendPlan {
  /** The rows take the export's place once the run is accepted. `as begun` does as an older release was doing. */
  replaces: boolean | 'as begun';
  /** Has the rows go to a file beside the export. */
  label?: 'dev';
}

/** Locks an export, unless it is a table that several may add to. The first worker gets a file, and others files beside it. */
export function takeFiles<Row>(spec: ExportSpec<Row>, { replaces, label }: AppendPlan): ExportFiles<Row> {
  let files = new ExportFiles(spec, label);
  if (spec.format.container === 'table' && (files.isShared || !(spec.context || replaces))) return files;
  if (files.tryLock()) return files;
  if (!files.isShared) throw inUse(files.path);
  for (let worker = 2; !files.tryLock(); worker++) files = filesOfWorker(spec, worker);
  spec.logger.info(`Another worker has the export, so this one's items go to ${files.path}.`);
  return files;
}

function filesOfWorker<Row>(spec: ExportSpec<Row>, worker: number): ExportFiles<Row> {
  return new ExportFiles(spec, worker === 1 ? undefined : `worker-${worker}`);
}

/** An export with no data set. It writes each page's rows as they come, and can never take one back. */
export class AppendedExport<Row> implements PipelineRun {
  readonly isTransparent = true;
  readonly formerBaseline: PipelineRun['formerBaseline'];
  readonly store: PipelineRun['store'];
  isOpen = true;
  readonly #files: ExportFiles<Row>;
  readonly #plan: AppendPlan;
  readonly #context: CrawlContext | undefined;
  readonly #writer: Writer<Row>;
  readonly #isDraft: boolean;
  /** What its position is stored under. */
  readonly #output: string;
  readonly #held = new WeakMap<OpenPage, Row[]>();
  /** Rows from no page. They are written with the next page's. */
  readonly #looseRows: Row[] = [];

  constructor(files: ExportFiles<Row>, plan: AppendPlan) {
    const { writer, path } = files;
    const { context, format } = files.spec;
    const isReal = context !== undefined && !context.settings.developmentMode;
    this.#files = files;
    this.#plan = plan;
    this.#context = context;
    this.#writer = writer;
    this.#output = format.part ? `${path} ${format.part}` : path;
    this.#isDraft = this.#drafts(writer) && (isReal || writer.hasRows());
    this.formerBaseline = writer.formerBaseline;
    // The items that an earlier run left in the draft will not be yielded again, so this run adds to them.
    const position = context?.storedPosition(this.#output);
    writer.begin(this.#isDraft ? 'draft' : 'export', position ?? (plan.replaces && !isReal ? 'empty' : 'end'));
    if (writer.position < (position ?? 0)) {
      writer.finish?.();
      throw files.rowsLost();
    }
    context?.notePosition(this.#output, writer.position);
    if (isReal && !files.isShared) this.store = files.store;
  }

  add(item: unknown): void {
    const page = this.#context?.itemContext()?.page;
    const row = this.#writer.encode(item, page?.request);
    (page ? getOrAdd(this.#held, page, () => []) : this.#looseRows).push(row);
    if (!this.#context) this.#write([]);
  }

  commitPage({ page }: PageResult): StateChange[] {
    // A page that a stop gave up on may yet come to its commit.
    if (!this.isOpen) throw new Error('The export is closed.');
    this.#write(this.#held.get(page) ?? []);
    return this.#context?.notePosition(this.#output, this.#writer.position) ?? [];
  }

  endByHand(outcome: Outcome): void {
    this.endRun({ outcome, isFinished: true, isFollower: false });
  }

  endRun({ outcome, isFinished, isFollower }: Pick<EndedRun, 'outcome' | 'isFinished' | 'isFollower'>): void {
    if (!this.isOpen) return;
    this.isOpen = false;
    const [files, writer] = [this.#files, this.#writer];
    const isTable = files.spec.format.container === 'table';
    const isDone = isAccepted(outcome) && isFinished;
    try {
      writingTo(files.path, () => {
        this.#write([]);
        writer.finish?.(!isFinished);
        if (this.#isDraft && !isDone) {
          if (writer.position === 0 && !files.isShared) writer.dropDraft?.();
          files.warnOfDraft(writer.position > 0, outcome);
        } else if (this.#isDraft && !(isFollower && isTable)) writer.promote();
        if (isDone && !isFollower && files.isShared && !isTable) this.#finishAbsentWorkers();
      });
    } finally {
      if (this.store) files.closeWriter();
      else files.close();
    }
  }

  close(): void {
    this.#files.close();
  }

  #drafts(writer: Writer<Row>): boolean {
    return this.#plan.replaces === 'as begun' ? writer.wasDrafting?.() === true : this.#plan.replaces;
  }

  #write(rows: Row[]): void {
    const all = this.#looseRows.length > 0 ? [...rows, ...this.#looseRows.splice(0)] : rows;
    if (all.length > 0) writingTo(this.#files.path, () => this.#writer.add(all));
  }

  /** Does for the files of workers that died or left what they would have done. */
  #finishAbsentWorkers(): void {
    for (let worker = 1; ; worker++) {
      const files = filesOfWorker(this.#files.spec, worker);
      if (!existsSync(files.path) && !existsSync(files.path + DRAFT_ENDING)) return;
      if (!files.tryLock()) continue;
      try {
        const isDraft = this.#drafts(files.writer);
        files.writer.begin(isDraft ? 'draft' : 'export', 'end');
        files.writer.finish?.();
        if (isDraft) files.writer.promote();
      } finally {
        files.close();
      }
    }
  }
}
