// On the day that a sale begins, the known price is still on its page. These tell it from the current one.
import { oncePer } from '../../util/lazy.js';
import { groupBy } from '../../util/maps.js';
import type { TreeNode } from '../dom/tree.js';
import { nameOf } from './kinds.js';
import { isStruck, isUndercut, lowerNeighbour, reductionsOf } from './look-alikes.js';
import { elementsIn, isCut, outermostOf, type Place, textLength, textOf } from './places.js';
import { classesOf } from './steps.js';
import { LONGEST_CONVERTED_TEXT } from './values.js';

/** Tells a known price that a sale has moved aside: a lower one beside it has the kind of element that most known prices have. */
export function displacedAmong(placesOfEach: readonly Place[][]): (element: TreeNode) => boolean {
  const names = placesOfEach.flatMap((places) => [...new Set(places.map(({ element }) => nameOf(element)))]);
  const counts = groupBy(names, String);
  const isUsual = (element: TreeNode): boolean =>
    classesOf(element).length > 0 && 2 * (counts.get(nameOf(element))?.length ?? 0) > placesOfEach.length;
  return oncePer((element: TreeNode) => {
    if (textLength(element) > LONGEST_CONVERTED_TEXT) return false;
    const own = elementsIn(outermostOf(element) ?? element);
    return !own.some(isUsual) && reductionsOf(element).some(isUsual);
  });
}

/** A price's places, less those where it is a former one, and the boxes that have it in their text for that reason. */
export function withoutFormer(places: readonly Place[], isDisplaced: (element: TreeNode) => boolean): Place[] {
  const former = places.filter(({ element }) => isStruck(element) || isDisplaced(element));
  return places.filter(
    (place) =>
      !former.some((other) => other === place || (isCut(place.reading) && place.element.contains(other.element))),
  );
}

/** A charge would be the same beside different prices. */
export function hasUnmarkedSales(prices: readonly TreeNode[]): boolean {
  const higher = prices.filter((price) => lowerNeighbour(price) !== undefined);
  return prices.some(isUndercut) && 2 * new Set(higher.map(lowerNeighbour)).size > new Set(higher.map(textOf)).size;
}
