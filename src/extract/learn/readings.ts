import { oncePer, remembering } from '../../util/lazy.js';
import { collapseSpace } from '../dom/text.js';
import { TEXT, type TreeNode } from '../dom/tree.js';
import { selectXpath } from '../query/xpath.js';
import {
  isCut,
  leadingLabel,
  lineOf,
  NEXT_TEXT,
  type Place,
  type Reading,
  type Scope,
  textLength,
  textOf,
} from './places.js';
import { xpathString } from './steps.js';
import { namesField, sortOf, WORDS_BESIDE } from './values.js';

/** Reads the first text within an element, whether or not that has an element of its own. */
const FIRST_TEXT = 'descendant::text()[normalize-space()][1]';

export function read(element: TreeNode, reading: Reading, language?: 'css' | 'xpath'): string | undefined {
  const { lazyAttribute: lazy, piece, after, before } = reading;
  const attribute = lazy && element.attribute(lazy) !== undefined ? lazy : reading.attribute;
  if (attribute !== undefined && element.attribute(attribute) === undefined) return undefined;
  if (language !== 'xpath' && !(piece ?? after ?? before))
    return attribute === undefined ? textOf(element) : collapseSpace(element.attribute(attribute) ?? '');
  return readingsOf(element)(xpathReading('.', reading));
}

const readingsOf = oncePer((element: TreeNode) =>
  remembering((xpath) => collapseSpace(selectXpath(xpath, element)[0]?.value ?? '')),
);

export function xpathReading(
  path: string,
  { attribute, piece, after, times = 1, before, isCutOptional }: Reading,
): string {
  const node = attribute ? `${path}/@${attribute}` : piece ? `${path}/${piece}` : path;
  let text = `normalize-space(${node})`;
  // XPath 1.0 has no condition, so the mark is added for the texts that lack it.
  if (isCutOptional && before) text = `concat(${text}, ${xpathString(before)})`;
  if (isCutOptional && after) text = `concat(${text}, ${xpathString(`¦${after}`)}, ${text}, "¦")`;
  for (let cut = 0; after && cut < times; cut++) text = `substring-after(${text}, ${xpathString(after)})`;
  const end = isCutOptional && after ? '¦' : before;
  if (end) text = `substring-before(${text}, ${xpathString(end)})`;
  return (after && !after.endsWith(' ')) || (before && !before.startsWith(' ')) ? `normalize-space(${text})` : text;
}

/** The element that a text is in, which for a piece of text need not be the one that the query names. */
export function holderOf(element: TreeNode, { piece }: Reading): TreeNode {
  if (piece === FIRST_TEXT) return firstTextIn(element)?.parentNode ?? element;
  return piece === NEXT_TEXT ? (element.parentNode as TreeNode) : element;
}

function firstTextIn(element: TreeNode): TreeNode | undefined {
  let node: TreeNode | undefined = element;
  while (node && node.nodeType !== TEXT) node = node.children().find((child) => textLength(child) > 0);
  return node;
}

/** A price as the first text of a box that holds more, since a sale may give a bare price an element. */
export function asFirstInBox(place: Place, { root }: Scope): Place[] {
  const { element, reading } = place;
  const first = firstTextIn(element);
  if (!first || !isValueAlone(place) || sortOf(textOf(first)) !== 'price' || read(element, reading) !== textOf(first))
    return [];
  const box = lineOf(element, root).find((node) => textLength(node) > textLength(first));
  return box && firstTextIn(box) === first ? [{ ...place, element: box, reading: { piece: FIRST_TEXT } }] : [];
}

/** The words that an element's text has before the value. */
export function leadOf(element: TreeNode, { after, piece, attribute }: Reading): string | undefined {
  const text = piece || attribute ? '' : textOf(element);
  if (!after) return leadingLabel(text);
  const mark = after.replace(/\s+/g, ' ');
  return text.includes(mark) ? text.slice(0, text.indexOf(mark) + mark.length) : mark;
}

export function sameReading(first: Reading, second: Reading): boolean {
  return JSON.stringify(first) === JSON.stringify(second);
}

export function readingCost({ attribute, piece, after, times = 1, before }: Reading, field: string): number {
  const cutCost = (cut: string | undefined): number => {
    if (cut === undefined) return 0;
    if (/(?<!:):(?!:)/.test(cut)) return /\p{L}/u.test(cut) && !/(?:y|ies)\s?:/.test(cut) ? 1.8 : 2.4;
    return /\p{L}/u.test(cut) ? 3.5 : cut === ' ' ? 5.5 : 1.8;
  };
  const isMeant =
    attribute && (/^(?:content|href|src|datetime|title)$/.test(attribute) || namesField(attribute, field));
  const attributeCost = attribute === undefined ? 0 : isMeant ? 1 : 2.5;
  return (
    attributeCost +
    (piece === undefined ? 0 : piece.includes('starts-with') ? 0.5 : piece === FIRST_TEXT ? 3 : 2.2) +
    times * cutCost(after) +
    cutCost(before)
  );
}

export function isValueAlone({ reading, distance }: Place): boolean {
  return distance < WORDS_BESIDE && !reading.attribute && !isCut(reading);
}
