import type { Slots } from '../../util/heap.js';
import type { Ticket } from './host-queues.js';

/** Bare tickets at 16 bytes each, outside the JavaScript heap, which would otherwise grow to several times their size. */
export class PackedTickets implements Slots<Ticket> {
  length = 0;
  #numbers = new Float64Array(2);

  get(position: number): Ticket {
    return { priority: this.#numbers[2 * position] as number, order: this.#numbers[2 * position + 1] as number };
  }

  set(position: number, { priority, order }: Ticket): void {
    if (2 * position === this.#numbers.length) {
      const grown = new Float64Array(2 * this.#numbers.length);
      grown.set(this.#numbers);
      this.#numbers = grown;
    }
    this.#numbers[2 * position] = priority;
    this.#numbers[2 * position + 1] = order;
    if (position === this.length) this.length++;
  }

  pop(): Ticket {
    return this.get(--this.length);
  }
}
