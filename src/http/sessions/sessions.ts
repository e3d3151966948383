import type { FetchOptions } from '../../core/contracts/client.js';
import { type HeaderMap, isCredential, mergeHeaders, omitHeaders } from '../../core/headers.js';
import { unknownName } from '../../core/options.js';
import { originOf } from '../../core/url.js';
import { checkIdentities, checkUserAgent, type HttpClientOptions, type SessionOptions } from '../options.js';
import type { CookieChange } from './cookie-changes.js';
import { CookieJar } from './cookie-jar.js';
import { DEFAULT_USER_AGENT, type Identity } from './identity.js';
import { type Cookie, loadStorageState, type OriginStorage } from './storage-state.js';

export { DEFAULT_ACCEPT_LANGUAGE, DEFAULT_USER_AGENT, parseProxy, rotate } from './identity.js';
export type { SessionOptions };

const DEFAULT_SESSION = 'default';
const SAVED_COOKIES_VERSION = 1;

interface SavedSession {
  name: string;
  /** The digest of the storageState that these cookies grew from. */
  startedFrom: string | undefined;
  cookies: Cookie[];
}

/** One identity, the same in the browser and over plain HTTP. */
export class Session {
  readonly name: string;
  readonly options: SessionOptions;
  readonly jar = new CookieJar();
  /** The web storage that a page starts from. A login replaces it. */
  origins: OriginStorage[] = [];
  /** The client's and the session's, in lower case. A User-Agent among them is in `identity()` instead. */
  readonly headers: Readonly<HeaderMap>;
  readonly #publicHeaders: Readonly<HeaderMap>;
  readonly #headerOrigins: ReadonlySet<string>;
  readonly #userAgent: NonNullable<SessionOptions['userAgent']>;
  readonly #proxy: SessionOptions['proxy'];
  #start: { digest: string | undefined; revision: number } | undefined;

  constructor(name: string, options: SessionOptions, client: HttpClientOptions) {
    this.name = name;
    this.options = options;
    this.headers = omitHeaders(mergeHeaders(client.headers, options.headers), (header) => header === 'user-agent');
    this.#publicHeaders = omitHeaders(this.headers, isCredential);
    this.#headerOrigins = new Set(client.headerOrigins?.map(originOf));
    this.#userAgent = userAgentOf(options) ?? userAgentOf(client) ?? DEFAULT_USER_AGENT;
    this.#proxy = options.proxy ?? client.proxy;
  }

  /** Loads `storageState`, once. Throws a SetupError for a bad one. */
  async ready(): Promise<void> {
    this.#load();
  }

  /** Each call moves a rotating user agent or proxy on by one. */
  identity(): Identity {
    return {
      userAgent: typeof this.#userAgent === 'function' ? checkUserAgent(this.#userAgent()) : this.#userAgent,
      proxy: typeof this.#proxy === 'function' ? this.#proxy() : this.#proxy,
    };
  }

  /** The user's headers that may go to `origin` during a fetch that was asked of `homeOrigin`. */
  extraHeaders(origin: string, homeOrigin: string, { headers, context }: FetchOptions): HeaderMap {
    const isListed = this.#headerOrigins.has(origin) || context?.headerOrigins?.some((it) => originOf(it) === origin);
    if (isListed) return mergeHeaders(this.headers, headers);
    const own = origin === homeOrigin ? headers : undefined;
    if (origin !== (context?.pageOrigin ?? homeOrigin)) return mergeHeaders(own);
    const isTrusted = context?.allowsCredentials?.(origin) ?? true;
    return mergeHeaders(isTrusted ? this.headers : this.#publicHeaders, own);
  }

  shape(): unknown {
    const { login, isLoggedOut } = this.options;
    // The default holds our version, and an upgrade must not make every stored page stale.
    const userAgent = this.#userAgent === DEFAULT_USER_AGENT ? undefined : this.#userAgent;
    const settings = [userAgent, this.#proxy, login, isLoggedOut].map((setting) => String(setting ?? ''));
    return [this.name, this.headers, ...settings, this.#load().digest ?? ''];
  }

  save(): SavedSession {
    return { name: this.name, startedFrom: this.#load().digest, cookies: this.jar.toBrowser() };
  }

  /** The newest source wins: this process's own cookies, then an edited storageState, then the saved cookies. */
  restore({ startedFrom, cookies }: SavedSession): void {
    const start = this.#load();
    if (startedFrom !== start.digest) return;
    if (this.jar.revision === start.revision) {
      for (const cookie of this.jar.toBrowser()) this.jar.deleteFromBrowser(cookie);
    }
    const nameOf = ({ name, domain, path }: Cookie): string => JSON.stringify([name, domain.replace(/^\./, ''), path]);
    const present = new Set(this.jar.toBrowser().map(nameOf));
    for (const cookie of cookies) if (!present.has(nameOf(cookie))) this.jar.setFromBrowser(cookie);
  }

  /** Takes in another worker's cookie. Not after a `login` of our own, whose web storage belongs with its cookies. */
  adopt({ cookie, isDeleted }: CookieChange): void {
    if (this.options.login) return;
    this.#load();
    if (isDeleted) this.jar.deleteFromBrowser(cookie);
    else this.jar.setFromBrowser(cookie);
  }

  #load(): { digest: string | undefined; revision: number } {
    if (this.#start) return this.#start;
    const { storageState } = this.options;
    const state = storageState === undefined ? undefined : loadStorageState(storageState, this.name);
    if (state) {
      for (const cookie of state.cookies) this.jar.setFromBrowser(cookie);
      this.origins = state.origins;
    }
    this.#start = { digest: state?.digest, revision: this.jar.revision };
    return this.#start;
  }
}

export class Sessions {
  readonly #byName = new Map<string, Session>();

  constructor(options: HttpClientOptions) {
    checkIdentities(options);
    for (const [name, session] of Object.entries({ [DEFAULT_SESSION]: {}, ...options.sessions })) {
      this.#byName.set(name, new Session(name, session, options));
    }
  }

  get(name: string = DEFAULT_SESSION): Session {
    const session = this.#byName.get(name);
    if (!session) throw unknownName('session', name, [...this.#byName.keys()]);
    return session;
  }

  all(): Session[] {
    return [...this.#byName.values()];
  }

  cookieRevision(): number {
    let sum = 0;
    for (const { jar } of this.#byName.values()) sum += jar.revision;
    return sum;
  }

  saveCookies(): unknown {
    return { version: SAVED_COOKIES_VERSION, sessions: this.all().map((session) => session.save()) };
  }

  /** Takes what `saveCookies` gave, or what a `CookieChanges` has learnt. */
  restoreCookies(saved: unknown): void {
    const data = saved as { version: number; sessions: SavedSession[]; changes?: CookieChange[] } | undefined;
    for (const change of data?.changes ?? []) this.#byName.get(change.session)?.adopt(change);
    if (data?.version !== SAVED_COOKIES_VERSION) return;
    for (const session of data.sessions) this.#byName.get(session.name)?.restore(session);
  }
}

function userAgentOf({ headers, userAgent }: SessionOptions): SessionOptions['userAgent'] {
  return mergeHeaders(headers)['user-agent'] ?? userAgent;
}
