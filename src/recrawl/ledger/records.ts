/** Packed as text, since a listing is stored, loaded and compared several times for each time that it is gone through. */
export interface ListedItems {
  size: number;
  /** A JSON array. */
  keys: string;
  /** Of each item's content, in the order of `keys`, with spaces between. Empty in a ledger that follows only keys. */
  digests: string;
}

/** The items that a page holds. */
export interface Listing extends ListedItems {
  url?: string;
  /** Names the page record whose items these are, so that a skipped page need not be gone through. */
  source?: string;
  /** It yielded no requests, so its failure hides no other page. */
  isLeaf?: boolean;
  /** It leads to a page that another request read, which may have its items now. Such a listing is never accepted. */
  isDuplicate?: boolean;
  /** No reading so far has had all that the page asked for, so one more such reading is as good as any. */
  isAlwaysDoubtful?: boolean;
  /** How many of its items could not be used, nor told by their keys. */
  unusable?: number;
  /** For how many runs in a row it has kept items that had left it, since a failure may have hidden them. */
  heldRuns?: number;
}

/** What one visit to a page found. It waits in the store until a run is accepted. */
export interface VisitRow<Content = unknown> {
  crawl: string;
  page: string;
  /** What it read, unless that is the accepted listing. */
  listing?: Listing;
  /** The items of `listing` that are not in the accepted one as they are now. */
  contents?: Map<string, Content>;
  /**
   * Why the accepted listing still counts: the page was read and is the `same`; it was `skipped`, and so stands as it
   * was last read; or it was `unread`, wholly or in part.
   */
  keeps?: 'same' | 'skipped' | 'unread';
  /** It counts only if the crawl made no other visit to the page. */
  isInferred?: boolean;
  /** Pages that were not reached may lie behind it. */
  hidesLinks?: boolean;
  /** Items that have left other pages may be on it. */
  hidesItems?: boolean;
}

export function listItems(keys: Iterable<string> = [], digests: Iterable<string> = []): ListedItems {
  const all = [...keys];
  return { size: all.length, keys: JSON.stringify(all), digests: [...digests].join(' ').trimEnd() };
}

export function keysOf({ keys }: ListedItems): string[] {
  return JSON.parse(keys);
}

/** Release 0.1.0 stored only the keys. */
export function listingFrom(stored: Listing | string[]): Listing {
  return Array.isArray(stored) ? listItems(stored) : stored;
}

/** Items move between such pages, as they do when a paginated list grows. */
export function listsSeveral({ size }: Listing): boolean {
  return size > 1;
}

export function digestsByKey(items: ListedItems = listItems()): Map<string, string> {
  const digests = items.digests.split(' ');
  return new Map(keysOf(items).map((key, index) => [key, digests[index] ?? '']));
}

/** The spaces of the store that the ledger of this name uses. */
export function spacesOf(name: string): Record<'listings' | 'rows' | 'journal' | 'notes', string> {
  return { listings: `${name}-pages`, rows: `${name}-visits`, journal: `${name}-journal`, notes: `${name}-notes` };
}
