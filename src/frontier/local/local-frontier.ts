import type {
  CrawlIdentity,
  Entry,
  Frontier,
  FrontierOptions,
  HostPace,
  Lease,
  Work,
} from '../../core/contracts/frontier.js';
import type { Tally } from '../../core/stats.js';
import { claimPage } from '../admission.js';
import type { Ticket } from './host-queues.js';
import type { Committed, QueueStore } from './queue-store.js';
import { Scheduler } from './scheduler.js';

/** The frontier of a crawl in one process. Its line changes only once the store has taken a change. */
export class LocalFrontier<T extends Ticket> implements Frontier {
  readonly #options: FrontierOptions;
  readonly #store: QueueStore<T>;
  readonly #scheduler: Scheduler<T>;
  readonly #leases = new Map<Lease, T>();

  constructor(options: FrontierOptions, store: QueueStore<T>) {
    this.#options = options;
    this.#store = store;
    this.#scheduler = new Scheduler(options, store.newSlots);
  }

  async open(): Promise<CrawlIdentity> {
    const { unfinished, ...identity } = this.#store.open();
    if (!unfinished) return identity;
    for (const [host, pace] of unfinished.pauses) this.#scheduler.pace(host, pace);
    for (const [host, ticket, delay] of unfinished.waiting)
      this.#scheduler.push(host, ticket, delay, this.#options.levelOf?.(this.#store.read(ticket).request));
    if (unfinished.isSeeded) this.#scheduler.finishSeeding();
    this.#options.onTotals(unfinished.totals);
    return identity;
  }

  async claimSeeding(signal: AbortSignal): Promise<boolean> {
    return !signal.aborted && !this.#scheduler.seeded;
  }

  wantsMore(signal: AbortSignal): Promise<void> {
    return this.#scheduler.wantsMore(signal);
  }

  async finishSeeding(isWhole = true): Promise<void> {
    if (isWhole) this.#store.noteSeeded?.();
    this.#scheduler.finishSeeding();
  }

  async add(entries: readonly Entry[]): Promise<Tally> {
    const { admitted } = this.#queue({ children: entries, changes: [], tally: {} }, undefined);
    this.#scheduler.serve();
    return admitted;
  }

  async claimPage(page: string, { key }: Lease): Promise<boolean> {
    return claimPage(this.#store.seen, page, key);
  }

  async lease(signal: AbortSignal): Promise<Lease | undefined> {
    const grant = await this.#scheduler.next(signal);
    if (!grant) return undefined;
    const { ticket, host, hostClosedUntil } = grant;
    const { request, key, tries } = this.#store.read(ticket);
    const lease = { request, key, host, tries, hostClosedUntil };
    this.#leases.set(lease, ticket);
    return lease;
  }

  takeTurn(host: string, maxWait: number, signal: AbortSignal): Promise<boolean> {
    return this.#scheduler.takeTurn(host, maxWait, signal);
  }

  async pace(host: string, pace: HostPace): Promise<void> {
    this.#scheduler.pace(host, pace);
    // Delays are learnt again, from robots.txt and latency, but a site says only once how long to stay away.
    if (pace.pausedUntil !== undefined || pace.closedUntil !== undefined) this.#store.notePause?.(host, pace);
  }

  async closedUntil(host: string): Promise<number | undefined> {
    return this.#scheduler.closedUntil(host);
  }

  async commit(work: Work, lease?: Lease): Promise<Tally> {
    const { admitted, writing } = this.#queue(work, lease && this.#leases.get(lease));
    if (writing) {
      this.#scheduler.serve();
      await writing;
    }
    this.#release(lease);
    return admitted;
  }

  async defer(lease: Lease, deferral: Parameters<Frontier['defer']>[1]): Promise<void> {
    const ticket = this.#leases.get(lease);
    if (!ticket) return;
    this.#scheduler.push(lease.host, this.#store.defer(ticket, deferral), deferral.delay);
    this.#release(lease);
  }

  async claimEnding(signal: AbortSignal): Promise<boolean> {
    await this.#store.flush?.();
    return !signal.aborted;
  }

  async close(finished: boolean): Promise<void> {
    this.#scheduler.close();
    await this.#store.flush?.();
    if (finished) this.#store.discard?.();
  }

  #queue(work: Work, done: T | undefined): Committed<T> {
    const { maxRequests = Infinity, levelOf } = this.#options;
    const committed = this.#store.commit(work, maxRequests, done);
    for (const [{ host, request }, ticket] of committed.queued)
      this.#scheduler.push(host, ticket, 0, levelOf?.(request));
    return committed;
  }

  #release(lease: Lease | undefined): void {
    if (lease && this.#leases.delete(lease)) this.#scheduler.release(lease.host);
    this.#scheduler.serve();
  }
}
