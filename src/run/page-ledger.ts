import { randomUUID } from 'node:crypto';
import type { StateChange, Store } from '../core/contracts/store.js';
import { Journal } from '../storage/journal.js';
import { LEDGER, LEDGER_HEAD, LEDGER_JOURNAL, OUTCOME, SIGHTINGS } from '../storage/spaces.js';
import type { Baseline } from './judge.js';
import { digestOf, hasLost, hasNewFailure, type PageFacts } from './page-facts.js';
import type { PageKind, PageResult } from './page-result.js';
import type { RunParticipant } from './participant.js';

/** Beyond this many pages and items, a crawl's sightings wait in the store, even if no other process needs them. */
const MOST_HELD = 20_000;
/** A trial with a limit must not cost the full crawl its baseline. */
const MOST_BASELINES = 5;
const INCOMPLETE_RUNS_BELIEVED = 3;
const { timeOrigin } = performance;

/** How long a page or an item has been kept without being seen. */
export interface Absence {
  /** The crawl that last counted it. */
  crawl?: string;
  /** The runs in which a failure or a limit may have hidden it. */
  hiddenRuns: number;
  /** A run has already waited for another to confirm it. */
  wasMissed?: boolean;
}

/** A page as the last accepted run left it. */
export interface KnownPage {
  /** As requested. Empty for a page that only a data set knew of. */
  url: string;
  role?: 'start' | 'sitemap';
  /** Of its last reading that was believed. */
  facts: PageFacts;
  /** Of `facts`, while they are as they were read. */
  digest?: string;
  /** No reading of it has ever come to its end. */
  isUnread?: boolean;
  /** The page that it led to, which other requests may reach too. */
  landing?: string;
  isTemporaryRedirect?: boolean;
  /** The limits of the run that read it. */
  limits?: string;
  /** The `idRecipe` of that run. */
  idRecipe?: string;
  /** The runs in a row that gave a reading which was not believed. */
  disbelief?: { kind: 'incomplete' | 'stand-in'; crawl: string; runs: number };
  absence?: Absence;
  /** By id, those of `facts.items` that the page itself no longer gives. */
  absentItems?: Map<string, Absence>;
}

/** A page that is incomplete run after run is taken to be so for good. */
export function believesIncomplete(known: KnownPage | undefined, crawl: string): boolean {
  const { kind, runs = 0, crawl: counted } = known?.disbelief ?? {};
  return kind === 'incomplete' && counted !== crawl && runs + 1 >= INCOMPLETE_RUNS_BELIEVED;
}

/** What one visit of the crawl under way saw. */
export interface Sighting extends Pick<KnownPage, 'url' | 'role' | 'digest' | 'landing' | 'isTemporaryRedirect'> {
  id: string;
  crawl: string;
  page: string;
  kind: PageKind;
  at: number;
  source?: string;
  facts?: PageFacts;
  isProvisional?: boolean;
}

export interface LedgerOptions {
  /** The first holds the sightings. Each has a copy of the ledger, so that any of them can be used alone next time. */
  stores: readonly [Store, ...Store[]];
  crawl: string;
  /** Whether another process may end the crawl. */
  isHandedOver: boolean;
  /** False for a crawl with no data set and no page records, which needs only the baselines. */
  followsPages: boolean;
}

/** Knows each page as the last accepted run left it, and gathers what this crawl sees, for `Coverage` to compare. */
export class PageLedger implements RunParticipant {
  readonly followsPages: boolean;
  /** The latest first. */
  readonly baselines: readonly Baseline[];
  readonly #options: LedgerOptions;
  /** The store with the latest ledger, and those whose copy is older. */
  readonly #latest: Store;
  readonly #stale: Store[];
  readonly #held = new Map<string, Sighting>();
  /** Stored with the first page that gets no sighting, as another process of the crawl may need sightings. */
  readonly #unseenNote: StateChange[];
  #heldCount = 0;

  static async open(options: LedgerOptions): Promise<PageLedger> {
    const copies = [];
    for (const store of options.stores) {
      await new Journal(store, LEDGER_JOURNAL).apply();
      copies.push({ store, head: await store.get(LEDGER_HEAD, 'accepted') });
    }
    const latest = copies.reduce((best, copy) => ((copy.head?.at ?? 0) > (best.head?.at ?? 0) ? copy : best));
    const stale = copies.filter(({ head }) => head?.id !== latest.head?.id).map(({ store }) => store);
    return new PageLedger(options, latest.store, stale, latest.head?.baselines ?? []);
  }

  private constructor(options: LedgerOptions, latest: Store, stale: Store[], baselines: Baseline[]) {
    this.#options = options;
    this.#latest = latest;
    this.#stale = stale;
    this.baselines = baselines;
    this.followsPages = options.followsPages;
    this.#unseenNote = options.isHandedOver ? [{ space: OUTCOME, key: 'unseen', value: options.crawl }] : [];
  }

  /** Whether a reading that was cut short, or lacked a request that the page used to get, has lost something by it. */
  async isIncomplete(page: string, facts: PageFacts, isSettled: boolean): Promise<boolean> {
    const known = await this.#latest.get(LEDGER, page);
    if (!known || !hasLost(known.facts, facts)) return false;
    return (!isSettled || hasNewFailure(known.facts, facts)) && !believesIncomplete(known, this.#options.crawl);
  }

  async commitPage({ id, kind, page, visit, facts, source, isProvisional }: PageResult): Promise<StateChange[]> {
    if (!this.#options.followsPages) return this.#unseenNote.splice(0);
    if (kind === 'gone' && !visit) return [];
    const { url, lineage } = page.request;
    const sighting: Sighting = {
      id,
      crawl: this.#options.crawl,
      page: page.key,
      kind,
      at: timeOrigin + performance.now(),
      url,
      role: lineage.role,
      landing: visit?.landing,
      isTemporaryRedirect: visit?.isTemporaryRedirect,
      source,
      facts,
      digest: facts && digestOf(facts),
      isProvisional,
    };
    if (this.#options.isHandedOver) return [{ space: SIGHTINGS, key: id, value: sighting }];
    this.#held.set(id, sighting);
    this.#heldCount += 1 + (facts?.items.length ?? 0);
    if (this.#heldCount < MOST_HELD) return [];
    const held = [...this.#held].map(([key, value]) => ({ space: SIGHTINGS, key, value }));
    this.#held.clear();
    this.#heldCount = 0;
    await this.#options.stores[0].write(held);
    return [];
  }

  /** This crawl's, in no order. An earlier crawl's are deleted only now, since a resumed one can end more than once. */
  async sightings(): Promise<Omit<Sighting, 'facts'>[]> {
    const [store] = this.#options.stores;
    const own = [...this.#held.values()];
    const outdated: StateChange[] = [];
    for await (const [key, sighting] of store.entries(SIGHTINGS)) {
      // The facts of a large crawl would not fit in memory.
      if (sighting.crawl === this.#options.crawl) own.push({ ...sighting, facts: undefined });
      else if (outdated.push({ space: SIGHTINGS, key, value: undefined }) >= 500) await store.write(outdated.splice(0));
    }
    await store.write(outdated);
    return own;
  }

  /** Whether a process that followed no pages has done some of the crawl. */
  async hasUnseenVisits(): Promise<boolean> {
    return (await this.#options.stores[0].get(OUTCOME, 'unseen')) === this.#options.crawl;
  }

  async factsOf(id: string): Promise<PageFacts | undefined> {
    return (this.#held.get(id) ?? (await this.#options.stores[0].get(SIGHTINGS, id)))?.facts;
  }

  /** None for a crawl that follows no pages, so that it misses none. */
  pages(): AsyncIterable<[page: string, known: KnownPage]> | [] {
    return this.#options.followsPages ? this.#latest.entries(LEDGER) : [];
  }

  /** Stores an accepted run's view of the pages that differ, in every store, together with `also` in the first. */
  async accept(
    pages: AsyncIterable<[page: string, known: KnownPage | undefined]>,
    baseline: Baseline,
    also: readonly StateChange[],
  ): Promise<void> {
    const journals = this.#options.stores.map((store) => ({ store, journal: new Journal(store, LEDGER_JOURNAL) }));
    for (const { store, journal } of journals) {
      await journal.begin();
      if (!this.#stale.includes(store)) continue;
      for await (const keys of store.keys(LEDGER))
        await journal.add(keys.map((key) => ({ space: LEDGER, key, value: undefined })));
      for await (const [key, value] of this.#latest.entries(LEDGER)) await journal.add([{ space: LEDGER, key, value }]);
    }
    for await (const [key, value] of pages) {
      for (const { journal } of journals) await journal.add([{ space: LEDGER, key, value }]);
    }
    const baselines = [baseline, ...this.baselines.filter(({ shape }) => shape !== baseline.shape)];
    const head = { id: randomUUID(), at: Date.now(), baselines: baselines.slice(0, MOST_BASELINES) };
    for (const [index, { journal }] of journals.entries()) {
      await journal.commit([{ space: LEDGER_HEAD, key: 'accepted', value: head }, ...(index === 0 ? also : [])]);
    }
  }
}
