import { collapseSpace, readableText } from '../dom/text.js';
import type { TreeNode } from '../dom/tree.js';

const PLAIN = '0123456789+-−=()';
const SCRIPTS = {
  sup: { characters: '⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾', operator: '^' },
  sub: { characters: '₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎', operator: '_' },
};
/** Ordinal endings, marks, signs and cents with their point, which change no number when they are lowered. */
const READS_THE_SAME = /^(?:st|nd|rd|th|er?|re|[^\p{L}\d]*|[.,]\d\d|\[.*\])$/u;

function isLink(node: TreeNode): boolean {
  return (node.attribute('href') ?? node.attribute('data-footnote-ref')) !== undefined;
}

function script(node: TreeNode, { characters, operator }: (typeof SCRIPTS)['sup']): string | undefined {
  const written = readableText(node);
  const text = collapseSpace(written);
  if (READS_THE_SAME.test(text) || node.find(isLink)) return undefined;
  const raised = [...text].map((character) => characters[PLAIN.indexOf(character)]);
  const notation = raised.every(Boolean) ? raised.join('') : operator + (text.length > 1 ? `(${text})` : text);
  return /\s$/.test(written) ? `${notation} ` : notation;
}

/** One line of text for an element whose layout carries meaning: `10<sup>3</sup>` is not 103. A formula gives TeX. */
export function notationOf(node: TreeNode): string | undefined {
  const name = node.nodeName;
  if (name === 'sup' || name === 'sub') return script(node, SCRIPTS[name]);
  return name === 'math' ? node.attribute('alttext') : undefined;
}
