import { BUILT_IN } from '../core/built-in.js';
import type { Client, ClientCapabilities, FetchOptions } from '../core/contracts/client.js';
import { FetchError, usageError } from '../core/errors.js';
import { checkOptions } from '../core/options.js';
import type { Request } from '../core/request.js';
import { HttpResponse, noAnswer } from '../core/response.js';
import { MAX_URL_LENGTH, originOf, urlProblem } from '../core/url.js';
import { addressesOf, isPrivateAddress } from './address-guard.js';
import { ClientUsage } from './client-usage.js';
import { type FetchManyOptions, fetchMany } from './fetch-many.js';
import { DEFAULT_TIMEOUT_MS, type HttpClientOptions, httpOptionShape } from './options.js';
import { withRetries } from './retrying.js';
import { type Session, Sessions } from './sessions/sessions.js';
import { Connections, type HopHandler } from './transport/connections.js';
import { cancellation, Deadline } from './transport/deadline.js';
import { visit } from './transport/visit.js';

const DEFAULT_MAX_BODY_SIZE = 100 * 1024 * 1024;

/**
 * Fetches over plain HTTP. A failure of the network or the server is a response with an `error`, never a throw.
 *
 * @example
 * ```ts
 * const client = new HttpClient({ timeout: 5000 });
 * const response = await client.fetch('https://shop.example/api/kettle');
 * await client.close();
 * ```
 */
export class HttpClient implements Client {
  /** @internal */
  static readonly [BUILT_IN]: boolean = true;
  /** @internal */
  readonly sessions: Sessions;
  /** @internal */
  readonly timeout: number;
  /** @internal */
  readonly maxBodySize: number;
  /** What a crawl can use beyond `fetch`. A client that wraps this one hands it on. */
  readonly crawlCapabilities: ClientCapabilities;
  /** @internal Stands between the client and the network, for the test fixtures. */
  hopHandler: HopHandler | undefined;
  /** @internal Set by the test fixtures while a crawl may not use the network, which a look-up would. */
  isOffline = false;
  readonly #options: HttpClientOptions;
  readonly #browserLogsIn: boolean;
  readonly #usage: ClientUsage;
  readonly #visits = new Set<Deadline>();
  #connections: Connections | undefined;

  constructor(options?: HttpClientOptions);
  /** @internal As a BrowserClient's fallback, whose options that client has checked. */
  constructor(options: HttpClientOptions, owner: { browserLogsIn: boolean; usage?: ClientUsage });
  constructor(options: HttpClientOptions = {}, owner?: { browserLogsIn: boolean; usage?: ClientUsage }) {
    const { browserLogsIn = false, usage } = owner ?? {};
    if (!browserLogsIn) checkOptions('HttpClient option', httpOptionShape, options);
    const sessions = new Sessions(options);
    const needsBrowser = browserLogsIn ? undefined : sessions.all().find((session) => session.options.login);
    if (needsBrowser) {
      throw usageError(
        `Session "${needsBrowser.name}" has a "login", which needs a BrowserClient. ` +
          'Use one, or give the session a "storageState".',
      );
    }
    this.#options = { ...options };
    this.#browserLogsIn = browserLogsIn;
    this.#usage = usage ?? new ClientUsage(options.keepAlive);
    this.sessions = sessions;
    this.timeout = options.timeout ?? DEFAULT_TIMEOUT_MS;
    this.maxBodySize = options.maxBodySize ?? DEFAULT_MAX_BODY_SIZE;
    const headerOrigins = options.headerOrigins?.map(originOf) ?? [];
    this.crawlCapabilities = {
      http: this,
      headerOrigins,
      shape: async () => ({ headerOrigins, sessions: sessions.all().map((session) => session.shape()) }),
      saveCookies: (since) => sessions.saveCookies(since),
      cookieRevision: () => sessions.cookieRevision(),
      restoreCookies: (saved) => sessions.restoreCookies(saved),
      looksUpNames: () => !this.isOffline,
      resolvesPrivately: (url, session) => resolvesPrivately(new URL(url), sessions, session),
      holdOpen: this.#usage.holdOpen,
    };
  }

  /** Fetches one URL, following its redirects. */
  fetch(url: string, options: FetchOptions = {}): Promise<HttpResponse> {
    const fetching = (given: FetchOptions): Promise<HttpResponse> => this.#fetch(url, given);
    return this.#usage.during(options, () =>
      options.isolated ? this.sessions.isolate(options, fetching) : fetching(options),
    );
  }

  /** Fetches several URLs or requests at once. The responses keep their order. */
  fetchMany(urlsOrRequests: Iterable<string | URL | Request>, options?: FetchManyOptions): Promise<HttpResponse[]> {
    return this.#usage.during(options, () => fetchMany(this, urlsOrRequests, options));
  }

  /** Cancels what is in flight and releases the sockets. Cookies stay, and the next fetch opens the client again. */
  async close(): Promise<void> {
    const connections = this.#connections;
    this.#connections = undefined;
    for (const deadline of this.#visits) deadline.stop(new FetchError('aborted', 'The client was closed.'));
    await connections?.close();
  }

  /** Closes it at the end of an `await using` block. */
  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  async #fetch(url: string, options: FetchOptions): Promise<HttpResponse> {
    const session = this.sessions.get(options.session);
    const href = String(url);
    const start = href.length > MAX_URL_LENGTH ? null : URL.parse(href);
    if (start?.protocol !== 'http:' && start?.protocol !== 'https:') {
      return noAnswer(href, 'invalid', urlProblem(href) as string);
    }
    session.load();
    const { maxRetries = this.#options.maxRetries, retryDelay = this.#options.retryDelay, signal } = options;
    return withRetries({ maxRetries, retryDelay, signal }, () => this.#attempt(start, options, session));
  }

  async #attempt(start: URL, options: FetchOptions, session: Session): Promise<HttpResponse> {
    const { context } = options;
    // Loading undici after the turn was taken would eat into the gap before the next request.
    this.#open();
    if (context?.takeTurn && !(await context.takeTurn())) {
      return new HttpResponse({ url: start.href, status: 0, error: cancellation() });
    }
    const maxBodySize = Math.min(this.maxBodySize, context?.maxBodySize ?? this.maxBodySize);
    const deadline = new Deadline(options.timeout ?? this.timeout, options.signal);
    this.#visits.add(deadline);
    let response: HttpResponse;
    try {
      response = await visit(start, options, { connections: this.#wire(), session, deadline, maxBodySize });
    } finally {
      deadline.release();
      this.#visits.delete(deadline);
    }
    const mayBeLoggedOut = session.options.isLoggedOut && !this.#browserLogsIn && !context?.auxiliary;
    if (!mayBeLoggedOut || response.error || response.status === 304) return response;
    const error = await session.logoutError(
      response,
      '. Renew its "storageState", or use a BrowserClient with "login".',
    );
    return error ? response.with({ error }) : response;
  }

  #wire(): Pick<Connections, 'send'> {
    const { hopHandler } = this;
    const connections = this.#open();
    if (!hopHandler) return connections;
    // A recording needs the body itself.
    return {
      send: (outgoing, options) =>
        hopHandler(outgoing, (passed) => connections.send(passed, { ...options, sink: undefined })),
    };
  }

  #open(): Connections {
    const { ignoreHTTPSErrors = false } = this.#options;
    this.#connections ??= new Connections({ timeout: this.timeout, ignoreHTTPSErrors });
    return this.#connections;
  }
}

/** An unknown session or name is left for the fetch to report. */
async function resolvesPrivately(url: URL, sessions: Sessions, session: string | undefined): Promise<boolean> {
  try {
    if (sessions.get(session).usesProxy(url)) return false;
    return (await addressesOf(url.hostname)).some(({ address }) => isPrivateAddress(address));
  } catch {
    return false;
  }
}
