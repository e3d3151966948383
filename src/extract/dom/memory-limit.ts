import { getHeapStatistics } from 'node:v8';
import { DocumentLimitError, type Tree, type TreeNode } from './tree.js';

const MB = 1024 * 1024;
/** The young generation and the crawl itself need the rest of the heap. */
const RESERVED_BYTES = 128 * MB;
const SHARE_OF_HEAP = 0.85;
/** No shorter document is worth counting. */
const LEAST_CHECKED_LENGTH = 500_000;

// Measured costs, in bytes of heap.
const TREE_COSTS = { character: 3, tag: 350, attributeOrEntity: 60 };
const MARKDOWN_COSTS = { character: 16, node: 1100, indent: 64 };
/** The node and its copy. */
const COPIED_NODE_COST = 500;

/** Running out of heap ends the process, so a document whose tree would not fit is refused beforehand. */
export function checkRoomForTree(text: string, url: string): void {
  if (text.length < LEAST_CHECKED_LENGTH) return;
  const { character, tag, attributeOrEntity } = TREE_COSTS;
  const bytes =
    text.length * character + count(text, '<') * tag + (count(text, '=') + count(text, '&')) * attributeOrEntity;
  checkRoom(bytes, `${url}: querying the document`);
}

/** Markdown is made from a copy of the tree's readable part. */
export function checkRoomForCopy({ nodes, baseUrl }: Tree): void {
  checkRoom(nodes.length * COPIED_NODE_COST, `${baseUrl}: turning the document into Markdown`);
}

/** Each line of code is indented once for each quote or item around it, up to `deepest` of them. */
export function checkRoomForMarkdown({ tree: { nodes, baseUrl } }: TreeNode, deepest: number): void {
  let bytes = nodes.length * MARKDOWN_COSTS.node;
  for (const node of nodes) {
    bytes += node.nodeValue.length * MARKDOWN_COSTS.character;
    if (node.nodeName !== 'pre') continue;
    let depth = 0;
    for (let outer = node.parentNode; outer && depth < deepest; outer = outer.parentNode)
      if (outer.nodeName === 'blockquote' || outer.nodeName === 'li') depth++;
    bytes += count(node.firstChild?.nodeValue ?? '', '\n') * depth * MARKDOWN_COSTS.indent;
  }
  checkRoom(bytes, `${baseUrl}: turning the document into Markdown`);
}

function checkRoom(bytes: number, work: string): void {
  const limit = Math.max(getHeapStatistics().heap_size_limit - RESERVED_BYTES, 32 * MB) * SHARE_OF_HEAP;
  if (bytes <= limit) return;
  throw new DocumentLimitError(
    `${work} would take about ${Math.ceil(bytes / MB)} MB, past the limit of ${Math.floor(limit / MB)} MB that ` +
      "Node's heap allows. Raise --max-old-space-size, or read its text instead.",
  );
}

function count(text: string, character: string): number {
  let found = 0;
  for (let at = text.indexOf(character); at >= 0; at = text.indexOf(character, at + 1)) found++;
  return found;
}
