import { collapseSpace, isBreaking, isUnread, readableText } from '../dom/text.js';
import { ATTRIBUTE, type Attribute, COMMENT, DOCUMENT, ELEMENT, TEXT, Tree, TreeNode } from '../dom/tree.js';
import { isHidden } from '../dom/visibility.js';
import { type Match, resolveUrl } from '../query/match.js';
import { isCodeControl, languageOf } from './code-blocks.js';
import { imageSource, isTrackingPixel } from './images.js';

const LEFT_OUT = /^(?:head|svg|select|datalist|textarea|canvas|audio|video)$/;
const KEPT_ATTRIBUTE = /^(?:start|colspan|rowspan|datetime|encoding)$/;
/** These may mark a part of a number, as a search's highlight does. Any other element may be a box of its own. */
const WITHIN_WORDS = /^(?:b|strong|i|em|u|mark|ins|font|sup|sub|wbr)$/;
const ROW_CLASS = /(?:^|\s)(?:d-|inline-)?(?:flex|grid)(?:\s|$)/;
const ROW_STYLE = /display\s*:\s*(?:inline-)?(?:flex|grid)/;

/** The sign beside a heading that links to it. */
function isPermalink(link: TreeNode): boolean {
  if (!link.attribute('href')?.includes('#')) return false;
  const text = readableText(link).trim();
  return /^(?:[¶#§🔗⚓]|\p{Co}|\p{Cf}|\p{Variation_Selector})+$/u.test(text) || /^permalink$/i.test(text);
}

/** Formula renderers draw a formula beside its MathML. */
function repeatsFormula(element: TreeNode): boolean {
  if (element.attribute('aria-hidden') !== 'true') return false;
  return [element.previousSibling, element.nextSibling].some(
    (sibling) => sibling?.firstChild?.nodeName === 'math' && !isHidden(sibling),
  );
}

/** Whether a node is no part of what a page has to say, wherever it stands. */
export function isLeftOut(node: TreeNode): boolean {
  if (node.nodeType !== ELEMENT) return node.nodeType === COMMENT;
  if (node.tree.isXml) return false;
  const name = node.nodeName;
  if (isUnread(node) || LEFT_OUT.test(name) || isCodeControl(node) || repeatsFormula(node)) return true;
  return name === 'a' ? isPermalink(node) : name === 'img' && isTrackingPixel(node);
}

function safeUrl(written: string | undefined, { tree }: TreeNode): string | undefined {
  const url = written?.trim() ? resolveUrl(written.trim(), tree.baseUrl, tree.encoding) : undefined;
  return url && !/^(?:javascript|data|vbscript|blob):/.test(url) ? url : undefined;
}

function attributesOf(element: TreeNode): Attribute[] {
  const kept = element.attrs.filter(
    ({ name, value }) => KEPT_ATTRIBUTE.test(name) || (name === 'role' && value === 'presentation'),
  );
  const add = (name: string, value: string | undefined): unknown => value !== undefined && kept.push({ name, value });
  if (element.nodeName === 'a') add('href', safeUrl(element.attribute('href'), element));
  if (element.nodeName === 'pre') add('class', languageOf(element)?.replace(/^/, 'language-'));
  if (element.nodeName === 'img') {
    add('src', safeUrl(imageSource(element), element));
    add('alt', collapseSpace(element.attribute('alt') ?? ''));
  }
  return kept;
}

function edgeText(node: TreeNode | null, edge: 'firstChild' | 'lastChild'): string {
  if (!node || WITHIN_WORDS.test(node.nodeName)) return '';
  return node.nodeType === TEXT ? node.nodeValue : edgeText(node[edge], edge);
}

/** Style sheets set elements apart that the markup does not, and `<span>12</span><span>34</span>` is not 1234. */
function standApart(before: TreeNode | null, after: TreeNode, isRow: boolean): boolean {
  if (!before || (before.nodeType === TEXT && after.nodeType === TEXT) || isBreaking(before) || isBreaking(after))
    return false;
  const meeting = edgeText(before, 'lastChild').slice(-1) + edgeText(after, 'firstChild').slice(0, 1);
  return isRow ? /^[\p{L}\d][^\s.,]$/u.test(meeting) : /^\d\d$/.test(meeting);
}

function copyOf(node: TreeNode, isDropped: (node: TreeNode) => boolean, isInCode: boolean): TreeNode {
  if (node.nodeType === TEXT || node.nodeType === ATTRIBUTE) return new TreeNode(TEXT, '', node.nodeValue);
  const copy = TreeNode.element(node.nodeName, attributesOf(node), node.namespace);
  if (copy.nodeName === 'img' && !node.tree.isXml && !copy.attribute('src'))
    return new TreeNode(TEXT, '', copy.attribute('alt'));
  const isCode = isInCode || node.nodeName === 'pre' || node.nodeName === 'code';
  const isRow = ROW_CLASS.test(node.attribute('class') ?? '') || ROW_STYLE.test(node.attribute('style') ?? '');
  for (let child = node.firstChild; child; child = child.nextSibling) {
    if (isDropped(child)) continue;
    const part = copyOf(child, isDropped, isCode);
    if (!isCode && standApart(copy.lastChild, part, isRow)) copy.insertText(' ');
    copy.insert(part);
  }
  return copy;
}

function withinDocument(match: Match): Match[] {
  const isDocument = match.node.nodeType === DOCUMENT && match.value === undefined;
  return isDocument ? match.node.children().map((node) => ({ node })) : [match];
}

/**
 * A document with a copy of each match as a visitor reads it: without scripts, hidden parts and `removed`, with real,
 * absolute URLs and few other attributes. An element within an earlier match is already part of it.
 */
export function readableCopy(matches: Match[], removed?: ReadonlySet<TreeNode>, hides = isHidden): TreeNode {
  const root = new TreeNode(DOCUMENT, '');
  const tree = matches[0]?.node.tree;
  const isDropped = (node: TreeNode): boolean =>
    removed?.has(node) || isLeftOut(node) || (!tree?.isXml && node.nodeType === ELEMENT && hides(node));
  let covered = -1;
  for (const { node, value } of matches.flatMap(withinDocument)) {
    if (removed && node.closest((outer) => removed.has(outer))) continue;
    if (value !== undefined) root.insert(new TreeNode(TEXT, '', value));
    else if (node.order > covered || node.nodeType === ATTRIBUTE) {
      covered = Math.max(covered, node.end);
      if (!isLeftOut(node)) root.insert(copyOf(node, isDropped, false));
    }
  }
  return new Tree(root, tree?.baseUrl ?? '', tree?.isXml ?? false).root;
}
