import { oncePer } from '../../util/lazy.js';
import { groupBy } from '../../util/maps.js';
import { foldedText } from '../dom/text.js';
import type { Tree, TreeNode } from '../dom/tree.js';
import { type Fit, findListQuery, type List, recordAt, recordsOf, type Seed } from './list-query.js';
import { doubtOf, isAside, isUnseen } from './look-alikes.js';
import {
  areNested,
  childElements,
  elementsIn,
  isCut,
  isIn,
  labelOf,
  leadingLabel,
  lineOf,
  type Place,
  partsOf,
  placesOf,
  readsWholeText,
  type Scope,
  textLength,
} from './places.js';
import { type Alike, likeRecords, recordFrom, recordsAround } from './records.js';
import { byCost, classesOf } from './steps.js';
import { namesField, sortOf, type Value } from './values.js';

/** The values of one record, by field. */
export type Example = ReadonlyMap<string, Value>;

const MOST_STARTS = 8;
const MOST_COST_OF_A_PAIR = 4;
/** Any page has two or three like links or boxes around some value. */
const FEWEST_PLAIN_RECORDS = 4;

/** The first record that shows all of an example's values itself, and not in a reply within it. Whole texts come before mentions. */
export function recordWith(example: Example, records: readonly Scope[]): Scope | undefined {
  const showing = [...example.values()].map((value) => {
    const places = records[0] ? placesOf(value, records[0].root.tree) : [];
    return groupBy(places, ({ element }) => recordAt(element, records));
  });
  const costIn = (record: Scope): number =>
    showing.reduce((sum, places) => sum + Math.min(...(places.get(record) ?? []).map(roundaboutCost)), 0);
  const whole = records.filter((record) => showing.every((places) => places.has(record)));
  return whole.sort((first, second) => costIn(first) - costIn(second))[0];
}

/** Where each of an example's values stands, likeliest first. */
function fieldsOf(example: Example, page: Scope) {
  return [...example].map(([name, value]) => {
    const all = placesOf(value, page);
    // A part of a link's URL is no field of a record, if the page shows the value too.
    const isShown = all.some(({ reading }) => !reading.attribute);
    const places = all.filter(({ reading }) => !(isShown && reading.attribute && isCut(reading)));
    return { name, places: ranked(places, name, page) };
  });
}

/** Of the elements that wrap one text, the innermost comes first, as it says most about how a record is built. */
function ranked(places: readonly Place[], field: string, scope: Scope): (Place & { cost: number })[] {
  return places
    .map((place) => ({ ...place, cost: place.distance + doubtOf(place, field, scope) + roundaboutCost(place) }))
    .sort(
      (one, other) =>
        byCost(one, other) || one.element.end - other.element.end || other.element.order - one.element.order,
    );
}

/** Whether a value is only some words of another field's. */
function isPartOfOther({ element, reading }: Place, others: readonly Place[], { root }: Scope): boolean {
  const isWhole = (other: Place): boolean => other.distance === 0 && readsWholeText(other);
  const holds = (other: Place): boolean =>
    other.element === element ? isCut(reading) : other.element === root && root.contains(element) && !reading.attribute;
  return others.some((other) => isWhole(other) && holds(other));
}

/** What may be the record of an example, with how unlikely its places are. A larger one is tried only for better places. */
export function* recordsWith(
  fields: readonly { name: string; places: readonly Place[] }[],
  suits: (record: Seed, places: Place[]) => boolean | 'never',
): Iterable<{ record: Seed; cost: number }> {
  const [rarest] = fields.toSorted((first, second) => first.places.length - second.places.length);
  const starts = [...new Set(rarest?.places.map(({ element }) => element))].slice(0, MOST_STARTS);
  const seen = new Set<TreeNode>();
  for (const start of starts) {
    let bound = Number.POSITIVE_INFINITY;
    for (const scope of recordsAround(start)) {
      const within = fields.map((field) => field.places.filter(({ element }) => isIn(scope, element)));
      if (within.some((some) => some.length === 0)) continue;
      const line = lineOf(scope.root).slice(1);
      const apart = (line.some((node) => isAside(node)) ? 3 : 0) + (line.some(isUnseen) ? 2 : 0);
      const choices = fields.map(({ name }, at) => ranked(within[at] ?? [], name, scope));
      const likeliest = choices.flatMap((some) => some.slice(0, 1));
      const places = choices.flatMap((some) => some.find((place) => !isPartOfOther(place, likeliest, scope)) ?? []);
      const cost = places.reduce((sum, place) => sum + place.cost, 0);
      if (cost >= bound || places.length < fields.length) continue;
      const record = { ...scope, elements: places.map(({ element }) => element) };
      const verdict = seen.has(record.root) || suits(record, places);
      if (verdict === 'never') break;
      if (!verdict) continue;
      if (!seen.has(record.root)) yield { record, cost: cost / places.length + apart };
      seen.add(record.root);
      bound = cost - 0.5;
    }
  }
}

/** The lists in which each example is a record, likeliest first. With one example, the page may rather be about that one thing. */
export function findLists(
  tree: Tree,
  [example, ...others]: readonly [Example, ...Example[]],
): (List & { cost: number })[] {
  const fields = fieldsOf(example, { root: tree.root });
  const showsAll = (records: readonly Scope[]): boolean =>
    [example, ...others].every((other) => recordWith(other, records));
  const recordsLike = oncePer((record: Seed) => {
    const withParts = (roots: readonly TreeNode[]): Scope[] =>
      roots.map((root) => recordFrom(root, record.rest?.length));
    const inOneList = likeRecords(record, record.elements);
    // Examples from sections that are named differently show that the sections are one list.
    const alike = showsAll(withParts(inOneList.members)) ? inOneList : likeRecords(record, record.elements, true);
    return { ...alike, records: withParts(alike.members), cost: alike === inOneList ? 0 : 2 };
  });
  const found = recordsWith(fields, (record, places) => {
    const { members, records } = recordsLike(record);
    if (members.length < 2 || !mayBeRecord(record) || !showsAll(records)) return false;
    // What holds all the others is the page's subject.
    if (others.length === 0 && members.every((member) => record.root.contains(member))) return 'never';
    const isLoneValue = others.length === 0 && fields.length === 1;
    if (isLoneValue && members.length < FEWEST_PLAIN_RECORDS && !isCard(record)) return false;
    return isLoneValue && isProperty(String(fields[0]?.name), places[0] as Place, members) ? 'never' : true;
  });
  const lists = [...found].flatMap(({ record, cost }) => {
    const alike = recordsLike(record);
    const seeds = seedsOf(record, alike.members);
    // A wrapper that shows more may have a value's own place, where the record itself only mentions it.
    const wider = seeds.filter(({ root }) => textLength(root) > textLength(record.root));
    return [seeds, wider].flatMap((some) => {
      const list = findListQuery(some, [tree], (records) => fitOf(records, alike));
      if (!list || !showsAll(recordsOf(list, tree))) return [];
      // A few boxes that share no name, or of which one has the page's heading, are rather parts of a page about one thing.
      const isFew = others.length === 0 && alike.members.length < FEWEST_PLAIN_RECORDS;
      const hasHeading = alike.members.filter((member) => member.findNamed(/^h1$/)).length === 1;
      const isPair = alike.members.length === 2 && (list.width > 0 || list.cost > MOST_COST_OF_A_PAIR);
      if (isFew && (isPair || hasHeading || list.query.includes(','))) return [];
      return { ...list, cost: cost + alike.cost - Math.log2(alike.members.length) + list.cost / 4 };
    });
  });
  // A lone value that the page shows plainly is not taken from a menu that repeats it.
  const isCopy = (list: List): boolean => {
    const parts = recordsOf(list, tree).flatMap(partsOf);
    return fields.every(({ places }) => {
      const likeliest = fields.length > 1 ? places.filter(({ cost }) => cost === places[0]?.cost) : places.slice(0, 1);
      return likeliest.every(
        ({ element, reading }) => !reading.attribute && !parts.some((part) => areNested(part, element)),
      );
    });
  };
  // A page is about the value in its heading, unless that is one which its records share, as a brand is.
  const isSubject = (list: List): boolean => {
    const records = recordsOf(list, tree);
    const isInList = ({ element }: Place): boolean => recordAt(element, records) !== undefined;
    return fields.some(({ name, places }) => {
      const { length } = String(example.get(name));
      const sharing = (record: Scope): boolean =>
        places.some(({ element, reading }) => !isCut(reading) && isIn(record, element));
      const headings = places.filter((place) => isPageHeading(place) && 3 * length >= textLength(place.element));
      const needsList = !headings.every(isInList) && fields.some((other) => other.places.every(isInList));
      return headings.length > 0 && !needsList && records.filter(sharing).length < 3;
    });
  };
  return lists.sort(byCost).filter((list) => others.length > 0 || !(isCopy(list) || isSubject(list)));
}

/** A record may be wrapped several times. Any of its wrappers will do, so that the one with the best name can be taken. */
function seedsOf(record: Seed, alike: readonly TreeNode[]): Seed[] {
  if (record.rest?.length) return [record];
  const isOwn = (node: TreeNode): boolean =>
    node === record.root || !alike.some((other) => other !== record.root && node.contains(other));
  return lineOf(record.root).flatMap((root) => (isOwn(root) ? { root, elements: record.elements } : []));
}

function fitOf(records: readonly Scope[], alike: Alike & { records: Scope[] }): Fit {
  const kept = new Set<Scope>();
  const missed = alike.records.filter(({ root }) => {
    // Where only some records have a wrapper, a query may name what is in it.
    const inner = root.find((node) => textLength(node) === textLength(root) && recordAt(node, records)?.root === node);
    const record = recordAt(inner ?? root, records);
    return !record || kept.has(record) || !kept.add(record);
  });
  const irregular = new Set(alike.irregular.map((root) => recordAt(root, records)));
  const isWrapper = ({ root }: Scope): boolean => alike.members.some((member) => root.contains(member));
  const extra = records.filter((record) => !kept.has(record) && (!irregular.has(record) || isWrapper(record)));
  return {
    kept: [...kept].map(({ root }) => root),
    extra: extra.map(({ root }) => root),
    missed: missed.length,
    seeds: () => seedsOf({ ...(missed[0] as Scope), elements: [] }, alike.members),
  };
}

function roundaboutCost({ reading }: Place): number {
  return (reading.attribute ? 1 : 0) + (isCut(reading) ? 2 : 0);
}

function isPageHeading({ element, reading }: Place): boolean {
  const { tree, nodeName } = element;
  if (reading.attribute || !/^h[1-3]$/.test(nodeName)) return false;
  if (nodeName === 'h1' && tree.named('h1').length === 1) return true;
  const [title] = tree.named('title');
  const parts = [/ [|·•»—–-]+ /, / [|·•»—–-]+ |: /].flatMap((gap) => (title ? foldedText(title).split(gap) : []));
  return parts.includes(foldedText(element).replace(/\s*[¶#]$/, ''));
}

function isCard(record: Scope): boolean {
  return partsOf(record)
    .flatMap(elementsIn)
    .some((part) => part !== record.root && /^(?:a|img|h[2-6])$/.test(part.nodeName));
}

/** A cell or a bare piece of text has like neighbours too, but they are a record's other fields. */
function mayBeRecord({ root, rest, elements }: Seed): boolean {
  if (rest || new Set(elements).size > 1) return true;
  if (/^t[dh]$/.test(root.nodeName)) return false;
  return classesOf(root).length > 0 || !/^(?:p|span|b|i|em|strong|code|dd)$/.test(root.nodeName);
}

/** Whether a value is one of a thing's labelled properties, whose rows look like records. */
function isProperty(field: string, { element, reading }: Place, alike: readonly TreeNode[]): boolean {
  const isUnrepeated = (words: string): boolean =>
    alike.filter((record) => foldedText(record).includes(words)).length <= 1;
  // The label may share the value's element, as in "Weight: 2 kg".
  const holder = (reading.after ?? reading.piece) ? element : element.parentNode;
  const lead = leadingLabel(foldedText(holder ?? element));
  const own = foldedText(element);
  if (lead && (holder === element || !(own.startsWith(lead) || lead.includes(own)))) return isUnrepeated(lead);
  const label = labelOf(element);
  if (!label || !isUnrepeated(label.text)) return false;
  const values = alike.map((record) => sortOf(foldedText(childElements(record).at(-1) ?? record)));
  const isPair = childElements(label.holder.parentNode).length === 2;
  return label.isCertain || namesField(label.text, field) || (isPair && new Set(values).size > 1);
}
