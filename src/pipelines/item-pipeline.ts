import type { Logger } from '../core/contracts/logger.js';
import type { Outcome } from '../core/outcome.js';

/** What a pipeline can count on in the spider that it serves. */
export interface PipelineSpider {
  /** The spider's `name` setting. */
  readonly name: string;
  /** The spider's logger. */
  readonly logger?: Logger;
}

/**
 * A step that every item takes. Extend it, or give any object these methods. Each may be async.
 *
 * @example
 * ```ts
 * class InStock extends ItemPipeline<Offer> {
 *   processItem(offer: Offer) {
 *     if (offer.stock === 0) throw new DropItem();
 *     return offer;
 *   }
 * }
 * ```
 */
export abstract class ItemPipeline<Item = unknown> {
  /** Called before the first request. A throw stops the crawl from starting. */
  openSpider?(spider: PipelineSpider): unknown;
  /** Returns the item for the next pipeline. Throw `DropItem` to discard it. */
  abstract processItem(item: Item, spider: PipelineSpider): unknown;
  /** Makes the items so far safe. A page is stored as done only after this. */
  flush?(): unknown;
  /** Called after the last request, whatever the run's outcome. */
  closeSpider?(spider: PipelineSpider, outcome?: Outcome): unknown;
}

/** Keeps every item that it is given, over all the crawls that use it. */
export class MemoryPipeline<Item = unknown> extends ItemPipeline<Item> {
  /** Every item so far, in order. */
  items: Item[] = [];

  /** Does nothing; a subclass may override it. */
  override openSpider(_spider?: PipelineSpider): void | Promise<void> {}

  /** Adds the item to `items`, and returns it. */
  processItem(item: Item, _spider?: PipelineSpider): unknown {
    this.items.push(item);
    return item;
  }

  /** Does nothing; a subclass may override it. */
  override flush(): void | Promise<void> {}

  /** Does nothing; a subclass may override it. */
  override closeSpider(_spider?: PipelineSpider, _outcome?: Outcome): void | Promise<void> {}
}
