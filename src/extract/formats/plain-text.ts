import { BREAKING_ELEMENTS } from '../dom/elements.js';
import { detached, readableText } from '../dom/text.js';
import { TEXT, type TreeNode } from '../dom/tree.js';
import { notationOf } from './notation.js';

/** From the weakest to the strongest. Where several meet, the strongest is written. */
const GAPS = ['', ' ', '\t', '\n', '\n\n'];
const GAP_BY_TAG = new Map([
  ...[...BREAKING_ELEMENTS].map((tag) => [tag, '\n\n'] as const),
  ...['br', 'li', 'tr', 'dt', 'dd'].map((tag) => [tag, '\n'] as const),
  ...['td', 'th'].map((tag) => [tag, '\t'] as const),
]);

/** A readable copy as text, with a blank line between paragraphs and code as it is written. */
export function plainTextOf(copy: TreeNode): string {
  let text = '';
  let gap = '';
  const part = (wanted = ''): void => {
    if (GAPS.indexOf(wanted) > GAPS.indexOf(gap)) gap = wanted;
  };
  const write = (piece: string): void => {
    if (!piece) return;
    text += text ? gap + piece : piece;
    gap = '';
  };
  const visit = (node: TreeNode): void => {
    const inline = node.nodeType === TEXT ? node.nodeValue : notationOf(node);
    part(GAP_BY_TAG.get(node.nodeName));
    if (inline !== undefined) {
      const folded = inline.replace(/\s+/g, ' ');
      if (folded.startsWith(' ')) part(' ');
      write(folded.trim());
      if (folded.endsWith(' ')) part(' ');
    } else if (node.nodeName === 'pre') write(readableText(node, '\n').replace(/^\n+/, '').trimEnd());
    else for (let child = node.firstChild; child; child = child.nextSibling) visit(child);
    part(GAP_BY_TAG.get(node.nodeName));
  };
  visit(copy);
  return detached(text);
}
