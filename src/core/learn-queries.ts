import { DocumentLimitError, type Tree } from '../extract/dom/tree.js';
import type { LearnedQueries } from '../extract/learn/learn.js';
import { usageError } from './errors.js';
import type { HttpResponse } from './response.js';

/** What `learnQueries` takes besides a page and its examples. */
export interface LearnOptions {
  /**
   * Loads up to 35 other pages of the site, on which the queries are checked: a list's next pages, and pages like
   * this one. It is called at most eight times, and may leave pages out. Without it, the one page decides.
   */
  loadPages?: (urls: string[]) => Promise<HttpResponse[]>;
}

/**
 * Finds queries that give the example values on a page. Where they lie in one of several like records, it finds the
 * list too, and the link to its next page. An array holds a field's values in several records or, for a name that
 * ends in `[]`, some of the matches of a field that takes them all. It rejects if an example is not on the page.
 *
 * @example
 * ```ts
 * const { items, follow, fields } = await learnQueries(response, { name: 'Blue kettle', price: 19.99 });
 * ```
 */
export async function learnQueries(
  page: HttpResponse,
  examples: Record<string, string | number | readonly (string | number)[]>,
  { loadPages }: LearnOptions = {},
): Promise<LearnedQueries> {
  const given = new Map(Object.entries(examples ?? {}).map(([name, values]) => [name, [values].flat()]));
  if (given.size === 0)
    throw usageError('There is nothing to learn from. Give a name and a value that the page shows.');
  for (const [name, values] of given) {
    const isValue = (value: unknown): boolean =>
      typeof value === 'string' ? /\S/.test(value) : Number.isFinite(value);
    if (values.length === 0 || !values.every(isValue))
      throw usageError(`The example of "${name}" must be a text or a number that the page shows.`);
  }
  const { learn } = await import('../extract/learn/learn.js');
  return learn(page.content.tree, given, async (urls) => {
    const pages = (await loadPages?.(urls)) ?? [];
    // In the order asked for, so that the result does not depend on which page came first.
    return pages
      .filter((other) => other.isSuccess)
      .sort((first, second) => urls.indexOf(first.url) - urls.indexOf(second.url))
      .flatMap((other) => treeOf(other) ?? []);
  });
}

/** @internal Undefined if the page is too large, or nested too deep, to be queried. */
export function treeOf({ content }: HttpResponse): Tree | undefined {
  try {
    return content.tree;
  } catch (error) {
    if (error instanceof DocumentLimitError) return undefined;
    throw error;
  }
}
