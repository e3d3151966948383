import { type Cookie, hostOfCookie, identityOf, isSameCookie } from './cookie.js';

export interface CookieChange {
  cookie: Cookie;
  isDeleted?: true;
}

/**
 * The cookies that a jar and another party, a browser context or the other workers, are known to share. Only changes
 * cross between the two, since a copy of all would undo what the other has just received.
 */
export class CookieTracker {
  /** By host, then by the cookie's identity. */
  readonly #known = new Map<string, Map<string, Cookie>>();

  /** Takes all that one side now holds for `hosts`, or for every host, and says how that differs from what was known. */
  update(cookies: readonly Cookie[], hosts: Iterable<string> = this.#known.keys()): CookieChange[] {
    const held = new Set(cookies.map(identityOf));
    const changes: CookieChange[] = [];
    for (const host of hosts) {
      for (const [identity, cookie] of this.#known.get(host) ?? [])
        if (!held.has(identity)) changes.push({ cookie, isDeleted: true });
    }
    for (const cookie of cookies) {
      const old = this.#known.get(hostOfCookie(cookie))?.get(identityOf(cookie));
      if (!old || !isSameCookie(old, cookie)) changes.push({ cookie });
    }
    for (const change of changes) this.note(change);
    return changes;
  }

  /** For a change that the other side has told. */
  note({ cookie, isDeleted }: CookieChange): void {
    const host = hostOfCookie(cookie);
    const cookies = this.#known.get(host) ?? new Map<string, Cookie>();
    if (isDeleted) cookies.delete(identityOf(cookie));
    else cookies.set(identityOf(cookie), cookie);
    if (cookies.size > 0) this.#known.set(host, cookies);
    else this.#known.delete(host);
  }
}
