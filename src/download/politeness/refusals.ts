import { backoff, LONGEST_WAIT_MS } from './wait-times.js';

/** A host that does nothing but refuse is given up on after this much of our own backoff, or of any waiting. */
const MOST_BACKOFF_MS = 5 * 60_000;
const LONGEST_STREAK_MS = 60 * 60_000;

/** A host's refusals since it last served a request. */
export interface Streak {
  readonly count: number;
  readonly firstAt: number;
  readonly lastAt: number;
  readonly totalBackoff: number;
  /** When the host may be asked again. */
  readonly until: number;
  /** Its requests are to fail until then, rather than wait. */
  readonly isClosed: boolean;
}

export interface RefusedRequest {
  startedAt: number;
  now: number;
  retryAfter: number | undefined;
}

/** A request that went out before the latest refusal came back belongs to the same burst, and says nothing new. */
export function isInBurst(streak: Streak, startedAt: number): boolean {
  return startedAt <= streak.lastAt;
}

/** The host's own word is never shortened. Without it, each burst doubles the pause. */
export function afterRefusal(before: Streak | undefined, { startedAt, now, retryAfter }: RefusedRequest): Streak {
  const asksTooMuch = (retryAfter ?? 0) > LONGEST_WAIT_MS;
  if (before && isInBurst(before, startedAt)) {
    const until = Math.max(before.until, now + (retryAfter ?? 0));
    return { ...before, until, isClosed: before.isClosed || asksTooMuch };
  }
  const count = (before?.count ?? 0) + 1;
  const firstAt = before?.firstAt ?? now;
  const pause = retryAfter ?? backoff(count);
  const totalBackoff = (before?.totalBackoff ?? 0) + (retryAfter === undefined ? pause : 0);
  const isHopeless = totalBackoff > MOST_BACKOFF_MS || (count > 2 && now - firstAt > LONGEST_STREAK_MS);
  const until = now + (isHopeless ? Math.max(pause, LONGEST_WAIT_MS) : pause);
  return { count, firstAt, lastAt: now, totalBackoff, until, isClosed: isHopeless || asksTooMuch };
}
