import { BUILT_IN } from '../core/built-in.js';
import type { Client, ClientCapabilities, FetchOptions } from '../core/contracts/client.js';
import type { Dependency } from '../core/evidence.js';
import { hasConditionalHeaders, isConditional, omitHeaders } from '../core/headers.js';
import { checkOptions } from '../core/options.js';
import { actionList, type Request } from '../core/request.js';
import { HttpResponse, isHtml, noAnswer } from '../core/response.js';
import { fetchDependency } from '../core/safe-fetch.js';
import { urlProblem } from '../core/url.js';
import { ClientUsage } from '../http/client-usage.js';
import { type FetchManyOptions, fetchMany } from '../http/fetch-many.js';
import { HttpClient } from '../http/http-client.js';
import { withRetries } from '../http/retrying.js';
import type { Session } from '../http/sessions/sessions.js';
import type { Move } from './adaptive/router-shortcut.js';
import type { Shortcuts } from './adaptive/shortcuts.js';
import { ignoreFailure } from './chromium/timeout.js';
import { closedClient, type Job, NOT_A_PAGE, onlyWait, withoutCredentials } from './job.js';
import { type BrowserClientOptions, browserOptionShape, checkConnect, httpOptionsOf, idleTimeOf } from './options.js';
import type { Renderer } from './pool/renderer.js';
import { Login } from './sessions/login.js';

/** Such a URL is tried over plain HTTP first, which spares a browser and a second request. */
const FILE_ENDING = /\.(json|xml|rss|atom|txt|csv|pdf|zip|gz|docx?|xlsx?|png|jpe?g|gif|webp|svg|mp[34])$/i;

/**
 * Renders pages on a pool of browser contexts. The browser starts when it is first needed.
 *
 * @example
 * ```ts
 * const client = new BrowserClient({ actions: [waitFor('.price')] });
 * const response = await client.fetch('https://shop.example/kettle');
 * await client.close();
 * ```
 */
export class BrowserClient implements Client {
  /** Carries what a browser cannot or need not send, with the same cookies, headers, user agent and proxy. */
  readonly fallback: HttpClient;
  /** @internal */
  static readonly [BUILT_IN]: boolean = true;
  /** What a crawl can use beyond `fetch`. A client that wraps this one hands it on. */
  readonly crawlCapabilities: ClientCapabilities;
  #options: BrowserClientOptions;
  #logins = new WeakMap<Session, Login>();
  readonly #usage: ClientUsage;
  #closings = 0;
  /** Of a fork, the client whose browser it uses. */
  #parent: BrowserClient | undefined;
  #renderer: Promise<Renderer> | undefined;
  #shortcuts: Promise<Shortcuts> | undefined;

  constructor(options: BrowserClientOptions = {}) {
    checkOptions('BrowserClient option', browserOptionShape, options);
    checkConnect(options);
    this.#options = { ...options };
    this.#usage = new ClientUsage(idleTimeOf(options), () => this.#closeBrowser().catch(ignoreFailure));
    this.fallback = new HttpClient(httpOptionsOf(options), { browserLogsIn: true, usage: this.#usage });
    const http = this.fallback.crawlCapabilities;
    const { actions, beforeActions, block, capture, ignoreRequests, readOnlyPosts, render, contextOptions } = options;
    const shape = { actions, beforeActions, block, capture, ignoreRequests, readOnlyPosts, render, contextOptions };
    this.crawlCapabilities = {
      ...http,
      takesShortcuts: render === 'auto',
      shape: async () => [await http.shape(), shape],
    };
  }

  /** Override it to add waits: pass the options on, with more `actions`. */
  fetch(url: string, options: FetchOptions = {}): Promise<HttpResponse> {
    const fetching = (given: FetchOptions): Promise<HttpResponse> =>
      this.#parent ? this.#parent.#usage.during(undefined, () => this.#fetch(url, given)) : this.#fetch(url, given);
    return this.#usage.during(options, () =>
      options.isolated ? this.fallback.sessions.isolate(options, fetching) : fetching(options),
    );
  }

  /** Fetches several URLs or requests at once. The responses keep their order. */
  fetchMany(urlsOrRequests: Iterable<string | URL | Request>, options?: FetchManyOptions): Promise<HttpResponse[]> {
    return this.#usage.during(options, () => fetchMany(this, urlsOrRequests, options));
  }

  /** A client in this one's browser, with its options, but with cookies and storage of its own. Closing it leaves the browser open. */
  fork(options: Pick<BrowserClientOptions, 'actions' | 'headers' | 'sessions' | 'timeout'> = {}): BrowserClient {
    const { actions, headers, sessions, timeout } = browserOptionShape;
    checkOptions('fork option', { actions, headers, sessions, timeout }, options);
    const fork = new BrowserClient({ ...this.#options, keepAlive: undefined, ...options });
    fork.#parent = this.#parent ?? this;
    return fork;
  }

  /** Releases the browser and the sockets. Cookies stay, and the next fetch opens the client again. */
  async close(): Promise<void> {
    this.#closings++;
    this.#shortcuts = undefined;
    this.#logins = new WeakMap();
    await this.#usage.during(undefined, () => Promise.all([this.fallback.close(), this.#closeBrowser()]));
  }

  /** Closes it at the end of an `await using` block. */
  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  /** @internal Lays options over the client's own while it is closed. Gives the call that takes them off again. */
  overlayOptions(changes: (own: BrowserClientOptions) => BrowserClientOptions): () => void {
    const own = this.#options;
    this.#options = { ...own, ...changes(own) };
    return () => {
      this.#options = own;
      this.#closeBrowser().catch(ignoreFailure);
    };
  }

  async #fetch(url: string, options: FetchOptions): Promise<HttpResponse> {
    checkOptions('fetch option', { actions: actionList }, { actions: options.actions });
    const session = this.fallback.sessions.get(options.session);
    const problem = urlProblem(String(url));
    if (problem) return noAnswer(String(url), 'invalid', problem);
    session.load();
    const job: Job = {
      ...withoutCredentials(String(url), { ...options, maxRetries: 0 }),
      session,
      closings: this.#closings,
      actions: [...(this.#options.actions ?? []), ...(options.actions ?? [])],
      timeout: options.timeout ?? this.fallback.timeout,
      maxBodySize: this.fallback.maxBodySize,
    };
    const { maxRetries = this.#options.maxRetries, retryDelay = this.#options.retryDelay, signal } = options;
    return withRetries({ maxRetries, retryDelay, signal }, () => this.#fetchLoggedIn(job));
  }

  #fetchLoggedIn(job: Job): Promise<HttpResponse> {
    const { session, options } = job;
    const hasLogin = session.options.login ?? session.options.isLoggedOut;
    if (!hasLogin || options.context?.auxiliary) return this.#route(job);
    const logIn = async (): ReturnType<Renderer['logIn']> =>
      this.#isOrphaned(job) ? closedClient() : (await this.#openRenderer()).logIn(job);
    const login = this.#logins.get(session) ?? new Login(session);
    this.#logins.set(session, login);
    return login.fetch(job, () => this.#route(job), logIn);
  }

  /** Chooses between the browser and plain HTTP. */
  async #route(job: Job): Promise<HttpResponse> {
    const { url, options } = job;
    const { method = 'GET', body, render, headers, context } = options;
    const isConditionalGet = hasConditionalHeaders(headers);
    const isPlainOnly = render === false || method.toUpperCase() !== 'GET' || body !== undefined;
    if (isPlainOnly || (isConditionalGet && !context?.revalidating)) return this.fallback.fetch(url, options);
    if (!isConditionalGet && (render === true || !FILE_ENDING.test(new URL(url).pathname)))
      return this.#renderIfNeeded(job);

    const first = await this.fallback.fetch(url, options);
    if (!first.isSuccess || !isHtml(first.headers['content-type'])) return first;
    const unconditional = { ...options, headers: omitHeaders(headers ?? {}, isConditional) };
    return this.#renderIfNeeded({ ...job, options: unconditional }, first);
  }

  async #renderIfNeeded(job: Job, first?: HttpResponse): Promise<HttpResponse> {
    const { render, navigation, isolation, beforeActions = [], capture = [] } = this.#options;
    const { context, isolated } = job.options;
    const plain = (): Promise<HttpResponse> => this.fallback.fetch(job.url, job.options);
    const inBrowser = async (given: Job, move?: Move): Promise<HttpResponse> => {
      if (this.#isOrphaned(job)) return new HttpResponse({ url: job.url, status: 0, error: closedClient() });
      const rendered = await (await this.#openRenderer()).render(given, move);
      return rendered === NOT_A_PAGE ? plain() : rendered;
    };
    const ask = (request: Dependency): Promise<HttpResponse> => fetchDependency(this.fallback, request, job);
    const ways = { first, plain, ask, render: inBrowser, keepsTabs: isolation !== 'request' && !isolated };
    // A router's memory can hide the requests that `capture` wants.
    if (beforeActions.length + capture.length > 0) return inBrowser(job);
    const isAuto = render === 'auto' && job.options.render !== true && job.actions.length === 0;
    if (isAuto && context?.reader !== undefined)
      return (await this.#openShortcuts()).cheapest(job, ways, context.reader);
    // A move may have to be repeated as a full load, which only waits can bear.
    const isSoft = navigation === 'soft' && ways.keepsTabs && onlyWait(job.actions) && !context?.record;
    return isSoft ? (await this.#openShortcuts()).routed(job, ways) : inBrowser(job);
  }

  #openShortcuts(): Promise<Shortcuts> {
    this.#shortcuts ??= import('./adaptive/shortcuts.js').then(({ Shortcuts }) => new Shortcuts());
    return this.#shortcuts;
  }

  /** A browser that was started for a fetch from before `close()` would keep the process alive. */
  #isOrphaned(job: Job): boolean {
    return job.closings !== this.#closings;
  }

  async #closeBrowser(): Promise<void> {
    // The pool gives up a context whose session's storage has been replaced, so a fork leaves no idle tabs for long.
    if (this.#parent) for (const session of this.fallback.sessions.all()) session.origins = [...session.origins];
    const renderer = this.#renderer;
    this.#renderer = undefined;
    await (await renderer)?.close();
  }

  #openRenderer(): Promise<Renderer> {
    if (this.#parent) return this.#parent.#openRenderer();
    const options = this.#options;
    this.#renderer ??= import('./pool/renderer.js').then(({ Renderer }) => new Renderer(options));
    return this.#renderer;
  }
}
