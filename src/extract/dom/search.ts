// Finding elements in a tree, for the rules that read pages.

import { collapseSpace, readableText } from './text.js';
import { ELEMENT, TEXT, type TreeNode } from './tree.js';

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

export function isHeading({ nodeName }: TreeNode): boolean {
  return /^h[1-6]$/.test(nodeName);
}

export function isMain(node: TreeNode): boolean {
  return node.nodeName === 'main' || node.attribute('role') === 'main';
}

export function isCell({ nodeName }: TreeNode): boolean {
  return nodeName === 'td' || nodeName === 'th';
}

/** Whether a node is a text of more than white space. */
export function isWritten({ nodeType, nodeValue }: TreeNode): boolean {
  return nodeType === TEXT && nodeValue.trim() !== '';
}

/** What the cards of one list have in common: their tag and the first word of their class. */
export function kindOf(element: TreeNode): string {
  return `${element.nodeName} ${element.attribute('class')?.match(/[a-z_-]+/i)}`;
}
