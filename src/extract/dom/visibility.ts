import { oncePer } from '../../util/lazy.js';
import { nameWords } from './names.js';
import { nextElement } from './search.js';
import { unslotted } from './shadow-roots.js';
import { ELEMENT, type Tree, type TreeNode } from './tree.js';

const HIDING_STYLE = /(?:^|;)\s*display\s*:\s*none/i;
/** A tab's panel or a folded section, by its role or its name. */
const PANEL = /\b(?:tabpanel|region|tab (?:pane|panel|content)|accordion|collaps\w+|expander|faq)\b/;
const OVERLAY = /\b(?:(?:alert)?dialog|modal|popup|menu|listbox|tooltip)\b/;
const MENU = /menu|nav|dropdown|search|combobox/;
/** In nodes. */
const LARGEST_CONTROL = 20;
const CONTROL_ATTRIBUTES = ['aria-controls', 'href', 'data-target', 'data-bs-target'];

/** The elements that a browser did not display, by their places in document order. */
export interface HiddenElements {
  indexes: readonly number[];
  /** How many elements the document has. */
  among: number;
}

/** Gives nothing for a tree that is not the one which the browser counted in. */
export function elementsAt({ indexes, among }: HiddenElements, tree: Tree): Set<TreeNode> | undefined {
  const elements = tree.nodes.filter((node) => node.nodeType === ELEMENT);
  return elements.length === among ? new Set(indexes.map((index) => elements[index] as TreeNode)) : undefined;
}

const controlledIds = oncePer((tree: Tree) => {
  const idsOf = (node: TreeNode): string[] =>
    CONTROL_ATTRIBUTES.flatMap((name) => {
      const value = node.attribute(name) ?? '';
      return name === 'aria-controls' ? value.split(' ') : value.startsWith('#') ? value.slice(1) : [];
    });
  return new Set(tree.nodes.flatMap(idsOf));
});

/** Whether a button or a link names the element as the part of the page that it opens. */
function hasOpener(element: TreeNode): boolean {
  const id = element.attribute('id');
  return !!id && !OVERLAY.test(nameWords(element)) && controlledIds(element.tree).has(id);
}

/** The body of a closed `<details>`, which some themes hide themselves, or what follows a control that unfolds it. */
function isFolded(element: TreeNode): boolean {
  const parent = element.parentNode;
  if (parent?.nodeName === 'details') return parent.attribute('open') === undefined;
  const before = nextElement(element, 'previousSibling');
  if (!before || before.end - before.order > LARGEST_CONTROL || !/^(?:div|section|p|dd)$/.test(element.nodeName))
    return false;
  const unfolds = (node: TreeNode): boolean =>
    node.nodeName === 'label'
      ? /\b(?:expand|toggle)\b/.test(nameWords(node))
      : node.attribute('aria-expanded') === 'false' &&
        !node.attribute('aria-haspopup') &&
        !node.attribute('aria-controls');
  const control = before.find(unfolds);
  return (
    control !== undefined &&
    ![element, control, parent].some((node) => node && MENU.test(nameWords(node))) &&
    !OVERLAY.test(nameWords(element))
  );
}

/** Whether no visitor sees the element. What a click on a tab or a search in the page reveals does not count. */
export function isHidden(element: TreeNode): boolean {
  if (element.nodeName === 'dialog') return element.attribute('open') === undefined;
  const hidden = element.attribute('hidden');
  const isOff =
    element.tree.undisplayed?.has(element) ||
    unslotted.has(element) ||
    (hidden !== undefined && hidden !== 'until-found') ||
    HIDING_STYLE.test(element.attribute('style') ?? '');
  if (!isOff || PANEL.test(nameWords(element)) || hasOpener(element) || isFolded(element)) return false;
  // A script shows these as the page loads: the whole page, and the parts that React streams.
  return element.nodeName !== 'html' && element.nodeName !== 'body' && !/^S:/.test(element.attribute('id') ?? '');
}
