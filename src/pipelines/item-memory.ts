import { LRUCache } from 'lru-cache';
import type { Space, StateChange, Store } from '../core/contracts/store.js';
import { Dataset } from '../items/dataset.js';
import { adoptListings } from '../items/former-listings.js';
import type { KeyedRow } from '../items/key-changes.js';
import { acceptByKey } from '../items/key-changes.js';
import type { Coverage } from '../run/coverage.js';
import type { ItemContext, OpenPage, PageResult } from '../run/page-result.js';
import type { EndedRun } from '../run/participant.js';
import { changedItemsSpace } from '../storage/spaces.js';
import type { CrawlContext, PipelineRun } from './crawl-context.js';

/** Enough to cover the items that have passed but are not in the store yet. */
const RECENT_ITEMS = 20_000;

/** An item as a `ChangedItemsPipeline` compares it. */
export interface ComparedItem {
  key: string;
  /** Digests of its key and of its content. */
  stored: [key: string, content: string];
  /** The same as state format 2 made them, from the values as they were yielded. */
  former(): [key: string, content: string];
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
  readonly context: CrawlContext;
  isOpen = true;
  readonly #space: Space<{ content: string }>;
  readonly #storedKeyOf: (item: unknown) => string | undefined;
  readonly #recent = new LRUCache<string, Passed>({ max: RECENT_ITEMS });
  readonly #passed = new WeakMap<OpenPage, [key: string, passed: Passed][]>();
  #store!: Store;
  #dataset!: Dataset<KeyedRow>;

  /** `options` names the memory, so that adding another pipeline to the chain forgets nothing. */
  constructor(context: CrawlContext, options: string, storedKeyOf: (item: unknown) => string | undefined) {
    this.context = context;
    this.#space = context.claimName(changedItemsSpace(options));
    this.#storedKeyOf = storedKeyOf;
  }

  async open(): Promise<void> {
    const { openStore, crawl, itemKey, getsItemsAsYielded } = this.context;
    const store = await openStore();
    const rowFromRecord = (item: unknown): KeyedRow | undefined => {
      const key = this.#storedKeyOf(item);
      return key === undefined ? undefined : { key };
    };
    const options = { store, name: this.#space, crawl: crawl.id, recipe: itemKey.join() };
    this.#store = store;
    this.#dataset = await Dataset.open({ ...options, ...(getsItemsAsYielded && { rowFromRecord }) });
    await adoptListings(store, this.#space, this.#dataset, async (key) => ['', { key }]);
  }

  async isNews({ key: comparedKey, stored: [key, content], former }: ComparedItem): Promise<boolean> {
    const context = this.context.itemContext();
    this.#dataset.add({ key }, context);
    let known = this.#recentlyPassed(key, context?.page) ?? (await this.#store.get(this.#space, key));
    const isStored = known?.content === content;
    if (!isStored) {
      const [formerKey, formerContent] = former();
      if (!known && formerKey !== key) known = await this.#store.get(this.#space, formerKey);
      if (known?.content === formerContent) known = { content };
    }
    // Another page may have passed it while the store was read.
    const isNews = (this.#recentlyPassed(key, context?.page) ?? known)?.content !== content;
    if (!context) {
      if (!this.context.settings.developmentMode) await this.#store.write([this.#remember(key, content)]);
      return isNews;
    }
    context.comparedKey = comparedKey;
    if (!isStored) this.#notePassed(key, { content, context });
    if (!isNews) this.context.announceUnchanged(context);
    return isNews;
  }

  async commitPage(result: PageResult): Promise<StateChange[]> {
    if (this.context.settings.developmentMode) return [];
    const passed = result.page.mayHaveLostItems ? [] : (this.#passed.get(result.page) ?? []);
    const delivered = passed.filter(([, { context }]) => !context.hasFailed);
    const changes = await this.#dataset.commitPage(result);
    return changes.concat(delivered.map(([key, { content }]) => this.#remember(key, content)));
  }

  async endRun(_run: EndedRun, coverage: Coverage | undefined): Promise<void> {
    this.isOpen = false;
    if (!coverage) return;
    for await (const { key, holders } of acceptByKey(this.#dataset, coverage)) {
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

  #notePassed(key: string, passed: Passed): void {
    const ofPage = this.#passed.get(passed.context.page) ?? [];
    ofPage.push([key, passed]);
    this.#passed.set(passed.context.page, ofPage);
    this.#recent.set(key, passed);
  }

  #remember(key: string, content: string | undefined): StateChange {
    return { space: this.#space, key, value: content === undefined ? undefined : { content } };
  }
}
