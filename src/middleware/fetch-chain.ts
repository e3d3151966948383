import type { Client, ClientCapabilities, FetchOptions } from '../core/contracts/client.js';
import type { Logger } from '../core/contracts/logger.js';
import { FetchError, isError, messageOf, SetupError } from '../core/errors.js';
import { mergeHeaders } from '../core/headers.js';
import { toOwnResponse } from '../core/own-response.js';
import { isRequest, Request } from '../core/request.js';
import { HttpResponse } from '../core/response.js';
import { fetchSafely } from '../core/safe-fetch.js';
import { originOf } from '../core/url.js';
import type { FetchPurpose, Middleware, MiddlewareContext, MiddlewareSpider } from './middleware.js';
import { Rewrite } from './rewrite.js';

export interface FetchChainParts {
  /** Those that have a `fetch`, outermost first. */
  middlewares: readonly Middleware[];
  client: Client;
  purpose: FetchPurpose;
  spider: MiddlewareSpider;
  logger: Logger;
}

/** One fetch on its way through the middlewares. */
interface Passage {
  options: FetchOptions;
  context: MiddlewareContext;
  /** The innermost middleware from which each error came. */
  throwers: Map<unknown, string>;
}

/** A client whose every fetch passes through the user's middlewares. */
export class FetchChain implements Client {
  readonly crawlCapabilities: ClientCapabilities | undefined;
  readonly #parts: FetchChainParts;

  constructor(parts: FetchChainParts) {
    this.#parts = parts;
    this.crawlCapabilities = parts.client.crawlCapabilities;
  }

  async fetch(url: string, options: FetchOptions = {}): Promise<HttpResponse> {
    const { spider, logger } = this.#parts;
    const original = requestOf(url, options, this.#parts.purpose);
    const purpose = original.lineage.role === 'sitemap' ? 'sitemap' : this.#parts.purpose;
    const signal = options.signal ?? new AbortController().signal;
    const passage: Passage = { options, context: { purpose, signal, logger, original, spider }, throwers: new Map() };
    try {
      return await this.#pass(0, original, options, passage);
    } catch (cause) {
      if (isError(cause, SetupError)) throw cause;
      const message = `The middleware "${passage.throwers.get(cause)}" threw: ${messageOf(cause)}`;
      const error = cause instanceof FetchError ? cause : new FetchError('client', message, { cause });
      return new HttpResponse({ url, status: 0, error });
    }
  }

  /** Each middleware gets its answer in terms of the request that it was given. */
  async #pass(index: number, request: Request, options: FetchOptions, passage: Passage): Promise<HttpResponse> {
    const middleware = this.#parts.middlewares[index];
    if (!middleware) return this.#send(request, options, passage);
    const next = async (sent: Request): Promise<HttpResponse> => {
      if (!isRequest(sent)) throw new TypeError('next() needs a Request. Make a changed one with request.replace().');
      if (sent === request) return this.#pass(index + 1, sent, options, passage);
      const rewrite = new Rewrite(request, sent);
      const context = options.context && rewrite.contextFor(options.context);
      return rewrite.undoIn(await this.#pass(index + 1, sent, { ...options, context }, passage));
    };
    try {
      return toOwnResponse(await middleware.fetch?.(request, next, passage.context), request.url);
    } catch (error) {
      if (!passage.throwers.has(error)) passage.throwers.set(error, middleware.name);
      throw error;
    }
  }

  #send(request: Request, options: FetchOptions, passage: Passage): Promise<HttpResponse> {
    const { client } = this.#parts;
    const { original } = passage.context;
    if (this.#isThirdParty(original.url, passage.options)) return fetchSafely(client, original.url, passage.options);
    const { url, method, headers, body, timeout, render, actions, session } = request;
    const sent = { ...options, method, headers: mergeHeaders(headers), body, timeout, render, actions, session };
    return fetchSafely(client, url, sent);
  }

  /** A page's requests to other origins never carried what a middleware adds, so nor do ours on its behalf. */
  #isThirdParty(url: string, { context }: FetchOptions): boolean {
    const origin = originOf(url);
    if (context?.pageOrigin === undefined || context.pageOrigin === origin) return false;
    const listed = [...(context.headerOrigins ?? []), ...(this.crawlCapabilities?.headerOrigins ?? [])];
    return !listed.some((other) => originOf(other) === origin);
  }
}

/** A check has its page's `meta`, so that a middleware can treat the two alike. */
function requestOf(url: string, options: FetchOptions, purpose: FetchPurpose): Request {
  const page = options.context?.request;
  const { method, headers, body, timeout, render, actions, session } = options;
  const inherited = purpose === 'page' ? page : { meta: page?.meta };
  const sent = { ...inherited, method, headers, body, timeout, render, actions, session };
  return new Request(url, sent, page?.lineage ?? { depth: 0 });
}
