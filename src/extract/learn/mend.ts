import type { Tree, TreeNode } from '../dom/tree.js';
import { type Field, type FieldQuery, findFieldQuery, type Sample } from './field-query.js';
import { type Example, findList, type List, recordsOf, spread } from './lists.js';
import { doubtOf, isForFormerPrice, isStruck, type Place, placesOf, type Scope } from './places.js';
import { namesField, sortOf, type Value } from './values.js';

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
const MOST_LISTS_TRIED = 6;
/** A price or a common value that has changed since may by chance still be elsewhere on its page. */
const CHANCE_SHARE = 0.1;

/** For each field, a query that gives its known values on today's pages, if one can be confirmed. */
export function mend(pages: readonly KnownPage[], fields: readonly string[]): (Proposal | Unconfirmed)[] {
  const listings = pages.filter(({ items }) => items.length > 1);
  const list = listOf(listings);
  const records = list ? pages.flatMap((page) => locate(page, list, Math.ceil(MOST_RECORDS / pages.length))) : [];
  return fields.map((field) => {
    // A value that all of a page's items share, such as their category, may stand outside the records.
    const wholePages = pages.flatMap((page) => {
      const [item] = page.items;
      const isShared = new Set(page.items.map((other) => JSON.stringify(other[field]))).size === 1;
      return item && isShared ? [{ root: page.tree.root, page, item }] : [];
    });
    const inRecords = list && records.length > 0 ? confirm(field, records) : undefined;
    if (inRecords && 'query' in inRecords) return { ...inRecords, items: list?.query };
    const differs = listings.some(({ items }) => new Set(items.map((item) => JSON.stringify(item[field]))).size > 1);
    if (differs) return inRecords ?? { field, reason: "its items were not found as a list on today's pages" };
    return confirm(field, wholePages);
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

function confirm(name: string, located: readonly Located[]): Proposal | Unconfirmed {
  const refusal = (reason: string): Unconfirmed => ({ field: name, reason });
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
  const found = findFieldQuery(field, samples);
  if (!found) return refusal("its values are not on today's pages");

  const isRight = (index: number): boolean => found.answers[index]?.verdict === 'right';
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

  const contradicted = indexes.filter((index) => {
    const { verdict, element } = found.answers[index] ?? {};
    if (verdict === 'right' || verdict === 'plausible') return false;
    if (element && (verdict === 'unlike' || known[index]?.length === 0 || (isCurrent && isStruck(element))))
      return true;
    return places[index]?.some((place) => doubtOf(place, name, located[index] as Scope) === 0);
  });
  const mayBeChance = (index: number): boolean => {
    const { element } = found.answers[index] ?? {};
    const isCommon = variety <= tried.length / 2 || sortOf(String(known[index])) !== 'words';
    return element !== undefined && !isStruck(element) && isCommon;
  };
  if (contradicted.length > CHANCE_SHARE * tried.length || !contradicted.every(mayBeChance))
    return refusal('no one query gives its values on all the pages that still have them');

  const pagesOf = (some: number[]): Set<KnownPage | undefined> => new Set(some.map((index) => located[index]?.page));
  const spoilt = pagesOf(contradicted);
  const agrees = [...pagesOf(agreeing)].filter((page) => !spoilt.has(page)).length;
  return { field: name, query: found.query, agrees, of: new Set(tried.map(({ page }) => page)).size };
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

/** The values that tell each item from the others on its page. */
function examplesOf({ items }: KnownPage): Map<Item, Example> {
  const names = [...new Set(items.flatMap(Object.keys))].filter((name) => {
    const values = items.flatMap((item) => (Array.isArray(item[name]) ? [] : (valuesOf(item[name]) ?? [])));
    return new Set(values).size > items.length / 2;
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
    const shown = spread([...examplesOf(page).values()], 1 + MOST_LISTS_TRIED / sampled.length)
      .map(
        (example) => new Map([...example].filter(([, value]) => placesOf(value, { root: page.tree.root }).length > 0)),
      )
      .filter(({ size }) => size > 0);
    for (const [index, example] of shown.entries()) {
      const list = findList(page.tree, [example, shown[index + 1] ?? (shown[0] as Example)]);
      if (list) lists.set(JSON.stringify(list), list);
    }
  }
  const scored = [...lists.values()].map((list) => {
    return { list, score: sampled.flatMap((page) => locate(page, list, 12)).reduce((sum, { hits }) => sum + hits, 0) };
  });
  return scored.sort((first, second) => second.score - first.score)[0]?.list;
}

/** Pairs known items with today's records, whose order may have changed. An item that fits two equally is left out. */
function locate(page: KnownPage, list: List, most: number): (Located & { hits: number })[] {
  const records = recordsOf(list, page.tree);
  const byPart = new Map(
    records.flatMap((record) => [record.root, ...(record.rest ?? [])].map((part) => [part, record])),
  );
  return spread([...examplesOf(page)], most).flatMap(([item, example]) => {
    const scores = new Map<Scope, number>();
    for (const value of example.values()) {
      const weights = new Map<Scope, number>();
      for (const { element, reading } of placesOf(value, { root: page.tree.root })) {
        const record = byPart.get(element.closest((node) => byPart.has(node)) as TreeNode);
        // Another item may have the same price by now, or a name that starts the same.
        const isExact = typeof value === 'string' && sortOf(value) === 'words' && !(reading.after ?? reading.before);
        if (record) weights.set(record, Math.max(weights.get(record) ?? 0, isExact ? 3 : 1));
      }
      for (const [record, weight] of weights) scores.set(record, (scores.get(record) ?? 0) + weight);
    }
    const [best, second] = [...scores].sort((one, other) => other[1] - one[1]);
    const isSure = best && best[1] > (second?.[1] ?? 0) && best[1] >= Math.min(2, example.size);
    return isSure ? [{ ...best[0], page, item, hits: best[1] }] : [];
  });
}
