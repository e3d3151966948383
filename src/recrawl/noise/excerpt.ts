import { type Body, segmentsSince } from './body.js';
import type { Outline } from './outline.js';
import type { Segment } from './segments.js';
import { withoutTokens } from './tokens.js';
import { split } from './values.js';

const EXCERPT_LENGTH = 60;

/** A short piece of a page, with no token in it. */
export function excerpt(text: string, kept: 'start' | 'end' = 'start'): string {
  const plain = withoutTokens(text.slice(0, 10_000))
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim();
  if (plain.length <= EXCERPT_LENGTH) return plain;
  return kept === 'start' ? `${plain.slice(0, EXCERPT_LENGTH)}…` : `…${plain.slice(-EXCERPT_LENGTH)}`;
}

/** Says where a body differs from the one that was outlined. Places that vary, or look as if they might, are named last. */
export function locateDifference(
  old: Outline | undefined,
  body: Body,
  varies: (key: string) => boolean,
): { where: string; excerpt: string } | undefined {
  const { places } = old ?? {};
  if (!places) return undefined;
  const differing = [...body.places()]
    .filter(([key, { hash }]) => places.get(key) !== hash)
    .map(([key, place]) => {
      const segments = segmentsSince(places.get(key), place);
      const text = textOf(segments);
      const tellsTime = split(segments[0]?.text ?? '').values.some(
        ({ kind }) => kind === 'time' || kind === 'duration',
      );
      return { name: place.name, text, rank: (varies(key) ? 4 : 0) + (text ? 0 : 2) + (tellsTime ? 1 : 0) };
    });
  const [place] = differing.sort((one, other) => one.rank - other.rank);
  if (!place) return undefined;
  const name = excerpt(place.name.split(' ').slice(-2).join(' '), 'end');
  return { where: name && `at ${name}`, excerpt: excerpt(place.text) };
}

function textOf(segments: Segment[]): string {
  const texts = segments.map(({ text }) => text).filter((text) => !/^(<[\w-]+>|\s*)$/.test(text));
  return texts.join(' ');
}
