import { SetupError } from '../core/errors.js';
import type { Outcome } from '../core/outcome.js';
import type { CrawlContext, PipelineRun } from './crawl-context.js';
import { ItemPipeline, type PipelineSpider } from './item-pipeline.js';

// Symbols, so that no member of a user's subclass collides. Registered, since a loader may bring a second copy of this module.
export const ENSURE_OPEN = Symbol.for('reprise.pipeline.ensureOpen');
export const NEW_RUN = Symbol.for('reprise.pipeline.newRun');
export const OPEN_RUN = Symbol.for('reprise.pipeline.openRun');
const CONTEXT = Symbol.for('reprise.pipeline.context');

/** While a pipeline opens, it carries its context. So does the spider, through which a pipeline that it wraps finds it. */
export async function openWithContext(
  context: CrawlContext,
  carriers: object[],
  open: () => Promise<void>,
): Promise<void> {
  for (const carrier of carriers) Reflect.defineProperty(carrier, CONTEXT, { value: context, configurable: true });
  try {
    await open();
  } finally {
    for (const carrier of carriers) Reflect.deleteProperty(carrier, CONTEXT);
  }
}

/** Undefined for a pipeline that is driven by hand. */
function findContext(pipeline: object, spider?: object): CrawlContext | undefined {
  return Reflect.get(pipeline, CONTEXT) ?? (spider && Reflect.get(spider, CONTEXT));
}

/** @internal */
export interface RunStart {
  /** Undefined for a pipeline that is driven by hand. */
  context: CrawlContext | undefined;
  spider: PipelineSpider | undefined;
  /** No subclass or wrapper gets an item before the built-in's own `processItem` does. */
  isPlain: boolean;
}

type BuiltInRun = PipelineRun & { endByHand?(outcome: Outcome): void };

/** A pipeline that serves one crawl at a time, and keeps all that belongs to that crawl in a `PipelineRun`. */
export abstract class BuiltInPipeline<Item> extends ItemPipeline<Item> {
  readonly #ownProcessItem: unknown;
  #run: BuiltInRun | undefined;
  #context: CrawlContext | undefined;
  #opening: Promise<void> | undefined;

  /** @internal */
  constructor(builtIn: { prototype: ItemPipeline }) {
    super();
    this.#ownProcessItem = builtIn.prototype.processItem;
  }

  /** Opens the pipeline, so that a bad path or state fails before the first request. */
  override openSpider(spider?: PipelineSpider): void | Promise<void> {
    return this[ENSURE_OPEN](spider);
  }

  /** Does nothing: what items leave is stored when their page is committed, or at once where there is no crawl. */
  override flush(): void | Promise<void> {}

  /** Finishes the pipeline's work. An old export is replaced only after an accepted run. */
  override closeSpider(_spider?: PipelineSpider, outcome: Outcome = 'complete'): void | Promise<void> {
    if (!this.#run) return;
    return this.#context ? this.#context.end(this.#run) : this.#run.endByHand?.(outcome);
  }

  /** @internal The chain calls it too, for the case that a subclass's `openSpider` has not. */
  [ENSURE_OPEN](spider: PipelineSpider | undefined): Promise<void> | undefined {
    const context = findContext(this, spider);
    if (this.#run?.isOpen) {
      if (this.#context === context) return this.#opening;
      throw new SetupError(`This ${this.constructor.name} is already open. Give each crawl a pipeline of its own.`);
    }
    const isPlain = this.processItem === this.#ownProcessItem && findContext(this) !== undefined;
    this.#run = this[NEW_RUN]({ context, spider, isPlain });
    this.#context = context;
    this.#opening = this.#run && context?.join(this.#run, isPlain);
    return this.#opening;
  }

  /** @internal The run that an item goes to. By hand, the first item may be what opens it. */
  [OPEN_RUN](spider: PipelineSpider | undefined): ReturnType<this[typeof NEW_RUN]> {
    if (!this.#run?.isOpen) void this[ENSURE_OPEN](spider);
    return this.#run as ReturnType<this[typeof NEW_RUN]>;
  }

  /** @internal */
  abstract [NEW_RUN](start: RunStart): BuiltInRun | undefined;
}
