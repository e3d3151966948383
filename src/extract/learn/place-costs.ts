// A page mostly has a value in several places. These say how unlikely each is to be the field's own.
import { nameWords } from '../dom/names.js';
import { isHeading } from '../dom/search.js';
import { isBreaking } from '../dom/text.js';
import type { TreeNode } from '../dom/tree.js';
import { doubtOf, isInComment, mainOf } from './look-alikes.js';
import {
  areNested,
  isCut,
  labelOf,
  lineOf,
  type Place,
  readsWholeText,
  type Scope,
  textLength,
  textOf,
} from './places.js';
import { asFirstInBox, holderOf, isValueAlone, read, readingCost } from './readings.js';
import { namesField, priceAlone, sortOf, TITLE, type Value, WORDS_BESIDE, wordsOf } from './values.js';

export interface CostedPlace extends Place {
  /** What speaks against it whatever the other places are. It is part of `cost`. */
  doubt: number;
  cost: number;
}

/** A place with this much doubt is rather a copy or a look-alike. */
export const DOUBTFUL = 2;
/** More text around a value is no caption of it. */
const LONGEST_CAPTION = 30;
/** In the units of a path's cost. Most count only where the value also has a place without that fault. */
const COST = { byKind: 2.5, inComment: 3, unnamed: 5, outsideMain: 1.5, inOtherText: 3, inUrl: 6 };

/** The likeliest first. */
export function costedPlaces(places: readonly Place[], value: Value, field: string, scope: Scope): CostedPlace[] {
  const plain = places.filter(readsWholeText);
  // A text that has a number among words is the value's. A wrapper that adds more words is not.
  const addsWords = (place: Place): boolean =>
    place.distance >= WORDS_BESIDE &&
    readsWholeText(place) &&
    plain.some(({ element }) => place.element.contains(element) && textLength(element) < textLength(place.element));
  const all = places.flatMap((place) => (addsWords(place) ? [] : { ...place, doubt: doubtOf(place, field, scope) }));
  const shown = all.filter(({ reading, doubt }) => !reading.attribute && doubt < DOUBTFUL);
  const main = scope.root.parentNode ? undefined : mainOf(scope.root.tree);
  const isInMain = ({ element }: Place): boolean => Boolean(main?.contains(element));
  const named = shown.filter((place) => isNamedFor(field, place, value, scope));
  const own = shown.filter(isValueAlone);
  const hasOwnInMain = own.some(isInMain);
  const detourTo = detoursAmong(all, value, scope);
  const costOf = (place: Place): number => {
    const { element, reading } = place;
    const isLabelled = /\p{L}\s?[:：]/u.test(reading.after ?? '');
    const isDeclared = element.attribute('itemprop') && !isCut(reading);
    const isExtract = reading.attribute ? !isDeclared : isCut(reading) && !isLabelled;
    const isApartFrom = (others: readonly Place[]): boolean =>
      others.length > 0 && !others.some((other) => areNested(holderOf(other.element, other.reading), element));
    return (
      detourTo(place) +
      // A heading's first word tells what kind of thing its page is about, as "Class" does.
      (element.nodeName === 'h1' && /\p{L}/u.test(reading.after ?? '') ? COST.byKind : 0) +
      (isInComment(element, scope, field) ? COST.inComment : 0) +
      (isApartFrom(named) && !isDeclared ? COST.unnamed : 0) +
      (!reading.attribute && !isInMain(place) && hasOwnInMain ? COST.outsideMain : 0) +
      (isExtract && isApartFrom(own) ? COST.inOtherText : 0) +
      (/^(?:href|src)$/.test(reading.attribute ?? '') && isCut(reading) && shown.length > 0 ? COST.inUrl : 0)
    );
  };
  return all
    .flatMap((place) => {
      const { doubt } = place;
      const cost = doubt + costOf(place);
      const ways = [place, ...asFirstInBox(place, scope)];
      return ways.map((way) => ({ ...way, doubt, cost: cost + readingCost(way.reading, field) }));
    })
    .sort((first, second) => first.cost + first.distance - second.cost - second.distance);
}

/** Whether the page calls a place by the field's name, in its markup or in a label. A heading is a thing's name. */
function isNamedFor(field: string, { element, reading }: Place, value: Value, { root }: Scope): boolean {
  const holder = holderOf(element, reading);
  const isClose = (node: TreeNode): boolean => textLength(node) <= String(value).length + LONGEST_CAPTION;
  const around = lineOf(holder, root).filter((node, height) => node !== root && (height === 0 || isClose(node)));
  const names = around
    .slice(0, 4)
    .flatMap((node) => [
      nameWords(node),
      isHeading(node) ? TITLE : '',
      isClose(node) ? (textOf(node).split(String(value))[0] as string) : '',
    ]);
  const said = [...names, labelOf(holder, root)?.text].join(' ');
  return wordsOf(field).every((word) => namesField(said, word));
}

/** Says how roundabout the way to a value is at each of its places. */
function detoursAmong(all: readonly Place[], value: Value, { root }: Scope): (place: Place) => number {
  const whole = [...new Set(all.filter(isValueAlone).map((place) => holderOf(place.element, place.reading)))];
  const isShown = whole.length > 0 || all.some((place) => !place.reading.attribute && place.distance === 0);
  return ({ element, reading }) => {
    if (reading.attribute) {
      // A copy in an attribute is often shortened or added to on other pages, unless it is declared for programs to read.
      const isDeclared = element.attribute('itemprop') && typeof value === 'string' && !isCut(reading);
      return !isShown || isDeclared ? 0 : whole.some((other) => areNested(other, element)) ? 2.5 : 5.5;
    }
    // A piece of a price lacks its currency's sign.
    const holder = textOf(holderOf(element, reading));
    if (reading.piece && priceAlone(holder)?.currency && read(element, reading) !== holder) return 3;
    const inner = whole.filter((other) => other !== element && element.contains(other));
    // The more a cut leaves out, the likelier it is that the text only mentions the value.
    const isMention = isCut(reading) && textLength(element) - String(value).length > 25;
    if (inner.length === 0) return isMention && whole.length > 0 ? 3 : 0;
    // To cut a value out of a text, or to take a whole record's, is a poor way to what has an element of its own.
    if (isCut(reading) || element === root) return 3;
    // A price's box takes in the former price too once there is a sale.
    if (sortOf(textOf(element)) === 'price')
      return inner.every(({ nodeName }) => nodeName === 'bdi') ? 0.1 : 3 + 0.3 * inner.length;
    // On other pages a block's wrapper may hold more, such as a badge. A paragraph's rather holds further paragraphs.
    return 0.1 + 1.5 * inner.filter((other) => isBreaking(other) && other.nodeName !== 'p').length;
  };
}
