import type { Step } from '../../core/contracts/download.js';
import type { Frontier } from '../../core/contracts/frontier.js';
import { hostOf } from '../../core/url.js';
import { HostClosed } from './blocked.js';
import type { HostDelays } from './host-delays.js';

/** A redirect waits within its request's time-out. For a later turn, the request is made again. */
const LONGEST_WAIT_MS = 2000;

export interface RedirectPacingOptions {
  frontier: Frontier;
  delays: HostDelays;
  requestDelay: number;
}

/** Makes a redirect to another host take that host's turn, as a page of its own would. Goes after robots.txt. */
export function redirectPacingStep({ frontier, delays, requestDelay }: RedirectPacingOptions): Step {
  /** Requests that were put off come back one turn apart, not all for the same turn. */
  const lastRetries = new Map<string, number>();

  function delayOfRetry(host: string): number {
    const now = performance.now();
    const at = Math.max(lastRetries.get(host) ?? 0, now) + Math.max(delays.of(host), LONGEST_WAIT_MS);
    lastRetries.set(host, at);
    return at - now;
  }

  return (visit, next) => {
    const { lease, signal } = visit;
    let current = lease.host;
    visit.hopGuards.push(async (hop) => {
      const host = hostOf(hop);
      const isNew = host !== current && host !== lease.host;
      current = host;
      // A turn also counts against `requestDelay`, which the request has already waited for.
      if (!isNew || (requestDelay > 0 && delays.of(host) <= requestDelay)) return undefined;
      if (await frontier.takeTurn(host, requestDelay + LONGEST_WAIT_MS, signal)) return undefined;
      const closedUntil = await frontier.closedUntil(host);
      if (closedUntil) throw new HostClosed(host, closedUntil);
      return { kind: 'deferred', delay: signal.aborted ? 0 : delayOfRetry(host), tries: lease.tries };
    });
    return next();
  };
}
