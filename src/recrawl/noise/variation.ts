import { digest } from '../../core/fingerprint.js';
import { kindOfUrl } from '../../core/url.js';
import { lazy } from '../../util/lazy.js';
import { type Body, isLoose } from './body.js';
import { excerpt } from './excerpt.js';
import type { KnownRender } from './known-render.js';
import type { Outline, StoredValue, ValueOutline } from './outline.js';
import { ownPlace, STREAM_ORDER } from './rules.js';
import { followsTheClock, isSameDay, offsetOf } from './times.js';
import { looksRandom } from './tokens.js';
import { contextOf, holdersOf, placesOf, type Split, shortDigest, type Value } from './values.js';

const IN_ORDER = 'in the order of its streamed parts';
const ZERO = /(?<![\d.,])0(?![\d.,])/;
/** From this length on nothing but a token looks random, and one with a salt varies much in length. */
const LONG_TOKEN = 32;

/** One way to explain how a body differs from a known one. It holds only if all its places are known to vary. */
export interface Variation {
  /** For each place, words that tell a person where it is. */
  places: Map<string, string>;
  /** Each of the known body's values, by its hash, and what stands in its place now. */
  values: [oldHash: string, fresh: Value][];
}

/** The cheapest first. None, when the body differs in more than noise. */
export function* variationsOf(render: KnownRender, index: number, body: Body): Generator<Variation> {
  const outline = render.outlines[index];
  const byValues = outline?.whole && compareValues(render, index, outline.whole, body.whole(), body.date);
  if (byValues) yield byValues;
  const byMarkup = outline && compareMarkup(render, outline, body);
  if (byMarkup) yield byMarkup;
  const byParts = outline && compareAssembled(render, outline, body);
  if (byParts) yield byParts;
}

function compareValues(
  render: KnownRender,
  index: number,
  old: ValueOutline,
  fresh: Split,
  date: number,
): Variation | undefined {
  if (fresh.values.length !== old.values.length || digest(fresh.skeleton) !== old.skeleton) return undefined;
  const variation: Variation = { places: new Map(), values: [] };
  const pageUrl = render.dependencies[0]?.finalUrl ?? '';
  const places = lazy(() => placesOf(fresh));
  const holders = lazy(() => holdersOf(fresh));
  const stays = (position: number | undefined): boolean =>
    position !== undefined && shortDigest((fresh.values[position] as Value).text) === old.values[position]?.[0];
  for (const [position, value] of fresh.values.entries()) {
    const stored = old.values[position] as StoredValue;
    variation.values.push([stored[0], value]);
    if (stays(position)) continue;
    const [, , , ties] = stored;
    const isAnotherDay = value.kind === 'time' && render.isDated && !isSameDay(render.date, date);
    if (isAnotherDay || pageUrl.includes(value.text) || !isLike(stored, value, date)) return undefined;
    // A value that is part of a longer, unchanged token refers to something in the body, so it is an id and no noise.
    if (stays(ties?.holder) || stays(holders()[position])) return undefined;
    // What is a nonce in one template may be an id in another.
    const template = value.kind === 'duration' ? '' : `${kindOfUrl(pageUrl)} ${index === 0 ? 'document' : 'data'}`;
    const place = shortDigest(`${template} ${places()[position]}`);
    variation.places.set(
      // What a callback makes of a value that it read may differ from page to page.
      ties?.isRead ? ownPlace(place) : place,
      `after ${excerpt(contextOf(fresh, value), 'end')}`,
    );
  }
  return variation;
}

function isLike([, measure, role]: StoredValue, { kind, text }: Value, date: number): boolean {
  if (role === 'content') return false;
  if (kind === 'time') return followsTheClock(measure, offsetOf(text, date));
  if (kind !== 'token') return true;
  // Chance makes one token in many look like a word or a number.
  if (role !== 'random' || !looksRandom(text)) {
    return text.length === measure && (role === 'random' ? !/[-_]/.test(text) : looksRandom(text));
  }
  const shorter = Math.min(text.length, measure);
  return Math.abs(text.length - measure) <= (shorter >= LONG_TOKEN ? shorter : 3);
}

/** What scripts may read must differ only in noise. The rest may differ if the callback's reads do not. */
function compareMarkup(render: KnownRender, { markup: old, places }: Outline, body: Body): Variation | undefined {
  const markup = old && body.markup();
  const variation = markup && compareValues(render, 0, old.fixed, body.fixed(), body.date);
  if (!variation || !places || markup.styling !== old.styling) return undefined;
  if (markup.tail?.order !== old.order) variation.places.set(STREAM_ORDER, IN_ORDER);
  if (body.looseDigest() === old.loose) return variation;

  const { reads } = render.reader;
  if (!reads || body.answersTo(reads) !== render.answers) return undefined;
  const followed = new Set(variation.values.map(([hash]) => hash));
  const isLost = ({ text, from }: { text: string; from: number }): boolean =>
    from === 0 && !followed.has(shortDigest(text)) && !body.whole().values.some((value) => value.text === text);
  if (render.passed.some(isLost)) return undefined;
  if (!markup.hasScripts) return variation;

  const fresh = body.places();
  for (const key of new Set([...fresh.keys(), ...places.keys()])) {
    const place = fresh.get(key);
    if (!isLoose(key) || place?.hash === places.get(key)) continue;
    const where = place ? `at ${excerpt(place.name, 'end')}` : 'in markup that is gone';
    variation.places.set(key, where);
    // A count that has never mattered may do so at zero.
    if (place?.segments.some(({ text }) => ZERO.test(text))) variation.places.set(`${key} at zero`, where);
  }
  return variation;
}

/** Which parts a server streams late, and which it has ready for the page itself, is a race that it runs each time. */
function compareAssembled(render: KnownRender, outline: Outline, body: Body): Variation | undefined {
  const old = outline.assembled;
  const fresh = old && body.assembled();
  const variation = fresh && compareValues(render, 0, old.whole, fresh.whole, body.date);
  if (!variation) return undefined;
  const [fewer, more] = fresh.parts < old.parts ? [fresh, old] : [old, fresh];
  const added = new Set(more.scaffolding);
  if (!fewer.scaffolding.every((piece) => added.delete(piece))) return undefined;
  if (fresh.parts === old.parts && added.size > 0) return undefined;
  if (body.markup()?.tail?.order !== outline.markup?.order) variation.places.set(STREAM_ORDER, IN_ORDER);
  for (const piece of added) variation.places.set(`${STREAM_ORDER} ${piece}`, IN_ORDER);
  return variation;
}
