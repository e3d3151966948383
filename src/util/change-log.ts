/** Tells which keys changed after a given moment, in time that follows the changes and not the number of keys. */
export class ChangeLog {
  #revision = 0;
  /** Oldest first. */
  #entries: [key: string, revision: number][] = [];
  readonly #latest = new Map<string, number>();

  /** Grows with each change. */
  get revision(): number {
    return this.#revision;
  }

  note(key: string): void {
    this.#latest.set(key, ++this.#revision);
    this.#entries.push([key, this.#revision]);
    if (this.#entries.length > 2 * this.#latest.size) {
      this.#entries = this.#entries.filter(([other, revision]) => this.#latest.get(other) === revision);
    }
  }

  since(revision: number): Set<string> {
    const start = this.#entries.findLastIndex((entry) => entry[1] <= revision) + 1;
    return new Set(this.#entries.slice(start).map(([key]) => key));
  }
}
