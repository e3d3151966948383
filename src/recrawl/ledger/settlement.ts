import type { Store } from '../../core/contracts/store.js';
import type { Journal } from '../../storage/journal.js';
import {
  digestsByKey,
  keysOf,
  type Listing,
  listItems,
  listingFrom,
  listsSeveral,
  type spacesOf,
  type VisitRow,
} from './records.js';

/** A page that fails for good must not keep the removals from other pages back for good. */
const MOST_RUNS_HELD = 3;

/** What else a run knows of the pages that it did not reach. */
export interface Coverage {
  /** A limit or an unread sitemap kept pages out of the run. */
  wasCutShort: boolean;
  /** What the page records say, which know every link. Undefined for a page that they do not have. */
  isGone?(page: string): Promise<boolean | undefined>;
}

/** A page that holds an item. */
export interface Holder<Content> {
  page: string;
  url: string | undefined;
  /** The page was not read in this run, so the item may have left it. */
  isAssumed: boolean;
  /** Set if the item is new to the page, or differs from what the page had. */
  read?(key: string): Promise<Content | undefined>;
}

/** An item that came, changed, moved or left. */
export interface Holding<Content> {
  key: string;
  /** None for an item that is no longer on the site. */
  holders: Holder<Content>[];
  /** The pages that it has left. */
  left: string[];
}

interface Needs {
  store: Store;
  crawl: string;
  journal: Journal;
  coverage: Coverage;
  spaces: ReturnType<typeof spacesOf>;
}

/** Compares one run's visits with the accepted listings. It holds keys in memory, and one visit's items at a time. */
export class Settlement<Content> {
  readonly #needs: Needs;
  readonly #kept = new Map<string, VisitRow['keeps']>();
  /** By page, the ids of the rows with a listing: this run's, and those that unaccepted runs left. */
  readonly #readings = new Map<string, string[]>();
  readonly #leftovers = new Map<string, string[]>();
  /** In a first run this has every item, so one with only a holder to tell of is kept as that, which its page shares. */
  readonly #holdings = new Map<string, Holding<Content> | Holder<Content>>();
  /** The entries of accepted listings, as page and key, that have changed or left. */
  readonly #counted = new Set<string>();
  #lastRow: { id: string; row: VisitRow<Content> } | undefined;
  #mayHidePages: boolean;
  #mayHideItems = false;

  constructor(needs: Needs) {
    this.#needs = needs;
    this.#mayHidePages = needs.coverage.wasCutShort;
  }

  async *run(unstored: readonly VisitRow<Content>[]): AsyncGenerator<Holding<Content>> {
    await this.#loadRows(unstored);
    await this.#sortOutLeftovers();
    for await (const [page, listing] of this.#listings()) {
      if (this.#wasVisited(page)) continue;
      if (await this.#isGone(page)) await this.#unlist(page, listing);
      else this.#mayHideItems ||= listsSeveral(listing);
    }
    for (const [page, ids] of this.#readings) await this.#relist(page, ids);
    if (this.#holdings.size > 0) await this.#findOtherHolders();
    for (const [key, held] of this.#holdings) yield holdingFrom(key, held);
  }

  async #loadRows(unstored: readonly VisitRow<Content>[]): Promise<void> {
    const { store, crawl, spaces } = this.#needs;
    const inferred: [row: VisitRow<Content>, id?: string][] = [];
    const take = async (row: VisitRow<Content>, id?: string): Promise<void> => {
      if (row.isInferred && row.crawl === crawl) inferred.push([{ ...row, contents: undefined }, id]);
      else await this.#takeRow(row, id);
    };
    for (const row of unstored) await take(row);
    for await (const [id, row] of store.entries<VisitRow<Content>>(spaces.rows)) await take(row, id);
    for (const [row, id] of inferred) {
      if (!this.#wasVisited(row.page)) await this.#takeRow(row, id);
      else if (id) await this.#discard([id]);
    }
  }

  /** A row that was not stored has no id. */
  async #takeRow(row: VisitRow<Content>, id?: string): Promise<void> {
    const isOwn = row.crawl === this.#needs.crawl;
    if (isOwn) this.#noteKept(row);
    if (!id) return;
    const rows = isOwn ? this.#readings : this.#leftovers;
    if (row.listing) rows.set(row.page, [...(rows.get(row.page) ?? []), id]);
    else await this.#discard([id]);
  }

  #noteKept({ page, keeps, hidesLinks, hidesItems }: VisitRow<Content>): void {
    if (keeps) this.#kept.set(page, keeps);
    this.#mayHidePages ||= hidesLinks === true;
    this.#mayHideItems ||= hidesItems === true;
  }

  /** A skipped page stands as it was last read, even if by a run that failed. */
  async #sortOutLeftovers(): Promise<void> {
    for (const [page, ids] of this.#leftovers) {
      if (this.#kept.get(page) === 'skipped' && !this.#readings.has(page)) {
        this.#readings.set(page, ids);
        const { keeps } = await this.#row(ids[0] as string);
        this.#kept.set(page, keeps);
      } else if (!this.#wasVisited(page) && (await this.#isGone(page))) await this.#discard(ids);
    }
  }

  async #relist(page: string, ids: string[]): Promise<void> {
    const { store, journal, spaces } = this.#needs;
    const stored = await store.get<Listing | string[]>(spaces.listings, page);
    const accepted = stored && listingFrom(stored);
    const before = digestsByKey(accepted);
    const now = new Map<string, string>();
    const listings: Listing[] = [];
    for (const id of ids) {
      const listing = (await this.#row(id)).listing as Listing;
      listings.push(listing);
      const read = async (key: string): Promise<Content | undefined> => (await this.#row(id)).contents?.get(key);
      const holder: Holder<Content> = { page, url: listing.url, isAssumed: false, read };
      for (const [key, digest] of digestsByKey(listing)) {
        if (now.has(key)) continue;
        now.set(key, digest);
        if (before.get(key) === digest) continue;
        if (this.#holdings.has(key)) this.#holdingOf(key).holders.push(holder);
        else this.#holdings.set(key, holder);
        if (before.has(key)) this.#counted.add(`${page} ${key}`);
      }
    }
    const missing = [...before].filter(([key]) => !now.has(key));
    const heldRuns = missing.length > 0 && accepted ? this.#holdBack(page, accepted, listings) : undefined;
    const keepsOld = this.#kept.get(page) !== undefined;
    if (keepsOld && accepted) listings.push(accepted);
    for (const [key, digest] of missing) {
      if (keepsOld) now.set(key, digest);
      else this.#noteLeft(page, key);
    }
    const merged = { ...merge(listings, now), heldRuns };
    await journal.add([{ space: spaces.listings, key: page, value: merged.isDuplicate ? undefined : merged }]);
    await this.#discard(ids);
  }

  /** Lets a page keep the items that have left it, while a failure may have hidden them. Gives its `heldRuns`. */
  #holdBack(page: string, accepted: Listing, readings: Listing[]): number | undefined {
    const { heldRuns = 0, unusable: usuallyUnusable = 0 } = accepted;
    const mayHaveMoved =
      this.#mayHideItems && (listsSeveral(accepted) || readings.some(({ isDuplicate }) => isDuplicate));
    const mayBeUnusable = readings.some(({ unusable = 0 }) => unusable > usuallyUnusable);
    if (!(mayHaveMoved || mayBeUnusable) || heldRuns >= MOST_RUNS_HELD) return undefined;
    this.#kept.set(page, 'unread');
    return heldRuns + 1;
  }

  async #unlist(page: string, listing: Listing): Promise<void> {
    const { journal, spaces } = this.#needs;
    for (const key of keysOf(listing)) this.#noteLeft(page, key);
    await journal.add([{ space: spaces.listings, key: page, value: undefined }]);
  }

  /** Finds the pages that hold such an item just as they did before. */
  async #findOtherHolders(): Promise<void> {
    for await (const [page, listing] of this.#listings()) {
      const keeps = this.#kept.get(page);
      const isAssumed = keeps === undefined ? !this.#readings.has(page) : keeps !== 'same';
      for (const key of keysOf(listing)) {
        if (!this.#holdings.has(key) || this.#counted.has(`${page} ${key}`)) continue;
        this.#holdingOf(key).holders.push({ page, url: listing.url, isAssumed });
      }
    }
  }

  async *#listings(): AsyncGenerator<[page: string, listing: Listing]> {
    const { store, spaces } = this.#needs;
    for await (const [page, stored] of store.entries<Listing | string[]>(spaces.listings)) {
      yield [page, listingFrom(stored)];
    }
  }

  #wasVisited(page: string): boolean {
    return this.#kept.has(page) || this.#readings.has(page);
  }

  async #isGone(page: string): Promise<boolean> {
    return (await this.#needs.coverage.isGone?.(page)) ?? !this.#mayHidePages;
  }

  #noteLeft(page: string, key: string): void {
    this.#holdingOf(key).left.push(page);
    this.#counted.add(`${page} ${key}`);
  }

  #holdingOf(key: string): Holding<Content> {
    const holding = holdingFrom(key, this.#holdings.get(key));
    this.#holdings.set(key, holding);
    return holding;
  }

  /** Items are asked for in the order of their rows. */
  async #row(id: string): Promise<VisitRow<Content>> {
    const { store, spaces } = this.#needs;
    if (this.#lastRow?.id !== id) this.#lastRow = { id, row: (await store.get(spaces.rows, id)) as VisitRow<Content> };
    return this.#lastRow.row;
  }

  #discard(ids: string[]): Promise<void> {
    const { journal, spaces } = this.#needs;
    return journal.add(ids.map((key) => ({ space: spaces.rows, key, value: undefined })));
  }
}

function holdingFrom<Content>(key: string, held: Holding<Content> | Holder<Content> | undefined): Holding<Content> {
  return held && 'holders' in held ? held : { key, holders: held ? [held] : [], left: [] };
}

function merge(listings: Listing[], digests: Map<string, string>): Listing {
  const [first] = listings as [Listing, ...Listing[]];
  if (listings.length === 1) return first;
  return {
    ...listItems(digests.keys(), digests.values()),
    url: first.url,
    isLeaf: listings.every(({ isLeaf }) => isLeaf),
    isAlwaysDoubtful: listings.every(({ isAlwaysDoubtful }) => isAlwaysDoubtful),
  };
}
