import { groupBy } from '../../util/maps.js';
import { ELEMENT, type TreeNode } from './tree.js';

/** The children of shadow hosts that no slot shows. They stay in the tree, as they may hold data. */
export const unslotted = new WeakSet<TreeNode>();

/** Puts a declared shadow root in its host with its slots filled, as it is in a rendered page. */
export function attachShadowRoot(template: TreeNode): void {
  const { parentNode: host, content: root } = template;
  if (!host || !root) return;
  template.remove();
  const light = groupBy(host.children(), (child) => child.attribute('slot') ?? '');
  for (const slot of slotsIn(root)) {
    const name = slot.attribute('name') ?? '';
    const assigned = light.get(name);
    if (!assigned) continue;
    light.delete(name);
    for (const fallback of slot.children()) fallback.remove();
    move(assigned, slot, null);
  }
  for (const child of [...light.values()].flat()) {
    if (child.nodeType === ELEMENT) unslotted.add(child);
    else child.remove();
  }
  move(root.children(), host, host.firstChild);
}

function slotsIn(node: TreeNode): TreeNode[] {
  return node.children().flatMap((child) => (child.nodeName === 'slot' ? [child, ...slotsIn(child)] : slotsIn(child)));
}

function move(nodes: TreeNode[], parent: TreeNode, before: TreeNode | null): void {
  for (const node of nodes) {
    node.remove();
    parent.insert(node, before);
  }
}
