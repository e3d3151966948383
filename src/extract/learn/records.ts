import { oncePer } from '../../util/lazy.js';
import { isHeading } from '../dom/search.js';
import { inDocumentOrder, type TreeNode } from '../dom/tree.js';
import { ancestryOf, isSameKind, kindOf, outlineOf, overlapOf, stemsOf, tagOf } from './kinds.js';
import { childElements, elementsIn, lineOf, type Scope, textLength } from './places.js';
import { oneList } from './sections.js';
import { classesOf } from './steps.js';
import { isOtherKindOfRow } from './tables.js';
import { wordsOf } from './values.js';

export const MOST_SIBLINGS_IN_A_RECORD = 3;
/** In levels below its record. */
const DEEPEST_VALUE = 25;

export function siblingsAfter(element: TreeNode, count: number): TreeNode[] {
  const found: TreeNode[] = [];
  for (let node = element.nextSibling; node && found.length < count; node = node.nextSibling)
    if (node.nodeName !== '') found.push(node);
  return found;
}

/** The record of an element and so many of the siblings after it. */
export function recordFrom(root: TreeNode, width = 0): Scope {
  return { root, rest: siblingsAfter(root, width) };
}

/** What may be the record that holds an element, smallest first: each ancestor, alone or with its neighbours. */
export function* recordsAround(element: TreeNode): Iterable<Scope> {
  for (const node of lineOf(element).slice(0, DEEPEST_VALUE)) {
    if (/^(?:html|head|body|main)$/.test(node.nodeName) || node.parentNode?.nodeName === 'head') return;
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

/** Whether two elements share a class or, if they have none, their parents do. */
function isNamedAlike(first: TreeNode, second: TreeNode): boolean {
  const height = stemsOf(first).length > 0 ? 0 : 1;
  const [named, other] = [lineOf(first)[height], lineOf(second)[height]];
  return isSameKind(first, second) && named !== undefined && stemsOf(named).length > 0 && isSameKind(named, other);
}

/** Whether two boxes have ids that tell them apart by what they hold, as `#flags` and `#parameters` do. A chapter's id does not. */
function areOtherSections(first: TreeNode, second: TreeNode): boolean {
  const [own, other] = [first, second].map((node) => {
    const isBox = /^(?:div|ul|table)$/.test(node.nodeName) && !/sect/.test(node.attribute('class') ?? '');
    return wordsOf((isBox && /^[a-z_-]{3,20}$/i.exec(node.attribute('id') ?? '')?.[0]) || '');
  }) as [string[], string[]];
  return own.length > 0 && other.length > 0 && !own.some((word) => other.includes(word));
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
  const named = [...holders, ...elements].filter((node) => isHeading(node) || classesOf(node).length > 0).map(kindOf);
  const isNamedWithin = (other: ReadonlySet<string>): boolean =>
    holders.filter((holder) => classesOf(holder).length > 0 && other.has(kindOf(holder))).length > 1;
  const likenessOf = (other: TreeNode) => {
    const otherOutline = outlineOf([other, ...siblingsAfter(other, rest.length)]);
    const lacksLink = hasLink(outline) && !hasLink(otherOutline) && !isNamedWithin(otherOutline);
    const wanted = isSameKind(root, other) && !lacksLink ? kinds : elements.map(kindOf);
    const shown = wanted.filter((kind, index) => otherOutline.has(kind) || elements[index] === root).length;
    const isPart =
      named.some((kind) => otherOutline.has(kind)) &&
      hasLink(otherOutline) &&
      2 * [...otherOutline].filter((kind) => outline.has(kind)).length >= otherOutline.size;
    return { share: shown / kinds.length, overlap: overlapOf(outline, otherOutline), lacksLink, isPart };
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
        if (node !== own && height > 0 && !inAnySection && areOtherSections(own, node)) return false;
        const areColumns = height > 0 && areSiblings && kindOf(own) === kindOf(node);
        if (node === own || isSameKind(own, node) || areColumns || (inAnySection && height > 0 && areSiblings))
          return true;
        if (!areSiblings) return false;
        return (
          /^(?:tr|li)$/.test(own.nodeName) || (height === 0 && outline.size > 3 && likenessOf(node).overlap >= 0.5)
        );
      })
    );
  };
  const [near, far, partial, plainer]: [TreeNode[], TreeNode[], TreeNode[], TreeNode[]] = [[], [], [], []];
  const partCount = (node: TreeNode): number => childElements(node).filter((part) => textLength(part) > 0).length;
  for (const other of elementsIn(root.tree.root).filter((node) => tagOf(node) === tagOf(root))) {
    const isNear = standsAlike(other);
    if (!(isNear || isNamedAlike(root, other))) continue;
    if (root.nodeName === 'tr' && isOtherKindOfRow(other, root)) continue;
    const parts = siblingsAfter(other, rest.length);
    if (rest.length > 0 && !(isSameKind(root, other) && rest.every((part, at) => isSamePart(part, parts[at]))))
      continue;
    const { share, overlap, lacksLink, isPart } = likenessOf(other);
    // A record may lack a field, or have it in other markup. What also lacks the link is rather a notice styled like one.
    if (isNear && (share === 1 ? overlap >= 0.15 : share + overlap >= 0.75 && !lacksLink)) near.push(other);
    // A product may have no price at all.
    else if (isNear && isPart && stemsOf(root).length > 0 && isSameKind(root, other)) near.push(other);
    else if (!isNear && share >= 0.5 && share + overlap >= 1.4 && overlap >= 0.5 && outline.size > 3) far.push(other);
    else if (share >= 0.5 && isSameKind(root, other) && !lacksLink) partial.push(other);
    if (
      isNear &&
      near.at(-1) !== other &&
      isSameKind(root, other) &&
      partCount(other) === partCount(root) &&
      partCount(root) > 1
    )
      plainer.push(other);
  }
  // Notices are few. Where many lack what the example has, such as a link, it is the example that is special.
  if (plainer.length > 1 && 2 * plainer.length >= near.length) for (const other of plainer) near.push(other);
  // An element that has the values only by holding records is their wrapper, and no parent of replies.
  const [isNear, isLike] = [new Set(near), new Set([...near, ...far])];
  const hasOwnValues = oncePer((other: TreeNode): boolean => {
    const parts = elementsIn(other);
    const wrappers = new Set(parts.flatMap((part) => (part !== other && isLike.has(part) ? lineOf(part, other) : [])));
    const own = parts.filter((part) => !wrappers.has(part) && part.closest((node) => isLike.has(node)) === other);
    return (
      own.length === parts.length ||
      2 * kinds.filter((kind) => own.some((node) => kindOf(node) === kind && textLength(node) > 0)).length >
        kinds.length
    );
  });
  const isInWrapper = (other: TreeNode): boolean =>
    lineOf(other).some((node) => isNear.has(node) && !hasOwnValues(node));
  const elsewhere = far.filter((other) => hasOwnValues(other) && !isInWrapper(other));
  const members = inAnySection ? inDocumentOrder([...near, ...elsewhere]) : oneList(root, near, elsewhere);
  const routes = new Set(members.map(ancestryOf));
  return { members, irregular: partial.filter((other) => routes.has(ancestryOf(other))) };
}

function hasLink(outline: ReadonlySet<string>): boolean {
  return [...outline].some((kind) => /^a(?:\.|$)/.test(kind));
}
