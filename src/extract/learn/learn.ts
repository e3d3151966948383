import { distance as editDistance } from 'fastest-levenshtein';
import { collapseSpace, foldedText } from '../dom/text.js';
import type { Tree, TreeNode } from '../dom/tree.js';
import { show } from '../query/query.js';
import type { Answer, Field, FieldQuery, Sample } from './field-query.js';
import { findWithInferredValues } from './inferred-values.js';
import { ofEachBuild, spread } from './kinds.js';
import { findNextLink, type NextLink, pageBeforeLast, queryFor } from './links.js';
import { type List, recordsOf } from './list-query.js';
import { type Example, findLists, recordWith } from './lists.js';
import { isForFormerPrice } from './look-alikes.js';
import { areNested, elementsIn, isCut, LONGEST_TEXT, placesOf, type Scope, textLength } from './places.js';
import { type LoadPages, similarPages } from './similar-pages.js';
import { byCost } from './steps.js';
import { namesField, sortOf, type Value, wordsOf } from './values.js';

/** Queries in CSS or XPath, as the flags of `reprise crawl` take them. */
export interface LearnedQueries {
  /** Matches each record, when the examples lie in a list. */
  items?: string;
  /** Matches the link to that list's next page. */
  follow?: string;
  /** A query for each field. In a list, it is run on each record. */
  fields: Record<string, string>;
}

/** The examples lead to no query. The message tells the user why. */
export class NotLearned extends Error {
  override name = 'NotLearned';
}

const MOST_LISTS = 5;
/** Of the mean cost of a list's fields, beside that of the list. */
const WEIGHT_OF_FIELDS = 0.4;
const MOST_LATER_PAGES = 4;
const MOST_RECORDS_TRIED = 60;
const MOST_RECORDS_CONFIRMING = 6;

/** A name that ends in `[]` takes every match. For any other, a second value is that of a second record. */
export async function learn(
  tree: Tree,
  given: ReadonlyMap<string, readonly Value[]>,
  loadPages: LoadPages,
): Promise<LearnedQueries> {
  const page = { root: tree.root };
  const known = new Map([...given].map(([name, values]) => [name, values.map((value) => asShown(name, value, page))]));
  const examples = examplesOf(known);
  const list = likeliestList(tree, known);
  if (!list) {
    if (examples.length > 1)
      throw new NotLearned(
        `The examples are not in like records of ${tree.baseUrl}. To take every match, write NAME[]=.`,
      );
    const others = (await similarPages(tree, loadPages)).map(({ root }) => ({ root }));
    return { fields: fieldQueries(known, [page], others) };
  }

  const records = recordsOf(list, tree);
  const next = findNextLink(tree, records);
  const { pages, links } = await pagesAfter(next, list, loadPages);
  const later = pages.flatMap((other) => recordsOf(list, other));
  const { shown, unknown } = splitByExample(records, examples);
  // A sale changes a price's markup, and may be on only in other lists.
  const hasPrice = [...known].some(([name, values]) => isPrice(name, values));
  const otherLists = hasPrice
    ? await similarPages(tree, loadPages, [next?.url ?? [], pages.map(({ baseUrl }) => baseUrl)].flat())
    : [];
  const elsewhere = otherLists.flatMap((page) => recordsOf(list, page));
  const others = ofEachBuild([...unknown, ...later, ...elsewhere], MOST_RECORDS_TRIED);
  return {
    items: list.query,
    ...(next && (pages.length === 0 || later.length > 0) && { follow: queryFor([next, ...links]) }),
    fields: fieldQueries(known, shown, others),
  };
}

/** A list's next few pages and one near its end, for the forms of record and of pager that the first one lacks. */
async function pagesAfter(first: NextLink | undefined, list: List, loadPages: LoadPages) {
  const [pages, links]: [Tree[], NextLink[]] = [[], []];
  const load = async (url: string): Promise<NextLink | undefined> => {
    const [page] = pages.some(({ baseUrl }) => baseUrl === url) ? [] : await loadPages([url]);
    if (!page) return undefined;
    pages.push(page);
    const records = recordsOf(list, page);
    const link = records.length > 0 ? findNextLink(page, records) : undefined;
    if (link) links.push(link);
    return link;
  };
  for (let next = first; next && pages.length < MOST_LATER_PAGES; ) next = await load(next.url);
  const late = first && pageBeforeLast(first);
  if (late) await load(late);
  return { pages, links };
}

/** An example may also be in a part of its record that only some have, such as a quotation, so a list is judged with its fields. */
function likeliestList(tree: Tree, known: ReadonlyMap<string, readonly Value[]>): List | undefined {
  const examples = examplesOf(known);
  const costOf = (list: List & { cost: number }): number => {
    const { shown, unknown } = splitByExample(recordsOf(list, tree), examples);
    const others = spread(unknown, MOST_RECORDS_CONFIRMING);
    const queries = [...known].flatMap(([name]) => fieldQuery(name, known, shown, others) ?? []);
    const hasValues = (record: Scope): boolean =>
      2 * queries.filter((query) => query.textIn(record)).length > known.size &&
      queries.some((query) => query.textIn(record) !== query.textIn(shown[0] as Scope));
    // A few like boxes are no list unless they have values of their own.
    const isList =
      examples.length > 1 || unknown.length > others.length || 3 * others.filter(hasValues).length >= others.length;
    if (queries.length < known.size || !isList) return Number.POSITIVE_INFINITY;
    return list.cost + (WEIGHT_OF_FIELDS * queries.reduce((sum, { total }) => sum + total, 0)) / known.size;
  };
  const lists = findLists(tree, examples).slice(0, MOST_LISTS);
  const [best] = lists.map((list) => ({ ...list, cost: costOf(list) })).sort(byCost);
  return examples.length > 1 || Number.isFinite(best?.cost) ? best : undefined;
}

function isPrice(name: string, [value]: readonly Value[]): boolean {
  return namesField(name, 'price') || sortOf(String(value)) === 'price';
}

function splitByExample(records: readonly Scope[], examples: readonly Example[]): { shown: Scope[]; unknown: Scope[] } {
  const shown = examples.map((example) => recordWith(example, records) as Scope);
  return { shown, unknown: records.filter((record) => !shown.includes(record)) };
}

function examplesOf(known: ReadonlyMap<string, readonly Value[]>): [Example, ...Example[]] {
  const examples: [Map<string, Value>, ...Map<string, Value>[]] = [new Map()];
  for (const [name, values] of known) {
    for (const [index, value] of values.slice(0, name.endsWith('[]') ? 1 : undefined).entries())
      examples[index] = (examples[index] ?? new Map()).set(name, value);
  }
  return examples;
}

/** An example may be only the start of a long text, which then stands for all of it. */
function asShown(name: string, value: Value, page: Scope): Value {
  if (placesOf(value, page).length > 0) return value;
  const typed = collapseSpace(String(value)).replace(/ ?(?:\.{3}|…)$/, '');
  const texts = elementsIn(page.root)
    .filter((element) => textLength(element) > 0 && textLength(element) < LONGEST_TEXT)
    .map(foldedText);
  // A few words within a text are more likely another field than an excerpt.
  const isPartOf = (text: string): boolean => wordsOf(typed).length > 4 || text.startsWith(typed);
  const holders = texts.filter((text) => text.includes(typed)).sort((first, second) => first.length - second.length);
  const whole = holders.find(isPartOf);
  if (whole !== undefined && typed.includes(' ')) return whole;
  if (holders[0] !== undefined && typed.includes(' '))
    throw new NotLearned(
      `No query can cut ${show(value)} out of ${show(holders[0])}. Give "${name}" all of that text.`,
    );
  const [nearest] = texts
    .filter((text) => text.length < typed.length * 2 + 4)
    .map((text) => ({ text, edits: editDistance(typed, text) / Math.max(typed.length, text.length) }))
    .sort((first, second) => first.edits - second.edits);
  const hint =
    nearest && nearest.edits <= 0.5 ? `The nearest text is ${show(nearest.text)}.` : 'Give it as the page shows it.';
  throw new NotLearned(`The example of "${name}", ${show(value)}, is not on ${page.root.tree.baseUrl}. ${hint}`);
}

function fieldQueries(
  known: ReadonlyMap<string, readonly Value[]>,
  shown: readonly Scope[],
  others: readonly Scope[],
): Record<string, string> {
  const found = new Map<string, FieldQuery>();
  for (const [name, values] of known) {
    const query = fieldQuery(name, known, shown, others);
    if (!query)
      throw new NotLearned(`No one query gives ${values.map(show).join(' and ')} for "${name}". Try other examples.`);
    found.set(name, query);
    const [twin, first] = [...found].find(([other, one]) => other !== name && one.query === query.query) ?? [];
    if (!twin || !first) continue;
    // Two fields stand in two places. The one whose example is further from this text, as 2 is from "£2.00", has the other.
    const moved = (first.answers[0]?.cost ?? 0) > (query.answers[0]?.cost ?? 0) ? twin : name;
    const second = fieldQuery(moved, known, shown, others, first.answers[0]?.element);
    if (!second) continue;
    found.set(moved, second);
    // Unless a name tells which is whose, equal examples are taken in the order given.
    const orderOf = ({ answers }: FieldQuery): number => answers[0]?.element?.order ?? 0;
    const areEqual = String(known.get(twin)) === String(values);
    if (areEqual && orderOf(second) < orderOf(first) && !namesField(first.query, twin))
      found.set(twin, second).set(name, first);
  }
  // Where a record lacks one field, its query may find another's element instead.
  for (const [name, own] of [...found].reverse()) {
    const rivals = [...found].filter(([other, query]) => other !== name && takesFrom(query, own, name));
    const apart = others.map((scope, index) => ({
      ...scope,
      allows: (element: TreeNode) =>
        !rivals.some(([, { answers }]) => isSameText(answers[shown.length + index]?.element, element)),
    }));
    if (rivals.length > 0) found.set(name, fieldQuery(name, known, shown, apart) ?? own);
  }
  return Object.fromEntries([...found].map(([name, { query }]) => [name, query]));
}

function isSameText(first: TreeNode | undefined, second: TreeNode | undefined): boolean {
  return Boolean(first && second && areNested(first, second) && textLength(first) === textLength(second));
}

/** Whether a query, unlike on its example, somewhere finds the element of another that fits there better. */
function takesFrom(other: FieldQuery, own: FieldQuery, name: string): boolean {
  const shares = own.answers.map(({ element }, index) => isSameText(element, other.answers[index]?.element));
  // Where the markup tells nothing, "200 g" is the weight because other weights are written so, and no brand is.
  const kinshipIn = ({ answers }: FieldQuery, index: number): number => {
    const text = answers[index]?.text ?? '';
    const texts = answers.flatMap((answer, at) => (shares[at] ? [] : (answer.text ?? [])));
    const beginsAlike = (other: string): boolean => /^\P{L}*\d/u.test(other) === /^\P{L}*\d/u.test(text);
    return Number(texts.includes(text)) + Number(texts.some(beginsAlike));
  };
  const isWorse = (index: number): boolean => {
    const lead = (other.answers[index]?.cost ?? 0) - (own.answers[index]?.cost ?? 0);
    return lead < 0 || (lead === 0 && (isForFormerPrice(name) || kinshipIn(other, index) > kinshipIn(own, index)));
  };
  // On the example too, a field with many values may start with another's.
  if (shares[0]) return name.endsWith('[]');
  return shares.some((isShared, index) => isShared && isWorse(index));
}

function fieldQuery(
  name: string,
  known: ReadonlyMap<string, readonly Value[]>,
  shown: readonly Scope[],
  others: readonly Scope[],
  taken?: TreeNode,
): FieldQuery | undefined {
  const values = known.get(name) ?? [];
  const field: Field = {
    name,
    multiple: name.endsWith('[]') ? 'some known' : undefined,
    examples: [...known.values()].flat(),
  };
  // The examples of a field with many values may come from any of the records shown.
  const holderOf = (value: Value): Scope | undefined =>
    shown.find((scope) => placesOf(value, scope).length > 0) ?? shown[0];
  const examples = shown.map((scope, index) => {
    const own = field.multiple ? values.filter((value) => holderOf(value) === scope) : values.slice(index, index + 1);
    return own.length > 0 ? own : undefined;
  });
  const search = (isOptional: boolean, allows: Sample['allows']): FieldQuery | undefined => {
    const samples = shown.map((scope, index) => ({
      ...scope,
      values: examples[index],
      ...(index === 0 && { allows }),
    }));
    const { first, found } = findWithInferredValues({ ...field, isOptional }, [...samples, ...others]);
    return [found, first].find((query) =>
      examples.every((own, index) => !own || query?.answers[index]?.verdict === 'right'),
    );
  };
  // An example may stand in many places, and the one that is filled most often need not be the one meant. So the place
  // is chosen first, and then the query that finds it in whatever markup other pages have.
  const rough = search(true, (element) => !taken || !areNested(element, taken));
  const place = rough?.answers[0]?.element;
  const count = ({ answers }: FieldQuery, wanted: Answer['verdict']): number =>
    answers.filter(({ verdict }) => verdict === wanted).length;
  if (!place || count(rough, 'empty') === 0 || isForFormerPrice(name)) return rough;
  const filled = search(false, (element) => areNested(element, place));
  // Something can be cut out of any text, so that fills no gap.
  if (!filled || (isCut(filled.reading) && !isCut(rough.reading))) return rough;
  // Where like values stand side by side, a query that finds them all fills a gap with a neighbour.
  const rivals = ({ answers }: FieldQuery): number => answers.filter(({ rival }) => rival).length;
  if (rivals(rough) === 0 && rivals(filled) > others.length / 3 && !isPrice(name, values)) return rough;
  const found = (query: FieldQuery): number =>
    count(query, 'plausible') +
    count(query, 'right') -
    3 * count(query, 'unlike') -
    1.5 * query.answers.filter(({ verdict, cost, rival }) => verdict === 'plausible' && cost >= 1 && rival).length;
  return found(filled) > found(rough) ? filled : rough;
}
