import type { Client, FetchOptions } from '../core/contracts/client.js';
import { FetchError, isError, messageOf, SetupError } from '../core/errors.js';
import { mergeHeaders } from '../core/headers.js';
import { toOwnResponse } from '../core/own-response.js';
import { isRequest, Request } from '../core/request.js';
import { HttpResponse } from '../core/response.js';
import { fetchSafely } from '../core/safe-fetch.js';
import { originOf } from '../core/url.js';
import type { FetchPurpose, Middleware, MiddlewareContext } from './middleware.js';
import { Rewrite } from './rewrite.js';

/** A client whose every fetch passes through middlewares that have a `fetch`, outermost first. */
export function fetchChain(
  middlewares: readonly Middleware[],
  client: Client,
  given: Pick<MiddlewareContext, 'purpose' | 'spider' | 'logger'>,
): Client {
  async function fetch(url: string, firstOptions: FetchOptions = {}): Promise<HttpResponse> {
    const original = requestOf(url, firstOptions, given.purpose);
    const purpose = original.lineage.role === 'sitemap' ? 'sitemap' : given.purpose;
    const context = { ...given, purpose, original, signal: firstOptions.signal ?? new AbortController().signal };
    /** The innermost middleware from which each error came. */
    const throwers = new Map<unknown, string>();

    /** Each middleware gets its answer in terms of the request that it was given. */
    async function pass(index: number, request: Request, options: FetchOptions): Promise<HttpResponse> {
      const middleware = middlewares[index];
      if (!middleware) {
        if (isThirdParty(original.url, firstOptions, client)) return fetchSafely(client, original.url, firstOptions);
        const { method, headers, body, timeout, render, actions, session } = request;
        const sent = { ...options, method, headers: mergeHeaders(headers), body, timeout, render, actions, session };
        return fetchSafely(client, request.url, sent);
      }
      const next = async (sent: Request): Promise<HttpResponse> => {
        if (!isRequest(sent)) throw new TypeError('next() needs a Request. Make a changed one with request.replace().');
        if (sent === request) return pass(index + 1, sent, options);
        const rewrite = new Rewrite(request, sent);
        const rewritten = { ...options, context: options.context && rewrite.contextFor(options.context) };
        return rewrite.undoIn(await pass(index + 1, sent, rewritten));
      };
      try {
        return toOwnResponse(await middleware.fetch?.(request, next, context), request.url);
      } catch (error) {
        if (!throwers.has(error)) throwers.set(error, middleware.name);
        throw error;
      }
    }

    return pass(0, original, firstOptions).catch((cause) => {
      if (isError(cause, SetupError)) throw cause;
      const message = `The middleware "${throwers.get(cause)}" threw: ${messageOf(cause)}`;
      const error = cause instanceof FetchError ? cause : new FetchError('client', message, { cause });
      return new HttpResponse({ url, status: 0, error });
    });
  }
  return { crawlCapabilities: client.crawlCapabilities, fetch };
}

/** A page's requests to other origins never carried what a middleware adds, so nor do ours on its behalf. */
function isThirdParty(url: string, { context }: FetchOptions, client: Client): boolean {
  const origin = originOf(url);
  if (context?.pageOrigin === undefined || context.pageOrigin === origin) return false;
  const listed = [...(context.headerOrigins ?? []), ...(client.crawlCapabilities?.headerOrigins ?? [])];
  return !listed.some((other) => originOf(other) === origin);
}

/** A check has its page's `meta`, so that a middleware can treat the two alike. */
function requestOf(url: string, options: FetchOptions, purpose: FetchPurpose): Request {
  const page = options.context?.request;
  const { method, headers, body, timeout, render, actions, session } = options;
  const inherited = purpose === 'page' ? page : { meta: page?.meta };
  const sent = { ...inherited, method, headers, body, timeout, render, actions, session };
  return new Request(url, sent, page?.lineage ?? { depth: 0 });
}
