import { oncePer } from '../../util/lazy.js';
import type { TreeNode } from '../dom/tree.js';
import { childElements, elementsIn, textOf } from './places.js';
import { isAboutPage, type Path, textStep } from './steps.js';
import { sortOf, wordsOf } from './values.js';

const MOST_ROWS_COMPARED = 20;
const EMPHASIS = /^(?:b|strong|i|em)$/;

function tableOf(row: TreeNode): TreeNode | undefined {
  return row.closest(({ nodeName }) => nodeName === 'table');
}

function hasData(row: TreeNode): boolean {
  return childElements(row).some(({ nodeName }) => nodeName === 'td');
}

function hasSpans(row: TreeNode): boolean {
  return childElements(row).some((cell) => cell.attribute('colspan') !== undefined);
}

function marksOf(row: TreeNode): string[] {
  return elementsIn(row).flatMap(({ nodeName }) => (/^(?:a|img)$/.test(nodeName) ? nodeName : []));
}

/** The row that names a table's columns. One of plain cells does so if it alone is emphasised, or has words above a column of numbers. */
const headerOf = oncePer((table: TreeNode): TreeNode | undefined => {
  const rows = childElements(table)
    .flatMap(childElements)
    .filter((row) => row.nodeName === 'tr' && childElements(row).length > 1);
  // A row above the header may name groups of columns.
  const start = rows[0] && hasData(rows[0]) && hasSpans(rows[0]) ? 1 : 0;
  const [first, ...others] = rows.slice(start, MOST_ROWS_COMPARED);
  if (!first || !hasData(first) || first.parentNode?.nodeName === 'thead') return first;
  const isEmphasised = (row: TreeNode): boolean =>
    childElements(row).every((cell) =>
      elementsIn(cell).some((part) => EMPHASIS.test(part.nodeName) && textOf(part) === textOf(cell)),
    );
  if (others.length > 0 && isEmphasised(first) && !others.some(isEmphasised)) return first;
  const isNumber = (cell: TreeNode | undefined): boolean =>
    cell !== undefined && (sortOf(textOf(cell)) !== 'words' || /^\W*\d/.test(textOf(cell)));
  const namesNumbers = (cell: TreeNode, column: number): boolean =>
    others.filter((row) => isNumber(childElements(row)[column])).length >= 0.8 * others.length && !isNumber(cell);
  const cells = childElements(first);
  // A first record may have "Sold out" where the others have a price.
  const isBuiltLikeOthers =
    others.every((row) => String(marksOf(row)) === String(marksOf(first))) && marksOf(first).length > 0;
  return others.length > 1 && !isBuiltLikeOthers && !cells.some(isNumber) && cells.some(namesNumbers)
    ? first
    : undefined;
});

/** The cells that name the columns of a row's table. */
function columnNames(row: TreeNode): readonly TreeNode[] {
  const table = tableOf(row);
  return childElements((table && headerOf(table)) ?? null);
}

/** Whether a row is no record like another: it is a heading or a total, or its table has other columns. */
export function isOtherKindOfRow(row: TreeNode, record: TreeNode): boolean {
  if (row === record) return false;
  const [names, ownNames] = [columnNames(row), columnNames(record)];
  if (names[0]?.parentNode === row || (hasData(record) && !hasData(row))) return true;
  const cells = childElements(row);
  if (cells.length < childElements(record).length && cells[0]?.attribute('colspan')) return true;
  if (
    tableOf(row) !== tableOf(record) &&
    cells.length !== childElements(record).length &&
    !hasSpans(row) &&
    !hasSpans(record)
  )
    return true;
  // Where a list is split into tables, some columns may be named for each one's part of it.
  const shared = names.filter((name, column) => ownNames[column] && textOf(name) === textOf(ownNames[column]));
  return ownNames.length > 0 && 2 * shared.length < Math.min(names.length, ownNames.length);
}

/** The ways to a table's rows by the name of a column, which tell them from those of any other table. */
export function pathsByColumn(row: TreeNode): Path[] {
  return columnNames(row).flatMap((name, column) => {
    if (!/^\p{L}[\p{L} ]{1,30}$/u.test(textOf(name))) return [];
    const table = `table:has(${textStep(name).css})`;
    const cost =
      2 + column / 100 + (isAboutPage(textOf(name), row.tree) ? 4 : 0) + (wordsOf(textOf(name)).length > 3 ? 2 : 0);
    if (name.parentNode?.parentNode !== row.parentNode) return { css: `${table} > tbody > tr`, cost };
    const header = childElements(row.parentNode).indexOf(name.parentNode as TreeNode) + 1;
    const condition = name.nodeName === 'th' ? ':has(> td)' : `:nth-child(n+${header + 1})`;
    return { css: `${table} > tbody > tr${condition}`, cost };
  });
}
