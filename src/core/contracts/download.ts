import type { Request } from '../request.js';
import type { HttpResponse } from '../response.js';
import type { Counter } from '../stats.js';
import type { FetchOptions } from './client.js';
import type { Lease, Tries } from './frontier.js';

export type Download =
  /** `outputs` is set when an audit has run the callback already, and stands in for it. */
  | { kind: 'response'; response: HttpResponse; outputs?: Iterable<unknown> }
  | Unchanged
  /** It leads to a page that another request reads. */
  | { kind: 'duplicate' }
  | Deferral
  | Refusal;

/** A page that is not read, since it is known what it gives. */
export interface Unchanged {
  kind: 'unchanged';
  /** The 304, when the page was asked for. */
  response?: HttpResponse;
  /** The requests that it yielded before. */
  links: readonly Request[];
  /** What its record holds. Left out by `skipSeen`, and while an audit may yet have the page read after all. */
  stored?: StoredPage;
  isProvisional?: boolean;
}

export interface StoredPage {
  /** Names the record. */
  source: string;
  items: readonly unknown[];
  text?: { length: number; hash: number };
  matches?: Record<string, boolean>;
  answers?: Record<string, number>;
}

/** Back to the frontier, so that it holds no slot while it waits. */
export interface Deferral {
  kind: 'deferred';
  delay: number;
  tries: Tries;
}

export interface Refusal {
  kind: 'refused';
  counter: 'requestsDisallowed' | 'requestsDropped';
  /** A whole sentence that names the URL and the rule. */
  reason: string;
}

/** Decides on a redirect hop before it is requested. A guard that throws a FetchError fails the request with it. */
export type HopGuard = (url: string, status?: number) => Promise<Refusal | Deferral | undefined> | Refusal | undefined;

/** One lease on its way down the chain. Steps may add to it. */
export interface Visit {
  readonly lease: Lease;
  readonly request: Request;
  /** What the page is known by from run to run. The lease's key tells duplicates within one. */
  readonly key: string;
  readonly signal: AbortSignal;
  /** What the client will be given. Replace it; never change it. */
  options: FetchOptions;
  readonly hopGuards: HopGuard[];
  /** The page that a followed link has led to, which other requests may reach too. */
  landing?: string;
  /** It was sent to another URL, and not for good. */
  isTemporaryRedirect?: boolean;
  /** Why the next run must read it again, changed or not. */
  unskippable?: string;
  /** Keeps the trace of the render, for a page whose callback throws. */
  keepTrace?(): Promise<void>;
  /** When the latest turn was granted, in epoch milliseconds. */
  turnTakenAt?: number;
  count(counter: Counter, amount?: number): void;
  /** Whether every output has what the page gave when the record of this name was made. */
  mayBeSkipped(source: string | undefined): Promise<boolean>;
  /** Waits for the host's turn. False when that is far off: defer, with no delay and the same tries. */
  takeTurn(): Promise<boolean>;
}

/** A link of the download chain. It decides how a page is fetched, and has no part in what is stored of it. */
export type Step = (visit: Visit, next: () => Promise<Download>) => Promise<Download>;

/** Takes a visit down a chain, whose last step never calls `next`. */
export function runSteps(steps: readonly Step[], visit: Visit, index = 0): Promise<Download> {
  return (steps[index] as Step)(visit, () => runSteps(steps, visit, index + 1));
}

/** For a visit whose turn is far off. The frontier leases it again when the host may be asked. */
export function deferUntilTurn(visit: Visit): Download {
  return { kind: 'deferred', delay: 0, tries: visit.lease.tries };
}
