import type { Entry } from '../core/contracts/frontier.js';
import type { Tally } from '../core/stats.js';

/** Start requests are read while fewer than this wait. */
export const SHORT_QUEUE = 100;
/** They are read up to this far ahead in search of a host that may be asked. */
export const LOOK_AHEAD = 10_000;

export interface SeenSet {
  has(key: string): boolean;
  add(key: string): unknown;
}

/** Hands at most `room` new entries to `queue`. One that finds no room is not marked seen. */
export function admit(entries: readonly Entry[], seen: SeenSet, room: number, queue: (entry: Entry) => void): Tally {
  let scheduled = 0;
  let filtered = 0;
  for (const entry of entries) {
    const { key, seenAs, page } = entry;
    if (seenAs !== undefined && seen.has(seenAs)) filtered++;
    else if (page !== undefined && seen.has(page)) {
      seen.add(key);
      filtered++;
    } else if (scheduled < room || entry.isRepeat) {
      queue(entry);
      seen.add(key);
      if (seenAs !== undefined && seenAs !== key) seen.add(seenAs);
      if (page !== undefined) seen.add(page);
      scheduled++;
    }
  }
  return admissionTally(scheduled, filtered, entries.length - scheduled - filtered);
}

/** Marked beside a claimed page, so that a request which is tried again knows its own claim. */
export function claimOf(page: string, key: string): string {
  return `${page} by ${key}`;
}

export function claimPage(seen: SeenSet, page: string, key: string): boolean {
  if (seen.has(page)) return seen.has(claimOf(page, key));
  // In this order, so that a crash between the two leaves the page unclaimed.
  seen.add(claimOf(page, key));
  seen.add(page);
  return true;
}

export function admissionTally(scheduled: number, filtered: number, dropped: number): Tally {
  const tally: Tally = {};
  if (scheduled > 0) tally.requestsScheduled = scheduled;
  if (filtered > 0) tally.requestsFiltered = filtered;
  if (dropped > 0) tally.requestsDropped = dropped;
  return tally;
}

/** Start requests are read again after a crash. Those that were already queued are no duplicates of the crawl's. */
export function areStartRequests(entries: readonly Entry[]): boolean {
  return entries.every(({ request }) => request.lineage.role !== undefined);
}
