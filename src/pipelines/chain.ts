import { AsyncLocalStorage } from 'node:async_hooks';
import type { CrawlIdentity } from '../core/contracts/frontier.js';
import type { CrawlEnd, ItemFate, ItemReport, ItemSink, PageItems } from '../core/contracts/items.js';
import type { Logger } from '../core/contracts/logger.js';
import type { OpenStore, StateChange } from '../core/contracts/store.js';
import { DropItem, isError, messageOf } from '../core/errors.js';
import type { Baseline } from '../core/outcome.js';
import { redact } from '../core/url.js';
import { checkItem, type ItemSchema } from '../items/item-schema.js';
import { Checkpoints } from './checkpoints.js';
import { FieldCounter } from './field-counter.js';
import { Flusher, nameOf } from './flusher.js';
import { ENSURE_OPEN, type Host, type ItemContext, type OpenPage, openWithHost, type Participant } from './host.js';
import type { ItemPipeline, PipelineSpider } from './item-pipeline.js';

export interface PipelineChainOptions {
  pipelines: readonly ItemPipeline[];
  spider: PipelineSpider;
  logger: Logger;
  itemSchema?: ItemSchema;
  openStore: OpenStore;
  ledgers?: Host['ledgers'];
  fetchFile?: Host['fetchFile'];
  resume: boolean;
  /** The settings skip what earlier runs gave, or would without development mode. */
  emitsOnlyNew: boolean;
  skipsSeen?: boolean;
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

const FAILED: CrawlEnd = { outcome: 'failed', finished: false };
const NO_REPORT: ItemReport = { count: () => {}, fail: () => {} };

/** Takes the items of one crawl through the schema and the pipelines. */
export class PipelineChain implements ItemSink {
  readonly #options: PipelineChainOptions;
  readonly #flusher: Flusher;
  readonly #fields = new FieldCounter();
  readonly #stages: Stage[] = [];
  readonly #participants: Participant[] = [];
  readonly #asyncItemContext = new AsyncLocalStorage<ItemContext>();
  #itemContext: ItemContext | undefined;
  #checkpoints: Checkpoints | undefined;
  #end = FAILED;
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
      await openWithHost(this.#hostFor(stage, crawl), [pipeline, spider], async () => {
        await pipeline.openSpider?.(spider);
        stage.pipeline[ENSURE_OPEN]?.(spider);
      });
      this.#stages.push(stage);
    }
    this.#checkpoints?.advance(this.#participants);
    if (this.#checkpoints) await store?.write([this.#checkpoints.toChange()]);
  }

  /** One for each export. */
  baselines(): (Baseline | undefined)[] {
    return this.#participants.flatMap((participant) => (participant.baseline ? [participant.baseline()] : []));
  }

  begin({ key, url, source }: Parameters<ItemSink['begin']>[0], report = NO_REPORT): PageItems {
    const page: OpenPage = { key, source, report, gone: false, flushed: true, committed: false };
    let failuresBeforeFirstItem: number | undefined;
    const items = {
      mayBeLost: false,
      add: async (item: unknown) => {
        failuresBeforeFirstItem ??= this.#flusher.failures;
        const fate = await this.#add(item, { page, failed: false }, url, report);
        report.count(fate === 'scraped' ? 'itemsScraped' : 'itemsDropped');
        return fate;
      },
      countUnchanged: async (stored: readonly unknown[]) => {
        const { itemSchema } = this.#options;
        for (const item of stored) {
          // Stored items are as they were yielded, and the schema may add or rename fields.
          const checked = itemSchema && (await checkItem(itemSchema, item).catch(() => undefined));
          this.#fields.add(checked && 'item' in checked ? checked.item : item, report);
        }
      },
      markWhole: (how: OpenPage['whole']) => {
        page.whole = how;
      },
      markGone: () => {
        page.gone = true;
      },
      flush: async () => {
        if (failuresBeforeFirstItem === undefined && !page.gone) return true;
        if (failuresBeforeFirstItem !== undefined) {
          await this.#flusher.flush();
          page.flushed = this.#flusher.failures === failuresBeforeFirstItem;
          items.mayBeLost = !page.flushed;
          if (items.mayBeLost) {
            report.count('pipelineErrors');
            report.fail('pipeline', 'A pipeline failed to flush its items.');
          }
        }
        for (const participant of this.#participants) await participant.prepare?.(page);
        return page.flushed;
      },
      commit: () => this.#commit(page),
    };
    return items;
  }

  /** Closes every pipeline, and then throws the first error that one of them threw. */
  async close(end: CrawlEnd): Promise<void> {
    const { spider, logger } = this.#options;
    this.#end = this.#commitFailure ? FAILED : end;
    // A page that a stop gave up on may yet come to its commit, and the exports would not have its rows.
    this.#commitFailure ??= { error: new Error('The pipelines are closed.') };
    const closers = [
      ...this.#stages.splice(0).map((stage) => () => stage.pipeline.closeSpider?.(spider, this.#end.outcome)),
      ...this.#participants.splice(0).map((participant) => () => participant.close()),
    ];
    const errors: unknown[] = [];
    for (const close of closers) {
      try {
        await close();
      } catch (error) {
        // The run has failed after all, so the exports that are still open keep their old rows.
        this.#end = FAILED;
        if (errors.push(error) > 1) logger.error({ err: error }, `A pipeline failed to close: ${messageOf(error)}`);
      }
    }
    this.#asyncItemContext.disable();
    if (errors.length > 0) throw errors[0];
  }

  #hostFor(stage: Stage, crawl: CrawlIdentity): Host {
    const { logger, openStore, ledgers, fetchFile, developmentMode, emitsOnlyNew, skipsSeen = false } = this.#options;
    const participants = this.#participants;
    const earlier = participants.length;
    return {
      crawl,
      logger,
      openStore,
      ledgers,
      fetchFile,
      developmentMode,
      skipsSeen,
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

  async #add(yielded: unknown, itemContext: ItemContext, url: string, report: ItemReport): Promise<ItemFate> {
    const { itemSchema, logger, deliver } = this.#options;
    let item = yielded;
    let step = 'itemSchema';
    try {
      if (itemSchema) {
        const checked = await checkItem(itemSchema, item);
        if ('problems' in checked) {
          logger.warn(`${redact(url)}: an item does not match itemSchema and is dropped. ${checked.problems}.`);
          report.count('itemsInvalid');
          report.fail('schema', `An item does not match itemSchema. ${checked.problems}.`);
          return 'invalid';
        }
        item = checked.item;
      }
      this.#fields.add(item, report);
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
      report.count('pipelineErrors');
      report.fail('pipeline', `${step} failed on an item: ${messageOf(error)}`);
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
    // A later checkpoint would confirm the rows that the failed page left in some of the exports.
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
