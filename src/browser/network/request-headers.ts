import { FetchError, messageOf } from '../../core/errors.js';
import { type HeaderMap, mergeCookies } from '../../core/headers.js';
import { originOf } from '../../core/url.js';
import { type HeaderEntry, headersOf, type Paused } from './paused-response.js';

/** A paused request's headers with ours laid over them, for this hop alone. Undefined when there is nothing to add. */
export function withHeaders(
  request: { url: string; headers: HeaderMap },
  extras: HeaderMap,
): HeaderEntry[] | undefined {
  const added = Object.entries(extras).filter(([name, value]) => !isBrowsersToSet(name, value, request.url));
  if (added.length === 0) return undefined;
  const headers = new Map(
    Object.entries(request.headers).map(([name, value]) => [name.toLowerCase(), { name, value }]),
  );
  // The browser adds its cookies later, and more surely: this list lacks the partitioned ones.
  const stored = headers.get('cookie')?.value ?? '';
  headers.delete('cookie');
  for (const [name, value] of added) {
    headers.set(name, { name, value: name === 'cookie' ? mergeCookies(value, stored) : value });
  }
  return [...headers.values()];
}

function isBrowsersToSet(name: string, value: string, url: string): boolean {
  return name === 'content-length' || (name === 'host' && value === new URL(url).host);
}

/** The error for a request that Chromium would not continue because of a header, if that was the cause. */
export function headerRefusal(cause: unknown): FetchError | undefined {
  const [refusal, name] = /(?:Unsafe|Invalid) header\b(?:: (\S+))?/.exec(messageOf(cause)) ?? [];
  if (!refusal) return undefined;
  const header = name ? `the header "${name}"` : 'one of the headers';
  return new FetchError('invalid', `Chromium refuses to send ${header}. Leave it out, or fetch with "render: false".`);
}

/**
 * Chromium hands a `Referer` that we set on to every hop, whole. So a redirect to another origin is answered again with
 * the linking page's policy named. Undefined for any other answer.
 */
export function redirectUnderPolicy(
  paused: Paused,
  policy = 'strict-origin-when-cross-origin',
): { requestId: string; responseCode: number; responseHeaders: HeaderEntry[]; body: string } | undefined {
  const { requestId, request, responseStatusCode: responseCode = 0, responseHeaders = [] } = paused;
  const location = responseCode >= 300 && responseCode < 400 && headersOf(paused).location;
  if (!location || URL.parse(location, request.url)?.origin === originOf(request.url)) return undefined;
  // The last policy that the browser knows counts, so the site's own still wins.
  return {
    requestId,
    responseCode,
    responseHeaders: [{ name: 'referrer-policy', value: policy }, ...responseHeaders],
    body: '',
  };
}
