import { FetchError } from './errors.js';
import { HttpResponse, type HttpResponseInit } from './response.js';

/**
 * What a user's `fetch` gave, as this package's HttpResponse. It may be a look-alike, or come from another installed
 * copy of the package, whose objects cannot reach the private members of ours.
 */
export function toOwnResponse(answer: unknown, url: string): HttpResponse {
  if (answer instanceof HttpResponse) return answer;
  const other = answer as Partial<HttpResponse> | undefined;
  // Asked first, since a look at `text` would count as the callback reading it.
  if (other?.toInit) return fromOtherCopy(other.toInit());
  if (typeof other?.status !== 'number' || typeof other.text === 'function')
    throw new TypeError('fetch() must give an HttpResponse.');
  return new HttpResponse({ url, body: other.text, ...other, status: other.status });
}

function fromOtherCopy(init: HttpResponseInit): HttpResponse {
  const { url, error, frames, captured } = init;
  return new HttpResponse({
    ...init,
    error: error && new FetchError(error.kind, error.message, { cause: error.cause }),
    frames: frames?.map((frame) => toOwnResponse(frame, url)),
    captured: captured?.map((data) => toOwnResponse(data, url)),
  });
}
