import type { StateChange, Store } from '../core/contracts/store.js';
import { keysOf, type Listing, listItems, listingFrom, spacesOf } from '../recrawl/ledger/records.js';
import { DepartedItems } from './departed-items.js';
import type { Host, ItemContext, OpenPage, Participant } from './host.js';

/** Enough to cover the items that have passed but are not in the store yet. */
const RECENT_ITEMS = 20_000;

interface Remembered {
  content: string;
  page: string;
}

interface Sighting {
  key: string;
  content: string;
  itemContext: ItemContext;
}

/**
 * What a ChangedItemsPipeline remembers: each item's content and page, and each page's items. An item is remembered with
 * its page's commit, as it has been passed on by then, and forgotten once an accepted run does not find it.
 */
export class ItemMemory implements Participant {
  readonly holdsBackOldItems = true;
  readonly host: Host;
  readonly close: () => void;
  readonly #itemSpace: string;
  readonly #pageSpace: string;
  readonly #recent = new Map<string, Sighting>();
  readonly #sightings = new WeakMap<OpenPage, Sighting[]>();
  readonly #prepared = new WeakMap<OpenPage, StateChange[]>();
  readonly #departed: DepartedItems | undefined;
  #opening: Promise<Store> | undefined;

  constructor(host: Host, space: string, close: () => void) {
    this.host = host;
    this.close = close;
    this.#itemSpace = space;
    this.#pageSpace = spacesOf(space).listings;
    this.#departed = host.ledgers && !host.developmentMode ? new DepartedItems(host.ledgers, space) : undefined;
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
    this.#departed?.noteSeen(page.key, key);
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
    const listing = listingFrom((await store.get<Listing | string[]>(this.#pageSpace, page.key)) ?? []);
    const keys = new Set(keysOf(listing));
    const changes: StateChange[] = [];
    if (page.gone) {
      // An export may delete these items, so they must pass again if they ever come back.
      for (const key of keys) {
        const stored = await store.get<Remembered>(this.#itemSpace, key);
        if (stored?.page === page.key) changes.push(this.#remember(key, undefined));
      }
    }
    for (const { key } of sightings) keys.add(key);
    if (keys.size > listing.size) {
      changes.push({ space: this.#pageSpace, key: page.key, value: { ...listing, ...listItems(keys) } });
    }
    this.#prepared.set(page, changes);
  }

  commit(page: OpenPage): StateChange[] {
    if (this.host.developmentMode || !page.flushed) return [];
    const delivered = (this.#sightings.get(page) ?? []).filter(({ itemContext }) => !itemContext.failed);
    const remembered = delivered.map(({ key, content }) => this.#remember(key, { content, page: page.key }));
    return [...(this.#prepared.get(page) ?? []), ...remembered];
  }

  #store(): Promise<Store> {
    this.#opening ??= Promise.all([this.host.openStore(), this.#departed?.ledger()]).then(([store]) => store);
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
