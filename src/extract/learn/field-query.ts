import { groupBy } from '../../util/maps.js';
import type { TreeNode } from '../dom/tree.js';
import { DEFERRED_SOURCES } from '../formats/images.js';
import { type Candidate, matchesOf, type Reached, readyForSale, sourceOf } from './candidates.js';
import { ancestryOf, areLinksInRow, holdsLink, nameOf, spread } from './kinds.js';
import { KnownLooks } from './likeness.js';
import { isForFormerPrice, isStruck } from './look-alikes.js';
import { elementsAt, exclusionsOf, pathsByText, pathsTo } from './paths.js';
import { type CostedPlace, costedPlaces, DOUBTFUL } from './place-costs.js';
import { childElements, isCut, isIn, NEXT_TEXT, type Place, placesOf, type Reading, type Scope } from './places.js';
import { holderOf, isValueAlone, leadOf, read, sameReading } from './readings.js';
import { byCost, type Path } from './steps.js';
import {
  type Distance,
  distanceTo,
  isPlural,
  namesField,
  priceAlone,
  RESPELT,
  sortOf,
  type Value,
  WORDS_BESIDE,
  wordsOf,
} from './values.js';

/** A page or a record, and what is known of a field there. */
export interface Sample extends Scope {
  /** Undefined when it is not known, and empty when the field is known to have no value. */
  values?: readonly Value[];
  /** Which of the elements that show the value may be the field's. */
  allows?: (element: TreeNode) => boolean;
}

export interface Field {
  name: string;
  /** Whether it takes every match, and not the first. Examples need not name them all. */
  multiple?: 'some known' | 'all known';
  /** Whether a struck price is wrong even if it is the known one, as yesterday's price is once a sale has begun. */
  isCurrent?: boolean;
  /** Whether pages may well lack it, so that to find nothing says little against a query. */
  isOptional?: boolean;
  /** The examples of all fields. What other pages lack is no label. */
  examples?: readonly Value[];
}

/** What a query gave on a sample. Where the value is not known, it is `plausible` if it looks like those that are. */
export interface Answer {
  verdict: 'right' | 'wrong' | 'plausible' | 'unlike' | 'empty';
  element?: TreeNode;
  /** A later match that gives another value. */
  rival?: TreeNode;
  text?: string;
  cost: number;
}

export interface FieldQuery {
  query: string;
  reading: Reading;
  /** The higher it is, the less likely the query is to last. */
  cost: number;
  /** That cost, with the penalties for its answers. */
  total: number;
  /** One for each sample. */
  answers: Answer[];
  textIn(scope: Scope): string | undefined;
}

type Tried = Candidate & { answers: Answer[]; total: number };

const MOST_SEEDS = 5;
const MOST_PLACES = 12;
/** For each place, by where it stands among a path's matches. */
const MOST_PATHS = { alone: 28, first: 14, later: 3, labelled: 8 };
const MOST_SPARE_FAILURES = 4;
const MOST_ASKED_FOR_A_LABEL = 12;
const MOST_IMPROVED = 12;
/** In the units of a path's cost, if it happens on every sample. No path is so good as to make up for a wrong value. */
const PENALTY = {
  wrong: 400,
  unlike: 14,
  empty: 8,
  misfit: 5,
  flaw: 4,
  gap: 3,
  absent: 4,
  variant: 0.5,
  same: 0,
  constant: 4,
  fixed: 6,
};

const NOT_TRIED: Answer = { verdict: 'wrong', cost: PENALTY.wrong };

/** The query that gives a field's known values on the most samples, and among those the one most likely to last. */
export function findFieldQuery(field: Field, samples: readonly Sample[]): FieldQuery | undefined {
  const search = new Search(field, samples);
  const unseeded = new Set(samples.filter(({ values }) => values?.length));
  for (let seeds = 0; seeds < MOST_SEEDS; ) {
    // Each round starts from a sample that the best query so far gets wrong, or right only with words to spare.
    const answers = search.best?.answers;
    const seed =
      samples.find((sample, index) => unseeded.has(sample) && answers?.[index]?.verdict !== 'right') ??
      samples.find((sample, index) => unseeded.has(sample) && (answers?.[index]?.cost ?? 0) >= WORDS_BESIDE);
    if (!seed) break;
    unseeded.delete(seed);
    if (search.tryPlacesIn(seed)) seeds++;
  }
  const { best } = search;
  if (!best) return undefined;
  return {
    query: sourceOf(best),
    reading: best.reading,
    cost: best.cost,
    total: best.total,
    answers: best.answers,
    textIn: (scope) => matchesOf(best, scope, 1)[0]?.text,
  };
}

/** Tells a path by a label or a class, such as `tag-tea`, that has one of the examples in it, and so is this page's own. */
function valueTestFor({ name, examples = [] }: Field): (path: Path) => boolean {
  const texts = examples.map(String).filter((text) => /\p{L}{3}/u.test(text));
  const classes = texts
    .filter((text) => !namesField(text, name))
    .map((text) => new RegExp(`\\w-${wordsOf(text).join('-')}(?![\\w-])`));
  return ({ css, xpath = css, isGuess }) =>
    isGuess ? texts.some((text) => xpath?.includes(text)) : classes.some((pattern) => pattern.test(css ?? ''));
}

/** Whether, of parts that have no names, a query takes one whose text is fixed and which only some records have, such as "New". */
function readsBadge(answers: readonly Answer[]): boolean {
  const partsAt = ({ element }: Answer): number =>
    element ? childElements(element.parentNode).filter((part) => nameOf(part) === nameOf(element)).length : 0;
  const usual = answers.find(({ verdict, element }) => verdict === 'right' && element);
  // A row of links, such as categories, is as long as it happens to be.
  if (!usual?.element || usual.element.attribute('class') || holdsLink(usual.element)) return false;
  const fuller = answers.filter((answer) => partsAt(answer) > partsAt(usual));
  return [...groupBy(fuller, ({ text }) => text)].some(
    ([text, { length }]) =>
      length > 2 &&
      3 * length > fuller.length &&
      answers.every((answer) => answer.text !== text || (answer.verdict !== 'right' && fuller.includes(answer))),
  );
}

class Search {
  readonly #field: Field;
  readonly #samples: readonly Sample[];
  readonly #distances: Map<Sample, Distance[]>;
  readonly #tried = new Map<string, Tried>();
  readonly #looks: KnownLooks;
  /** Many queries find the same element, and judging one is slow. */
  readonly #judged = new Map<TreeNode, Map<string, Answer>>();
  readonly #knownCount: number;
  readonly #goesByValue: (path: Path) => boolean;
  #fewestFailures = Number.POSITIVE_INFINITY;
  /** The total of the best query that gives every known value. Nothing dearer need be tried. */
  #bound = Number.POSITIVE_INFINITY;

  constructor(field: Field, samples: readonly Sample[]) {
    this.#field = field;
    this.#samples = samples;
    this.#looks = new KnownLooks(field.name, samples);
    this.#goesByValue = valueTestFor(field);
    this.#knownCount = samples.filter(({ values }) => values).length;
    this.#distances = new Map(samples.map((sample) => [sample, sample.values?.map(distanceTo) ?? []]));
  }

  get best(): Tried | undefined {
    return this.#ranked()[0];
  }

  /** False if the sample does not show its value. */
  tryPlacesIn(seed: Sample): boolean {
    const { name, isCurrent } = this.#field;
    const value = seed.values?.[0] as Value;
    const allowed = placesOf(value, seed).filter(({ element }) => seed.allows?.(element) !== false);
    const places = costedPlaces(allowed, value, name, seed)
      .filter(({ element }) => !(isCurrent && isStruck(element)))
      .slice(0, MOST_PLACES);
    const doubtAbout = ({ doubt, distance }: CostedPlace): number => doubt + distance;
    // A cut may miss, as XPath runs the texts of blocks together.
    const readable = places
      .map((place) => ({ ...place, text: read(place.element, place.reading) ?? '' }))
      .filter(({ text, element }) => this.#distances.get(seed)?.[0]?.(text, element.tree) !== undefined);
    // A tag in the page's head, or a mention within a text, is no reason to distrust an element that shows the value.
    const shown = readable.filter(isValueAlone);
    const leastDoubt = Math.min(...(shown.length > 0 ? shown : readable).map(doubtAbout));
    for (const { element, reading, text } of readable.filter((place) => doubtAbout(place) < leastDoubt + DOUBTFUL))
      this.#looks.add(holderOf(element, reading), text, seed);
    this.#judged.clear();
    for (const place of places) this.#tryPathsTo(place, seed);
    for (const candidate of this.#promising()) {
      this.#exclude(candidate);
      this.#relaxCut(candidate);
    }
    this.#combine();
    this.#readLazyImages();
    return places.length > 0;
  }

  /** Tries the cheapest paths that lead to the place first, and a few that lead to it behind some other element. */
  #tryPathsTo({ element, reading, distance, cost }: CostedPlace, seed: Sample): void {
    const { name, multiple } = this.#field;
    const needsXpath = Boolean(reading.piece ?? reading.after ?? reading.before);
    // The text of a link is the label of its URL.
    // A text that is the value as it stands has no label in it, whatever its colons.
    const lead = reading.after || distance > 0 ? leadOf(element, reading) : undefined;
    const hasLabel = reading.piece === NEXT_TEXT || (lead && element.nodeName !== 'h1') || reading.attribute === 'href';
    const byText = hasLabel ? pathsByText(element, seed, name, lead) : [];
    // The heading above some of a field's many values names only their group, on this page.
    const isOfGroup = ({ css = '', isGuess }: Path): boolean =>
      Boolean(multiple) && isGuess !== undefined && !namesField(css, name);
    const left = { ...MOST_PATHS };
    const paths = [...byText, ...pathsTo(element, seed, name)].filter((path) => !this.#goesByValue(path)).sort(byCost);
    for (const path of isForFormerPrice(name) ? paths : readyForSale(paths, holderOf(element, reading))) {
      if (cost + path.cost >= this.#bound) break;
      const isLabelled = path.isGuess !== undefined;
      if (isLabelled ? left.labelled <= 0 : left.alone <= 0) continue;
      const language = needsXpath || path.css === undefined ? 'xpath' : 'css';
      // An XPath function reads one node.
      if (path[language] === undefined || (multiple && language === 'xpath')) continue;
      const matches = elementsAt(path, seed.root);
      const kind = isLabelled
        ? 'labelled'
        : matches.length === 1
          ? 'alone'
          : matches[0] === element
            ? 'first'
            : 'later';
      if (matches.includes(element) && (!path.isGuess || this.#isOnMost(path)) && left[kind]-- > 0)
        this.#try({ language, paths: [path], reading, cost: cost + path.cost + (isOfGroup(path) ? 3 : 0) });
    }
  }

  /** A label is there wherever its value is, and another value is not. */
  #isOnMost(path: Path): boolean {
    const samples = spread(this.#samples, MOST_ASKED_FOR_A_LABEL);
    return (
      samples.length < 3 || samples.filter(({ root }) => elementsAt(path, root).length > 0).length > samples.length / 3
    );
  }

  #try(candidate: Candidate): void {
    const source = sourceOf(candidate);
    if (this.#tried.has(source) || candidate.cost >= this.#bound) return;
    const texts: (string | undefined)[] = [];
    let [total, wrong] = [candidate.cost, 0];
    const answers = this.#samples.map((sample): Answer => {
      // Most queries are out of the running after a few samples.
      if (total >= this.#bound || wrong > this.#fewestFailures + MOST_SPARE_FAILURES) return NOT_TRIED;
      const answer = this.#answer(candidate, sample);
      if (/^(?:right|empty)$/.test(answer.verdict) || answer.cost < 1) texts.push(answer.text);
      total += answer.cost / (sample.values ? this.#knownCount : this.#samples.length - this.#knownCount);
      if (answer.verdict === 'wrong') wrong++;
      return answer;
    });
    total += this.#penaltyOverAll(candidate, answers, texts);
    if (answers.includes(NOT_TRIED)) total += 2 * PENALTY.wrong;
    this.#tried.set(source, { ...candidate, answers, total });
    const failures = answers.filter(({ cost }) => cost >= PENALTY.wrong).length;
    this.#fewestFailures = Math.min(this.#fewestFailures, failures);
    if (failures === 0) this.#bound = Math.min(this.#bound, total);
  }

  /** What no one answer shows. `texts` are those of the answers that are not in doubt. */
  #penaltyOverAll({ reading }: Candidate, answers: readonly Answer[], texts: readonly (string | undefined)[]): number {
    const { name } = this.#field;
    const [first = ''] = texts;
    const sameness = texts.length > 2 ? (texts.filter((text) => text === first).length / texts.length) ** 4 : 0;
    // One price on all pages is a charge, and one text that holds the value is the template's own.
    const constant = isCut(reading) || sortOf(first) === 'price' ? PENALTY.fixed : PENALTY.constant;
    // Of a row of links, such as categories, a field in the singular takes the first. A menu is the same on every page.
    const takesFirst = !isPlural(name) && !reading.attribute && sameness < 0.5;
    const isFlawed = ({ element, rival, cost }: Answer): boolean =>
      (rival && !(takesFirst && areLinksInRow(element as TreeNode, rival))) ||
      (cost > PENALTY.absent && cost < PENALTY.wrong);
    const isEmpty = ({ verdict }: Answer): boolean => verdict === 'empty';
    // A flaw that shows on one sample in fifty is still a flaw.
    const weightOf = (test: (answer: Answer) => boolean): number =>
      (answers.filter(test).length / answers.length) ** 0.25;
    // A picture or a link that several things share is rather a badge's.
    const isSharedUrl = ({ text }: Answer): boolean =>
      /^(?:src|href)$/.test(reading.attribute ?? '') &&
      text !== undefined &&
      texts.indexOf(text) !== texts.lastIndexOf(text);
    const unknown = answers.filter((_, index) => !this.#samples[index]?.values);
    return (
      PENALTY.misfit * weightOf(isSharedUrl) +
      (readsBadge(answers) ? PENALTY.misfit : 0) +
      PENALTY.flaw * weightOf(isFlawed) +
      (isForFormerPrice(name) ? 0 : PENALTY.gap * weightOf(isEmpty)) +
      (sameness && sameness * (constant + Math.log2(texts.length / 3))) +
      (unknown.length > 2 && unknown.every(isEmpty) ? PENALTY.absent : 0)
    );
  }

  #answer(candidate: Candidate, sample: Sample): Answer {
    const { multiple, isOptional } = this.#field;
    const matches = matchesOf(candidate, sample, multiple ? 200 : 3);
    const [first] = matches;
    if (!first?.text) {
      if (sample.values?.length === 0) return { verdict: 'right', cost: 0 };
      return { verdict: 'empty', cost: sample.values ? PENALTY.wrong : isOptional ? PENALTY.absent : PENALTY.empty };
    }
    const own = matches.filter(({ element }) => isIn(sample, element));
    if (this.#isRespeltCopy(first, candidate.reading, sample))
      return { ...first, verdict: 'wrong', cost: PENALTY.wrong };
    if (multiple && own.length < matches.length) return { verdict: 'wrong', cost: PENALTY.wrong };
    if (multiple) return { ...first, ...this.#judge(first, matches, sample) };
    const judged = this.#judged.get(first.element) ?? new Map<string, Answer>();
    const answer = judged.get(first.text) ?? this.#judge(first, matches, sample);
    this.#judged.set(first.element, judged.set(first.text, answer));
    return { ...first, ...answer, rival: own.find(({ text }) => text !== first.text)?.element };
  }

  /** A spider may have tidied a text. But one that is spelt otherwise is a copy if it is an attribute, or the page has the text itself. */
  #isRespeltCopy({ element, text }: Reached, { attribute }: Reading, sample: Sample): boolean {
    const value = sample.values?.[0];
    if (!this.#field.isCurrent || typeof value !== 'string') return false;
    const distance = this.#distances.get(sample)?.[0]?.(text, element.tree);
    const isOtherNumber = Boolean(distance) && sortOf(text) === 'number';
    if (distance !== RESPELT && !isOtherNumber) return false;
    const isExact = (place: Place): boolean => place.distance === 0 && isValueAlone(place);
    return (attribute !== undefined && distance === RESPELT) || placesOf(value, sample).some(isExact);
  }

  #judge({ element, text }: Reached, matches: readonly Reached[], sample: Sample): Answer {
    const { multiple, name, isCurrent } = this.#field;
    const { values } = sample;
    // Where there was no former price, a sale may have begun since.
    if (!values || (values.length === 0 && isForFormerPrice(name) && isStruck(element))) {
      const likeness = sample.allows?.(element) === false ? 'unlike' : this.#looks.compare(element, text, sample);
      return { verdict: likeness === 'unlike' ? likeness : 'plausible', cost: PENALTY[likeness] };
    }
    const distances = (this.#distances.get(sample) ?? []).map((distanceOf, index) => {
      const among = multiple === 'some known' ? matches : matches.slice(index, index + 1);
      return Math.min(...among.map((match) => distanceOf(match.text, element.tree) ?? Number.POSITIVE_INFINITY));
    });
    const distance = Math.max(...distances);
    const isFormer = isStruck(element) && !isForFormerPrice(name);
    const hasOthers = multiple === 'all known' && matches.length !== values.length;
    const isCloser = (place: Place): boolean =>
      isValueAlone(place) &&
      (distance >= WORDS_BESIDE ||
        (place.distance === 0 && !priceAlone(String(values[0])) && place.element !== element));
    const hasMore = distance > 0 && placesOf(values[0] as Value, { root: element }).some(isCloser);
    if (
      !Number.isFinite(distance) ||
      (isFormer && isCurrent) ||
      hasOthers ||
      hasMore ||
      sample.allows?.(element) === false
    )
      return { verdict: 'wrong', cost: PENALTY.wrong };
    const routeOf = (match: Reached): string => `${match.element.nodeName} ${ancestryOf(match.element)}`;
    const isNoSeries = multiple === 'some known' && (matches.length === 1 || new Set(matches.map(routeOf)).size > 1);
    return { verdict: 'right', cost: distance + (isNoSeries ? 6 : 0) + (isFormer ? 8 : 0) };
  }

  #ranked(): Tried[] {
    return [...this.#tried.values()]
      .filter(({ answers }) => answers.some(({ verdict, element }) => verdict === 'right' && element))
      .sort((first, second) => first.total - second.total);
  }

  /** The best, and the simplest: one exclusion may be all that a simple query lacks. */
  #promising(): Tried[] {
    const plain = [...this.#tried.values()].filter(({ paths }) => paths.length === 1);
    const best = this.#ranked().filter((candidate) => plain.includes(candidate));
    return [...new Set([...best.slice(0, MOST_IMPROVED), ...plain.sort(byCost).slice(0, MOST_IMPROVED)])];
  }

  /** Tries a query again without the look-alike that it finds first, or would find on a page that lacks the value. */
  #exclude(candidate: Tried): void {
    const unwanted =
      candidate.answers.find(({ verdict }) => verdict === 'wrong' || verdict === 'unlike')?.element ??
      candidate.answers.find(({ rival }) => rival)?.rival;
    if (!unwanted) return;
    const wanted = this.#samples.flatMap((sample) => {
      const [distanceOf] = this.#distances.get(sample) ?? [];
      const matches = distanceOf ? matchesOf(candidate, sample, 20) : [];
      const own = matches.filter(({ element }) => !(this.#field.isCurrent && isStruck(element)));
      return own.find(({ text, element }) => distanceOf?.(text, element.tree) !== undefined)?.element ?? [];
    });
    const { css, xpath } = candidate.paths[0] as Path;
    // XPath's "." takes no condition.
    for (const exclusion of xpath === '.' ? [] : exclusionsOf(unwanted, wanted)) {
      const cost = candidate.cost + exclusion.cost;
      this.#try({
        ...candidate,
        paths: [{ css: css && css + exclusion.css, xpath: xpath && xpath + exclusion.xpath, cost }],
        cost,
      });
    }
  }

  /** Tries a cut again as one that only some texts need, such as "Was £9, now £7". */
  #relaxCut({ reading, answers, ...candidate }: Tried): void {
    const { after, before, times = 1 } = reading;
    const lacking = this.#samples.filter((_, index) => answers[index]?.verdict === 'empty');
    // A mark that only the example has is rather a word of its own.
    const isGeneral =
      lacking.some(({ values }) => values?.length) || answers.filter(({ element }) => element).length > 1;
    if (
      Boolean(after) !== Boolean(before) &&
      times === 1 &&
      /\S/.test(`${after ?? before}`) &&
      lacking.length > 0 &&
      isGeneral
    )
      this.#try({ ...candidate, reading: { ...reading, isCutOptional: true }, cost: candidate.cost + 2.5 });
  }

  /** An image that is not yet loaded has a placeholder in `src`. One that is may have lost the other attribute. */
  #readLazyImages(): void {
    const { best } = this;
    if (best?.language !== 'css' || !['src', ...DEFERRED_SOURCES].includes(best.reading.attribute ?? '')) return;
    const images = this.#samples.flatMap(({ root }) =>
      best.paths.flatMap((path) => elementsAt(path, root).slice(0, 1)),
    );
    const lazyAttribute = images
      .flatMap(({ attrs }) => attrs)
      .find(({ name }) => DEFERRED_SOURCES.includes(name))?.name;
    if (lazyAttribute && best.total < PENALTY.wrong)
      this.#try({ ...best, reading: { attribute: 'src', lazyAttribute }, cost: best.cost - 0.1 });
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
