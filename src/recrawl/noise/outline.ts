import { digest } from '../../core/fingerprint.js';
import type { Assembled } from './assembled.js';
import type { Body } from './body.js';
import { offsetOf } from './times.js';
import { looksRandom } from './tokens.js';
import type { Uses } from './uses.js';
import { holdersOf, type Split, shortDigest } from './values.js';

/** A body with more is compared by its bytes alone. */
export const MOST_VALUES = 5000;
const MOST_PLACES = 2000;

/** All that is kept of a value, which may be a secret. `measure` is a token's length, or a time's offset. */
export type StoredValue = [hash: string, measure: number, role: 'random' | 'plain' | 'content', ties?: Ties];

interface Ties {
  /** The callback may have read it. */
  isRead: boolean;
  /** The position of a longer token that holds it. */
  holder: number | undefined;
}

export interface ValueOutline {
  skeleton: string;
  values: StoredValue[];
}

/** What is kept of a body, to tell later whether another differs from it only in noise, and if not, where. */
export interface Outline {
  whole?: ValueOutline;
  /** What stood at each kind of place. */
  places?: Map<string, string>;
  /** For the page's own document. */
  markup?: { fixed: ValueOutline; loose: string; order?: string; styling?: string };
  assembled?: Omit<Assembled, 'whole'> & { whole: ValueOutline };
}

export function outlineOf(body: Body, uses: Uses): Outline {
  const outlineValues = (split: Split): ValueOutline | undefined => {
    const { skeleton, values } = split;
    if (values.length > MOST_VALUES) return undefined;
    const holders = holdersOf(split);
    const stored = values.map((value, position): StoredValue => {
      const { kind, text } = value;
      const role = uses.isContent(value) ? 'content' : kind === 'token' && looksRandom(text) ? 'random' : 'plain';
      const measure = kind === 'time' ? offsetOf(text, body.date) : text.length;
      const ties: Ties = { isRead: role !== 'content' && uses.isRead(value), holder: holders[position] };
      const isTied = ties.isRead || ties.holder !== undefined;
      return isTied ? [shortDigest(text), measure, role, ties] : [shortDigest(text), measure, role];
    });
    return { skeleton: digest(skeleton), values: stored };
  };
  const whole = outlineValues(body.whole());
  const places = body.places();
  if (places.size === 0 || places.size > MOST_PLACES) return { whole };
  const markup = whole && body.markup();
  const fixed = markup && outlineValues(body.fixed());
  const assembled = fixed && body.assembled();
  const assembledValues = assembled && outlineValues(assembled.whole);
  return {
    whole,
    assembled: assembled && assembledValues && { ...assembled, whole: assembledValues },
    places: new Map([...places].map(([key, { hash }]) => [key, hash])),
    markup: markup && fixed && { fixed, loose: body.looseDigest(), order: markup.tail?.order, styling: markup.styling },
  };
}
