import { lazy } from '../../util/lazy.js';
import { parseDocument } from '../dom/parse.js';
import { collapseSpace, detached, readableText } from '../dom/text.js';
import type { Tree, TreeNode } from '../dom/tree.js';
import { cleanHtmlOf } from '../formats/clean-html.js';
import { markdownOf } from '../formats/markdown.js';
import { plainTextOf } from '../formats/plain-text.js';
import { readableCopy } from '../formats/readable-copy.js';
import type { Query } from '../query/query.js';
import { removedNodes } from '../query/select.js';
import { droppedNodes, keptBlocks } from './choice.js';
import { blockFeatures } from './features.js';
import { type DecisionTree, probability } from './forest.js';
import { TREES } from './model.js';
import { Outline } from './outline.js';
import { PageFacts } from './page-facts.js';
import { documentTitle, titleHeading } from './title.js';

/** A page without its menus, footers, banners and sidebars. */
export interface MainContent {
  /** Its heading, or else the page's title. */
  title: string;
  /** With `#` headings and absolute links. */
  markdown: string;
  /** With a blank line between paragraphs. */
  text: string;
  /** With absolute URLs, and without scripts, styles or layout. */
  html: string;
  /** Left out when the page names none. */
  author?: string;
  /** As the page writes it, mostly in ISO 8601. */
  published?: string;
  /** A language tag, such as `en-GB`. */
  language?: string;
}

/** A page with fewer words may be an empty shell that a script was to fill. */
const FEWEST_WORDS = 100;
/** More than a plea to turn scripts on. */
const FEWEST_FALLBACK_WORDS = 40;

const trainedForest = lazy((): DecisionTree[] => JSON.parse(TREES));

/** Of the page itself, or of the copy in `<noscript>` that an empty shell has for those who run no script. */
export function outlineOf(tree: Tree, removals: readonly Query[] = []): Outline {
  const read = (page: Tree): Outline => new Outline(page, titleHeading(page), removedNodes(page, removals));
  const own = read(tree);
  if (own.root.words >= FEWEST_WORDS) return own;
  const copies = tree.named('noscript').map((node) => readableText(node));
  const fallback = read(parseDocument({ text: copies.join(''), url: tree.baseUrl, contentType: 'text/html' }));
  return fallback.root.words > 2 * own.root.words + FEWEST_FALLBACK_WORDS ? fallback : own;
}

export function readMainContent(tree: Tree, removals: readonly Query[], forest = trainedForest()): MainContent {
  const facts = new PageFacts(tree);
  const outline = outlineOf(tree, removals);
  const probabilities = blockFeatures(outline, facts.kind).map((row) => probability(forest, row));
  const dropped = droppedNodes(outline, keptBlocks(outline, probabilities, facts.kind));
  // The outline has judged what is hidden, and may have found the whole content there.
  const copy = readableCopy([{ node: outline.root.node }], dropped, () => false);

  const isOwn = (node: TreeNode): boolean =>
    !node.closest((outer) => outer.nodeName !== 'head' && outline.removed.has(outer));
  const heading = outline.heading && collapseSpace(plainTextOf(readableCopy([{ node: outline.heading }])));
  const credits = { author: facts.author(isOwn), published: facts.published(isOwn), language: facts.language };
  return {
    title: detached(heading || facts.title || documentTitle(tree)),
    markdown: markdownOf(copy),
    text: plainTextOf(copy),
    html: cleanHtmlOf(copy),
    ...Object.fromEntries(Object.entries(credits).filter(([, value]) => value !== undefined)),
  };
}
