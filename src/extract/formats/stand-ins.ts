// Text for elements whose own text is missing, or changes while their meaning does not.

import { classOf, labelOf } from '../dom/search.js';
import { collapseSpace } from '../dom/text.js';
import type { TreeNode } from '../dom/tree.js';

const RELATIVE_TIME =
  /\b(?:ago|yesterday|today|tomorrow|now|(?:last|next|this) (?:week|month|year|night|\w+day)|vor|gestern|heute|il y a|hier|aujourd|hace|ayer|hoy|fa|ieri|oggi|ontem|hoje|geleden|gisteren|vandaag|temu|sedan|siden)\b|(?:^| )há |atrás|назад|вчера|сегодня|önce|[前전]$|昨[天日]|今[天日]|^(?:in |about )?(?:\d+|an?) ?(?:[smhdwy]|mo|(?:sec(?:ond)?|min(?:ute)?|hour|hr|day|week|month|year|yr)s?)\.?$/i;
const ICON_SIGNS: [name: RegExp, sign: string][] = [
  [/(?:^|[\s-])(?:check(?:mark)?|tick)(?:[\s-]|$)/, '✓'],
  [/(?:^|[\s-])(?:times|xmark|cross)(?:[\s-]|$)/, '✗'],
];

/** The date of a "2 days ago", which would be another text tomorrow. */
export function fixedDateOf(element: TreeNode): string | undefined {
  const date = element.nodeName.includes('time') ? element.attribute('datetime')?.trim() : undefined;
  if (!date || !/^\d{4}-\d\d/.test(date)) return undefined;
  const text = labelOf(element);
  return text === '' || RELATIVE_TIME.test(text ?? '') ? date : undefined;
}

/** What the icons in a cell without text say: their names for screen readers, or else a tick or a cross. */
export function iconTextOf(cell: TreeNode, isDropped: (node: TreeNode) => boolean): string {
  const names: string[] = [];
  const visit = (node: TreeNode): void => {
    const isDrawing = node.nodeName === 'svg';
    if (!isDrawing && isDropped(node)) return;
    const title = isDrawing ? node.findNamed('title') : undefined;
    const name = node.attribute('aria-label') || node.attribute('title') || (title && labelOf(title));
    const count = names.length;
    if (name) names.push(name);
    else if (!isDrawing) node.children().forEach(visit);
    if (names.length === count)
      names.push(...ICON_SIGNS.filter(([name]) => name.test(classOf(node))).map(([, sign]) => sign));
  };
  visit(cell);
  return collapseSpace(names.join(' '));
}
