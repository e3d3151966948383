import { printable } from '../core/wording.js';
import type { Failure } from '../engine/parts.js';

const MOST_REASONS_COUNTED = 1000;
const MOST_REASONS_TOLD = 3;
const LONGEST_REASON = 300;

export interface CommonFailure {
  count: number;
  reason: string;
  /** The first URL that it happened to. */
  example: string;
}

/** Counts failures by their reason. */
export class FailureTally {
  readonly #byReason = new Map<string, CommonFailure>();

  add({ reason, url }: Failure): void {
    const shown = printable(reason.slice(0, 10 * LONGEST_REASON)).slice(0, LONGEST_REASON);
    const key = shown.replace(/https?:\/\/\S+|[\d.]+ s\b/g, '');
    const known = this.#byReason.get(key);
    if (known) known.count++;
    else if (this.#byReason.size < MOST_REASONS_COUNTED) {
      this.#byReason.set(key, { count: 1, reason: shown, example: printable(url) });
    }
  }

  commonest(): CommonFailure[] {
    return [...this.#byReason.values()].sort((a, b) => b.count - a.count).slice(0, MOST_REASONS_TOLD);
  }
}
