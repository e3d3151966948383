import { originOf } from '../../core/url.js';
import { headersOf, type Paused } from './paused-response.js';
import type { HeaderEntry } from './request-headers.js';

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
