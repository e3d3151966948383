import { elementsIn } from '../dom/search.js';
import { collapseSpace, detached, markup, readableText } from '../dom/text.js';
import { ATTRIBUTE, ELEMENT, TEXT, type TreeNode } from '../dom/tree.js';
import { resolveUrl } from '../dom/urls.js';

/** What a query found: a node, or a value that was read from one. */
export interface Match {
  readonly node: TreeNode;
  readonly value?: string;
}

function plainValue({ node, value }: Match): string | undefined {
  return value ?? (node.nodeType === TEXT || node.nodeType === ATTRIBUTE ? node.nodeValue : undefined);
}

export function valueOfMatch(match: Match): string {
  return detached(plainValue(match) ?? markup(match.node));
}

export function linkOfMatch(match: Match): string | undefined {
  const { node } = match;
  const written = plainValue(match) ?? node.attribute('href') ?? node.attribute('src') ?? urlInText(node);
  return written?.trim() ? resolveUrl(written.trim(), node.tree.baseUrl, node.tree.encoding) : undefined;
}

/** Feeds and sitemaps write a URL as the text of an element that holds nothing else. */
function urlInText(node: TreeNode): string | undefined {
  if (!node.tree.isXml || node.nodeType !== ELEMENT) return undefined;
  return elementsIn(node).length > 0 ? undefined : collapseSpace(readableText(node));
}
