import type { Logger } from '../../core/contracts/logger.js';
import { messageOf } from '../../core/errors.js';
import { counted, printable } from '../../core/wording.js';
import { shorten } from '../../util/text.js';

const MOST_FIELDS_NAMED = 20;

/** Gathers the items that the history cannot follow by their keys, so that each kind gets one warning with a count and an example. */
export class KeyProblems {
  readonly #setting: string;
  readonly #found = new Map<string, { count: number; sentence(count: number): string }>();

  constructor(itemKey: readonly string[]) {
    this.#setting = `itemKey (${itemKey.map((name) => `"${name}"`).join(', ')})`;
  }

  noteMissing(url: string, fields: readonly string[]): void {
    this.#note('missing', (count) => {
      const present = fields.slice(0, MOST_FIELDS_NAMED).join(', ') || 'none';
      return (
        `The history follows ${counted(count, 'item')} with a missing ${this.#setting} by URL, name and order. ` +
        `The first is from ${url}, and its fields are: ${present}.`
      );
    });
  }

  noteDoubled(key: string, urls: readonly string[]): void {
    this.#note(
      'doubled',
      (count) =>
        `${this.#setting} is not unique: ${counted(count, 'duplicate')}, such as "${shorten(key)}" on ` +
        `${urls.slice(0, 2).join(' and ')}. The history follows one item for each key; to tell them apart, add a field to it.`,
    );
  }

  noteUnusable(url: string, error: unknown): void {
    this.#note(
      'unusable',
      (count) => `The history leaves out ${counted(count, 'item')}, the first from ${url}: ${messageOf(error)}`,
    );
  }

  warn(logger: Logger): void {
    for (const { count, sentence } of this.#found.values()) logger.warn(printable(sentence(count)));
    this.#found.clear();
  }

  #note(kind: string, sentence: (count: number) => string): void {
    const found = this.#found.get(kind) ?? { count: 0, sentence };
    found.count++;
    this.#found.set(kind, found);
  }
}
