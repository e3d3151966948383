import { classOf, labelOf } from '../dom/search.js';
import { isUnread } from '../dom/text.js';
import { COMMENT, ELEMENT, type TreeNode } from '../dom/tree.js';
import { isHidden } from '../dom/visibility.js';
import { isTrackingPixel } from './images.js';
import { partOf } from './parts/find-parts.js';

const LEFT_OUT = /^(?:head|svg|select|datalist|textarea|canvas|audio|video|clipboard-copy)$/;
const PERMALINK_SIGN = /^(?:[¶#§🔗⚓]|\p{Co}|\p{Cf}|\p{Variation_Selector})+$|^permalink$/iu;
const COPY_BUTTON = /^cop(?:y|ied)\b.{0,20}$/i;
const SKIP_TEXT = /^(?:skip|jump) (?:to (?:the )?(?:main|primary|content|nav|search|footer)|navigation)/i;

/** The sign beside a heading that links to it, or the link that takes a keyboard past the menus. */
function isPageControl(link: TreeNode): boolean {
  if (!link.attribute('href')?.includes('#')) return false;
  const text = labelOf(link) ?? '';
  if (PERMALINK_SIGN.test(text) || SKIP_TEXT.test(text) || /skip(?:[-_]?(?:link|to|nav)|\b)/i.test(classOf(link)))
    return true;
  // The name of an icon in a font of ligatures.
  if (/^(?:link|anchor|tag)$/.test(text) && /anchor|headerlink|permalink/.test(classOf(link)))
    return labelOf(link.parentNode ?? link) !== text;
  // An icon, with words for screen readers alone.
  const words = link.find((node) => /\b(?:sr-only|visually-?hidden|screen-reader-text)\b/.test(classOf(node)));
  return words !== undefined && labelOf(words) === text;
}

/** Whether a node is no part of what a page has to say, wherever it stands. */
export function isLeftOut(node: TreeNode): boolean {
  if (node.nodeType !== ELEMENT) return node.nodeType === COMMENT;
  if (node.tree.isXml) return false;
  const part = partOf(node);
  if (part) return part.kind === 'control';
  const name = node.nodeName;
  if (isUnread(node) || LEFT_OUT.test(name)) return true;
  if (name === 'button') return [COPY_BUTTON, PERMALINK_SIGN].some((label) => label.test(labelOf(node) ?? ''));
  return name === 'a' ? isPageControl(node) : name === 'img' && isTrackingPixel(node);
}

/** Whether an element is hidden for good. A panel waits for a click, and a source or a note for a script. */
export function isUnseen(element: TreeNode): boolean {
  if (!isHidden(element)) return false;
  return !/^(?:panel|formula|diagram|footnote)$/.test(partOf(element)?.kind ?? '');
}
