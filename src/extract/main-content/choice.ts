import { isCell } from '../dom/search.js';
import type { TreeNode } from '../dom/tree.js';
import { fillHoles } from './holes.js';
import { Block, Box, type Outline, type Piece } from './outline.js';
import { dropSurroundings } from './surroundings.js';

/** A block counts for this many words more than it has, or a label would weigh nothing. */
const BLOCK_WORDS = 6;
/** In words, what it costs to treat a container, or a piece of running text, otherwise than the box around it. */
const CONTAINER_COST = 1.5;
const FLOW_COST = 60;

/** Parts of a whole, which are not dropped one by one unless they are large enough to be a page's layout. */
const TIGHT = /^(?:t[dhr]|thead|tbody|caption|li|d[dt]|pre)$/;
const MOST_TIGHT_BLOCKS = 8;
/** The running text of a document. */
const FLOW = /^(?:p|h[1-6]|ul|ol|dl|table|blockquote|figure)$/;

function isFlow(piece: Piece): boolean {
  return piece instanceof Block || (FLOW.test(piece.node.nodeName) && piece.hints.length === 0);
}

function switchCost(piece: Piece, parent: Box): number {
  const isTight = piece instanceof Box && TIGHT.test(piece.node.nodeName) && piece.blocks <= MOST_TIGHT_BLOCKS;
  if (isTight || piece.blocks === parent.blocks) return Number.POSITIVE_INFINITY;
  return isFlow(piece) ? FLOW_COST : CONTAINER_COST;
}

/** The F1 of a selection is highest when it takes what is likelier than half of that F1, so a doubtful page keeps more. */
function thresholdFor(blocks: readonly Block[], probabilities: readonly number[]): number {
  let threshold = 0.25;
  for (let round = 0; round < 3; round++) {
    const words = { expected: 0, taken: 0, shared: 0 };
    for (const [index, block] of blocks.entries()) {
      const probability = probabilities[index] as number;
      words.expected += block.words * probability;
      if (probability <= threshold) continue;
      words.taken += block.words;
      words.shared += block.words * probability;
    }
    threshold = words.shared / (words.expected + words.taken || 1);
  }
  return threshold;
}

/**
 * Chooses the blocks to keep. Blocks judged one by one would leave holes in a text, so it takes the choice for the
 * whole tree that gains most, where each departure from the surrounding box has a cost.
 */
export function keptBlocks(outline: Outline, probabilities: readonly number[], declaredKind: string): Set<Block> {
  const { root, blocks, heading } = outline;
  const threshold = thresholdFor(blocks, probabilities);
  /** How much better it is to keep a piece than to drop it, with the best choices within it. */
  const gains = new Map<Piece, number>(
    blocks.map((block, index) => [block, (block.words + BLOCK_WORDS) * ((probabilities[index] as number) - threshold)]),
  );
  const weigh = (piece: Piece): number => {
    if (piece instanceof Block) return gains.get(piece) ?? 0;
    const gain = piece.children.reduce((sum, child) => {
      const cost = switchCost(child, piece);
      return sum + Math.max(-cost, Math.min(weigh(child), cost));
    }, 0);
    gains.set(piece, gain);
    return gain;
  };

  const kept = new Set<Block>();
  let hasText = false;
  const choose = (box: Box, isKept: boolean): void => {
    for (const child of box.children) {
      const gain = gains.get(child) ?? 0;
      const isWanted = Math.abs(gain) > switchCost(child, box) ? gain > 0 : isKept;
      // A picture before all text is a logo or a banner.
      if (child.words === 0 && !hasText) continue;
      if (child instanceof Box) choose(child, isWanted || child.node === heading);
      else if (isWanted) hasText = Boolean(kept.add(child));
    }
  };
  choose(root, weigh(root) > 0);
  fillHoles(root, kept);
  dropSurroundings(outline, kept, declaredKind);
  // Too much is better than a title alone.
  const hasBody = [...kept].some(({ box, words }) => words > 0 && !heading?.contains(box.node));
  return hasBody ? kept : new Set(blocks);
}

/** The nodes to leave out so that only the kept blocks remain. */
export function droppedNodes({ root, removed }: Outline, kept: ReadonlySet<Block>): Set<TreeNode> {
  const dropped = new Set(removed);
  const starts = [...kept]
    .filter(({ words }) => words > 0)
    .map(({ start }) => start)
    .sort((a, b) => a - b);
  const isRuleInText = ({ nodeName, order }: TreeNode): boolean =>
    nodeName === 'hr' && order > (starts[0] ?? 0) && order < (starts.at(-1) ?? 0);
  const isLeft = (piece: Piece): boolean => {
    if (piece instanceof Block) {
      if (!kept.has(piece)) for (const node of piece.nodes) dropped.add(node);
      return kept.has(piece);
    }
    const holdsAny = piece.children.filter(isLeft).length > 0;
    // An empty cell keeps the others under their headings.
    if (!holdsAny && !isCell(piece.node) && !isRuleInText(piece.node)) dropped.add(piece.node);
    return holdsAny;
  };
  isLeft(root);
  return dropped;
}
