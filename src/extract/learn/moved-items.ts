import { oncePer } from '../../util/lazy.js';
import type { Item, KnownPage } from './known-items.js';
import { hasText } from './places.js';
import { sortOf } from './values.js';

/**
 * A list's items move to other pages as it grows, or when it is sorted anew, so each is given to the page that now has it.
 * Where none has taken its place, it stays too, as an item that its page has lost. A page that has lost all is left out.
 */
export function withMovedItems(pages: readonly KnownPage[]): readonly KnownPage[] {
  const lists = pages.filter(({ items }) => items.length > 1);
  const key = keyOf(lists);
  if (key === undefined) return pages;
  const keysOn = oncePer((page: KnownPage) => new Set(page.items.map((item) => item[key])));
  const isNewTo = (page: KnownPage, item: Item): boolean => shows(page, item[key]) && !keysOn(page).has(item[key]);
  const lostBy = (page: KnownPage): Item[] => page.items.filter((item) => !shows(page, item[key]));
  const allLost = [...new Map(lists.flatMap(lostBy).map((item) => [item[key], item])).values()];
  return pages.flatMap((page) => {
    if (!lists.includes(page)) return page;
    const [lost, arrived] = [lostBy(page), allLost.filter((item) => isNewTo(page, item))];
    if (arrived.length === 0 && !lost.some((item) => lists.some((other) => isNewTo(other, item)))) return page;
    const own = [...page.items.filter((item) => !lost.includes(item)), ...arrived];
    return own.length > 0 ? { ...page, items: [...own, ...lost.slice(arrived.length)] } : [];
  });
}

function shows({ tree }: KnownPage, value: unknown): boolean {
  return typeof value === 'string' && hasText(tree, value) && sortOf(value) === 'words';
}

/** The field whose texts tell most items apart on today's pages, if any does so for half of them. */
function keyOf(lists: readonly KnownPage[]): string | undefined {
  const items = lists.flatMap((page) => page.items);
  const counts = [...new Set(items.flatMap(Object.keys))].map((name) => {
    const values = [...new Set(items.map((item) => item[name]))];
    return { name, shown: values.filter((value) => lists.some((page) => shows(page, value))).length };
  });
  const [best] = counts.sort((first, second) => second.shown - first.shown);
  return best && 2 * best.shown >= new Set(items.map((item) => JSON.stringify(item))).size ? best.name : undefined;
}
