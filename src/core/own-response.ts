import { Content } from '../extract/index.js';
import type { ReadObserver } from './contracts/render-report.js';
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
  const { url, error, frames, captured, observer } = init;
  return new HttpResponse({
    ...init,
    error: error && new FetchError(error.kind, error.message, { cause: error.cause }),
    frames: frames?.map((frame) => toOwnResponse(frame, url)),
    captured: captured?.map((data) => toOwnResponse(data, url)),
    observer: observer && acrossCopies(observer),
  });
}

const ownContents = new WeakMap<Content, Content>();

function toOwnContent(other: Content): Content {
  const content = ownContents.get(other) ?? new Content(other.source);
  ownContents.set(other, content);
  return content;
}

/** The other copy will try our queries on its own documents. */
function acrossCopies(observer: ReadObserver): ReadObserver {
  return {
    ...observer,
    onQuery: (trace) =>
      observer.onQuery({
        ...trace,
        holdsFor: (other) => trace.holdsFor(toOwnContent(other)),
        isFoundIn: (other) => trace.isFoundIn(toOwnContent(other)),
      }),
  };
}
