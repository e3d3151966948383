import { getOrAdd } from '../../util/maps.js';

/** Holds back what belongs to a later level than the one that is being worked on. */
export class Levels<T> {
  size = 0;
  readonly #held = new Map<number, T[]>();
  #current = 0;

  /** False for one that need not wait. If it is of an earlier level, the work goes back to that. */
  hold(level: number, value: T): boolean {
    if (level <= this.#current) {
      this.#current = level;
      return false;
    }
    getOrAdd(this.#held, level, () => []).push(value);
    this.size++;
    return true;
  }

  /** Moves on to the lowest level that holds anything, and gives that up. */
  advance(): T[] {
    this.#current = Math.min(...this.#held.keys());
    const released = this.#held.get(this.#current) ?? [];
    this.#held.delete(this.#current);
    this.size -= released.length;
    return released;
  }
}
