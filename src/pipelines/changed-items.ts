import type { StateChange, Store } from '../core/contracts/store.js';
import { DropItem, SetupError, usageError } from '../core/errors.js';
import { digest } from '../core/fingerprint.js';
import { checkOptions, z } from '../core/options.js';
import {
  ENSURE_OPEN,
  findHost,
  type Host,
  type ItemContext,
  type OpenPage,
  type Participant,
  USES_STATE,
} from './host.js';
import { ItemPipeline, type PipelineSpider } from './item-pipeline.js';
import { fieldNames, fieldsOf, keyValues, toJson } from './values.js';

export interface ChangedItemsOptions {
  /** The field, or fields, that say which item this is. */
  key: string | readonly string[];
  /** The fields to compare; all by default. */
  fields?: readonly string[];
  /** Pass only items whose key was never seen. */
  only?: 'new';
}

interface Remembered {
  content: string;
  page: string;
}

const optionShape = { key: fieldNames, fields: fieldNames, only: z.literal('new') };
/** Enough to cover the items that have passed but are not in the store yet. */
const RECENT_ITEMS = 20_000;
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
  #memory: CrawlMemory | undefined;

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

  override openSpider(spider?: PipelineSpider): void | Promise<void> {
    this[ENSURE_OPEN](spider);
  }

  /** @internal */
  [ENSURE_OPEN](spider?: PipelineSpider): void {
    const host = findHost(this, spider);
    if (!host || this.#memory?.host === host) return;
    if (this.#memory) throw new SetupError('This ChangedItemsPipeline is already in use. Make one for each use.');
    const space = claimSpace(host, digest(toJson([this.#key, this.#fields, this.#onlyNew])));
    this.#memory = new CrawlMemory(host, space, () => {
      this.#memory = undefined;
    });
    const isPlain = this.processItem === ChangedItemsPipeline.prototype.processItem;
    host.join(this.#memory, isPlain && findHost(this, undefined) !== undefined);
  }

  processItem(item: Item, _spider?: PipelineSpider): unknown {
    return this.#pass(item);
  }

  override flush(): void | Promise<void> {}

  override closeSpider(_spider?: PipelineSpider): void | Promise<void> {}

  async #pass(item: Item): Promise<Item> {
    const fields = fieldsOf(item);
    const key = digestOf(keyValues(fields, this.#key));
    const content = this.#onlyNew ? '' : digestOf(this.#fields?.map((name) => fields.get(name)) ?? item);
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

function digestOf(value: unknown): string {
  const sortKeys = (_key: string, part: unknown): unknown =>
    typeof part === 'object' && part !== null && !Array.isArray(part)
      ? Object.fromEntries(Object.entries(part).sort(([left], [right]) => (left < right ? -1 : 1)))
      : part;
  return digest(JSON.stringify(JSON.parse(toJson(value), sortKeys)));
}

interface Sighting {
  key: string;
  content: string;
  itemContext: ItemContext;
}

/** What one pipeline remembers: each item's content and page, and each page's items. It changes only with a page. */
class CrawlMemory implements Participant {
  readonly holdsBackOldItems = true;
  readonly host: Host;
  readonly close: () => void;
  readonly #itemSpace: string;
  readonly #pageSpace: string;
  readonly #recent = new Map<string, Sighting>();
  readonly #sightings = new WeakMap<OpenPage, Sighting[]>();
  readonly #prepared = new WeakMap<OpenPage, StateChange[]>();
  #opening: Promise<Store> | undefined;

  constructor(host: Host, space: string, close: () => void) {
    this.host = host;
    this.close = close;
    this.#itemSpace = space;
    this.#pageSpace = `${space}-pages`;
  }

  async isNews(key: string, content: string, item: unknown): Promise<boolean> {
    const itemContext = this.host.itemContext();
    const store = await this.#store();
    const stored = await store.get<Remembered>(this.#itemSpace, key);
    if (!itemContext) {
      if (stored?.content === content) return false;
      if (!this.host.developmentMode) await store.write([this.#remember(key, { content, page: '' })]);
      return true;
    }
    const { page } = itemContext;
    const recent = this.#recentSighting(key, page);
    const isNews = (recent ?? stored)?.content !== content;
    if (isNews || (!recent && stored?.page !== page.key)) this.#stage({ key, content, itemContext });
    if (!isNews) this.host.announceUnchanged(item, page);
    return isNews;
  }

  async prepare(page: OpenPage): Promise<void> {
    const sightings = this.#sightings.get(page) ?? [];
    if (this.host.developmentMode || (sightings.length === 0 && !page.gone)) return;
    const store = await this.#store();
    const keys = new Set(await store.get<string[]>(this.#pageSpace, page.key));
    const changes: StateChange[] = [];
    if (page.gone) {
      // An export may delete these items, so they must pass again if they ever come back.
      for (const key of keys) {
        const stored = await store.get<Remembered>(this.#itemSpace, key);
        if (stored?.page === page.key) changes.push(this.#remember(key, undefined));
      }
      keys.clear();
    }
    for (const { key } of sightings) keys.add(key);
    changes.push({ space: this.#pageSpace, key: page.key, value: keys.size > 0 ? [...keys] : undefined });
    this.#prepared.set(page, changes);
  }

  commit(page: OpenPage): StateChange[] {
    if (this.host.developmentMode || !page.flushed) return [];
    const delivered = (this.#sightings.get(page) ?? []).filter(({ itemContext }) => !itemContext.failed);
    const remembered = delivered.map(({ key, content }) => this.#remember(key, { content, page: page.key }));
    return [...(this.#prepared.get(page) ?? []), ...remembered];
  }

  #store(): Promise<Store> {
    this.#opening ??= this.host.openStore();
    return this.#opening;
  }

  /** The same item earlier in this crawl, unless that failed or belonged to an abandoned try at this very page. */
  #recentSighting(key: string, page: OpenPage): Sighting | undefined {
    const recent = this.#recent.get(key);
    if (!recent) return undefined;
    const { page: earlier, failed } = recent.itemContext;
    const abandoned = earlier !== page && earlier.key === page.key && !earlier.committed;
    return failed || abandoned || !earlier.flushed ? undefined : recent;
  }

  #stage(sighting: Sighting): void {
    const { page } = sighting.itemContext;
    const sightings = this.#sightings.get(page) ?? [];
    sightings.push(sighting);
    this.#sightings.set(page, sightings);
    if (this.#recent.size >= RECENT_ITEMS) {
      for (const key of [...this.#recent.keys()].slice(0, RECENT_ITEMS / 2)) this.#recent.delete(key);
    }
    this.#recent.set(sighting.key, sighting);
  }

  #remember(key: string, value: Remembered | undefined): StateChange {
    return { space: this.#itemSpace, key, value };
  }
}
