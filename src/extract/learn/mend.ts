import type { Tree, TreeNode } from '../dom/tree.js';
import { withCurrentPrices } from './current-prices.js';
import { type Field, type FieldQuery, findFieldQuery, type Sample } from './field-query.js';
import { type Example, findList, type List, recordsOf, spread } from './lists.js';
import { doubtOf, isForFormerPrice, isStruck, isUndercut, lowerNeighbour } from './look-alikes.js';
import { type Place, placesOf, type Scope } from './places.js';
import { distanceTo, namesField, sortOf, type Value } from './values.js';

type Item = Readonly<Record<string, unknown>>;

/** A page as it is today, with the items that it gave before. */
export interface KnownPage {
  tree: Tree;
  items: readonly Item[];
}

export interface Proposal {
  field: string;
  query: string;
  /** On how many of the pages tried it gives the known value. */
  agrees: number;
  of: number;
  /** For a list: the records that `query` is run on. */
  items?: string;
}

export interface Unconfirmed {
  field: string;
  /** Why nothing is proposed, as the end of a sentence. */
  reason: string;
}

/** Where on a page one known item is to be found. */
interface Located extends Scope {
  page: KnownPage;
  item: Item;
}

const MOST_RECORDS = 120;
/** On each page. */
const MOST_ITEMS_CHECKED = 300;
const MOST_LISTS_TRIED = 6;
/** A price or a common value that has changed since may by chance still be elsewhere on its page. */
const CHANCE_SHARE = 0.1;

/** For each field, a query that gives its known values on today's pages, if one can be confirmed. */
export function mend(pages: readonly KnownPage[], fields: readonly string[]): (Proposal | Unconfirmed)[] {
  const listings = pages.filter(({ items }) => items.length > 1);
  const list = listOf(listings);
  const records = list
    ? pages.flatMap((page) => locate(page, list, spread(page.items, Math.ceil(MOST_RECORDS / pages.length))))
    : [];
  return fields.map((field) => {
    // A value that all of a page's items share, such as their category, may stand outside the records.
    const wholePages = pages.flatMap((page) => {
      const [item] = page.items;
      const isShared = new Set(page.items.map((other) => JSON.stringify(other[field]))).size === 1;
      return item && isShared ? [{ root: page.tree.root, page, item }] : [];
    });
    const inRecords = list && records.length > 0 ? confirmInList(field, pages, list, records) : undefined;
    if (inRecords && 'query' in inRecords) return { ...inRecords, items: list?.query };
    const differs = listings.some(({ items }) => new Set(items.map((item) => JSON.stringify(item[field]))).size > 1);
    if (differs) return inRecords ?? { field, reason: "its items were not found as a list on today's pages" };
    return confirm(field, wholePages).result;
  });
}

/** What to look for. Undefined for what no page shows as it is, such as `true`. */
function valuesOf(known: unknown): Value[] | undefined {
  if (known === undefined || known === null || known === '') return [];
  if (typeof known === 'string' || typeof known === 'number') return [known];
  if (known instanceof Date) return [known.toJSON()];
  const { amount } = known as { amount?: unknown };
  if (!Array.isArray(known)) return typeof amount === 'number' ? [amount] : undefined;
  return known.every((value) => typeof value === 'string' || typeof value === 'number') ? known : undefined;
}

/** A query is sought on a sample of the records. Those that it then gets wrong join the sample, for a second search. */
function confirmInList(
  name: string,
  pages: readonly KnownPage[],
  list: List,
  sample: readonly Located[],
): Proposal | Unconfirmed {
  const { result, found } = confirm(name, sample);
  if (!found) return result;
  const sampled = new Set(sample.map(({ item }) => item));
  const missed = pages.flatMap((page) => {
    const texts = new Set(recordsOf(list, page.tree).flatMap((record) => found.textIn(record) ?? []));
    const isGiven = (value: Value): boolean => {
      const distanceOf = distanceTo(value);
      return texts.has(String(value)) || [...texts].some((text) => distanceOf(text, page.tree) !== undefined);
    };
    const items = page.items.slice(0, MOST_ITEMS_CHECKED).filter(
      (item) =>
        !sampled.has(item) &&
        valuesOf(item[name])
          ?.slice(0, 1)
          .some((value) => !isGiven(value)),
    );
    return locate(page, list, spread(items, 3));
  });
  return missed.length > 0
    ? confirm(name, [...sample, ...spread(missed, Math.ceil(sample.length / 4))]).result
    : result;
}

function confirm(name: string, located: readonly Located[]): { result: Proposal | Unconfirmed; found?: FieldQuery } {
  const refusal = (reason: string) => ({ result: { field: name, reason } });
  const known = located.map(({ item }) => valuesOf(item[name]));
  const tried = located.filter((_, index) => known[index]?.length);
  if (tried.length === 0) return refusal('it had no text or number that could be looked for');
  const isCurrent = !isForFormerPrice(name);
  const isList = located.some(({ item }) => Array.isArray(item[name]));
  const field: Field = { name, isCurrent, multiple: isList ? 'all known' : undefined };
  const places = located.map((scope, index) => {
    const value = known[index]?.[0];
    return (value === undefined ? [] : placesOf(value, scope)).filter(
      ({ element }) => !(isCurrent && isStruck(element)),
    );
  });
  // A value that is no longer there has changed, which says nothing against a query.
  const samples = located.map(({ root, rest }, index): Sample => {
    return { root, rest, values: known[index]?.length === 0 || places[index]?.length ? known[index] : undefined };
  });
  const first = findFieldQuery(field, samples);
  if (!first) return refusal("its values are not on today's pages");
  const priced = isList ? samples : withCurrentPrices(name, samples, first);
  const isInferred = (index: number): boolean => priced[index] !== samples[index];
  const found = (priced.some((_, index) => isInferred(index)) && findFieldQuery(field, priced)) || first;

  const isRight = (index: number): boolean => found.answers[index]?.verdict === 'right' && !isInferred(index);
  const indexes = [...located.keys()];
  const agreeing = indexes.filter((index) => known[index]?.length && isRight(index));
  const distinct = (some: number[]): number => new Set(some.map((index) => String(known[index]))).size;
  const variety = distinct(indexes.filter((index) => known[index]?.length));
  if (
    agreeing.length < Math.max(tried.length / 2, Math.min(2, tried.length)) ||
    distinct(agreeing) < Math.min(2, variety)
  )
    return refusal("too few of its values are on today's pages");
  if (variety === 1 && !agreeing.every((index) => isUnmistakable(name, found, index, places[index] ?? [])))
    return refusal('it had only one value, which stands in several places');

  if (isCurrent && hasUnmarkedSales(agreeing.map((index) => found.answers[index]?.element as TreeNode)))
    return refusal('on some pages a lower price stands beside the known one, which may be crossed out');

  const contradicted = indexes.filter((index) => {
    const { verdict, element } = found.answers[index] ?? {};
    if (verdict === 'right' || verdict === 'plausible') return false;
    if (
      element &&
      (verdict === 'unlike' || isInferred(index) || known[index]?.length === 0 || (isCurrent && isStruck(element)))
    )
      return true;
    return places[index]?.some((place) => doubtOf(place, name, located[index] as Scope) === 0);
  });
  const mayBeChance = (index: number): boolean => {
    const { element } = found.answers[index] ?? {};
    // A record is too small to hold its old words by chance.
    const isWholePage = located[index]?.root === located[index]?.page.tree.root;
    const isCommon = (isWholePage && variety <= tried.length / 2) || sortOf(String(known[index])) !== 'words';
    return element !== undefined && !isStruck(element) && isCommon;
  };
  if (contradicted.length > CHANCE_SHARE * tried.length || !contradicted.every(mayBeChance))
    return refusal('no one query gives its values on all the pages that still have them');

  const pagesOf = (some: number[]): Set<KnownPage | undefined> => new Set(some.map((index) => located[index]?.page));
  const spoilt = pagesOf(contradicted);
  const agrees = [...pagesOf(agreeing)].filter((page) => !spoilt.has(page)).length;
  return {
    result: { field: name, query: found.query, agrees, of: new Set(tried.map(({ page }) => page)).size },
    found,
  };
}

/** A charge would be the same beside several prices, and a price without tax would stand beside them all. */
function hasUnmarkedSales(prices: readonly TreeNode[]): boolean {
  const lower = prices.flatMap((price) => lowerNeighbour(price) ?? []);
  return prices.some(isUndercut) && lower.length <= prices.length / 2 && new Set(lower).size === lower.length;
}

/** Agreement proves little where every item has the same value, so the place itself must leave no doubt. */
function isUnmistakable(
  name: string,
  { query, answers }: FieldQuery,
  index: number,
  places: readonly Place[],
): boolean {
  const chosen = answers[index]?.element as TreeNode;
  const others = places.filter(({ element }) => !element.contains(chosen) && !chosen.contains(element));
  const isCopy = (place: Place): boolean =>
    place.reading.attribute !== undefined || doubtOf(place, name, { root: chosen.tree.root }) > 0;
  return namesField(query, name) || others.every(isCopy);
}

/** The values that tell each item from the others on its page: those of fields with more than `variety` of them. */
function examplesOf({ items }: KnownPage, variety = 1): Map<Item, Example> {
  const names = [...new Set(items.flatMap(Object.keys))].filter((name) => {
    const values = items.flatMap((item) => (Array.isArray(item[name]) ? [] : (valuesOf(item[name]) ?? [])));
    return new Set(values).size > variety;
  });
  const entriesOf = (item: Item) =>
    names.flatMap((name) => valuesOf(item[name])?.map((value) => [name, value] as const) ?? []);
  return new Map(items.map((item) => [item, new Map(entriesOf(item))]));
}

/** Any one item may have changed since, so several are tried, and the list that holds the most known values wins. */
function listOf(pages: readonly KnownPage[]): List | undefined {
  const sampled = spread(pages, 3);
  const lists = new Map<string, List>();
  for (const page of sampled) {
    for (const variety of new Set([1, Math.floor(page.items.length / 2)])) {
      const shown = spread(
        [...examplesOf(page, variety).values()],
        1 + Math.ceil(MOST_LISTS_TRIED / sampled.length / 2),
      )
        .map((example) => new Map([...example].filter(([, value]) => placesOf(value, page.tree).length > 0)))
        .filter(({ size }) => size > 0);
      for (const [index, example] of shown.entries()) {
        const list = findList(page.tree, [example, shown[index + 1] ?? (shown[0] as Example)]);
        if (list) lists.set(JSON.stringify(list), list);
      }
    }
  }
  const scoreOn = (page: KnownPage, list: List): number => {
    const hits = locate(page, list, spread(page.items, 6)).reduce((sum, record) => sum + record.hits, 0);
    const counts = [page.items.length, recordsOf(list, page.tree).length];
    return (hits * Math.min(...counts)) / Math.max(...counts);
  };
  const judges = lists.size > 1 ? spread(pages, 8) : [];
  const scored = [...lists.values()].map((list) => ({
    list,
    score: judges.reduce((sum, page) => sum + scoreOn(page, list), 0),
  }));
  return scored
    .sort((first, second) => second.score - first.score)
    .find(({ list }) => !sampled.some((page) => leavesItemsOut(list, page)))?.list;
}

/** Whether a list lacks over a tenth of the known items that are still on a page with all their values. */
function leavesItemsOut(list: List, page: KnownPage): boolean {
  const parts = new Set(recordsOf(list, page.tree).flatMap(({ root, rest = [] }) => [root, ...rest]));
  const examples = spread([...examplesOf(page, Math.floor(page.items.length / 2)).values()], 30);
  const isInList = ({ element }: Place): boolean => element.closest((node) => parts.has(node)) !== undefined;
  const outside = examples.filter((example) => {
    const places = [...example.values()].map((value) => placesOf(value, page.tree));
    return (
      places.every(({ length }) => length > 0) &&
      2 * places.filter((found) => !found.some(isInList)).length > places.length
    );
  });
  return outside.length > CHANCE_SHARE * examples.length;
}

/** Pairs known items with today's records, whose order may have changed. An item that fits two equally is left out. */
function locate(page: KnownPage, list: List, items: readonly Item[]): (Located & { hits: number })[] {
  const records = recordsOf(list, page.tree);
  const byPart = new Map(
    records.flatMap((record) => [record.root, ...(record.rest ?? [])].map((part) => [part, record])),
  );
  const examples = examplesOf(page);
  return items.flatMap((item) => {
    const example = examples.get(item) as Example;
    const scores = new Map<Scope, number>();
    for (const value of example.values()) {
      const weights = new Map<Scope, number>();
      for (const { element, reading } of placesOf(value, page.tree)) {
        const record = byPart.get(element.closest((node) => byPart.has(node)) as TreeNode);
        // Another item may have the same price by now, or a name that starts the same.
        const isExact = typeof value === 'string' && sortOf(value) === 'words' && !(reading.after ?? reading.before);
        if (record) weights.set(record, Math.max(weights.get(record) ?? 0, isExact ? 3 : 1));
      }
      for (const [record, weight] of weights) scores.set(record, (scores.get(record) ?? 0) + weight / weights.size);
    }
    const [best, second] = [...scores].sort((one, other) => other[1] - one[1]);
    const isSure = best && best[1] > (second?.[1] ?? 0) && (best[1] > 1 || example.size === 1);
    return isSure ? [{ ...best[0], page, item, hits: best[1] }] : [];
  });
}
