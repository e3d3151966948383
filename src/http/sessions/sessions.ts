import { randomUUID } from 'node:crypto';
import type { FetchOptions } from '../../core/contracts/client.js';
import { FetchError, messageOf } from '../../core/errors.js';
import { type HeaderMap, isCredential, mergeHeaders, omitHeaders } from '../../core/headers.js';
import { unknownName } from '../../core/options.js';
import type { HttpResponse } from '../../core/response.js';
import { originOf } from '../../core/url.js';
import { ChangeLog } from '../../util/change-log.js';
import { lazy } from '../../util/lazy.js';
import { AddressGuard, type AllowsAddress } from '../address-guard.js';
import { checkIdentities, checkUserAgent, type HttpClientOptions, type SessionOptions } from '../options.js';
import { identityOf } from './cookie.js';
import { CookieJar } from './cookie-jar.js';
import type { CookieChange } from './cookie-tracker.js';
import { environmentProxy } from './environment-proxy.js';
import { DEFAULT_USER_AGENT, type Identity } from './identity.js';
import { bypassesProxy } from './proxy-bypass.js';
import {
  parsePartKey,
  partKey,
  type SavedPart,
  type SavedParts,
  type SessionChange,
  WEB_STORAGE,
} from './saved-session.js';
import { type HttpCredentials, SiteCredentials } from './site-credentials.js';
import { loadStorageState, type OriginStorage } from './storage-state.js';

const DEFAULT_SESSION = 'default';

/** A client's options, with what only a BrowserClient can be told, through Playwright's. */
export interface ClientIdentity extends HttpClientOptions {
  proxyBypass?: string | undefined;
  httpCredentials?: HttpCredentials | HttpCredentials[] | undefined;
}

/** A session as its storageState left it. */
interface Start {
  digest: string | undefined;
  revision: number;
  origins: OriginStorage[];
}

/** One identity, the same in the browser and over plain HTTP. */
export class Session {
  readonly name: string;
  readonly options: SessionOptions;
  readonly jar: CookieJar;
  /** It serves one fetch only. */
  isIsolated = false;
  readonly credentials: SiteCredentials | undefined;
  /** The web storage that a page starts from. A login replaces it. */
  origins: OriginStorage[] = [];
  /** The client's and the session's, in lower case. A User-Agent among them is in `identity()` instead. */
  readonly headers: Readonly<HeaderMap>;
  readonly #publicHeaders: Readonly<HeaderMap>;
  readonly #headerOrigins: ReadonlySet<string>;
  readonly #userAgent: NonNullable<SessionOptions['userAgent']>;
  readonly #proxy: SessionOptions['proxy'];
  readonly #proxyBypass: string | undefined;
  readonly #allowsAddress: AllowsAddress | undefined;
  readonly #environmentProxy = lazy(environmentProxy);
  readonly #changes: ChangeLog;
  #start: Start | undefined;

  constructor(name: string, options: SessionOptions, client: ClientIdentity, changes: ChangeLog) {
    this.name = name;
    this.#changes = changes;
    this.jar = new CookieJar((host) => changes.note(partKey(name, host)));
    this.credentials = client.httpCredentials && new SiteCredentials(client.httpCredentials);
    this.options = options;
    this.headers = omitHeaders(mergeHeaders(client.headers, options.headers), (header) => header === 'user-agent');
    this.#publicHeaders = omitHeaders(this.headers, isCredential);
    this.#headerOrigins = new Set(client.headerOrigins?.map(originOf));
    this.#userAgent = userAgentOf(options) ?? userAgentOf(client) ?? DEFAULT_USER_AGENT;
    this.#proxy = options.proxy ?? client.proxy;
    this.#proxyBypass = client.proxyBypass;
    this.#allowsAddress = client.allowsAddress;
  }

  /** Loads `storageState`, once. Throws a SetupError for a bad one. */
  load(): Start {
    if (this.#start) return this.#start;
    const { storageState } = this.options;
    const state = storageState === undefined ? undefined : loadStorageState(storageState, this.name);
    if (state) {
      for (const cookie of state.cookies) this.jar.setFromBrowser(cookie);
      this.origins = state.origins;
    }
    this.#start = { digest: state?.digest, revision: this.jar.revision, origins: this.origins };
    return this.#start;
  }

  /** Each call moves a rotating user agent or proxy on by one. */
  identity(protocol: string): Identity {
    const userAgent = typeof this.#userAgent === 'function' ? checkUserAgent(this.#userAgent()) : this.#userAgent;
    const proxy = typeof this.#proxy === 'function' ? this.#proxy() : this.#proxy;
    return { userAgent, proxy, bypass: this.#proxyBypass, ...(!proxy && this.#environmentProxy()(protocol)) };
  }

  /** A proxy function is taken to give one, as asking it would move it on. */
  usesProxy(url: URL): boolean {
    const own = { proxy: this.#proxy, bypass: this.#proxyBypass };
    const { proxy, bypass } = own.proxy ? own : (this.#environmentProxy()(url.protocol) ?? own);
    return proxy !== undefined && !bypassesProxy(url, bypass);
  }

  guardFor({ context }: FetchOptions): AddressGuard | undefined {
    return AddressGuard.of(this.#allowsAddress, context?.networkLimit);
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

  /** The error for a response that looks logged out, or on which `isLoggedOut` throws. `advice` ends its message. */
  async logoutError(response: HttpResponse, advice: string): Promise<FetchError | undefined> {
    try {
      const isLoggedOut = await this.options.isLoggedOut?.(response);
      return isLoggedOut ? new FetchError('login', `Session "${this.name}" is logged out${advice}`) : undefined;
    } catch (cause) {
      return new FetchError('login', `"isLoggedOut" of session "${this.name}" threw: ${messageOf(cause)}`, { cause });
    }
  }

  shape(): unknown {
    const { login, isLoggedOut } = this.options;
    // The default holds our version, and an upgrade must not make every stored page stale.
    const userAgent = this.#userAgent === DEFAULT_USER_AGENT ? undefined : this.#userAgent;
    const settings = [userAgent, this.#proxy, login, isLoggedOut].map((setting) => String(setting ?? ''));
    return [this.name, this.headers, ...settings, this.load().digest ?? ''];
  }

  /** Goes on with web storage in which an app has renewed its tokens. */
  renewStorage(origins: OriginStorage[]): void {
    this.origins = origins;
    // Without a storageState, the next run logs in afresh.
    if (this.options.storageState) this.#changes.note(partKey(this.name, WEB_STORAGE));
  }

  save(host: string): SavedPart | undefined {
    const part = { name: this.name, startedFrom: this.load().digest, host, cookies: this.jar.toBrowser(host) };
    if (host === WEB_STORAGE) return { ...part, origins: this.origins };
    // An empty part says that the storageState's cookies have been deleted.
    return part.cookies.length > 0 || part.startedFrom ? part : undefined;
  }

  /** The newest source wins: what this process has gathered, then an edited storageState, then the saved parts. */
  restore(parts: SavedPart[]): void {
    const start = this.load();
    const isUnused = this.jar.revision === start.revision;
    for (const { startedFrom, host, cookies, origins } of parts) {
      if (startedFrom !== start.digest) continue;
      if (isUnused) for (const cookie of this.jar.toBrowser(host)) this.jar.apply({ cookie, isDeleted: true });
      if (origins && this.origins === start.origins) this.renewStorage(origins);
      const present = new Set(this.jar.toBrowser(host).map(identityOf));
      for (const cookie of cookies) if (!present.has(identityOf(cookie))) this.jar.setFromBrowser(cookie);
    }
  }

  /** Takes in another worker's cookie. Not after a `login` of our own, whose web storage belongs with its cookies. */
  adopt(change: CookieChange): void {
    if (this.options.login) return;
    this.load();
    this.jar.apply(change);
  }
}

export class Sessions {
  readonly #byName = new Map<string, Session>();
  readonly #isolated = new Map<string, Session>();
  readonly #options: ClientIdentity;
  readonly #changes = new ChangeLog();

  constructor(options: ClientIdentity) {
    checkIdentities(options);
    this.#options = { ...options };
    for (const [name, session] of Object.entries({ [DEFAULT_SESSION]: {}, ...options.sessions })) {
      this.#byName.set(name, new Session(name, session, options, this.#changes));
    }
  }

  get(name: string = DEFAULT_SESSION): Session {
    const session = this.#byName.get(name) ?? this.#isolated.get(name);
    if (!session) throw unknownName('session', name, [...this.#byName.keys()]);
    return session;
  }

  /** For an `isolated` fetch, `fetching` is given options that name a fresh copy of its session. */
  async isolate<T>(options: FetchOptions, fetching: (options: FetchOptions) => Promise<T>): Promise<T> {
    const original = this.get(options.session);
    const copy = new Session(original.name, original.options, this.#options, new ChangeLog());
    copy.isIsolated = true;
    const session = randomUUID();
    this.#isolated.set(session, copy);
    return fetching({ ...options, session, isolated: false }).finally(() => this.#isolated.delete(session));
  }

  all(): Session[] {
    return [...this.#byName.values()];
  }

  cookieRevision(): number {
    return this.#changes.revision;
  }

  saveCookies(since = 0): SavedParts {
    const saved: SavedParts = {};
    for (const key of this.#changes.since(since)) {
      const [session, host] = parsePartKey(key);
      saved[key] = this.get(session).save(host);
    }
    return saved;
  }

  /** Takes what `saveCookies` gave, or the `changes` that another worker has told. */
  restoreCookies(saved: Record<string, unknown>): void {
    const { changes = [], ...rest } = saved as { changes?: SessionChange[] };
    for (const change of changes) this.#byName.get(change.session)?.adopt(change);
    const parts = Object.values(rest as SavedParts).filter((part) => part !== undefined);
    if (parts.length === 0) return;
    for (const session of this.all()) session.restore(parts.filter(({ name }) => name === session.name));
  }
}

function userAgentOf({ headers, userAgent }: SessionOptions): SessionOptions['userAgent'] {
  return mergeHeaders(headers)['user-agent'] ?? userAgent;
}
