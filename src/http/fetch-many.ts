import pLimit from 'p-limit';
import type { Client, FetchOptions } from '../core/contracts/client.js';
import { usageError } from '../core/errors.js';
import { mergeHeaders } from '../core/headers.js';
import { checkOptions, count, headerMap, milliseconds, positiveCount, z } from '../core/options.js';
import { actionList, isRequest, type Request } from '../core/request.js';
import type { HttpResponse } from '../core/response.js';
import { pause } from './transport/deadline.js';

/** What `fetchMany` takes. A request's own options win over these. */
export interface FetchManyOptions extends FetchOptions {
  /** Requests in flight. @default 8 */
  concurrency?: number;
  /** Least time between request starts. @default 0 */
  requestDelay?: number;
}

const optionShape = {
  concurrency: positiveCount,
  requestDelay: milliseconds,
  method: z.string(),
  headers: headerMap,
  body: z.union([z.string(), z.instanceof(Uint8Array)], 'expected a string or bytes'),
  maxRetries: count,
  retryDelay: milliseconds,
  timeout: milliseconds.positive(),
  signal: z.instanceof(AbortSignal),
  render: z.boolean(),
  actions: actionList,
  session: z.string(),
  isolated: z.boolean(),
  context: z.unknown(),
};

/** Responses in the order of the requests. A request's own options win over those given here. */
export async function fetchMany(
  client: Client,
  urlsOrRequests: Iterable<string | URL | Request>,
  options: FetchManyOptions = {},
): Promise<HttpResponse[]> {
  if (typeof urlsOrRequests !== 'object' || !urlsOrRequests?.[Symbol.iterator]) {
    throw usageError('fetchMany() needs an array of URLs or requests. For one URL, use fetch().');
  }
  checkOptions('fetchMany option', optionShape, options);
  const { concurrency = 8, requestDelay = 0, ...shared } = options;
  const limit = pLimit(concurrency);
  let lastStart = Promise.resolve(Number.NEGATIVE_INFINITY);

  const fetchOne = async (target: string | URL | Request): Promise<HttpResponse> => {
    lastStart = lastStart.then(async (startedAt) => {
      await pause(Math.ceil(startedAt + requestDelay - performance.now()), shared.signal);
      return performance.now();
    });
    await lastStart;
    if (isRequest(target)) return client.fetch(target.url, optionsOf(target, shared));
    return client.fetch(target instanceof URL ? target.href : target, shared);
  };
  try {
    return await Promise.all(Array.from(urlsOrRequests, (target) => limit(fetchOne, target)));
  } finally {
    // After a throw, nobody is left to receive the rest.
    limit.clearQueue();
  }
}

function optionsOf(request: Request, shared: FetchOptions): FetchOptions {
  return {
    ...shared,
    method: request.method,
    headers: mergeHeaders(shared.headers, request.headers),
    body: request.body,
    maxRetries: request.maxRetries ?? shared.maxRetries,
    retryDelay: request.retryDelay ?? shared.retryDelay,
    timeout: request.timeout ?? shared.timeout,
    render: request.render ?? shared.render,
    actions: [...(shared.actions ?? []), ...request.actions],
    session: request.session ?? shared.session,
  };
}
