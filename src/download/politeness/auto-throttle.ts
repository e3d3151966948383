import type { Download, Step, Visit } from '../../core/contracts/download.js';
import type { HostDelays } from './host-delays.js';
import type { Clock } from './wait-times.js';

/** How `autoThrottle` paces each host. Times are in milliseconds. */
export interface AutoThrottleOptions {
  /** A host's delay until it has answered. @default 1000 */
  startDelay?: number;
  /** The longest delay. @default 30_000 */
  maxDelay?: number;
  /** How many requests a healthy host should be working on at a time, on average. @default 2 */
  targetConcurrency?: number;
}

export type Health = 'healthy' | 'neutral' | 'ailing';

/** Doubling a delay of next to nothing would give no relief. */
const LEAST_AILING_DELAY_MS = 100;

/** A missing page is answered fast whatever the load, so it says nothing about the host. */
export function healthOf(download: Download, { lease }: Visit): Health {
  if (download.kind === 'deferred' && download.tries.blocked > lease.tries.blocked) return 'ailing';
  if (download.kind === 'unchanged') return 'healthy';
  if (download.kind !== 'response') return 'neutral';
  const { status, error } = download.response;
  // With a cause it is the spider's `isBlocked` that threw, through no fault of the host.
  const isRefusal = error?.kind === 'blocked' && !('cause' in error);
  if (error?.kind === 'network' || error?.kind === 'timeout' || isRefusal) return 'ailing';
  if (status === 408 || status === 429 || status >= 500) return 'ailing';
  return !error && status >= 200 && status < 400 ? 'healthy' : 'neutral';
}

/** A slower answer slows the crawl at once, and a faster one closes only half of the gap. */
export function nextDelay(
  delay: number,
  { health, latency }: { health: Health; latency: number },
  { maxDelay, targetConcurrency }: Required<Omit<AutoThrottleOptions, 'startDelay'>>,
): number {
  if (health === 'neutral') return delay;
  const target = latency / targetConcurrency;
  const eased = health === 'healthy' ? (delay + target) / 2 : Math.max(delay * 2, LEAST_AILING_DELAY_MS);
  return Math.min(Math.floor(Math.max(target, eased)), maxDelay);
}

export interface AutoThrottleStepOptions {
  options: true | AutoThrottleOptions;
  delays: HostDelays;
  clock?: Clock;
}

/** Paces each host by how fast and how well it answers. */
export function autoThrottleStep({ options, delays, clock = Date.now }: AutoThrottleStepOptions): Step {
  const given = options === true ? {} : options;
  const { startDelay = 1000, maxDelay = Math.max(30_000, startDelay), targetConcurrency = 2 } = given;
  const hosts = new Map<string, { delay: number; ailedAt: number }>();

  return async (visit: Visit, next: () => Promise<Download>): Promise<Download> => {
    const { host } = visit.lease;
    let state = hosts.get(host);
    if (!state) {
      state = { delay: Math.min(startDelay, maxDelay), ailedAt: Number.NEGATIVE_INFINITY };
      hosts.set(host, state);
      await delays.set(host, 'throttle', state.delay);
    }
    const download = await next();
    const startedAt = visit.turnTakenAt;
    // What was already under way when the host faltered is old news, good or bad.
    if (startedAt === undefined || startedAt <= state.ailedAt) return download;

    const health = healthOf(download, visit);
    const now = clock();
    if (health === 'ailing') state.ailedAt = now;
    state.delay = nextDelay(state.delay, { health, latency: now - startedAt }, { maxDelay, targetConcurrency });
    await delays.set(host, 'throttle', state.delay);
    return download;
  };
}
