import { lazy } from '../../util/lazy.js';
import type { ReadLog } from './read-log.js';
import { looksRandom, partsOf, unescaped } from './tokens.js';
import type { Value } from './values.js';

const SHORTEST_TELLING_PART = 8;

/** What became of a render's values. */
export interface Uses {
  /** It has reached the page's outputs, or may have, so that another in its place is a change. */
  isContent(value: Value): boolean;
  isRead(value: Value): boolean;
}

/** `used` is the text of the page's URL and outputs. */
export function usesOf(used: () => string, log: ReadLog): Uses {
  const isUsed = searchIn(used);
  const isAnswer = searchIn(() => log.traces.map(({ answer }) => answer).join('\n'));
  const isRead = (value: Value): boolean => log.hasUntracedReads || isAnswer(value);
  // A callback may compare a duration with a limit, and yield only the verdict.
  return { isRead, isContent: (value) => isUsed(value) || (value.kind === 'duration' && isRead(value)) };
}

/** A token counts as found if a random part of it is, such as the id at the end of a path. */
function searchIn(read: () => string): (value: Value) => boolean {
  const whole = lazy(() => unescaped(read()).toLowerCase());
  const words = lazy(() => new Set(whole().match(/[a-z\d]+/g)));
  const isFound = (part: string): boolean =>
    part.length >= SHORTEST_TELLING_PART && words().has(part.toLowerCase()) && looksRandom(part);
  return ({ kind, text }) => whole().includes(text.toLowerCase()) || (kind === 'token' && partsOf(text).some(isFound));
}
