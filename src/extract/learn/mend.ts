import { oncePer } from '../../util/lazy.js';
import type { TreeNode } from '../dom/tree.js';
import { parsePrice } from '../structured/price.js';
import type { Answer, Field, FieldQuery } from './field-query.js';
import { findWithInferredValues } from './inferred-values.js';
import { ancestryOf, nameOf, ofEachBuild } from './kinds.js';
import { type KnownPage, valuesOf, withMovedItems } from './known-items.js';
import { findKnownList, type KnownList, type Located } from './known-list.js';
import { faultInList } from './list-check.js';
import {
  doubtOf,
  isAboveAnother,
  isCalledFormer,
  isForFormerPrice,
  isOfRelatedProduct,
  isReduction,
  isStruck,
} from './look-alikes.js';
import { DOUBTFUL } from './place-costs.js';
import { areNested, elementsIn, type Place, placesOf, type Scope, textLength, textOf } from './places.js';
import { isValueAlone } from './readings.js';
import { displacedAmong, hasUnmarkedSales, withoutFormer } from './sales.js';
import { LONGEST_CONVERTED_TEXT, namesField, sortOf, type Value, WORDS_BESIDE, wordsOf } from './values.js';

export interface Proposal {
  field: string;
  query: string;
  /** On how many of the pages tried it gives the known value. */
  agrees: number;
  of: number;
  /** For a list: the records that `query` is run on. */
  items?: string;
  /** For a list: the same counts, in records. */
  records?: { agrees: number; of: number };
}

export interface Unconfirmed {
  field: string;
  /** Why nothing is proposed, as the end of a sentence. */
  reason: string;
}

/** What a query gave for one known item, beside the value that it had and the places that still have it. */
type Trial = Located & Answer & { known: Value[] | undefined; places: Place[]; isInferred: boolean };

export const NOT_FOUND = "its values are not on today's pages";
const UNLIKE_RECORDS = 'the records that are new in its list are unlike the others';
/** In the units of a path's cost, for a query that one value confirms. */
const MOST_COST_OF_A_GUESS = 7;
const MOST_RECORDS = 250;
const MOST_OTHER_RECORDS = 40;
/** A price or a common value that has changed since may by chance still be elsewhere on its page. */
const CHANCE_SHARE = 0.1;
/** The share of a field's values that are still as they were. */
const LEAST_UNCHANGED = { words: 0.75, numbers: 0.5 };
/** As a share of the items. More would rather be another amount, such as a price before tax. */
const MOST_NEW_SALES = 0.2;

/** For each field, a query that gives its known values on today's pages, if one can be confirmed. */
export function mend(given: readonly KnownPage[], fields: readonly string[]): (Proposal | Unconfirmed)[] {
  const pages = withMovedItems(given);
  const known = findKnownList(pages);
  const tried = ofEachBuild(known?.records ?? [], MOST_RECORDS);
  const results = fields.map((field) => {
    // A value that all of a page's items share, such as their category, may stand outside the records.
    const wholePages = pages.flatMap((page) => {
      const [item] = page.items;
      const isShared = new Set(page.items.map((other) => JSON.stringify(other[field]))).size === 1;
      const [value] = valuesOf(item?.[field]) ?? [];
      const places = value === undefined ? [] : placesOf(value, page.tree);
      const isInEach = page.items.length > 2 && places.length >= 2 * page.items.length;
      return item && isShared && !isInEach ? [{ root: page.tree.root, page, item }] : [];
    });
    const inRecords = tried.length > 0 ? confirm(field, tried, known) : undefined;
    if (inRecords && 'query' in inRecords) return { ...inRecords, items: known?.list.query };
    const differs = pages.some(({ items }) => new Set(items.map((item) => JSON.stringify(item[field]))).size > 1);
    if (differs) return inRecords ?? { field, reason: "its items were not found as a list on today's pages" };
    return confirm(field, wholePages);
  });
  // What one field shows to be no record, such as a heading, would give the others wrong values.
  const hasStrays = known?.hasGrown && results.some((result) => 'reason' in result && result.reason === UNLIKE_RECORDS);
  return results.map((result) =>
    hasStrays && 'items' in result ? { field: result.field, reason: UNLIKE_RECORDS } : result,
  );
}

function confirm(name: string, located: readonly Located[], inList?: KnownList): Proposal | Unconfirmed {
  const refusal = (reason: string) => ({ field: name, reason });
  const isCurrent = !isForFormerPrice(name);
  const isMultiple = located.some(({ item }) => Array.isArray(item[name]));
  const field: Field = { name, isCurrent, isOptional: !isCurrent, multiple: isMultiple ? 'all known' : undefined };
  const isFormer = (element: TreeNode): boolean => isStruck(element) || isAboveAnother(element);
  const areMarked =
    !isCurrent &&
    located.some((scope) =>
      valuesOf(scope.item[name])?.some((value) => placesOf(value, scope).some(({ element }) => isFormer(element))),
    );
  const placesOfEach = located.map((scope) => {
    const [value] = valuesOf(scope.item[name]) ?? [];
    return value === undefined ? [] : placesOf(value, scope);
  });
  const isDisplaced = displacedAmong(placesOfEach);
  const allows = (element: TreeNode): boolean => !(isCurrent && isDisplaced(element));
  const samples = located.map((scope, at) => {
    const known = valuesOf(scope.item[name]);
    const all = placesOfEach[at] as Place[];
    // Once a sale has ended, the former price stands in the place of the current one.
    const places = isCurrent
      ? withoutFormer(all, isDisplaced)
      : all.filter(({ element }) => !areMarked || isFormer(element));
    // A value that is no longer there has changed, which says nothing against a query.
    return { ...scope, known, places, allows, values: known?.length === 0 || places.length > 0 ? known : undefined };
  });
  if (!samples.some(({ known }) => known?.length)) return refusal('it had no text or number that could be looked for');
  const unknown = ofEachBuild(inList?.others ?? [], MOST_OTHER_RECORDS);
  const { found, isInferred } = findWithInferredValues(field, [...samples, ...unknown]);
  if (!found) return refusal(NOT_FOUND);

  const trials = samples.map(
    (sample, at): Trial => ({ ...sample, ...(found.answers[at] as Answer), isInferred: isInferred(at) }),
  );
  const tried = trials.filter(({ known }) => known?.length);
  const agreeing = tried.filter(({ verdict, isInferred }) => verdict === 'right' && !isInferred);
  const weakness = weaknessOf(field, found, tried, agreeing);
  if (weakness) return refusal(weakness);

  const formIn = (scope: Scope, { element }: Answer): string =>
    element ? `${nameOf(element)} ${sortOf(found.textIn(scope) ?? '')}` : 'none';
  const forms = new Set(trials.flatMap((trial) => (trial.verdict === 'right' ? formIn(trial, trial) : [])));
  const isHeader = (text: string): boolean =>
    wordsOf(text).length <= 3 &&
    !/\d/.test(text) &&
    namesField(text, name) &&
    !tried.some(({ known }) => namesField(String(known), name));
  const isDoubtful = (record: Scope, at: number): boolean => {
    const answer = found.answers[samples.length + at] as Answer;
    const text = found.textIn(record);
    if (text && isHeader(text)) return true;
    return answer.verdict !== 'plausible' && !forms.has(formIn(record, answer));
  };
  if (unknown.some(isDoubtful)) return refusal(UNLIKE_RECORDS);
  const pagesOf = (some: Trial[]): KnownPage[] => [...new Set(some.map(({ page }) => page))];
  const fault = inList && faultInList(name, found, pagesOf(trials), inList);
  if (fault) return refusal(fault);

  const [agrees, of] = [pagesOf(agreeing).length, pagesOf(tried).length];
  if (isContradicted(field, found, trials) || 2 * agrees < of)
    return refusal('no one query gives its values on all the pages that still have them');
  return {
    field: name,
    query: found.query,
    agrees,
    of,
    ...(inList && { records: { agrees: agreeing.length, of: tried.length } }),
  };
}

/** Whether a query gave wrong values, beyond what a sale or chance explains. */
function isContradicted(field: Field, found: FieldQuery, trials: readonly Trial[]): boolean {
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
function weaknessOf(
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
