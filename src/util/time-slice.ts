import { setImmediate } from 'node:timers/promises';

const LONGEST_STRETCH_MS = 25;

/** Work that never waits for I/O would starve timers and signals, Ctrl-C among them. */
export class Breather {
  #lastBreath = performance.now();

  get isDue(): boolean {
    return performance.now() - this.#lastBreath > LONGEST_STRETCH_MS;
  }

  async breathe(): Promise<void> {
    await setImmediate();
    this.#lastBreath = performance.now();
  }
}
