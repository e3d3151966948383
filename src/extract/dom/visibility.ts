import type { TreeNode } from './tree.js';

const HIDING_STYLE = /(?:^|;)\s*display\s*:\s*none/i;

/** Whether no visitor sees the element. What a click on a tab or a search in the page reveals does not count. */
export function isHidden(element: TreeNode): boolean {
  if (element.nodeName === 'dialog') return element.attribute('open') === undefined;
  const hidden = element.attribute('hidden');
  const isOff =
    (hidden !== undefined && hidden !== 'until-found') || HIDING_STYLE.test(element.attribute('style') ?? '');
  if (!isOff || element.attribute('role') === 'tabpanel') return false;
  // A script shows these as the page loads: the whole page, and the parts that React streams.
  return element.nodeName !== 'html' && element.nodeName !== 'body' && !/^S:/.test(element.attribute('id') ?? '');
}
