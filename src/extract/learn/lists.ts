import { oncePer } from '../../util/lazy.js';
import { foldedText } from '../dom/text.js';
import type { Tree, TreeNode } from '../dom/tree.js';
import { kindOf } from './likeness.js';
import { doubtOf } from './look-alikes.js';
import { elementsAt, exclusionsOf, meets, pathsTo } from './paths.js';
import {
  areNested,
  childElements,
  elementsIn,
  isCut,
  isIn,
  labelOf,
  lineOf,
  type Place,
  partsOf,
  placesOf,
  type Scope,
} from './places.js';
import { byCost, classesOf, stemOf, stepsOf, tagStep } from './steps.js';
import { namesField, sortOf, type Value } from './values.js';

/** Like records on a page. */
export interface List {
  /** Matches each record, or its first element. */
  query: string;
  /** How many siblings after that element belong to a record. */
  width: number;
}

/** The values of one record, by field. */
export type Example = ReadonlyMap<string, Value>;

const MOST_STARTS = 8;
const MOST_SIBLINGS_IN_A_RECORD = 3;
const MOST_PATHS = 60;
const WITHOUT_HEADING_OR_TOTAL = [
  { css: ':not(:has(> [colspan]))', cost: 2.5 },
  { css: ':not(:first-child)', cost: 3 },
  { css: ':not(:first-child):not(:has(> [colspan]))', cost: 4 },
];

export function recordsOf({ query, width }: List, tree: Tree): Scope[] {
  const roots = elementsAt({ css: query }, tree.root);
  const starts = new Set(roots);
  return roots.map((root) => {
    // A record of several siblings runs on to the next record, as some have a part that others lack.
    const rest = siblingsAfter(root, width && width + MOST_SIBLINGS_IN_A_RECORD + 1);
    const end = rest.findIndex((node) => starts.has(node));
    return { root, rest: rest.slice(0, end < 0 ? width + 1 : end) };
  });
}

function siblingsAfter(element: TreeNode, count: number): TreeNode[] {
  const found: TreeNode[] = [];
  for (let node = element.nextSibling; node && found.length < count; node = node.nextSibling)
    if (node.nodeName !== '') found.push(node);
  return found;
}

/** The first record that shows all of an example's values. */
export function recordWith(example: Example, records: readonly Scope[]): Scope | undefined {
  return records.find((record) => [...example.values()].every((value) => placesOf(value, record).length > 0));
}

/** The list in which each example is a record. With one example, the page may rather be about that one thing. */
export function findList(tree: Tree, [example, ...others]: readonly [Example, ...Example[]]): List | undefined {
  const page = { root: tree.root };
  const fields = [...example].map(([name, value]) => ({
    name,
    places: placesOf(value, page)
      // A part of a link's URL is no field of a record, if the page shows the value too.
      .filter(
        ({ reading }, _, all) => !(reading.attribute && isCut(reading)) || all.every((one) => one.reading.attribute),
      )
      .map((place) => ({ ...place, cost: place.distance + doubtOf(place, name, page) + roundaboutCost(place) }))
      // Of the elements that wrap one text, the innermost says most about how a record is built.
      .sort(
        (first, second) =>
          first.cost - second.cost ||
          first.element.end - second.element.end ||
          second.element.order - first.element.order,
      ),
  }));
  const [rarest] = fields.toSorted((first, second) => first.places.length - second.places.length);
  const starts = [...new Set(rarest?.places.map(({ element }) => element))].slice(0, MOST_STARTS);
  const lists: (List & { cost: number })[] = [];
  const seen = new Set<TreeNode>();
  for (const start of starts) {
    for (const record of recordsAround(start)) {
      const places = fields.flatMap((field) => field.places.find(({ element }) => isIn(record, element)) ?? []);
      if (places.length < fields.length) continue;
      if (seen.has(record.root)) break;
      const elements = places.map(({ element }) => element);
      const inOneList = likeRecords(record, elements, false);
      const areAllIn = others.every((other) => recordWith(other, withParts(inOneList, record)));
      // Examples from sections that are named differently show that the sections are one list.
      const alike = areAllIn ? inOneList : likeRecords(record, elements, true);
      if (alike.length < 2 || !mayBeRecord(record, elements)) continue;
      if (others.length === 0 && fields.length === 1 && isProperty(String(rarest?.name), places[0] as Place, alike))
        break;
      const cost = places.reduce((sum, place) => sum + place.cost / places.length, 0) - Math.log2(alike.length);
      // To find a list's query is slow.
      if (others.length > 0 && lists.some((list) => list.cost <= cost)) break;
      const list = bestList(record, alike, elements);
      if (!list || ![example, ...others].every((other) => recordWith(other, recordsOf(list, tree)))) continue;
      seen.add(record.root);
      lists.push({ ...list, cost: cost + list.cost / 4 });
      break;
    }
  }
  // A lone value that the page shows plainly is not taken from a menu that repeats it.
  const isCopy = (list: List): boolean => {
    const parts = recordsOf(list, tree).flatMap(partsOf);
    return fields.every(({ places: [first] }) => {
      return first && !parts.some((part) => areNested(part, first.element));
    });
  };
  // A page is about the value in its heading, unless that is one which its records share, as a brand is.
  const isSubject = (list: List): boolean =>
    fields.some(({ places }) => {
      const sharing = (record: Scope): boolean =>
        places.some(({ element, reading }) => !isCut(reading) && isIn(record, element));
      return places.some(isPageHeading) && recordsOf(list, tree).filter(sharing).length < 3;
    });
  const best = lists.sort(byCost).find((list) => others.length > 0 || !(isCopy(list) || isSubject(list)));
  return best && { query: best.query, width: best.width };
}

function withParts(roots: readonly TreeNode[], { rest = [] }: Scope): Scope[] {
  return roots.map((root) => ({ root, rest: siblingsAfter(root, rest.length) }));
}

function roundaboutCost({ reading }: Place): number {
  return (reading.attribute ? 1 : 0) + (isCut(reading) ? 2 : 0);
}

function isPageHeading({ element, reading }: Place): boolean {
  const { tree, nodeName } = element;
  if (reading.attribute || !/^h[1-3]$/.test(nodeName)) return false;
  if (nodeName === 'h1' && tree.named('h1').length === 1) return true;
  const [title] = tree.named('title');
  const parts = title ? foldedText(title).split(/ [|·•»—–-]+ |: /) : [];
  return parts.includes(foldedText(element).replace(/\s*[¶#]$/, ''));
}

/** What may be the record that holds an element, smallest first: each ancestor, alone or with its neighbours. */
function* recordsAround(element: TreeNode): Iterable<Scope> {
  for (const node of lineOf(element)) {
    if (/^(?:html|head|body|main)$/.test(node.nodeName)) return;
    yield { root: node };
    const siblings = childElements(node.parentNode);
    const index = siblings.indexOf(node);
    for (let width = 1; width <= MOST_SIBLINGS_IN_A_RECORD; width++) {
      for (let first = index; first >= Math.max(0, index - width); first--) {
        const [root, ...rest] = siblings.slice(first, first + width + 1);
        if (!root || rest.length < width || rest.some((other) => isSameKind(root, other))) continue;
        // Where the parent holds no second such run, the parent is the record.
        const repeats = (other: TreeNode, at: number): boolean =>
          other !== root &&
          isSameKind(root, other) &&
          rest.every((part, step) => isSamePart(part, siblings[at + step + 1]));
        if (siblings.some(repeats)) yield { root, rest };
      }
    }
  }
}

const stemsOf = oncePer((element: TreeNode) => classesOf(element).map(stemOf));

function isSameKind(first: TreeNode, second: TreeNode | undefined): boolean {
  if (first.nodeName !== second?.nodeName) return false;
  const [own, other] = [stemsOf(first), stemsOf(second)];
  return own.length + other.length === 0 || own.some((name) => other.includes(name));
}

/** A later part of a record may have a class that the others lack, as a first or last one often does. */
function isSamePart(first: TreeNode, second: TreeNode | undefined): boolean {
  if (first.nodeName !== second?.nodeName) return false;
  return isSameKind(first, second) || stemsOf(first).length === 0 || stemsOf(second).length === 0;
}

/** A cell or a bare piece of text has like neighbours too, but they are a record's other fields. */
function mayBeRecord({ root, rest }: Scope, elements: readonly TreeNode[]): boolean {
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
  const lead = /^\p{L}[^:\d]{1,30}:/u.exec(foldedText(holder ?? element))?.[0];
  const own = foldedText(element);
  if (lead && (holder === element || !(own.startsWith(lead) || lead.includes(own)))) return isUnrepeated(lead);
  const label = labelOf(element);
  if (!label || !isUnrepeated(label.text)) return false;
  const values = alike.map((record) => sortOf(foldedText(childElements(record).at(-1) ?? record)));
  const isPair = childElements(label.holder.parentNode).length === 2;
  return label.isCertain || namesField(label.text, field) || (isPair && new Set(values).size > 1);
}

/** The record, and the elements that stand where it does and are built as it is. */
function likeRecords(record: Scope, elements: readonly TreeNode[], inAnySection: boolean): TreeNode[] {
  const { root, rest = [] } = record;
  const line = lineOf(root);
  const outline = outlineOf([root, ...rest]);
  const isBuiltAlike = (other: TreeNode): boolean => outline.size > 3 && overlapOf(outline, outlineOf([other])) >= 0.5;
  const standsAlike = (other: TreeNode): boolean => {
    const otherLine = lineOf(other);
    return (
      otherLine.length === line.length &&
      otherLine.every((node, height) => {
        const own = line[height] as TreeNode;
        // Rows may differ in class, as odd and even ones do, but lists that differ are different lists.
        const areSiblings = node.nodeName === own.nodeName && node.parentNode === own.parentNode;
        if (node === own || isSameKind(own, node) || (inAnySection && height > 0 && areSiblings)) return true;
        return areSiblings && (/^(?:tr|li)$/.test(own.nodeName) || (height === 0 && isBuiltAlike(node)));
      })
    );
  };
  const kinds = elements.map(kindOf);
  return root.tree.named(root.queryName).filter((other) => {
    if (!standsAlike(other) || (root.nodeName === 'tr' && isHeadingOrTotal(other, root))) return false;
    const parts = [other, ...siblingsAfter(other, rest.length)];
    if (rest.length > 0 && !(isSameKind(root, other) && rest.every((part, at) => isSamePart(part, parts[at + 1]))))
      return false;
    const otherOutline = outlineOf(parts);
    const shown = kinds.filter((kind, index) => otherOutline.has(kind) || elements[index] === root).length;
    const overlap = overlapOf(outline, otherOutline);
    if (shown === kinds.length) return overlap >= 0.15;
    // A record may lack a field, or have it in other markup. What also lacks the link is rather a notice styled like one.
    return shown / kinds.length + overlap >= 0.75 && (hasLink(otherOutline) || !hasLink(outline));
  });
}

/** Whether a table's row spans cells where a record has several, or is the first and has words above all its numbers. */
function isHeadingOrTotal(row: TreeNode, record: TreeNode): boolean {
  const [cells, own] = [childElements(row), childElements(record)];
  if (cells.length < own.length && cells.some((cell) => cell.attribute('colspan'))) return true;
  const [first, ...others] = childElements(row.parentNode);
  const hasDigit = (node: TreeNode): boolean => /\d/.test(foldedText(node));
  return row === first && row !== record && others.length > 1 && !hasDigit(row) && others.every(hasDigit);
}

function hasLink(outline: ReadonlySet<string>): boolean {
  return [...outline].some((kind) => /^a(?:\.|$)/.test(kind));
}

/** The kinds of element that some parts of a page are built from. */
export function outlineOf(parts: readonly TreeNode[]): Set<string> {
  const [first] = parts;
  return new Set(parts.flatMap(elementsIn).map((element) => (element === first ? element.nodeName : kindOf(element))));
}

export function overlapOf(first: ReadonlySet<string>, second: ReadonlySet<string>): number {
  const shared = [...first].filter((kind) => second.has(kind)).length;
  return shared / (first.size + second.size - shared);
}

/** The list without some of its records on a page. */
export function listOfOnly(records: readonly TreeNode[], width: number): List | undefined {
  const [best] = listQueries(records[0] as TreeNode, records, []).sort(byCost);
  return best && { query: best.query, width };
}

/** A record may be wrapped several times. Any of its wrappers will do, so the one with the best name is taken. */
function bestList(record: Scope, alike: readonly TreeNode[], elements: readonly TreeNode[]) {
  const width = record.rest?.length ?? 0;
  const lists: (List & { cost: number })[] = [];
  let [root, level] = [record.root, alike];
  for (;;) {
    // A record that is the value's own element would leave no room for further fields.
    const cost = elements.includes(root) ? 3 : 0;
    lists.push(...listQueries(root, level, elements).map((list) => ({ ...list, width, cost: list.cost + cost })));
    const parents = new Set(level.map(({ parentNode }) => parentNode as TreeNode));
    if (width > 0 || parents.size < level.length) return lists.sort(byCost)[0];
    [root, level] = [root.parentNode as TreeNode, [...parents]];
  }
}

function listQueries(root: TreeNode, alike: readonly TreeNode[], elements: readonly TreeNode[]) {
  const wanted = new Set(alike);
  const judged = (query: string, cost: number, matches = elementsAt({ css: query }, root.tree.root)) => {
    const extra = matches.filter((match) => !wanted.has(match));
    const missed = wanted.size - matches.length + extra.length;
    const penalty = (missed > 0 ? 8 : 0) + (extra.length > 0 ? 6 : 0) + (30 * (missed + extra.length)) / wanted.size;
    return { query, cost: cost + penalty, pathCost: cost, matches, extra, missed };
  };
  const plain = pathsTo(root, { root: root.tree.root })
    .filter(({ css }) => css && !/:contains|:[\w-]+(?:\(\d+\))?$/.test(css))
    .slice(0, MOST_PATHS)
    .map(({ css, cost }) => judged(css as string, cost))
    .sort(byCost);
  // Every record is built from the same parts, but not every one has a link or an emphasis within them.
  const contents = elements
    .filter((element) => root.contains(element))
    .flatMap((element) =>
      lineOf(element, root)
        .slice(0, -1)
        .reverse()
        .flatMap((part, depth) =>
          [stepsOf(part).find(({ css }) => /^[.[]/.test(css)), tagStep(part)].flatMap((step) =>
            step ? { ...step, cost: step.cost + 2 * depth } : [],
          ),
        ),
    );
  const leastCost = plain[0]?.cost ?? 0;
  const narrowed = plain
    .filter(({ extra, missed, pathCost }) => extra.length > 0 && missed === 0 && pathCost + 1 < leastCost)
    .slice(0, 4)
    .flatMap(({ query, pathCost, matches, extra }) =>
      [
        ...contents.map(({ css, cost }) => ({ css: `:has(${css})`, cost: 0.5 + 0.3 * cost })),
        ...exclusionsOf(extra[0] as TreeNode, alike.slice(0, 50)),
        ...(root.nodeName === 'tr' ? WITHOUT_HEADING_OR_TOTAL : []),
      ]
        .filter(({ cost }) => pathCost + cost < leastCost)
        .map(({ css, cost }) =>
          judged(
            query + css,
            pathCost + cost,
            matches.filter((match) => meets(match, css)),
          ),
        ),
    );
  return [...plain, ...narrowed].map(({ query, cost }) => ({ query, cost }));
}
