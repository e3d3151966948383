import { AsyncLocalStorage } from 'node:async_hooks';
import type { CrawlIdentity } from '../core/contracts/frontier.js';
import type { CrawlEnd, ItemFate, ItemSink, PageItems } from '../core/contracts/items.js';
import type { Logger } from '../core/contracts/logger.js';
import type { OpenStore, StateChange } from '../core/contracts/store.js';
import { DropItem, isError, messageOf } from '../core/errors.js';
import type { z } from '../core/options.js';
import { redact } from '../core/url.js';
import { Checkpoints } from './checkpoints.js';
import { Flusher, nameOf } from './flusher.js';
import { ENSURE_OPEN, type Host, type ItemContext, type OpenPage, openingHosts, type Participant } from './host.js';
import type { ItemPipeline, PipelineSpider } from './item-pipeline.js';

export interface PipelineChainOptions {
  pipelines: readonly ItemPipeline[];
  spider: PipelineSpider;
  logger: Logger;
  itemSchema?: Pick<z.ZodType, '~standard'>;
  openStore: OpenStore;
  resume: boolean;
  /** The settings skip what earlier runs gave, or would without development mode. */
  emitsOnlyNew: boolean;
  developmentMode: boolean;
  /** Gets each item that left the last pipeline, and may make it wait. */
  deliver?: (item: unknown) => Promise<void> | void;
}

interface Stage {
  pipeline: ItemPipeline & { [ENSURE_OPEN]?(spider: PipelineSpider): void };
  name: string;
  /** User code may await before it reaches a built-in, which then needs the async context to know its page. */
  needsAsyncContext: boolean;
  warnedOfNoResult: boolean;
}

/** Takes the items of one crawl through the schema and the pipelines. */
export class PipelineChain implements ItemSink {
  readonly #options: PipelineChainOptions;
  readonly #flusher: Flusher;
  readonly #stages: Stage[] = [];
  readonly #participants: Participant[] = [];
  readonly #asyncItemContext = new AsyncLocalStorage<ItemContext>();
  #itemContext: ItemContext | undefined;
  #checkpoints: Checkpoints | undefined;
  #end: CrawlEnd = { finished: false, succeeded: false };
  #commitFailure: { error: unknown } | undefined;

  constructor(options: PipelineChainOptions) {
    this.#options = options;
    this.#flusher = new Flusher(options.pipelines, options.logger);
  }

  async open(identity: CrawlIdentity): Promise<void> {
    const { pipelines, spider, resume, openStore } = this.#options;
    const store = resume && identity.worker === undefined ? await openStore() : undefined;
    this.#checkpoints = store && (await Checkpoints.load(store, identity));
    const crawl = { ...identity, resumed: this.#checkpoints?.underWay ?? identity.resumed };
    for (const [index, pipeline] of pipelines.entries()) {
      const name = nameOf(pipeline, index);
      const stage: Stage = { pipeline, name, needsAsyncContext: false, warnedOfNoResult: false };
      const host = this.#hostFor(stage, crawl);
      openingHosts.set(pipeline, host).set(spider, host);
      try {
        await pipeline.openSpider?.(spider);
        stage.pipeline[ENSURE_OPEN]?.(spider);
      } finally {
        openingHosts.delete(pipeline);
        openingHosts.delete(spider);
      }
      this.#stages.push(stage);
    }
    this.#checkpoints?.advance(this.#participants);
    if (this.#checkpoints) await store?.write([this.#checkpoints.toChange()]);
  }

  begin({ key, url }: { key: string; url: string }): PageItems {
    const page: OpenPage = { key, gone: false, flushed: true, committed: false };
    let failuresBeforeFirstItem: number | undefined;
    return {
      add: (item) => {
        failuresBeforeFirstItem ??= this.#flusher.failures;
        return this.#add(item, { page, failed: false }, url);
      },
      markGone: () => {
        page.gone = true;
      },
      flush: async () => {
        if (failuresBeforeFirstItem === undefined && !page.gone) return true;
        if (failuresBeforeFirstItem !== undefined) {
          await this.#flusher.flush();
          page.flushed = this.#flusher.failures === failuresBeforeFirstItem;
        }
        for (const participant of this.#participants) await participant.prepare?.(page);
        return page.flushed;
      },
      commit: () => this.#commit(page),
    };
  }

  /** Closes every pipeline, and then throws the first error that one of them threw. */
  async close(end: CrawlEnd): Promise<void> {
    const { spider, logger } = this.#options;
    this.#end = this.#commitFailure ? { ...end, finished: false } : end;
    const closers = [
      ...this.#stages.splice(0).map((stage) => () => stage.pipeline.closeSpider?.(spider)),
      ...this.#participants.splice(0).map((participant) => () => participant.close()),
    ];
    const errors: unknown[] = [];
    for (const close of closers) {
      try {
        await close();
      } catch (error) {
        if (errors.push(error) > 1) logger.error({ err: error }, `A pipeline failed to close: ${messageOf(error)}`);
      }
    }
    this.#asyncItemContext.disable();
    if (errors.length > 0) throw errors[0];
  }

  #hostFor(stage: Stage, crawl: CrawlIdentity): Host {
    const { logger, openStore, developmentMode, emitsOnlyNew } = this.#options;
    const participants = this.#participants;
    const earlier = participants.length;
    return {
      crawl,
      logger,
      openStore,
      developmentMode,
      resumable: this.#checkpoints !== undefined,
      get getsOnlyNew() {
        return emitsOnlyNew || participants.some((participant) => participant.holdsBackOldItems);
      },
      storedPosition: (output) => this.#checkpoints?.positionOf(output),
      join: (participant, readsContextAtOnce) => {
        participants.push(participant);
        stage.needsAsyncContext ||= !readsContextAtOnce;
      },
      itemContext: () => {
        const itemContext = this.#itemContext ?? this.#asyncItemContext.getStore();
        return itemContext?.page.committed ? undefined : itemContext;
      },
      announceUnchanged: (item, page) => {
        for (const participant of participants.slice(earlier)) participant.noteUnchanged?.(item, page);
      },
      end: () => this.#end,
    };
  }

  async #add(yielded: unknown, itemContext: ItemContext, url: string): Promise<ItemFate> {
    const { itemSchema, logger, deliver } = this.#options;
    let item = yielded;
    let step = 'itemSchema';
    try {
      if (itemSchema) {
        const result = await itemSchema['~standard'].validate(item);
        if (result.issues) {
          const problems = result.issues.slice(0, 5).map(describeIssue).join('; ');
          logger.warn(`${redact(url)}: an item does not match itemSchema and is dropped. ${problems}.`);
          return 'invalid';
        }
        item = result.value;
      }
      for (const stage of this.#stages) {
        step = stage.name;
        item = (await this.#process(stage, item, itemContext)) ?? this.#keep(stage, item);
      }
    } catch (error) {
      if (isError(error, DropItem)) {
        logger.debug(`${redact(url)}: ${step} dropped an item. ${error.message}`);
        return 'dropped';
      }
      itemContext.failed = true;
      logger.error({ err: error }, `${redact(url)}: ${step} failed on an item: ${messageOf(error)}`);
      return 'failed';
    }
    await deliver?.(item);
    return 'scraped';
  }

  #process({ pipeline, needsAsyncContext }: Stage, item: unknown, itemContext: ItemContext): unknown {
    const { spider } = this.#options;
    if (needsAsyncContext) return this.#asyncItemContext.run(itemContext, () => pipeline.processItem(item, spider));
    this.#itemContext = itemContext;
    try {
      return pipeline.processItem(item, spider);
    } finally {
      this.#itemContext = undefined;
    }
  }

  #keep(stage: Stage, item: unknown): unknown {
    if (stage.warnedOfNoResult) return item;
    stage.warnedOfNoResult = true;
    this.#options.logger.warn(
      `${stage.name}: processItem() returned nothing, so the item goes on as it came. ` +
        'Return the item, or throw DropItem to discard it.',
    );
    return item;
  }

  #commit(page: OpenPage): StateChange[] {
    // A later checkpoint would vouch for the rows that the failed page left in some of the exports.
    if (this.#commitFailure) throw this.#commitFailure.error;
    page.committed = true;
    try {
      const changes = this.#participants.flatMap((participant) => participant.commit(page));
      if (this.#checkpoints?.advance(this.#participants)) changes.push(this.#checkpoints.toChange());
      return changes;
    } catch (error) {
      this.#commitFailure = { error };
      throw error;
    }
  }
}

function describeIssue(issue: { message: string; path?: readonly (PropertyKey | { key: PropertyKey })[] }): string {
  const field = issue.path?.map((part) => String(typeof part === 'object' ? part.key : part)).join('.');
  return field ? `Field "${field}": ${issue.message}` : issue.message;
}
