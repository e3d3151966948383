import { VOID_ELEMENTS } from '../dom/elements.js';
import { detached, escapeAttribute, escapeText, isBreaking } from '../dom/text.js';
import { TEXT, type TreeNode } from '../dom/tree.js';

/** What carries meaning. Of any other element only the content is written. */
const KEPT =
  /^(?:h[1-6]|p|a|img|br|hr|[uod]l|li|d[dt]|table|t(?:head|body|foot|[rdh])|caption|pre|code|kbd|samp|var|blockquote|q|cite|figure|figcaption|details|summary|em|i|strong|b|mark|ins|del|s|sub|sup|time|semantics|annotation|m(?:ath|[inos]|text|row|frac|sqrt|root|su[bp]|subsup|over|under|underover|table|t[rd]))$/;

function htmlOf(node: TreeNode, isInPre: boolean): string {
  if (node.nodeType === TEXT) return escapeText(isInPre ? node.nodeValue : node.nodeValue.replace(/\s+/g, ' '));
  const name = node.nodeName;
  const keepsSpace = isInPre || name === 'pre';
  let inner = '';
  let hasLooseContent = false;
  for (let child = node.firstChild; child; child = child.nextSibling) {
    const html = htmlOf(child, keepsSpace);
    const partsBlocks = [child.previousSibling, child.nextSibling].some((other) =>
      other ? isBreaking(other) : isBreaking(node),
    );
    if (html === ' ' && partsBlocks && !keepsSpace) continue;
    inner += html;
    hasLooseContent ||= html !== '' && !isBreaking(child);
  }
  if (!KEPT.test(name)) return hasLooseContent && isBreaking(node) ? `<div>${inner}</div>` : inner;
  const attributes = node.attrs.map(({ name, value }) => ` ${name}="${escapeAttribute(value)}"`).join('');
  return VOID_ELEMENTS.has(name) ? `<${name}${attributes}>` : `<${name}${attributes}>${inner}</${name}>`;
}

/** A readable copy as HTML without its layout: no wrapper, class, style, form or script. */
export function cleanHtmlOf(copy: TreeNode): string {
  return detached(htmlOf(copy, false).trim());
}
