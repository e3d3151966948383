import type { Request } from '../request.js';
import type { Tally } from '../stats.js';
import type { StateChange } from './store.js';

export interface Entry {
  request: Request;
  /** The request's fingerprint. */
  key: string;
  /** The unit of pacing, a name and a port. */
  host: string;
  /** The entry is a duplicate if this was seen before. Without it, it is always queued. `key` is marked seen too. */
  seenAs?: string;
  /** The page that it leads to, which a redirect may have claimed already. It is then a duplicate too. */
  page?: string;
  /** It was queued before and could not be finished, so `maxRequests` does not keep it out. */
  isRepeat?: boolean;
}

/** Tries that a request has used up, by the allowance that they count against. */
export interface Tries {
  failed: number;
  blocked: number;
}

/** The right to work on one request. It ends with `commit` or `defer`, or with its holder's death. */
export interface Lease {
  readonly request: Request;
  readonly key: string;
  readonly host: string;
  readonly tries: Tries;
  /** Given where two workers may both commit one request, so that the second writes over the first. */
  readonly id?: string;
  /** Set while the host is closed. Such leases are granted without pacing, to be failed. */
  readonly hostClosedUntil?: number;
}

/** What one piece of work leaves behind. */
export interface Work {
  children: readonly Entry[];
  changes: readonly StateChange[];
  tally: Tally;
}

/** A field that is left out stays as it was. Times are epoch milliseconds, and can only move later. */
export interface HostPace {
  /** Least time between request starts. It also applies to the start after the latest one. */
  delay?: number;
  pausedUntil?: number;
  closedUntil?: number;
}

export interface CrawlIdentity {
  /** The same for every process and every resumption of one crawl. */
  id: string;
  /** Whether the crawl was under way before this process came to it. */
  resumed: boolean;
  /** Set in a shared crawl: a small number that no other living worker has. */
  worker?: number;
}

/** Turns requests into bytes and back. `encode` throws a SetupError for one that cannot be stored. */
export interface RequestCodec {
  encode(request: Request): Uint8Array;
  decode(bytes: Uint8Array): Request;
}

export interface FrontierOptions {
  concurrencyPerHost: number;
  /** Least time between request starts, over all hosts. */
  requestDelay: number;
  maxRequests?: number;
  /** If given, a request is leased only once those of every lower level are done. Levels count from 0. */
  levelOf?(request: Request): number;
  /** Gets the whole crawl's counts when they hold more than this process did: on resuming, and from other workers. */
  onTotals(totals: Tally): void;
}

/**
 * What to fetch next. Among requests whose time has come and whose host may be asked, higher priority goes first, then
 * order of arrival. Nothing polls.
 */
export interface Frontier {
  open(): Promise<CrawlIdentity>;

  /** True when this process is to queue the start requests; false once they all are queued, or on abort. */
  claimSeeding(signal: AbortSignal): Promise<boolean>;
  /** Resolves when the queue is short, or when a free slot finds only waiting hosts, or on abort. */
  wantsMore(signal: AbortSignal): Promise<void>;
  /** If the start requests were not read whole, the queue runs dry for this process alone, and the next reads them again. */
  finishSeeding(isWhole?: boolean): Promise<void>;

  /** Marks seen and queues in one step. Gives the `requestsScheduled`, `requestsFiltered` and `requestsDropped` it made. */
  add(entries: readonly Entry[]): Promise<Tally>;
  /** Marks a page seen. False if an entry or another request's lease did so first. */
  claimPage(page: string, lease: Lease): Promise<boolean>;
  /** Waits for a request. Undefined on abort, or once seeding is finished and nothing is queued or leased. One call at a time. */
  lease(signal: AbortSignal): Promise<Lease | undefined>;
  /**
   * Claims the moment at which a leased request really goes out, which a slow start can put long after its lease, and
   * waits for it. False, with nothing claimed, when that is more than `maxWait` ms away, or on abort.
   */
  takeTurn(host: string, maxWait: number, signal: AbortSignal): Promise<boolean>;
  pace(host: string, pace: HostPace): Promise<void>;
  /** Undefined unless the host is closed. */
  closedUntil(host: string): Promise<number | undefined>;

  /**
   * Queues the children, stores the changes, adds the tally and ends the lease, in that order. Calls take effect in the
   * order made; a frontier that can resume does each in one transaction. Gives what `add` gives.
   */
  commit(work: Work, lease?: Lease): Promise<Tally>;
  /** Puts the request back, in its old place among its equals, not to be leased for `delay` ms. */
  defer(lease: Lease, deferral: { delay: number; tries: Tries; tally: Tally }): Promise<void>;

  /** Once `lease` has run dry: true for the one process that is to do the crawl's closing work. */
  claimEnding(signal: AbortSignal): Promise<boolean>;
  /** After a finished crawl the next starts afresh. Also safe after a failed `open`. */
  close(finished: boolean): Promise<void>;
}
