import { timeoutFor, Waiter } from '../../util/waiting.js';

/** Wakes those who wait for news from Redis. Note `count` before asking, so that news that comes meanwhile is not missed. */
export class Notifier {
  count = 0;
  readonly #waiters = new Set<Waiter<void>>();

  notify(): void {
    this.count++;
    for (const waiter of this.#waiters) waiter.answer();
  }

  async wait(countSeen: number, signal: AbortSignal, timeout?: number): Promise<void> {
    if (this.count !== countSeen) return;
    const waiter = new Waiter<void>(signal, undefined);
    const timer = timeout === undefined ? undefined : setTimeout(() => waiter.answer(), timeoutFor(timeout));
    this.#waiters.add(waiter);
    await waiter.promise;
    this.#waiters.delete(waiter);
    clearTimeout(timer);
  }
}
