import type { FetchOptions } from '../../core/contracts/client.js';
import { type HeaderMap, isConditional, mergeCookies } from '../../core/headers.js';
import { refererFor } from '../../core/referrer.js';
import { originOf } from '../../core/url.js';
import { DEFAULT_ACCEPT_LANGUAGE } from '../sessions/identity.js';
import type { Session } from '../sessions/sessions.js';

const DEFAULT_ACCEPT = 'text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8';
const BODY_HEADERS = ['content-type', 'content-encoding', 'content-language', 'content-location'];

export interface Hop {
  url: URL;
  /** The origin that the fetch was asked of. */
  homeOrigin: string;
  userAgent: string;
  /** From a user and password in a URL of this origin. */
  authorization: string | undefined;
  /** The page that made the request, when it is not for a page itself. */
  page: URL | undefined;
  method: string;
  /** A redirect has turned the request into a GET. */
  hasLostBody: boolean;
}

/** Everything that one request of a fetch sends, in lower case. */
export function hopHeaders(hop: Hop, session: Session, options: FetchOptions): HeaderMap {
  const headers: HeaderMap = {
    'user-agent': hop.userAgent,
    accept: DEFAULT_ACCEPT,
    'accept-language': DEFAULT_ACCEPT_LANGUAGE,
    'accept-encoding': 'gzip, deflate, br',
  };
  const origin = originOf(hop.url.href);
  if (origin !== hop.homeOrigin || options.context?.pageOrigin) {
    addHarmless(headers, session.headers);
    addHarmless(headers, options.headers);
  }
  Object.assign(headers, session.extraHeaders(origin, hop.homeOrigin, options));
  const { referrer, referrerPolicy } = options.context ?? {};
  const referer = headers.referer ?? (hop.page ? undefined : refererFor(referrer, hop.url, referrerPolicy));
  if (referer) headers.referer = referer;
  const authorization =
    hop.authorization ?? headers.authorization ?? session.credentials?.authorizationFor(hop.url, hop.method);
  if (authorization) headers.authorization = authorization;
  if (hop.hasLostBody) for (const name of BODY_HEADERS) delete headers[name];
  if ('content-length' in headers) delete headers['content-length'];

  const stored = options.context?.cookies === 'omit' ? '' : session.jar.headerFor(hop.url, hop.page);
  if (stored) headers.cookie = headers.cookie ? mergeCookies(headers.cookie, stored) : stored;
  return headers;
}

/** Headers that say what is wanted, not who wants it, so that any origin may see them. */
function addHarmless(headers: HeaderMap, source: Readonly<HeaderMap> | undefined): void {
  for (const name in source) {
    const isHarmless = /^(user-agent|accept(-language|-encoding|-charset)?|content-type|range)$/i.test(name);
    if (isHarmless || isConditional(name)) headers[name.toLowerCase()] = source[name] as string;
  }
}
