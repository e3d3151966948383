import type { StateChange, Store } from '../../core/contracts/store.js';
import { NOISE_RULES } from '../../storage/spaces.js';
import { DAY_MS } from './times.js';

/** Pages of earlier runs that must agree before a place counts for other pages too. */
const PAGES_TO_LEARN = 3;
/** Within a run it takes more, since the pages that would contradict them may not have been rendered yet. */
const PAGES_TO_LEARN_AT_ONCE = 10;
const AGREEMENTS_PER_CONTRADICTION = 4;
const BAN_MS = 30 * DAY_MS;
const MOST_PLACES = 5000;

/** Starts the places that stand for how a document's parts were streamed. */
export const STREAM_ORDER = '#order';

const OWN = '=';

/** Marks a place as one that other pages prove nothing about. */
export function ownPlace(place: string): string {
  return OWN + place;
}

/** What the renders of one page have shown. */
export interface OwnFindings {
  /** Places that have differed between two of them without effect. */
  varied: string[];
  /** Places that were among the only ones to differ when the outputs did. */
  mattered?: string[];
}

/** How often a place differed between two renders of a page, by whether their outputs were the same. */
interface Tally {
  agreed: number;
  contradicted: number;
}

export interface StoredRules {
  /** What one version of a spider has shown says nothing about the next. */
  spiderShape: string;
  places: Map<string, Tally>;
}

/** Until when each place is banned. They are stored apart, so that another worker's tallies cannot overwrite them. */
type Bans = Map<string, number>;

/** The places that are known to vary without effect, on one host's pages as one callback reads them. */
export class NoiseRules {
  readonly #store: Store;
  readonly #key: string;
  readonly #bans: Bans;
  readonly #rules: StoredRules;
  readonly #learned: Set<string>;

  static async load(store: Store, key: string, spiderShape: string): Promise<NoiseRules> {
    const stored = await store.get<StoredRules>(NOISE_RULES, key);
    const bans = await store.get<Bans>(NOISE_RULES, bansKey(key));
    const rules = stored?.spiderShape === spiderShape ? stored : { spiderShape, places: new Map() };
    return new NoiseRules(store, key, rules, new Map([...(bans ?? [])].filter(([, until]) => until > Date.now())));
  }

  private constructor(store: Store, key: string, rules: StoredRules, bans: Bans) {
    this.#store = store;
    this.#bans = bans;
    this.#key = key;
    this.#rules = rules;
    this.#learned = new Set(
      [...rules.places].flatMap(([place, { agreed }]) => (agreed >= pagesToLearn(place) ? [place] : [])),
    );
  }

  allows(place: string, own: OwnFindings): boolean {
    if (own.mattered?.includes(place)) return false;
    const { agreed = 0, contradicted = 0 } = this.#rules.places.get(place) ?? {};
    if (this.isBanned(place) || contradicted * AGREEMENTS_PER_CONTRADICTION > agreed) return false;
    const isShared = this.#learned.has(place) || agreed >= PAGES_TO_LEARN_AT_ONCE;
    return (isShared && !place.startsWith(OWN)) || own.varied.includes(place);
  }

  isBanned(place: string): boolean {
    return this.#bans.has(place);
  }

  /** Gives the write to store, when what is allowed may have changed. */
  count(places: Iterable<string>, verdict: 'agreed' | 'contradicted'): StateChange[] {
    let isNews = false;
    for (const place of places) {
      const tally = this.#tallyOf(place);
      tally[verdict]++;
      const { agreed, contradicted } = tally;
      const isUndecided = contradicted > 0 && agreed <= contradicted * AGREEMENTS_PER_CONTRADICTION;
      isNews ||=
        verdict === 'contradicted' ||
        isUndecided ||
        (agreed >= pagesToLearn(place) && agreed <= PAGES_TO_LEARN_AT_ONCE);
    }
    return isNews ? [{ space: NOISE_RULES, key: this.#key, value: this.#rules }] : [];
  }

  /** For places that an audit has found to matter. Without a ban, the next renders that agree would teach them again. */
  async ban(places: Iterable<string>): Promise<void> {
    for (const place of places) this.#bans.set(place, Date.now() + BAN_MS);
    await this.#store.write([{ space: NOISE_RULES, key: bansKey(this.#key), value: this.#bans }]);
  }

  #tallyOf(place: string): Tally {
    const { places } = this.#rules;
    if (places.size >= MOST_PLACES) {
      // Places that only one page has are kept with that page.
      for (const [key, { agreed }] of places) if (agreed < PAGES_TO_LEARN) places.delete(key);
    }
    const tally = places.get(place) ?? { agreed: 0, contradicted: 0 };
    if (places.size < MOST_PLACES) places.set(place, tally);
    return tally;
  }
}

/** The order of streamed parts changes only now and then, so one page that shows it has to do. */
function pagesToLearn(place: string): number {
  return place.startsWith(STREAM_ORDER) ? 1 : PAGES_TO_LEARN;
}

function bansKey(key: string): string {
  return `banned ${key}`;
}
