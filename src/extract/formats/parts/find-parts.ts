import { oncePer } from '../../../util/lazy.js';
import { ELEMENT, type Tree, type TreeNode } from '../../dom/tree.js';
import { findAlerts } from './alerts.js';
import { findCode } from './code-blocks.js';
import { findDiagrams } from './diagrams.js';
import { findFootnotes } from './footnotes.js';
import { findFormulas } from './formulas.js';
import type { Part, Parts } from './part.js';
import { findTabs } from './tabs.js';
import { findTasks } from './tasks.js';

/** Where two claim an element, the later one has it. */
const FINDERS = [findAlerts, findTasks, findFootnotes, findCode, findFormulas, findDiagrams, findTabs];

/** A document's parts, found by roles, structure and the words that elements are named with. */
const partsOf = oncePer((tree: Tree): ReadonlyMap<TreeNode, Part> => {
  const parts: Parts = new Map();
  if (!tree.isXml) for (const find of FINDERS) find(tree, parts);
  return parts;
});

/** What an element stands for, if it is more than its tag says. */
export function partOf(node: TreeNode): Part | undefined {
  return node.nodeType === ELEMENT ? partsOf(node.tree).get(node) : undefined;
}
