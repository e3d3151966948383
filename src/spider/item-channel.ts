/** With the items that callbacks hold in hand, a crawl stays about 100 ahead of its reader. */
const CAPACITY = 80;

/** Carries items from a crawl to one reader, and makes the crawl wait while the reader is behind. */
export class ItemChannel {
  readonly #items: unknown[] = [];
  readonly #writers: (() => void)[] = [];
  #reader: (() => void) | undefined;
  #isClosed = false;

  readonly write = async (item: unknown): Promise<void> => {
    const length = this.#items.push(item);
    this.#reader?.();
    if (length > CAPACITY && !this.#isClosed) await new Promise<void>((resolve) => this.#writers.push(resolve));
  };

  /** Nobody waits any longer. The reader still gets what was written. */
  readonly close = (): void => {
    this.#isClosed = true;
    this.#reader?.();
    for (const resume of this.#writers.splice(0)) resume();
  };

  async *read(): AsyncGenerator<unknown> {
    while (this.#items.length > 0 || !this.#isClosed) {
      if (this.#items.length > 0) {
        const item = this.#items.shift();
        this.#writers.shift()?.();
        yield item;
      } else {
        await new Promise<void>((resolve) => {
          this.#reader = resolve;
        });
      }
    }
  }
}
