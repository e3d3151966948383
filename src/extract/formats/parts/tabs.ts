import { oncePer } from '../../../util/lazy.js';
import { nameWords } from '../../dom/names.js';
import { classOf, elementsIn, isHeading, labelOf, nextElement, outermost } from '../../dom/search.js';
import type { Tree, TreeNode } from '../../dom/tree.js';
import { CONTROL, type Parts } from './part.js';

const TABS_NAME = /\b(?:tabs?|tabbed|tablist|tabset|code group)\b/;
const PANEL_NAME = /\b(?:panel?|tabpanel?|contents?|blocks?|tab)\b/;
const TARGET_ATTRIBUTES = ['aria-controls', 'data-bs-target', 'data-target', 'href'];
/** How many wrappers may lie around the tabs, and around their panels. */
const MOST_WRAPPERS = 3;
const LONGEST_LABEL = 80;

function hasRole(element: TreeNode, role: string): boolean {
  return element.attribute('role') === role;
}

function isTabButton(element: TreeNode): boolean {
  return element.nodeName.endsWith('-tab') || (element.nodeName === 'button' && /\btab\b/.test(nameWords(element)));
}

function isLabel(element: TreeNode): boolean {
  const text = labelOf(element);
  const isMore = (node: TreeNode): boolean =>
    /^(?:pre|table|ul|ol)$/.test(node.nodeName) ||
    /^[^#]/.test(node.attribute('href')?.replace(/^javascript:.*/, '') ?? '');
  return Boolean(text) && (text as string).length <= LONGEST_LABEL && !element.find(isMore);
}

/** The tabs that an element holds: by their role, as the labels of radio buttons, or as all of its children. */
function tabsIn(strip: TreeNode): TreeNode[] {
  if (hasRole(strip, 'tablist')) {
    const tabs = outermost(
      strip,
      (node) => node !== strip && /^tab(?:list|panel)?$/.test(node.attribute('role') ?? ''),
    );
    if (tabs.length > 0) return tabs.filter((tab) => hasRole(tab, 'tab'));
  } else if (!/tab|group/i.test(strip.nodeName + classOf(strip)) || !TABS_NAME.test(nameWords(strip))) return [];
  const children = elementsIn(strip).filter(({ nodeName }) => nodeName !== 'input');
  const labels = children.filter((child) => child.nodeName === 'label' || hasRole(child, 'tab') || isTabButton(child));
  if (labels.length > 0) return labels;
  return children.length > 1 && children.every(isLabel) ? children : [];
}

function mayBePanel(element: TreeNode): boolean {
  return !/^(?:input|script|style|template|button|link)$/.test(element.nodeName);
}

/** The elements after the strip, or within a wrapper there, that are as many as the tabs. */
function panelsAfter(strip: TreeNode, count: number): TreeNode[] {
  let from: TreeNode | null = strip;
  for (let up = 0; from && up <= MOST_WRAPPERS; up++, from = from.parentNode) {
    let row: TreeNode[] = [];
    for (let next = nextElement(from); next && row.length <= count; next = nextElement(next))
      if (mayBePanel(next) && next.firstChild) row.push(next);
    if (row.length === 0) continue;
    for (let down = 0; row[0] && down <= MOST_WRAPPERS; down++) {
      const isNamed = (element: TreeNode | null): boolean => element !== null && PANEL_NAME.test(nameWords(element));
      if (row.length === count && (row.every(isNamed) || (down > 0 && isNamed(row[0].parentNode)))) return row;
      row = elementsIn(row[0]).filter(mayBePanel);
    }
    break;
  }
  return [];
}

const panelsByLabel = oncePer((tree: Tree) => {
  const panels = tree.nodes.filter((node) => hasRole(node, 'tabpanel'));
  return new Map<string | undefined, TreeNode>(panels.map((node) => [node.attribute('aria-labelledby') ?? '', node]));
});

/** The panel that a tab names, or that names the tab. */
function namedPanel(tab: TreeNode): TreeNode | undefined {
  const opener = tab.find((node) => TARGET_ATTRIBUTES.some((name) => node.attribute(name))) ?? tab;
  const ids = TARGET_ATTRIBUTES.flatMap((name) => opener.attribute(name)?.replace(/^#/, '') || []);
  const target = ids.map((id) => tab.tree.elementById(id)).find(Boolean);
  const panel = target ?? panelsByLabel(tab.tree).get(tab.attribute('id') || undefined);
  // Pages repeat ids, and a row of links to headings is a table of contents.
  return panel && panel.order > tab.end && !/^(?:h[1-6]|a|span)$/.test(panel.nodeName) ? panel : undefined;
}

/** Pairs each tab with its panel, so that the panel can be written after its label. */
export function findTabs(tree: Tree, parts: Parts): void {
  for (const strip of tree.nodes) {
    if ((strip.attrs.length === 0 && !strip.nodeName.includes('-')) || parts.get(strip) === CONTROL) continue;
    const tabs = tabsIn(strip).filter((tab) => !parts.has(tab));
    if (tabs.length === 0) continue;
    let panels: (TreeNode | null | undefined)[] = tabs.map(namedPanel);
    if (new Set(panels.filter(Boolean)).size < tabs.length) {
      const following = tabs.map((tab) => nextElement(tab));
      const alternate = following.every((next, index) => next && mayBePanel(next) && next !== tabs[index + 1]);
      const last = tabs.at(-1) as TreeNode;
      const within = last.parentNode === strip && nextElement(last) ? panelsAfter(last, tabs.length) : [];
      const inOrder = alternate ? following : within.length > 0 ? within : panelsAfter(strip, tabs.length);
      const [shared] = panelsAfter(strip, 1).filter((panel) => hasRole(panel, 'tabpanel') && tabs.some(isSelected));
      if (inOrder.length > 0) panels = inOrder;
      else if (shared && !panels.some(Boolean)) panels = tabs.map(() => shared);
    }
    // Tabs that share one panel fill it when clicked, so it holds the selected one's content.
    const order = [...tabs.entries()].sort(([, first], [, second]) => isSelected(second) - isSelected(first));
    for (const [index, label] of order) {
      const panel = panels[index];
      if (!panel || parts.get(panel)?.kind === 'panel' || label.find(isHeading)) continue;
      parts.set(panel, { kind: 'panel', label, content: parts.get(panel) });
      parts.set(label, CONTROL);
      // A panel may repeat its label, for print or as an unseen target of links.
      const [title] = elementsIn(panel);
      const isNamed = title?.nodeName === 'div' && /title/.test(classOf(title));
      const isRepeat = isNamed || /visibility:\s*hidden/.test(title?.attribute('style') ?? '');
      if (title && isRepeat && labelOf(title) === labelOf(label)) parts.set(title, CONTROL);
    }
  }
}

function isSelected(tab: TreeNode): number {
  return Number(tab.attribute('aria-selected') === 'true');
}
