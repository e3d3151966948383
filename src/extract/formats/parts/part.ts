import { collapseSpace, readableText } from '../../dom/text.js';
import { ELEMENT, type TreeNode } from '../../dom/tree.js';

export type AlertKind = 'note' | 'tip' | 'important' | 'warning' | 'caution';

export interface Formula {
  tex: string;
  isDisplay: boolean;
}

/** What an element stands for, where HTML has no tag for it or every generator writes it otherwise. */
export type Part =
  | { kind: 'code'; language: string | undefined }
  | { kind: 'signature' }
  | ({ kind: 'formula' } & Formula)
  | { kind: 'diagram'; source: string | undefined; labels: string[] }
  | { kind: 'alert'; alert: AlertKind; title: TreeNode | undefined }
  /** `content` is what the element stands for besides, such as a code block. */
  | { kind: 'panel'; label: TreeNode; content: Part | undefined }
  | { kind: 'task'; isDone: boolean }
  | { kind: 'footnote' }
  /** `link` is the element itself, or lies within it. */
  | { kind: 'reference'; note: TreeNode; link: TreeNode }
  /** What only serves another part: a copy button, line numbers, a tab, the drawing of a formula. */
  | { kind: 'control' };

export type Parts = Map<TreeNode, Part>;

export const CONTROL: Part = { kind: 'control' };

/** No label has more nodes than this, so the text of larger elements need not be gathered. */
const LARGEST_LABEL = 40;

export function classOf(element: TreeNode): string {
  return element.attribute('class') ?? '';
}

export function elementsIn(parent: TreeNode): TreeNode[] {
  return parent.children().filter((child) => child.nodeType === ELEMENT);
}

export function nextElement(node: TreeNode, side: 'nextSibling' | 'previousSibling' = 'nextSibling'): TreeNode | null {
  let next = node[side];
  while (next && next.nodeType !== ELEMENT) next = next[side];
  return next;
}

/** The text of an element that is small enough to be a label. */
export function labelOf(element: TreeNode): string | undefined {
  return element.end - element.order < LARGEST_LABEL ? collapseSpace(readableText(element)) : undefined;
}

/** The elements that pass the test, less those within another that does. */
export function outermost(top: TreeNode, test: (element: TreeNode) => unknown): TreeNode[] {
  const found: TreeNode[] = [];
  for (let order = top.order; order <= top.end; order++) {
    const node = top.tree.nodes[order] as TreeNode;
    if (node.nodeType !== ELEMENT || !test(node)) continue;
    found.push(node);
    order = node.end;
  }
  return found;
}
