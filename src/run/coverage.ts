import {
  givesSomething,
  hasLost,
  hasLostMostText,
  hasNewFailure,
  hasWorseAnswer,
  isEmptied,
  isKeyedId,
  lacksUsualField,
  linksOf,
  linkTo,
  NO_FACTS,
  type PageFacts,
  packLinks,
} from './page-facts.js';
import { type Absence, believesIncomplete, type KnownPage, type PageLedger, type Sighting } from './page-ledger.js';

/** A page that fails for good must not keep every removal back for good. */
const MOST_RUNS_HIDDEN = 3;

/** What a run has shown of one page. */
export interface PageCoverage {
  /** A `present` page has the items that its visits gave. An `unknown` one keeps those that it had. */
  state: 'present' | 'gone' | 'unknown';
  /** Those that gave its items, or found it unchanged. With no `source`, `skipSeen` spared it a reading. */
  visits: readonly Pick<Sighting, 'id' | 'kind' | 'source'>[];
  /** Whether an item that it had is kept, where the state alone does not decide that. */
  keeps?(item: string): boolean;
}

export interface RunConditions {
  crawl: string;
  /** `maxRequests` and `maxDepth`, as one text. */
  limits: string;
  /** A digest of the spider's version and its `itemKey`. A change of either may give every item another id. */
  idRecipe: string;
  /** One of those held a request back. */
  isLimited: boolean;
  /** Nothing is known of some of the pages that the crawl read, so none may be missed. */
  isBlind: boolean;
  isUnconfirmedDrop: boolean;
  /** The checks are off, so stand-ins are believed and nothing waits to be confirmed. */
  isForced: boolean;
  /** Under `skipSeen`, silence is the normal state of a page. */
  allowsRemoval: boolean;
  isInScope(url: string): boolean;
}

type Visit = Omit<Sighting, 'facts' | 'crawl'>;

/** A page that is not simply as the ledger has it. */
interface OpenCase {
  known: KnownPage | undefined;
  /** Its visits taken together. Undefined if it was not reached. */
  kind?: Sighting['kind'] | 'stand-in';
  facts?: PageFacts;
  coverage?: PageCoverage;
  /** What the ledger gets, unless the page is gone. */
  next?: KnownPage;
}

const GONE: PageCoverage = { state: 'gone', visits: [] };
const UNKNOWN: PageCoverage = { state: 'unknown', visits: [] };
const AS_LAST_READ: PageCoverage = { state: 'present', visits: [{ id: '', kind: 'unchanged' }] };
const gaveItems = ({ kind }: Visit): boolean => kind === 'read' || kind === 'unchanged';
/** A list that has grown pushes items onto a new page, whose URL has a number. */
const mayContinueList = ({ url }: Visit): boolean => /\d/.test(url.slice(url.indexOf('/', 'https://'.length)));

/** For each item, the fields that are filled on the pages where it has turned up. */
type Arrivals = Map<string, readonly string[]>;

function addArrivals(arrivals: Arrivals, { items, fields }: PageFacts, known: KnownPage | undefined): void {
  const had = new Set(known?.facts.items.filter((item) => !known.absentItems?.has(item)));
  const filled = Object.keys(fields).filter((field) => fields[field]);
  for (const item of items.filter((one) => !had.has(one))) {
    const earlier = arrivals.get(item);
    arrivals.set(item, earlier ? [...new Set([...earlier, ...filled])] : filled);
  }
}

/**
 * Says of each page whether it is present, gone or unknown, by comparing a run's sightings with the ledger. Silence is
 * not evidence: a page or an item leaves only when the run shows that it has. docs/outcomes.md has the rules as a table.
 */
export class Coverage {
  /** How many items stand as an earlier run read them. */
  readonly kept = { unread: 0, unconfirmed: 0 };
  /** Queries and actions that matched in the last accepted run, and that this one tried in vain wherever it could. */
  readonly lostQueries: string[] = [];
  /** How many items lists have lost that the last run missed too, but kept. Its own count lacks them. */
  itemsLostEarlier = 0;
  readonly allowsRemoval: boolean;
  readonly isBlind: boolean;
  /** Differs if a resumed crawl ends again after further visits. */
  id = '';
  readonly #ledger: PageLedger;
  readonly #run: RunConditions;
  /** In the order in which the pages were first visited. */
  readonly #visits = new Map<string, Visit[]>();
  readonly #cases = new Map<string, OpenCase>();
  /** Pages that are new to the ledger and were read, which in a first crawl is all of them. */
  readonly #newPages = new Set<string>();
  readonly #matchedQueries = new Set<string>();
  /** The items that a page gives now and did not give before. */
  readonly #arrivals: Arrivals = new Map();
  /** The same for pages whose reading is not believed. Such an item has not moved yet, but it is not missing either. */
  readonly #possibleArrivals: Arrivals = new Map();
  /** A page failed that anything missing may have moved to, or behind. */
  #hasFailure = false;
  /** Something is amiss that a second run should confirm. */
  #isInDoubt = false;

  static async of(ledger: PageLedger, run: RunConditions): Promise<Coverage> {
    const coverage = new Coverage(ledger, run);
    await coverage.#loadVisits();
    await coverage.#openCases();
    if (!run.isForced) coverage.#findStandIns();
    coverage.#findIncompleteMoves();
    await coverage.#weighRun();
    coverage.#decide();
    return coverage;
  }

  private constructor(ledger: PageLedger, run: RunConditions) {
    this.#ledger = ledger;
    this.#run = run;
    this.allowsRemoval = run.allowsRemoval;
    this.isBlind = run.isBlind;
  }

  of(page: string): PageCoverage {
    const visits = this.#visits.get(page);
    const coverage = this.#cases.get(page)?.coverage;
    if (!this.allowsRemoval && !visits?.some(gaveItems)) return AS_LAST_READ;
    if (coverage) return coverage;
    if (visits?.every(gaveItems)) return { state: 'present', visits };
    // Only a data set knows this page: it is from an older release, or from before the ledger's runs.
    const stranger: OpenCase = { known: { url: '', facts: NO_FACTS, isUnread: true } };
    this.#cases.set(page, stranger);
    this.#decideAbsent(stranger, { mayBeHidden: visits !== undefined });
    return stranger.coverage as PageCoverage;
  }

  hasVisited(page: string): boolean {
    return this.#visits.has(page);
  }

  /** The pages that the run visited, in order. */
  visitedPages(): Iterable<string> {
    return this.#visits.keys();
  }

  /** The pages that are not simply as the ledger has them, which include all that keep items. */
  openPages(): Iterable<string> {
    return this.#cases.keys();
  }

  /** What the ledger is to hold of the pages that differ, once the run is accepted. */
  async *nextLedger(): AsyncGenerator<[page: string, known: KnownPage | undefined]> {
    for (const [page, { known, next }] of this.#cases) if (next !== known) yield [page, next];
    for (const page of this.#newPages) yield [page, this.#asRead(page, await this.#factsOf(page))];
  }

  async #loadVisits(): Promise<void> {
    const all: Visit[] = await this.#ledger.sightings();
    this.id = `${this.#run.crawl} ${all.length}`;
    for (const visit of all.sort((left, right) => left.at - right.at)) {
      const earlier = this.#visits.get(visit.page);
      visit.landing ??= earlier?.at(-1)?.landing;
      this.#visits.set(visit.page, earlier?.filter(({ isProvisional }) => !isProvisional).concat(visit) ?? [visit]);
    }
  }

  async #openCases(): Promise<void> {
    for (const page of this.#visits.keys()) this.#newPages.add(page);
    for await (const [page, known] of this.#ledger.pages()) {
      this.#newPages.delete(page);
      if (!this.#isAsKnown(page, known)) await this.#openCase(page, known);
      else this.#noteMatches(known.facts);
    }
    for (const page of this.#newPages) {
      const kind = this.#kindOf(page);
      const facts = kind === 'read' ? await this.#factsOf(page) : undefined;
      const isPlain = facts && givesSomething(facts) && !facts.failedRequests;
      if (isPlain) this.#noteMatches(facts);
      else this.#newPages.delete(page);
      // A site's forbidden links and its redirects to known pages would otherwise fill the ledger.
      if (!isPlain && kind !== 'refused') await this.#openCase(page, undefined);
    }
  }

  #isAsKnown(page: string, known: KnownPage): boolean {
    const visits = this.#visits.get(page);
    const visit = visits?.length === 1 ? visits[0] : undefined;
    if (!visit || !gaveItems(visit) || known.absence || known.disbelief) return false;
    // A page that skipSeen has spared tells nothing new.
    if (!visit.digest) return true;
    const isSamePlace = visit.landing === known.landing && visit.role === known.role;
    const isSameRun = known.limits === this.#run.limits && known.idRecipe === this.#run.idRecipe;
    return visit.digest === known.digest && isSamePlace && isSameRun;
  }

  async #openCase(page: string, known: KnownPage | undefined): Promise<void> {
    const kind = this.#kindOf(page);
    this.#cases.set(page, { known, kind, facts: kind && (await this.#factsOf(page)) });
  }

  /** Of several visits to a page, the one that tells least decides. */
  #kindOf(page: string): Sighting['kind'] | undefined {
    const kinds = this.#visits.get(page)?.map(({ kind }) => (kind === 'unchanged' ? 'read' : kind));
    return (['failed', 'incomplete', 'read', 'refused', 'duplicate', 'gone'] as const).find((one) =>
      kinds?.includes(one),
    );
  }

  async #factsOf(page: string): Promise<PageFacts> {
    const visits = this.#visits.get(page) ?? [];
    const all = await Promise.all(visits.map(async ({ id }) => (await this.#ledger.factsOf(id)) ?? NO_FACTS));
    if (all.length === 1) return all[0] as PageFacts;
    return {
      ...(all.at(-1) as PageFacts),
      items: all.flatMap(({ items }) => items),
      failedItems: all.flatMap(({ failedItems }) => failedItems),
      links: packLinks(new Set(all.flatMap(linksOf))),
    };
  }

  /** A stand-in is what a site shows in place of a page: an error, a maintenance notice, nothing. */
  #findStandIns(): void {
    const likeness = (page: string, facts: PageFacts): string | undefined => {
      const { isTemporaryRedirect, landing } = this.#lastVisit(page);
      return (isTemporaryRedirect && landing) || (facts.text && `${facts.text.length} ${facts.text.hash}`);
    };
    // A 404 after a temporary redirect is another page's.
    const answered = [...this.#cases].filter(
      ([page, { kind }]) =>
        kind === 'read' || kind === 'duplicate' || (kind === 'gone' && this.#lastVisit(page).isTemporaryRedirect),
    );
    const alike = new Map<string | undefined, number>();
    for (const [page, { facts = NO_FACTS }] of answered) {
      alike.set(likeness(page, facts), (alike.get(likeness(page, facts)) ?? 0) + 1);
    }
    alike.delete(undefined);
    for (const [page, open] of answered) {
      const { known, kind, facts = NO_FACTS } = open;
      if (!known || !givesSomething(known.facts)) continue;
      const { isTemporaryRedirect, landing } = this.#lastVisit(page);
      const isDiverted = isTemporaryRedirect === true && landing !== known.landing;
      const isLikeOthers = (alike.get(likeness(page, facts)) ?? 0) > 1;
      const looksWrong =
        kind === 'duplicate'
          ? isDiverted
          : isEmptied(known.facts, facts) ||
            hasLostMostText(known.facts, facts) ||
            (isTemporaryRedirect && !known.isTemporaryRedirect && hasLost(known.facts, facts)) ||
            (hasWorseAnswer(known.facts, facts) && hasLost(known.facts, facts)) ||
            (isLikeOthers && (isDiverted || hasLost(known.facts, facts)));
      if (!looksWrong) continue;
      const isConfirmed = known.disbelief?.kind === 'stand-in' && known.disbelief.crawl !== this.#run.crawl;
      if (!isConfirmed) open.kind = 'stand-in';
      // What it lacks says nothing of the spider's queries, unless it is a list that is merely shorter.
      else if (facts.items.length < 2 || !givesSomething(facts)) open.facts = { ...facts, matches: undefined };
      else this.itemsLostEarlier += known.facts.items.length - facts.items.length;
    }
  }

  /** A page has no earlier reading of an item that has moved to it, so the item is compared with the page that it left. */
  #findIncompleteMoves(): void {
    const suspects = [...this.#cases].filter(([, { kind, facts }]) => kind === 'read' && facts?.failedRequests);
    const origins = new Map<string, PageFacts>();
    for (const { known } of suspects.length > 0 ? this.#cases.values() : []) {
      if (known) for (const item of known.facts.items.filter(isKeyedId)) origins.set(item, known.facts);
    }
    for (const [page, open] of suspects) {
      const { known, facts = NO_FACTS } = open;
      const left = [...new Set(facts.items.flatMap((item) => origins.get(item) ?? []))];
      const hasLostField = left.some(
        (origin) => origin !== known?.facts && hasNewFailure(origin, facts) && lacksUsualField(origin, facts),
      );
      if (!hasLostField || believesIncomplete(known, this.#run.crawl)) continue;
      open.kind = 'incomplete';
      if (!known || known.isUnread) open.known = this.#asRead(page, NO_FACTS);
    }
  }

  /** Finds what may have hidden pages and items from this run, and what it found in new places. */
  async #weighRun(): Promise<void> {
    const unreached = this.#unreachedByLink();
    for (const [page, { known, kind, facts = NO_FACTS }] of this.#cases) {
      const isLostSitemap = kind === 'gone' && this.#lastVisit(page).role === 'sitemap';
      this.#hasFailure ||=
        kind === 'failed' ||
        kind === 'incomplete' ||
        isLostSitemap ||
        (kind === 'read' && !known && !!facts.failedRequests);
      this.#hasFailure ||= kind === 'refused' && givesSomething(known?.facts ?? NO_FACTS);
      this.#isInDoubt ||=
        kind === 'stand-in' ||
        (kind === 'read' && !known && !givesSomething(facts) && mayContinueList(this.#lastVisit(page))) ||
        (kind === 'gone' && linksOf(known?.facts ?? NO_FACTS).some((link) => unreached.has(link)));
      if (kind) this.#noteMatches(kind === 'read' ? facts : known?.facts);
      if (kind === 'read') addArrivals(this.#arrivals, facts, known);
      else if (kind === 'stand-in' || kind === 'incomplete') addArrivals(this.#possibleArrivals, facts, known);
    }
    this.#isInDoubt = !this.#run.isForced && (this.#isInDoubt || this.#run.isUnconfirmedDrop);
    if (![...this.#cases.values()].some(({ known }) => known)) return;
    for (const page of this.#newPages) addArrivals(this.#arrivals, await this.#factsOf(page), undefined);
  }

  #noteMatches(facts: PageFacts | undefined): void {
    for (const query in facts?.matches) if (facts.matches[query]) this.#matchedQueries.add(query);
  }

  #decide(): void {
    if (this.#cases.size === 0) return;
    const readLandings = new Set<string | undefined>();
    for (const [page, visits] of this.#visits) {
      const kind = this.#cases.get(page)?.kind ?? this.#kindOf(page);
      if (kind === 'read') readLandings.add(visits.at(-1)?.landing);
    }
    readLandings.delete(undefined);
    const cases = [...this.#cases.values()];
    const isDropped = ({ known, kind }: OpenCase): boolean => !kind && this.#isNoLongerWanted(known as KnownPage);
    const behindFailures = this.#behind(
      cases.filter(({ kind, known }) => (kind === 'failed' || kind === 'incomplete') && known?.role !== 'sitemap'),
    );
    const isOutOfScope = (open: OpenCase): boolean => !open.known?.role && isDropped(open);
    const stillLinked = this.#behind(
      cases.filter(({ kind }) => kind),
      isOutOfScope,
    );
    const dropped = new Set([...cases.filter(isDropped), ...this.#behind(cases.filter(isDropped))]);

    for (const [page, open] of this.#cases) {
      const { known, kind } = open;
      const visit = kind && this.#lastVisit(page);
      if (kind === 'read') this.#decideRead(page, open);
      // Another request has read the page that this one led to, and holds its items now.
      else if (readLandings.has(kind === 'duplicate' ? visit?.landing : known?.landing)) open.coverage = GONE;
      else if (kind === 'failed' || kind === 'incomplete' || kind === 'stand-in') this.#decideUnread(page, open);
      else if (!known || (kind === 'gone' && known.role !== 'sitemap')) open.coverage = GONE;
      else if (dropped.has(open) && !stillLinked.has(open)) open.coverage = GONE;
      else this.#decideAbsent(open, { isExcused: behindFailures.has(open), mayBeHidden: kind === 'refused' });
    }
  }

  #isNoLongerWanted({ url, role }: KnownPage): boolean {
    const { isLimited, isBlind, isInScope } = this.#run;
    return role ? !isLimited && !isBlind : url !== '' && !isInScope(url);
  }

  /** The pages that were not reached, and that these led to when they were last read, directly or through each other. */
  #behind(origins: readonly OpenCase[], isBarred?: (open: OpenCase) => boolean): Set<OpenCase> {
    const unreached = this.#unreachedByLink();
    const found = new Set<OpenCase>();
    const follow = ({ known }: OpenCase): void => {
      for (const link of unreached.size > found.size ? linksOf(known?.facts ?? NO_FACTS) : []) {
        const open = unreached.get(link);
        if (open && !isBarred?.(open)) found.add(open);
      }
    };
    origins.forEach(follow);
    for (const open of found) follow(open);
    return found;
  }

  #unreachedByLink(): Map<string, OpenCase> {
    return new Map([...this.#cases].filter(([, { kind }]) => !kind).map(([page, open]) => [linkTo(page), open]));
  }

  #decideRead(page: string, open: OpenCase): void {
    const { known, facts = NO_FACTS } = open;
    const visits = this.#visits.get(page) as Visit[];
    open.next = this.#asRead(page, facts);
    if (!known) {
      // The ledger cannot tell what this reading has lost, so a data set that has rows of the page keeps them once.
      const isDoubtful = facts.failedRequests !== undefined || (!givesSomething(facts) && !this.#run.isForced);
      open.coverage = { state: isDoubtful ? 'unknown' : 'present', visits };
      return;
    }
    const given = new Set(facts.items);
    const had = new Set(known.facts.items);
    const kept = new Set(facts.failedItems.filter((item) => had.has(item)));
    this.kept.unread += kept.size;
    // A page's only item, if it has no key, may have been renamed. It has not moved.
    const mayHaveMoved = (item: string): boolean => known.facts.items.length > 1 || given.size === 0 || isKeyedId(item);
    // An invalid item may have lost the field that its id is made of.
    const strangers = ({ failedItems }: PageFacts): number => failedItems.filter((item) => !had.has(item)).length;
    const mayBeHidden = strangers(facts) > strangers(known.facts);
    const absentItems = new Map<string, Absence>();
    const isFound = (item: string): boolean => given.has(item) || kept.has(item) || this.#arrivals.has(item);
    const hasNewIds = known.idRecipe !== this.#run.idRecipe && given.size > 0 && !known.facts.items.some(isFound);
    for (const item of this.allowsRemoval && !hasNewIds ? had : []) {
      if (!mayHaveMoved(item) || isFound(item)) continue;
      const earlier = known.absentItems?.get(item) ?? { hiddenRuns: 0 };
      const absence = this.#possibleArrivals.has(item) ? earlier : this.#prolong(earlier, { mayBeHidden });
      if (absence) absentItems.set(item, absence);
    }
    this.kept.unconfirmed += absentItems.size;
    open.coverage = { state: 'present', visits, keeps: (item) => kept.has(item) || absentItems.has(item) };
    if (kept.size + absentItems.size > 0) {
      const items = [...new Set([...given, ...kept, ...absentItems.keys()])];
      open.next = { ...open.next, facts: { ...facts, items }, digest: undefined, absentItems };
    }
    for (const [query, hasMatched] of Object.entries(facts.matches ?? {})) {
      const isLost = !hasMatched && known.facts.matches?.[query] && !this.#matchedQueries.has(query);
      if (isLost && !this.lostQueries.includes(query)) this.lostQueries.push(query);
    }
  }

  #decideUnread(page: string, open: OpenCase): void {
    const { known, kind, facts = NO_FACTS } = open;
    const { crawl } = this.#run;
    const visits = this.#visits.get(page) as Visit[];
    if (!known || (known.isUnread && facts.items.length > 0)) {
      // What a callback gave before it threw is better than nothing.
      open.coverage = { state: known ? 'present' : 'unknown', visits };
      open.next = { ...this.#asRead(page, facts), digest: undefined, isUnread: true };
      return;
    }
    const earlier = known.disbelief?.kind === kind ? known.disbelief : undefined;
    const runs = (earlier?.runs ?? 0) + (earlier?.crawl === crawl ? 0 : 1);
    const disbelief = kind === 'incomplete' || kind === 'stand-in' ? { kind, crawl, runs } : undefined;
    this.#keep(open, { ...known, disbelief, absence: undefined }, kind === 'stand-in' ? 'unconfirmed' : 'unread');
    // A new export gets what there is of the page, unless its items are kept on the pages that they came from.
    if (known.facts.items.length > 0) open.coverage = { ...(open.coverage as PageCoverage), visits };
  }

  /** For a page that was not reached, or that the crawl was not allowed to ask for. */
  #decideAbsent(open: OpenCase, { isExcused = false, mayBeHidden = false }): void {
    const known = open.known as KnownPage;
    const { isLimited, isBlind, limits } = this.#run;
    // A trial with a limit says nothing of the pages that fuller runs have read.
    const isBeyondRun = isBlind || !this.allowsRemoval || (isLimited && known.limits !== limits);
    const mayHaveMoved = known.facts.items.some((item) => this.#possibleArrivals.has(item));
    const absence = this.#prolong(known.absence, { mayBeHidden });
    if (isExcused || isBeyondRun || mayHaveMoved) this.#keep(open, known, 'unread');
    else if (absence) this.#keep(open, { ...known, absence }, mayBeHidden ? 'unread' : 'unconfirmed');
    else open.coverage = GONE;
  }

  /** Undefined once something that is missing has no claim to be kept any longer. */
  #prolong(absence: Absence = { hiddenRuns: 0 }, { mayBeHidden }: { mayBeHidden: boolean }): Absence | undefined {
    const { crawl, isLimited } = this.#run;
    if (absence.crawl === crawl) return absence;
    if ((mayBeHidden || isLimited || this.#hasFailure) && absence.hiddenRuns < MOST_RUNS_HIDDEN) {
      return { ...absence, crawl, hiddenRuns: absence.hiddenRuns + 1 };
    }
    return this.#isInDoubt && !absence.wasMissed ? { ...absence, crawl, wasMissed: true } : undefined;
  }

  /** The page keeps its items, but for those that have turned up on another. */
  #keep(open: OpenCase, known: KnownPage, reason: keyof Coverage['kept']): void {
    const before = known.facts.items;
    const usual = Object.entries(known.facts.fields).filter(([, count]) => count >= before.length);
    // A list that newly shows a short form of an item has not taken it from its own page.
    const hasArrived = (item: string): boolean => {
      const fields = this.#arrivals.get(item);
      return fields !== undefined && usual.every(([field]) => fields.includes(field));
    };
    // Two pages of one item each may share a name by chance.
    const hasMoved = (item: string): boolean => hasArrived(item) && (before.length > 1 || isKeyedId(item));
    const items = before.filter((item) => !hasMoved(item));
    const isWhole = items.length === before.length;
    if (this.allowsRemoval) this.kept[reason] += items.length;
    open.coverage = isWhole ? UNKNOWN : { ...UNKNOWN, keeps: (item) => !hasMoved(item) };
    open.next = isWhole ? known : { ...known, facts: { ...known.facts, items }, digest: undefined };
  }

  #asRead(page: string, facts: PageFacts): KnownPage {
    const visits = this.#visits.get(page) as Visit[];
    const { url, role, landing, isTemporaryRedirect, digest } = this.#lastVisit(page);
    const { limits, idRecipe } = this.#run;
    const ofOnlyVisit = visits.length === 1 ? digest : undefined;
    return { url, role, landing, isTemporaryRedirect, facts, digest: ofOnlyVisit, limits, idRecipe };
  }

  #lastVisit(page: string): Visit {
    return this.#visits.get(page)?.at(-1) as Visit;
  }
}
