import { nameWords } from '../dom/names.js';
import { collapseSpace, foldedText, isUnread } from '../dom/text.js';
import { ELEMENT, TEXT, type Tree, type TreeNode } from '../dom/tree.js';
import { distanceTo, LONGEST_CONVERTED_TEXT, priceAlone, type Value, wordsOf } from './values.js';

/** How a value is read from an element. With no member, it is all of the element's text. */
export interface Reading {
  attribute?: string;
  /** The XPath from the element to one piece of text: its own, or that which follows it. */
  piece?: string;
  /** The value is only what follows this. */
  after?: string;
  /** How often `after` stands before the value, if more than once. */
  times?: number;
  /** The value is only what precedes this. */
  before?: string;
}

/** Somewhere that a page has a value. */
export interface Place {
  element: TreeNode;
  reading: Reading;
  /** How far the text there is from the value. */
  distance: number;
}

/** What a query is run on: a page's root, or a record of a list. */
export interface Scope {
  root: TreeNode;
  /** The siblings after a record that belong to it, as a `<dd>` does to its `<dt>`. */
  rest?: readonly TreeNode[];
}

/** Reads the bare text after a label or an icon. */
export const NEXT_TEXT = 'following-sibling::text()[1]';
/** The most text around a value that a query cuts off. */
const LONGEST_CUT = 80;
const MOST_SEPARATORS = 3;
const NUMBER_AND_SIGN = /\p{Sc}?\d+(?:[.,]\d+)*(?: ?\p{Sc}(?!\d))?/gu;
const UNREAD_ATTRIBUTE = /^(?:style|on\w+|width|height|tabindex|colspan|rowspan|size|maxlength|d|x|y|viewBox)$/;

const textLengths = new WeakMap<Tree, Uint32Array>();

/** How many characters an element shows, spaces aside. It spares building the text of every large element. */
export function textLength({ tree, order }: TreeNode): number {
  let lengths = textLengths.get(tree);
  if (!lengths) {
    lengths = new Uint32Array(tree.nodes.length);
    for (const node of tree.nodes.toReversed()) {
      if (node.nodeType === TEXT) lengths[node.order] = node.nodeValue.replace(/\s+/g, '').length;
      if (isUnread(node)) lengths[node.order] = 0;
      const parent = node.parentNode?.order;
      if (parent !== undefined) lengths[parent] = (lengths[parent] as number) + (lengths[node.order] as number);
    }
    textLengths.set(tree, lengths);
  }
  return lengths[order] as number;
}

const texts = new WeakMap<TreeNode, string>();

/** Remembered, since each value is looked for in every short text of a page. */
function shortText(node: TreeNode): string {
  const text = texts.get(node) ?? foldedText(node);
  texts.set(node, text);
  return text;
}

export function elementsIn({ tree, order, end }: TreeNode): TreeNode[] {
  return tree.nodes.slice(order, end + 1).filter((node) => node.nodeType === ELEMENT && !isUnread(node));
}

export function childElements(parent: TreeNode | null): TreeNode[] {
  return parent?.children().filter((node) => node.nodeType === ELEMENT) ?? [];
}

/** The element and those around it, innermost first, up to and including `top`. */
export function lineOf(element: TreeNode, top?: TreeNode): TreeNode[] {
  const line: TreeNode[] = [];
  for (let node: TreeNode | null = element; node?.nodeType === ELEMENT; node = node.parentNode) {
    line.push(node);
    if (node === top) break;
  }
  return line;
}

/** Every place in a scope that has the value, as it is or before a conversion. */
export function placesOf(value: Value, { root, rest = [] }: Scope): Place[] {
  const distanceOf = distanceTo(value);
  const written = collapseSpace(String(value));
  // A number, a date or a link may be shorter on the page than it is as a value.
  const shortest = /^https?:|\d/.test(written) && written.length <= LONGEST_CONVERTED_TEXT ? 1 : written.length / 3;
  const places: Place[] = [];
  const isNumber = priceAlone(written) !== undefined;
  /** How a text writes the value. A converted number is cut out only where other numbers would hide it. */
  const spellingsIn = (text: string): string[] => {
    const numbers = (isNumber && text.length <= LONGEST_CUT && text.match(NUMBER_AND_SIGN)) || [];
    const converted = numbers.length > 1 ? numbers.filter((one) => distanceOf(one, root.tree) !== undefined) : [];
    return text !== written && text.includes(written) ? [written, ...converted] : converted;
  };
  const look = (element: TreeNode, text: string, readings: Reading[], mayCut: boolean): void => {
    const distance = distanceOf(text, root.tree);
    const cuts = mayCut && distance !== 0 ? spellingsIn(text).flatMap((spelling) => cutsTo(spelling, text)) : [];
    for (const reading of readings) {
      if (distance !== undefined) places.push({ element, reading, distance });
      for (const cut of cuts) places.push({ element, reading: { ...reading, ...cut }, distance: 0 });
    }
  };
  for (const element of [root, ...rest].flatMap(elementsIn)) {
    const length = textLength(element);
    if (length >= shortest && length <= written.length + LONGEST_CUT) {
      // Where a child has the value and more, the cut is made there.
      const text = shortText(element);
      const hasMore = (inner: string): boolean => spellingsIn(inner).length > 0;
      look(element, text, [{}], hasMore(text) && !childElements(element).map(shortText).some(hasMore));
    }
    const pieces = element.children().filter((node) => node.nodeType === TEXT && textLength(node) > 0);
    for (const [index, node] of pieces.entries()) {
      if (textLength(node) < shortest || textLength(node) > written.length + LONGEST_CUT) continue;
      const positions = [String(index + 1), ...(index === pieces.length - 1 ? ['last()'] : [])];
      const readings = positions.map((position) => ({ piece: `text()[normalize-space()][${position}]` }));
      look(element, shortText(node), readings, textLength(node) < length);
      const label = node.previousSibling;
      if (label?.nodeType === ELEMENT) look(label, shortText(node), [{ piece: NEXT_TEXT }], false);
    }
    for (const { name, value: text } of element.attrs)
      if (!UNREAD_ATTRIBUTE.test(name) && /^[a-z][\w-]*$/.test(name))
        look(element, text, [{ attribute: name }], written.length > 2);
  }
  return places;
}

/** The words or signs on either side of a value within a text, as in "SKU: AB-12 (new)". */
function cutsTo(value: string, text: string): Pick<Reading, 'after' | 'times' | 'before'>[] {
  const start = text.length - value.length <= LONGEST_CUT ? text.indexOf(value) : -1;
  if (start < 0) return [];
  const [head, tail] = [text.slice(0, start), text.slice(start + value.length)];
  if (/[\p{L}\p{N}]$|\d[.,]$/u.test(head) || /^[\p{L}\p{N}]|^[.,]\d/u.test(tail)) return [];
  // A long value that runs on is the start of a text, not a field within it.
  if (wordsOf(value).length > 4 && /^[.,;]? \p{L}/u.test(tail)) return [];
  // The word next to the value may be a label or may be another value, so the signs alone are tried too.
  const afters = [/[^\p{L}\p{N}]+$/u, /\p{L}+[^\p{L}\p{N}]+$/u, /\p{L}+ \p{L}+ ?: ?$/u].map(
    (end) => end.exec(head)?.[0],
  );
  const befores = [/^ ?[^\p{L}\p{N} ]|^ /u, /^ \p{L}+/u].map((start) => start.exec(tail)?.[0]);
  const usable = (cuts: (string | undefined)[], side: string): (string | undefined)[] =>
    side === '' ? [undefined] : cuts.filter((cut) => cut !== undefined);
  return usable(afters, head).flatMap((after) => {
    const times = after === undefined ? 1 : head.split(after).length - 1;
    // To count spaces would be to count words, which differ from page to page.
    if (times > (/[^\p{L}\p{N} .,]/u.test(after ?? '') ? MOST_SEPARATORS : 1)) return [];
    return usable(befores, tail)
      .filter((before) => !before || !value.includes(before))
      .map((before) => ({ after, times, before }));
  });
}

/** A short text just before a value, which may say what the value is. */
export interface Label {
  element: TreeNode;
  text: string;
  /** The label's next sibling, which is or holds the value's element. */
  holder: TreeNode;
  /** Whether the markup or a colon shows it to be a label. Otherwise it may be another value. */
  isCertain: boolean;
}

export function isLabel(element: TreeNode): boolean {
  const isNamedSo = /^(?:dt|th|label)$/.test(element.nodeName) || /\b(?:label|key)\b/.test(nameWords(element));
  return isNamedSo || /[:：]$/.test(foldedText(element));
}

export function labelOf(element: TreeNode, top?: TreeNode): Label | undefined {
  for (const holder of lineOf(element, top).slice(0, 4)) {
    if (holder === top) break;
    let before = holder.previousSibling;
    while (before && textLength(before) === 0) before = before.previousSibling;
    if (!before) continue;
    const text = before.nodeType === ELEMENT && textLength(before) <= 40 ? foldedText(before) : '';
    if (!/\p{L}/u.test(text) || /\d\d/.test(text) || text === foldedText(element)) continue;
    return { element: before, text, holder, isCertain: isLabel(before) };
  }
  return undefined;
}
