import { LRUCache } from 'lru-cache';
import type { Space, StateChange, Store } from '../core/contracts/store.js';
import { digest } from '../core/fingerprint.js';
import { Dataset } from '../items/dataset.js';
import { adoptListings } from '../items/former-listings.js';
import { keyOf, type PlainUrl, requiredKeyOf, withPlainUrls } from '../items/key.js';
import { acceptByKey, type KeyedRow } from '../items/key-changes.js';
import { contentDigest, fieldsOf, toJson } from '../items/values.js';
import type { Coverage } from '../run/coverage.js';
import type { ItemContext, OpenPage, PageResult } from '../run/page-result.js';
import type { EndedRun } from '../run/participant.js';
import { changedItemsSpace } from '../storage/spaces.js';
import { getOrAdd } from '../util/maps.js';
import type { CrawlContext, PipelineRun } from './crawl-context.js';

/** Enough to cover the items that have passed but are not in the store yet. */
const RECENT_ITEMS = 20_000;

/** What a `ChangedItemsPipeline` tells items apart by, and which of their fields it compares. */
export interface Comparison {
  key: string[];
  fields: string[] | undefined;
  onlyNew: boolean;
}

/** An item's key, and a digest of what is compared. */
export function compare(item: unknown, how: Comparison, plainUrl: PlainUrl): { key: string; content: string } {
  const fields = fieldsOf(item);
  const key = requiredKeyOf(fields, how.key, plainUrl);
  if (how.onlyNew) return { key, content: '' };
  return { key, content: contentDigest(withPlainUrls(how.fields?.map((name) => fields.get(name)) ?? item, plainUrl)) };
}

interface Passed {
  content: string;
  context: ItemContext;
}

/**
 * What a `ChangedItemsPipeline` has passed on. An item is remembered with its page's commit, whatever the run's outcome,
 * since it has gone out by then. It is forgotten once it leaves the pipeline's data set, which holds only keys.
 */
export class ItemMemory implements PipelineRun {
  readonly holdsBackOldItems = true;
  readonly followsPages = true;
  isOpen = true;
  readonly #context: CrawlContext;
  readonly #how: Comparison;
  readonly #space: Space<{ content: string }>;
  readonly #recent = new LRUCache<string, Passed>({ max: RECENT_ITEMS });
  readonly #passed = new WeakMap<OpenPage, [key: string, passed: Passed][]>();
  #store!: Store;
  #dataset!: Dataset<KeyedRow>;

  constructor(context: CrawlContext, how: Comparison) {
    this.#context = context;
    this.#how = how;
    // Named after the options, so that adding another pipeline to the chain forgets nothing.
    this.#space = context.claimName(changedItemsSpace(digest(toJson([how.key, how.fields, how.onlyNew]))));
  }

  async open(): Promise<void> {
    const { openStore, crawl, itemKey, getsItemsAsYielded, plainUrl } = this.#context;
    const store = await openStore();
    const rowFromRecord = (item: unknown): KeyedRow | undefined => {
      const key = keyOf(fieldsOf(item), this.#how.key, plainUrl);
      return key === undefined ? undefined : { key: this.#storedKey(key) };
    };
    const options = { store, name: this.#space, crawl: crawl.id, plainUrl, recipe: itemKey.join() };
    this.#store = store;
    this.#dataset = await Dataset.open({ ...options, ...(getsItemsAsYielded && { rowFromRecord }) });
    await adoptListings(store, this.#space, this.#dataset, async (key) => ['', { key }]);
  }

  async isNews(item: unknown): Promise<boolean> {
    const { key: comparedKey, content } = compare(item, this.#how, this.#context.plainUrl);
    const key = this.#storedKey(comparedKey);
    const context = this.#context.itemContext();
    this.#dataset.add({ key }, context);
    let known = this.#recentlyPassed(key, context?.page) ?? (await this.#store.get(this.#space, key));
    const isStored = known?.content === content;
    if (!isStored) {
      // State format 2 made both digests from the values as they were yielded.
      const formerKey = contentDigest(this.#how.key.map((name) => fieldsOf(item).get(name)));
      if (!known && formerKey !== key) known = await this.#store.get(this.#space, formerKey);
      if (known && known.content === compare(item, this.#how, (url) => url).content) known = { content };
    }
    // Another page may have passed it while the store was read.
    const isNews = (this.#recentlyPassed(key, context?.page) ?? known)?.content !== content;
    if (!context) {
      if (!this.#context.settings.developmentMode) await this.#store.write([this.#remember(key, content)]);
      return isNews;
    }
    context.comparedKey = comparedKey;
    if (!isStored) {
      this.#recent.set(key, { content, context });
      getOrAdd(this.#passed, context.page, () => []).push([key, { content, context }]);
    }
    if (!isNews) this.#context.announceUnchanged(context);
    return isNews;
  }

  async commitPage(result: PageResult): Promise<StateChange[]> {
    if (this.#context.settings.developmentMode) return [];
    const passed = result.page.mayHaveLostItems ? [] : (this.#passed.get(result.page) ?? []);
    const delivered = passed.filter(([, { context }]) => !context.hasFailed);
    const changes = await this.#dataset.commitPage(result);
    return changes.concat(delivered.map(([key, { content }]) => this.#remember(key, content)));
  }

  async endRun(_run: EndedRun, coverage: Coverage | undefined): Promise<void> {
    this.isOpen = false;
    if (!coverage) return;
    for await (const { key, holders } of acceptByKey(this.#dataset, coverage, { onlyLosses: true })) {
      if (holders.length === 0) await this.#dataset.journal.add([this.#remember(key, undefined)]);
    }
    await this.#dataset.commit();
  }

  /** The same item earlier in this crawl, unless that failed or belonged to an abandoned try at this very page. */
  #recentlyPassed(key: string, page: OpenPage | undefined): Passed | undefined {
    const recent = this.#recent.get(key);
    if (!recent) return undefined;
    const { page: earlier, hasFailed } = recent.context;
    const isAbandoned = earlier !== page && earlier.key === page?.key && !earlier.isCommitted;
    return hasFailed || isAbandoned || earlier.mayHaveLostItems ? undefined : recent;
  }

  #storedKey(key: string): string {
    return digest(this.#how.key.length === 1 ? toJson([key]) : key);
  }

  #remember(key: string, content: string | undefined): StateChange {
    return { space: this.#space, key, value: content === undefined ? undefined : { content } };
  }
}
