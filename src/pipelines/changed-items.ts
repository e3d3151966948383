import { DropItem, usageError } from '../core/errors.js';
import { checkOptions, z } from '../core/options.js';
import { fieldNames } from '../items/values.js';
import { BuiltInPipeline, NEW_RUN, OPEN_RUN, type RunStart } from './built-in.js';
import { type Comparison, compare, ItemMemory } from './item-memory.js';
import type { PipelineSpider } from './item-pipeline.js';

/** How a `ChangedItemsPipeline` tells items apart and compares them. */
export interface ChangedItemsOptions {
  /** The field, or fields, that say which item this is. */
  key: string | readonly string[];
  /** The fields to compare; all by default. */
  fields?: readonly string[];
  /** Pass only items whose key was never seen. */
  only?: 'new';
}

const optionShape = { key: fieldNames, fields: fieldNames, only: z.literal('new') };

/** Passes only the items that differ from the last run's. */
export class ChangedItemsPipeline<Item = unknown> extends BuiltInPipeline<Item> {
  readonly #comparison: Comparison;
  /** Without a crawl there is no store, and the memory lasts as long as this object. */
  readonly #seenByHand = new Map<string, string>();

  constructor(options: ChangedItemsOptions) {
    super(ChangedItemsPipeline);
    checkOptions('ChangedItemsPipeline option', optionShape, options ?? {});
    if (options?.key === undefined) {
      throw usageError(`ChangedItemsPipeline needs the field that names an item, as in { key: 'url' }.`);
    }
    const fields = options.fields && [options.fields].flat().sort();
    this.#comparison = { key: [options.key].flat(), fields, onlyNew: options.only === 'new' };
  }

  /** Passes on an item that is new or changed, and drops the others. */
  processItem(item: Item, spider?: PipelineSpider): unknown {
    return this.#pass(item, this[OPEN_RUN](spider));
  }

  /** Does nothing. Items are forgotten only once every pipeline has closed, and the run is still accepted. */
  override closeSpider(_spider?: PipelineSpider): void | Promise<void> {}

  /** @internal */
  [NEW_RUN]({ context }: RunStart): ItemMemory | undefined {
    return context && new ItemMemory(context, this.#comparison);
  }

  async #pass(item: Item, memory: ItemMemory | undefined): Promise<Item> {
    if (memory ? await memory.isNews(item) : this.#isNewsByHand(item)) return item;
    throw new DropItem('It has not changed.');
  }

  #isNewsByHand(item: Item): boolean {
    const { key, content } = compare(item, this.#comparison, (url) => url);
    const known = this.#seenByHand.get(key);
    this.#seenByHand.set(key, content);
    return known !== content;
  }
}
