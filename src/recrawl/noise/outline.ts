import { digest } from '../../core/fingerprint.js';
import type { Body } from './body.js';
import { offsetOf } from './times.js';
import { looksRandom } from './tokens.js';
import { type Split, shortDigest, type Value } from './values.js';

const MOST_VALUES = 5000;
const MOST_PLACES = 2000;

/** All that is kept of a value, which may be a secret. `measure` is a token's length, or a time's offset. */
export type StoredValue = [hash: string, measure: number, role: 'random' | 'plain' | 'content'];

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
  markup?: { fixed: ValueOutline; loose: string; order?: string };
}

/** Whether a value has reached the page's outputs, or may have, so that another in its place is a change. */
export type IsContent = (value: Value) => boolean;

export function outlineOf(body: Body, isContent: IsContent): Outline {
  const outlineValues = ({ skeleton, values }: Split): ValueOutline | undefined => {
    if (values.length > MOST_VALUES) return undefined;
    const stored = values.map((value): StoredValue => {
      const { kind, text } = value;
      const role = isContent(value) ? 'content' : kind === 'token' && looksRandom(text) ? 'random' : 'plain';
      return [shortDigest(text), kind === 'time' ? offsetOf(text, body.date) : text.length, role];
    });
    return { skeleton: digest(skeleton), values: stored };
  };
  const whole = outlineValues(body.whole());
  const places = body.places();
  if (places.size === 0 || places.size > MOST_PLACES) return { whole };
  const markup = body.markup();
  const fixed = markup && outlineValues(body.fixed());
  return {
    whole,
    places: new Map([...places].map(([key, { hash }]) => [key, hash])),
    markup: markup && fixed && { fixed, loose: body.looseDigest(), order: markup.order },
  };
}
