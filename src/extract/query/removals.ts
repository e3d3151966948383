import type { Tree, TreeNode } from '../dom/tree.js';
import { selectCss } from './css.js';
import { invalidQuery, type Query, toQuery } from './query.js';
import { selectXpath } from './xpath.js';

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

export function removedNodes(tree: Tree | undefined, removals: readonly Query[]): Set<TreeNode> {
  const matches = removals.flatMap((query) => {
    if (!tree) return [];
    try {
      return query.language === 'css'
        ? selectCss(query.source, tree.root)
        : selectXpath(query.source, tree.root, false);
    } catch (cause) {
      throw invalidQuery(query, cause);
    }
  });
  return new Set(matches.map(({ node }) => node));
}
