const PAGES_TO_BE_SURE = 2;
const MOST_REMEMBERED = 200;

/** Remembers the clocks, animations and polls that outlasted their grace, so that later pages need not wait it out. */
export class EndlessWork {
  readonly #sightings = new Map<string, { origin: string; signature: string; pages: number }>();

  knownOn(origin: string): string[] {
    const known = [...this.#sightings.values()].filter(
      (seen) => seen.origin === origin && seen.pages >= PAGES_TO_BE_SURE,
    );
    return known.map(({ signature }) => signature);
  }

  note(origin: string, signatures: readonly string[]): void {
    for (const signature of new Set(signatures)) {
      const key = `${origin} ${signature}`;
      const pages = (this.#sightings.get(key)?.pages ?? 0) + 1;
      // Moved to the end, so that the one unseen for longest is forgotten.
      this.#sightings.delete(key);
      this.#sightings.set(key, { origin, signature, pages });
      if (this.#sightings.size > MOST_REMEMBERED) this.#sightings.delete(this.#sightings.keys().next().value as string);
    }
  }
}
