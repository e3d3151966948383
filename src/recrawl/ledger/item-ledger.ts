import { randomUUID } from 'node:crypto';
import type { StateChange, Store } from '../../core/contracts/store.js';
import { Journal } from '../../storage/journal.js';
import type { PageEnd } from './page-end.js';
import { type Listing, listItems, listingFrom, listsSeveral, spacesOf, type VisitRow } from './records.js';
import { type Coverage, type Holding, Settlement } from './settlement.js';

export interface LedgerOptions {
  store: Store;
  /** Starts the names of its spaces. */
  name: string;
  crawl: string;
  /** Another process may end the crawl, and must then know of every visit. */
  isHandedOver: boolean;
}

/** What a visit found on a page. */
export interface Reading<Content> {
  listing: Listing;
  /** At least those items that the accepted listing does not have as they are now. */
  contents?: Map<string, Content>;
}

/**
 * Knows which items each page held in the last accepted run. A run's visits wait beside that, and are compared with it
 * only when the run is accepted, since an item that has left one page may still turn up on another.
 */
export class ItemLedger<Content = never> {
  readonly journal: Journal;
  readonly #options: LedgerOptions;
  readonly #spaces: ReturnType<typeof spacesOf>;
  /** By page, the rows of runs that were not accepted. */
  readonly #leftovers = new Map<string, string[]>();
  /** The visits that only this process has to know of. */
  readonly #unstored: VisitRow<Content>[] = [];
  #storedRows = 0;

  static async open<Content = never>(options: LedgerOptions): Promise<ItemLedger<Content>> {
    const ledger = new ItemLedger<Content>(options);
    await ledger.journal.apply();
    for await (const [id, { crawl, page }] of options.store.entries<VisitRow>(ledger.#spaces.rows)) {
      if (crawl !== options.crawl) ledger.#leftovers.set(page, [...(ledger.#leftovers.get(page) ?? []), id]);
    }
    return ledger;
  }

  private constructor(options: LedgerOptions) {
    this.#options = options;
    this.#spaces = spacesOf(options.name);
    this.journal = new Journal(options.store, this.#spaces.journal);
  }

  async listingOf(page: string): Promise<Listing | undefined> {
    const stored = await this.#options.store.get<Listing | string[]>(this.#spaces.listings, page);
    return stored && listingFrom(stored);
  }

  /** Gives the writes that go with the page's commit. A skipped page has a `reading` if it is known what it holds. */
  noteVisit(page: string, accepted: Listing | undefined, end: PageEnd, reading?: Reading<Content>): StateChange[] {
    const found = compare(accepted, end, reading);
    const row: VisitRow<Content> = { crawl: this.#options.crawl, page, ...found, isInferred: end.isInferred };
    const { rows } = this.#spaces;
    const isNewer = found.listing !== undefined || found.keeps === 'same';
    const outdated = isNewer ? (this.#leftovers.get(page) ?? []) : [];
    const changes: StateChange[] = outdated.map((key) => ({ space: rows, key, value: undefined }));
    // A crawl may visit a page more than once, so each visit has a row of its own.
    if (row.listing || this.#options.isHandedOver) changes.push({ space: rows, key: this.#nextRowId(), value: row });
    else this.#unstored.push(row);
    return changes;
  }

  /** A crawl that was killed just after its acceptance is resumed, and comes to its end a second time. */
  async isSettled(): Promise<boolean> {
    const { store, crawl } = this.#options;
    return (await store.get(this.#spaces.notes, 'settled')) === crawl;
  }

  /** Gives each item that came, changed, moved or left, and adds the pages' new listings to the journal. */
  async *settle(coverage: Coverage): AsyncGenerator<Holding<Content>> {
    const { store, crawl } = this.#options;
    const { journal } = this;
    await journal.begin();
    yield* new Settlement<Content>({ store, crawl, journal, coverage, spaces: this.#spaces }).run(this.#unstored);
    await journal.add([{ space: this.#spaces.notes, key: 'settled', value: crawl }]);
  }

  /** Sorts by visit, so that listings are stored in the order in which the next run asks for them, and are read ahead. */
  #nextRowId(): string {
    return `${String(this.#storedRows++).padStart(10, '0')} ${randomUUID()}`;
  }
}

function compare<Content>(
  accepted: Listing | undefined,
  { state, isLeaf }: PageEnd,
  reading: Reading<Content> | undefined,
): Omit<VisitRow<Content>, 'crawl' | 'page'> {
  if (state === 'gone') return accepted ? { listing: { ...listItems(), isLeaf: true } } : { keeps: 'same' };
  if (state === 'duplicate') return accepted ? { listing: { ...listItems(), isDuplicate: true } } : { keeps: 'same' };
  if (state === 'refused') return { keeps: 'unread', hidesLinks: accepted && !accepted.isLeaf };
  if (state === 'skipped' && !reading) return { keeps: 'skipped' };
  const { listing: read, contents } = reading ?? { listing: listItems() };
  // A page that has only ever failed counts as a leaf from now on, so that it does not hide others for ever.
  const listing: Listing = {
    ...read,
    heldRuns: undefined,
    isLeaf: isLeaf ?? (accepted ? accepted.isLeaf : state === 'unread'),
  };
  if (state !== 'read') listing.isAlwaysDoubtful = accepted ? accepted.isAlwaysDoubtful : state === 'doubtful';
  const isAsGoodAsAny = state === 'doubtful' && listing.isAlwaysDoubtful && listing.size > 0;
  const hasLostAll = listing.size === 0 && listing.unusable !== undefined;
  if (((state === 'read' || state === 'skipped') && !hasLostAll) || isAsGoodAsAny) {
    return accepted && isSame(listing, accepted) ? { keeps: 'same' } : { listing, contents };
  }
  const isUnseen = state === 'doubtful' || isLeaf === undefined;
  const hidesLinks = isUnseen && !accepted?.isLeaf;
  const hidesItems = isUnseen && (!accepted || listsSeveral(accepted));
  if (accepted && listing.size === 0) return { keeps: 'unread', hidesLinks, hidesItems };
  return { keeps: 'unread', hidesLinks, hidesItems, listing: { ...listing, source: undefined }, contents };
}

function isSame(left: Listing, right: Listing): boolean {
  return (
    left.url === right.url &&
    left.unusable === right.unusable &&
    left.heldRuns === right.heldRuns &&
    left.source === right.source &&
    !left.isLeaf === !right.isLeaf &&
    !left.isAlwaysDoubtful === !right.isAlwaysDoubtful &&
    left.keys === right.keys &&
    left.digests === right.digests
  );
}
