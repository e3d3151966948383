// Whether what a query gives on today's pages confirms it, though some of the known values may have changed.
import { oncePer } from '../../util/lazy.js';
import type { TreeNode } from '../dom/tree.js';
import { parsePrice } from '../structured/price.js';
import type { Answer, Field, FieldQuery } from './field-query.js';
import { ancestryOf, nameOf } from './kinds.js';
import type { Located } from './known-list.js';
import { doubtOf, isAboveAnother, isCalledFormer, isOfRelatedProduct, isReduction, isStruck } from './look-alikes.js';
import { DOUBTFUL } from './place-costs.js';
import { areNested, elementsIn, type Place, type Scope, textLength, textOf } from './places.js';
import { isValueAlone } from './readings.js';
import { hasUnmarkedSales } from './sales.js';
import { LONGEST_CONVERTED_TEXT, namesField, sortOf, type Value, WORDS_BESIDE } from './values.js';

/** What a query gave for one known item, beside the value that it had and the places that still have it. */
export type Trial = Located & Answer & { known: Value[] | undefined; places: Place[]; isInferred: boolean };

/** In the units of a path's cost, for a query that one value confirms. */
const MOST_COST_OF_A_GUESS = 7;
/** A price or a common value that has changed since may by chance still be elsewhere on its page. */
const CHANCE_SHARE = 0.1;
/** The share of a field's values that are still as they were. */
const LEAST_UNCHANGED = { words: 0.75, numbers: 0.5 };
/** As a share of the items. More would rather be another amount, such as a price before tax. */
const MOST_NEW_SALES = 0.2;

/** Whether a query gave wrong values, beyond what a sale or chance explains. */
export function isContradicted(field: Field, found: FieldQuery, trials: readonly Trial[]): boolean {
  const tried = trials.filter(({ known }) => known?.length);
  const givesTwoPrices = (trial: Trial): boolean => sortOf(found.textIn(trial) ?? '') === 'prices';
  if (trials.some((trial) => contradicts(trial, field) && givesTwoPrices(trial))) return true;
  // Where only a style sheet crosses a price out, a sale that has begun shows in the lower price beside it.
  const isNewSale = (trial: Trial): boolean => {
    const { known, element, places } = trial;
    if (!element || !contradicts(trial, field)) return false;
    if (!field.isCurrent) return known?.length === 0 && isAboveAnother(element);
    const [former, now] = [known?.[0], found.textIn(trial)].map((price) => parsePrice(price)?.amount);
    return isReduction(former ?? 0, now) && !isStruck(element) && places.some((place) => isAboveAnother(place.element));
  };
  const maySell = trials.filter(isNewSale).length <= MOST_NEW_SALES * trials.length;
  const contradicted = trials.filter((trial) => contradicts(trial, field) && !(maySell && isNewSale(trial)));
  const hasFewValues = varietyOf(tried) <= tried.length / 2;
  const kindsIn = oncePer((trial: Trial): string[] =>
    trial.places.flatMap((place) =>
      doubtOf(place, field.name, trial) === 0 ? `${nameOf(place.element)} ${ancestryOf(place.element)}` : [],
    ),
  );
  const isUsual = (kind: string): boolean => {
    const some = tried.filter((trial) => kindsIn(trial).includes(kind));
    return 2 * some.length > tried.length && varietyOf(some) > 2;
  };
  const mayBeChance = (trial: Trial): boolean => {
    const { element, root, known, places } = trial;
    // The value has not changed if it stands within what the query reads, or where most of the others do.
    if (places.some((place) => element?.contains(place.element)) || kindsIn(trial).some(isUsual)) return false;
    if (found.textIn(trial)?.split(' ').includes(String(known))) return false;
    // A record is too small to hold its old words by chance.
    const isCommon =
      (root === root.tree.root && hasFewValues) ||
      sortOf(known?.length ? String(known) : (found.textIn(trial) ?? '')) !== 'words';
    return element !== undefined && !isStruck(element) && isCommon;
  };
  return contradicted.length > CHANCE_SHARE * tried.length || !contradicted.every(mayBeChance);
}

function varietyOf(trials: readonly Trial[]): number {
  return new Set(trials.map(({ known }) => String(known))).size;
}

/** Why the items on which a query agrees are too little to confirm it, if they are. */
export function weaknessOf(
  { name, isCurrent }: Field,
  found: FieldQuery,
  tried: Trial[],
  agreeing: Trial[],
): string | undefined {
  const { query, cost, textIn } = found;
  const share = (some: Trial[]): number => some.length / tried.length;
  const areWords = tried.every(({ known }) => sortOf(String(known)) === 'words');
  if (
    share(agreeing) < (areWords ? LEAST_UNCHANGED.words : LEAST_UNCHANGED.numbers) ||
    agreeing.length < Math.min(2, tried.length) ||
    varietyOf(agreeing) < Math.min(2, varietyOf(tried))
  )
    return "too few of its values are on today's pages";
  // Some roundabout query fits any few values.
  if (cost > MOST_COST_OF_A_GUESS + 2 * Math.log2(agreeing.length))
    return 'too few of its values stand in one kind of place';
  // A value that has changed would still be found, but what is sold out may have no price at all.
  const isOwnPrice = (element: TreeNode, scope: Scope): boolean =>
    textLength(element) <= LONGEST_CONVERTED_TEXT &&
    sortOf(textOf(element)) === 'price' &&
    (scope.root !== element.tree.root || doubtOf({ element, reading: {}, distance: 0 }, name, scope) < DOUBTFUL);
  const hasLostPrice = (trial: Trial): boolean =>
    namesField(name, 'price') && !elementsIn(trial.root).some((part) => isOwnPrice(part, trial));
  if (isCurrent && share(tried.filter((trial) => trial.verdict === 'empty' && !hasLostPrice(trial))) >= CHANCE_SHARE)
    return 'too many of its values have left their place';
  // A price that was kept as text is as far from any other spelling as from a word beside it.
  const isPrice = (known: Trial['known']): boolean => sortOf(String(known)) === 'price';
  // A price's words, as in "€12 a month", are no sign that the text is about something else.
  const givesPrice = (trial: Trial): boolean => sortOf(textIn(trial) ?? '') === 'price';
  const areAmounts =
    typeof tried[0]?.known?.[0] === 'number' &&
    share(tried.filter(givesPrice)) > 0.5 &&
    tried.every((trial) => trial.verdict === 'right' || givesPrice(trial));
  const padded = agreeing.filter(
    ({ known, cost }) =>
      sortOf(String(known)) !== 'words' && cost >= WORDS_BESIDE * (isPrice(known) || areAmounts ? 2 : 1),
  );
  // A spider that made a number of a text may have dropped the words beside it. One that kept a text did not.
  if (
    share(padded) > 0.5 ||
    padded.some(({ known }) => sortOf(String(known)) === 'number' && typeof known?.[0] === 'string')
  )
    return 'its values stand only within longer texts';
  if (readsCopies(name, found, tried, agreeing)) return 'only copies of some of its values are on the pages';
  const isChance = (trial: Trial): boolean =>
    (typeof trial.known?.[0] === 'string' && trial.cost > 0) || hasRivals(trial, name);
  if (varietyOf(tried) === 1 && !namesField(query, name) && agreeing.some(isChance))
    return 'it had only one value, which stands in several places';
  const elements = agreeing.map(({ element }) => element as TreeNode);
  // A recommended price equals the shop's own, except in a sale.
  if (isCurrent && agreeing.length < tried.length && elements.every(isCalledFormer))
    return 'its values stand only as former or recommended prices';
  if (isCurrent && hasUnmarkedSales(elements))
    return 'on some pages a lower price stands beside the known one, which may be crossed out';
  return undefined;
}

/** Whether a query reads what differs from a value for other reasons than a change, as a tool tip or a summary may. */
function readsCopies(name: string, { textIn, reading }: FieldQuery, tried: Trial[], agreeing: Trial[]): boolean {
  const { attribute = '', isCutOptional } = reading;
  const differing = tried.filter(({ verdict, element }) => verdict !== 'right' && element);
  const parts = differing.filter((trial) => {
    const text = textIn(trial)?.replace(/[^\p{L}\p{N}]+$/u, '') ?? '';
    return /\p{L}/u.test(text) && String(trial.known).includes(text);
  });
  // Words seldom change overnight. Where they differ in a breadcrumb or a meta tag, that is no true copy of the field.
  const isOtherWording = (trial: Trial): boolean =>
    sortOf(String(trial.known)) === 'words' &&
    (attribute === 'content' ||
      doubtOf({ element: trial.element as TreeNode, reading: {}, distance: 0 }, '', trial) >= DOUBTFUL);
  if (differing.some(isOtherWording) || parts.some(({ root }) => root === root.tree.root)) return true;
  const isCopy = /^(?:title|alt|aria-label)$/.test(attribute) || (isCutOptional && !namesField(name, 'price'));
  return (isCopy ? tried.length - agreeing.length : parts.length) > CHANCE_SHARE * tried.length;
}

/** Whether a query gave something that it should not, or missed a value that is plainly there. */
function contradicts(trial: Trial, { name, isCurrent }: Field): boolean {
  const { verdict, element, known, places, isInferred } = trial;
  if (verdict === 'right' || verdict === 'plausible') return false;
  if (element && (verdict === 'unlike' || isInferred || known?.length === 0 || (isCurrent && isStruck(element))))
    return true;
  // Another product may have the price that a page has lost.
  const isOwn = (place: Place): boolean =>
    trial.root === trial.root.tree.root
      ? isValueAlone(place) && !isOfRelatedProduct(place.element, trial)
      : !place.reading.attribute;
  return places.some((place) => doubtOf(place, name, trial) === 0 || (!element && isOwn(place)));
}

/** Agreement proves little where every item has the same value, so no other place may be as likely. */
function hasRivals({ element, places }: Trial, name: string): boolean {
  const others = places.filter((place) => !place.reading.attribute && !areNested(place.element, element as TreeNode));
  return others.some((place) => doubtOf(place, name, { root: place.element.tree.root }) === 0);
}
