export const PAGES_TO_EARN_TRUST = 3;
const FIRST_GAP = 10;
const WIDEST_GAP = 100;
const MOST_TRAITS = 20_000;
const MOST_COUNTEREXAMPLES = 20;
/** Where so many sound pages in a row each brought a new name, names are made per page and mean nothing. */
const NEW_NAMES_IN_A_ROW = 6;
/** A field with more values than this holds content, not a choice that code may act on. */
const MOST_CHOICES = 12;
const VALUE_OF = '=';
const CONSTANT = '~';

/** A trait that hangs on a class or an id is that name's owner, the name, and what is said of it. */
export function named(owner: string, name: string, detail = ''): string {
  return `${owner}\t${name}\t${detail}`;
}

/** The trait of a field that holds a word, which may be one of a few choices. */
export function choice(field: string, word: string): string {
  return named(VALUE_OF + field, word);
}

/** A trait that is never new. A page that lacks it stands out only if all agreeing pages had it. */
export function constant(field: string, value: string): string {
  return `${CONSTANT}${field} ${value}`;
}

/** What a `Trust` keeps for a later run. */
export interface SavedTrust {
  agreements: number;
  proven: string[];
  universal: string[] | undefined;
  namedPerPage: string[];
  counterexamples: string[][];
}

/**
 * Whether a shortcut can stand in for a full load, judged by the pages on which the two were compared. A page is
 * described by its traits. It may take the shortcut unchecked only if agreeing pages have had each of its traits, and
 * it lacks none that they all had.
 */
export class Trust {
  /** How many pages have taken the shortcut unchecked. */
  uncheckedPages = 0;
  #agreements: number;
  readonly #proven: Set<string>;
  /** The traits that every agreeing page had. */
  #universal: string[] | undefined;
  readonly #namedPerPage: Set<string>;
  readonly #counterexamples: Set<string>[];
  #runsOfNewNames = new Map<string, number>();
  readonly #choiceCounts = new Map<string, number>();
  #gap = FIRST_GAP;
  #untilNextSample = FIRST_GAP;

  /** What an earlier run learnt counts once one page of this run has agreed too. */
  constructor(saved: Partial<SavedTrust> = {}) {
    this.#agreements = Math.min(saved.agreements ?? 0, PAGES_TO_EARN_TRUST - 1);
    this.#proven = new Set(saved.proven);
    this.#universal = saved.universal;
    this.#namedPerPage = new Set(saved.namedPerPage);
    this.#counterexamples = saved.counterexamples?.map((traits) => new Set(traits)) ?? [];
  }

  /** How many more pages must agree before any goes unchecked. */
  get agreementsNeeded(): number {
    return Math.max(PAGES_TO_EARN_TRUST - this.#agreements, 0);
  }

  /** Whether a page on which the shortcut was wrong would now pass for a sound one. */
  get isMisleading(): boolean {
    return this.#counterexamples.some((traits) => this.#isFamiliar(traits));
  }

  /** Whether enough pages have agreed, and some were like this one. */
  covers(traits: ReadonlySet<string>): boolean {
    if (this.agreementsNeeded > 0 || !this.#isFamiliar(traits)) return false;
    this.#runsOfNewNames.clear();
    return true;
  }

  /** Whether a page goes unchecked: it is covered, and not in the sample, which thins out as the crawl goes on. */
  allows(traits: ReadonlySet<string>): boolean {
    if (!this.covers(traits)) return false;
    if (this.#untilNextSample-- > 0) {
      this.uncheckedPages++;
      return true;
    }
    this.#gap = Math.min(this.#gap * 2, WIDEST_GAP);
    this.#untilNextSample = this.#gap;
    return false;
  }

  noteRight(traits: ReadonlySet<string>): void {
    this.#agreements++;
    this.#universal = (this.#universal ?? [...traits]).filter((trait) => traits.has(trait));
    const runs = new Map<string, number>();
    for (const trait of this.unproven(traits)) {
      const [owner = '', , detail] = trait.split('\t');
      if (detail === '') runs.set(owner, (this.#runsOfNewNames.get(owner) ?? 0) + 1);
      if (owner.startsWith(VALUE_OF)) this.#choiceCounts.set(owner, (this.#choiceCounts.get(owner) ?? 0) + 1);
    }
    for (const [owner, run] of runs) {
      const hasManyChoices = (this.#choiceCounts.get(owner) ?? 0) > MOST_CHOICES;
      if (run >= NEW_NAMES_IN_A_ROW || hasManyChoices) this.#namedPerPage.add(owner);
    }
    this.#runsOfNewNames = runs;
    if (this.#proven.size < MOST_TRAITS) for (const trait of this.unproven(traits)) this.#proven.add(trait);
  }

  noteWrong(traits: ReadonlySet<string>): void {
    if (this.#counterexamples.length < MOST_COUNTEREXAMPLES || this.#isFamiliar(traits))
      this.#counterexamples.push(new Set(traits));
  }

  /** The traits that no agreeing page has had. */
  unproven(traits: ReadonlySet<string>): string[] {
    const isNew = (trait: string): boolean => !this.#proven.has(trait) && !trait.startsWith(CONSTANT);
    const withoutOwnName = (trait: string): string => {
      const [owner = '', name = '', detail] = trait.split('\t');
      const isOwnName = detail !== undefined && this.#namedPerPage.has(owner) && isNew(named(owner, name));
      return isOwnName ? named(owner, '*', detail) : trait;
    };
    return [...traits].filter(isNew).map(withoutOwnName).filter(isNew);
  }

  /** A start from nothing, for a site with new code. Which names are made per page does not depend on the code. */
  anew(): Trust {
    return new Trust({ namedPerPage: [...this.#namedPerPage] });
  }

  save(): SavedTrust {
    return {
      agreements: this.#agreements,
      proven: [...this.#proven],
      universal: this.#universal,
      namedPerPage: [...this.#namedPerPage],
      counterexamples: this.#counterexamples.map((traits) => [...traits]),
    };
  }

  #isFamiliar(traits: ReadonlySet<string>): boolean {
    return this.#universal?.every((trait) => traits.has(trait)) === true && this.unproven(traits).length === 0;
  }
}
