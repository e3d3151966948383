import pLimit from 'p-limit';
import type { Delivery } from '../../engine/parts.js';

/** Items that wait here and items that callbacks hold in hand, together. */
const MOST_ITEMS_AHEAD = 96;

/** Carries items from a crawl to one reader, and makes the crawl wait while the reader is behind. */
export class ItemChannel {
  readonly #items: unknown[] = [];
  /** Each waits until so many items have been taken. */
  #waiters: { until: number; resume(isTaken: boolean): void }[] = [];
  #capacity = 0;
  #written = 0;
  #taken = 0;
  #reader: (() => void) | undefined;
  #isClosed = false;

  /** A crawl that remembers its pages must not count one as done while its items may yet be thrown away here. */
  deliveryFor({ concurrency, remembersPages }: { concurrency: number; remembersPages: boolean }): Delivery {
    const callbacks = Math.min(concurrency, MOST_ITEMS_AHEAD);
    this.#capacity = MOST_ITEMS_AHEAD - callbacks;
    const untilTaken = remembersPages ? () => this.#untilTaken(this.#written) : undefined;
    return { inHand: pLimit(callbacks), untilTaken };
  }

  readonly write = async (item: unknown): Promise<void> => {
    this.#items.push(item);
    this.#reader?.();
    await this.#untilTaken(++this.#written - this.#capacity);
  };

  /** Nobody waits any longer. The reader still gets what was written. */
  readonly close = (): void => {
    this.#isClosed = true;
    this.#reader?.();
    for (const { resume } of this.#waiters.splice(0)) resume(false);
  };

  async *read(): AsyncGenerator<unknown> {
    while (this.#items.length > 0 || !this.#isClosed) {
      if (this.#items.length > 0) {
        this.#taken++;
        for (const { until, resume } of this.#waiters) if (until <= this.#taken) resume(true);
        this.#waiters = this.#waiters.filter(({ until }) => until > this.#taken);
        yield this.#items.shift();
      } else {
        await new Promise<void>((resolve) => {
          this.#reader = resolve;
        });
      }
    }
  }

  async #untilTaken(until: number): Promise<boolean> {
    if (until <= this.#taken || this.#isClosed) return until <= this.#taken;
    return new Promise((resume) => this.#waiters.push({ until, resume }));
  }
}
