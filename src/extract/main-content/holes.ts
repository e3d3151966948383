import type { NameHint } from './hints.js';
import { Block, type Box } from './outline.js';

const TEXT_HINTS: ReadonlySet<NameHint> = new Set(['body', 'main', 'article', 'description', 'note', 'caption']);
const MOST_LINK_SHARE = 0.25;

function blocksIn(part: Box | Block): Block[] {
  return part instanceof Block ? [part] : part.children.flatMap(blocksIn);
}

function hasOnlyTextNames(part: Box | Block): boolean {
  if (!part.hints.every((hint) => TEXT_HINTS.has(hint))) return false;
  return part instanceof Block || part.children.every((child) => child instanceof Block || hasOnlyTextNames(child));
}

function isPlainProse(part: Box | Block): boolean {
  const { proseWords, controls, linkWords, words } = part;
  return proseWords > 0 && controls === 0 && linkWords < words * MOST_LINK_SHARE && hasOnlyTextNames(part);
}

/**
 * Within a box that is mostly kept, keeps the prose that nothing marks as anything else. The model doubts the far parts
 * of a long manual page, and a missing section is worse than a stray one.
 */
export function fillHoles(box: Box, kept: Set<Block>): void {
  const keptWords = blocksIn(box).reduce((sum, block) => sum + (kept.has(block) ? block.words : 0), 0);
  if (keptWords === 0 || keptWords === box.words) return;
  for (const child of box.children) {
    if (keptWords > box.words / 2 && isPlainProse(child)) for (const block of blocksIn(child)) kept.add(block);
    else if (!(child instanceof Block)) fillHoles(child, kept);
  }
}
