import type { Logger } from '../core/contracts/logger.js';
import type { Outcome } from '../core/outcome.js';
import type { Request } from '../core/request.js';
import type { HttpResponse } from '../core/response.js';
import type { Stats } from '../core/stats.js';

/** Why a crawl sends a request. A `dependency` is a re-crawl's check of a rendered page's document, scripts or data. */
export type FetchPurpose = 'page' | 'robots' | 'sitemap' | 'dependency';

/** What a middleware can count on in the spider that it serves. */
export interface MiddlewareSpider {
  /** The spider's `name` setting. */
  readonly name: string;
  /** The spider's logger. */
  readonly logger: Logger;
  /** The live counts of this crawl. */
  readonly stats: Stats;
}

/** What a middleware's `fetch` is told besides the request. */
export interface MiddlewareContext {
  /** Why the crawl sends it. */
  readonly purpose: FetchPurpose;
  /** Aborts when the crawl is cancelled. */
  readonly signal: AbortSignal;
  /** The spider's logger. */
  readonly logger: Logger;
  /** The request before any middleware changed it, which is the one to log. */
  readonly original: Request;
  /** The spider that is crawling. */
  readonly spider: MiddlewareSpider;
}

/** Sends a request through the remaining middlewares and the client. A failure is a response with an `error`. */
export type NextFetch = (request: Request) => Promise<HttpResponse>;

/**
 * Your own step in a crawl's way to the network. List it in the spider's `middlewares`. Each method may be async.
 *
 * @example
 * ```ts
 * const keyed: Middleware = {
 *   name: 'keyed',
 *   fetch: (request, next) => next(request.replace({ headers: { ...request.headers, 'x-api-key': key } })),
 * };
 * ```
 */
export interface Middleware {
  /** Names it in messages. */
  readonly name: string;
  /** Changing it makes stored pages stale. */
  readonly version?: string | number;
  /** Called before the first request. A throw stops the crawl from starting. */
  open?(spider: MiddlewareSpider): unknown;
  /** Called once the crawl has ended, however it did, last in the list first. */
  close?(outcome: Outcome, spider: MiddlewareSpider): unknown;
  /** Called before a request is queued and de-duplicated. Returns it, another request, or `null` to drop it. */
  schedule?(request: Request): Request | null | Promise<Request | null>;
  /** Wraps every request that the crawl sends. It may change the request, answer it itself, or call `next` again. */
  fetch?(request: Request, next: NextFetch, context: MiddlewareContext): HttpResponse | Promise<HttpResponse>;
}
