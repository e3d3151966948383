import type { Store } from '../core/contracts/store.js';
import { isComparedField } from '../core/stats.js';
import { originOf, splitLogin } from '../core/url.js';
import type { Coverage } from '../run/coverage.js';
import type { ItemContext, OpenPage, PageResult } from '../run/page-result.js';
import type { EndedRun, RunParticipant } from '../run/participant.js';
import { ITEM_SAMPLE, LAST_FINDINGS } from '../storage/spaces.js';
import { getOrAdd, groupBy } from '../util/maps.js';
import { innerFieldsOf, isFilled, ownFieldsOf } from './values.js';

/** A query is confirmed on these, so they should include the forms that only one page in a hundred has. */
const MOST_PAGES = 300;
const MOST_ITEMS = 6000;
export const MOST_ITEMS_OF_A_PAGE = 100;
const LONGEST_TEXT = 5000;
/** How long a sample outlives accepted runs that lack its fields. The checks pass those of a crawl with few items. */
const KEPT_FOR_MENDING_MS = 7 * 24 * 60 * 60 * 1000;

/** How many items a run found, and in how many each field was filled. */
export interface Findings {
  at: number;
  items: number;
  fields: Record<string, number>;
  spiderVersion: string;
  /** Names each query of links, and each button, that has ceased to match. */
  lostQueries?: readonly string[];
  /** For each field, the share of the accepted sample's values that the run gave again. */
  unchanged?: Record<string, number>;
}

/** Some pages of an accepted run with their items, whose values `reprise mend` looks for. */
export interface ItemSample extends Findings {
  pages: { url: string; items: Record<string, unknown>[] }[];
  /** The crawl's start origins that those pages are on, or else its first. */
  origins: string[];
  /** Whether the crawl had no browser. */
  isPlainHttp: boolean;
}

interface SampledCrawl {
  startOrigins: ReadonlySet<string>;
  isPlainHttp: boolean;
  spiderVersion(): string;
}

export function hasLostMostItems(before: Findings, now: Findings): boolean {
  return now.items * 2 < before.items;
}

/** The fields that have lost most of their values. If most items are lost, and no lost link explains that, those are all. */
export function emptiedFields(before: Findings, now: Findings): string[] {
  const areItemsLost = now.items === 0 || (hasLostMostItems(before, now) && !now.lostQueries?.length);
  return Object.keys(before.fields).filter((field) => {
    const [was = 0, is = 0] = [before.fields[field], now.fields[field]];
    if (areItemsLost) return was > 0;
    const isCompared = isComparedField(field, before.fields, now.fields, now.spiderVersion !== before.spiderVersion);
    return isCompared && (2 * is) / now.items < was / before.items;
  });
}

/** The names under which a sample has the values of some fields: those within `offer`, or `price` for `price.amount`. */
export function sampledNames(fields: readonly string[], { pages }: ItemSample): string[] {
  const sampled = new Set(
    pages.flatMap(({ items }) => items.flatMap((item) => Object.keys(item).filter((name) => isFilled(item[name])))),
  );
  const isWithin = (inner: string, outer: string): boolean => `${inner}.`.startsWith(`${outer}.`);
  const names = fields.flatMap((field) => {
    const related = [...sampled].filter((name) => isWithin(name, field) || isWithin(field, name));
    return related.length > 0 ? related : field;
  });
  return [...new Set(names)];
}

/** Items that come and go take all their values along, so a share is of the items that the steadiest field has kept. */
function unchangedShares(before: ItemSample['pages'], now: ItemSample['pages']): Record<string, number> {
  const urls = new Set(now.map(({ url }) => url));
  const known = before.flatMap(({ url, items }) => (urls.has(url) ? items : []));
  const given = now.flatMap(({ items }) => items);
  const shares = [...new Set(known.flatMap(Object.keys))].map((field): [string, number] => {
    const valuesIn = (items: typeof known): string[] =>
      items.flatMap((item) => (isFilled(item[field]) ? JSON.stringify(item[field]) : []));
    const [had, has] = [valuesIn(known), groupBy(valuesIn(given), String)];
    return [field, had.length > 0 ? had.filter((value) => has.get(value)?.pop()).length / had.length : 1];
  });
  const steadiest = Math.max(0.5, ...shares.map(([, share]) => share));
  return Object.fromEntries(shares.map(([field, share]) => [field, share / steadiest]));
}

/** Keeps the pages with the lowest keys. Those are digests, so the sample is even and the same from run to run. */
export class ItemSampler implements RunParticipant {
  readonly #stores: readonly Store[];
  readonly #crawl: SampledCrawl;
  readonly #open = new WeakMap<OpenPage, Record<string, unknown>[]>();
  /** By key. */
  readonly #pages: (ItemSample['pages'][number] & { key: string })[] = [];
  /** The lowest key that there was no room for. */
  #firstLeftOut: string | undefined;

  constructor(stores: readonly Store[], crawl: SampledCrawl) {
    this.#crawl = crawl;
    this.#stores = stores;
  }

  add(item: unknown, { page }: Pick<ItemContext, 'page'>): void {
    if (!this.#wants(page)) return;
    const items = getOrAdd(this.#open, page, () => []);
    const fields = items.length < MOST_ITEMS_OF_A_PAGE ? ownFieldsOf(item) : undefined;
    if (fields) items.push(Object.fromEntries(fields.flatMap(keptFields)));
  }

  commitPage({ kind, page, url, storedItems = [] }: PageResult): [] {
    if (!this.#wants(page)) return [];
    for (const [, item] of storedItems) this.add(item, { page });
    const items = this.#open.get(page);
    if (!items?.length || (kind !== 'read' && kind !== 'unchanged')) return [];
    const place = this.#pages.findLastIndex(({ key }) => key < page.key) + 1;
    const isRepeat = this.#pages[place]?.key === page.key;
    this.#pages.splice(place, Number(isRepeat), { key: page.key, url: splitLogin(url).url, items });
    let room = MOST_ITEMS;
    const end = this.#pages.findIndex(({ items }, index) => {
      room -= items.length;
      return room < 0 || index === MOST_PAGES;
    });
    if (end >= 0) this.#firstLeftOut = this.#pages.splice(end)[0]?.key;
    return [];
  }

  async endRun(
    { stats, isFinished, isFollower, lostQueries }: EndedRun,
    coverage: Coverage | undefined,
  ): Promise<void> {
    // A site that is down says nothing about the queries.
    if (!isFinished || isFollower || stats.pagesSucceeded + stats.callbackErrors + stats.itemsInvalid === 0) return;
    const { startOrigins, isPlainHttp } = this.#crawl;
    const spiderVersion = this.#crawl.spiderVersion();
    const now: Findings = {
      at: Date.now(),
      items: stats.itemsFound,
      fields: { ...stats.fields },
      spiderVersion,
      lostQueries,
    };
    const pages = this.#pages.map(({ url, items }) => ({ url, items }));
    const used = [...new Set(pages.map(({ url }) => originOf(url)))].filter((origin) => startOrigins.has(origin));
    const origins = used.length > 0 ? used : [...startOrigins].slice(0, 1);
    const sample: ItemSample = { ...now, pages, origins, isPlainHttp };
    for (const store of this.#stores) {
      const old = await store.get(ITEM_SAMPLE, 'accepted');
      const isOldNeeded =
        old && now.at - old.at < KEPT_FOR_MENDING_MS && emptiedFields(old, now).some((field) => !now.fields[field]);
      const replaces = coverage && sample.pages.length > 0 && !isOldNeeded;
      await store.write([
        {
          space: LAST_FINDINGS,
          key: 'last',
          value: { ...now, unchanged: old && !replaces ? unchangedShares(old.pages, pages) : undefined },
        },
        ...(replaces ? [{ space: ITEM_SAMPLE, key: 'accepted', value: sample }] : []),
      ]);
    }
  }

  #wants({ key, request }: OpenPage): boolean {
    return request.method === 'GET' && (this.#firstLeftOut === undefined || key < this.#firstLeftOut);
  }
}

/** A field with fields of its own is kept as those, unless it is a price. */
function keptFields([name, value]: [string, unknown]): [string, unknown][] {
  const copy = kept(value);
  const inner = typeof copy === 'number' ? [] : innerFieldsOf(name, value);
  return inner.length > 0 ? inner.flatMap(keptFields) : [[name, copy]];
}

/** A copy of a value that a page may show. Any other becomes `true`, which only says that the field was filled. */
function kept(value: unknown): unknown {
  if (value === undefined || value === null || typeof value === 'number') return value;
  if (typeof value === 'string') return value.length <= LONGEST_TEXT ? splitLogin(value).url : true;
  if (value instanceof Date) return value.toJSON();
  if (Array.isArray(value))
    return value.length <= MOST_ITEMS_OF_A_PAGE ? value.map((part) => (Array.isArray(part) ? true : kept(part))) : true;
  const { amount } = value as { amount?: unknown };
  return typeof amount === 'number' ? amount : true;
}
