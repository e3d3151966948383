import type { CrawlIdentity, Entry, HostPace, Lease, Tries, Work } from '../../core/contracts/frontier.js';
import type { Tally } from '../../core/stats.js';
import type { Slots } from '../../util/heap.js';
import type { SeenSet } from '../admission.js';
import type { Ticket } from './host-queues.js';

/** What an earlier process left of a crawl. */
export interface UnfinishedCrawl<T> {
  isSeeded: boolean;
  totals: Tally;
  pauses: Iterable<[host: string, pace: HostPace]>;
  waiting: Iterable<[host: string, ticket: T, delay: number]>;
}

export interface Committed<T> {
  admitted: Tally;
  queued: [entry: Entry, ticket: T][];
  /** Set when the changes are still being written. */
  writing?: Promise<unknown>;
}

/** Where a `LocalFrontier` keeps its requests, and what it has seen. A ticket stands for one of them in the line. */
export interface QueueStore<T extends Ticket> {
  readonly seen: SeenSet;
  /** A more compact way to hold its tickets. */
  readonly newSlots?: () => Slots<T>;
  open(): CrawlIdentity & { unfinished?: UnfinishedCrawl<T> };
  read(ticket: T): Pick<Lease, 'request' | 'key' | 'tries'>;
  /** Admits children until `maxRequests` have been scheduled in all, stores the changes, and forgets what is `done`. */
  commit(work: Work, maxRequests: number, done: T | undefined): Committed<T>;
  /** Gives the ticket to queue again. */
  defer(ticket: T, deferral: { delay: number; tries: Tries; tally: Tally }): T;
  notePause?(host: string, pace: HostPace): void;
  noteSeeded?(): void;
  /** Writes what `commit` has put off. */
  flush?(): Promise<unknown>;
  /** Called when the crawl has finished. */
  discard?(): void;
}
