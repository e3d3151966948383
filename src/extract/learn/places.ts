import { lazy, oncePer } from '../../util/lazy.js';
import { getOrAdd } from '../../util/maps.js';
import { nameWords } from '../dom/names.js';
import { collapseSpace, foldedText, isUnread, readableText } from '../dom/text.js';
import { ELEMENT, TEXT, type Tree, type TreeNode } from '../dom/tree.js';
import { gridOf } from '../formats/markdown-table.js';
import { distanceTo, ISO_DAY, priceAlone, type Value, wordsOf } from './values.js';

/** How a value is read from an element. With no member, it is all of the element's text. */
export interface Reading {
  attribute?: string;
  /** Read in place of `attribute` where an element has it, as an image that is not yet loaded has `data-src`. */
  lazyAttribute?: string;
  /** The XPath from the element to one piece of text: its own, or that which follows it. */
  piece?: string;
  /** The value is only what follows this. */
  after?: string;
  /** How often `after` stands before the value, if more than once. */
  times?: number;
  /** The value is only what precedes this. */
  before?: string;
  /** Whether a text that lacks `after` or `before` is the value as it stands. */
  isCutOptional?: boolean;
}

type Cut = Pick<Reading, 'after' | 'times' | 'before'>;

export function isCut({ after, before }: Reading): boolean {
  return (after ?? before) !== undefined;
}

export function readsWholeText({ reading }: Place): boolean {
  return Object.keys(reading).length === 0;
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
const SHORT_TEXT = 400;
export const LONGEST_TEXT = 20_000;
/** A label has no figures, unless as in "ISBN-13:". */
export const LABEL_WORDS = /^\p{L}(?:\D{1,40}|\p{Lu}+-?\d\d? ?:?)$/u;
/** "Author:" may be "Authors:" on another page, and "Categories" may be "Category". */
export const ENDING = /(?<=\p{L}{3})(?:ies|y|s)?\s?:?$/u;
const MOST_WRAPPERS = 8;
const MOST_SEPARATORS = 3;
const NUMBER_AND_SIGN = /\p{Sc}?\d+(?:[.,]\d+)*(?: ?\p{Sc}(?!\d))?/gu;
const DATE =
  /(?:\d\d?(?:st|nd|rd|th|\.)? \p{L}{3,}\.?|\p{L}{3,}\.? \d\d?(?:st|nd|rd|th)?),? \d{4}|\d\d?[./]\d\d?[./]\d{4}/gu;
/** Such a word beside a value differs on other pages. */
const DAY_OR_MONTH =
  /\b(?:(?:Mon|Tues?|Wed(?:nes)?|Thu(?:rs)?|Fri|Sat(?:ur)?|Sun)(?:day)?|Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|(?:Sept?|Nov|Dec)(?:ember)?|Oct(?:ober)?|[AP]M)\b/;
const UNREAD_ATTRIBUTE = /^(?:style|on\w+|width|height|tabindex|colspan|rowspan|size|maxlength|d|x|y|viewBox)$/;

const textLengths = oncePer(({ nodes }: Tree) => {
  const lengths = new Uint32Array(nodes.length);
  for (const node of nodes.toReversed()) {
    if (node.nodeType === TEXT) lengths[node.order] = node.nodeValue.replace(/\s+/g, '').length;
    if (isUnread(node)) lengths[node.order] = 0;
    const parent = node.parentNode?.order;
    if (parent !== undefined) lengths[parent] = (lengths[parent] as number) + (lengths[node.order] as number);
  }
  return lengths;
});

/** How many characters an element shows, spaces aside. It spares building the text of every large element. */
export function textLength({ tree, order }: TreeNode): number {
  return textLengths(tree)[order] as number;
}

/** What `::text` gives. */
export const textOf = oncePer(foldedText);

/** An element's text as queries compare it, which keeps a no-break space and puts none between blocks. */
export const comparedText = oncePer((element: TreeNode) => readableText(element, '').replace(/[ \t\r\n]+/g, ' '));

/** Some words of an element's folded text, with the spaces that a query must ask for there. */
export function asCompared(words: string, element: TreeNode): string {
  const text = comparedText(element);
  if (!/[^\S ]/.test(text)) return words;
  const pattern = words.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replaceAll(' ', '\\s+');
  return new RegExp(pattern).exec(text)?.[0] ?? words;
}

export function elementsIn({ tree, order, end }: TreeNode): TreeNode[] {
  return tree.nodes.slice(order, end + 1).filter((node) => node.nodeType === ELEMENT && !isUnread(node));
}

const childrenOf = oncePer((parent: TreeNode) => parent.children().filter((node) => node.nodeType === ELEMENT));

export function childElements(parent: TreeNode | null): readonly TreeNode[] {
  return parent ? childrenOf(parent) : [];
}

const columnsOf = oncePer((table: TreeNode) => {
  const grid = table.find((node) => node.attribute('rowspan') !== undefined) ? gridOf(table) : undefined;
  return new Map(grid?.flatMap((cells) => cells.map((cell, column) => [cell, column])));
});

/** A cell's column, if its table has cells that span rows. It then differs from the cell's place in its row. */
export function spannedColumnOf(cell: TreeNode): number | undefined {
  const table = cell.closest(({ nodeName }) => nodeName === 'table');
  return table && columnsOf(table).get(cell);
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

/** The outermost element that shows no more text than this one. */
export function outermostOf(element: TreeNode): TreeNode | undefined {
  return lineOf(element).findLast((node) => textLength(node) === textLength(element));
}

export function areNested(first: TreeNode, second: TreeNode): boolean {
  return first.contains(second) || second.contains(first);
}

export function partsOf({ root, rest = [] }: Scope): TreeNode[] {
  return [root, ...rest];
}

/** A query that goes on to a record's siblings may reach those of the next record. */
export function isIn({ root, rest = [] }: Scope, element: TreeNode): boolean {
  return root.contains(element) || rest.some((part) => part.contains(element));
}

/** Whether an element only wraps a text that is far below it, so that there are enough better places for it. */
function isFarWrapper(element: TreeNode): boolean {
  let inner: TreeNode | undefined = element;
  for (let depth = 0; inner && depth <= MOST_WRAPPERS; depth++)
    inner = childElements(inner).find((child) => textLength(child) === textLength(element));
  return inner !== undefined;
}

/** Each text that a query could read on a page, once, with where it is. Hundreds of values may be looked for there. */
function textsOf({ root }: Tree, longest: number): Map<string, Omit<Place, 'distance'>[]> {
  const texts = new Map<string, Omit<Place, 'distance'>[]>();
  const add = (text: string, element: TreeNode, reading: Reading): void =>
    void getOrAdd(texts, text, () => []).push({ element, reading });
  for (const element of elementsIn(root)) {
    if (textLength(element) > 0 && textLength(element) <= longest && !isFarWrapper(element))
      add(textOf(element), element, {});
    const pieces = element.children().filter((node) => node.nodeType === TEXT && textLength(node) > 0);
    for (const [index, node] of pieces.entries()) {
      const text = foldedText(node);
      const lead = pieces.length > 1 && leadingLabel(text);
      const positions = [index + 1, ...(index === pieces.length - 1 ? ['last()'] : [])];
      // Labelled lines come and go, so their positions say nothing.
      const tests = lead
        ? [`[starts-with(normalize-space(), "${asCompared(lead, node)}")]`]
        : positions.map((position) => `[normalize-space()][${position}]`);
      for (const test of tests) add(text, element, { piece: `text()${test}` });
      if (node.previousSibling?.nodeType === ELEMENT) add(text, node.previousSibling, { piece: NEXT_TEXT });
    }
    for (const { name, value } of element.attrs)
      if (!UNREAD_ATTRIBUTE.test(name) && /^[a-z][\w-]*$/.test(name))
        add(collapseSpace(value), element, { attribute: name });
  }
  return texts;
}

const searches = oncePer((tree: Tree) => ({
  shortTexts: textsOf(tree, SHORT_TEXT),
  allTexts: lazy(() => textsOf(tree, LONGEST_TEXT)),
  found: new Map<Value, Place[]>(),
}));

/** Whether an element or an attribute has just this short text. */
export function hasText(tree: Tree, text: string): boolean {
  return searches(tree).shortTexts.has(text);
}

/** Every place in a scope that has the value, as it is or before a conversion. */
export function placesOf(value: Value, scope: Scope): Place[] {
  const { tree } = scope.root;
  const places = getOrAdd(searches(tree).found, value, () => placesOnPage(value, tree));
  return places.filter(({ element }) => isIn(scope, element));
}

function placesOnPage(value: Value, tree: Tree): Place[] {
  const distanceOf = distanceTo(value);
  const written = collapseSpace(String(value));
  const spelling = priceAlone(written) ? NUMBER_AND_SIGN : ISO_DAY.test(written) ? DATE : undefined;
  /** How a longer text writes the value. A number is cut out with its currency's sign. */
  const spellingsIn = (text: string): string[] => {
    const parts = (spelling && text.length <= LONGEST_CUT && text.match(spelling)) || [];
    const converted = parts.filter((part) => distanceOf(part, tree) !== undefined);
    const isAsWritten = text.includes(written) && !converted.some((part) => part.includes(written));
    return [...(isAsWritten ? [written] : []), ...converted].filter((part) => part !== text);
  };
  const mayCut = (element: TreeNode, { attribute, piece }: Reading, text: string): boolean => {
    if (attribute) return written.length > 2;
    if (piece) return piece !== NEXT_TEXT && text !== textOf(element);
    // Where a child has the value and more, the cut is made there.
    return !childElements(element).some((child) => spellingsIn(textOf(child)).length > 0);
  };
  // A number, a date or a link may be shorter on the page than it is as a value.
  const shortest = /^https?:|\d/.test(written) ? 1 : written.length / 3;
  const { shortTexts, allTexts } = searches(tree);
  const places: Place[] = [];
  for (const [text, sources] of written.length + LONGEST_CUT <= SHORT_TEXT ? shortTexts : allTexts()) {
    if (text.length < shortest || text.length > written.length * 1.25 + LONGEST_CUT) continue;
    const distance = distanceOf(text, tree);
    const cuts = distance === 0 ? [] : spellingsIn(text).flatMap((part) => cutsTo(part, text));
    if (distance === undefined && cuts.length === 0) continue;
    for (const { element, reading } of sources) {
      if (distance !== undefined) places.push({ element, reading, distance });
      if (cuts.length > 0 && mayCut(element, reading, text))
        places.push(...cuts.map((cut) => placeOfCut(element, reading, cut)));
    }
  }
  return places.sort((first, second) => first.element.order - second.element.order);
}

function placeOfCut(element: TreeNode, reading: Reading, cut: Cut): Place {
  const [after, before] = [cut.after, cut.before].map((mark) =>
    mark?.trim() && !reading.attribute ? asCompared(mark, element) : mark,
  );
  return { element, reading: { ...reading, ...cut, after, before }, distance: 0 };
}

/** The words or signs on either side of a value within a text, as in "SKU: AB-12 (new)". */
function cutsTo(value: string, text: string): Cut[] {
  const pieces = text.length - value.length <= LONGEST_CUT ? text.split(value) : [];
  return pieces.slice(1).flatMap((_, at) => {
    const [head, tail] = [pieces.slice(0, at + 1), pieces.slice(at + 1)].map((some) => some.join(value));
    return cutsBetween(head as string, value, tail as string);
  });
}

function cutsBetween(head: string, value: string, tail: string): Cut[] {
  if (/[\p{L}\p{N}]$|\d[.,]$/u.test(head) || /^[\p{L}\p{N}]|^[.,]\d/u.test(tail)) return [];
  // A long value that runs on is the start of a text, not a field within it.
  if (wordsOf(value).length > 4 && /^[.,;]? \p{L}/u.test(tail)) return [];
  // The word next to the value may be a label or may be another value, so the signs alone are tried too.
  const afters = [/[^\p{L}\p{N}]+$/u, / \p{L}+ $/u, /\p{L}+[^\p{L}\p{N}]+$/u, /\p{L}+ \p{L}+ ?: ?$/u].map(
    (end) => end.exec(head)?.[0],
  );
  const befores = [/^ ?[^\p{L}\p{N} ]|^ /u, /^ \p{L}+?(?=s?(?!\p{L}))/u].map((start) => start.exec(tail)?.[0]);
  const usable = (cuts: (string | undefined)[], side: string): (string | undefined)[] =>
    side === '' ? [undefined] : cuts.filter((cut) => cut !== undefined && !DAY_OR_MONTH.test(cut));
  return usable(afters, head).flatMap((after) => {
    const times = after === undefined ? 1 : head.split(after).length - 1;
    // To count spaces would be to count words, which differ from page to page.
    if (times > (/[^\p{L}\p{N} .]/u.test(after ?? '') ? MOST_SEPARATORS : 1)) return [];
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

/** The label that a text starts with, as in "Weight: 2 kg". */
export function leadingLabel(text: string): string | undefined {
  return /^\p{L}[^:\d"]{1,30}:/u.exec(text)?.[0];
}

export function isLabel(element: TreeNode): boolean {
  const isNamedSo = /^(?:dt|th|label|summary)$/.test(element.nodeName) || /\b(?:label|key)\b/.test(nameWords(element));
  return isNamedSo || /[:：]$/.test(foldedText(element));
}

export function labelOf(element: TreeNode, top?: TreeNode): Label | undefined {
  for (const holder of lineOf(element, top).slice(0, 4)) {
    if (holder === top || holder.nodeName === 'body') break;
    let before = holder.previousSibling;
    while (before && textLength(before) === 0) before = before.previousSibling;
    if (!before) continue;
    // A term is a label whatever it says, unless it links to a thing.
    const isTerm = before.nodeName === 'dt' && !before.findNamed(/^a$/);
    const text = before.nodeType === ELEMENT && textLength(before) <= (isTerm ? 80 : 40) ? foldedText(before) : '';
    const isWording = isTerm || !/\d/.test(text) || (isLabel(before) && (!/\d\d/.test(text) || LABEL_WORDS.test(text)));
    // What follows a colon is a value, which other pages do not share.
    if (!isWording || !/\p{L}/u.test(text) || /\D:\s*\S/.test(text) || text === foldedText(element)) continue;
    return { element: before, text, holder, isCertain: isLabel(before) };
  }
  return undefined;
}
