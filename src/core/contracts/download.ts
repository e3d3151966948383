import type { Request } from '../request.js';
import type { HttpResponse } from '../response.js';
import type { Counter, Tally } from '../stats.js';
import type { FetchOptions } from './client.js';
import type { Lease, Tries } from './frontier.js';
import type { PageItems } from './items.js';
import type { StateChange } from './store.js';

export type Download =
  /** `outputs` is set when a step has run the callback already, and stands in for it. */
  | { kind: 'response'; response: HttpResponse; outputs?: Iterable<unknown> }
  /**
   * Not fetched in full. `replay` is what the page yielded before; `response` is the 304, when one was asked for.
   * A duplicate leads to a page that another request reads, so it has no items of its own, whatever it had before.
   */
  | { kind: 'unchanged'; response?: HttpResponse; replay: readonly unknown[]; isDuplicate?: boolean }
  | Deferral
  | Refusal;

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
export type HopGuard = (url: string) => Promise<Refusal | Deferral | undefined> | Refusal | undefined;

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
  readonly hooks: PageHook[];
  /** When the latest turn was granted, in epoch milliseconds. */
  turnTakenAt?: number;
  count(counter: Counter, amount?: number): void;
  /** Waits for the host's turn. False when that is far off: defer, with no delay and the same tries. */
  takeTurn(): Promise<boolean>;
}

/** A link of the download chain. A feature arrives as a step or a hook, not as a branch in the engine. */
export type Step = (visit: Visit, next: () => Promise<Download>) => Promise<Download>;

/** The place where callbacks run and their results wait to be committed together. */
export interface PageWork {
  /** Stored when the work is committed. */
  readonly changes: StateChange[];
  readonly tally: Tally;
  readonly items: PageItems;
  /** Drops the items that exports hold back, the children and the changes so far. */
  discard(): void;
  count(counter: Counter): void;
  /** Reports that the page did not give all it should have. `flush` is false from then on. */
  fail(kind: string, reason: string): void;
  /** Runs more of the user's code, and sorts what it gives. */
  run(callback: () => unknown): Promise<void>;
  markGone(): void;
  /** Flushes the pipelines. True when every item so far has passed them without an error. */
  flush(): Promise<boolean>;
}

/** How a page's turn ended. `gone` is a callback that threw PageGone. */
export type PageOutcome = 'parsed' | 'unchanged' | 'failed' | 'threw' | 'gone' | 'refused';

export interface PageHook {
  /** Sees each item and request of the page's own callback before anything can change it. */
  yielded?(value: unknown): void;
  /** Gets the key of a request that a middleware queued in place of one that was yielded. */
  rescheduled?(key: string): void;
  /** After the callback and before the commit. Not called for a request that was deferred. */
  finishing?(outcome: PageOutcome, work: PageWork): Promise<void> | void;
}

/** Closing work, done by one process once the queue has run dry. `commit` runs a piece of work that has no lease. */
export type EndHook = (
  commit: (page: { key: string; request: Request }, task: (work: PageWork) => Promise<void>) => Promise<void>,
) => Promise<void>;

/** For a visit whose turn is far off. The frontier leases it again when the host may be asked. */
export function deferUntilTurn(visit: Visit): Download {
  return { kind: 'deferred', delay: 0, tries: visit.lease.tries };
}
