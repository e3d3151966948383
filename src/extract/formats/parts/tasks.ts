import { classOf } from '../../dom/search.js';
import { TEXT, type Tree, type TreeNode } from '../../dom/tree.js';
import type { Parts } from './part.js';

const BALLOT_BOX = /^\s*[☐☑☒]/;
/** Elsewhere a tick is only a bullet. */
const SIGN_IN_CHECKLIST = /^\s*[✓✔❏]/;
const CHECKED_SIGN = /^\s*[☑☒✓✔]/;
/** In nodes. A box comes first in its item. */
const FARTHEST_BOX = 12;

/** A task's text without the sign that stood for its box. */
export function withoutBox(text: string): string {
  return text.replace(BALLOT_BOX, '').replace(SIGN_IN_CHECKLIST, '');
}

/** Nothing for an item that begins with no check box, be it a control, an icon or a sign. */
function isChecked(item: TreeNode): boolean | undefined {
  const isInChecklist = (): boolean => /check-?list|task/.test(classOf(item.parentNode ?? item));
  for (let order = item.order + 1; order <= Math.min(item.end, item.order + FARTHEST_BOX); order++) {
    const node = item.tree.nodes[order] as TreeNode;
    const text = node.nodeType === TEXT ? node.nodeValue : '';
    if (node.attribute('type') === 'checkbox') return node.attribute('checked') !== undefined;
    if (node.attribute('role') === 'checkbox') return node.attribute('aria-checked') === 'true';
    if (node.nodeName === 'i' && /square/.test(classOf(node)) && isInChecklist()) return /check/.test(classOf(node));
    if (BALLOT_BOX.test(text) || (SIGN_IN_CHECKLIST.test(text) && isInChecklist())) return CHECKED_SIGN.test(text);
    if (text.trim() || node.nodeName === 'li') break;
  }
  return undefined;
}

export function findTasks(tree: Tree, parts: Parts): void {
  for (const item of tree.named('li')) {
    const isDone = isChecked(item);
    if (isDone !== undefined) parts.set(item, { kind: 'task', isDone });
  }
}
