import { LRUCache } from 'lru-cache';

const PAGES_TO_BE_SURE = 2;

/** Remembers on how many of an origin's pages some work, known by its signature, was waited for in vain. */
export class Sightings {
  readonly #pages: LRUCache<string, number>;

  constructor(mostRemembered: number) {
    this.#pages = new LRUCache({ max: mostRemembered });
  }

  /** Work that has once been worth the wait always is. */
  note(origin: string, signature: string, wasInVain = true): void {
    const key = `${origin} ${signature}`;
    this.#pages.set(key, wasInVain ? (this.#pages.get(key) ?? 0) + 1 : Number.NEGATIVE_INFINITY);
  }

  has(origin: string, signature: string): boolean {
    return (this.#pages.get(`${origin} ${signature}`) ?? 0) >= PAGES_TO_BE_SURE;
  }

  knownOn(origin: string): string[] {
    const known = [...this.#pages].filter(([key, pages]) => pages >= PAGES_TO_BE_SURE && key.startsWith(`${origin} `));
    return known.map(([key]) => key.slice(origin.length + 1));
  }
}
