import { type Job, warn } from '../job.js';
import { type Sampling, type SavedTrust, Trust } from './trust.js';

/** After so many pages in a row for which it fell short, a shortcut is tried for only one in `SECOND_CHANCE_EVERY`. */
export const SHORTFALLS_TO_PAUSE = 8;
const SECOND_CHANCE_EVERY = 50;
const BAN_MS = 30 * 24 * 60 * 60 * 1000;
/** A kind whose pages fail, or whose callback is slow, must not be held to a few pages at a time. */
const SAMPLING: Sampling = { pagesToEarn: 3, firstGap: 10, widestGap: 100, checksToWiden: 1 };

export interface SavedShortcut {
  trust: SavedTrust;
  shortfallsInARow: number;
  misledAt?: number;
}

/** One cheaper way to read one kind of page, and how it has compared with full loads. */
export class Shortcut {
  readonly trust: Trust;
  shortfallsInARow: number;
  /** When it was found wrong on a page that looked like those on which it was right. */
  misledAt: number | undefined;
  readonly #ending: string;
  #isGivenUp: boolean;

  /** `ending` begins the sentence that tells the user when it is given up. */
  constructor(ending: string, saved?: SavedShortcut) {
    this.#ending = ending;
    this.trust = new Trust(SAMPLING, saved?.trust);
    // The site may have changed, so each run tries once more.
    this.shortfallsInARow = Math.min(saved?.shortfallsInARow ?? 0, SHORTFALLS_TO_PAUSE - 1);
    this.misledAt = saved?.misledAt;
    this.#isGivenUp = Date.now() - (this.misledAt ?? 0) < BAN_MS;
  }

  get isGivenUp(): boolean {
    return this.#isGivenUp;
  }

  /** Whether the last page that was compared needed more than this shortcut. */
  get fallsShort(): boolean {
    return this.#isGivenUp || this.shortfallsInARow > 0;
  }

  /** Whether to try it for the next page. */
  isWorthTrying(): boolean {
    if (this.#isGivenUp) return false;
    return this.shortfallsInARow < SHORTFALLS_TO_PAUSE || ++this.shortfallsInARow % SECOND_CHANCE_EVERY === 0;
  }

  allows(traits: ReadonlySet<string> | undefined): boolean {
    return !this.#isGivenUp && traits !== undefined && this.trust.allows(traits);
  }

  /** Takes the result of a comparison with a full load. A page without traits held nothing that was asked for. */
  learn(job: Job, traits: ReadonlySet<string> | undefined, agrees: boolean): void {
    this.shortfallsInARow = agrees && traits ? 0 : this.shortfallsInARow + 1;
    if (!traits) return;
    if (agrees) this.trust.noteRight(traits);
    else this.trust.noteWrong(traits);
    if (this.#isGivenUp || !this.trust.isMisleading) return;
    this.misledAt = Date.now();
    this.giveUp(job, 'it gave a different page from a full load', this.trust.uncheckedPages);
  }

  /** For the rest of the run. `unchecked` counts the earlier pages that this puts in doubt. */
  giveUp(job: Job, why: string, unchecked = 0): void {
    if (this.#isGivenUp) return;
    this.#isGivenUp = true;
    if (unchecked > 0) this.misledAt = Date.now();
    const message = `${this.#ending}, as ${why}.`;
    if (unchecked === 0) job.options.context?.logger?.info({ url: job.url }, message);
    else
      warn(job, `${message} ${unchecked} earlier pages of this kind were read that way unchecked, and may be wrong.`);
  }

  save(): SavedShortcut {
    return { trust: this.trust.save(), shortfallsInARow: this.shortfallsInARow, misledAt: this.misledAt };
  }
}
