import { BREAKING_ELEMENTS } from '../dom/elements.js';
import { isHeading } from '../dom/search.js';
import { collapseSpace } from '../dom/text.js';
import { ELEMENT, TEXT, type Tree, type TreeNode } from '../dom/tree.js';
import { partOf } from '../formats/parts/find-parts.js';
import { Furniture } from './furniture.js';
import type { NameHint } from './hints.js';

/** An unlinked text of this many words reads as prose. */
const FEWEST_PROSE_WORDS = 12;
const UNSPACED_SCRIPT = /[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]/g;

/** How much of each kind a part of the page holds. */
export class Amounts {
  words = 0;
  linkWords = 0;
  proseWords = 0;
  blocks = 0;
  images = 0;
  controls = 0;
  headings = 0;

  add(other: Amounts): void {
    this.words += other.words;
    this.linkWords += other.linkWords;
    this.proseWords += other.proseWords;
    this.blocks += other.blocks;
    this.images += other.images;
    this.controls += other.controls;
    this.headings += other.headings;
  }
}

/** A run of text and inline elements: the unit that is kept or dropped. */
export class Block extends Amounts {
  readonly nodes: TreeNode[] = [];
  readonly box: Box;
  /** Those of its inline elements. */
  readonly hints: NameHint[] = [];
  text = '';
  /** In characters, how much of the text is in links, in links within the page, in buttons and in emphasis. */
  readonly lengthIn = { link: 0, anchor: 0, control: 0, emphasis: 0 };

  constructor(box: Box) {
    super();
    this.box = box;
  }

  /** The `order` of its first node. */
  get start(): number {
    return (this.nodes[0] as TreeNode).order;
  }
}

/** An element that holds blocks. */
export class Box extends Amounts {
  readonly node: TreeNode;
  readonly parent: Box | undefined;
  readonly hints: readonly NameHint[];
  readonly children: Piece[] = [];

  constructor(node: TreeNode, parent: Box | undefined, hints: readonly NameHint[]) {
    super();
    this.node = node;
    this.parent = parent;
    this.hints = hints;
  }
}

export type Piece = Box | Block;

export function blocksIn(piece: Piece, blocks: Block[] = []): Block[] {
  if (piece instanceof Block) blocks.push(piece);
  else for (const child of piece.children) blocksIn(child, blocks);
  return blocks;
}

type Markup = keyof Block['lengthIn'];

function markupOf(element: TreeNode): Markup | undefined {
  const name = element.nodeName;
  const href = name === 'a' ? element.attribute('href') : undefined;
  if (href !== undefined) return href.startsWith('#') ? 'anchor' : 'link';
  if (name === 'button' || name === 'label' || name === 'input') return 'control';
  return name === 'strong' || name === 'b' || name === 'em' || name === 'i' ? 'emphasis' : undefined;
}

/** A formula or a diagram counts as one word, however many pieces it is drawn with. */
function isDrawn(node: TreeNode): boolean {
  const kind = partOf(node)?.kind;
  return kind === 'formula' || kind === 'diagram';
}

/** Scripts that write no spaces have about two characters to a word. */
function countWords(text: string): number {
  let spaces = 0;
  for (let at = text.indexOf(' '); at >= 0; at = text.indexOf(' ', at + 1)) spaces++;
  return text ? spaces + 1 + Math.floor((text.match(UNSPACED_SCRIPT)?.length ?? 0) / 2) : 0;
}

/** A page as nested boxes of text blocks, less its furniture. */
export class Outline {
  readonly root: Box;
  readonly heading: TreeNode | undefined;
  /** Those with text, in order. */
  readonly blocks: Block[] = [];
  /** What the outline leaves out. */
  readonly removed: Set<TreeNode>;
  readonly #furniture: Furniture;
  readonly #isBox: Uint8Array;

  constructor(tree: Tree, heading: TreeNode | undefined, removed: Iterable<TreeNode> = []) {
    this.heading = heading;
    this.removed = new Set(removed);
    this.#furniture = new Furniture(tree, heading);
    this.#isBox = new Uint8Array(tree.nodes.length);
    for (let order = 0; order < tree.nodes.length; order++) {
      const node = tree.nodes[order] as TreeNode;
      if (isDrawn(node)) order = node.end;
      if (partOf(node)?.kind !== 'diagram' && (node.nodeName === 'br' || !BREAKING_ELEMENTS.has(node.nodeName)))
        continue;
      for (let box: TreeNode | null = node; box && !this.#isBox[box.order]; box = box.parentNode)
        this.#isBox[box.order] = 1;
    }
    this.root = this.#fill(new Box(tree.root, undefined, []), undefined);
  }

  /** A node's hints, or nothing if it is left out. */
  #admit(node: TreeNode): NameHint[] | undefined {
    const hints = node.nodeType === ELEMENT ? this.#furniture.hintsOf(node) : [];
    if (!this.removed.has(node) && !this.#furniture.has(node, hints)) return hints;
    this.removed.add(node);
    return undefined;
  }

  #fill(box: Box, outer: Markup | undefined): Box {
    const own = markupOf(box.node);
    const markup = outer ?? (own === 'emphasis' ? undefined : own);
    let block = new Block(box);
    if (isDrawn(box.node)) {
      block.nodes.push(box.node);
      this.#read(box.node, [], block, markup);
    }
    for (let node = block.nodes.length > 0 ? null : box.node.firstChild; node; node = node.nextSibling) {
      const hints = this.#admit(node);
      if (!hints) continue;
      if (this.#isBox[node.order] && box.node.nodeName !== 'pre') {
        if (this.#close(block)) block = new Block(box);
        const child = this.#fill(new Box(node, box, hints), markup);
        box.children.push(child);
        box.add(child);
      } else if (block.nodes.length > 0 || node.nodeType !== TEXT || node.nodeValue.trim()) {
        block.nodes.push(node);
        this.#read(node, hints, block, markup);
      }
    }
    this.#close(block);
    if (isHeading(box.node)) box.headings++;
    return box;
  }

  #read(node: TreeNode, hints: NameHint[], block: Block, outer: Markup | undefined): void {
    if (node.nodeType === TEXT) {
      block.text += node.nodeValue;
      if (outer) block.lengthIn[outer] += collapseSpace(node.nodeValue).length;
      return;
    }
    if (isDrawn(node)) {
      block.text += ' x ';
      return;
    }
    const own = markupOf(node);
    for (const hint of hints) if (!block.hints.includes(hint)) block.hints.push(hint);
    if (own === 'control') block.controls++;
    if (node.nodeName === 'img') block.images++;
    if (BREAKING_ELEMENTS.has(node.nodeName)) block.text += ' ';
    for (let child = node.firstChild; child; child = child.nextSibling) {
      const inner = this.#admit(child);
      if (inner) this.#read(child, inner, block, outer === 'emphasis' ? (own ?? outer) : (outer ?? own));
    }
  }

  /** Gives whether the block had anything in it. */
  #close(block: Block): boolean {
    if (block.nodes.length === 0) return false;
    block.text = collapseSpace(block.text);
    block.words = countWords(block.text);
    if (block.words > 0) {
      block.blocks = 1;
      block.linkWords = (block.words * (block.lengthIn.link + block.lengthIn.anchor)) / block.text.length;
      const unlinked = block.words - block.linkWords;
      block.proseWords = unlinked >= FEWEST_PROSE_WORDS ? unlinked : 0;
      this.blocks.push(block);
    }
    block.box.children.push(block);
    block.box.add(block);
    return true;
  }
}
