import type { Dependency } from '../../core/evidence.js';
import { digest } from '../../core/fingerprint.js';
import { omitHeaders } from '../../core/headers.js';
import { stableDigest } from '../../core/stable-digest.js';
import { kindOfUrl } from '../../core/url.js';
import { withoutCacheBusters } from './dated-url.js';

/** Headers that say who asks or which request this is, never what is wanted. */
const INCIDENTAL_HEADER = /^referer$|trace|baggage|request-?id|correlation|[cx]srf|^authorization$/;

/** Equal for two requests that ask for the same thing. */
export function requestKeyOf(
  { method, url, headers, body }: Dependency,
  plainUrl = (href: string): string => href,
): string {
  const wanted = omitHeaders(headers, (name) => INCIDENTAL_HEADER.test(name));
  return stableDigest([method, withoutCacheBusters(plainUrl(url)), wanted, body]);
}

/** Equal for the requests that one line of an app's code is likely to make, for one page or another. */
export function kindOfRequest({ method, url, body }: Dependency): string {
  const hasId = /\d[^/]*$/.test(new URL(url).pathname);
  // The names in a body tell one GraphQL operation from another. Its other values are those of one page.
  const names =
    body &&
    Buffer.from(body)
      .toString()
      .match(/"(operationName|sha256Hash)":\s*"\w+"|"\w+"(?=\s*:)|\b\w+\(/g);
  return `${method} ${kindOfUrl(url)}${hasId ? ' by id' : ''}${names ? ` ${digest(names.join())}` : ''}`;
}
