import { collapseSpace, readableText } from '../dom/text.js';
import { HTML_NAMESPACE, type Tree, type TreeNode } from '../dom/tree.js';
import { isHidden } from '../dom/visibility.js';

/** What parts a page's own title from the name of its site. */
const TITLE_SEPARATOR = /\s[|–—·•»-]\s|\s::\s/;
/** A page's title comes early, and one with thousands of headings need not have each weighed. */
const MOST_HEADINGS = 100;

function wordsOf(text: string): Set<string> {
  return new Set(text.toLowerCase().match(/[\p{L}\d]+/gu));
}

function likeness(first: Set<string>, second: Set<string>): number {
  const shared = [...first].filter((word) => second.has(word)).length;
  return shared / Math.max(first.size, second.size, 1);
}

/** The text of `<title>`. */
export function documentTitle(tree: Tree): string {
  const title = tree.root.find((node) => node.nodeName === 'title' && node.namespace === HTML_NAMESPACE);
  return title ? collapseSpace(readableText(title)) : '';
}

/** The heading that names the page. Many sites give `<h1>` to their logo, so `<title>` has a say. */
export function titleHeading(tree: Tree): TreeNode | undefined {
  const title = documentTitle(tree);
  const parts = title.split(TITLE_SEPARATOR);
  const spellings = [title, parts.reduce((longest, part) => (part.length > longest.length ? part : longest))];
  const titles = [...spellings, parts[0] as string].map(wordsOf);
  // A bar above the `<main>` may have the site's name in an `<h1>` too.
  const main = tree.named('main').find((node) => node.findNamed('h1'));
  let best: { heading?: TreeNode; score: number } = { score: 0.6 };
  for (const heading of tree.nodes.filter((node) => /^h[1-3]$/.test(node.nodeName)).slice(0, MOST_HEADINGS)) {
    const words = wordsOf(readableText(heading));
    if (words.size === 0) continue;
    const leadsHome = heading.find((node) => /^(?:https?:\/\/[^/]+\/?|\/)$/.test(node.attribute('href') ?? ''));
    const isAside = heading.closest((node) => isHidden(node) || /^(?:nav|footer|aside)$/.test(node.nodeName));
    const score =
      Math.max(...titles.map((other) => likeness(words, other))) +
      (heading.nodeName === 'h1' ? 1 : 0) +
      (heading.closestNamed(/^(?:main|article)$/) ? 0.3 : 0) -
      (leadsHome || isAside || (main && heading.end < main.order) ? 1.2 : 0);
    if (score > best.score) best = { heading, score };
  }
  return best.heading;
}
