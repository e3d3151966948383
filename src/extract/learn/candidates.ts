import { nameWords } from '../dom/names.js';
import { inDocumentOrder, type TreeNode } from '../dom/tree.js';
import { isStruck } from './look-alikes.js';
import { elementsAt } from './paths.js';
import { type Reading, type Scope, textLength, textOf } from './places.js';
import { holderOf, read, xpathReading } from './readings.js';
import type { Path } from './steps.js';
import { namesField, sortOf } from './values.js';

/** A query that may be a field's, in parts that can be run quickly and varied. */
export interface Candidate {
  language: 'css' | 'xpath';
  /** Several where pages differ, as those with a sale do. */
  paths: Path[];
  reading: Reading;
  cost: number;
}

export interface Reached {
  element: TreeNode;
  text: string;
}

export function matchesOf({ language, paths, reading }: Candidate, { root }: Scope, most: number): Reached[] {
  const matches: Reached[] = [];
  for (const element of inDocumentOrder(paths.flatMap((path) => elementsAt(path, root)))) {
    const text = read(element, reading, language);
    if (text !== undefined && matches.push({ element: holderOf(element, reading), text }) >= most) break;
  }
  return matches;
}

export function sourceOf({ language, paths, reading }: Candidate): string {
  const { attribute, lazyAttribute: lazy } = reading;
  if (lazy)
    return paths
      .map(({ css }) => `${css}[${lazy}]::attr(${lazy}), ${css}:not([${lazy}])::attr(${attribute})`)
      .join(', ');
  const sources = paths.map((path) => path[language]);
  const isBracketed = paths.length > 1 && (reading.attribute ?? reading.piece);
  if (language === 'xpath')
    return xpathReading(isBracketed ? `(${sources.join(' | ')})` : sources.join(' | '), reading);
  return sources.map((source) => source + (reading.attribute ? `::attr(${reading.attribute})` : '::text')).join(', ');
}

/** A sale puts the former price, in the same markup, into a `<del>` within the price's box. No sample need show one yet. */
export function readyForSale(paths: readonly Path[], element: TreeNode): readonly Path[] {
  const box = element.parentNode as TreeNode;
  const isInBox = textLength(box) === textLength(element) || namesField(nameWords(box), 'price');
  if (sortOf(textOf(element)) !== 'price' || !isInBox || isStruck(element)) return paths;
  return paths.map(({ css, xpath, ...path }) => ({
    ...path,
    css: css && `${css}:not(del *)`,
    xpath: xpath && (xpath === '.' ? xpath : `${xpath}[not(ancestor::del)]`),
  }));
}
