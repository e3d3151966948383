import { oncePer } from '../../util/lazy.js';
import type { Tree, TreeNode } from '../dom/tree.js';
import type { FieldQuery } from './field-query.js';
import { kindOf, nameOf, spread } from './likeness.js';
import { type Example, findList, type List, listOfOnly, recordsOf } from './lists.js';
import { doubtOf, isStruck } from './look-alikes.js';
import { elementsAt } from './paths.js';
import { childElements, isCut, lineOf, type Place, partsOf, placesOf, type Scope } from './places.js';
import { classesOf } from './steps.js';
import { distanceTo, sortOf, type Value } from './values.js';

type Item = Readonly<Record<string, unknown>>;

/** A page as it is today, with the items that it gave before. */
export interface KnownPage {
  tree: Tree;
  items: readonly Item[];
  /** Whether it gave more items than those. */
  isPartial?: boolean;
}

/** Where on a page one known item is to be found. */
export interface Located extends Scope {
  page: KnownPage;
  item: Item;
}

const MOST_ITEMS_CHECKED = 1000;
const MOST_LISTS_TRIED = 6;

/** What to look for. Undefined for what no page shows as it is, such as `true`. */
export function valuesOf(known: unknown): Value[] | undefined {
  if (known === undefined || known === null || known === '') return [];
  if (typeof known === 'string' || typeof known === 'number') return [known];
  if (known instanceof Date) return [known.toJSON()];
  const { amount } = known as { amount?: unknown };
  if (!Array.isArray(known)) return typeof amount === 'number' ? [amount] : undefined;
  return known.every((value) => typeof value === 'string' || typeof value === 'number') ? known : undefined;
}

/** The list that today's pages show their known items in, and each item's record there. */
export function findKnownList(pages: readonly KnownPage[]): { list: List; records: Located[] } | undefined {
  const list = listOf(pages.filter(({ items }) => items.length > 1));
  return list && { list, records: pages.flatMap((page) => locate(page, list, checkedItems(page, pages))) };
}

/** How all that a query gives in a page's list differs from what was known, whichever record is whose. */
export function compareOnPage(name: string, query: FieldQuery, page: KnownPage, list: List) {
  const texts = recordsOf(list, page.tree).flatMap((record) => query.textIn(record) || []);
  const known = page.items.flatMap((item) => valuesOf(item[name])?.slice(0, 1) ?? []);
  const isWords = (value: Value): boolean => typeof value === 'string' && sortOf(value) === 'words';
  const isTelling = !page.isPartial && new Set(known.filter(isWords)).size > 0.9 * known.length;
  const counts = [...new Set(known)].map((value) => {
    const distanceOf = distanceTo(value);
    const given =
      texts.filter((text) => text === value).length ||
      texts.filter((text) => distanceOf(text, page.tree) !== undefined).length;
    return { value, given, had: known.filter((other) => other === value).length };
  });
  const isAmiss = ({ value, given, had }: (typeof counts)[number]): boolean => {
    if (given >= had) return isTelling && given > had;
    const shown = placesOf(value, page.tree).filter(({ reading }) => !reading.attribute);
    const inList = new Set(shown.filter((place) => recordAt(place, list)).map(({ element }) => nameOf(element)));
    const whole = shown.filter(({ reading, distance }) => !isCut(reading) && distance === 0);
    const records = new Set(whole.map((place) => recordAt(place, list)));
    // A text stands whole in as many records as had it, so it has not changed.
    if (typeof value === 'string' && sortOf(value) !== 'price' && records.size >= had && !records.has(undefined))
      return true;
    if (given === 0) return isWords(value) && inList.size > 0;
    // Several items had the value, and one of them seems to stand outside the list.
    return shown.some(
      (place) => !recordAt(place, list) && classesOf(place.element).length > 0 && inList.has(nameOf(place.element)),
    );
  };
  const found = counts.reduce((sum, { given, had }) => sum + Math.min(given, had), 0);
  const growth = page.isPartial ? 0 : Math.max(0, texts.length - known.length);
  return { known: known.length, found, growth, missesOrRepeats: counts.some(isAmiss) };
}

function checkedItems({ items }: KnownPage, pages: readonly KnownPage[]): Item[] {
  return spread(items, Math.ceil(MOST_ITEMS_CHECKED / pages.length));
}

/**
 * The fields that tell a page's items apart, those with the most values first. One that has mostly left the page would
 * lead to the wrong records, since what remains of it is mentions in others.
 */
const tellingFields = oncePer(({ items, tree }: KnownPage) => {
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

/** Whether a page still shows the values that are an item's own, and the most telling one only outside the list and its menus. */
function isLeftOut(item: Item, page: KnownPage, list: List): boolean {
  const html = { root: childElements(page.tree.root)[0] as TreeNode };
  const isOutside = (value: Value, name: string): boolean | undefined => {
    const places = placesOf(value, page.tree);
    const whole = places.filter(({ reading }) => !isCut(reading));
    if (whole.some((place) => recordAt(place, list))) return false;
    return whole.some((place) => doubtOf(place, name, html) === 0) || undefined;
  };
  const outside = tellingFields(page)
    .filter(({ variety }) => 2 * variety > page.items.length)
    .flatMap(({ name }) => (valuesOf(item[name]) ?? []).map((value) => isOutside(value, name)));
  return !outside.includes(undefined) && outside[0] === true;
}

const recordsByPart = oncePer((list: List) =>
  oncePer(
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
