import { oncePer } from '../../util/lazy.js';
import { groupBy } from '../../util/maps.js';
import type { Tree, TreeNode } from '../dom/tree.js';
import { nameOf } from './kinds.js';
import { isForFormerPrice, isStruck } from './look-alikes.js';
import { isCut, type Place, placesOf, textLength } from './places.js';
import { classesOf } from './steps.js';
import { sortOf, type Value } from './values.js';

export type Item = Readonly<Record<string, unknown>>;

/** A page as it is today, with the items that it gave before. */
export interface KnownPage {
  tree: Tree;
  items: readonly Item[];
  /** Whether it gave more items than those. */
  isPartial?: boolean;
}

/** A known value that its page still shows. */
export interface Clue {
  name: string;
  value: Value;
  /** Each with how surely it is the item's own place, and no mention within another item's record, from 0 to 1. */
  places: (Place & { quality: number })[];
  /** How much it says about which record is its item's. */
  weight: number;
}

/** The weights of clues. Another item may have the same price by now, and many have the same "In stock". */
export const WEIGHT = { words: 3, number: 1, common: 0.2 };
/** The share of a field's values that makes an element's name the usual one. */
const USUAL = 0.9;

/** What to look for. Undefined for what no page shows as it is, such as `true`. */
export function valuesOf(known: unknown): Value[] | undefined {
  if (known === undefined || known === null || known === '') return [];
  if (typeof known === 'string' || typeof known === 'number') return [known];
  if (known instanceof Date) return [known.toJSON()];
  const { amount } = known as { amount?: unknown };
  if (!Array.isArray(known)) return typeof amount === 'number' ? [amount] : undefined;
  return known.every((value) => typeof value === 'string' || typeof value === 'number') ? known : undefined;
}

/** Where a page shows each value of each field, and how many of the values stand in elements of each name. */
const fieldsOn = oncePer(({ items, tree }: KnownPage) =>
  [...new Set(items.flatMap(Object.keys))].map((name) => {
    const values = new Set(items.flatMap((item) => valuesOf(item[name])?.slice(0, 1) ?? []));
    const shown = new Map<Value, Place[]>();
    for (const value of values) {
      const places = placesOf(value, tree).filter(({ element }) => isForFormerPrice(name) || !isStruck(element));
      if (places.length > 0) shown.set(value, places);
    }
    const names = [...shown.values()].flatMap((places) => [...new Set(places.flatMap(namesAt))]);
    const shares = new Map([...groupBy(names, String)].map(([one, { length }]) => [one, length / shown.size]));
    const isSingle = !items.some((item) => Array.isArray(item[name]));
    const mayTell = isSingle && values.size > (items.length === 1 ? 0 : 1);
    return { name, shown, shares, variety: values.size, remaining: mayTell ? shown.size / values.size : 0 };
  }),
);

/** The names of a place's element and of those within it that hold all of its text. */
function namesAt({ element, reading }: Place): string[] {
  const holders: TreeNode[] = [element];
  for (let node = element.firstChild; node && !reading.attribute; ) {
    const isHolder = node.nodeName !== '' && textLength(node) === textLength(element);
    if (isHolder && classesOf(node).length > 0) holders.push(node);
    node = isHolder ? node.firstChild : node.nextSibling;
  }
  return holders.map((holder) => (reading.attribute ? `${nameOf(holder)} ${reading.attribute}` : nameOf(holder)));
}

/**
 * The fields that tell a page's items apart, those with the most values first. One that has mostly left the page would
 * lead to the wrong records, since what remains of it is mentions in others.
 */
export const tellingFields = oncePer((page: KnownPage) => {
  const most = Math.max(...fieldsOn(page).map(({ remaining }) => remaining));
  return fieldsOn(page)
    .filter(({ remaining }) => remaining > (2 / 3) * most)
    .sort((first, second) => second.variety - first.variety);
});

/** For each telling field, the name of the innermost element that nearly all of its values stand in. A class is preferred. */
export function usualNames(page: KnownPage): string[] {
  return tellingFields(page).flatMap(({ shares }) => {
    const usual = [...shares].flatMap(([name, share]) => (share >= USUAL && !name.includes(' ') ? name : []));
    return usual.findLast((name) => name.includes('.')) ?? usual.slice(-1);
  });
}

const cluesOn = oncePer((page: KnownPage) =>
  oncePer((item: Item) =>
    fieldsOn(page).flatMap((field): Clue[] => {
      const [value] = valuesOf(item[field.name]) ?? [];
      const places = value === undefined ? undefined : field.shown.get(value);
      if (value === undefined || !places) return [];
      const isWords = typeof value === 'string' && sortOf(value) === 'words';
      const weight = !tellingFields(page).includes(field) ? WEIGHT.common : isWords ? WEIGHT.words : WEIGHT.number;
      // A value's own place is where it stands whole, in the kind of element that holds the field's other values.
      const qualityOf = (place: Place): number =>
        (isCut(place.reading) || place.distance > 2 ? 0.6 : 1) *
        (place.reading.attribute ? 0.7 : 1) *
        (0.1 + 0.9 * Math.min(...namesAt(place).map((name) => field.shares.get(name) ?? 0)));
      return [{ name: field.name, value, weight, places: places.map((one) => ({ ...one, quality: qualityOf(one) })) }];
    }),
  ),
);

export function cluesOf(item: Item, page: KnownPage): Clue[] {
  return cluesOn(page)(item);
}

/** An item's values that tell it from the others, as far as its page still has them. */
export function tellingClues(item: Item, page: KnownPage): Clue[] {
  return cluesOf(item, page).filter(({ weight }) => weight > WEIGHT.common);
}

export function hasValues(item: Item): boolean {
  return Object.values(item).some((value) => valuesOf(value)?.length !== 0);
}

/** Whether an item has left its page, where others may well have the same price, brand or author. */
export function isGone(item: Item, page: KnownPage): boolean {
  const own = tellingClues(item, page).filter(({ places }) => places.some(({ quality }) => quality > 0.5));
  const [key] = tellingFields(page);
  const isOwn = ({ name, weight }: Clue): boolean =>
    weight === WEIGHT.words &&
    tellingFields(page).some((field) => field.name === name && field.variety === key?.variety);
  return hasValues(item) && tellingFields(page).length > own.length && !own.some(isOwn);
}
