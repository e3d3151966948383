import { nameWords } from '../dom/names.js';
import { isHeading, isMain, nextElement } from '../dom/search.js';
import { readableText } from '../dom/text.js';
import { ELEMENT, TEXT, type Tree, type TreeNode } from '../dom/tree.js';
import { isLeftOut, isUnseen } from '../formats/left-out.js';
import { partOf } from '../formats/parts/find-parts.js';
import { hintsOf, type NameHint } from './hints.js';
import { consentNotices, isAboutConsent, isManualHeading, tablesOfContents } from './widgets.js';

const FURNITURE_ROLE = /^(?:navigation|banner|contentinfo|search|dialog|alertdialog|menu|menubar)$/;
const NOTICE_NAME = /dialog|consent|cookies? (?:banner|notice|bar|popup)/;
/** Within the content, these may name a text about cookies. */
const LOOSE_NOTICE_NAME = /dialog|consent|cookie|gdpr/;
/** In characters. */
const SHORTEST_CONTENT = 300;

function isSectioning(node: TreeNode): boolean {
  return isMain(node) || node.nodeName === 'article' || node.nodeName === 'section';
}

function lettersOf(text: string): string {
  return text.toLowerCase().replace(/[^a-z]+/g, '');
}

/** A manual makes ids of its headings, so its section "cookies" is no cookie banner. */
function isNamedByTopic(element: TreeNode): boolean {
  const id = element.attribute('id');
  if (!id) return false;
  if (/^(?:h[1-6]|dt)$/.test(element.nodeName)) return true;
  const isSection = (element.attribute('class') ?? element.nodeName) === 'section';
  if (!isSection && id.split('-').length < 3) return false;
  const heading = element.tree.nodes.slice(element.order, Math.min(element.order + 20, element.end)).find(isHeading);
  return heading !== undefined && lettersOf(readableText(heading)) === lettersOf(id);
}

/** What the markup itself says is no content. It is set aside first, so that a change within it moves nothing else. */
export class Furniture {
  readonly #heading: TreeNode | undefined;
  /** The `<main>` or `<article>` around the heading. */
  readonly #landmark: TreeNode | undefined;
  readonly #main: TreeNode | undefined;
  /** By a node's order, the length of all unlinked text before it. */
  readonly #textBefore: Uint32Array;
  readonly #widgets: ReadonlySet<TreeNode>;

  constructor(tree: Tree, heading: TreeNode | undefined) {
    this.#heading = heading;
    this.#main = heading?.closest(isMain) ?? tree.root.find(isMain);
    this.#landmark = this.#main ?? heading?.closestNamed('article');
    this.#widgets = new Set([...tablesOfContents(tree), ...consentNotices(tree, [heading, this.#main])]);
    this.#textBefore = new Uint32Array(tree.nodes.length + 1);
    let skippedUpTo = -1;
    let length = 0;
    for (const node of tree.nodes) {
      if (node.order > skippedUpTo) {
        if (node.nodeType === TEXT) length += node.nodeValue.trim().length;
        else if (/^(?:a|script|style|noscript|select|svg|head)$/.test(node.nodeName)) skippedUpTo = node.end;
      }
      this.#textBefore[node.order + 1] = length;
    }
  }

  hintsOf(element: TreeNode): NameHint[] {
    if (element.attrs.length === 0 && !element.nodeName.includes('-')) return [];
    const hints = hintsOf(nameWords(element, isNamedByTopic(element) ? 'id' : undefined));
    return hints.includes('furniture') && this.#isPartOfText(element) ? [] : hints;
  }

  has(node: TreeNode, hints: readonly NameHint[]): boolean {
    if (isLeftOut(node) || this.#widgets.has(node)) return true;
    if (node.nodeType !== ELEMENT) return false;
    if ([this.#heading, this.#main].some((anchor) => anchor && node.contains(anchor))) return false;
    const name = node.nodeName;
    const role = node.attribute('role') ?? '';
    const isInLandmark = this.#landmark?.contains(node);
    // Within the content, an aside is often a note, and a footer a quotation's source.
    const isAside =
      (name === 'aside' || name === 'footer' || role === 'complementary') && !isInLandmark && !partOf(node);
    const isBanner = name === 'header' && this.#landmark !== undefined && !node.closest(isSectioning);
    const isDeclared = isAside || isBanner || name === 'nav' || FURNITURE_ROLE.test(role);
    if (isDeclared && this.#heading) return true;
    if ((isDeclared || hints.includes('furniture')) && this.#isConsentNotice(node)) return true;
    return (isDeclared || isUnseen(node) || hints.includes('furniture')) && !this.#mayBeTheContent(node);
  }

  /** Whether an element belongs to a text, so that a name such as "belowStickyNavbar" or "cookie-table" says nothing. */
  #isPartOfText(element: TreeNode): boolean {
    // A banner may look like an alert, and a sidebar may be a tab's panel.
    if (partOf(element) && !/^(?:alert|panel)$/.test(partOf(element)?.kind ?? '')) return true;
    if (element.closest((node) => partOf(node)?.kind === 'code' || node.nodeName === 'code')) return true;
    if (element.parentNode && partOf(element.parentNode)?.kind === 'reference') return true;
    if (this.#landmark && !this.#landmark.contains(element)) return false;
    const isProse = (node: TreeNode | null): boolean =>
      node?.nodeName === 'p' || (node !== null && partOf(node) !== undefined);
    if (isHeading(element))
      return this.#landmark !== undefined || isManualHeading(element) || isProse(nextElement(element));
    // A section among paragraphs, which has paragraphs of its own under a heading.
    const title = element.children().find(isHeading);
    if (!title) return false;
    return (
      isManualHeading(title) ||
      (isProse(nextElement(title)) &&
        isProse(nextElement(element, 'previousSibling')) &&
        this.#landmark !== undefined &&
        !/sidebar|footer/.test(nameWords(element)))
    );
  }

  /** However long it is beside the rest of the page. */
  #isConsentNotice(node: TreeNode): boolean {
    const names = this.#landmark?.contains(node) ? NOTICE_NAME : LOOSE_NOTICE_NAME;
    return names.test(nameWords(node)) && this.#textIn(node) < this.#textIn(node.tree.root) && isAboutConsent(node);
  }

  /** As a wrapper called "with-sidebar" may, or one that is hidden until a script has run. */
  #mayBeTheContent(node: TreeNode): boolean {
    const length = this.#textIn(node);
    const landmark = this.#landmark;
    if (landmark?.contains(node)) return length > Math.max(this.#textIn(landmark) / 2, SHORTEST_CONTENT);
    if (landmark && this.#textIn(landmark) > Math.min(SHORTEST_CONTENT, length / 4)) return false;
    return length > this.#textIn(node.tree.root) * 0.4;
  }

  #textIn(node: TreeNode): number {
    return (this.#textBefore[node.end + 1] as number) - (this.#textBefore[node.order] as number);
  }
}
