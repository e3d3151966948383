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
import { Alarm, Waiter } from '../../util/waiting.js';
import { claimPage, LOOK_AHEAD, SHORT_QUEUE } from '../admission.js';
import { HostPacing } from './host-pacing.js';
import { type Host, HostQueues, type Ticket } from './host-queues.js';
import { Levels } from './levels.js';
import type { Committed, QueueStore } from './queue-store.js';

/** A ticket that has left the line. */
interface Grant<T> {
  ticket: T;
  host: string;
  hostClosedUntil: number | undefined;
}

/** A request that has its lease, and waits to be sent. */
interface Turn<T> {
  host: Host<T>;
  maxWait: number;
  waiter: Waiter<boolean>;
}

/** The frontier of a crawl in one process: who goes when. Its line changes only once the store has taken a change. */
export class LocalFrontier<T extends Ticket> implements Frontier {
  readonly #options: FrontierOptions;
  readonly #store: QueueStore<T>;
  readonly #leases = new Map<Lease, T>();
  readonly #queues: HostQueues<T>;
  readonly #crawl: HostPacing;
  readonly #levels = new Levels<[host: string, ticket: T, delay: number]>();
  readonly #alarm = new Alarm(() => this.#serve());
  #asking: Waiter<Grant<T> | undefined> | undefined;
  #turns: Turn<T>[] = [];
  #seeders: Waiter<void>[] = [];
  #seeded = false;
  #closed = false;

  constructor(options: FrontierOptions, store: QueueStore<T>) {
    this.#options = options;
    this.#store = store;
    this.#queues = new HostQueues(options.concurrencyPerHost, store.newSlots);
    this.#crawl = new HostPacing(options.requestDelay);
  }

  async open(): Promise<CrawlIdentity> {
    const { unfinished, ...identity } = this.#store.open();
    if (!unfinished) return identity;
    for (const [host, pace] of unfinished.pauses) this.#pace(host, pace);
    for (const [host, ticket, delay] of unfinished.waiting)
      this.#push(host, ticket, delay, this.#options.levelOf?.(this.#store.read(ticket).request));
    this.#seeded = unfinished.isSeeded;
    this.#options.onTotals(unfinished.totals);
    return identity;
  }

  async claimSeeding(signal: AbortSignal): Promise<boolean> {
    return !signal.aborted && !this.#seeded;
  }

  async wantsMore(signal: AbortSignal): Promise<void> {
    if (this.#closed || this.#hasRoom()) return;
    const waiter = new Waiter<void>(signal, undefined);
    this.#seeders = [...this.#seeders.filter(({ answered }) => !answered), waiter];
    await waiter.promise;
  }

  async finishSeeding(isWhole = true): Promise<void> {
    if (isWhole) this.#store.noteSeeded?.();
    this.#seeded = true;
    this.#serve();
  }

  async add(entries: readonly Entry[]): Promise<Tally> {
    const { admitted } = this.#queue({ children: entries, changes: [], tally: {} }, undefined);
    this.#serve();
    return admitted;
  }

  async claimPage(page: string, { key }: Lease): Promise<boolean> {
    return claimPage(this.#store.seen, page, key);
  }

  async lease(signal: AbortSignal): Promise<Lease | undefined> {
    if (signal.aborted || this.#closed) return undefined;
    const atOnce = this.#grant();
    const waiter = atOnce ? undefined : new Waiter<Grant<T> | undefined>(signal, undefined, this.#serve);
    this.#asking = waiter;
    this.#serve();
    const grant = await (atOnce ?? waiter?.promise);
    if (!grant) return undefined;
    const { ticket, host, hostClosedUntil } = grant;
    const { request, key, tries } = this.#store.read(ticket);
    const lease = { request, key, host, tries, hostClosedUntil };
    this.#leases.set(lease, ticket);
    return lease;
  }

  async takeTurn(name: string, maxWait: number, signal: AbortSignal): Promise<boolean> {
    if (signal.aborted || this.#closed) return false;
    const host = this.#queues.host(name);
    const isFree = Math.max(host.pacing.nextSend, this.#crawl.nextSend) <= performance.now();
    if (!isFree || this.#turns.length > 0 || host.pacing.closedUntil) {
      const waiter = new Waiter(signal, false, this.#serve);
      this.#turns.push({ host, maxWait, waiter });
      this.#serve();
      if (!(await waiter.promise)) return false;
    }
    // Noted here, as well as when it was granted, since other work may have run between the two.
    host.pacing.sent();
    this.#crawl.sent();
    return true;
  }

  async pace(host: string, pace: HostPace): Promise<void> {
    this.#pace(host, pace);
    // Delays are learnt again, from robots.txt and latency, but a site says only once how long to stay away.
    if (pace.pausedUntil !== undefined || pace.closedUntil !== undefined) this.#store.notePause?.(host, pace);
  }

  async closedUntil(host: string): Promise<number | undefined> {
    return this.#queues.host(host).pacing.closedUntil;
  }

  async commit(work: Work, lease?: Lease): Promise<Tally> {
    const { admitted, writing } = this.#queue(work, lease && this.#leases.get(lease));
    if (writing) {
      this.#serve();
      await writing;
    }
    this.#release(lease);
    return admitted;
  }

  async defer(lease: Lease, deferral: Parameters<Frontier['defer']>[1]): Promise<void> {
    const ticket = this.#leases.get(lease);
    if (!ticket) return;
    this.#push(lease.host, this.#store.defer(ticket, deferral), deferral.delay);
    this.#release(lease);
  }

  async claimEnding(signal: AbortSignal): Promise<boolean> {
    await this.#store.flush?.();
    return !signal.aborted;
  }

  async close(finished: boolean): Promise<void> {
    this.#closed = true;
    this.#alarm.set(Infinity);
    this.#asking?.answer(undefined);
    for (const { waiter } of this.#turns.splice(0)) waiter.answer(false);
    for (const seeder of this.#seeders.splice(0)) seeder.answer();
    await this.#store.flush?.();
    if (finished) this.#store.discard?.();
  }

  #queue(work: Work, done: T | undefined): Committed<T> {
    const { maxRequests = Infinity, levelOf } = this.#options;
    const committed = this.#store.commit(work, maxRequests, done);
    for (const [{ host, request }, ticket] of committed.queued) this.#push(host, ticket, 0, levelOf?.(request));
    return committed;
  }

  #release(lease: Lease | undefined): void {
    if (lease && this.#leases.delete(lease)) this.#queues.release(this.#queues.host(lease.host));
    this.#serve();
  }

  /** Follow a batch of these with `#serve`, so that the best of the batch goes first. */
  #push(host: string, ticket: T, delay = 0, level?: number): void {
    if (level !== undefined && this.#levels.hold(level, [host, ticket, delay])) return;
    this.#queues.push(this.#queues.host(host), ticket, delay);
  }

  #pace(name: string, pace: HostPace): void {
    const host = this.#queues.host(name);
    host.pacing.update(pace);
    this.#queues.reorder(host);
    this.#serve();
  }

  /** Answers every waiting call that can be answered, and sets the alarm for the rest. */
  readonly #serve = (): void => {
    if (this.#closed) return;
    const nextTurn = this.#turns.length > 0 ? this.#serveTurns() : Infinity;
    const nextLease = this.#serveLease();
    if (this.#seeders.length > 0 && this.#hasRoom()) for (const seeder of this.#seeders.splice(0)) seeder.answer();
    this.#alarm.set(Math.min(nextTurn, nextLease));
  };

  #hasRoom(): boolean {
    const waiting = this.#queues.waiting + this.#levels.size;
    return waiting < SHORT_QUEUE || (waiting < LOOK_AHEAD && this.#asking?.answered === false && !this.#queues.best());
  }

  #grant(): Grant<T> | undefined {
    if (this.#levels.size > 0 && this.#queues.waiting + this.#queues.leased === 0) {
      for (const held of this.#levels.advance()) this.#push(...held);
    }
    const host = this.#queues.best();
    if (!host) return undefined;
    const hostClosedUntil = host.pacing.closedUntil;
    if (!hostClosedUntil) {
      if (this.#crawl.nextLease > performance.now()) return undefined;
      this.#crawl.leased();
      host.pacing.leased();
    }
    return { ticket: this.#queues.take(host), host: host.name, hostClosedUntil };
  }

  /** Gives the time at which to look again. */
  #serveLease(): number {
    if (!this.#asking || this.#asking.answered) return Infinity;
    const grant = this.#grant();
    if (grant || (this.#seeded && this.#queues.waiting + this.#queues.leased === 0)) {
      this.#asking.answer(grant);
      return Infinity;
    }
    return this.#queues.best() ? this.#crawl.nextLease : this.#queues.nextChange;
  }

  /** Turns are worked out afresh from the last real send, so a late timer cannot bring two sends together. */
  #serveTurns(): number {
    const now = performance.now();
    const hostTurns = new Map<Host<T>, number>();
    let crawlTurn = Math.max(now, this.#crawl.nextSend);
    let earliest = Infinity;
    for (const { host, maxWait, waiter } of this.#turns) {
      if (waiter.answered) continue;
      const hostTurn = hostTurns.get(host) ?? Math.max(now, host.pacing.nextSend);
      const turn = Math.max(hostTurn, crawlTurn);
      if (turn - now > maxWait || host.pacing.closedUntil) {
        host.pacing.declined(hostTurn);
        this.#crawl.declined(crawlTurn);
        waiter.answer(false);
      } else if (turn <= now) {
        host.pacing.sent();
        this.#crawl.sent();
        hostTurns.set(host, now + host.pacing.delay);
        crawlTurn = now + this.#crawl.delay;
        waiter.answer(true);
      } else {
        earliest = Math.min(earliest, turn);
        hostTurns.set(host, turn + host.pacing.delay);
        host.pacing.promised(hostTurn);
        // One that waits for its host takes none of the crawl's turns until then.
        if (hostTurn <= crawlTurn) {
          this.#crawl.promised(turn);
          crawlTurn += this.#crawl.delay;
        }
      }
      this.#queues.reorder(host);
    }
    this.#turns = this.#turns.filter(({ waiter }) => !waiter.answered);
    return earliest;
  }
}
