import type { HeaderMap } from '../../core/headers.js';

/** Epoch milliseconds. */
export type Clock = () => number;

/** A host that wants to be left alone for longer has its requests failed, so that the crawl does not hang. */
export const LONGEST_WAIT_MS = 10 * 60_000;
const A_YEAR_MS = 365 * 24 * 3600_000;

/** How long a response asks us to wait. A date is read against the server's own clock, which may differ from ours. */
export function retryAfterOf(headers: Readonly<HeaderMap>, now: number): number | undefined {
  const value = headers['retry-after']?.trim() ?? '';
  const seconds = /^(\d+(?:\.\d+)?)(?:,|$)/.exec(value)?.[1];
  const wait = seconds ? Number(seconds) * 1000 : httpDate(value) - (httpDate(headers.date ?? '') || now);
  return Number.isNaN(wait) ? undefined : Math.min(Math.max(Math.ceil(wait), 0), A_YEAR_MS);
}

/** Date.parse finds a date in almost anything, and reads one that names no zone as local time. */
function httpDate(text: string): number {
  if (!/\d\d:\d\d/.test(text)) return Number.NaN;
  return Date.parse(/:\d\d \d{4}$/.test(text) ? `${text} GMT` : text);
}

/** One second, then twice as long each time, up to half a minute. */
export function backoff(failuresInARow: number): number {
  return Math.min(1000 * 2 ** (failuresInARow - 1), 30_000);
}

export function duration(milliseconds: number): string {
  const seconds = milliseconds / 1000;
  return seconds < 120 ? `${Number(seconds.toFixed(1))} s` : `${Math.round(seconds / 60)} minutes`;
}
