import { usageError } from '../../core/errors.js';
import { readUrl } from '../../spider/seeds/url-list/urls.js';

const SECOND = 1000;
const UNITS: [RegExp, number][] = [
  [/^ms$/, 1],
  [/^s(ec(ond)?s?)?$/, SECOND],
  [/^m(in(ute)?s?)?$/, 60 * SECOND],
  [/^h(rs?|ours?)?$/, 3600 * SECOND],
  [/^d(ays?)?$/, 24 * 3600 * SECOND],
  [/^w(eeks?)?$/, 7 * 24 * 3600 * SECOND],
];
const PART = /(\d+(?:\.\d+)?)\s*([a-z]+)\s*/gy;

/** The milliseconds in a time such as "90s", "1h30m" or "2 days". Undefined for other text, a bare number included. */
export function parseDuration(text: string): number | undefined {
  const written = text.trim().toLowerCase();
  if (written === '' || written.replace(PART, '') !== '') return undefined;
  let total = 0;
  for (const [, amount, unit = ''] of written.matchAll(PART)) {
    total += Number(amount) * (UNITS.find(([spelling]) => spelling.test(unit))?.[1] ?? Number.NaN);
  }
  return total <= Date.now() ? total : undefined;
}

export function wholeNumber(flag: string, text: string, least: number): number {
  if (/^\d{1,15}$/.test(text.trim()) && Number(text) >= least) return Number(text);
  throw usageError(`${flag} needs a whole number, ${least} or more, but got "${text}".`);
}

/** A URL as it was typed, where the scheme may be left out. */
export function typedUrl(text: string): string {
  const read = readUrl(text.trim(), false);
  if ('problem' in read) throw usageError(text.trim() === '' ? 'A URL is empty.' : read.problem);
  return read.url;
}

const ISO_DATE = /^(\d{4}-\d\d-\d\d)([T ]\d\d:\d\d.*)?$/;

/** Only ISO dates, since 03/04 is March to some and April to others. A date alone is midnight UTC. */
export function parseSince(text: string): number {
  const ago = parseDuration(text);
  if (ago !== undefined) return Date.now() - ago;
  const [written, day = ''] = ISO_DATE.exec(text.trim()) ?? [];
  // Date takes 30 February for a day in March.
  const since = written && new Date(day).toJSON()?.startsWith(day) ? Date.parse(written) : Number.NaN;
  if (!Number.isNaN(since)) return since;
  throw usageError(`--since "${text}" is not a date such as 2026-03-01 or 2026-03-01T09:00Z, or a time such as 7d.`);
}

/** Flags as they would be typed, one for each value. */
export function flagWords(flags: Record<string, string | readonly string[] | undefined>): string[] {
  return Object.entries(flags).flatMap(([flag, values]) =>
    [values ?? []].flat().flatMap((value) => [`--${flag}`, value]),
  );
}
