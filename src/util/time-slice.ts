import { setImmediate } from 'node:timers/promises';

const LONGEST_STRETCH_MS = 25;

/** Work that never waits for I/O would starve timers and signals, Ctrl-C among them. */
export class TimeSlice {
  #startedAt: number | undefined;

  /** The slice starts when this is first asked, so work of a single step never gives way and keeps its order. */
  get isDue(): boolean {
    this.#startedAt ??= performance.now();
    return performance.now() - this.#startedAt > LONGEST_STRETCH_MS;
  }

  async yieldToEventLoop(): Promise<void> {
    await setImmediate();
    this.#startedAt = performance.now();
  }
}
