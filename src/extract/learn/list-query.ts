import { oncePer } from '../../util/lazy.js';
import { getOrAdd } from '../../util/maps.js';
import type { Tree, TreeNode } from '../dom/tree.js';
import { elementsAt, exclusionsOf, meets, pathsTo } from './paths.js';
import { elementsIn, lineOf, partsOf, type Scope } from './places.js';
import { MOST_SIBLINGS_IN_A_RECORD, recordFrom, siblingsAfter } from './records.js';
import { byCost, stepsOf, tagStep } from './steps.js';
import { pathsByColumn } from './tables.js';

/** Like records on a page. */
export interface List {
  /** Matches each record, or its first element. */
  query: string;
  /** How many siblings after that element belong to a record. */
  width: number;
}

/** A record to write a query for, with the elements that hold its values. */
export interface Seed extends Scope {
  elements: readonly TreeNode[];
}

/** How the records that a query gives on a page compare with those that it should give. */
export interface Fit {
  kept: readonly TreeNode[];
  extra: readonly TreeNode[];
  /** How many records it lacks. One that has lost some of its values counts in part. */
  missed: number;
  /** The ways to take one of those as a record. */
  seeds(): Seed[];
}

type Candidate = List & { cost: number; seed: Seed };
type Judged = Candidate & { fits: Fit[]; total: number };

/** A name with one of these says what a record is, and so outlasts its others. */
const RECORD_WORDS = 'item product card tile post comment review result entry listing article';
const MOST_ROUNDS = 4;
const MOST_PATHS = 50;
const MOST_OWN_NAMES = 6;
const MOST_IMPROVED = 5;
const MOST_TRIED_ON_ALL_PAGES = 8;
const WITHOUT_HEADING_OR_TOTAL = [
  { css: ':not(:has(> [colspan]))', cost: 2.5 },
  { css: ':not(:first-child)', cost: 3 },
  { css: ':not(:first-child):not(:has(> [colspan]))', cost: 4 },
];

export function recordsOf({ query, width }: List, tree: Tree): Scope[] {
  const roots = elementsAt({ css: query }, tree.root);
  const starts = new Set(roots);
  return roots.map((root) => {
    // A record of several siblings runs on to the next record, as some have a part that others lack.
    const rest = siblingsAfter(root, width && width + MOST_SIBLINGS_IN_A_RECORD + 1);
    const end = rest.findIndex((node) => starts.has(node));
    return { root, rest: rest.slice(0, end < 0 ? width + 1 : end) };
  });
}

const recordsByPart = oncePer(
  (records: readonly Scope[]) => new Map(records.flatMap((record) => partsOf(record).map((part) => [part, record]))),
);

/** The innermost of some records that holds an element. */
export function recordAt(element: TreeNode, records: readonly Scope[]): Scope | undefined {
  const byPart = recordsByPart(records);
  return byPart.get(element.closest((node) => byPart.has(node)) as TreeNode);
}

/** In the units of a path's cost. A first fault costs most, and a lost record more than a stray one. */
function penaltyOf({ kept, extra, missed }: Fit): number {
  const faults = 12 * Math.sqrt(missed) + 7 * Math.sqrt(extra.length);
  return faults + (40 * (missed + extra.length / 2)) / (kept.length + missed || 1);
}

/**
 * The query that fits some pages best. Each round starts from a record that the best query so far lacks, tries the paths
 * to it on its own page, narrows them or joins them to that query, and tries the best of those on all pages.
 */
export function findListQuery(
  first: readonly Seed[],
  trees: readonly Tree[],
  judge: (records: readonly Scope[], tree: Tree) => Fit,
): (List & { cost: number }) | undefined {
  // Many queries give the same records, and judging them is slow.
  const fitsOn = oncePer((_: Tree) => new Map<string, Fit>());
  const judged = (candidate: Candidate, on: readonly Tree[], bound = Number.POSITIVE_INFINITY): Judged => {
    const result = { ...candidate, fits: [] as Fit[], total: candidate.cost };
    for (const tree of on) {
      const key = `${candidate.width} ${elementsAt({ css: candidate.query }, tree.root).map(({ order }) => order)}`;
      const fit = getOrAdd(fitsOn(tree), key, () => judge(recordsOf(candidate, tree), tree));
      result.fits.push(fit);
      result.total += penaltyOf(fit);
      if (result.total >= bound) break;
    }
    return result;
  };
  let [best, seeds, tree]: [Judged | undefined, readonly Seed[], Tree | undefined] = [
    undefined,
    first,
    first[0]?.root.tree,
  ];
  for (let round = 0; tree && round < MOST_ROUNDS; round++) {
    const page = [tree];
    const tried = best ? [judged(best, page)] : [];
    const tryAll = (candidates: Candidate[]): void => {
      for (const candidate of candidates.sort(byCost)) {
        const isBeaten = tried.filter(({ total }) => total <= candidate.cost).length >= MOST_TRIED_ON_ALL_PAGES;
        if (!isBeaten) tried.push(judged(candidate, page));
      }
    };
    tryAll(seeds.flatMap(plainQueries));
    const byMisses = (one: Judged): number => one.cost + 2 * penaltyOf({ ...(one.fits[0] as Fit), extra: [] });
    tryAll(leading(tried, byMisses, (fit) => fit.extra.length > 0).flatMap(narrowedQueries));
    const byExtras = (one: Judged): number => one.total + 20 * (one.fits[0] as Fit).extra.length;
    const former: Judged | undefined = best;
    const partners = round > 0 ? leading(tried.slice(1), byExtras) : [];
    tryAll(partners.flatMap((other) => (former?.width === other.width ? joinedQuery(former, other) : [])));

    for (const candidate of tried.sort(byTotal).slice(0, MOST_TRIED_ON_ALL_PAGES)) {
      const result = judged(candidate, trees, best?.total);
      if (!best || result.total < best.total) best = result;
    }
    const penalties = best?.fits.map(penaltyOf) ?? [];
    const worst = penalties.indexOf(Math.max(...penalties));
    if (!best || !penalties[worst] || (round > 0 && best === former)) break;
    const fit = best.fits[worst] as Fit;
    tree = trees[worst];
    seeds =
      fit.missed > 0
        ? fit.seeds()
        : fit.kept.slice(0, 1).map((root) => ({ ...recordFrom(root, best?.width), elements: [] }));
  }
  return best && { query: best.query, width: best.width, cost: best.total };
}

function byTotal(first: Judged, second: Judged): number {
  return first.total - second.total;
}

/** The first few by some measure, of which no two give the same records. */
function leading(tried: readonly Judged[], measure: (one: Judged) => number, suits = (_: Fit) => true): Judged[] {
  const ranked = tried.filter(({ fits }) => suits(fits[0] as Fit)).sort((one, other) => measure(one) - measure(other));
  const distinct = ranked.filter((one, index) => ranked.findIndex(({ fits }) => fits[0] === one.fits[0]) === index);
  return distinct.slice(0, MOST_IMPROVED);
}

function plainQueries(seed: Seed): Candidate[] {
  const { root, rest = [], elements } = seed;
  // A record that is the value's own element would leave no room for further fields.
  const tightness = elements.includes(root) ? 3 : 0;
  const paths = pathsTo(root, { root: root.tree.root }, RECORD_WORDS)
    .filter(({ css }) => css && !/:contains|:[\w-]+(?:\(\d+\))?$/.test(css))
    .slice(0, MOST_PATHS);
  return [
    ...stepsOf(root, RECORD_WORDS).slice(0, MOST_OWN_NAMES),
    ...paths,
    ...(root.nodeName === 'tr' ? pathsByColumn(root) : []),
  ].map(({ css, cost }) => ({ query: css as string, width: rest.length, cost: cost + tightness, seed }));
}

/** A query with each condition that its records meet and a stray match does not. */
function narrowedQueries({ query, width, cost, seed, fits }: Judged): Candidate[] {
  const { kept, extra } = fits[0] as Fit;
  const { root, elements } = seed;
  // Every record is built from the same parts, but not every one has a link or an emphasis within them.
  const contents = elements
    .filter((element) => root.contains(element))
    .flatMap((element) =>
      lineOf(element, root)
        .slice(0, -1)
        .reverse()
        .flatMap((part, depth) =>
          [stepsOf(part).find(({ css }) => /^[.[]/.test(css)), tagStep(part)].flatMap((step) =>
            step ? { css: `:has(${step.css})`, cost: 0.5 + 0.4 * step.cost + 0.6 * Math.min(depth, 3) } : [],
          ),
        ),
    );
  const strays = [...new Set([extra[0], extra.at(-1)] as TreeNode[])];
  const conditions = [
    ...contents,
    ...strays.flatMap((stray) => exclusionsOf(stray, kept)),
    ...(root.nodeName === 'tr' ? WITHOUT_HEADING_OR_TOTAL : []),
  ];
  // Where every record has an id, that of a stray one is its own, and other pages have other strays.
  const haveIds = kept.every((record) => elementsIn(record).some((part) => part.attribute('id')));
  return conditions
    .filter(({ css }) => !(haveIds && /^:not\((?::has\()?\w*#[^ ]*$/.test(css)))
    .filter(({ css }) => !query.includes(',') && strays.some((stray) => !meets(stray, css)))
    .map((condition) => ({ query: query + condition.css, width, cost: cost + condition.cost, seed }));
}

function joinedQuery(first: Candidate, second: Candidate): Candidate {
  return { ...first, query: `${first.query}, ${second.query}`, cost: first.cost + second.cost + 2 };
}
