import { STATUS_CODES } from 'node:http';
import type { Client, FetchOptions } from '../core/contracts/client.js';
import { usageError } from '../core/errors.js';
import { normalise } from '../core/fingerprint.js';
import { type HeaderMap, mergeHeaders } from '../core/headers.js';
import type { Request } from '../core/request.js';
import { HttpResponse, noAnswer } from '../core/response.js';
import { urlProblem } from '../core/url.js';
import { stringifyJson } from '../util/json.js';
import { type FetchManyOptions, fetchMany } from './fetch-many.js';
import { withRetries } from './retrying.js';

/** Text and bytes are sent as they are, and any other object as JSON. */
export type FakeBody = string | Uint8Array | object;

/** What a `FakeClient` answers for one URL. */
export interface FakeAnswer {
  /** The HTTP status. @default 200 */
  status?: number;
  /** With an `etag` or `last-modified`, conditional requests get 304. */
  headers?: HeaderMap;
  /** Text, bytes, or an object to send as JSON. @default '' */
  body?: FakeBody;
}

/** A request that a `FakeClient` was given. */
export interface FakeRequest {
  /** As it was asked for. */
  url: string;
  /** In upper case. */
  method: string;
  /** By lower-case name. */
  headers: HeaderMap;
  /** Undefined when it had none. */
  body: string | Uint8Array | undefined;
}

/**
 * Answers from a table, for testing spiders with no network. Other URLs get 404.
 *
 * @example
 * ```ts
 * const client = new FakeClient({ 'https://shop.example/': '<h1>Kettle</h1>' });
 * const items = await new Shop({ client }).collect();
 * ```
 */
export class FakeClient implements Client {
  /** Every request so far, in order. */
  readonly requests: FakeRequest[] = [];
  readonly #answers = new Map<string, FakeAnswer>();

  constructor(routes: Record<string, FakeAnswer | FakeBody> = {}) {
    for (const [url, route] of Object.entries(routes)) {
      const problem = urlProblem(url);
      if (problem) throw usageError(`FakeClient: ${problem}`);
      this.#answers.set(normalise(url), isAnswer(route) ? route : { body: route });
    }
  }

  /** Answers from the table, and notes the request in `requests`. */
  async fetch(url: string, options: FetchOptions = {}): Promise<HttpResponse> {
    const problem = urlProblem(url);
    return problem ? noAnswer(url, 'invalid', problem) : withRetries(options, async () => this.#answer(url, options));
  }

  /** Fetches several URLs or requests at once. The responses keep their order. */
  fetchMany(urlsOrRequests: Iterable<string | URL | Request>, options?: FetchManyOptions): Promise<HttpResponse[]> {
    return fetchMany(this, urlsOrRequests, options);
  }

  /** It holds nothing, but can stand in for a real client in an `await using` block. */
  async [Symbol.asyncDispose](): Promise<void> {}

  #answer(url: string, options: FetchOptions): HttpResponse {
    const method = options.method?.toUpperCase() ?? (options.body === undefined ? 'GET' : 'POST');
    const sent = mergeHeaders(options.headers);
    this.requests.push({ url, method, headers: sent, body: options.body });

    const { status = 200, headers: given, body = '' } = this.#answers.get(normalise(url)) ?? { status: 404 };
    const isJson = typeof body !== 'string' && !(body instanceof Uint8Array);
    const headers = mergeHeaders(isJson ? { 'content-type': 'application/json' } : undefined, given);
    if (status === 200 && (method === 'GET' || method === 'HEAD') && isUnchanged(sent, headers)) {
      return new HttpResponse({ url, status: 304, statusText: STATUS_CODES[304], headers });
    }
    const content = method === 'HEAD' ? '' : isJson ? stringifyJson(body) : body;
    return new HttpResponse({ url, status, statusText: STATUS_CODES[status], headers, body: content });
  }
}

/** `{ status: 'ok' }` and `{ body: 'text', id: 7 }` are data, not answers. */
function isAnswer(route: FakeAnswer | FakeBody): route is FakeAnswer {
  if (typeof route !== 'object' || route === null || route instanceof Uint8Array) return false;
  const { status = 200, headers = {} } = route as FakeAnswer;
  const keys = Object.keys(route);
  const hasAnswerKeys = keys.length > 0 && keys.every((key) => ['status', 'headers', 'body'].includes(key));
  return hasAnswerKeys && typeof status === 'number' && typeof headers === 'object' && !Array.isArray(headers);
}

function isUnchanged(sent: HeaderMap, { etag, 'last-modified': lastModified }: HeaderMap): boolean {
  const opaque = (tag: string): string => tag.trim().replace(/^W\//, '');
  const tags = sent['if-none-match']?.split(',').map(opaque);
  if (tags) return tags.includes('*') || (etag !== undefined && tags.includes(opaque(etag)));
  return Date.parse(lastModified ?? '') <= Date.parse(sent['if-modified-since'] ?? '');
}
