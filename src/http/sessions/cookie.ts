import { isIP } from 'node:net';
import { lazyPackage } from '../../util/lazy.js';

export const toughCookie = lazyPackage<typeof import('tough-cookie')>('tough-cookie');

/** A cookie as Playwright has it. */
export interface Cookie {
  /** May be empty. */
  name: string;
  /** As the site set it, not decoded. */
  value: string;
  /** With a leading dot, the cookie goes to subdomains too. */
  domain: string;
  /** It is sent to this path and those below it. */
  path: string;
  /** Epoch seconds, or -1 for a session cookie. */
  expires: number;
  /** Hidden from scripts. */
  httpOnly: boolean;
  /** Sent only over HTTPS, or to loopback. */
  secure: boolean;
  /** Whether it goes with another site's requests. */
  sameSite: 'Strict' | 'Lax' | 'None';
  /** For a `Partitioned` cookie, the site of the pages that it is sent from. */
  partitionKey?: string;
  /** The rest of its partition, under the name in Playwright's storage state: whether another site's request set it. */
  _crHasCrossSiteAncestor?: boolean;
}

/** One cookie replaces another only if this is the same. */
export function identityOf(cookie: Cookie): string {
  const { name, domain, path, partitionKey } = cookie;
  return JSON.stringify([name, domain, path, partitionKey && [partitionKey, cookie._crHasCrossSiteAncestor ?? true]]);
}

/** The host that a cookie belongs to, with or without its subdomains. */
export function hostOfCookie({ domain }: Pick<Cookie, 'domain'>): string {
  return domain.replace(/^\./, '');
}

/** An expiry that was counted from a server's clock moves by a second or so each time that it is set. */
export function isSameCookie(one: Cookie, other: Cookie): boolean {
  const traits = ['value', 'httpOnly', 'secure', 'sameSite'] as const;
  return traits.every((trait) => one[trait] === other[trait]) && Math.abs(one.expires - other.expires) <= 2;
}

export function isExpired({ expires }: Cookie): boolean {
  return expires >= 0 && expires * 1000 <= Date.now();
}

export function isIpAddress(hostname: string): boolean {
  return hostname.startsWith('[') || isIP(hostname) !== 0;
}

export function isLoopback(hostname: string): boolean {
  return /^(127(\.\d+){3}|\[::1\]|(.+\.)?localhost\.?)$/.test(hostname);
}

/** Whether `Secure` cookies may be set and sent. */
export function isSecure({ protocol, hostname }: URL): boolean {
  return protocol === 'https:' || isLoopback(hostname);
}

/** The part of a name that one owner holds, as `shop.co.uk`. Undefined for a public suffix. */
export function registrableDomain(hostname: string): string | undefined {
  if (isIpAddress(hostname)) return undefined;
  return toughCookie().getPublicSuffix(hostname, { allowSpecialUseDomain: true, ignoreError: true });
}

export function siteOf({ protocol, hostname }: URL): string {
  return `${protocol}//${registrableDomain(hostname) ?? hostname}`;
}

/** Whether a request is from a page of another site. `page` is undefined for a page's own request. */
export function isCrossSite(url: URL, page: URL | undefined): boolean {
  return page !== undefined && page.origin !== url.origin && siteOf(page) !== siteOf(url);
}

export function isOnPath(pathname: string, path: string): boolean {
  return pathname.startsWith(path) && (path.endsWith('/') || (pathname[path.length] ?? '/') === '/');
}

/** A header's characters are its bytes. */
export function toWire(text: string): string {
  return Buffer.from(text).toString('latin1');
}
