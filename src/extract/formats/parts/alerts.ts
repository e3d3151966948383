import { classOf, elementsIn, isCell, isWritten, labelOf, nextElement } from '../../dom/search.js';
import { isBreaking } from '../../dom/text.js';
import type { Tree, TreeNode } from '../../dom/tree.js';
import { type AlertKind, CONTROL, type Parts } from './part.js';

const WORDS_BY_KIND: Record<AlertKind, string> = {
  note: 'note info information seealso',
  tip: 'tip hint success',
  important: 'important',
  warning: 'warning warn attention',
  caution: 'caution danger error',
};
const KIND_BY_WORD = new Map(
  Object.entries(WORDS_BY_KIND).flatMap(([kind, words]) => words.split(' ').map((word) => [word, kind as AlertKind])),
);

/** For a box that is surely an alert, and tells its kind by a utility class alone. */
const KIND_BY_COLOUR: [RegExp, AlertKind][] = [
  [/\b(?:bg|border)-(?:yellow|amber|orange)-/, 'warning'],
  [/\b(?:bg|border)-red-/, 'caution'],
  [/\b(?:bg|border)-green-/, 'tip'],
  [/\b(?:bg|border)-purple-/, 'important'],
];

export const ALERT_MARKER = /^\s*\[!(\w+)\]/;
const BOX_TAG = /^(?:div|aside|section|article|blockquote|p|details|dl)$|-/;
const MAY_BE_ALERT =
  /admonition|callout|alert|noti[cf]|message|hint|aside|custom-|note|tip|warn|important|attention|caution|danger/i;
/** These are alerts even when they name no kind. */
const ALERT_NAME = /(?:^| )(?:admonition|admonitionblock|callout)$/;
const BOX_NAME =
  /\b(?:admonition(?:block)?|callout|alert|notice|notification|message|hint|aside|custom (?:block|container)|box|panel|blockquote)\b/;
/** A class that says enough by itself. */
const BARE_KIND = /^(?:note|tip|important|warning|warn|attention|caution|danger)$/;
const PIECE_NAME = /\b(?:title|heading|header|label|content|body|icon|text|inner|bg|border|link|button)\b/;
const TITLE_NAME = /title|heading|header|label/i;
const ICON_SIGN = /^\p{Extended_Pictographic}\p{Variation_Selector}?$/u;
const KIND_ATTRIBUTES = ['data-callout', 'data-callout-type', 'data-type', 'data-variant', 'type'];
/** In nodes. */
const LARGEST_ALERT = 2000;

/** Where classes are all utilities, a box may be named only by the custom properties that it sets. */
function writtenNames(element: TreeNode): string {
  const style = element.attribute('style');
  return style?.startsWith('--') ? `${classOf(element)} ${style.match(/--[\w-]+/g)?.join(' ')}` : classOf(element);
}

function namesOf(element: TreeNode): string[] {
  return `${element.nodeName} ${writtenNames(element)}`
    .split(/\s+/)
    .filter((name) => !/[:[]/.test(name))
    .map((name) =>
      name
        .replace(/([a-z])([A-Z])/g, '$1 $2')
        .replace(/[-_]+/g, ' ')
        .toLowerCase(),
    )
    .filter((name) => element.nodeName === 'blockquote' || !PIECE_NAME.test(name));
}

function kindCalled(text: string | undefined): AlertKind | undefined {
  return KIND_BY_WORD.get(text?.toLowerCase().replace(/^[^\p{L}\d]+|[:!. ]$/gu, '') ?? '');
}

/** The element with the box's first text, if that is named as a title or is no more than a kind of alert. */
function titleOf(box: TreeNode): TreeNode | undefined {
  const first = box.find((node) => isWritten(node) && !isInDrawing(node));
  let title: TreeNode | undefined;
  for (let node = first?.parentNode; node && node !== box; node = node.parentNode) {
    const text = labelOf(node);
    if (text === undefined || text !== labelOf(first as TreeNode)) break;
    const isNamed = TITLE_NAME.test(classOf(node)) || node.nodeName === 'summary';
    // "Note that" is no title, but "Note:" is, and so is a "Note" before a new sentence.
    const after = node.nextSibling;
    const standsAlone =
      isBreaking(node) || isBreaking(after) || text.endsWith(':') || /^\s*\p{Lu}/u.test(after?.nodeValue ?? '');
    if (isNamed || (standsAlone && kindCalled(text))) title = node;
  }
  return title;
}

function isInDrawing({ parentNode }: TreeNode): boolean {
  return parentNode?.isForeign === true || parentNode?.nodeName === 'style';
}

function declaredKind(element: TreeNode, names: readonly string[]): AlertKind | undefined {
  const words = [...KIND_ATTRIBUTES.map((name) => element.attribute(name)), ...names.join(' ').split(' ')];
  const kinds = words.filter((word) => KIND_BY_WORD.has(word ?? ''));
  // Some themes call every alert a hint.
  return KIND_BY_WORD.get(kinds.find((word) => word !== 'hint') ?? kinds[0] ?? '');
}

function colouredKind(box: TreeNode): AlertKind {
  return KIND_BY_COLOUR.find(([colour]) => colour.test(classOf(box)))?.[1] ?? 'note';
}

/** Of a quote that a generator wrote with GitHub's marker still in it. */
function markedKind(quote: TreeNode): AlertKind | undefined {
  const first = quote.tree.nodes
    .slice(quote.order, Math.min(quote.order + 3, quote.end) + 1)
    .find((node) => node.nodeValue.trim());
  return first?.parentNode?.closestNamed('blockquote') === quote
    ? kindCalled(ALERT_MARKER.exec(first.nodeValue)?.[1])
    : undefined;
}

/** A box with no telling name, whose first line is an icon and a kind of alert. */
function findIconAlerts(tree: Tree, parts: Parts): void {
  for (const { parentNode: title } of tree.named('svg')) {
    const box = title?.parentNode;
    if (!title || !isBreaking(title) || !box || !BOX_TAG.test(box.nodeName) || box.end - box.order > LARGEST_ALERT)
      continue;
    const alert = nextElement(title) && !nextElement(title, 'previousSibling') && kindCalled(labelOf(title));
    if (!alert || title.closest((node) => parts.get(node)?.kind === 'alert')) continue;
    parts.set(title, CONTROL).set(box, { kind: 'alert', alert, title });
  }
}

/** Finds the boxes that set a note or a warning apart. */
export function findAlerts(tree: Tree, parts: Parts): void {
  let outer: { box: TreeNode; title: TreeNode | undefined } | undefined;
  for (const box of tree.nodes) {
    const marked = box.nodeName === 'blockquote' && markedKind(box);
    if (marked) parts.set(box, { kind: 'alert', alert: marked, title: undefined });
    if (marked || box.attrs.length === 0 || !BOX_TAG.test(box.nodeName)) continue;
    const isDeclared = /^(?:note|doc-tip|doc-notice)$/.test(box.attribute('role') ?? '');
    if (!isDeclared && box.attribute('role') !== 'alert' && !MAY_BE_ALERT.test(writtenNames(box))) continue;
    const names = [...namesOf(box), box.attribute('role') ?? ''];
    const isBare = names.some((name) => BARE_KIND.test(name));
    // Themes style their folded parts as alerts, and Docutils gives its footnotes the role of notes.
    if ((box.nodeName === 'details' && !isBare) || /footnote|citation/.test(classOf(box))) continue;
    const isSure = isDeclared || names.some((name) => ALERT_NAME.test(name));
    if (!isSure && !isBare && !names.some((name) => name !== 'aside' && BOX_NAME.test(name))) continue;
    // A box of sections is a page's layout, whatever it is called.
    const isSection = (node: TreeNode): boolean => node !== box && /^(?:h1|main|article)$/.test(node.nodeName);
    if (box.end - box.order > LARGEST_ALERT || box.find(isSection)) continue;
    const title = titleOf(box);
    const calledKind = title && kindCalled(labelOf(title));
    const alert = declaredKind(box, names) ?? calledKind ?? (isSure ? colouredKind(box) : undefined);
    const isWrapped = outer?.box === box.parentNode && (outer.title ? box.contains(outer.title) : !title);
    if (!alert || isWrapped) continue;
    // The alert's own marker says the same.
    if (title && calledKind) parts.set(title, CONTROL);
    const [icon, body] = elementsIn(box);
    if (icon && body && ICON_SIGN.test(labelOf(icon) ?? '')) parts.set(icon, CONTROL);
    parts.set(box, { kind: 'alert', alert, title });
    outer = { box, title };
  }
  findIconAlerts(tree, parts);
}

/** The table in which older generators lay out an alert, with its icon in the first cell. */
export function layoutTableOf(box: TreeNode): TreeNode | undefined {
  const [table, more] = elementsIn(box);
  if (table?.nodeName !== 'table' || more !== undefined) return undefined;
  const cell = table.find(isCell);
  return cell && (/icon/.test(classOf(cell)) || cell.findNamed('img')) ? table : undefined;
}
