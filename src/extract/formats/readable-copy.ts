import { classOf, isCell, isHeading, labelOf } from '../dom/search.js';
import { collapseSpace, isBreaking } from '../dom/text.js';
import { ATTRIBUTE, type Attribute, DOCUMENT, ELEMENT, HTML_NAMESPACE, TEXT, Tree, TreeNode } from '../dom/tree.js';
import { resolveUrl } from '../dom/urls.js';
import type { Match } from '../query/match.js';
import { headingAt, targetOf } from './anchors.js';
import { imageSource } from './images.js';
import { isLeftOut, isUnseen } from './left-out.js';
import { ALERT_MARKER, layoutTableOf } from './parts/alerts.js';
import { codeIn } from './parts/code-blocks.js';
import { partOf } from './parts/find-parts.js';
import { Footnotes } from './parts/footnotes.js';
import { delimitersAt, splitAtFormulas } from './parts/formulas.js';
import type { Formula, Part } from './parts/part.js';
import { withoutBox } from './parts/tasks.js';
import { fixedDateOf, iconTextOf } from './stand-ins.js';

const KEPT_ATTRIBUTE = /^(?:start|reversed|colspan|rowspan|datetime|encoding)$/;
/** These may mark a part of a number, as a search's highlight does. Any other element may be a box of its own. */
const WITHIN_WORDS = /^(?:b|strong|i|em|u|mark|ins|font|sup|sub|wbr)$/;
const ROW_CLASS = /(?:^|\s)(?:d-|inline-)?(?:flex|grid)(?:\s|$)/;
const ROW_STYLE = /display\s*:\s*(?:inline-)?(?:flex|grid)/;

function safeUrl(written: string | undefined, { tree }: TreeNode): string | undefined {
  const url = written?.trim() ? resolveUrl(written.trim(), tree.baseUrl, tree.encoding) : undefined;
  return url && !/^(?:javascript|data|vbscript|blob):/.test(url) ? url : undefined;
}

/** A heading's text that links to the heading itself. */
function isOwnHeadingLink(link: TreeNode): boolean {
  const heading = headingAt(targetOf(link));
  return heading !== undefined && (heading.contains(link) || link.contains(heading));
}

function attributesOf(element: TreeNode): Attribute[] {
  const name = element.nodeName;
  const kept = element.attrs.filter(
    ({ name, value }) => KEPT_ATTRIBUTE.test(name) || (name === 'role' && value === 'presentation'),
  );
  const add = (name: string, value: string | undefined): unknown => value !== undefined && kept.push({ name, value });
  if (name === 'a' && !isOwnHeadingLink(element)) add('href', safeUrl(element.attribute('href'), element));
  else if (name === 'img') {
    add('src', safeUrl(imageSource(element), element));
    add('alt', collapseSpace(element.attribute('alt') ?? ''));
  } else if (name === 'th') {
    const declared = `text-align:${element.attribute('align')};${element.attribute('style')};${classOf(element)}`;
    add('align', /text-(?:align[:-]\s*)?(center|right)/.exec(declared)?.[1]);
  } else if (name === 'li') add('value', element.attribute('value'));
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
  const areControls = [before, after].every(({ nodeName }) => nodeName === 'button' || nodeName === 'label');
  return isRow || areControls ? /^[\p{L}\d][^\s.,]$/u.test(meeting) : /^\d\d$/.test(meeting);
}

function text(value = ''): TreeNode {
  return new TreeNode(TEXT, '', value);
}

function element(name: string, attributes: Record<string, string | undefined>, ...children: TreeNode[]): TreeNode {
  const attrs = Object.entries(attributes).flatMap(([name, value]) => (value === undefined ? [] : { name, value }));
  const made = TreeNode.element(name, attrs, HTML_NAMESPACE);
  for (const child of children) made.insert(child);
  return made;
}

function codeBlock(code: string, language: string | undefined): TreeNode {
  return element('pre', { class: language && `language-${language}` }, text(code));
}

function formula({ tex, isDisplay }: Formula, content = [element('mtext', {}, text(tex))]): TreeNode {
  return element('math', { alttext: tex, display: isDisplay ? 'block' : undefined }, ...content);
}

function titleLine(title: string): TreeNode {
  return element('p', {}, element('strong', {}, text(title)));
}

/** The first text within a copy, which has no order yet. */
function firstText(node: TreeNode): TreeNode | undefined {
  if (node.nodeType === TEXT) return node.nodeValue.trim() ? node : undefined;
  if (/^(?:img|pre|math)$/.test(node.nodeName)) return node;
  for (let child = node.firstChild; child; child = child.nextSibling) {
    const found = firstText(child);
    if (found) return found;
  }
  return undefined;
}

function edited(copy: TreeNode, editStart: (text: string) => string): TreeNode {
  const first = firstText(copy);
  if (first) first.nodeValue = editStart(first.nodeValue);
  return copy;
}

/** Copies elements, and writes each of a document's parts in one plain form, whatever markup it had. */
class Copier {
  readonly #isDropped: (node: TreeNode) => boolean;
  readonly #footnotes: Footnotes;
  /** The alert that is being copied. */
  #alert: { title: TreeNode | undefined; layout: TreeNode | undefined } | undefined;

  constructor(tops: ReadonlySet<TreeNode>, isDropped: (node: TreeNode) => boolean) {
    const isCopied = (node: TreeNode): boolean => {
      const isCut = (outer: TreeNode): boolean => isDropped(outer) || (outer !== node && this.#isReplaced(outer));
      return tops.has(node.closest((outer) => tops.has(outer) || isCut(outer)) as TreeNode);
    };
    const references = [...tops].flatMap((top) =>
      top.tree.named('a', top.order, top.end).flatMap((link) => {
        const marker = partOf(link) ? link : (link.parentNode as TreeNode);
        const part = partOf(marker);
        const isPair = part?.kind === 'reference' && isCopied(marker) && isCopied(part.note);
        return isPair && !part.note.parentNode?.closest(isCell) ? { ...part, marker } : [];
      }),
    );
    this.#footnotes = new Footnotes(references);
    this.#isDropped = (node) => this.#footnotes.trimmings.has(node) || isDropped(node);
  }

  copy(node: TreeNode, isInCode = false, part = partOf(node)): TreeNode {
    if (node.nodeType === TEXT || node.nodeType === ATTRIBUTE) return text(node.nodeValue);
    const label = this.#footnotes.labels.get(node);
    switch (part?.kind) {
      case 'code':
        return codeBlock(codeIn(node, this.#isDropped), part.language);
      case 'signature':
        return element('dt', {}, element('code', {}, text(this.#signature(node))));
      case 'formula':
        return formula(part, node.nodeName === 'math' ? this.#plain(node, true).children() : undefined);
      case 'diagram':
        if (part.source) return codeBlock(part.source, 'mermaid');
        return element('ul', {}, ...part.labels.map((label) => element('li', {}, text(label))));
      case 'panel': {
        const content = part.content ? this.copy(node, isInCode, part.content) : this.#plain(node, isInCode);
        if (content.nodeName === 'li')
          return element('div', {}, titleLine(labelOf(part.label) ?? ''), ...content.children());
        return element('div', {}, titleLine(labelOf(part.label) ?? ''), content);
      }
      case 'alert':
        return this.#alertBox(node, part);
      case 'task':
        return edited(this.#fill(element('li', { 'data-checked': String(part.isDone) }), node, isInCode), withoutBox);
      case 'reference':
        return label ? element('sup', { 'data-footnote-ref': label }, text(`[${label}]`)) : this.#plain(node, isInCode);
      case 'footnote':
        return label ? this.#footnote(node, label) : this.#plain(node, isInCode);
      default:
        return this.#plain(node, isInCode);
    }
  }

  /** Whether an element's copy has none of its elements. */
  #isReplaced(node: TreeNode): boolean {
    return /^(?:code|signature|formula|diagram)$/.test(partOf(node)?.kind ?? '');
  }

  #plain(node: TreeNode, isInCode: boolean): TreeNode {
    const copy = TreeNode.element(node.nodeName, attributesOf(node), node.namespace);
    if (node.tree.isXml) return this.#fill(copy, node, isInCode);
    if (copy.nodeName === 'img' && !copy.attribute('src')) return text(copy.attribute('alt'));
    if (copy.nodeName === 'pre') return codeBlock(codeIn(node, this.#isDropped), undefined);
    const date = fixedDateOf(node);
    if (date) return element('time', { datetime: date }, text(date));
    if (node === this.#alert?.layout) copy.attrs = [{ name: 'role', value: 'presentation' }];
    this.#fill(copy, node, isInCode || node.nodeName === 'code');
    if (isCell(node) && !this.#alert?.layout && !firstText(copy)) copy.insertText(iconTextOf(node, this.#isDropped));
    if (node === this.#alert?.title && !isHeading(node))
      return element('p', {}, element('strong', {}, ...copy.children()));
    return copy;
  }

  #fill(copy: TreeNode, node: TreeNode, isCode: boolean): TreeNode {
    const isRow = ROW_CLASS.test(classOf(node)) || ROW_STYLE.test(node.attribute('style') ?? '');
    const isList = node.nodeName === 'ul' || node.nodeName === 'ol';
    let item: TreeNode | undefined;
    for (let child = node.firstChild; child; child = child.nextSibling) {
      if (this.#isDropped(child)) continue;
      const delimiters = child.nodeType === TEXT && !isCode ? delimitersAt(child) : 'none';
      if (delimiters !== 'none') {
        for (const piece of splitAtFormulas(child.nodeValue, delimiters))
          copy.insert(typeof piece === 'string' ? text(piece) : formula(piece));
        continue;
      }
      const part = this.copy(child, isCode);
      if (!isCode && standApart(copy.lastChild, part, isRow)) copy.insertText(' ');
      // A list that is written beside an item, in place of within it, is shown as nested all the same.
      (item && /^[ou]l$/.test(part.nodeName) ? item : copy).insert(part);
      if (isList && part.nodeName === 'li') item = part;
    }
    return copy;
  }

  #signature(term: TreeNode): string {
    const isSourceLink = (node: TreeNode): boolean => node.nodeName === 'a' && /^\[.*\]$/.test(labelOf(node) ?? '');
    return collapseSpace(codeIn(term, (node) => this.#isDropped(node) || isSourceLink(node)));
  }

  #alertBox(box: TreeNode, part: Extract<Part, { kind: 'alert' }>): TreeNode {
    const outer = this.#alert;
    this.#alert = { title: part.title, layout: layoutTableOf(box) };
    const copy = this.#fill(element('blockquote', { 'data-alert': part.alert }), box, false);
    this.#alert = outer;
    return edited(copy, (start) => start.replace(ALERT_MARKER, ''));
  }

  #footnote(note: TreeNode, label: string): TreeNode {
    const copy = this.#fill(element('div', { 'data-footnote': label }), note, false);
    // What is left of the note's number, such as the point after it.
    return edited(copy, (start) => start.replace(/^\s*[.:)\]]\s/, ''));
  }
}

function withinDocument(match: Match): Match[] {
  const isDocument = match.node.nodeType === DOCUMENT && match.value === undefined;
  return isDocument ? match.node.children().map((node) => ({ node })) : [match];
}

/**
 * A document with a copy of each match as a visitor reads it: without scripts, hidden parts and `removed`, with real,
 * absolute URLs and few other attributes. An element within an earlier match is already part of it.
 */
export function readableCopy(matches: Match[], removed?: ReadonlySet<TreeNode>, hides = isUnseen): TreeNode {
  const isDropped = (node: TreeNode): boolean =>
    removed?.has(node) || isLeftOut(node) || (!node.tree.isXml && node.nodeType === ELEMENT && hides(node));
  const tops = new Set<TreeNode>();
  let last: TreeNode | undefined;
  const wanted = matches.flatMap(withinDocument).filter(({ node, value }) => {
    if (removed && node.closest((outer) => removed.has(outer))) return false;
    if (value !== undefined || node.nodeType === ATTRIBUTE) return true;
    if (last?.tree === node.tree && node.order <= last.end) return false;
    last = node;
    // A query may well ask for a tab's label.
    return (!isLeftOut(node) || partOf(node)) && tops.add(node);
  });
  const copier = new Copier(tops, isDropped);
  const root = new TreeNode(DOCUMENT, '');
  for (const { node, value } of wanted) root.insert(value === undefined ? copier.copy(node) : text(value));
  const tree = matches[0]?.node.tree;
  return new Tree(root, tree?.baseUrl ?? '', tree?.isXml ?? false).root;
}
