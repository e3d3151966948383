import { setImmediate } from 'node:timers/promises';

const LONGEST_STRETCH_MS = 25;

/** Work that never waits for I/O would starve timers and signals, Ctrl-C among them. */
export class TimeSlice {
  #startedAt = performance.now();

  get isDue(): boolean {
    return performance.now() - this.#startedAt > LONGEST_STRETCH_MS;
  }

  async yieldToEventLoop(): Promise<void> {
    await setImmediate();
    this.#startedAt = performance.now();
  }
}
