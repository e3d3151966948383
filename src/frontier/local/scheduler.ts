import type { FrontierOptions, HostPace } from '../../core/contracts/frontier.js';
import type { Slots } from '../../util/heap.js';
import { Alarm, Waiter } from '../../util/waiting.js';
import { LOOK_AHEAD, SHORT_QUEUE } from '../admission.js';
import { HostPacing, systemClock } from './host-pacing.js';
import { type Host, HostQueues, type Ticket } from './host-queues.js';
import { Levels } from './levels.js';

export interface Grant<T> {
  ticket: T;
  host: string;
  hostClosedUntil: number | undefined;
}

interface Turn<T> {
  host: Host<T>;
  maxWait: number;
  waiter: Waiter<boolean>;
}

/** Who goes when, within one process. */
export class Scheduler<T extends Ticket> {
  readonly #queues: HostQueues<T>;
  readonly #crawl: HostPacing;
  readonly #levels = new Levels<[host: string, ticket: T, delay: number]>();
  readonly #wake = (): void => this.serve();
  readonly #alarm = new Alarm(this.#wake);
  #asking: Waiter<Grant<T> | undefined> | undefined;
  #turns: Turn<T>[] = [];
  #seeders: Waiter<void>[] = [];
  #seeded = false;
  #closed = false;

  constructor({ concurrencyPerHost, requestDelay }: FrontierOptions, newSlots?: () => Slots<T>) {
    this.#queues = new HostQueues(systemClock, concurrencyPerHost, newSlots);
    this.#crawl = new HostPacing(systemClock, requestDelay);
  }

  get seeded(): boolean {
    return this.#seeded;
  }

  /** Follow a batch of these with `serve`, so that the best of the batch goes first. */
  push(host: string, ticket: T, delay = 0, level?: number): void {
    if (level !== undefined && this.#levels.hold(level, [host, ticket, delay])) return;
    this.#queues.push(this.#queues.host(host), ticket, delay);
  }

  /** Ends a grant. Follow it with `serve`. */
  release(host: string): void {
    this.#queues.release(this.#queues.host(host));
  }

  finishSeeding(): void {
    this.#seeded = true;
    this.serve();
  }

  pace(name: string, pace: HostPace): void {
    const host = this.#queues.host(name);
    host.pacing.update(pace);
    this.#queues.shelve(host);
    this.serve();
  }

  closedUntil(name: string): number | undefined {
    return this.#queues.host(name).pacing.closedUntil;
  }

  next(signal: AbortSignal): Promise<Grant<T> | undefined> | Grant<T> | undefined {
    if (signal.aborted || this.#closed) return undefined;
    const grant = this.#grant();
    const waiter = grant ? undefined : new Waiter<Grant<T> | undefined>(signal, undefined, this.#wake);
    this.#asking = waiter;
    this.serve();
    return grant ?? waiter?.promise;
  }

  async wantsMore(signal: AbortSignal): Promise<void> {
    if (this.#closed || this.#hasRoom()) return;
    const waiter = new Waiter<void>(signal, undefined);
    this.#seeders = [...this.#seeders.filter(({ answered }) => !answered), waiter];
    await waiter.promise;
  }

  async takeTurn(name: string, maxWait: number, signal: AbortSignal): Promise<boolean> {
    if (signal.aborted || this.#closed) return false;
    const host = this.#queues.host(name);
    const isFree = Math.max(host.pacing.nextSend, this.#crawl.nextSend) <= systemClock.steady();
    if (!isFree || this.#turns.length > 0 || host.pacing.closedUntil) {
      const waiter = new Waiter(signal, false, this.#wake);
      this.#turns.push({ host, maxWait, waiter });
      this.serve();
      if (!(await waiter.promise)) return false;
    }
    // Noted here, as well as when it was granted, since other work may have run between the two.
    host.pacing.sent();
    this.#crawl.sent();
    return true;
  }

  /** Answers every waiting call that can be answered, and sets the alarm for the rest. */
  serve(): void {
    if (this.#closed) return;
    const nextTurn = this.#turns.length > 0 ? this.#serveTurns() : Infinity;
    const nextLease = this.#serveLease();
    if (this.#seeders.length > 0 && this.#hasRoom()) for (const seeder of this.#seeders.splice(0)) seeder.answer();
    this.#alarm.set(Math.min(nextTurn, nextLease));
  }

  close(): void {
    this.#closed = true;
    this.#alarm.set(Infinity);
    this.#asking?.answer(undefined);
    for (const { waiter } of this.#turns.splice(0)) waiter.answer(false);
    for (const seeder of this.#seeders.splice(0)) seeder.answer();
  }

  #hasRoom(): boolean {
    const waiting = this.#queues.waiting + this.#levels.size;
    return waiting < SHORT_QUEUE || (waiting < LOOK_AHEAD && this.#asking?.answered === false && !this.#queues.best());
  }

  #grant(): Grant<T> | undefined {
    if (this.#levels.size > 0 && this.#queues.waiting + this.#queues.leased === 0) {
      for (const held of this.#levels.advance()) this.push(...held);
    }
    const host = this.#queues.best();
    if (!host) return undefined;
    const hostClosedUntil = host.pacing.closedUntil;
    if (!hostClosedUntil) {
      if (this.#crawl.nextLease > systemClock.steady()) return undefined;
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
    const now = systemClock.steady();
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
      this.#queues.shelve(host);
    }
    this.#turns = this.#turns.filter(({ waiter }) => !waiter.answered);
    return earliest;
  }
}
