import type { Logger } from '../../core/contracts/logger.js';
import { counted } from '../../core/wording.js';

/** Finds the queries of a command that no page has matched, since a mistyped one only gives empty output. */
export class UnmatchedQueries {
  /** By the flag as typed, how many pages it was tried on; 0 once it has matched. */
  readonly #misses = new Map<string, number>();

  note(flag: string, hasMatched: boolean): void {
    const misses = this.#misses.get(flag);
    this.#misses.set(flag, hasMatched || misses === 0 ? 0 : (misses ?? 0) + 1);
  }

  report(logger: Logger, isExcused: (flag: string) => boolean): void {
    for (const [flag, misses] of this.#misses) {
      if (misses === 0 || isExcused(flag)) continue;
      logger.warn(
        `${flag} matched nothing on any page (${counted(misses, 'page')} read). See one with "reprise fetch".`,
      );
    }
  }
}
