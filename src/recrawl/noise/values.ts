import { digest } from '../../core/fingerprint.js';
import { DURATION, TIME } from './times.js';
import { decodedText, mayBeToken, partsOf, SHORTEST_TOKEN, TOKEN_RUN, unescaped } from './tokens.js';

/** A piece of a text that may be noise. An `encoded` one spells further values, which are listed after it. */
export interface Value {
  kind: 'token' | 'encoded' | 'time' | 'duration';
  text: string;
  /** Where it first stands in the skeleton. */
  at: number;
}

/** A text taken apart into what may be noise, and all the rest. */
export interface Split {
  skeleton: string;
  values: Value[];
}

const VALUE = new RegExp(`(?<![\\w.])(?:(${TIME})|(${DURATION}))|${TOKEN_RUN}`, 'g');
/** Stands for a value in a skeleton. A page that holds it has it doubled. */
const MARK = '\u0001';
const MARKED = new RegExp(`${MARK}[a-z]\\d*;`, 'g');
const CONTEXT_LENGTH = 60;
const CONTEXT_WORDS = 3;
const MOST_WITH_ONE_ENDING = 8;

/** A token is listed once, and the skeleton says where it comes again. */
export function split(text: string): Split {
  const values: Value[] = [];
  const tokens = new Map<string, number>();
  let skeleton = '';

  function add(kind: Value['kind'], value: string): void {
    const known = tokens.get(value);
    if (known === undefined) values.push({ kind, text: value, at: skeleton.length });
    if (known === undefined && (kind === 'token' || kind === 'encoded')) tokens.set(value, values.length - 1);
    skeleton += `${MARK}${kind === 'time' ? 'c' : kind[0]}${known ?? ''};`;
  }

  function scan(part: string): void {
    let end = 0;
    for (const { 0: run, 1: time, 2: duration, index } of part.matchAll(VALUE)) {
      if (!time && !duration && !mayBeToken(run)) continue;
      skeleton += part.slice(end, index);
      end = index + run.length;
      if (time || duration) add(time ? 'time' : 'duration', run);
      else addToken(unescaped(run));
    }
    skeleton += part.slice(end);
  }

  function addToken(token: string): void {
    const [prefix = '', rest] = token.split('.');
    if (rest !== undefined && [prefix, rest].some((half) => half.length >= SHORTEST_TOKEN && decodedText(half))) {
      scan(prefix);
      skeleton += '.';
      addToken(rest);
      return;
    }
    const decoded = tokens.has(token) ? undefined : decodedText(token);
    add(decoded === undefined ? 'token' : 'encoded', token);
    // A price in base64 is content, and so it joins the skeleton.
    if (decoded !== undefined) scan(`(${decoded})`);
  }

  scan(text.replaceAll(MARK, MARK + MARK));
  return { skeleton, values };
}

/** The text just before a value, with no other value in it. */
export function contextOf({ skeleton }: Split, { at }: Value): string {
  return skeleton.slice(Math.max(0, at - CONTEXT_LENGTH), at).replace(MARKED, '…');
}

/** Names each value's place by the words before it, so that the pages of one template share the names. */
export function placesOf(body: Split): string[] {
  const counts = new Map<string, number>();
  return body.values.map((value) => {
    const words = contextOf(body, value).match(/\p{L}+/gu) ?? [];
    const field = value.kind === 'duration' ? (/^\w+(?=\\?"?:)/.exec(value.text)?.[0] ?? '') : '';
    const context = `${value.kind}${field} after ${words.slice(-CONTEXT_WORDS).join(' ')}`;
    counts.set(context, (counts.get(context) ?? 0) + 1);
    return `${context} ${counts.get(context)}`;
  });
}

/** For each value, the position of a longer token that holds it, as `variant-a8f3k2` holds `a8f3k2`. */
export function holdersOf({ values }: Split): (number | undefined)[] {
  const endingsOf = ({ kind, text }: Value): string[] =>
    (kind === 'token' ? partsOf(text) : []).flatMap((part) =>
      part.length < SHORTEST_TOKEN ? [] : part.slice(-SHORTEST_TOKEN),
    );
  const endings = values.map(endingsOf);
  const byEnding = new Map<string, number[]>();
  for (const [position, own] of endings.entries()) {
    for (const ending of own) {
      const positions = byEnding.get(ending) ?? [];
      if (positions.length < MOST_WITH_ONE_ENDING) byEnding.set(ending, [...positions, position]);
    }
  }
  return values.map(({ text }, position) =>
    byEnding
      .get(endings[position]?.at(-1) ?? '')
      ?.find((other) => other !== position && values[other]?.text.includes(text)),
  );
}

/** 48 bits tell a page's pieces apart, and keep its outline small. */
export const SHORT_DIGEST_LENGTH = 8;

export function shortDigest(text: string): string {
  return digest(text).slice(0, SHORT_DIGEST_LENGTH);
}
