import { collapseSpace, foldedText } from '../dom/text.js';
import type { TreeNode } from '../dom/tree.js';
import { selectXpath } from '../query/xpath.js';
import { elementsAt, exclusionsOf, pathsByText, pathsTo } from './paths.js';
import {
  doubtOf,
  isForFormerPrice,
  isStruck,
  labelOf,
  lineOf,
  NEXT_TEXT,
  type Place,
  placesOf,
  type Reading,
  type Scope,
} from './places.js';
import { byCost, xpathString } from './steps.js';
import { type Distance, distanceTo, namesField, sortOf, type Value } from './values.js';

/** A page or a record, and what is known of a field there. */
export interface Sample extends Scope {
  /** Undefined when it is not known, and empty when the field is known to have no value. */
  values?: readonly Value[];
}

export interface Field {
  name: string;
  /** Whether it takes every match, and not the first. Examples need not name them all. */
  multiple?: 'some known' | 'all known';
  /** Whether a struck price is wrong even if it is the known one, as yesterday's price is once a sale has begun. */
  isCurrent?: boolean;
}

/** What a query gave on a sample. Where the value is not known, it is `plausible` if it looks like those that are. */
export interface Answer {
  verdict: 'right' | 'wrong' | 'plausible' | 'unlike' | 'empty';
  element?: TreeNode;
  cost: number;
}

export interface FieldQuery {
  query: string;
  /** One for each sample. */
  answers: Answer[];
  cost: number;
}

interface Candidate {
  language: 'css' | 'xpath';
  /** Several where pages differ, as those with a sale do. */
  paths: string[];
  reading: Reading;
  cost: number;
}

type Tried = Candidate & { answers: Answer[]; total: number };

const MOST_SEEDS = 5;
const MOST_PLACES = 12;
const MOST_PATHS_OF_A_PLACE = 14;
const MOST_IMPROVED = 12;
/** In the units of a path's cost, if it happens on every sample. No path is so good as to make up for a wrong value. */
const PENALTY = { wrong: 400, unlike: 14, empty: 9, ambiguous: 2.5, constant: 2 };

/** The query that gives a field's known values on the most samples, and among those the one most likely to last. */
export function findFieldQuery(field: Field, samples: readonly Sample[]): FieldQuery | undefined {
  const search = new Search(field, samples);
  const unseeded = new Set(samples.filter(({ values }) => values?.length));
  for (let seeds = 0; seeds < MOST_SEEDS; ) {
    // Each round starts from a sample that the best query so far gets wrong.
    const seed = samples.find(
      (sample, index) => unseeded.has(sample) && search.best?.answers[index]?.verdict !== 'right',
    );
    if (!seed) break;
    unseeded.delete(seed);
    if (search.tryPlacesIn(seed)) seeds++;
  }
  const { best } = search;
  return best && { query: sourceOf(best), answers: best.answers, cost: best.total };
}

class Search {
  readonly #field: Field;
  readonly #samples: readonly Sample[];
  readonly #distances: Map<Sample, Distance[]>;
  readonly #tried = new Map<string, Tried>();
  /** How the known values look on their pages. */
  readonly #looks = new Set<string>();

  constructor(field: Field, samples: readonly Sample[]) {
    this.#field = field;
    this.#samples = samples;
    this.#distances = new Map(samples.map((sample) => [sample, sample.values?.map(distanceTo) ?? []]));
  }

  get best(): Tried | undefined {
    return this.#ranked()[0];
  }

  /** False if the sample does not show its value. */
  tryPlacesIn(seed: Sample): boolean {
    const { name, isCurrent } = this.#field;
    const places = placesOf(seed.values?.[0] as Value, seed)
      .filter(({ element }) => !(isCurrent && isStruck(element)))
      .map((place) => ({ ...place, cost: readingCost(place.reading, name) + doubtOf(place, name, seed) }))
      .sort((first, second) => first.cost + first.distance - second.cost - second.distance)
      .slice(0, MOST_PLACES);
    for (const { element, reading } of places) this.#looks.add(lookOf(element, read(element, reading) ?? '', seed));
    for (const place of places) for (const candidate of this.#candidates(place, seed)) this.#try(candidate);
    for (const candidate of this.#promising()) this.#exclude(candidate);
    this.#combine();
    return places.length > 0;
  }

  /** The cheapest paths that lead to the place first, and a few that lead to it behind some other element. */
  #candidates({ element, reading, cost }: Place & { cost: number }, seed: Sample): Candidate[] {
    const needsXpath = Boolean(reading.piece ?? reading.after ?? reading.before);
    const found = { alone: [] as Candidate[], first: [] as Candidate[], later: [] as Candidate[] };
    const { name } = this.#field;
    const byText = reading.piece === NEXT_TEXT || reading.after ? pathsByText(element, seed, name, reading.after) : [];
    for (const path of [...byText, ...pathsTo(element, seed, name)]) {
      const language = needsXpath || path.css === undefined ? 'xpath' : 'css';
      const source = path[language];
      // An XPath function reads one node.
      if (source === undefined || (this.#field.multiple && language === 'xpath')) continue;
      const matches = elementsAt({ [language]: source }, seed.root);
      if (!matches.includes(element)) continue;
      const kind = matches.length === 1 ? 'alone' : matches[0] === element ? 'first' : 'later';
      found[kind].push({ language, paths: [source], reading, cost: cost + path.cost });
      if (found.alone.length >= (needsXpath ? MOST_PATHS_OF_A_PLACE / 2 : MOST_PATHS_OF_A_PLACE * 2)) break;
    }
    return [...found.alone, ...found.first.slice(0, MOST_PATHS_OF_A_PLACE), ...found.later.slice(0, 3)];
  }

  #try(candidate: Candidate): void {
    const source = sourceOf(candidate);
    if (this.#tried.has(source)) return;
    const texts = new Set<string | undefined>();
    const answers = this.#samples.map((sample) => {
      const { text, ...answer } = this.#answer(candidate, sample);
      texts.add(text);
      return answer;
    });
    const mean = (isKnown: boolean): number => {
      const some = answers.filter((_, index) => (this.#samples[index]?.values !== undefined) === isKnown);
      return some.reduce((sum, { cost }) => sum + cost / some.length, 0);
    };
    const isConstant = answers.length > 2 && texts.size === 1;
    const total = candidate.cost + mean(true) + mean(false) + (isConstant ? PENALTY.constant : 0);
    this.#tried.set(source, { ...candidate, answers, total });
  }

  #answer(candidate: Candidate, sample: Sample): Answer & { text?: string } {
    const { multiple, name, isCurrent } = this.#field;
    const matches = matchesOf(candidate, sample, multiple ? 200 : 4);
    const [{ element, text } = { element: undefined, text: undefined }] = matches;
    const { values } = sample;
    if (!element || !text) {
      if (values?.length === 0) return { verdict: 'right', cost: 0 };
      return { verdict: 'empty', cost: values ? PENALTY.wrong : PENALTY.empty };
    }
    const doubt = !multiple && matches.some((match) => match.text !== text) ? PENALTY.ambiguous : 0;
    if (!values) {
      const isAlike = this.#looks.has(lookOf(element, text, sample));
      return { verdict: isAlike ? 'plausible' : 'unlike', element, text, cost: isAlike ? doubt : PENALTY.unlike };
    }
    const distances = (this.#distances.get(sample) ?? []).map((distanceOf, index) => {
      const among = multiple === 'some known' ? matches : matches.slice(index, index + 1);
      return Math.min(...among.map((match) => distanceOf(match.text, element.tree) ?? Number.POSITIVE_INFINITY));
    });
    const distance = Math.max(...distances);
    const isFormer = isStruck(element) && !isForFormerPrice(name);
    if (
      !Number.isFinite(distance) ||
      (isFormer && isCurrent) ||
      (multiple === 'all known' && matches.length !== values.length)
    )
      return { verdict: 'wrong', element, text, cost: PENALTY.wrong };
    const routes = new Set(
      matches.map((match) =>
        lineOf(match.element)
          .map(({ nodeName }) => nodeName)
          .join(),
      ),
    );
    const isNoSeries = multiple === 'some known' && (matches.length === 1 || routes.size > 1);
    return { verdict: 'right', element, text, cost: distance + doubt + (isNoSeries ? 6 : 0) + (isFormer ? 8 : 0) };
  }

  #ranked(): Tried[] {
    return [...this.#tried.values()]
      .filter(({ answers }) => answers.some(({ verdict, element }) => verdict === 'right' && element))
      .sort((first, second) => first.total - second.total);
  }

  /** The best, and the simplest: one exclusion may be all that a simple query lacks. */
  #promising(): Tried[] {
    const plain = [...this.#tried.values()].filter(({ language, paths }) => language === 'css' && paths.length === 1);
    const best = this.#ranked().filter((candidate) => plain.includes(candidate));
    return [...new Set([...best.slice(0, MOST_IMPROVED), ...plain.sort(byCost).slice(0, MOST_IMPROVED)])];
  }

  /** Tries a query again without the look-alike that it finds first. */
  #exclude(candidate: Tried): void {
    const unwanted = candidate.answers.find(({ verdict }) => verdict === 'wrong' || verdict === 'unlike')?.element;
    if (!unwanted) return;
    const wanted = this.#samples.flatMap((sample) => {
      const [distanceOf] = this.#distances.get(sample) ?? [];
      const matches = distanceOf ? matchesOf(candidate, sample, 20) : [];
      return matches.find(({ text, element }) => distanceOf?.(text, element.tree) !== undefined)?.element ?? [];
    });
    for (const { css, cost } of exclusionsOf(unwanted, wanted))
      this.#try({ ...candidate, paths: [candidate.paths[0] + css], cost: candidate.cost + cost });
  }

  /** Tries pairs of queries of which the second is right where the first finds nothing. */
  #combine(): void {
    const count = ({ answers }: Tried, wanted: Answer['verdict']): number =>
      answers.filter(({ verdict }) => verdict === wanted).length;
    const single = this.#ranked().filter(({ paths }) => paths.length === 1);
    const careful = single.toSorted((first, second) => count(first, 'wrong') - count(second, 'wrong'));
    for (const first of new Set([...single.slice(0, 3), ...careful.slice(0, MOST_IMPROVED)])) {
      const gain = ({ answers }: Tried): number =>
        answers.filter(({ verdict }, index) => verdict === 'right' && first.answers[index]?.verdict !== 'right').length;
      const partners = careful
        .filter(({ language, reading }) => language === first.language && sameReading(reading, first.reading))
        .filter((other) => gain(other) > 0)
        .sort((one, other) => gain(other) - count(other, 'wrong') - gain(one) + count(one, 'wrong'));
      for (const second of partners.slice(0, 3))
        this.#try({ ...first, paths: [...first.paths, ...second.paths], cost: first.cost + second.cost + 2 });
    }
  }
}

function sameReading(first: Reading, second: Reading): boolean {
  return JSON.stringify(first) === JSON.stringify(second);
}

function readingCost({ attribute, piece, after, before }: Reading, field: string): number {
  const cutCost = (cut: string | undefined): number => {
    if (cut === undefined) return 0;
    return /\p{L}/u.test(cut) && !cut.includes(':') ? 3.5 : 1.8;
  };
  const isMeant = attribute && (/^(?:content|href|src|datetime)$/.test(attribute) || namesField(attribute, field));
  const attributeCost = attribute === undefined ? 0 : isMeant ? 1 : 2.5;
  return attributeCost + (piece === undefined ? 0 : 2.2) + cutCost(after) + cutCost(before);
}

/** What tells a value from its neighbours when the value itself is not known. */
function lookOf(element: TreeNode, text: string, { root }: Scope): string {
  const label = labelOf(element, root);
  const isOwnLabel =
    label?.isCertain && label.element.parentNode?.parentNode !== root && label.element.parentNode !== root;
  return JSON.stringify([sortOf(text), isStruck(element), isOwnLabel ? label.text : '']);
}

function matchesOf({ language, paths, reading }: Candidate, { root }: Scope, most: number) {
  const matches: { element: TreeNode; text: string }[] = [];
  for (const element of elementsAt({ [language]: paths.join(language === 'css' ? ', ' : ' | ') }, root)) {
    const text = read(element, reading, language);
    if (text !== undefined && matches.push({ element, text }) >= most) break;
  }
  return matches;
}

function read(element: TreeNode, reading: Reading, language?: Candidate['language']): string | undefined {
  const { attribute, piece, after, before } = reading;
  if (attribute !== undefined && element.attribute(attribute) === undefined) return undefined;
  if (language !== 'xpath' && !(piece ?? after ?? before))
    return attribute === undefined ? foldedText(element) : element.attribute(attribute);
  return collapseSpace(selectXpath(xpathReading('.', reading), element)[0]?.value ?? '');
}

function xpathReading(path: string, { attribute, piece, after, before }: Reading): string {
  const node = attribute ? `${path}/@${attribute}` : piece ? `${path}/${piece}` : path;
  let text = `normalize-space(${node})`;
  if (after) text = `substring-after(${text}, ${xpathString(after)})`;
  if (before) text = `substring-before(${text}, ${xpathString(before)})`;
  return (after && !after.endsWith(' ')) || (before && !before.startsWith(' ')) ? `normalize-space(${text})` : text;
}

function sourceOf({ language, paths, reading }: Candidate): string {
  if (language === 'xpath')
    return xpathReading(paths.length > 1 ? `(${paths.join(' | ')})` : String(paths[0]), reading);
  return paths.map((path) => path + (reading.attribute ? `::attr(${reading.attribute})` : '::text')).join(', ');
}
