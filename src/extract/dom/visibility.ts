import { nameWords } from './names.js';
import type { TreeNode } from './tree.js';

const HIDING_STYLE = /(?:^|;)\s*display\s*:\s*none/i;
/** A tab's panel or a folded section, by its role or its name. */
const PANEL = /\b(?:tabpanel|region|tab (?:pane|panel|content)|accordion|collaps\w+|expander|faq)\b/;

/** Whether no visitor sees the element. What a click on a tab or a search in the page reveals does not count. */
export function isHidden(element: TreeNode): boolean {
  if (element.nodeName === 'dialog') return element.attribute('open') === undefined;
  const hidden = element.attribute('hidden');
  const isOff =
    (hidden !== undefined && hidden !== 'until-found') || HIDING_STYLE.test(element.attribute('style') ?? '');
  if (!isOff || PANEL.test(nameWords(element))) return false;
  // A script shows these as the page loads: the whole page, and the parts that React streams.
  return element.nodeName !== 'html' && element.nodeName !== 'body' && !/^S:/.test(element.attribute('id') ?? '');
}
