import { collapseSpace, readableText } from '../dom/text.js';
import { ELEMENT, type TreeNode } from '../dom/tree.js';

const PLAIN = '0123456789+-−=()';
const SCRIPTS = {
  sup: { characters: '⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾', operator: '^' },
  sub: { characters: '₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎', operator: '_' },
};
/** Ordinal endings, marks, signs and cents with their point, which change no number when they are lowered. */
const READS_THE_SAME = /^(?:st|nd|rd|th|er?|re|[^\p{L}\d]*|[.,]\d\d|\[.*\])$/u;

function script(node: TreeNode, { characters, operator }: (typeof SCRIPTS)['sup']): string | undefined {
  const written = readableText(node);
  const text = collapseSpace(written);
  if (READS_THE_SAME.test(text) || node.find((inner) => inner.attribute('href') !== undefined)) return undefined;
  const raised = [...text].map((character) => characters[PLAIN.indexOf(character)]);
  const notation = raised.every(Boolean) ? raised.join('') : operator + (text.length > 1 ? `(${text})` : text);
  return /\s$/.test(written) ? `${notation} ` : notation;
}

function tex(node: TreeNode): string {
  const children = node.children().filter((child) => child.nodeType === ELEMENT);
  if (children.length === 0) return collapseSpace(readableText(node));
  const parts = children.filter((child) => !child.nodeName.startsWith('annotation')).map(tex);
  const [first = '', second = '', third = ''] = parts;
  switch (node.nodeName) {
    case 'mfrac':
      return `\\frac{${first}}{${second}}`;
    case 'msqrt':
      return `\\sqrt{${parts.join(' ')}}`;
    case 'mroot':
      return `\\sqrt[${second}]{${first}}`;
    case 'msup':
    case 'mover':
      return `${first}^{${second}}`;
    case 'msub':
    case 'munder':
      return `${first}_{${second}}`;
    case 'msubsup':
    case 'munderover':
      return `${first}_{${second}}^{${third}}`;
    case 'mfenced':
      return `(${parts.join(', ')})`;
    case 'mtr':
      return parts.join(' & ');
    case 'mtable':
      return `\\begin{matrix} ${parts.join(' \\\\ ')} \\end{matrix}`;
    default:
      return parts.join(' ');
  }
}

/** One line of text for an element whose layout carries meaning: `10<sup>3</sup>` is not 103. A formula gives TeX. */
export function notationOf(node: TreeNode): string | undefined {
  const name = node.nodeName;
  if (name === 'sup' || name === 'sub') return script(node, SCRIPTS[name]);
  if (name !== 'math') return undefined;
  const source = node.find((inner) => inner.attribute('encoding') === 'application/x-tex');
  return collapseSpace(source ? readableText(source) : tex(node));
}
