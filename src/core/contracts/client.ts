import type { Page } from 'playwright';
import type { Action } from '../actions.js';
import type { Dependency } from '../evidence.js';
import type { HeaderMap } from '../headers.js';
import type { ReferrerPolicy } from '../referrer.js';
import type { Request } from '../request.js';
import type { HttpResponse } from '../response.js';
import type { Logger } from './logger.js';

/** What a client's `fetch` takes. Times are in milliseconds, and the client's own options fill the gaps. */
export interface FetchOptions {
  /** The HTTP method. @default 'GET', or 'POST' with a body */
  method?: string;
  /** Sent to the URL's origin and to `headerOrigins`, over the client's own. */
  headers?: HeaderMap;
  /** A request with a body is never rendered. */
  body?: string | Uint8Array;
  /** Further tries after a network error, a time-out, 408 or 5xx. */
  maxRetries?: number;
  /** The wait before each further try. */
  retryDelay?: number;
  /** For the whole visit, redirects and actions included. */
  timeout?: number;
  /** Aborting it ends the fetch with an error of kind `aborted`. */
  signal?: AbortSignal;
  /** `false` fetches over plain HTTP; `true` renders even where `render: 'auto'` would not. */
  render?: boolean;
  /** Run on the page after the client's own. */
  actions?: readonly Action[];
  /** One of the client's `sessions`. @default 'default' */
  session?: string;
  /** No cookies or storage come from other calls, or go to them. @default false */
  isolated?: boolean;
  /** Set by a crawl. A subclass or a wrapper passes it on with the other options. */
  context?: FetchContext;
}

/** What a crawl tells a client about one fetch. The built-in clients honour all of it. */
export interface FetchContext {
  /** The request that is being fetched, or whose page is being checked. */
  request?: Request;
  /** The spider's logger. */
  logger?: Logger;
  /** Awaited just before the request goes out, outside its time-out. On false, give up with kind `aborted`. */
  takeTurn?(): Promise<boolean>;
  /** Asked before each redirect hop, with the status that asks for it. On false, end with kind `refused`, without requesting it. */
  allowsHop?(url: string, status?: number): Promise<boolean>;
  /** Whether the client's and the session's secret headers, such as Authorization, may go to an origin. */
  allowsCredentials?(origin: string): boolean;
  /** The spider's own `headerOrigins`, which count beside the client's. */
  headerOrigins?: readonly string[];
  /** Set when checking a dependency: the client's and the session's headers belong to this origin, not the URL's. */
  pageOrigin?: string;
  /** Set when the page at `pageOrigin` made the request: it sends no cookies, or those that a browser would from there. */
  cookies?: 'omit' | 'include';
  /** The page that linked to this one. Each hop names it in `Referer`, as far as a browser would by default. */
  referrer?: string;
  /** @internal That page's own policy, where it allows less. */
  referrerPolicy?: ReferrerPolicy;
  /** robots.txt, a dependency check: never logs in, and `isLoggedOut` is not asked. */
  auxiliary?: boolean;
  /** Takes a file's body as it arrives. The response's own is then empty, and `timeout` counts from the latest bytes. */
  sink?: BodySink;
  /** A lower limit than the client's `maxBodySize`. */
  maxBodySize?: number;
  /** Render from clean storage, and note what the page loads in `response.renderReport`. */
  record?: boolean;
  /** @internal Set for a crawl that is kept to public addresses. */
  networkLimit?: NetworkLimit;
  /** @internal What the page's last render loaded. All of it was known to only read. */
  knownReads?: readonly Dependency[];
  /** The conditional headers are the crawl's own, so a changed page is still to be rendered. */
  revalidating?: boolean;
  /** The name of the callback that will read the page. */
  reader?: string;
  /** @internal Where the client may keep what it learns of the site. */
  notebook?: Notebook;
  /** @internal Leaves the page running once it has been read, until the next fetch, and hands it over. */
  keepPage?(open: OpenPage): void;
  /** @internal Gets the call that keeps the trace of a page which loaded well, should its callback then fail. */
  offerTrace?(keep: () => Promise<void>): void;
}

/** Forbids private addresses. */
export interface NetworkLimit {
  /** The same for limits that exempt the same hosts. */
  key: string;
  /** Whether a host name, or an address without brackets, is allowed wherever it leads. */
  exempts(host: string): boolean;
  onRefusal(message: string): void;
}

/** @internal What a client keeps from one run of a spider to the next. Losing it costs only time, so neither call fails. */
export interface Notebook {
  read<T>(key: string): Promise<T | undefined>;
  write(key: string, value: unknown): void;
}

/** @internal A page that is still running after its visit. */
export interface OpenPage {
  page: Page;
  /** Lets it settle, and reads it as it is now. */
  read(): Promise<HttpResponse>;
}

/** Where a file's bytes go. Either method may throw a `FetchError`, which ends the fetch. */
export interface BodySink {
  /** Called for each try. The size is 0 if the server has not stated it. */
  start(statedSize: number): void;
  /** Called with each piece, decompressed. */
  write(chunk: Buffer): void;
}

/** Anything with `fetch` can serve a spider. */
export interface Client {
  /** Fetches one URL. A failure should be a response with an `error`; a throw counts as one. */
  fetch(url: string, options?: FetchOptions): Promise<HttpResponse>;
  /** Releases what it holds. Called when the last crawl that uses it ends. */
  close?(): Promise<void>;
  /** What it offers a crawl beyond `fetch`. A wrapper hands on those of the client that it wraps. */
  readonly crawlCapabilities?: ClientCapabilities;
}

/** What a client offers a crawl beyond `fetch`. One that states these also calls `context.takeTurn` itself. */
export interface ClientCapabilities {
  /** The plain HTTP side, for dependency checks. */
  http: Client;
  /** Origins that may get the client's credentials, besides those of the start URLs. */
  headerOrigins: readonly string[];
  /** @internal It goes by samples, as under `render: 'auto'`, and wants a `notebook` with each fetch. */
  takesShortcuts?: boolean;
  /** The options that shape a response, to be hashed. Functions count by their source. */
  shape(): Promise<unknown>;
  /** The cookies as plain data, in parts by key: those changed `since` a revision, or all. An undefined part is gone. */
  saveCookies(since?: number): Record<string, unknown>;
  /** A number that grows whenever the cookies change. */
  cookieRevision(): number;
  /** Takes in what `saveCookies` gave. */
  restoreCookies(saved: Record<string, unknown>): void;
  /** @internal Whether it may look names up, to judge them by their addresses. */
  looksUpNames?(): boolean;
  /** @internal Whether the client would reach a URL's host at a private address. Behind a proxy it cannot tell. */
  resolvesPrivately?(url: string, session: string | undefined): Promise<boolean>;
  /** Called as a crawl begins. The call that it gives ends that use, and closes `client` once nobody else needs it. */
  holdOpen(client: Client): () => Promise<void>;
}
