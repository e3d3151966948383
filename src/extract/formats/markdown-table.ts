import { isCell, isHeading } from '../dom/search.js';
import { readableText } from '../dom/text.js';
import { ELEMENT, type TreeNode } from '../dom/tree.js';

const WIDEST_SPAN = 50;
/** Spans are ignored in a table where they would leave more empty cells than this for each real one. */
const MOST_EMPTY_CELLS = 50;
const RULES: Record<string, string> = { left: ':--', center: ':-:', right: '--:' };

/** Rows of cells, with a hole wherever another cell spans. */
export type Grid = (TreeNode | undefined)[][];

function spanOf(cell: TreeNode, attribute: string): number {
  return Math.max(Number.parseInt(cell.attribute(attribute) ?? '', 10) || 1, 1);
}

/** What a cell of a Markdown table cannot hold. Under a header, one line of code is written inline. */
function isLayout(node: TreeNode, hasHeader: boolean): boolean {
  if (node.nodeName === 'pre') return !hasHeader || readableText(node).includes('\n');
  return node.nodeName === 'table' || isHeading(node);
}

function isStray({ nodeType, nodeName, nodeValue, parentNode }: TreeNode): boolean {
  if (!/^(?:table|thead|tbody|tfoot|tr)$/.test(parentNode?.nodeName ?? '')) return false;
  if (nodeType !== ELEMENT) return nodeValue.trim() !== '';
  return !/^(?:t(?:head|body|foot|r|d|h)|caption|col|colgroup)$/.test(nodeName);
}

/** A cell that spans leaves empty ones behind, so that the others stay under their headings. */
function spread(rows: TreeNode[][]): Grid {
  let room = rows.reduce((sum, cells) => sum + cells.length, 0) * (MOST_EMPTY_CELLS + 1);
  const takenUntil: number[] = [];
  const grid: Grid = [];
  for (const [index, cells] of rows.entries()) {
    const places: Grid[number] = [];
    for (const cell of cells) {
      while ((takenUntil[places.length] ?? 0) > index) places.push(undefined);
      const until = index + spanOf(cell, 'rowspan');
      const width = Math.min(spanOf(cell, 'colspan'), WIDEST_SPAN);
      for (let column = 0; column < width; column++) takenUntil[places.push(column ? undefined : cell) - 1] = until;
    }
    room -= places.length;
    if (room < 0) return rows;
    grid.push(places);
  }
  return grid;
}

/** Nothing for a table that lays out a page, or holds more than rows and cells. */
export function gridOf(table: TreeNode): Grid | undefined {
  if (table.attribute('role') === 'presentation') return undefined;
  const hasHeader = table.find(isCell)?.nodeName === 'th';
  if (table.find((node) => node !== table && (isLayout(node, hasHeader) || isStray(node)))) return undefined;
  const rows = table.tree.named('tr', table.order, table.end).map((row) => row.children().filter(isCell));
  const grid = spread(rows).filter((cells) => cells.length > 0);
  return grid.length > 0 ? grid : undefined;
}

/** A pipe table, headed by the first row. */
export function writeTable(grid: Grid, writeCell: (cell: TreeNode) => string): string {
  const width = grid.reduce((widest, cells) => Math.max(widest, cells.length), 0);
  const heading = Array.from({ length: width }, (_, column) => grid[0]?.[column]);
  const line = (cells: string[]): string => `| ${cells.join(' | ')} |`;
  const row = (cells: Grid[number]): string => line(cells.map((cell) => (cell ? writeCell(cell) : '')));
  const rules = heading.map((cell) => RULES[cell?.attribute('align') ?? ''] ?? '---');
  return [row(heading), line(rules), ...grid.slice(1).map(row)].join('\n');
}
