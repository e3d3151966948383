import { oncePer } from '../../util/lazy.js';
import { groupBy } from '../../util/maps.js';
import type { TreeNode } from '../dom/tree.js';
import { ancestryOf, nameOf, outlineOf, spread } from './kinds.js';
import {
  hasValues,
  type Item,
  isGone,
  type KnownPage,
  tellingClues,
  tellingFields,
  usualNames,
  valuesOf,
} from './known-items.js';
import { type Fit, findListQuery, type List, recordAt, recordsOf, type Seed } from './list-query.js';
import { recordsWith } from './lists.js';
import { doubtOf } from './look-alikes.js';
import { type Pairing, pair } from './pairing.js';
import { childElements, elementsIn, isCut, isIn, lineOf, partsOf, placesOf, type Scope, textLength } from './places.js';
import { likeRecords, recordFrom } from './records.js';
import { isOtherKindOfRow } from './tables.js';
import type { Value } from './values.js';

/** Where on a page one known item is to be found. */
export interface Located extends Scope {
  page: KnownPage;
  item: Item;
}

export interface KnownList {
  list: List;
  records: Located[];
  /** The records of new items, and those that could be one of several known items'. */
  others: Scope[];
  /** Whether some page has more of those than it has lost items. */
  hasGrown: boolean;
  /** What the list's query matches that is neither. */
  strays: Scope[];
}

const MOST_SEEDS = 3;
const MOST_COMPARED = 30;
/** How much of a lost item it is to leave out a record that is likely, but not known, to be one. */
const LIKELY = 0.4;

/** The list that today's pages show their known items in, and each item's record there. */
export function findKnownList(pages: readonly KnownPage[]): KnownList | undefined {
  const byTree = new Map(pages.map((page) => [page.tree, page]));
  const [longest] = pages.toSorted((first, second) => second.items.length - first.items.length);
  if (!longest || longest.items.length < 2) return undefined;
  const seeds = seedsOf(typicalItem(longest), longest);
  const list = findListQuery(seeds, [...byTree.keys()], (records, tree) =>
    fitOn(byTree.get(tree) as KnownPage, records),
  );
  if (!list) return undefined;
  const fits = pages.map((page) => fitOn(page, recordsOf(list, page.tree)));
  if (fits.some((fit) => fit.losesItems())) return undefined;
  const known = fits.flatMap(({ located }) => located);
  const kinds = new Set(known.flatMap((record) => [...outlineOf(partsOf(record))]));
  const isOdd = (record: Scope): boolean => [...outlineOf(partsOf(record))].some((kind) => !kinds.has(kind));
  // Where a list is longer by records with parts of their own, those may be adverts or may be marked as new.
  if (fits.some(({ hasGrown, added }) => hasGrown && added.every(isOdd))) return undefined;
  return {
    list,
    records: known,
    others: fits.flatMap(({ others }) => others),
    hasGrown: fits.some(({ hasGrown }) => hasGrown),
    strays: fits.flatMap(({ strays }) => strays),
  };
}

/** One from the middle of the list, of those of which the page shows most. */
function typicalItem(page: KnownPage): Item {
  const most = Math.max(...page.items.map((item) => tellingClues(item, page).length));
  const whole = page.items.filter((item) => tellingClues(item, page).length === most);
  return whole[whole.length >> 1] as Item;
}

/** What may be an item's record: the smallest parts of the page that show it, and their wrappers. */
function seedsOf(item: Item, page: KnownPage, clues = tellingClues(item, page)): Seed[] {
  const holdsOthers = (record: Scope): boolean => {
    const shown = page.items
      .map((other) => tellingClues(other, page))
      .filter(
        (own) => own.length > 0 && own.every(({ places }) => places.some(({ element }) => isIn(record, element))),
      );
    return new Set(shown.map((own) => String(own.map(({ value }) => value)))).size > 2;
  };
  const fields = clues.map(({ name, places }) => {
    const best = Math.max(...places.map(({ quality }) => quality));
    return { name, places: places.filter(({ quality }) => quality > best / 2) };
  });
  const seeds = [...recordsWith(fields, (record) => (holdsOthers(record) ? 'never' : true))]
    .sort((first, second) => first.cost - second.cost)
    .slice(0, MOST_SEEDS)
    .flatMap(({ record }) => {
      const wrappers = lineOf(record.root)
        .map((root) => ({ root, elements: record.elements }))
        .slice(1);
      const end = wrappers.findIndex(
        (wrapper) => /^(?:body|main)$/.test(wrapper.root.nodeName) || holdsOthers(wrapper),
      );
      return [record, ...wrappers.slice(0, Math.max(0, end))];
    });
  // A value that has changed may by chance be elsewhere on the page.
  return seeds.length > 0 || clues.length < 2 ? seeds : seedsOf(item, page, clues.slice(0, -1));
}

/**
 * The records that have taken the places of items which have left a page. Without them, a query would do that
 * fits the known items alone, and loses a first or featured record of another build.
 */
const newRecords = oncePer((page: KnownPage): TreeNode[] => {
  const gone = page.isPartial ? 0 : page.items.filter((item) => isGone(item, page)).length;
  const [seed] = gone > 0 ? seedsOf(typicalItem(page), page) : [];
  if (!seed) return [];
  const { members } = likeRecords(seed, seed.elements);
  const records = members.map((root) => recordFrom(root, seed.rest?.length));
  const { owners, copies } = pair(page, records);
  const others = records.filter((record) => !owners.has(record) && !copies.has(record) && hasUsualParts(record, page));
  return others.length <= gone ? others.map(({ root }) => root) : [];
});

function hasUsualParts(record: Scope, page: KnownPage): boolean {
  const names = new Set(partsOf(record).flatMap(elementsIn).map(nameOf));
  const usual = usualNames(page);
  return 2 * usual.filter((name) => names.has(name)).length >= usual.length;
}

function fitOn(page: KnownPage, records: readonly Scope[]) {
  const pairing = pair(page, records);
  const { owners, losses } = pairing;
  const lacking = newRecords(page).filter(
    (root) => !recordAt(root, records) && !records.some((one) => root.contains(one.root)),
  );
  const strays = straysAmong(records, pairing, page);
  const isStray = new Set(strays);
  const [worst] = [...losses].sort(([, first], [, second]) => second - first);
  const fit: Fit = {
    kept: records.filter((record) => !isStray.has(record)).map(({ root }) => root),
    extra: strays.map(({ root }) => root),
    missed: [...losses.values()].reduce((sum, loss) => sum + loss, LIKELY * lacking.length),
    seeds: () =>
      lacking[0] && !(worst && worst[1] > LIKELY)
        ? lineOf(lacking[0])
            .slice(0, MOST_SEEDS)
            .map((root) => ({ root, elements: [] }))
        : seedsOf(worst?.[0] ?? {}, page),
  };
  const located = records.flatMap((record) => {
    const owner = owners.get(record);
    return owner?.isSure ? { ...record, page, item: owner.item } : [];
  });
  const others = records.filter((record) => !owners.get(record)?.isSure && !isStray.has(record));
  const shortfall = page.items.filter(hasValues).length - fit.kept.length;
  const losesItems = (): boolean =>
    lacking.length > 0 ||
    pairing.unpaired.some((item) => isLeftOut(item, page, records)) ||
    (shortfall > 0 && groupsOutside(page, records, strays).some(({ length }) => length <= shortfall));
  const added = others.filter((record) => !owners.has(record));
  return { ...fit, added, hasGrown: shortfall < 0 && !page.isPartial, others, strays, located, losesItems };
}

/** The elements outside a list that are named like those of its values, by where they stand. */
function groupsOutside(page: KnownPage, records: readonly Scope[], strays: readonly Scope[]): TreeNode[][] {
  const outside = new Set([undefined, ...strays]);
  return usualNames(page)
    .filter((name) => name.includes('.'))
    .flatMap((name) => {
      const named = elementsIn(page.tree.root).filter((element) => nameOf(element) === name && textLength(element) > 0);
      return [
        ...groupBy(
          named.filter((element) => outside.has(recordAt(element, records))),
          ancestryOf,
        ).values(),
      ];
    });
}

/** The records of no known item that are no new ones either. A new one is built like the known ones, and stands among them. */
function straysAmong(records: readonly Scope[], { owners, copies }: Pairing, page: KnownPage): Scope[] {
  const others = records.filter((record) => !owners.has(record));
  const known = [...owners].flatMap(([{ root }, { isSure }]) => (isSure ? root : []));
  if (others.length === 0 || !known[0]) return others;
  const routes = new Set(known.map(ancestryOf));
  const [first = [], ...outlines] = spread([...owners.keys()], MOST_COMPARED).map((record) =>
    outlineOf(partsOf(record)),
  );
  const common = [...first].filter((kind) => outlines.every((outline) => outline.has(kind)));
  const standsAmongKnown = ({ root }: Scope): boolean => {
    const container = root.closest((node) =>
      records.some((other) => !root.contains(other.root) && node.contains(other.root)),
    );
    return routes.has(ancestryOf(root)) && known.some((other) => container?.contains(other));
  };
  const isBuiltAlike = (record: Scope): boolean => {
    const outline = outlineOf(partsOf(record));
    // A few records have much in common by chance.
    return common.filter((kind) => !outline.has(kind)).length <= Math.ceil(common.length / (owners.size + 1));
  };
  const fitsIn = (record: Scope): boolean => standsAmongKnown(record) && isBuiltAlike(record);
  const expected = new Set(newRecords(page).map((root) => recordAt(root, records)));
  // The items beyond those that are known may repeat a few of their values.
  const hasCopies = !page.isPartial || copies.size > page.items.length / 5;
  const hasGrown = records.length > page.items.filter(hasValues).length;
  const isNew = (record: Scope): boolean => {
    // A record that has taken a lost item's place may well share the name or the price of another.
    if (hasCopies && copies.has(record)) return !hasGrown && standsAmongKnown(record);
    if (record.root.nodeName === 'tr' && known.every((row) => isOtherKindOfRow(record.root, row))) return false;
    if (expected.has(record)) return true;
    if (!hasGrown) return hasUsualParts(record, page) || fitsIn(record);
    return hasUsualParts(record, page) && (page.isPartial || fitsIn(record));
  };
  const strays = others.filter((record) => !isNew(record));
  const growth = records.length - strays.length - page.items.length;
  return page.isPartial || growth <= 3 + page.items.length / 5 ? strays : others;
}

/** Whether a page still shows the values that are an item's own, and the most telling one only outside the list and its menus. */
function isLeftOut(item: Item, page: KnownPage, records: readonly Scope[]): boolean {
  const html = { root: childElements(page.tree.root)[0] as TreeNode };
  const isOutside = (value: Value, name: string): boolean | undefined => {
    const places = placesOf(value, page.tree);
    const whole = places.filter(({ reading }) => !isCut(reading));
    if (whole.some((place) => recordAt(place.element, records))) return false;
    return whole.some((place) => doubtOf(place, name, html) === 0) || undefined;
  };
  const outside = tellingFields(page)
    .filter(({ variety }) => 2 * variety > page.items.length)
    .flatMap(({ name }) => (valuesOf(item[name]) ?? []).map((value) => isOutside(value, name)));
  return !outside.includes(undefined) && outside[0] === true;
}
