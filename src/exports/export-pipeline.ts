import { randomUUID } from 'node:crypto';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { StateChange } from '../core/contracts/store.js';
import { SetupError, usageError } from '../core/errors.js';
import type { Baseline, Outcome } from '../core/outcome.js';
import { ENSURE_OPEN, findHost, type Host, type OpenPage, type Participant } from '../pipelines/host.js';
import { ItemPipeline, type PipelineSpider } from '../pipelines/item-pipeline.js';
import { type Destination, type ExportPlan, type PageRows, writingTo } from './destination.js';

/** @internal */
export interface ExportKind {
  append: boolean | undefined;
  /** What `append` is taken to be when no crawl is there to say whether the items are the whole data set. */
  addsByHand?: boolean;
  open(plan: ExportPlan): Destination<unknown>;
}

const STANDARD_ERROR: ExportPlan['logger'] = { info: () => {}, warn: (message: unknown) => console.warn(message) };

/** What the built-in exports share. */
export abstract class ExportPipeline<Item = unknown> extends ItemPipeline<Item> {
  /** The export's absolute path. */
  readonly path: string;
  readonly #kind: ExportKind;
  #run: ExportRun | undefined;

  /** @internal */
  constructor(path: string | URL, kind: ExportKind) {
    super();
    if (!(path instanceof URL) && (typeof path !== 'string' || path.trim() === '')) {
      throw usageError(`${new.target.name} needs the path of a file as its first argument.`);
    }
    this.path = path instanceof URL ? fileURLToPath(path) : resolve(path);
    this.#kind = kind;
  }

  /** Opens the export, so that a bad path fails before the first request. */
  override openSpider(spider?: PipelineSpider): void | Promise<void> {
    this[ENSURE_OPEN](spider);
  }

  /** Adds the item to the export, and returns it for the next pipeline. */
  processItem(item: Item, spider?: PipelineSpider): unknown {
    (this.#run?.isOpen ? this.#run : this[ENSURE_OPEN](spider)).add(item);
    return item;
  }

  /** Rows are written when their page is committed, or at once where there is no page, so none wait for this. */
  override flush(): void | Promise<void> {}

  /** Finishes the export. An old one is replaced only after an accepted run. */
  override closeSpider(_spider?: PipelineSpider, outcome?: Outcome): void | Promise<void> {
    this.#run?.close(outcome);
  }

  /** @internal */
  [ENSURE_OPEN](spider?: PipelineSpider): ExportRun {
    const host = findHost(this, spider);
    if (this.#run?.isOpen) {
      if (this.#run.host === host) return this.#run;
      throw new SetupError(`The export to ${this.path} is already open. Give each crawl a pipeline of its own.`);
    }
    const plan = host ? this.#planFor(host) : this.#planByHand(spider);
    const destination = writingTo(this.path, () => this.#kind.open(plan));
    this.#run = new ExportRun(this.path, destination, host);
    const isPlain = this.processItem === ExportPipeline.prototype.processItem;
    host?.join(this.#run, isPlain && findHost(this, undefined) !== undefined);
    return this.#run;
  }

  #planFor(host: Host): ExportPlan {
    const { crawl, logger, resumable, skipsSeen } = host;
    const storedPosition = host.storedPosition(this.path);
    const normallyAdds = this.#kind.append ?? host.getsOnlyNew;
    // A worker that joins late is part of the same run, and does as the others do.
    const lacksEarlierItems = crawl.resumed && crawl.worker === undefined;
    const adds = storedPosition !== undefined || (this.#kind.append ?? (normallyAdds || lacksEarlierItems));
    const isDevelopment = normallyAdds && host.developmentMode;
    const getsOnlyNew = host.getsOnlyNew && !host.developmentMode;
    const traits = { adds, getsOnlyNew, skipsSeen, isDevelopment, isByHand: false };
    return { path: this.path, ...traits, crawl, resumable, storedPosition, logger };
  }

  #planByHand(spider: PipelineSpider | undefined): ExportPlan {
    return {
      path: this.path,
      adds: this.#kind.append ?? this.#kind.addsByHand ?? false,
      getsOnlyNew: false,
      skipsSeen: false,
      isDevelopment: false,
      isByHand: true,
      crawl: { id: randomUUID(), resumed: false },
      resumable: false,
      storedPosition: undefined,
      logger: spider?.logger ?? STANDARD_ERROR,
    };
  }
}

/** Holds each page's rows back until the page is committed. */
class ExportRun implements Participant {
  readonly host: Host | undefined;
  isOpen = true;
  readonly #path: string;
  readonly #destination: Destination<unknown>;
  readonly #held = new WeakMap<OpenPage, PageRows<unknown>>();

  constructor(path: string, destination: Destination<unknown>, host: Host | undefined) {
    this.#path = path;
    this.#destination = destination;
    this.host = host;
  }

  add(item: unknown): void {
    const row = this.#destination.encode(item);
    const page = this.host?.itemContext()?.page;
    if (page) this.#batchOf(page).rows.push(row);
    else this.#write({ rows: [row], unchanged: [] });
  }

  noteUnchanged(item: unknown, page: OpenPage): void {
    if (!this.#destination.tracksPages) return;
    try {
      this.#batchOf(page).unchanged.push(this.#destination.encode(item));
    } catch {
      // It gets its key from a pipeline in between, so its row stays with the page that last sent it.
      this.#batchOf(page).hasUnknownRows = true;
    }
  }

  commit(page: OpenPage): StateChange[] {
    const batch = this.#destination.awaits?.(page) ? this.#batchOf(page) : this.#held.get(page);
    this.#held.delete(page);
    if (batch) this.#write({ ...batch, page });
    return [];
  }

  checkpoint(): { output: string; position: number } {
    return { output: this.#path, position: this.#destination.position };
  }

  baseline(): Baseline | undefined {
    return this.#destination.baseline;
  }

  close(outcomeByHand: Outcome = 'complete'): void {
    if (!this.isOpen) return;
    this.isOpen = false;
    writingTo(this.#path, () =>
      this.#destination.close(this.host?.end() ?? { outcome: outcomeByHand, finished: true }),
    );
  }

  #write(batch: PageRows<unknown>): void {
    if (!this.isOpen) throw new SetupError(`The export to ${this.#path} was closed before the crawl had ended.`);
    writingTo(this.#path, () => this.#destination.write(batch));
  }

  #batchOf(page: OpenPage): PageRows<unknown> {
    const batch = this.#held.get(page) ?? { rows: [], unchanged: [] };
    this.#held.set(page, batch);
    return batch;
  }
}
