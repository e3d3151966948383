import { DropItem, SetupError, usageError } from '../core/errors.js';
import { digest } from '../core/fingerprint.js';
import { checkOptions, z } from '../core/options.js';
import { contentDigest, fieldNames, fieldsOf, keyValues, toJson } from '../items/values.js';
import { ENSURE_OPEN, findHost, type Host, USES_STATE } from './host.js';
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
/** The memories in use in each crawl. */
const spacesInUse = new WeakMap<object, Set<string>>();

/** Passes only the items that differ from the last run's. */
export class ChangedItemsPipeline<Item = unknown> extends ItemPipeline<Item> {
  /** @internal */
  readonly [USES_STATE] = true;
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
    const host = findHost(this, spider);
    if (!host || this.#memory?.host === host) return;
    if (this.#memory) throw new SetupError('This ChangedItemsPipeline is already in use. Make one for each use.');
    const space = claimSpace(host, digest(toJson([this.#key, this.#fields, this.#onlyNew])));
    this.#memory = new ItemMemory(host, space, () => {
      this.#memory = undefined;
    });
    const isPlain = this.processItem === ChangedItemsPipeline.prototype.processItem;
    host.join(this.#memory, isPlain && findHost(this, undefined) !== undefined);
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
    const fields = fieldsOf(item);
    const key = contentDigest(keyValues(fields, this.#key));
    const content = this.#onlyNew ? '' : contentDigest(this.#fields?.map((name) => fields.get(name)) ?? item);
    if (this.#memory) {
      if (await this.#memory.isNews(key, content, item)) return item;
    } else if (this.#seenByHand.get(key) !== content) {
      this.#seenByHand.set(key, content);
      return item;
    }
    throw new DropItem('It has not changed.');
  }
}

/** Named by the options and not by the place in the chain, so that adding another pipeline forgets nothing. */
function claimSpace(host: Host, optionsDigest: string): string {
  const used = spacesInUse.get(host.crawl) ?? new Set();
  spacesInUse.set(host.crawl, used);
  let space = `changed-items-${optionsDigest}`;
  while (used.has(space)) space += '+';
  used.add(space);
  return space;
}
