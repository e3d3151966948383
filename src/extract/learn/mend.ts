import type { Tree, TreeNode } from '../dom/tree.js';
import { findWithCurrentPrices } from './current-prices.js';
import type { Field, FieldQuery, Sample } from './field-query.js';
import { kindOf, nameOf, ofEachBuild, spread } from './likeness.js';
import { type Example, findList, type List, listOfOnly, recordsOf } from './lists.js';
import { doubtOf, isForFormerPrice, isStruck, isUndercut, lowerNeighbour } from './look-alikes.js';
import { elementsAt } from './paths.js';
import {
  areNested,
  childElements,
  isCut,
  lineOf,
  type Place,
  partsOf,
  placesOf,
  remembered,
  type Scope,
} from './places.js';
import { distanceTo, namesField, sortOf, type Value, WORDS_BESIDE } from './values.js';

type Item = Readonly<Record<string, unknown>>;

/** A page as it is today, with the items that it gave before. */
export interface KnownPage {
  tree: Tree;
  items: readonly Item[];
  /** Whether it gave more items than those. */
  isPartial?: boolean;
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

const MOST_RECORDS = 250;
const MOST_ITEMS_CHECKED = 1000;
const MOST_LISTS_TRIED = 6;
/** A price or a common value that has changed since may by chance still be elsewhere on its page. */
const CHANCE_SHARE = 0.1;

/** For each field, a query that gives its known values on today's pages, if one can be confirmed. */
export function mend(pages: readonly KnownPage[], fields: readonly string[]): (Proposal | Unconfirmed)[] {
  const listings = pages.filter(({ items }) => items.length > 1);
  const list = listOf(listings);
  const located = list ? pages.flatMap((page) => locate(page, list, checkedItems(page, pages))) : [];
  const records = ofEachBuild(located, MOST_RECORDS);
  return fields.map((field) => {
    // A value that all of a page's items share, such as their category, may stand outside the records.
    const wholePages = pages.flatMap((page) => {
      const [item] = page.items;
      const isShared = new Set(page.items.map((other) => JSON.stringify(other[field]))).size === 1;
      return item && isShared ? [{ root: page.tree.root, page, item }] : [];
    });
    const inRecords = records.length > 0 ? confirm(field, records, list) : undefined;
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

/** How all that a query gives in a page's list differs from what was known, whichever record is whose. */
function compareOnPage(name: string, query: FieldQuery, page: KnownPage, list: List) {
  const texts = recordsOf(list, page.tree).flatMap((record) => query.textIn(record) || []);
  const known = page.items.flatMap((item) => valuesOf(item[name])?.slice(0, 1) ?? []);
  const words = [...new Set(known)].filter((value) => typeof value === 'string' && sortOf(value) === 'words');
  const isTelling = !page.isPartial && words.length > 0.9 * known.length;
  const isAmiss = (value: Value): boolean => {
    const distanceOf = distanceTo(value);
    const times = texts.filter((text) => text === value).length;
    if (times > 0) return isTelling && times > known.filter((other) => other === value).length;
    if (texts.some((text) => distanceOf(text, page.tree) !== undefined)) return false;
    return placesOf(value, page.tree).some((place) => !place.reading.attribute && recordAt(place, list));
  };
  return { hasGrown: !page.isPartial && texts.length > known.length, missesOrRepeats: words.some(isAmiss) };
}

function confirm(name: string, located: readonly Located[], list?: List): Proposal | Unconfirmed {
  const refusal = (reason: string) => ({ field: name, reason });
  const known = located.map(({ item }) => valuesOf(item[name]));
  const tried = located.filter((_, index) => known[index]?.length);
  if (tried.length === 0) return refusal('it had no text or number that could be looked for');
  const isCurrent = !isForFormerPrice(name);
  const isMultiple = located.some(({ item }) => Array.isArray(item[name]));
  const field: Field = { name, isCurrent, multiple: isMultiple ? 'all known' : undefined };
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
  const { found, isInferred } = findWithCurrentPrices(field, samples);
  if (!found) return refusal("its values are not on today's pages");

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
  // A value that has changed would still be found.
  if (
    indexes.filter((index) => known[index]?.length && found.answers[index]?.verdict === 'empty').length >
    tried.length / 5
  )
    return refusal('too many of its values have left their place');
  const isAmongWords = (index: number): boolean =>
    typeof known[index]?.[0] === 'number' && (found.answers[index]?.cost ?? 0) >= WORDS_BESIDE;
  if (2 * agreeing.filter(isAmongWords).length > agreeing.length)
    return refusal('its values stand only within longer texts');
  // A copy of a value, in a menu or a tool tip, may differ from it for other reasons than a change.
  const isCopy = (index: number): boolean => {
    const own = places[index]?.filter(({ element }) => element === found.answers[index]?.element) ?? [];
    const isTip = ({ reading }: Place): boolean => /^(?:title|alt|aria-label)$/.test(reading.attribute ?? '');
    return own.length > 0 && own.every((place) => isTip(place) || doubtOf(place, name, located[index] as Scope) > 0);
  };
  if (agreeing.length < (1 - CHANCE_SHARE) * tried.length && agreeing.every(isCopy))
    return refusal('only copies of some of its values are on the pages');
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
  const compared = list
    ? [...new Set(located.map(({ page }) => page))].map((page) => compareOnPage(name, found, page, list))
    : [];
  // Some lists may have grown since, but hardly so many.
  if (compared.filter(({ hasGrown }) => hasGrown).length > 2 + compared.length / 8)
    return refusal('its list has more records than there were items, on many pages');
  const pagesOf = (some: number[]): Set<KnownPage | undefined> => new Set(some.map((index) => located[index]?.page));
  const spoilt = pagesOf(contradicted);
  const agrees = [...pagesOf(agreeing)].filter((page) => !spoilt.has(page)).length;
  const of = new Set(tried.map(({ page }) => page)).size;
  const isChance =
    contradicted.length <= CHANCE_SHARE * tried.length && contradicted.every(mayBeChance) && 2 * agrees >= of;
  if (!isChance || compared.some(({ missesOrRepeats }) => missesOrRepeats))
    return refusal('no one query gives its values on all the pages that still have them');
  return { field: name, query: found.query, agrees, of };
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
  const others = places.filter(({ element }) => !areNested(element, chosen));
  const isCopy = (place: Place): boolean =>
    place.reading.attribute !== undefined || doubtOf(place, name, { root: chosen.tree.root }) > 0;
  return namesField(query, name) || others.every(isCopy);
}

function checkedItems({ items }: KnownPage, pages: readonly KnownPage[]): Item[] {
  return spread(items, Math.ceil(MOST_ITEMS_CHECKED / pages.length));
}

/**
 * The fields that tell a page's items apart, those with the most values first. One that has mostly left the page would
 * lead to the wrong records, since what remains of it is mentions in others.
 */
const tellingFields = remembered(({ items, tree }: KnownPage) => {
  const fields = [...new Set(items.flatMap(Object.keys))].flatMap((name) => {
    const values = new Set(items.flatMap((item) => (Array.isArray(item[name]) ? [] : (valuesOf(item[name]) ?? []))));
    const tried = values.size > 1 ? spread([...values], 30) : [];
    const remaining = tried.filter((value) => placesOf(value, tree).length > 0).length / tried.length;
    return remaining > 0 ? { name, variety: values.size, remaining } : [];
  });
  const most = Math.max(...fields.map(({ remaining }) => remaining));
  return fields
    .filter(({ remaining }) => remaining > (2 / 3) * most)
    .sort((first, second) => second.variety - first.variety);
});

/** An item's values in some fields, as far as its page still has them. */
function exampleOf(item: Item, page: KnownPage, fields = tellingFields(page)): Example {
  const entries = fields.flatMap(({ name }) => valuesOf(item[name])?.map((value) => [name, value] as const) ?? []);
  return new Map(entries.filter(([, value]) => placesOf(value, page.tree).length > 0));
}

/**
 * Any one item may have changed since, and any one field may have left the records, so several of each are tried. The
 * list that holds the most known values wins, unless it leaves items out or takes in another section.
 */
function listOf(pages: readonly KnownPage[]): List | undefined {
  const scoreOn = (page: KnownPage, list: List): number => {
    const hits = locate(page, list, spread(page.items, 20)).reduce((sum, record) => sum + record.hits, 0);
    const counts = [page.items.length, recordsOf(list, page.tree).length];
    return (hits * Math.min(...counts)) / Math.max(...counts);
  };
  const lists = new Map<string, { list: List; score: number }>();
  const add = (list: List | undefined): boolean => {
    const score = (found: List): number => spread(pages, 8).reduce((sum, page) => sum + scoreOn(page, found), 0);
    if (list && !lists.has(JSON.stringify(list))) lists.set(JSON.stringify(list), { list, score: score(list) });
    return list !== undefined;
  };
  const tryItems = (page: KnownPage, items: readonly Item[]): void => {
    const fields = tellingFields(page);
    for (const count of new Set([fields.length, fields.length - 1, 1])) {
      const examples = items.map((item) => exampleOf(item, page, fields.slice(0, count)));
      const [first, second = first] = examples.filter(({ size }) => size > 0);
      if (add(first && second && findList(page.tree, [first, second]))) return;
    }
  };
  const sampled = spread(pages, 3);
  for (const page of sampled) {
    const items = spread(page.items, sampled.length > 1 ? 4 : 6);
    for (let first = 0; first < items.length; first += 2) tryItems(page, items.slice(first));
  }
  for (let tried = 0; tried < MOST_LISTS_TRIED; tried++) {
    const [best] = [...lists.values()].sort((first, second) => second.score - first.score);
    if (!best?.score) break;
    const [lost] = pages.flatMap((page) =>
      checkedItems(page, pages).flatMap((item) => (isLeftOut(item, page, best.list) ? { page, item } : [])),
    );
    const kept = lost ? undefined : withoutOtherSections(best.list, pages);
    if (!lost && !kept) return best.list;
    best.score = 0;
    if (lost) tryItems(lost.page, [lost.item, ...spread(lost.page.items, 2).filter((item) => item !== lost.item)]);
    else add(listOfOnly(kept ?? [], best.list.width));
  }
  return undefined;
}

/** If a list has records in a section that held no item on any page, the other records of a page with most of those. */
function withoutOtherSections(list: List, pages: readonly KnownPage[]): TreeNode[] | undefined {
  const sectionOf = ({ root }: Scope): string => {
    const roots = elementsAt({ css: list.query }, root.tree.root);
    // A wrapper of one record may have classes for its category or its stock.
    const isShared = (node: TreeNode): boolean => roots.some((other) => other !== root && node.contains(other));
    return String(
      lineOf(root)
        .map((node) => (isShared(node) ? nameOf(node) : kindOf(node)))
        .slice(1),
    );
  };
  const known = new Set(pages.flatMap((page) => locate(page, list, checkedItems(page, pages)).map(sectionOf)));
  const [most] = pages
    .filter(({ isPartial }) => !isPartial)
    .map(({ tree, items }) => {
      const all = recordsOf(list, tree);
      const kept = all.filter((record) => known.has(sectionOf(record))).map(({ root }) => root);
      return { kept, others: kept.length >= items.length ? all.length - kept.length : 0 };
    })
    .sort((first, second) => second.others - first.others);
  return most?.others ? most.kept : undefined;
}

/** Whether a page still shows the values that are an item's own, and most of them outside the list and its menus. */
function isLeftOut(item: Item, page: KnownPage, list: List): boolean {
  const html = { root: childElements(page.tree.root)[0] as TreeNode };
  const isOutside = (value: Value, name: string): boolean | undefined => {
    const places = placesOf(value, page.tree);
    if (places.some((place) => recordAt(place, list))) return false;
    return places.some((place) => !isCut(place.reading) && doubtOf(place, name, html) === 0) || undefined;
  };
  const outside = tellingFields(page)
    .filter(({ variety }) => 2 * variety > page.items.length)
    .flatMap(({ name }) => (valuesOf(item[name]) ?? []).map((value) => isOutside(value, name)));
  return !outside.includes(undefined) && 2 * outside.filter(Boolean).length > outside.length;
}

const recordsByPart = remembered((list: List) =>
  remembered(
    (tree: Tree) => new Map(recordsOf(list, tree).flatMap((record) => partsOf(record).map((part) => [part, record]))),
  ),
);

function recordAt({ element }: Place, list: List): Scope | undefined {
  const records = recordsByPart(list)(element.tree);
  return records.get(element.closest((node) => records.has(node)) as TreeNode);
}

/** Pairs known items with today's records, whose order may have changed. What fits two equally is left out. */
function locate(page: KnownPage, list: List, items: readonly Item[]): (Located & { hits: number })[] {
  const claims = items.flatMap((item) => {
    const example = exampleOf(item, page);
    const scores = new Map<Scope, number>();
    for (const value of example.values()) {
      const weights = new Map<Scope, number>();
      for (const place of placesOf(value, page.tree)) {
        const [record, { reading }] = [recordAt(place, list), place];
        // Another item may have the same price by now, or a name that starts the same.
        const isExact = typeof value === 'string' && sortOf(value) === 'words' && !isCut(reading);
        if (record && !isStruck(place.element))
          weights.set(record, Math.max(weights.get(record) ?? 0, isExact ? 3 : 1));
      }
      for (const [record, weight] of weights) scores.set(record, (scores.get(record) ?? 0) + weight / weights.size);
    }
    const [best, second] = [...scores].sort((one, other) => other[1] - one[1]);
    const isSure = best && best[1] > (second?.[1] ?? 0) && (best[1] > 1 || tellingFields(page).length === 1);
    return isSure ? [{ ...best[0], page, item, hits: best[1] }] : [];
  });
  return claims.filter(
    (claim) => !claims.some((other) => other !== claim && other.root === claim.root && other.hits >= claim.hits),
  );
}
