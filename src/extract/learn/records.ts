import { oncePer } from '../../util/lazy.js';
import { groupBy } from '../../util/maps.js';
import { nameWords } from '../dom/names.js';
import { isHeading } from '../dom/search.js';
import { foldedText } from '../dom/text.js';
import type { TreeNode } from '../dom/tree.js';
import { kindOf, nameOf } from './likeness.js';
import { isAside, isUnseen } from './look-alikes.js';
import { areNested, childElements, elementsIn, lineOf, type Scope, textLength, textOf } from './places.js';
import { classesOf, stemOf } from './steps.js';
import { isOtherKindOfRow } from './tables.js';

export const MOST_SIBLINGS_IN_A_RECORD = 3;
const SHOWCASE_NAME =
  /\b(?:clipped|sr only|visually hidden|carousel|slider|swiper|slick|splide|owl|popular|trending|sponsored|promo\w*)\b/;
const SHOWCASE_HEADING = /\b(?:also (?:like|bought|viewed)|related|recommended|similar|recently viewed)\b/i;
/** More text between two groups of records makes them two lists. */
const LONGEST_GAP = 200;
const MOST_WRAPPERS = 3;

export function siblingsAfter(element: TreeNode, count: number): TreeNode[] {
  const found: TreeNode[] = [];
  for (let node = element.nextSibling; node && found.length < count; node = node.nextSibling)
    if (node.nodeName !== '') found.push(node);
  return found;
}

/** What may be the record that holds an element, smallest first: each ancestor, alone or with its neighbours. */
export function* recordsAround(element: TreeNode): Iterable<Scope> {
  for (const node of lineOf(element)) {
    if (/^(?:html|head|body|main)$/.test(node.nodeName)) return;
    yield { root: node };
    const siblings = childElements(node.parentNode);
    const index = siblings.indexOf(node);
    for (let width = 1; width <= MOST_SIBLINGS_IN_A_RECORD; width++) {
      for (let first = index; first >= Math.max(0, index - width); first--) {
        const [root, ...rest] = siblings.slice(first, first + width + 1);
        if (!root || textLength(root) === 0 || rest.length < width) continue;
        if (rest.some((other) => isSameKind(root, other))) continue;
        // Where the parent holds no second such run, the parent is the record.
        const repeats = (other: TreeNode, at: number): boolean =>
          Math.abs(at - first) > width &&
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

/** Whether two elements share a class or, if they have none, their parents do. */
function isNamedAlike(first: TreeNode, second: TreeNode): boolean {
  const height = stemsOf(first).length > 0 ? 0 : 1;
  const [named, other] = [lineOf(first)[height], lineOf(second)[height]];
  return isSameKind(first, second) && named !== undefined && stemsOf(named).length > 0 && isSameKind(named, other);
}

/** A later part of a record may have a class that the others lack, as a first or last one often does. */
function isSamePart(first: TreeNode, second: TreeNode | undefined): boolean {
  if (first.nodeName !== second?.nodeName) return false;
  return isSameKind(first, second) || stemsOf(first).length === 0 || stemsOf(second).length === 0;
}

/** The first elements of the records that are like one. */
export interface Alike {
  /** Those of its list. */
  members: TreeNode[];
  /** Those that stand in its list and are named like it, but are built otherwise. They may be records or notices. */
  irregular: TreeNode[];
}

/** `elements` hold the record's values. */
export function likeRecords(record: Scope, elements: readonly TreeNode[], inAnySection = false): Alike {
  const { root, rest = [] } = record;
  const outline = outlineOf([root, ...rest]);
  // A value's own element may be an emphasis or a link, which other records lack.
  const holders = elements.map((element) => {
    const own = lineOf(element).filter((node) => !node.contains(root) && textLength(node) === textLength(element));
    return own.find((node) => classesOf(node).length > 0) ?? own.at(-1) ?? element;
  });
  const kinds = holders.map(kindOf);
  const isNamedWithin = (other: ReadonlySet<string>): boolean =>
    holders.filter((holder) => classesOf(holder).length > 0 && other.has(kindOf(holder))).length > 1;
  const likenessOf = (other: TreeNode) => {
    const otherOutline = outlineOf([other, ...siblingsAfter(other, rest.length)]);
    const lacksLink = hasLink(outline) && !hasLink(otherOutline) && !isNamedWithin(otherOutline);
    const wanted = isSameKind(root, other) && !lacksLink ? kinds : elements.map(kindOf);
    const shown = wanted.filter((kind, index) => otherOutline.has(kind) || elements[index] === root).length;
    return { share: shown / kinds.length, overlap: overlapOf(outline, otherOutline), lacksLink };
  };
  const line = lineOf(root);
  const standsAlike = (other: TreeNode): boolean => {
    const otherLine = lineOf(other);
    return (
      otherLine.length === line.length &&
      otherLine.every((node, height) => {
        const own = line[height] as TreeNode;
        // Rows may differ in class, as odd and even ones do, but lists that differ are different lists.
        const areSiblings = node.nodeName === own.nodeName && node.parentNode === own.parentNode;
        if (node === own || isSameKind(own, node) || (inAnySection && height > 0 && areSiblings)) return true;
        if (!areSiblings) return false;
        return (
          /^(?:tr|li)$/.test(own.nodeName) || (height === 0 && outline.size > 3 && likenessOf(node).overlap >= 0.5)
        );
      })
    );
  };
  const [near, far, partial]: [TreeNode[], TreeNode[], TreeNode[]] = [[], [], []];
  for (const other of root.tree.named(root.queryName)) {
    const isNear = standsAlike(other);
    if (!(isNear || isNamedAlike(root, other))) continue;
    if (root.nodeName === 'tr' && isOtherKindOfRow(other, root)) continue;
    const parts = siblingsAfter(other, rest.length);
    if (rest.length > 0 && !(isSameKind(root, other) && rest.every((part, at) => isSamePart(part, parts[at]))))
      continue;
    const { share, overlap, lacksLink } = likenessOf(other);
    // A record may lack a field, or have it in other markup. What also lacks the link is rather a notice styled like one.
    if (isNear && (share === 1 ? overlap >= 0.15 : share + overlap >= 0.75 && !lacksLink)) near.push(other);
    else if (!isNear && share === 1 && overlap >= 0.5 && outline.size > 3) far.push(other);
    else if (share >= 0.5 && isSameKind(root, other) && !lacksLink) partial.push(other);
  }
  // An element that has the values only by holding records is their wrapper, and no parent of replies.
  const [isNear, isLike] = [new Set(near), new Set([...near, ...far])];
  const hasOwnValues = oncePer((other: TreeNode): boolean => {
    const parts = elementsIn(other);
    const own = parts.filter((part) => part.closest((node) => isLike.has(node)) === other);
    return (
      own.length === parts.length ||
      kinds.every((kind) => own.some((node) => kindOf(node) === kind && textLength(node) > 0))
    );
  });
  const isInWrapper = (other: TreeNode): boolean =>
    lineOf(other).some((node) => isNear.has(node) && !hasOwnValues(node));
  const shown = withoutShowcases(root, [...near, ...far.filter((other) => hasOwnValues(other) && !isInWrapper(other))]);
  const others = shown.filter((other) => !isNear.has(other));
  const members = withAdjoining(
    withThreads(
      shown.filter((other) => isNear.has(other)),
      others,
    ),
    others,
  );
  const routeOf = (node: TreeNode): string => String(lineOf(node).map(kindOf));
  const routes = new Set(members.map(routeOf));
  return { members, irregular: partial.filter((other) => routes.has(routeOf(other))) };
}

/** With the replies to some records and what those reply to, at any depth. A reply lies in its parent or in its parent's wrapper. */
function withThreads(records: readonly TreeNode[], others: readonly TreeNode[]): TreeNode[] {
  const all = [...records, ...others];
  for (let height = 0; height <= MOST_WRAPPERS; height++) {
    const wrapperOf = (record: TreeNode): TreeNode | undefined => lineOf(record)[height];
    const wrappers = groupBy(all, wrapperOf);
    const topOf = (record: TreeNode): TreeNode | undefined => {
      const [own, ...around] = lineOf(record).slice(height);
      return around.findLast((node) => wrappers.get(node)?.length === 1 && isSameKind(node, own)) ?? own;
    };
    if (wrappers.size < all.length) break;
    const threads = groupBy(all, topOf);
    if (records.every((record) => threads.get(topOf(record))?.length === 1)) continue;
    const lists = new Set(records.map((record) => topOf(record)?.parentNode));
    return all.filter((record) => records.includes(record) || lists.has(topOf(record)?.parentNode));
  }
  return [...records];
}

/** Less those in a carousel, an aside or a copy for other screens, unless the example is there too. */
function withoutShowcases(example: TreeNode, records: readonly TreeNode[]): TreeNode[] {
  const ownLine = lineOf(example);
  const isShowcase = (node: TreeNode): boolean =>
    isAside(node) || isUnseen(node) || SHOWCASE_NAME.test(nameWords(node));
  const isOwnKind = (node: TreeNode): boolean => ownLine.some((own) => isSameKind(own, node) && isShowcase(own));
  const sectionOf = sectionsOf(records);
  const sections = groupBy(records, sectionOf);
  const own = sections.get(sectionOf(example)) ?? [];
  const ownTexts = new Set(own.map(textOf));
  const kept = [...sections.values()].flatMap((section) => {
    const isCopy = section !== own && section.filter((one) => ownTexts.has(textOf(one))).length > section.length / 2;
    return isCopy ? [] : section;
  });
  const isInRecord = (node: TreeNode): boolean => records.some((record) => record.contains(node));
  return kept.filter((record) => {
    const apart = lineOf(record).filter((node) => !node.contains(example) && isSection(node, records));
    const heading = apart.at(-1)?.find(isHeading);
    if (heading && !apart.includes(record) && SHOWCASE_HEADING.test(foldedText(heading)) && !isInRecord(heading))
      return false;
    return !apart.some((node) => isShowcase(node) && !isOwnKind(node));
  });
}

const sharedBy = oncePer((records: readonly TreeNode[]) => {
  const byAncestor = groupBy(
    records.flatMap((record) => lineOf(record).slice(1)),
    (node) => node,
  );
  return new Set([...byAncestor].flatMap(([node, { length }]) => (length > 1 ? node : [])));
});

/** Whether an element is more than the wrapper of one record, whose classes may be those of its category or its stock. */
function isSection(node: TreeNode, records: readonly TreeNode[]): boolean {
  return /^(?:aside|nav|footer)$/.test(node.nodeName) || sharedBy(records).has(node);
}

/** Names the part of a page that each of its records is in. */
export function sectionsOf(records: readonly TreeNode[]): (record: TreeNode) => string {
  return (record) => String(lineOf(record).flatMap((node) => (isSection(node, records) ? nameOf(node) : [])));
}

/** A list may go on in another container, as after its featured records. A heading between would start another list. */
function withAdjoining(records: readonly TreeNode[], others: readonly TreeNode[]): TreeNode[] {
  const all = [...records, ...others.filter((other) => !records.some((record) => areNested(record, other)))];
  all.sort((first, second) => first.order - second.order);
  const kept = new Set(records);
  const wrapperOf = (record: TreeNode): TreeNode =>
    lineOf(record).findLast((node) => !sharedBy(all).has(node)) ?? record;
  for (const inTurn of [all, all.toReversed()]) {
    for (const [index, record] of inTurn.entries()) {
      const last = inTurn[index - 1];
      if (!last || kept.has(record) || !kept.has(last)) continue;
      if (record.parentNode === last.parentNode || areAdjoining(wrapperOf(last), wrapperOf(record))) kept.add(record);
    }
  }
  return all.filter((record) => kept.has(record));
}

function areAdjoining(one: TreeNode, other: TreeNode): boolean {
  const [first, second] = one.order < other.order ? [one, other] : [other, one];
  const between = first.tree.nodes
    .slice(first.end + 1, second.order)
    .filter(
      (node) => !node.contains(second) && !lineOf(node).some((around) => !around.contains(first) && isAside(around)),
    );
  const outermost = between.filter(({ parentNode }) => parentNode?.contains(first) || parentNode?.contains(second));
  return !between.some(isHeading) && outermost.reduce((sum, node) => sum + textLength(node), 0) <= LONGEST_GAP;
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
