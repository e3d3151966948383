// A script that draws a formula or a diagram throws its source away. The HTML as it was served still has it, and the
// words on either side tell which source became which drawing.
import { groupBy } from '../../../util/maps.js';
import { isUnread } from '../../dom/text.js';
import { TEXT, type Tree, type TreeNode } from '../../dom/tree.js';

/** A node as the sources that it holds, and the text between them. */
export interface Placed<Source> {
  node: TreeNode;
  pieces: readonly (string | Source)[];
}

interface Surrounded<Source> {
  source: Source;
  before: string;
  after: string;
}

/** In letters. */
const CONTEXT_LENGTH = 24;

function surrounded<Source>(tree: Tree, placed: readonly Placed<Source>[]): Surrounded<Source>[] {
  const piecesAt = new Map(placed.map(({ node, pieces }) => [node, pieces]));
  const found: { source: Source; at: number }[] = [];
  let letters = '';
  for (let order = 0; order < tree.nodes.length; order++) {
    const node = tree.nodes[order] as TreeNode;
    const pieces = piecesAt.get(node);
    if (pieces || isUnread(node) || /^(?:head|svg|button|mjx-container)$/.test(node.nodeName)) order = node.end;
    for (const piece of pieces ?? (node.nodeType === TEXT ? [node.nodeValue] : [])) {
      if (typeof piece === 'string') letters += piece.replace(/\P{L}+/gu, '');
      else found.push({ source: piece, at: letters.length });
    }
  }
  return found.map(({ source, at }) => ({
    source,
    before: letters.slice(Math.max(at - CONTEXT_LENGTH, 0), at),
    after: letters.slice(at, at + CONTEXT_LENGTH),
  }));
}

/** The source of each drawing that can be told for sure, by any of the `readings` of the served page. */
export function matchWithServed<Source extends object>(
  tree: Tree,
  drawings: readonly TreeNode[],
  readings: readonly ((served: Tree) => Placed<Source>[])[],
): Map<TreeNode, Source> {
  const matches = new Map<TreeNode, Source>();
  const served = drawings.length > 0 ? tree.served?.() : undefined;
  if (!served) return matches;
  const drawn = surrounded(
    tree,
    drawings.map((node) => ({ node, pieces: [node] })),
  );
  const candidates = readings.map((read) => surrounded(served, read(served)));
  const keys: ((one: Surrounded<unknown>) => string)[] = [
    ({ before, after }) => `${before} ${after}`,
    ({ before }) => before,
    ({ after }) => after,
  ];
  for (const keyOf of keys) {
    for (const sources of candidates.map((all) => groupBy(all, keyOf))) {
      for (const [key, alikeDrawn] of groupBy(drawn, keyOf)) {
        const alike = sources.get(key);
        if (alike?.length !== alikeDrawn.length) continue;
        for (const [index, { source: node }] of alikeDrawn.entries())
          if (!matches.has(node)) matches.set(node, alike[index]?.source as Source);
      }
    }
  }
  return matches;
}
