import { oncePer } from '../../util/lazy.js';
import { ATTRIBUTE, TreeNode } from '../dom/tree.js';

/** Is shown each node of an axis, nearest first, and gives false to end the walk. */
type Visit = (node: TreeNode) => boolean;
export type Axis = (from: TreeNode, visit: Visit) => void;

/** Attributes become nodes only when XPath asks for them. They sort between their element and its first child. */
const attributesOf = oncePer((element: TreeNode) =>
  element.attrs.map(({ name, value }, index) => {
    const node = new TreeNode(ATTRIBUTE, name, value);
    node.parentNode = element;
    node.tree = element.tree;
    node.namespace = element.namespace;
    node.order = element.order + (index + 1) / (element.attrs.length + 1);
    node.end = element.order;
    return node;
  }),
);

function chain(start: TreeNode | null, link: 'parentNode' | 'nextSibling' | 'previousSibling', visit: Visit): void {
  let node = start;
  while (node && visit(node)) node = node[link];
}

function range({ tree }: TreeNode, first: number, last: number, visit: Visit): void {
  let order = first;
  while (order <= last && visit(tree.nodes[order] as TreeNode)) order++;
}

export const AXES: Record<string, Axis> = {
  self: (from, visit) => visit(from),
  parent: (from, visit) => from.parentNode && visit(from.parentNode),
  attribute: (from, visit) => from.attrs.length > 0 && attributesOf(from).every(visit),
  child: (from, visit) => chain(from.firstChild, 'nextSibling', visit),
  ancestor: (from, visit) => chain(from.parentNode, 'parentNode', visit),
  'ancestor-or-self': (from, visit) => chain(from, 'parentNode', visit),
  'following-sibling': (from, visit) => chain(from.nextSibling, 'nextSibling', visit),
  'preceding-sibling': (from, visit) => chain(from.previousSibling, 'previousSibling', visit),
  descendant: (from, visit) => range(from, from.order + 1, from.end, visit),
  'descendant-or-self': (from, visit) => visit(from) && range(from, from.order + 1, from.end, visit),
  following: (from, visit) => range(from, from.end + 1, from.tree.root.end, visit),
  preceding: (from, visit) => {
    const start = Math.floor(from.order);
    for (let order = start - 1; order > 0; order--) {
      const node = from.tree.nodes[order] as TreeNode;
      if (node.end < start && !visit(node)) return;
    }
  },
};
