import type { BrowserContext, CDPSession } from 'playwright';
import { type Cookie, hostOfCookie, identityOf, isSameCookie } from '../../http/sessions/cookie.js';
import type { CookieJar } from '../../http/sessions/cookie-jar.js';
import { ignoreFailure } from '../chromium/timeout.js';

type Cookies = Map<string, Cookie>;

/** Keeps one context's cookies and its session's jar in step. Only changes cross, so that nothing newer is undone. */
export class CookieSync {
  readonly #context: BrowserContext;
  readonly #jar: CookieJar;
  /** What the context held when it was last looked at or written to. */
  #known: Cookies = new Map();
  #pushedRevision = 0;
  /** The browser's own account of `#known`, as JSON. */
  #lastListing: string | undefined;

  constructor(context: BrowserContext, jar: CookieJar) {
    this.#context = context;
    this.#jar = jar;
  }

  async push(): Promise<void> {
    if (this.#jar.revision === this.#pushedRevision) return;
    const hosts = this.#jar.hostsChangedSince(this.#pushedRevision);
    this.#pushedRevision = this.#jar.revision;
    const held = new Map([...this.#known].filter(([, cookie]) => hosts.has(hostOfCookie(cookie))));
    const { changed, removed } = differences(held, byIdentity([...hosts].flatMap((host) => this.#jar.toBrowser(host))));
    for (const cookie of removed) this.#known.delete(identityOf(cookie));
    for (const cookie of changed) this.#known.set(identityOf(cookie), cookie);
    const writes = [...changed, ...removed.map((cookie) => ({ ...cookie, expires: 1 }))];
    if (writes.length === 0) return;
    this.#lastListing = undefined;
    // One cookie that the browser rejects fails the whole batch.
    const addOneByOne = (): Promise<unknown> =>
      Promise.all(writes.map((cookie) => this.#context.addCookies([cookie]).catch(ignoreFailure)));
    await this.#context.addCookies(writes).catch(addOneByOne);
  }

  /** A tab's `session` is a cheaper way to see that nothing has changed. */
  async pull(session?: CDPSession): Promise<void> {
    const listing = JSON.stringify(await session?.send('Storage.getCookies').catch(ignoreFailure));
    if (listing !== undefined && listing === this.#lastListing) return;
    this.#lastListing = listing;
    const held = byIdentity(await this.#context.cookies());
    const { changed, removed } = differences(this.#known, held);
    this.#known = held;
    for (const cookie of removed) this.#jar.deleteFromBrowser(cookie);
    for (const cookie of changed) this.#jar.setFromBrowser(cookie);
  }
}

function byIdentity(cookies: Cookie[]): Cookies {
  return new Map(cookies.map((cookie) => [identityOf(cookie), cookie]));
}

function differences(before: Cookies, after: Cookies): { changed: Cookie[]; removed: Cookie[] } {
  const isAltered = (old: Cookie | undefined, cookie: Cookie): boolean => !old || !isSameCookie(old, cookie);
  return {
    changed: [...after]
      .filter(([identity, cookie]) => isAltered(before.get(identity), cookie))
      .map(([, cookie]) => cookie),
    removed: [...before].filter(([identity]) => !after.has(identity)).map(([, cookie]) => cookie),
  };
}
