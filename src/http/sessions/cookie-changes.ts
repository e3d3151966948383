import type { Cookie } from './storage-state.js';

export interface CookieChange {
  session: string;
  cookie: Cookie;
  isDeleted?: true;
}

/** The cookies that every worker of a shared crawl knows, so that only news need be told. */
export class CookieChanges {
  #known = new Map<string, CookieChange>();

  /** Takes what a client's `saveCookies` gave, and says how that differs from what was known. */
  update(saved: unknown): CookieChange[] {
    const { sessions } = saved as { sessions: { name: string; cookies: Cookie[] }[] };
    const before = this.#known;
    const present = sessions.flatMap(({ name, cookies }) => cookies.map((cookie) => ({ session: name, cookie })));
    this.#known = new Map(present.map((change) => [keyOf(change), change]));
    const changes: CookieChange[] = [];
    for (const [key, change] of before) if (!this.#known.has(key)) changes.push({ ...change, isDeleted: true });
    for (const [key, change] of this.#known) {
      if (JSON.stringify(change) !== JSON.stringify(before.get(key))) changes.push(change);
    }
    return changes;
  }

  /** Notes another worker's changes, and gives them in the form that a client's `restoreCookies` takes. */
  learn(changes: CookieChange[]): { changes: CookieChange[] } {
    for (const change of changes) {
      if (change.isDeleted) this.#known.delete(keyOf(change));
      else this.#known.set(keyOf(change), change);
    }
    return { changes };
  }
}

function keyOf({ session, cookie: { name, domain, path } }: CookieChange): string {
  return JSON.stringify([session, name, domain, path]);
}
