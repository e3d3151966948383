import { AsyncLocalStorage } from 'node:async_hooks';
import type { StateChange } from '../core/contracts/store.js';
import { DropItem, isError, SetupError } from '../core/errors.js';
import { redact } from '../core/url.js';
import type { Coverage } from '../run/coverage.js';
import type { ItemContext } from '../run/page-result.js';
import type { EndedRun } from '../run/participant.js';
import { EXPORT_POSITIONS } from '../storage/spaces.js';
import { getOrAdd } from '../util/maps.js';
import { messageOf } from '../util/text.js';
import { ENSURE_OPEN, openWithContext } from './built-in.js';
import type { CrawlContext, CrawlFacts, PipelineRun } from './crawl-context.js';
import { type ItemPipeline, MemoryPipeline, type PipelineSpider } from './item-pipeline.js';

export interface PipelineChainOptions extends CrawlFacts {
  pipelines: readonly ItemPipeline[];
  spider: PipelineSpider;
  /** Gets each item that left the last pipeline, and may make it wait. */
  deliver?(item: unknown): Promise<void> | void;
}

interface Stage {
  pipeline: ItemPipeline & { [ENSURE_OPEN]?(spider: PipelineSpider): unknown };
  name: string;
  isTransparent: boolean;
  /** User code may await before it reaches a built-in, which then needs the async context to know its page. */
  needsAsyncContext: boolean;
  hasWarnedOfNoResult: boolean;
}

/** Opens the pipelines of one crawl, takes items through them, and closes them. */
export class PipelineChain {
  /** The built-in pipelines' parts, in the chain's order. */
  readonly runs: PipelineRun[] = [];
  /** A pipeline's batch mixes the items of many pages, so a failure counts against each that had items under way. */
  flushFailures = 0;
  readonly #options: PipelineChainOptions;
  readonly #stages: Stage[] = [];
  readonly #names = new Set<string>();
  readonly #endings = new Map<PipelineRun, Promise<void>>();
  readonly #asyncItemContext = new AsyncLocalStorage<ItemContext>();
  #itemContext: ItemContext | undefined;
  #positions: Map<string, number> | undefined;
  #end: [run: EndedRun, coverage: Coverage | undefined] | undefined;
  /** The parts open one after another, as they join. */
  #opening: Promise<void> = Promise.resolve();
  #latestFlush: Promise<void> = Promise.resolve();
  #nextFlush: Promise<void> | undefined;

  constructor(options: PipelineChainOptions) {
    this.#options = options;
  }

  async open(): Promise<void> {
    const { pipelines, spider, crawl, settings, openStore } = this.#options;
    const store = settings.resume && crawl.worker === undefined ? await openStore() : undefined;
    const stored = await store?.get(EXPORT_POSITIONS, 'positions');
    if (store) this.#positions = stored?.crawl === crawl.id ? stored.positions : new Map();
    for (const [index, pipeline] of pipelines.entries()) {
      const { name } = pipeline.constructor ?? {};
      const stage: Stage = {
        pipeline,
        name: name && name !== 'Object' ? name : `Pipeline ${index + 1}`,
        isTransparent: pipeline.processItem === MemoryPipeline.prototype.processItem,
        needsAsyncContext: false,
        hasWarnedOfNoResult: false,
      };
      await openWithContext(this.#contextFor(stage), [pipeline, spider], async () => {
        await pipeline.openSpider?.(spider);
        stage.pipeline[ENSURE_OPEN]?.(spider);
      });
      this.#stages.push(stage);
      await this.#opening;
    }
    await store?.write([this.#positionsChange()]);
  }

  /** Whether the item came out at the end. A pipeline's error is reported to its page. */
  async process(given: unknown, context: ItemContext): Promise<boolean> {
    const { logger, deliver } = this.#options;
    let item = given;
    for (const stage of this.#stages) {
      try {
        item = (await this.#processIn(stage, item, context)) ?? this.#keep(stage, item);
      } catch (error) {
        const url = redact(context.page.request.url);
        if (isError(error, DropItem)) logger.debug(`${url}: ${stage.name} dropped an item. ${error.message}`);
        else {
          const reason = `${stage.name} failed on an item: ${messageOf(error)}`;
          context.hasFailed = true;
          logger.error({ err: error }, `${url}: ${reason}`);
          context.page.count('pipelineErrors');
          context.page.fail('pipeline', reason);
        }
        return false;
      }
    }
    await deliver?.(item);
    return true;
  }

  /** Resolves after a round of flushes that starts later than this call. Pages that wait together share it. */
  flush(): Promise<void> {
    this.#nextFlush ??= this.#latestFlush.then(async () => {
      this.#nextFlush = undefined;
      for (const { pipeline, name } of this.#stages) {
        try {
          await pipeline.flush?.();
        } catch (error) {
          this.flushFailures++;
          this.#options.logger.error({ err: error }, `${name} failed to flush: ${messageOf(error)}`);
        }
      }
    });
    this.#latestFlush = this.#nextFlush;
    return this.#nextFlush;
  }

  /** Closes whatever was opened, and then throws the first error that a pipeline threw. */
  async close(run: EndedRun, coverage: Coverage | undefined): Promise<void> {
    const { spider, logger } = this.#options;
    await this.#opening.catch(() => {});
    let end = run;
    this.#end = [run, coverage];
    const closers = [
      ...this.#stages.splice(0).map((stage) => () => stage.pipeline.closeSpider?.(spider, end.outcome)),
      ...this.runs.map((part) => () => this.#endOnce(part)),
    ];
    const errors = new Set<unknown>();
    for (const close of closers) {
      try {
        await close();
      } catch (error) {
        // The run has failed after all, so the exports that are still open keep their old rows.
        end = { ...run, outcome: 'failed', isFinished: false };
        this.#end = [end, undefined];
        if (errors.size > 0 && !errors.has(error))
          logger.error({ err: error }, `A pipeline failed to close: ${messageOf(error)}`);
        errors.add(error);
      }
    }
    this.#asyncItemContext.disable();
    for (const error of errors) throw error;
  }

  #endOnce(part: PipelineRun): Promise<void> {
    const end = this.#end;
    if (!end) throw new SetupError('A built-in pipeline was closed before its crawl had ended.');
    return getOrAdd(this.#endings, part, () => handled((async () => part.endRun?.(...end))()));
  }

  #contextFor(stage: Stage): CrawlContext {
    const { runs } = this;
    const earlier = runs.length;
    const changers = this.#stages.filter(({ isTransparent }) => !isTransparent).map(({ pipeline }) => pipeline);
    return {
      ...this.#options,
      getsItemsAsYielded: changers.length === 0,
      earlierCode: changers.map((pipeline) => `${pipeline.constructor} ${pipeline.processItem}`),
      get isBehindChangedItems() {
        return runs.some((run) => run.holdsBackOldItems);
      },
      claimName: (wanted) => {
        let name = wanted;
        while (this.#names.has(name)) name += '+';
        this.#names.add(name);
        return name;
      },
      storedPosition: (output) => this.#positions?.get(output),
      notePosition: (output, position) => {
        if (!this.#positions || this.#positions.get(output) === position) return [];
        this.#positions.set(output, position);
        return [this.#positionsChange()];
      },
      join: (run, readsContextAtOnce) => {
        runs.push(run);
        stage.needsAsyncContext ||= !readsContextAtOnce;
        stage.isTransparent = readsContextAtOnce && run.isTransparent === true;
        this.#opening = handled(this.#opening.then(() => run.open?.()));
        return this.#opening;
      },
      itemContext: () => {
        const context = this.#itemContext ?? this.#asyncItemContext.getStore();
        return context?.page.isCommitted ? undefined : context;
      },
      announceUnchanged: (context) => {
        for (const run of runs.slice(earlier)) run.noteUnchanged?.(context);
      },
      end: (run) => this.#endOnce(run),
    };
  }

  #positionsChange(): StateChange {
    const value = { crawl: this.#options.crawl.id, positions: new Map(this.#positions) };
    return { space: EXPORT_POSITIONS, key: 'positions', value };
  }

  #processIn({ pipeline, needsAsyncContext }: Stage, item: unknown, context: ItemContext): unknown {
    const { spider } = this.#options;
    if (needsAsyncContext) return this.#asyncItemContext.run(context, () => pipeline.processItem(item, spider));
    this.#itemContext = context;
    try {
      return pipeline.processItem(item, spider);
    } finally {
      this.#itemContext = undefined;
    }
  }

  #keep(stage: Stage, item: unknown): unknown {
    if (stage.hasWarnedOfNoResult) return item;
    stage.hasWarnedOfNoResult = true;
    this.#options.logger.warn(
      `${stage.name}: processItem() returned nothing, so the item goes on as it came. ` +
        'Return the item, or throw DropItem to discard it.',
    );
    return item;
  }
}

/** For a promise that a subclass may fail to await. The chain awaits it later, and reports its failure then. */
function handled(promise: Promise<void>): Promise<void> {
  promise.catch(() => {});
  return promise;
}
