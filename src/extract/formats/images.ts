import type { TreeNode } from '../dom/tree.js';

/** Where scripts that load images late keep the real URL. */
export const DEFERRED_SOURCES = ['data-src', 'data-lazy-src', 'data-original', 'data-lazy'];
const DEFERRED_SETS = ['data-srcset', 'data-lazy-srcset'];
const PLACEHOLDER =
  /^\s*(?:data:|about:|#|$)|(?:placeholder|blank|spacer|pixel|transparent|loading|lazy|lqip|1x1)[^/]{0,40}$/i;
/** A URL may hold commas, but no space. */
const CANDIDATE = /([^\s,]\S*?)(?:,(?=\s)|\s+([\d.]+)[wx]|\s|$)/g;

function largest(sourceSet: string | undefined): string | undefined {
  const candidates = [...(sourceSet ?? '').matchAll(CANDIDATE)].filter(([, url]) => !url?.startsWith('data:'));
  return candidates.sort((first, second) => Number(second[2] ?? 1) - Number(first[2] ?? 1))[0]?.[1];
}

function isPixel(image: TreeNode): boolean {
  const style = image.attribute('style') ?? '';
  return ['width', 'height'].every((side) => {
    const size = image.attribute(side) ?? new RegExp(`(?:^|[;\\s])${side}\\s*:\\s*([^;]+)`).exec(style)?.[1];
    return /^[01](?:px)?$/.test(size?.trim() ?? '');
  });
}

function deferredSource(image: TreeNode): string | undefined {
  const sources = DEFERRED_SOURCES.map((name) => image.attribute(name));
  return [...sources, ...DEFERRED_SETS.map((name) => largest(image.attribute(name)))].find((url) => url?.trim());
}

export function isTrackingPixel(image: TreeNode): boolean {
  return isPixel(image) && !deferredSource(image) && !image.attribute('srcset');
}

/** The URL, as written, of the picture that a visitor ends up seeing. */
export function imageSource(image: TreeNode): string | undefined {
  const deferred = deferredSource(image);
  const source = image.attribute('src');
  if (deferred || !PLACEHOLDER.test(source ?? '')) return deferred ?? source;
  const alternatives = image.parentNode?.nodeName === 'picture' ? image.parentNode.children() : [];
  const sets = [image, ...alternatives].map((node) => node.attribute('data-srcset') ?? node.attribute('srcset'));
  return sets.map(largest).find(Boolean) ?? source;
}
