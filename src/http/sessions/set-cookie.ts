import { isUtf8 } from 'node:buffer';
import { type Cookie, isCrossSite, isSecure, registrableDomain, siteOf, toughCookie, toWire } from './cookie.js';

/** Chromium's limit. A cookie that only one side kept would make the browser and plain HTTP see different sites. */
const MAX_COOKIE_SIZE = 4096;
const SAME_SITE: Record<string, Cookie['sameSite']> = { strict: 'Strict', none: 'None' };

export interface CookieSource {
  /** The page that made the request, if it was not for a page itself. */
  page?: URL | undefined;
  /** The response's Date header. */
  date?: string | undefined;
}

/** The cookie that a Set-Cookie header sets, and its bytes to send back. Undefined where a browser would reject it. */
export function parseSetCookie(
  header: string,
  url: URL,
  { page, date }: CookieSource,
): { cookie: Cookie; pair: string } | undefined {
  const tough = toughCookie();
  // The parser trims byte A0 as a space, though it ends many a UTF-8 letter.
  const bytes = Buffer.from(header, 'latin1');
  const isText = isUtf8(bytes);
  const parsed = tough.Cookie.parse(isText ? bytes.toString() : header, { loose: true });
  if (!parsed) return undefined;
  const { key: name, value, httpOnly, secure } = parsed;
  const size = isText ? Buffer.byteLength(name + value) : name.length + value.length;
  const domain = domainOf(parsed.domain, url);
  if (!domain || size === 0 || size > MAX_COOKIE_SIZE) return undefined;

  const cookie: Cookie = {
    name,
    value,
    domain,
    path: parsed.path ?? tough.defaultPath(url.pathname),
    expires: expiryOf(parsed, date),
    httpOnly,
    secure,
    sameSite: SAME_SITE[parsed.sameSite ?? ''] ?? 'Lax',
  };
  if (parsed.extensions?.some((attribute) => /^partitioned\s*(=|$)/i.test(attribute))) {
    cookie.partitionKey = siteOf(page ?? url);
    cookie._crHasCrossSiteAncestor = isCrossSite(url, page);
  }
  const needsSecure = cookie.sameSite === 'None' || cookie.partitionKey || /^__(secure|host)-/i.test(name);
  if (secure ? !isSecure(url) : needsSecure) return undefined;
  if (/^__host-/i.test(name) && (domain.startsWith('.') || parsed.path !== '/')) return undefined;
  if (cookie.sameSite !== 'None' && isCrossSite(url, page)) return undefined;
  const pair = pairOf(cookie);
  return { cookie, pair: isText ? toWire(pair) : pair };
}

export function pairOf({ name, value }: Cookie): string {
  return name ? `${name}=${value}` : value;
}

function domainOf(attribute: string | null, { hostname }: URL): string | undefined {
  if (!attribute) return hostname;
  const isOwned = attribute.includes('.') && registrableDomain(attribute) !== undefined;
  if (attribute === hostname) return isOwned ? `.${hostname}` : hostname;
  return isOwned && registrableDomain(hostname) && hostname.endsWith(`.${attribute}`) ? `.${attribute}` : undefined;
}

/** Expires is a time on the server's clock, which may be hours from ours. */
function expiryOf({ maxAge, expires }: { maxAge: unknown; expires: unknown }, date: string | undefined): number {
  const serverNow = Date.parse(date ?? '') || Date.now();
  const byDate = expires instanceof Date ? expires.getTime() - serverNow : undefined;
  const lifeMs = maxAge === null ? byDate : Number(maxAge) * 1000;
  if (lifeMs === undefined) return -1;
  return lifeMs > 0 ? (Date.now() + lifeMs) / 1000 : 0;
}
