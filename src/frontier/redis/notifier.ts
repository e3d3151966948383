import { timeoutFor, Waiter } from '../../util/waiting.js';

/** Wakes those who wait for news from Redis. Note `rings` before asking, so that news that comes meanwhile is not missed. */
export class Bell {
  rings = 0;
  readonly #waiters = new Set<Waiter<void>>();

  ring(): void {
    this.rings++;
    for (const waiter of this.#waiters) waiter.answer();
  }

  async wait(ringsHeard: number, signal: AbortSignal, timeout?: number): Promise<void> {
    if (this.rings !== ringsHeard) return;
    const waiter = new Waiter<void>(signal, undefined);
    const timer = timeout === undefined ? undefined : setTimeout(() => waiter.answer(), timeoutFor(timeout));
    this.#waiters.add(waiter);
    await waiter.promise;
    this.#waiters.delete(waiter);
    clearTimeout(timer);
  }
}
