import { randomUUID } from 'node:crypto';
import { deserialize, serialize } from 'node:v8';
import type { StateChange, Store } from '../core/contracts/store.js';
import { SetupError } from '../core/errors.js';
import { digest } from '../core/fingerprint.js';
import type { Coverage, PageCoverage } from '../run/coverage.js';
import { isKeyedId } from '../run/page-facts.js';
import type { ItemContext, OpenPage, PageResult } from '../run/page-result.js';
import { Journal } from '../storage/journal.js';
import { type DatasetSpaces, datasetSpaces } from '../storage/spaces.js';
import { lazy } from '../util/lazy.js';
import { getOrAdd } from '../util/maps.js';
import type { PlainUrl } from './key.js';
import { countFilled } from './values.js';

/** Stands for the page of what errbacks and hooks yield. Such rows last for one run. */
const NO_PAGE = '';

/** A row, with the id of the item that it was made from. */
export type DatasetRow<Row> = [item: string, row: Row];

/** The rows that one visit to a page gave. */
export interface Reading {
  /** The visit's. */
  id: string;
  page: string;
  url: string;
  crawl: string;
  /** Names the page record that gave the same items. */
  source?: string;
  /** Of its rows, which are stored under it. Undefined if there are none. */
  digest?: string;
  /** It lacks items that the page still has, so the page's earlier rows stay beside its own. */
  isPart?: boolean;
  /** The last accepted run did not see these rows, and left them as an earlier one had. */
  isKept?: boolean;
  /** Its place among a crawl's readings, as one process counts them. */
  position: number;
}

/** A reading that has a key, and how full its row with that key is. */
export interface Holder {
  reading: Reading;
  fullness: number;
}

export interface DatasetHead {
  /** Changes whenever the accepted rows do. */
  version: string;
  /** The `Coverage` that was last applied. */
  coverage: string;
  /** Some rows came from no page, so skipping any page could lose them. */
  hasLooseRows: boolean;
}

/** A page whose rows an acceptance changes. */
export interface PageChange {
  page: string;
  before: readonly Reading[];
  after: readonly Reading[];
}

export interface DatasetOptions<Row> {
  store: Store;
  name: string;
  crawl: string;
  /** Tells how its rows and their ids are made, since those that were made another way are not current. */
  recipe: string;
  plainUrl: PlainUrl;
  /** What a row's fullness is counted from. Without it, all rows are equally full. */
  valuesOf?(row: Row): Iterable<unknown>;
  /** Given if no pipeline comes first that may change an item, so that a page record's items can be used as they are. */
  rowFromRecord?(item: unknown, page?: OpenPage): Row | undefined;
  /** Its items do as well, for the pages that were read while this data set took no part. */
  history?: Dataset<{ item: unknown }>;
  /** Items that an earlier run gave do not come again, so reading a page again would bring it no rows. */
  getsOnlyNew?: boolean;
  /** Given if rows are now made another way, to bring up to date those that stay because their page was not read. */
  remakeKept?(rows: DatasetRow<Row>[], url: string): DatasetRow<Row>[];
}

/** The history's readings of a page: as last accepted, and of this crawl's visits. */
interface Lender {
  accepted(page: string): Promise<Reading[]>;
  fresh(page: string, covered: PageCoverage): Promise<Reading[] | undefined>;
}

/** Rows by page, as last accepted, with the readings that wait for an accepted run beside them. */
export class Dataset<Row> {
  readonly spaces: DatasetSpaces;
  readonly journal: Journal;
  /** Undefined until a run has been accepted. */
  head: DatasetHead | undefined;
  /** How many readings this crawl has stored. */
  position = 0;
  readonly #options: DatasetOptions<Row>;
  readonly #open = new WeakMap<OpenPage, { rows: DatasetRow<Row>[]; runRows: DatasetRow<Row>[]; isPart?: boolean }>();
  #looseRows: DatasetRow<Row>[] = [];
  /** By page, the readings of runs that were not accepted. A page that is skipped stands as it was last read. */
  readonly #leftovers = new Map<string, Reading[]>();

  /** This crawl's readings past `position` are of pages that were not stored as done, and are dropped. */
  static async open<Row>(options: DatasetOptions<Row>, position?: number): Promise<Dataset<Row>> {
    const dataset = new Dataset(options);
    const { store, crawl } = options;
    const { head, pending } = dataset.spaces;
    await dataset.journal.apply();
    dataset.head = await store.get(head, 'head');
    for await (const [key, reading] of store.entries(pending)) {
      if (reading.crawl !== crawl) getOrAdd(dataset.#leftovers, reading.page, () => []).push(reading);
      else if (reading.position > (position ?? Infinity))
        await store.write([{ space: pending, key, value: undefined }]);
      else dataset.position = Math.max(dataset.position, reading.position);
    }
    return dataset;
  }

  private constructor(options: DatasetOptions<Row>) {
    this.#options = options;
    this.spaces = datasetSpaces(options.name);
    this.journal = new Journal(options.store, this.spaces.journal);
  }

  /** Holds a row back until its page is committed. */
  add(row: Row, context: ItemContext | undefined): void {
    if (!context) this.#looseRows.push(['', row]);
    else this.#openRows(context.page)[context.id === undefined ? 'runRows' : 'rows'].push([context.id ?? '', row]);
  }

  /** For an item that is still on its page, but whose row is not to be had. */
  addUnknown({ page }: ItemContext): void {
    this.#openRows(page).isPart = true;
  }

  /** The rows that a page has been given so far, whatever its result. */
  given(page: OpenPage | undefined): Row[] {
    const { rows = [], runRows = [] } = (page && this.#open.get(page)) ?? {};
    return [...rows, ...runRows, ...this.#looseRows].map(([, row]) => row);
  }

  async allowsSkip(page: string, source: string | undefined): Promise<boolean> {
    if (source === undefined || this.#options.rowFromRecord || this.#options.getsOnlyNew) return true;
    return !this.head?.hasLooseRows && this.#has(page, source);
  }

  /** Gives the writes that keep a page's rows pending. */
  async commitPage({ kind, id, page, url, source, facts, storedItems }: PageResult): Promise<StateChange[]> {
    const { rowFromRecord } = this.#options;
    const { rows, runRows, isPart } = this.#openRows(page);
    const changes = await this.commitLooseRows();
    if (runRows.length > 0) changes.push(...(await this.stage({ id: `${id} run`, page: NO_PAGE, url }, runRows)));
    if (!facts || (kind !== 'read' && kind !== 'unchanged' && rows.length === 0)) return changes;
    if (kind === 'unchanged' && source && (storedItems || rowFromRecord)) {
      if (!rowFromRecord || (await this.#has(page.key, source))) return changes;
      for (const [item, stored] of storedItems ?? []) {
        const row = rowFromRecord(stored, page);
        if (row !== undefined) rows.push([item, row]);
      }
    }
    const reading = { id, page: page.key, url, source: source && source + this.#options.recipe, isPart };
    return changes.concat(await this.stage(reading, rows));
  }

  async commitLooseRows(): Promise<StateChange[]> {
    const rows = this.#looseRows.splice(0);
    return rows.length > 0 ? this.stage({ id: randomUUID(), page: NO_PAGE, url: '', isPart: true }, rows) : [];
  }

  /** The writes for one pending reading. It takes the place of those that earlier crawls left of its page. */
  async stage(
    given: Pick<Reading, 'id' | 'page' | 'url' | 'source' | 'isPart'>,
    rows: DatasetRow<Row>[],
  ): Promise<StateChange[]> {
    const { crawl } = this.#options;
    const bytes = rows.length > 0 ? serialize(rows) : undefined;
    const reading: Reading = { ...given, crawl, digest: bytes && digest(bytes), position: ++this.position };
    const accepted = await this.readingsOf(reading.page);
    const leftovers = this.#leftovers.get(reading.page) ?? [];
    this.#leftovers.delete(reading.page);
    const changes = this.#discard(leftovers, [reading, ...accepted]);
    for (const { id } of leftovers) changes.push({ space: this.spaces.pending, key: id, value: undefined });
    if (bytes && !accepted.some((one) => one.digest === reading.digest)) changes.push(this.#rowsChange(reading, bytes));
    return [...changes, { space: this.spaces.pending, key: reading.id, value: reading }];
  }

  /** Stores rows that an older release kept, as accepted or as the reading of a run that was not. */
  async adopt(page: string, url: string, rows: DatasetRow<Row>[], isAccepted: boolean): Promise<void> {
    const bytes = serialize(rows);
    const reading: Reading = { id: `former ${page}`, page, url, crawl: '', digest: digest(bytes), position: 0 };
    if (!isAccepted) this.#leftovers.set(page, [reading]);
    const place = isAccepted
      ? { space: this.spaces.accepted, key: page, value: [reading] }
      : { space: this.spaces.pending, key: reading.id, value: reading };
    await this.#options.store.write([this.#rowsChange(reading, bytes), place]);
  }

  async readingsOf(page: string): Promise<Reading[]> {
    return (await this.#options.store.get(this.spaces.accepted, page)) ?? [];
  }

  async rowsOf(readings: readonly Reading[]): Promise<DatasetRow<Row>[]> {
    const parts = await Promise.all(
      readings.map(async ({ page, digest: name }): Promise<DatasetRow<Row>[]> => {
        const bytes = name && (await this.#options.store.get(this.spaces.rows, `${page} ${name}`));
        if (name && !bytes) throw new SetupError('Some of its stored rows are missing. Is another crawl writing it?');
        return bytes ? deserialize(bytes) : [];
      }),
    );
    return parts.flat();
  }

  /** Each page's accepted readings: first those of `order`, then the others as they were read, then the run's own rows. */
  async pages(order: Iterable<string> = []): Promise<Reading[][]> {
    const pages = new Map<string, Reading[]>();
    for await (const [page, readings] of this.#options.store.entries(this.spaces.accepted)) pages.set(page, readings);
    const take = (page: string): Reading[][] => {
      const readings = pages.get(page);
      pages.delete(page);
      return readings ? [readings] : [];
    };
    const [last, first] = [take(NO_PAGE), [...order].flatMap(take)];
    const position = (readings: Reading[]): number => readings[0]?.position ?? 0;
    return [...first, ...[...pages.values()].sort((left, right) => position(left) - position(right)), ...last];
  }

  fullness(row: Row): number {
    return countFilled(this.#options.valuesOf?.(row) ?? []);
  }

  /**
   * Orders the holders of a key, so that every output takes the same row, in whatever order a run came to their pages.
   * The fuller row comes first even if it is kept, or a list's short item would stand in for a detail page that fails.
   * Of equally full ones, a kept row gives way to one that was read.
   */
  readonly precedence = (left: Holder, right: Holder): number => {
    const rank = ({ isKept, url, page }: Reading): string => `${isKept ? 1 : 0} ${this.#options.plainUrl(url)} ${page}`;
    const [first, second] = [rank(left.reading), rank(right.reading)];
    return right.fullness - left.fullness || Number(first > second) - Number(first < second);
  };

  /** The ids of kept rows that a page which was read has too, and no less full, so that the kept ones are out of date. */
  async supersededItems(readings: readonly Reading[]): Promise<Set<string>> {
    const kept = new Map<string, number>();
    const superseded = new Set<string>();
    for (const reading of readings.filter(({ isKept }) => isKept)) {
      for (const [item, row] of await this.rowsOf([reading])) {
        if (isKeyedId(item)) kept.set(item, Math.max(kept.get(item) ?? 0, this.fullness(row)));
      }
    }
    for (const reading of readings.filter(({ isKept }) => !isKept && kept.size > 0)) {
      for (const [item, row] of await this.rowsOf([reading])) {
        if (kept.has(item) && this.fullness(row) >= (kept.get(item) as number)) superseded.add(item);
      }
    }
    return superseded;
  }

  /** This crawl's pending readings, in order. */
  async pendingReadings(): Promise<Reading[]> {
    const own: Reading[] = [];
    for await (const [, reading] of this.#options.store.entries(this.spaces.pending)) {
      if (reading.crawl === this.#options.crawl) own.push(reading);
    }
    return own.sort((left, right) => left.position - right.position);
  }

  /** Whether the crawl has read a page whose rows this data set never got, and cannot take from the history. */
  async lacksPages(coverage: Coverage): Promise<boolean> {
    const [pending, lender] = [await this.#pendingByPage(), this.#lender()];
    for (const page of coverage.visitedPages()) {
      const covered = coverage.of(page);
      if (!isRead(covered) || this.#freshReadings(covered, pending.get(page) ?? [], [])) continue;
      if (this.#freshReadings(covered, pending.get(page) ?? [], await this.readingsOf(page))) continue;
      if (!(await lender?.fresh(page, covered))) return true;
    }
    return false;
  }

  /** Adds an accepted run to the journal, and gives the pages whose rows change. Nothing changes until `commit`. */
  async *accept(coverage: Coverage): AsyncGenerator<PageChange> {
    const { store } = this.#options;
    await this.journal.begin();
    const pending = await this.#pendingByPage();
    const lender = this.#lender();
    const unmet = new Set([...pending.keys(), ...coverage.visitedPages(), ...(lender ? coverage.openPages() : [])]);
    const head = { version: this.head?.version ?? coverage.id, coverage: coverage.id, hasLooseRows: false };
    const acceptPage = async (page: string, before: Reading[]): Promise<PageChange[]> => {
      unmet.delete(page);
      const after = await this.#acceptPage(page, before, pending.get(page) ?? [], coverage, lender);
      head.hasLooseRows ||= page === NO_PAGE && after.some(({ isPart }) => isPart);
      const spell = (readings: Reading[]): string =>
        readings.flatMap(({ digest: name, isKept }) => (name ? name + (isKept ? '!' : '') : [])).join();
      if (spell(before) === spell(after)) return [];
      head.version = randomUUID();
      return [{ page, before, after }];
    };
    for await (const [page, before] of store.entries(this.spaces.accepted)) yield* await acceptPage(page, before);
    for (const page of unmet) yield* await acceptPage(page, []);
    this.head = head;
  }

  /** Makes an acceptance final, together with `also`. */
  commit(also: readonly StateChange[] = []): Promise<void> {
    return this.journal.commit([{ space: this.spaces.head, key: 'head', value: this.head }, ...also]);
  }

  async #acceptPage(
    page: string,
    before: Reading[],
    pending: Reading[],
    coverage: Coverage,
    lender: Lender | undefined,
  ): Promise<Reading[]> {
    const { crawl } = this.#options;
    const own = pending.filter((reading) => reading.crawl === crawl).sort((a, b) => a.position - b.position);
    let after: Reading[];
    let waiting: Reading[] = [];
    const borrowed: Reading[] = [];
    const borrow = async (theirs: Reading[] | undefined): Promise<Reading[] | undefined> => {
      const copies = theirs && (await Promise.all(theirs.map((reading) => this.#fromHistory(reading))));
      borrowed.push(...(copies ?? []));
      return copies;
    };
    if (page === NO_PAGE) {
      after = [...before.filter((one) => one.crawl === crawl && !own.some(({ id }) => id === one.id)), ...own];
    } else {
      const covered = coverage.of(page);
      let fresh = this.#freshReadings(covered, pending, before);
      if (!fresh && isRead(covered)) fresh = await borrow(await lender?.fresh(page, covered));
      const lacksKept = before.length === 0 && (covered.state === 'unknown' || covered.keeps);
      const earlier = (lacksKept && (await borrow(await lender?.accepted(page)))) || before;
      const isTaken = fresh !== undefined && (covered.state === 'present' || earlier.length === 0);
      if (covered.state === 'gone') after = [];
      else if (fresh && isTaken) after = await this.#withKeptRows(marked(fresh, false), earlier, covered.keeps);
      else if (covered.state === 'present') after = earlier;
      else after = covered.keeps ? await this.#withKeptRows([], earlier, covered.keeps) : marked(earlier, true);
      if (covered.state !== 'gone' && !isTaken) waiting = own.length > 0 ? own : pending;
    }
    const unmade = after;
    if (this.#options.remakeKept) after = await Promise.all(unmade.map((reading) => this.#remade(reading)));
    const changes = this.#discard([...before, ...pending, ...borrowed, ...unmade], [...after, ...waiting]);
    for (const { id } of pending.filter((one) => !waiting.includes(one))) {
      changes.push({ space: this.spaces.pending, key: id, value: undefined });
    }
    if (after.length !== before.length || after.some((reading, index) => reading !== before[index])) {
      changes.push({ space: this.spaces.accepted, key: page, value: after.length > 0 ? after : undefined });
    }
    await this.journal.add(changes);
    return after;
  }

  async #pendingByPage(): Promise<Map<string, Reading[]>> {
    const pending = new Map<string, Reading[]>();
    for await (const [, reading] of this.#options.store.entries(this.spaces.pending))
      getOrAdd(pending, reading.page, () => []).push(reading);
    return pending;
  }

  #lender(): Lender | undefined {
    const { history } = this.#options;
    if (!history) return undefined;
    const pending = lazy(() => history.#pendingByPage());
    const accepted = history.readingsOf.bind(history);
    return {
      accepted,
      fresh: async (page, covered) =>
        history.#freshReadings(covered, (await pending()).get(page) ?? [], await accepted(page)),
    };
  }

  async #fromHistory(reading: Reading): Promise<Reading> {
    const { history, rowFromRecord } = this.#options;
    const rows = (await history?.rowsOf([reading]))?.flatMap(([id, { item }]): DatasetRow<Row>[] => {
      const row = rowFromRecord?.(item);
      return row === undefined ? [] : [[id, row]];
    });
    return this.#withRows(reading, rows ?? []);
  }

  /** The reading of each of a page's visits, or undefined if this data set lacks one. */
  #freshReadings({ visits }: PageCoverage, pending: Reading[], accepted: Reading[]): Reading[] | undefined {
    const known = [...pending, ...accepted];
    const fresh: Reading[] = [];
    for (const { id, kind, source } of visits) {
      const asLastRead = pending.length > 0 ? pending : accepted;
      if (kind === 'unchanged' && !source) return asLastRead;
      const isOfVisit = (reading: Reading): boolean => reading.source === source + this.#options.recipe;
      const reading = known.find((one) => one.id === id) ?? (kind === 'unchanged' ? known.find(isOfVisit) : undefined);
      if (reading) fresh.push(reading);
      else if (kind === 'unchanged' && this.#options.getsOnlyNew) return asLastRead;
      else if (kind === 'read' || kind === 'unchanged') return undefined;
    }
    return fresh.length > 0 ? fresh : undefined;
  }

  /** Adds a reading of the earlier rows that stay, if any do. */
  async #withKeptRows(fresh: Reading[], before: Reading[], keeps: PageCoverage['keeps']): Promise<Reading[]> {
    const keepsAll = fresh.some(({ isPart }) => isPart);
    const [earlier] = before;
    if (!earlier || !(keeps || keepsAll)) return fresh;
    const given = new Set((await this.rowsOf(fresh)).map(([item]) => item));
    const rows = (await this.rowsOf(before)).filter(([item]) => !given.has(item) && (keepsAll || keeps?.(item)));
    if (rows.length === 0) return fresh;
    return [...fresh, await this.#withRows({ ...earlier, id: 'kept', isPart: undefined, isKept: true }, rows)];
  }

  async #remade(reading: Reading): Promise<Reading> {
    const rows = reading.isKept && this.#options.remakeKept?.(await this.rowsOf([reading]), reading.url);
    return rows ? this.#withRows(reading, rows) : reading;
  }

  /** A copy of a reading with other rows, which are stored at once. */
  async #withRows(reading: Reading, rows: DatasetRow<Row>[]): Promise<Reading> {
    const bytes = rows.length > 0 ? serialize(rows) : undefined;
    const copy: Reading = { ...reading, source: undefined, digest: bytes && digest(bytes) };
    if (bytes) await this.#options.store.write([this.#rowsChange(copy, bytes)]);
    return copy;
  }

  async #has(page: string, source: string): Promise<boolean> {
    const isCurrent = (reading: Reading): boolean => reading.source === source + this.#options.recipe;
    return this.#leftovers.get(page)?.some(isCurrent) || (await this.readingsOf(page)).some(isCurrent);
  }

  /** Deletes the rows of readings, unless one that stays has the same. */
  #discard(readings: readonly Reading[], staying: readonly Reading[]): StateChange[] {
    const unused = readings.filter((one) => one.digest && !staying.some((other) => other.digest === one.digest));
    return unused.map((reading) => this.#rowsChange(reading, undefined));
  }

  #rowsChange({ page, digest: name }: Reading, value: Uint8Array | undefined): StateChange {
    return { space: this.spaces.rows, key: `${page} ${name}`, value };
  }

  #openRows(page: OpenPage): { rows: DatasetRow<Row>[]; runRows: DatasetRow<Row>[]; isPart?: boolean } {
    return getOrAdd(this.#open, page, () => ({ rows: [], runRows: [] }));
  }
}

function isRead({ state, visits }: PageCoverage): boolean {
  return state === 'present' && visits.some(({ kind }) => kind === 'read' || kind === 'unchanged');
}

function marked(readings: readonly Reading[], isKept: boolean): Reading[] {
  return readings.map((reading) => (Boolean(reading.isKept) === isKept ? reading : { ...reading, isKept }));
}
