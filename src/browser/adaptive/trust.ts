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

/** How many pages a `Trust` has checked. */
export interface Sampling {
  /** So many must agree before any goes unchecked. */
  pagesToEarn: number;
  /** So many then go unchecked before the next check. The gap doubles each time, up to the widest. */
  firstGap: number;
  widestGap: number;
  /** One more check may run at a time for each so many in a row that bring trust no nearer. */
  checksToWiden: number;
}

/**
 * Whether a cheap way to read pages, or to skip them, can stand in for reading them in full. That is judged by a sample,
 * in which pages are checked against a full reading. A page is described by its traits. It may go unchecked only if
 * agreeing pages have had each of its traits, and it lacks none that they all had.
 */
export class Trust {
  /** How many pages have gone unchecked. */
  uncheckedPages = 0;
  readonly #sampling: Sampling;
  #agreements: number;
  readonly #proven: Set<string>;
  /** The traits that every agreeing page had. */
  #universal: string[] | undefined;
  readonly #namedPerPage: Set<string>;
  readonly #counterexamples: Set<string>[];
  #runsOfNewNames = new Map<string, number>();
  readonly #choiceCounts = new Map<string, number>();
  #gap: number;
  #untilNextCheck: number;
  /** Those under way that other pages wait for. */
  readonly #checks = new Set<Promise<void>>();
  #fruitlessChecks = 0;

  /** What an earlier run learnt counts once one page of this run has agreed too. */
  constructor(sampling: Sampling, saved: Partial<SavedTrust> = {}) {
    this.#sampling = sampling;
    this.#gap = sampling.firstGap;
    this.#untilNextCheck = sampling.firstGap;
    this.#agreements = Math.min(saved.agreements ?? 0, sampling.pagesToEarn - 1);
    this.#proven = new Set(saved.proven);
    this.#universal = saved.universal;
    this.#namedPerPage = new Set(saved.namedPerPage);
    this.#counterexamples = saved.counterexamples?.map((traits) => new Set(traits)) ?? [];
  }

  /** How many more pages must agree before any goes unchecked. */
  get agreementsNeeded(): number {
    return Math.max(this.#sampling.pagesToEarn - this.#agreements, 0);
  }

  /** Whether a page that disagreed would now pass for a sound one. */
  get isMisleading(): boolean {
    return this.#counterexamples.some((traits) => this.#isFamiliar(traits));
  }

  /** Whether enough pages have agreed, and some were like this one. */
  covers(traits: ReadonlySet<string>): boolean {
    if (this.agreementsNeeded > 0 || !this.#isFamiliar(traits)) return false;
    this.#runsOfNewNames.clear();
    this.#fruitlessChecks = 0;
    return true;
  }

  /** Whether a page goes unchecked: it is covered, and not in the sample, which thins out as the crawl goes on. */
  allows(traits: ReadonlySet<string>): boolean {
    if (!this.covers(traits)) return false;
    if (this.#untilNextCheck-- > 0) {
      this.uncheckedPages++;
      return true;
    }
    this.#gap = Math.min(this.#gap * 2, this.#sampling.widestGap);
    this.#untilNextCheck = this.#gap;
    return false;
  }

  /**
   * Waits while enough checks are under way, as they may spare this page its own. Begins one if that `isNeeded` still,
   * and gives the call that ends it.
   */
  async takeTurn(isNeeded: () => boolean): Promise<(() => void) | undefined> {
    while (isNeeded()) {
      const widening = Math.floor(this.#fruitlessChecks / this.#sampling.checksToWiden);
      if (this.#checks.size < Math.max(this.agreementsNeeded, 1) + widening) return this.beginCheck();
      await Promise.race(this.#checks);
    }
    return undefined;
  }

  /** Has the pages that `takeTurn` wait for a check. Gives the call that ends it. */
  beginCheck(): () => void {
    const neededBefore = this.agreementsNeeded;
    let wake: () => void;
    const check = new Promise<void>((resolve) => {
      wake = resolve;
    });
    this.#checks.add(check);
    return () => {
      if (this.#checks.delete(check) && this.agreementsNeeded >= neededBefore) this.#fruitlessChecks++;
      wake();
    };
  }

  /** A page of the sample could not be compared, so the next takes its place. */
  noteInconclusive(): void {
    if (this.agreementsNeeded === 0) this.#untilNextCheck = 0;
  }

  noteRight(traits: ReadonlySet<string>): void {
    this.#agreements++;
    this.#universal = (this.#universal ?? [...traits]).filter((trait) => traits.has(trait));
    const runs = new Map<string, number>();
    for (const trait of this.#unproven(traits)) {
      const [owner = '', , detail] = trait.split('\t');
      if (detail === '') runs.set(owner, (this.#runsOfNewNames.get(owner) ?? 0) + 1);
      if (owner.startsWith(VALUE_OF)) this.#choiceCounts.set(owner, (this.#choiceCounts.get(owner) ?? 0) + 1);
    }
    for (const [owner, run] of runs) {
      const hasManyChoices = (this.#choiceCounts.get(owner) ?? 0) > MOST_CHOICES;
      if (run >= NEW_NAMES_IN_A_ROW || hasManyChoices) this.#namedPerPage.add(owner);
    }
    this.#runsOfNewNames = runs;
    if (this.#proven.size < MOST_TRAITS) for (const trait of this.#unproven(traits)) this.#proven.add(trait);
  }

  noteWrong(traits: ReadonlySet<string>): void {
    if (this.#counterexamples.length < MOST_COUNTEREXAMPLES || this.#isFamiliar(traits))
      this.#counterexamples.push(new Set(traits));
  }

  /** What was seen of a site's old code says nothing of the new. Which names are made per page is kept. */
  startOver(): void {
    this.uncheckedPages = 0;
    this.#agreements = 0;
    this.#universal = undefined;
    this.#counterexamples.length = 0;
    for (const learnt of [this.#proven, this.#runsOfNewNames, this.#choiceCounts]) learnt.clear();
    this.#gap = this.#sampling.firstGap;
    this.#untilNextCheck = this.#gap;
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

  /** The traits that no agreeing page has had. */
  #unproven(traits: ReadonlySet<string>): string[] {
    const isNew = (trait: string): boolean => !this.#proven.has(trait) && !trait.startsWith(CONSTANT);
    const withoutOwnName = (trait: string): string => {
      const [owner = '', name = '', detail] = trait.split('\t');
      const isOwnName = detail !== undefined && this.#namedPerPage.has(owner) && isNew(named(owner, name));
      return isOwnName ? named(owner, '*', detail) : trait;
    };
    return [...traits].filter(isNew).map(withoutOwnName).filter(isNew);
  }

  #isFamiliar(traits: ReadonlySet<string>): boolean {
    return this.#universal?.every((trait) => traits.has(trait)) === true && this.#unproven(traits).length === 0;
  }
}
