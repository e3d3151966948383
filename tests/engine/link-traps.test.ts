import { expect, test } from '@playwright/test';
import { isEndlessLink } from '../../src/engine/link-traps.js';

/** How many times a link can be followed from page to page. */
function levelsOf(hrefOn: (page: URL) => string): number {
  let page = new URL('https://shop.example/');
  for (let level = 0; level < 50; level++) {
    const link = new URL(hrefOn(page), page);
    if (isEndlessLink(link.href, page.href)) return level;
    page = link;
  }
  return Number.POSITIVE_INFINITY;
}

test('a link that grows with every page ends within ten levels', () => {
  for (const hrefOn of [
    () => 'docs/intro',
    () => 'en/shop/',
    ({ search }) => `${search || '?'}&sort=price`,
    ({ pathname, search }) => `/login?next=${encodeURIComponent(pathname + search)}`,
  ])
    expect(levelsOf(hrefOn)).toBeLessThan(10);
});

test('real paths may be deep, and repeat names and numbers', () => {
  expect(levelsOf(({ pathname }) => `part-${pathname.length}/`)).toBe(Number.POSITIVE_INFINITY);
  for (const [page, href] of [
    ['/jax/jax/tree/main/jax/', 'jax/'],
    ['/tiles/tiles/1/1/1/', '1/1/'],
    ['/a/a/other/', '/a/a/a/a/a/a/page'],
  ])
    expect(isEndlessLink(new URL(href, `https://code.example${page}`).href, `https://code.example${page}`)).toBe(false);
});
