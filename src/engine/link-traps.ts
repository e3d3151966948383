import { remembering } from '../util/lazy.js';

/** Real paths repeat a name now and then, as `/jax/jax/tree/main/jax` does. */
const MOST_REPEATS = 3;

/** How many of the parts are the same as an earlier one. Numbers, such as a date's, repeat by chance. */
function repeatsAmong(parts: string[]): number {
  const words = parts.filter((part) => /\D/.test(part));
  return words.length - new Set(words).size;
}

/** How often a URL repeats a folder or a parameter, or holds another URL's query within its own. */
const repeatsIn = remembering((href): number => {
  const { pathname, search } = new URL(href);
  const nestings = search.split(/\?|%(?:25)*3F/i).length - 2;
  return Math.max(repeatsAmong(pathname.split('/')), repeatsAmong(search.slice(1).split('&')), nestings);
});

/**
 * Whether a link only adds to its page's URL what that has several times already. A relative link does so for ever on a
 * site that answers every path, as does one that appends a parameter or passes on the page's own URL.
 */
export function isEndlessLink(link: string, page: string): boolean {
  if (link.length <= page.length || repeatsIn(page) === 0) return false;
  const isBelowPage = link.startsWith(new URL('.', page).href);
  return isBelowPage && repeatsIn(link) > Math.max(MOST_REPEATS, repeatsIn(page));
}
