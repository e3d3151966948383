/** A binary heap. With `moved`, items learn their positions, and can be removed from the middle. */
export class Heap<T> {
  readonly #items: T[] = [];
  readonly #precedes: (a: T, b: T) => boolean;
  readonly #moved: ((item: T, position: number) => void) | undefined;

  constructor(precedes: (a: T, b: T) => boolean, moved?: (item: T, position: number) => void) {
    this.#precedes = precedes;
    this.#moved = moved;
  }

  get first(): T | undefined {
    return this.#items[0];
  }

  push(item: T): void {
    this.#put(item, this.#rise(item, this.#items.length));
  }

  removeAt(position: number): void {
    const last = this.#items.pop() as T;
    if (position < this.#items.length) this.#put(last, this.#sink(last, this.#rise(last, position)));
  }

  #rise(item: T, from: number): number {
    let position = from;
    while (position > 0) {
      const above = (position - 1) >> 1;
      const parent = this.#items[above] as T;
      if (!this.#precedes(item, parent)) break;
      this.#put(parent, position);
      position = above;
    }
    return position;
  }

  #sink(item: T, from: number): number {
    const items = this.#items;
    let position = from;
    for (let below = 2 * position + 1; below < items.length; below = 2 * position + 1) {
      if (below + 1 < items.length && this.#precedes(items[below + 1] as T, items[below] as T)) below++;
      if (!this.#precedes(items[below] as T, item)) break;
      this.#put(items[below] as T, position);
      position = below;
    }
    return position;
  }

  #put(item: T, position: number): void {
    this.#items[position] = item;
    this.#moved?.(item, position);
  }
}
