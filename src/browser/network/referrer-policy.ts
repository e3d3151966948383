import { originOf } from '../../core/url.js';
import { headersOf, type Paused } from './paused-response.js';
import type { HeaderEntry } from './request-headers.js';

const DEFAULT_POLICY = { name: 'referrer-policy', value: 'strict-origin-when-cross-origin' };

/**
 * Chromium hands a `Referer` that we set on to every hop, whole. So a redirect to another origin is answered again with
 * the default policy named. Undefined for any other answer.
 */
export function redirectUnderPolicy(
  paused: Paused,
): { requestId: string; responseCode: number; responseHeaders: HeaderEntry[]; body: string } | undefined {
  const { requestId, request, responseStatusCode: responseCode = 0, responseHeaders = [] } = paused;
  const location = responseCode >= 300 && responseCode < 400 && headersOf(paused).location;
  if (!location || URL.parse(location, request.url)?.origin === originOf(request.url)) return undefined;
  // The last policy that the browser knows counts, so the site's own still wins.
  return { requestId, responseCode, responseHeaders: [DEFAULT_POLICY, ...responseHeaders], body: '' };
}
