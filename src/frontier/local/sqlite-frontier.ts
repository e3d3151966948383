import { randomUUID } from 'node:crypto';
import type {
  CrawlIdentity,
  Entry,
  Frontier,
  FrontierOptions,
  HostPace,
  Lease,
  RequestCodec,
  Work,
} from '../../core/contracts/frontier.js';
import { addTally, type Tally } from '../../core/stats.js';
import type { StateFile } from '../../storage/sqlite/state-file.js';
import { admit, areStartRequests, claimPage } from '../admission.js';
import type { Ticket } from './host-queues.js';
import { PackedTickets } from './packed-tickets.js';
import { clearQueueTables, type Progress, QueueTables } from './queue-tables.js';
import { Scheduler } from './scheduler.js';

/** Forgets the queue of a crawl that was cut short, and keeps all other state. Gives whether there was one. */
export function discardUnfinishedCrawl(state: StateFile): boolean {
  return clearQueueTables(state.connection);
}

/**
 * The frontier of a crawl that can be resumed. Requests and the seen-set are in the state file; memory holds only each
 * request's place in line, whose `order` is its row. Memory changes only once a transaction has succeeded.
 */
export class SqliteFrontier implements Frontier {
  readonly #options: FrontierOptions;
  readonly #state: StateFile;
  readonly #codec: RequestCodec;
  readonly #tables: QueueTables;
  readonly #scheduler: Scheduler<Ticket>;
  readonly #leases = new Map<Lease, Ticket>();
  #progress: Progress = { scheduled: 0, totals: {}, done: [] };
  #isRereading = false;
  #commitFailure: { error: unknown; lease?: Lease } | undefined;

  constructor(options: FrontierOptions, state: StateFile, codec: RequestCodec) {
    this.#options = options;
    this.#state = state;
    this.#codec = codec;
    this.#tables = new QueueTables(state.connection);
    this.#scheduler = new Scheduler(options, () => new PackedTickets());
  }

  async open(): Promise<CrawlIdentity> {
    const crawl = this.#tables.crawl();
    if (!crawl) {
      const id = randomUUID();
      this.#tables.begin(id);
      return { id, resumed: false };
    }
    const [id, seeded, scheduled, totals] = crawl;
    this.#progress = { scheduled, totals: this.#state.decode(() => JSON.parse(totals)), done: [] };
    for (const [host, pausedUntil, closedUntil] of this.#tables.pauses()) {
      this.#scheduler.pace(host, { pausedUntil, closedUntil });
    }
    for (const [order, host, priority, notBefore] of this.#tables.places()) {
      this.#scheduler.push(
        host,
        { priority, order },
        notBefore - Date.now(),
        this.#options.levelOf?.(this.#read(order).request),
      );
    }
    if (seeded) this.#scheduler.finishSeeding();
    else this.#isRereading = true;
    this.#options.onTotals({ ...this.#progress.totals });
    return { id, resumed: true };
  }

  async claimSeeding(signal: AbortSignal): Promise<boolean> {
    return !signal.aborted && !this.#scheduler.seeded;
  }

  wantsMore(signal: AbortSignal): Promise<void> {
    return this.#scheduler.wantsMore(signal);
  }

  async finishSeeding(isWhole = true): Promise<void> {
    if (isWhole) this.#tables.finishSeeding();
    this.#scheduler.finishSeeding();
  }

  async add(entries: readonly Entry[]): Promise<Tally> {
    const work = { children: entries, changes: [], tally: {} };
    return this.#commit(work, undefined, this.#isRereading && areStartRequests(entries));
  }

  async claimPage(page: string, { key }: Lease): Promise<boolean> {
    return claimPage(this.#tables.seen, page, key);
  }

  async lease(signal: AbortSignal): Promise<Lease | undefined> {
    const grant = await this.#scheduler.next(signal);
    if (!grant) return undefined;
    const { ticket, host, hostClosedUntil } = grant;
    const { request, key, tries } = this.#read(ticket.order);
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
    if (pace.pausedUntil !== undefined || pace.closedUntil !== undefined) this.#tables.pause(host, pace);
  }

  async closedUntil(host: string): Promise<number | undefined> {
    return this.#scheduler.closedUntil(host);
  }

  /** Never awaits: an export notes its length in `changes`, and no other page may write before that is stored. */
  async commit(work: Work, lease?: Lease): Promise<Tally> {
    // The lengths that another page notes would cover the rows of the page that failed, which is fetched again.
    if (this.#commitFailure && (!lease || lease !== this.#commitFailure.lease)) throw this.#commitFailure.error;
    try {
      this.#commitFailure = undefined;
      return this.#commit(work, lease, false);
    } catch (error) {
      this.#commitFailure = { error, lease };
      throw error;
    }
  }

  async defer(lease: Lease, { delay, tries, tally }: Parameters<Frontier['defer']>[1]): Promise<void> {
    const ticket = this.#leases.get(lease);
    if (!ticket) return;
    const totals = { ...this.#progress.totals };
    addTally(totals, tally);
    this.#progress = this.#state.connection.transaction(() => {
      this.#tables.defer(ticket.order, delay > 0 ? Date.now() + delay + 1 : 0, tries);
      return this.#tables.save({ ...this.#progress, totals });
    });
    this.#leases.delete(lease);
    this.#scheduler.push(lease.host, ticket, delay);
    this.#scheduler.release(lease.host);
    this.#scheduler.serve();
  }

  async claimEnding(signal: AbortSignal): Promise<boolean> {
    return !signal.aborted;
  }

  async close(finished: boolean): Promise<void> {
    this.#scheduler.close();
    if (finished) discardUnfinishedCrawl(this.#state);
  }

  #read(order: number): Pick<Lease, 'request' | 'key' | 'tries'> {
    const row = this.#tables.read(order);
    return this.#state.decode(() => {
      if (!row) throw new Error('a queued request is missing');
      const [, key, request, failed, blocked] = row;
      return { request: this.#codec.decode(request), key, tries: { failed, blocked } };
    });
  }

  #commit({ children, changes, tally }: Work, lease: Lease | undefined, isRereading: boolean): Tally {
    const ticket = lease && this.#leases.get(lease);
    const { scheduled, done } = this.#progress;
    const room = (this.#options.maxRequests ?? Infinity) - scheduled;
    const totals = { ...this.#progress.totals };
    const queued: Entry[] = [];
    let admitted: Tally = {};
    this.#progress = this.#state.connection.transaction(() => {
      admitted = admit(children, this.#tables.seen, room, (entry) => {
        this.#tables.insert(scheduled + queued.length, entry, this.#codec.encode(entry.request));
        queued.push(entry);
      });
      this.#state.apply(changes);
      addTally(totals, isRereading ? { ...admitted, requestsFiltered: 0 } : admitted);
      addTally(totals, tally);
      return this.#tables.save({
        scheduled: scheduled + queued.length,
        totals,
        done: ticket ? [...done, ticket.order] : done,
      });
    });
    for (const [index, { host, request }] of queued.entries()) {
      this.#scheduler.push(
        host,
        { priority: request.priority, order: scheduled + index },
        0,
        this.#options.levelOf?.(request),
      );
    }
    if (lease && this.#leases.delete(lease)) this.#scheduler.release(lease.host);
    this.#scheduler.serve();
    return admitted;
  }
}
