// What the model tends to take in from around the content.

import { nameWords } from '../dom/names.js';
import { isHeading, isMain } from '../dom/search.js';
import type { TreeNode } from '../dom/tree.js';
import { Block, Box, blocksIn, type Outline, type Piece } from './outline.js';
import { isManualHeading } from './widgets.js';

/** In words of prose. With fewer, the page is a question or a link, and its replies are what it has to say. */
const SHORTEST_ARTICLE = 60;
/** In words. A longer text under a linked title is an entry of the article's own list. */
const LONGEST_TEASER = 60;
const THREAD_ADDRESS = /forum|communit|discuss|thread|topic|question/i;
const COMMENTS_TITLE = /^(?:\d+ |readers?.? )?(?:comments?|responses?|thoughts on .*|leave a \w+)\W*\d*\W*$/i;
const TEASERS_TITLE =
  /^(?:(?:related|recommended|latest|more|top|other|popular)(?: (?:articles|stories|posts|news|content|reading|for you))?|you (?:may|might) .*|more (?:from|on|in|like) .*|most (?:read|popular)|trending(?: now)?|read (?:next|more))\W*$/i;

const PAGE_CONTROL =
  /^\W*(?:(?:(?:edit|improve) (?:this )?(?:page|doc)?|view (?:page )?source)(?: ?on git\w+)?|back to top|(?:prev(?:ious)?|next|up)(?: page)?(?:\W+(?:up|home|next))*|was this (?:page |article )?(?:helpful|useful)|(?:view|open) (?:as|in) markdown)\W*$/i;

/** The heading that a piece is, or begins with, unless that is one of a manual's. */
function titleOf(piece: Piece): string {
  if (piece instanceof Block) return '';
  const first = piece.children.find((child) => child.words > 0);
  if (!isHeading(piece.node)) return first ? titleOf(first) : '';
  return first instanceof Block && !isManualHeading(piece.node) ? first.text : '';
}

/** A site's name or offer above the `<main>` that has the title and most of the text, and a pager's links below it. */
function dropOutside(main: TreeNode, kept: Set<Block>): void {
  const wordsIn = (blocks: Block[]): number => blocks.reduce((sum, block) => sum + block.words, 0);
  const above = [...kept].filter((block) => block.start < main.order);
  if (wordsIn(above) < wordsIn([...kept]) / 2) for (const block of above) kept.delete(block);
  const below = [...kept].filter((block) => block.start > main.end);
  if (below.length <= 2 && below.every(({ linkWords, words }) => linkWords > words * 0.8))
    for (const block of below) kept.delete(block);
}

function isNamedComments({ hints, node }: Box): boolean {
  return (
    hints.includes('comment') &&
    /\b(?:comments|comment (?:list|section|area|thread|respond|form)|discussion)\b/.test(nameWords(node))
  );
}

/** What a manual's theme adds to every page: "Edit this page", or the links to the pages before and after. */
function isPageControl({ text, linkWords, controls, words, box, nodes }: Block): boolean {
  if (words > 12 || /^(?:h[1-6]|pre|t[dh])$/.test(box.node.nodeName)) return false;
  const isPager = (node: TreeNode): boolean => /^(?:prev|next)$/.test(node.attribute('rel') ?? '');
  if (linkWords > words * 0.8 && (box.node.closest(isPager) || nodes.some(isPager))) return true;
  return (linkWords > 0 || controls > 0 || text.endsWith('?')) && PAGE_CONTROL.test(text);
}

/** Whether a box's first heading is a link to another page, as a teaser's is. */
function hasLinkedTitle(box: Box): boolean {
  const title = blocksIn(box).find((block) => isHeading(block.box.node));
  return title ? title.lengthIn.link >= title.text.length : false;
}

/** Whether a title stands among paragraphs, as an article's does where no tag declares one. */
function headsParagraphs(heading: TreeNode): boolean {
  return (heading.parentNode?.children().filter(({ nodeName }) => nodeName === 'p').length ?? 0) > 2;
}

/** Whether a box is mostly a row of teasers or of comments, whatever its title and its language. */
function isRowOfOthers({ children, words }: Box, wrappers = 2): boolean {
  const isReply = ({ text }: Block): boolean => /^reply$/i.test(text);
  const entries = children.filter(
    (child) =>
      child instanceof Box &&
      child.blocks > 1 &&
      ((child.headings === 1 && child.words < LONGEST_TEASER && hasLinkedTitle(child)) ||
        blocksIn(child).some(isReply)),
  );
  const isMost = entries.reduce((sum, entry) => sum + entry.words, 0) > words * 0.7;
  const [list, more] = children.filter((child) => child.blocks > 1);
  if (entries.length > 1) return isMost;
  return wrappers > 0 && list instanceof Box && !more && list.words > words * 0.7 && isRowOfOthers(list, wrappers - 1);
}

/** Whether a box after an article's text holds comments or leads to other articles. */
function isSequel(box: Box, article: TreeNode | undefined): boolean {
  const title = titleOf(box);
  const isOutside = article !== undefined && box.node.order > article.end;
  // Within the text, "Comments" may be a section like any other.
  const isSigned = (): boolean => box.node.findNamed(/^(?:time|form|article)$/) !== undefined;
  if (COMMENTS_TITLE.test(title)) return isOutside || (box.blocks > 1 && (isNamedComments(box) || isSigned()));
  if (isNamedComments(box)) return box.blocks > 1 && !box.node.find(isManualHeading);
  if (box.linkWords === 0 && box.blocks > 1) return false;
  if (isOutside && isRowOfOthers(box)) return true;
  if (TEASERS_TITLE.test(title)) return isOutside || box.hints.includes('related');
  if (box.hints.includes('related')) return isOutside || hasLinkedTitle(box);
  return isOutside && box.node.nodeName === 'article' && hasLinkedTitle(box);
}

/** A title of teasers or comments that stands among the article's paragraphs, with the entries after it. */
function sequelAt(pieces: readonly Piece[], start: number): Piece[] {
  const title = pieces[start]?.blocks === 1 ? titleOf(pieces[start]) : '';
  const isComments = COMMENTS_TITLE.test(title);
  if (!isComments && !TEASERS_TITLE.test(title)) return [];
  const isEntry = (piece: Piece | undefined): boolean =>
    piece instanceof Box &&
    piece.blocks > 1 &&
    (isRowOfOthers(piece) || (isComments ? /\d/.test(title) : piece.words < LONGEST_TEASER && hasLinkedTitle(piece)));
  let end = start + 1;
  while (isEntry(pieces[end])) end++;
  return end > start + 1 ? pieces.slice(start, end) : [];
}

function dropSequels(root: Box, heading: TreeNode, article: TreeNode | undefined, kept: Set<Block>): void {
  let prose = 0;
  const visit = (box: Box, isInPost: boolean): void => {
    /** A title may stand beside what it heads, with no box around the two. */
    let isPastTitle = false;
    for (const [index, child] of box.children.entries()) {
      if (prose >= SHORTEST_ARTICLE)
        for (const piece of sequelAt(box.children, index)) for (const block of blocksIn(piece)) kept.delete(block);
      const isDropped: boolean =
        isPastTitle || (child instanceof Box && prose >= SHORTEST_ARTICLE && isSequel(child, article));
      isPastTitle ||= isDropped && child.blocks === 1 && child.headings === 1 && !article?.contains(box.node);
      if (isDropped) for (const block of blocksIn(child)) kept.delete(block);
      else if (child instanceof Box)
        visit(child, isInPost || (child.hints.includes('comment') && !child.node.contains(heading)));
      else if (kept.has(child) && !isInPost && child.start > heading.end) prose += child.proseWords;
    }
  };
  visit(root, false);
}

/** Drops the top of the site, a page's controls, and the teasers and comments after an article. A thread's replies are its content. */
export function dropSurroundings({ root, heading }: Outline, kept: Set<Block>, declaredKind: string): void {
  for (const block of kept) if (isPageControl(block)) kept.delete(block);
  if (!heading) return;
  const main = heading.closest(isMain);
  if (main) dropOutside(main, kept);
  const article = heading.closestNamed('article');
  // The last part of an article's address is its title, which may have any of these words.
  const isThread =
    /Forum|QAPage/.test(declaredKind) ||
    THREAD_ADDRESS.test(heading.tree.baseUrl.replace(/\/(?:[^/-]*-){2}[^/]*\/?$/, ''));
  const isArticle =
    article !== undefined || /Article|BlogPosting|\barticle\b/.test(declaredKind) || headsParagraphs(heading);
  if (isArticle && !isThread) dropSequels(root, heading, article, kept);
}
