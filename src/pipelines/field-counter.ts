import type { ItemReport } from '../core/contracts/items.js';
import type { Counter } from '../core/stats.js';

/** An item whose keys are data would otherwise make the counts grow without end. */
const MOST_FIELDS = 500;

/** Counts items, and how many of them have each field filled. */
export class FieldCounter {
  readonly #counters = new Map<string, Counter>();

  add(item: unknown, report: ItemReport): void {
    report.count('itemsFound');
    for (const [field, value] of fieldsOf(item) ?? []) {
      const counter = this.#counterOf(field);
      if (counter) report.count(counter, isFilled(value) ? 1 : 0);
    }
  }

  #counterOf(field: string): Counter | undefined {
    if (!this.#counters.has(field) && this.#counters.size < MOST_FIELDS) {
      // Through bytes, since Redis refuses JSON with half a surrogate pair.
      this.#counters.set(field, `fields.${Buffer.from(field)}`);
    }
    return this.#counters.get(field);
  }
}

/** Undefined for an item that is no record. */
export function fieldsOf(item: unknown): [name: string, value: unknown][] | undefined {
  if (typeof item !== 'object' || item === null || Array.isArray(item) || ArrayBuffer.isView(item)) return undefined;
  return item instanceof Map ? [...item].map(([name, value]) => [String(name), value]) : Object.entries(item);
}

/** What a query that matches nothing gives is not filled, also after `Number()`. Zero and false are values. */
export function isFilled(value: unknown): boolean {
  if (typeof value === 'string') return /\S/.test(value);
  if (Array.isArray(value)) return value.length > 0;
  return value !== null && value !== undefined && !Number.isNaN(value);
}
