import { type Cookie, hostOfCookie, identityOf } from './cookie.js';
import { parsePartKey, partKey, type SavedParts } from './saved-session.js';

export interface CookieChange {
  session: string;
  cookie: Cookie;
  isDeleted?: true;
}

/** The cookies that every worker of a shared crawl knows, so that only news need be told. */
export class CookieChanges {
  /** By part, then by the cookie's identity. */
  readonly #known = new Map<string, Map<string, Cookie>>();

  /** Takes what a client's `saveCookies` gave, and says how that differs from what was known. */
  update(saved: Record<string, unknown>): CookieChange[] {
    return Object.entries(saved as SavedParts).flatMap(([key, part]) => {
      const [session] = parsePartKey(key);
      const before = this.#known.get(key) ?? new Map<string, Cookie>();
      const after = new Map(part?.cookies.map((cookie) => [identityOf(cookie), cookie]));
      this.#known.set(key, after);
      const changes: CookieChange[] = [];
      for (const [identity, cookie] of before)
        if (!after.has(identity)) changes.push({ session, cookie, isDeleted: true });
      for (const [identity, cookie] of after) {
        if (JSON.stringify(cookie) !== JSON.stringify(before.get(identity))) changes.push({ session, cookie });
      }
      return changes;
    });
  }

  /** Notes another worker's changes, and gives them in the form that a client's `restoreCookies` takes. */
  learn(changes: CookieChange[]): { changes: CookieChange[] } {
    for (const { session, cookie, isDeleted } of changes) {
      const key = partKey(session, hostOfCookie(cookie));
      const cookies = this.#known.get(key) ?? new Map<string, Cookie>();
      this.#known.set(key, cookies);
      if (isDeleted) cookies.delete(identityOf(cookie));
      else cookies.set(identityOf(cookie), cookie);
    }
    return { changes };
  }
}
