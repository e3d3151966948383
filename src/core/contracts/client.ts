import type { Action } from '../actions.js';
import type { HeaderMap } from '../headers.js';
import type { HttpResponse } from '../response.js';
import type { Logger } from './logger.js';

export interface FetchOptions {
  method?: string;
  headers?: HeaderMap;
  body?: string | Uint8Array;
  /** Further tries after a network error, a time-out, 408 or 5xx. */
  maxRetries?: number;
  retryDelay?: number;
  /** For the whole visit, redirects and actions included. */
  timeout?: number;
  signal?: AbortSignal;
  /** `false` fetches over plain HTTP; `true` renders even where `render: 'auto'` would not. */
  render?: boolean;
  actions?: readonly Action[];
  session?: string;
  /** @internal Rides along when a subclass or a wrapper passes its options on. */
  crawl?: CrawlContext;
}

/** @internal What a crawl tells a built-in client about one fetch. */
export interface CrawlContext {
  logger?: Logger;
  /** Awaited just before the request goes out, outside its time-out. On false, give up with kind `aborted`. */
  takeTurn?(): Promise<boolean>;
  /** Asked before each redirect hop. On false, end with kind `refused`, without requesting it. */
  allowsHop?(url: string): Promise<boolean>;
  /** Whether the client's and the session's Authorization and Cookie headers may go to an origin. */
  allowsCredentials?(origin: string): boolean;
  /** The spider's own `headerOrigins`, which count beside the client's. */
  headerOrigins?: readonly string[];
  /** Set when checking a dependency: the client's and the session's headers belong to this origin, not the URL's. */
  pageOrigin?: string;
  /** robots.txt, a dependency check: never logs in, and `isLoggedOut` is not asked. */
  auxiliary?: boolean;
  /** A lower limit than the client's `maxBodySize`. */
  maxBodySize?: number;
  /** Render from clean storage, and note what the page loads in `response.evidence`. */
  record?: boolean;
  /** The conditional headers are the crawl's own, so a changed page is still to be rendered. */
  revalidating?: boolean;
  /** The name of the callback that will read the page. */
  reader?: string;
}

/** Anything with `fetch` can serve a spider. */
export interface Client {
  fetch(url: string, options?: FetchOptions): Promise<HttpResponse>;
  close?(): Promise<void>;
}

/** @internal What the built-in clients offer a crawl beyond `fetch`. They also call `crawl.takeTurn` themselves. */
export interface CrawlSupport {
  /** The plain HTTP side, for dependency checks. */
  http: Client;
  headerOrigins: readonly string[];
  /** The options that shape a response, to be hashed. Functions count by their source. */
  shape(): Promise<unknown>;
  /** Every session's cookies as plain data, and a number that grows whenever they change. */
  saveCookies(): unknown;
  cookieRevision(): number;
  restoreCookies(saved: unknown): void;
}

/** @internal */
export const CRAWL_SUPPORT: unique symbol = Symbol.for('reprise.crawlSupport');

/** @internal */
export function crawlSupportOf(client: Client): CrawlSupport | undefined {
  return (client as { [CRAWL_SUPPORT]?: CrawlSupport })[CRAWL_SUPPORT];
}
