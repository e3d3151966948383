import type { HostPace } from '../../core/contracts/frontier.js';

interface PacingClock {
  /** Milliseconds that only go forward, so that setting the machine's time neither stalls nor rushes a crawl. */
  steady(): number;
  epoch(): number;
}

const systemClock: PacingClock = { steady: () => performance.now(), epoch: () => Date.now() };

/**
 * When a host, or the crawl as a whole, may next be asked. Leases are spaced so that a waiting request holds no slot.
 * Sends are spaced again, because a slow start can bunch several leases. Times are the clock's steady ones.
 */
export class HostPacing {
  delay: number;
  readonly #clock: PacingClock;
  #lastLease = -Infinity;
  #lastSend = -Infinity;
  #pausedUntil = -Infinity;
  #closedUntil = 0;

  constructor(delay = 0, clock = systemClock) {
    this.#clock = clock;
    this.delay = delay;
  }

  get nextLease(): number {
    return Math.max(this.#lastLease + this.delay, this.#pausedUntil);
  }

  get nextSend(): number {
    return Math.max(this.#lastSend + this.delay, this.#pausedUntil);
  }

  /** In epoch milliseconds, and only while the host is closed. */
  get closedUntil(): number | undefined {
    return this.#closedUntil > 0 && this.#closedUntil > this.#clock.epoch() ? this.#closedUntil : undefined;
  }

  update({ delay, pausedUntil, closedUntil }: HostPace): void {
    if (delay !== undefined) this.delay = delay;
    if (closedUntil !== undefined) this.#closedUntil = Math.max(this.#closedUntil, closedUntil);
    if (pausedUntil === undefined) return;
    this.#pausedUntil = Math.max(this.#pausedUntil, pausedUntil - this.#clock.epoch() + this.#clock.steady());
  }

  leased(): void {
    this.#lastLease = this.#clock.steady();
  }

  sent(): void {
    this.#lastSend = this.#clock.steady();
  }

  /** A send waits for `turn`. Leases keep behind it, or a backlog would never drain. */
  promised(turn: number): void {
    this.#lastLease = Math.max(this.#lastLease, turn);
  }

  /** A lease went unused. The next comes at the first free turn: sooner it would spin, later it would waste a turn. */
  declined(freeTurn: number): void {
    this.#lastLease = freeTurn - this.delay;
  }
}
