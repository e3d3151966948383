import { ATTRIBUTE, TEXT, type Tree, type TreeNode } from '../dom/tree.js';
import { selectCss } from './css.js';
import type { Match } from './match.js';
import { invalidQuery, type Query, toQuery } from './query.js';
import { selectXpath } from './xpath.js';

/** What a CSS or XPath query finds from a match. A value has nothing in it to find. */
export function selectFrom({ node, value }: Match, query: Query, isConfined = false): Match[] {
  if (value !== undefined) return [];
  try {
    if (query.language !== 'css') return selectXpath(query.source, node, isConfined);
    return node.nodeType === TEXT || node.nodeType === ATTRIBUTE ? [] : selectCss(query.source, node);
  } catch (cause) {
    throw invalidQuery(query, cause);
  }
}

/** How a page is turned into Markdown. */
export interface MarkdownOptions {
  /** The elements to leave out, looked for in the whole page. A string is a CSS query. */
  remove?: string | Query | readonly (string | Query)[];
}

export function removalsOf(options: MarkdownOptions = {}): Query[] {
  const unknown = Object.keys(options).find((name) => name !== 'remove');
  if (unknown) throw new TypeError(`Unknown option "${unknown}". The only one is { remove }.`);
  return [options.remove ?? []].flat().map((given) => {
    const query = toQuery(given);
    if (query.language !== 'jmespath') return query;
    throw new TypeError(`"${query.source}" is JMESPath, but "remove" needs a CSS or XPath query.`);
  });
}

export function removedNodes({ root }: Tree, removals: readonly Query[]): Set<TreeNode> {
  return new Set(removals.flatMap((query) => selectFrom({ node: root }, query)).map(({ node }) => node));
}
