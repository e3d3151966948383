import { setMaxListeners } from 'node:events';
import type { Lease } from '../core/contracts/frontier.js';
import { TimeSlice } from '../util/time-slice.js';
import { runLatePage, runLease } from './lease-run.js';
import type { EngineParts } from './parts.js';
import { seed } from './seeding.js';

export interface StopSignals {
  /** Start nothing more, and finish what is in flight. */
  drain?: AbortSignal;
  /** Give up what is in flight too. */
  cancel?: AbortSignal;
}

export interface EngineResult {
  /** The queue ran dry. */
  finished: boolean;
  /** The error that ended the crawl, or that cut its start requests short. */
  failure?: { error: unknown };
}

/** The loop: it leases requests, as many at once as it may, and ends the crawl when none is left. */
export class Engine {
  readonly #parts: EngineParts;
  readonly #stopping = new AbortController();
  readonly #cancelling = new AbortController();
  #inFlight = 0;
  #onSlotFreed: (() => void) | undefined;
  #failure: { error: unknown } | undefined;

  constructor(parts: EngineParts) {
    this.#parts = parts;
    // Every request in flight listens.
    setMaxListeners(0, this.#stopping.signal, this.#cancelling.signal);
  }

  async run({ drain, cancel }: StopSignals): Promise<EngineResult> {
    const follow = (): void => {
      if (cancel?.aborted) this.#cancelling.abort();
      if (cancel?.aborted || drain?.aborted) this.#stopping.abort();
    };
    follow();
    for (const signal of [drain, cancel]) signal?.addEventListener('abort', follow);
    const finished = await this.#crawl().catch((error) => this.#fail(error));
    await this.#untilInFlightIsBelow(1);
    for (const signal of [drain, cancel]) signal?.removeEventListener('abort', follow);
    return { finished: finished === true, failure: this.#failure };
  }

  async #crawl(): Promise<boolean> {
    const { frontier, concurrency } = this.#parts;
    const { signal } = this.#stopping;
    const timeSlice = new TimeSlice();
    // Not awaited on a stop: the user's generator may be waiting for something that never comes.
    const seeding = seed(this.#parts, signal).catch((error) => (signal.aborted ? undefined : this.#fail(error)));
    // Lets the first start requests in, so that their priorities count.
    await timeSlice.yieldToEventLoop();
    while (!signal.aborted) {
      const lease = await frontier.lease(signal);
      if (!lease) break;
      void this.#work(lease);
      if (this.#inFlight >= concurrency) await this.#untilInFlightIsBelow(concurrency);
      if (timeSlice.isDue) await timeSlice.yieldToEventLoop();
    }
    await this.#untilInFlightIsBelow(1);
    if (signal.aborted) return false;
    const seedingFailure = await seeding;
    // With some of its start requests unread, the run fails whatever it has found.
    if (!seedingFailure && (await frontier.claimEnding(signal))) await this.#end();
    this.#failure ??= seedingFailure;
    return !signal.aborted;
  }

  async #work(lease: Lease): Promise<void> {
    this.#inFlight++;
    try {
      await runLease(this.#parts, lease, this.#cancelling.signal);
    } catch (error) {
      this.#fail(error);
    }
    this.#inFlight--;
    this.#onSlotFreed?.();
  }

  async #end(): Promise<void> {
    for await (const page of this.#parts.ending()) {
      if (this.#stopping.signal.aborted) return;
      await runLatePage(this.#parts, page, this.#cancelling.signal);
    }
  }

  async #untilInFlightIsBelow(limit: number): Promise<void> {
    while (this.#inFlight >= limit) {
      await new Promise<void>((resolve) => {
        this.#onSlotFreed = resolve;
      });
    }
  }

  #fail(error: unknown): undefined {
    this.#failure ??= { error };
    this.#cancelling.abort();
    this.#stopping.abort();
  }
}
