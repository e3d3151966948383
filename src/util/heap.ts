/** Where a heap keeps its items. */
export interface Slots<T> {
  readonly length: number;
  get(position: number): T;
  /** At `length`, it appends. */
  set(position: number, item: T): void;
  pop(): T;
}

export class ArraySlots<T> implements Slots<T> {
  protected readonly items: T[] = [];

  get length(): number {
    return this.items.length;
  }

  get(position: number): T {
    return this.items[position] as T;
  }

  set(position: number, item: T): void {
    this.items[position] = item;
  }

  pop(): T {
    return this.items.pop() as T;
  }
}

/** Tells items their positions, so that they can be removed from the middle. */
export class TrackedSlots<T extends { position: number }> extends ArraySlots<T> {
  override set(position: number, item: T): void {
    this.items[position] = item;
    item.position = position;
  }
}

/** A binary heap. */
export class Heap<T> {
  readonly #precedes: (a: T, b: T) => boolean;
  readonly #slots: Slots<T>;
  #first: T | undefined;

  constructor(precedes: (a: T, b: T) => boolean, slots: Slots<T> = new ArraySlots()) {
    this.#precedes = precedes;
    this.#slots = slots;
  }

  get first(): T | undefined {
    return this.#first;
  }

  push(item: T): void {
    this.#put(this.#rise(item, this.#slots.length), item);
  }

  removeAt(position: number): void {
    const last = this.#slots.pop();
    if (position < this.#slots.length) this.#put(this.#sink(last, this.#rise(last, position)), last);
    else if (position === 0) this.#first = undefined;
  }

  #rise(item: T, from: number): number {
    let position = from;
    while (position > 0) {
      const above = (position - 1) >> 1;
      const parent = this.#slots.get(above);
      if (!this.#precedes(item, parent)) break;
      this.#put(position, parent);
      position = above;
    }
    return position;
  }

  #sink(item: T, from: number): number {
    const slots = this.#slots;
    let position = from;
    for (let below = 2 * position + 1; below < slots.length; below = 2 * position + 1) {
      if (below + 1 < slots.length && this.#precedes(slots.get(below + 1), slots.get(below))) below++;
      const child = slots.get(below);
      if (!this.#precedes(child, item)) break;
      this.#put(position, child);
      position = below;
    }
    return position;
  }

  #put(position: number, item: T): void {
    this.#slots.set(position, item);
    if (position === 0) this.#first = item;
  }
}
