import type { TreeNode } from './tree.js';

const NAMING_ATTRIBUTE = /^(?:class|id|role|itemprop|data-(?:test-?id|test|qa|component))$/;
/** A utility class with a variant or a value of its own, such as `md:top-[var(--header)]`, says nothing of purpose. */
const UTILITY_CLASS = /(?<!\S)[^\s:[]*[:[]\S*/g;

/** The lower-case words by which a page's author named an element: `class="ProductPrice_old"` is `product price old`. */
export function nameWords(element: TreeNode, skipped?: 'id'): string {
  let names = element.nodeName.includes('-') ? element.nodeName : '';
  for (const { name, value } of element.attrs)
    if (name !== skipped && NAMING_ATTRIBUTE.test(name)) names += ` ${value}`;
  return names
    .replace(UTILITY_CLASS, '')
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .replace(/[^a-z]+/g, ' ')
    .trim();
}
