// The model chooses where the content is. These rules keep what it doubts within there: a missing section is worse
// than a stray one.

import { partOf } from '../formats/parts/find-parts.js';
import type { NameHint } from './hints.js';
import { Block, Box, blocksIn, type Piece } from './outline.js';
import { isManualHeading } from './widgets.js';

const TEXT_HINTS: ReadonlySet<NameHint> = new Set(['body', 'main', 'article', 'description', 'note', 'caption']);
/** What a page puts beside or after its text. */
const APPENDED_HINT = /^(?:furniture|navigation|related|promotion|social|comment|review|byline|form|contents)$/;
const MOST_LINK_SHARE = 0.25;
/** A dropped box with more blocks than this is a part of the page of its own, and no mere wrapper. */
const MOST_WRAPPED_BLOCKS = 8;

function hasOnlyTextNames(piece: Piece): boolean {
  if (!piece.hints.every((hint) => TEXT_HINTS.has(hint))) return false;
  return piece instanceof Block || piece.children.every((child) => child instanceof Block || hasOnlyTextNames(child));
}

function isPlainProse(piece: Piece): boolean {
  const { proseWords, controls, linkWords, words } = piece;
  return proseWords > 0 && controls === 0 && linkWords < words * MOST_LINK_SHARE && hasOnlyTextNames(piece);
}

function isNamedAsAppended(piece: Piece): boolean {
  return piece.hints.some((hint) => APPENDED_HINT.test(hint));
}

/** Code, a formula, a diagram, a table, an alert, a tab's panel, a footnote or a folded part: what an author writes. */
function isAuthored(piece: Piece): boolean {
  if (piece instanceof Block) return false;
  const kind = partOf(piece.node)?.kind;
  const isTable = !kind && piece.node.nodeName === 'table' && piece.headings + piece.controls + piece.images === 0;
  if (kind === 'panel' || piece.node.nodeName === 'details' || isTable)
    return piece.linkWords <= piece.words / 2 && !isNamedAsAppended(piece);
  return kind !== undefined && kind !== 'task';
}

function isTitle(piece: Piece): piece is Box {
  return piece instanceof Box && piece.blocks === 1 && piece.headings > 0;
}

class HoleFiller {
  readonly #kept: Set<Block>;
  /** As the model left them. */
  readonly #keptWords = new Map<Piece, number>();

  constructor(root: Box, kept: Set<Block>) {
    this.#kept = kept;
    this.#count(root);
  }

  #count(piece: Piece): number {
    const words =
      piece instanceof Block
        ? Number(this.#kept.has(piece)) * piece.words
        : piece.children.reduce((sum, child) => sum + this.#count(child), 0);
    this.#keptWords.set(piece, words);
    return words;
  }

  #keep(piece: Piece): true {
    for (const block of blocksIn(piece)) this.#kept.add(block);
    return true;
  }

  /**
   * Within a box that is mostly kept, keeps plain prose, what only an author writes, and the heading above whatever is
   * kept. Gives whether any text in the piece is kept.
   */
  fill(piece: Piece, isWithinText: boolean): boolean {
    const keptWords = this.#keptWords.get(piece) ?? 0;
    if (isWithinText && isAuthored(piece)) return this.#keep(piece);
    if (piece instanceof Block || keptWords === piece.words) return keptWords > 0;
    const isMostlyKept = keptWords > piece.words / 2;
    const wrapsLittle = piece.blocks <= MOST_WRAPPED_BLOCKS || piece.children.length === 1;
    const isWrapper = isWithinText && !isNamedAsAppended(piece) && (keptWords > 0 || wrapsLittle);
    if (keptWords === 0 && !isWrapper) return false;
    let holdsAny = false;
    let titles: Box[] = [];
    for (const child of piece.children) {
      const isKept =
        (isMostlyKept && isPlainProse(child) && this.#keep(child)) || this.fill(child, isMostlyKept || isWrapper);
      if (isKept) for (const title of titles) this.#keep(title);
      if (!isKept && isTitle(child)) titles.push(child);
      else if (child.words > 0) titles = [];
      holdsAny ||= isKept;
    }
    return holdsAny;
  }

  /** A heading with a link to itself begins a section of a manual, which is kept whatever it is about. */
  keepSections(box: Box): void {
    if (box.headings === 0) return;
    const isSectionTitle = (piece: Piece): boolean => isTitle(piece) && piece.node.find(isManualHeading) !== undefined;
    const titles = box.children.map(isSectionTitle);
    const [first, last] = [titles.indexOf(true), titles.lastIndexOf(true)];
    for (const [index, child] of box.children.entries()) {
      // After the last section come the links to other pages, and buttons.
      const isWidget =
        child instanceof Box &&
        child.node.nodeName === 'div' &&
        (child.controls > 0 || child.linkWords > child.words / 2);
      if (first >= 0 && index >= first && (index <= last || !(isWidget || isNamedAsAppended(child)))) this.#keep(child);
      else if (child instanceof Box) this.keepSections(child);
    }
  }
}

export function fillHoles(root: Box, kept: Set<Block>): void {
  const filler = new HoleFiller(root, kept);
  filler.fill(root, false);
  filler.keepSections(root);
}
