import { validateHeaderName, validateHeaderValue } from 'node:http';
import { lazyPackage } from '../util/lazy.js';
import { usageError } from './errors.js';
import * as z from './zod.js';

export { z };

const levenshtein = lazyPackage<typeof import('fastest-levenshtein')>('fastest-levenshtein');

export function editDistance(one: string, other: string): number {
  return levenshtein().distance(one, other);
}

export function unknownName(noun: string, name: string, known: readonly string[]): TypeError {
  const meant = likelyMeant(name, known);
  return usageError(`Unknown ${noun} "${name}".${meant === undefined ? '' : ` Did you mean "${meant}"?`}`);
}

/** The known name that is no more than a slip of the fingers away, whatever the letter case and word breaks. */
export function likelyMeant(name: string, known: readonly string[]): string | undefined {
  const plain = (text: string): string => text.replace(/[_-]/g, '').toLowerCase();
  const sorted = (text: string): string => [...text].sort().join('');
  const typed = plain(name);
  const mostEdits = Math.min(Math.max(Math.floor(typed.length / 4), 1), 3);
  return (
    known
      .map((candidate) => ({ candidate, edits: editDistance(typed, plain(candidate)) }))
      // Two letters that are swapped count as two edits.
      .filter(
        ({ candidate, edits }) => edits <= mostEdits || (edits === 2 && sorted(typed) === sorted(plain(candidate))),
      )
      .sort((a, b) => a.edits - b.edits)[0]?.candidate
  );
}

/** Throws a TypeError that names the first option that is unknown or of the wrong type. `noun` says whose it is. */
export function checkOptions(noun: string, shape: z.ZodRawShape, options: unknown): void {
  if (typeof options !== 'object' || options === null || Array.isArray(options)) {
    throw usageError(`Expected an object of ${noun}s, but got ${describe(options)}.`);
  }
  for (const [name, value] of Object.entries(options)) {
    const schema = Object.hasOwn(shape, name) ? shape[name] : undefined;
    if (!schema) throw unknownName(noun, name, Object.keys(shape));
    if (value === undefined) continue;
    const issue = z.safeParse(schema, value).error?.issues[0];
    if (!issue) continue;
    const path = [name, ...issue.path].join('.');
    const problem = issue.message.replace(/^Invalid (input|option): /, '');
    const got = issue.path.length > 0 || problem.includes('received') ? '' : ` (got ${describe(value)})`;
    throw usageError(`Invalid ${noun} "${path}": ${problem}${got}.`);
  }
}

/** Text is described, not quoted: it may be a secret. */
function describe(value: unknown): string {
  if (Array.isArray(value)) return 'an array';
  if (typeof value === 'object') return value === null ? 'null' : 'an object';
  return typeof value === 'string' || typeof value === 'function' ? `a ${typeof value}` : String(value);
}

export function isSendableHeader(name: string, value: string): boolean {
  try {
    validateHeaderName(name);
    validateHeaderValue(name, value);
    return true;
  } catch {
    return false;
  }
}

/** Node's timers fire at once when given more. */
export const LONGEST_TIMER_MS = 2 ** 31 - 1;

export const milliseconds = z.number().min(0).max(LONGEST_TIMER_MS);
export const count = z.int().min(0);
export const positiveCount = z.int().min(1);
export const anyFunction = z.custom((value) => typeof value === 'function', 'expected a function');
export const headerMap = z.record(z.string(), z.string()).superRefine((headers, context) => {
  for (const [name, value] of Object.entries(headers)) {
    if (isSendableHeader(name, value)) continue;
    context.addIssue({ code: 'custom', path: [name], message: 'has a character that a header cannot hold' });
  }
});
export const originList = z.array(
  z.string().refine((origin) => /^https?:\/\//i.test(origin) && URL.canParse(origin), {
    error: 'expected an origin such as "https://api.shop.example"',
  }),
);
