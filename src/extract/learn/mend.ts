import type { TreeNode } from '../dom/tree.js';
import { isContradicted, type Trial, weaknessOf } from './evidence.js';
import type { Answer, Field } from './field-query.js';
import { findWithInferredValues } from './inferred-values.js';
import { nameOf, ofEachBuild } from './kinds.js';
import { type KnownPage, valuesOf } from './known-items.js';
import { findKnownList, type KnownList, type Located } from './known-list.js';
import { faultInList } from './list-check.js';
import { isAboveAnother, isForFormerPrice, isStruck } from './look-alikes.js';
import { withMovedItems } from './moved-items.js';
import { type Place, placesOf, type Scope } from './places.js';
import { displacedAmong, withoutFormer } from './sales.js';
import { namesField, sortOf, wordsOf } from './values.js';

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

export const NOT_FOUND = "its values are not on today's pages";
const UNLIKE_RECORDS = 'the records that are new in its list are unlike the others';
const MOST_RECORDS = 250;
const MOST_OTHER_RECORDS = 40;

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
