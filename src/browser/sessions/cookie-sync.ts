import type { BrowserContext, CDPSession } from 'playwright';
import type { CookieJar } from '../../http/sessions/cookie-jar.js';
import { CookieTracker } from '../../http/sessions/cookie-tracker.js';
import { ignoreFailure } from '../chromium/timeout.js';

/** Keeps one context's cookies and its session's jar in step. */
export class CookieSync {
  readonly #context: BrowserContext;
  readonly #jar: CookieJar;
  /** What the context held when it was last looked at or written to. */
  readonly #known = new CookieTracker();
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
    const cookies = [...hosts].flatMap((host) => this.#jar.toBrowser(host));
    const writes = this.#known
      .update(cookies, hosts)
      .map(({ cookie, isDeleted }) => (isDeleted ? { ...cookie, expires: 1 } : cookie));
    if (writes.length === 0) return;
    this.#lastListing = undefined;
    // One cookie that the browser rejects fails the whole batch.
    const addOneByOne = (): Promise<unknown> =>
      Promise.all(writes.map((cookie) => this.#context.addCookies([cookie]).catch(ignoreFailure)));
    await this.#context.addCookies(writes).catch(addOneByOne);
  }

  /** A tab's `session` is a cheaper way to see that nothing has changed. */
  async pull(session?: CDPSession): Promise<void> {
    // Not `Storage.getCookies`, which answers for the browser's default context.
    const listing = JSON.stringify(await session?.send('Network.getAllCookies').catch(ignoreFailure));
    if (listing !== undefined && listing === this.#lastListing) return;
    this.#lastListing = listing;
    for (const change of this.#known.update(await this.#context.cookies())) this.#jar.apply(change);
  }
}
