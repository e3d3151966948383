// Furniture that is known by what it holds, whatever its tag and its names.

import { isHeading, labelOf, nextElement, outermost } from '../dom/search.js';
import { readableText } from '../dom/text.js';
import { TEXT, type Tree, type TreeNode } from '../dom/tree.js';
import { headingAt, targetOf } from '../formats/anchors.js';
import { partOf } from '../formats/parts/find-parts.js';

const CONTENTS_TITLE = /^(?:table of contents|contents|on this page|in this (?:article|guide|page)|jump to)\W*$/i;
const CONSENT_BUTTON =
  /^(?:i )?(?:accept|agree|allow|reject|decline|got it|ok(?:ay)?$|(?:alle )?(?:akzeptieren|ablehnen|zustimmen)|(?:tout )?(?:accepter|refuser)|j.accepte|aceptar|accett[ao]|aceitar|accepteren|akkoord)/i;
/** These answer a notice too, but within the content they may belong to a lesson on cookies. */
const CLOSING_BUTTON = /^(?:yes|continue|close|dismiss|(?:i )?(?:underst(?:an|oo)d|consent))\b/i;
const CONSENT_TOPIC = /cookie|consent|personal data|your privacy|our partners|einwilligung/i;
/** In nodes, and in elements around its button. */
const LARGEST_NOTICE = 400;
const MOST_NOTICE_LEVELS = 4;

/** Whether a node is a heading with a link to itself in or beside it, as the generators of manuals write them. */
export function isManualHeading(heading: TreeNode): boolean {
  if (!isHeading(heading)) return false;
  const leadsHere = (node: TreeNode | null): boolean => node?.nodeName === 'a' && headingAt(targetOf(node)) === heading;
  return heading.find(leadsHere) !== undefined || leadsHere(nextElement(heading));
}

/** Whether a list is nothing but links to the page's own headings. */
function isContentsList(list: TreeNode): boolean {
  if (list.nodeName !== 'ul' && list.nodeName !== 'ol') return false;
  let links = 0;
  for (let order = list.order; order <= list.end; order++) {
    const node = list.tree.nodes[order] as TreeNode;
    if (node.nodeType === TEXT && /\p{L}/u.test(node.nodeValue)) return false;
    if (node.nodeName !== 'a') continue;
    if (partOf(node) || !(node.attribute('href') === '#' || headingAt(targetOf(node)))) return false;
    if (node.attribute('href') !== '#') links++;
    order = node.end;
  }
  return links > 1;
}

/** Each table of the page's own contents, and the title above it. */
export function tablesOfContents(tree: Tree): TreeNode[] {
  const lists = outermost(tree.root, ({ nodeName }) => nodeName === 'ul' || nodeName === 'ol').filter(isContentsList);
  return lists.flatMap((list) => {
    const title =
      nextElement(list, 'previousSibling') ?? (list.parentNode && nextElement(list.parentNode, 'previousSibling'));
    return title && CONTENTS_TITLE.test(labelOf(title) ?? '') ? [title, list] : list;
  });
}

function answersNotice(control: TreeNode): boolean {
  const { nodeName } = control;
  // A link that leads somewhere, or only names a place, is no button.
  if (nodeName === 'a' && (/^(?!#?$|javascript:)/.test(control.attribute('href') ?? '') || control.attribute('name')))
    return false;
  const label = (nodeName === 'input' ? control.attribute('value') : labelOf(control)) ?? '';
  const accepts = CONSENT_BUTTON.test(label);
  if (accepts && nodeName === 'button') return true;
  return (accepts || CLOSING_BUTTON.test(label)) && !control.closestNamed(/^(?:main|article|h[1-6]|dt|td)$/);
}

/** Each box that speaks of cookies above a button to accept them. None holds any of `anchors`. */
export function consentNotices(tree: Tree, anchors: readonly (TreeNode | undefined)[]): TreeNode[] {
  const buttons = ['button', 'a', 'input'].flatMap((name) => tree.named(name));
  return buttons.filter(answersNotice).flatMap((button) => {
    let box = button.parentNode;
    for (let level = 0; box && level < MOST_NOTICE_LEVELS; level++, box = box.parentNode) {
      const holdsContent = anchors.some((anchor) => anchor && box?.contains(anchor));
      if (box.end - box.order > LARGEST_NOTICE || holdsContent || /^(?:body|article)$/.test(box.nodeName)) break;
      const speaks = box.children().some((child) => !child.contains(button) && isAboutConsent(child));
      if (speaks) return box;
    }
    return [];
  });
}

export function isAboutConsent(node: TreeNode): boolean {
  const text = node.end - node.order > LARGEST_NOTICE ? '' : readableText(node);
  return text.length > 40 && CONSENT_TOPIC.test(text);
}
