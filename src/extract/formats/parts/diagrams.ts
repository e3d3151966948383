import { classOf, outermost } from '../../dom/search.js';
import { collapseSpace, readableText } from '../../dom/text.js';
import type { Tree, TreeNode } from '../../dom/tree.js';
import type { Parts } from './part.js';
import { matchWithServed, type Placed } from './served-sources.js';

/** How Mermaid's language begins: with settings, a comment or the kind of diagram. */
const MERMAID_SOURCE =
  /^(?:---\n|%%|(?:graph|flowchart|\w+Diagram|\w+-beta|gantt|pie|journey|gitGraph|mindmap|timeline|kanban|quadrantChart|sankey|xychart|block|packet|zenuml|C4\w+)\b)/;

function isNamedMermaid(element: TreeNode): boolean {
  return /(?:^|[\s_-])mermaid(?:[\s_-]|$)/i.test(classOf(element)) || element.attribute('data-language') === 'mermaid';
}

/** A drawing of labelled boxes, as against an icon or a chart's axes. */
function isDrawnDiagram(element: TreeNode): boolean {
  if (element.nodeName !== 'svg') return false;
  if (element.attribute('aria-roledescription') || element.attribute('id')?.startsWith('mermaid')) return true;
  return element.find((node) => node.nodeName === 'g' && classOf(node).startsWith('node')) !== undefined;
}

/** Without the indentation of the HTML around it, which a template may give to the first line alone. */
function dedented(text: string): string {
  const [first = '', ...rest] = text
    .trimEnd()
    .replace(/^\s*\n/, '')
    .split('\n');
  const indentOf = (line: string): number => line.length - line.trimStart().length;
  const shared = rest.reduce((least, line) => (line.trim() ? Math.min(least, indentOf(line)) : least), indentOf(first));
  return [first.trimStart(), ...rest.map((line) => line.slice(shared < indentOf(first) ? 0 : shared))].join('\n');
}

function sourceIn(element: TreeNode): string | undefined {
  const attributes = element.attrs.filter(({ name, value }) => name.startsWith('data-') && /[\n;>]/.test(value));
  // Where the source has lines of its own, a `<br>` within one belongs to a label.
  const gap = element.children().some(({ nodeValue }) => nodeValue.trim().includes('\n')) ? '<br>' : '\n';
  const text = element.find(isDrawnDiagram) ? '' : readableText(element, gap).replace(/<br>$/gm, '');
  return [...attributes.map(({ value }) => value), text].map(dedented).find((source) => MERMAID_SOURCE.test(source));
}

function labelsIn(element: TreeNode): string[] {
  const labels = outermost(element, (node) => node.isForeign && /^(?:text|foreignobject)$/.test(node.queryName));
  const textOf = (label: TreeNode): string =>
    label
      .children()
      .map((line) => readableText(line))
      .join(' ');
  return [...new Set(labels.map((label) => collapseSpace(textOf(label))))].filter(Boolean);
}

function servedDiagrams(served: Tree): Placed<{ source: string }>[] {
  const holders = outermost(served.root, isHolder);
  return holders.flatMap((node) => {
    const source = sourceIn(node);
    return source ? [{ node, pieces: [{ source }] }] : [];
  });
}

/** An element that is named for Mermaid, and holds one diagram and no prose. */
function isHolder(element: TreeNode): boolean {
  if (
    element.attrs.length === 0 ||
    !isNamedMermaid(element) ||
    /^(?:script|link|style|body|html)$/.test(element.nodeName)
  )
    return false;
  const isMore = (node: TreeNode): boolean => /^(?:p|h[1-6]|figcaption|li)$/.test(node.nodeName);
  const contents = outermost(element, (node) => node.nodeName === 'svg' || isMore(node));
  return !contents.some(isMore) && contents.filter(isDrawnDiagram).length < 2;
}

/** Finds diagrams, each with its Mermaid source where that is to be had, and else with its labels. */
export function findDiagrams(tree: Tree, parts: Parts): void {
  const sourceless: TreeNode[] = [];
  for (const element of outermost(tree.root, (node) => isHolder(node) || isDrawnDiagram(node))) {
    const isDrawn = element.find(isDrawnDiagram) !== undefined;
    // A code block in Mermaid's language is written as any other.
    if (!isDrawn && /\blang|highlight/.test(classOf(element) || 'lang') && readableText(element).trim()) continue;
    const source = sourceIn(element);
    if (source) parts.set(element, { kind: 'diagram', source, labels: [] });
    else if (isDrawn || !readableText(element).trim()) sourceless.push(element);
  }
  const served = matchWithServed(tree, sourceless, [servedDiagrams]);
  for (const element of sourceless) {
    const diagram = { source: served.get(element)?.source, labels: labelsIn(element) };
    if (diagram.source || diagram.labels.length > 0) parts.set(element, { kind: 'diagram', ...diagram });
  }
}
