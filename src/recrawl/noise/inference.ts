import type { Visit } from '../../core/contracts/download.js';
import type { HttpResponse } from '../../core/response.js';
import type { Assumption } from '../audit/assumption.js';
import type { PageMemory } from '../records/page-memory.js';
import type { Difference } from '../validate/difference.js';
import type { PageCheck } from '../validate/page-check.js';
import { Body } from './body.js';
import { locateDifference } from './excerpt.js';
import { dateOf, type KnownRender } from './known-render.js';
import type { NoiseMemory, PageNoise } from './noise-memory.js';
import type { NoiseRules } from './rules.js';
import { Substitution } from './substitution.js';
import { variationsOf } from './variation.js';

/** Stands for a match that rests on no place, so that an audit can ban that too. */
const NO_PLACE = 'elsewhere';

/** Why a page counts as unchanged although its bytes differ. */
export interface Match {
  /** The places at which it differs from a known render, each with words that say where it is. */
  places: Map<string, string>;
}

interface Attempt {
  check: PageCheck;
  rules: NoiseRules;
  noise: PageNoise;
  /** False under `ignoreNoise: false`, when it is only asked where the page differs. */
  isOn: boolean;
  bodyOf(response: HttpResponse, render: KnownRender, index: number): Body | undefined;
}

/** Decides whether a page whose bytes differ is unchanged all the same. */
export class Inference {
  readonly #memory: NoiseMemory;
  readonly #isOn: boolean;

  constructor(options: { noise: NoiseMemory; ignoreNoise: boolean }) {
    this.#memory = options.noise;
    this.#isOn = options.ignoreNoise;
  }

  /** Gives a match with one of the page's known renders, or else where it differs from the latest. */
  async explain(visit: Visit, memory: PageMemory, check: PageCheck, first: Difference): Promise<Match | Difference> {
    const noise = await this.#memory.of(visit, memory);
    if (!noise) return first;
    const rules = await this.#memory.rulesFor(visit);
    const attempt: Attempt = { check, noise, rules, isOn: this.#isOn, bodyOf: parsingOnce() };
    const differences: Difference[] = [];
    for (const render of attempt.noise.renders) {
      const verdict = await matchRender(render, attempt);
      if ('places' in verdict || verdict.refusal) return verdict;
      differences.push(verdict);
    }
    // A render that the document fits tells more than one that it does not.
    return (
      differences.find(({ isDocument, mayBeNoise }) => mayBeNoise || !isDocument) ?? (differences[0] as Difference)
    );
  }

  /** What skipping a page for a match takes for granted. */
  assumptionOf(visit: Visit, { places }: Match): Assumption {
    return {
      scope: `noise ${visit.lease.host}`,
      reasons: {
        audit: 'it differed only in noise, and was picked for an audit',
        failed: 'an audit of its host found a change in what looked like noise',
      },
      warning:
        `It seemed to differ only in noise (${[...places.values()].slice(0, 3).join('; ')}), yet its callback yields ` +
        `something else. That no longer counts as noise, and every page of ${visit.lease.host} that differs is rendered in this run.`,
      conclude: async ({ kind }) => {
        if (kind === 'mismatch') await (await this.#memory.rulesFor(visit)).ban(places.keys());
      },
    };
  }
}

async function matchRender(render: KnownRender, attempt: Attempt): Promise<Match | Difference> {
  const { check, rules, noise, isOn, bodyOf } = attempt;
  const allows = (place: string): boolean => isOn && rules.allows(place, noise);
  const substitution = new Substitution(render);
  const places = new Map<string, string>();
  let firstNoise: Difference | undefined;
  // The rest is checked all the same, since a real change makes the better reason.
  let unproven: Difference | undefined;
  for (const wave of [[0], ...render.waves]) {
    const differences = await Promise.all(wave.map((index) => check.differenceOf(substitution.request(index), index)));
    for (const [position, difference] of differences.entries()) {
      const index = wave[position] as number;
      if (!difference) {
        substitution.keep(index);
        continue;
      }
      const body = difference.response && bodyOf(difference.response, render, index);
      if (!body) return difference;
      const { variation, isAllowed } = bestOf(variationsOf(render, index, body), allows);
      if (!variation) return { ...difference, ...locateDifference(render.outlines[index], body, allows) };
      const [, where] = [...variation.places].find(([place]) => !allows(place)) ?? [];
      if (!isAllowed || !isOn) unproven ??= { ...difference, where, mayBeNoise: isOn };
      firstNoise ??= difference;
      substitution.add(variation);
      for (const [place, words] of variation.places) places.set(place, words);
    }
  }
  if (places.size === 0) places.set(NO_PLACE, 'as an earlier render had');
  if (unproven) return unproven;
  if (substitution.isOneForOne && !(places.has(NO_PLACE) && rules.isBanned(NO_PLACE))) return { places };
  return firstNoise ?? { dependency: substitution.request(0), what: 'changed', isDocument: true };
}

/** The first that is allowed, or else the first. Each costs more to find than the one before. */
function bestOf<Found extends Match>(
  variations: Iterable<Found>,
  allows: (place: string) => boolean,
): { variation?: Found; isAllowed: boolean } {
  let first: Found | undefined;
  for (const variation of variations) {
    if ([...variation.places.keys()].every(allows)) return { variation, isAllowed: true };
    first ??= variation;
  }
  return { variation: first, isAllowed: false };
}

function parsingOnce(): Attempt['bodyOf'] {
  const bodies = new Map<HttpResponse, { hasReads: boolean; body: Body | undefined }>();
  return (response, { reader }, index) => {
    const hasReads = reader.reads !== undefined;
    const known = bodies.get(response);
    if (known?.hasReads === hasReads) return known.body;
    const { url, headers } = response;
    const about = { url, date: dateOf(headers), contentType: index === 0 ? headers['content-type'] : undefined };
    const body = Body.of(response.body, about, index === 0 ? reader : undefined);
    bodies.set(response, { hasReads, body });
    return body;
  };
}
