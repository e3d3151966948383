import { DropItem, SetupError, usageError } from '../core/errors.js';
import { digest } from '../core/fingerprint.js';
import { checkOptions, z } from '../core/options.js';
import { keyOf, requiredKeyOf, withPlainUrls } from '../items/key.js';
import { contentDigest, fieldNames, fieldsOf, toJson } from '../items/values.js';
import { ENSURE_OPEN, findContext } from './crawl-context.js';
import { ItemMemory } from './item-memory.js';
import { ItemPipeline, type PipelineSpider } from './item-pipeline.js';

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
export class ChangedItemsPipeline<Item = unknown> extends ItemPipeline<Item> {
  readonly #key: string[];
  readonly #fields: string[] | undefined;
  readonly #onlyNew: boolean;
  /** Without a crawl there is no store, and the memory lasts as long as this object. */
  readonly #seenByHand = new Map<string, string>();
  #memory: ItemMemory | undefined;

  constructor(options: ChangedItemsOptions) {
    super();
    checkOptions('ChangedItemsPipeline option', optionShape, options ?? {});
    if (options?.key === undefined) {
      throw usageError(`ChangedItemsPipeline needs the field that names an item, as in { key: 'url' }.`);
    }
    this.#key = [options.key].flat();
    this.#fields = options.fields && [options.fields].flat().sort();
    this.#onlyNew = options.only === 'new';
  }

  /** Called by the crawl before its first item. */
  override openSpider(spider?: PipelineSpider): void | Promise<void> {
    this[ENSURE_OPEN](spider);
  }

  /** @internal */
  [ENSURE_OPEN](spider?: PipelineSpider): void {
    const context = findContext(this, spider);
    if (this.#memory?.isOpen && context && this.#memory.context !== context) {
      throw new SetupError('This ChangedItemsPipeline is already in use. Make one for each use.');
    }
    if (!context || this.#memory?.isOpen) return;
    this.#memory = new ItemMemory(context, digest(toJson([this.#key, this.#fields, this.#onlyNew])), (item) => {
      const key = keyOf(fieldsOf(item), this.#key, context.plainUrl);
      return key === undefined ? undefined : this.#digestOfKey(key);
    });
    const isPlain = this.processItem === ChangedItemsPipeline.prototype.processItem;
    context.join(this.#memory, isPlain && findContext(this) !== undefined);
  }

  /** Passes on an item that is new or changed, and drops the others. */
  processItem(item: Item, _spider?: PipelineSpider): unknown {
    return this.#pass(item);
  }

  /** Does nothing, as what it notes is stored with each page. */
  override flush(): void | Promise<void> {}

  /** Called by the crawl when it ends. */
  override closeSpider(_spider?: PipelineSpider): void | Promise<void> {}

  async #pass(item: Item): Promise<Item> {
    const memory = this.#memory?.isOpen ? this.#memory : undefined;
    const plainUrl = memory?.context.plainUrl ?? ((url: string): string => url);
    const fields = fieldsOf(item);
    const key = requiredKeyOf(fields, this.#key, plainUrl);
    const compared = this.#onlyNew ? undefined : (this.#fields?.map((name) => fields.get(name)) ?? item);
    const digestOf = (value: unknown): string => (this.#onlyNew ? '' : contentDigest(value));
    const content = digestOf(withPlainUrls(compared, plainUrl));
    if (memory) {
      const former = (): [string, string] => [
        contentDigest(this.#key.map((name) => fields.get(name))),
        digestOf(compared),
      ];
      if (await memory.isNews({ key, stored: [this.#digestOfKey(key), content], former })) return item;
    } else if (this.#seenByHand.get(key) !== content) {
      this.#seenByHand.set(key, content);
      return item;
    }
    throw new DropItem('It has not changed.');
  }

  #digestOfKey(key: string): string {
    return digest(this.#key.length === 1 ? toJson([key]) : key);
  }
}
