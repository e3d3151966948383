import { ChangeLog } from '../../util/change-log.js';
import {
  type Cookie,
  hostOfCookie,
  identityOf,
  isCrossSite,
  isExpired,
  isOnPath,
  isSameCookie,
  isSecure,
  siteOf,
  toWire,
} from './cookie.js';
import type { CookieChange } from './cookie-tracker.js';
import { type CookieSource, pairOf, parseSetCookie } from './set-cookie.js';

// Chromium's limits.
const MAX_COOKIES_PER_HOST = 180;
const LONGEST_LIFE_SECONDS = 400 * 24 * 3600;

interface Entry {
  cookie: Cookie;
  /** As it is sent, one character a byte. */
  pair: string;
  /** On the jar's own clock. */
  createdAt: number;
  usedAt: number;
}

/**
 * One session's cookies, kept and sent as Chromium does. tough-cookie only parses them: its jar takes a host-only, a
 * `Domain` and a `Partitioned` cookie of one name for the same cookie.
 */
export class CookieJar {
  readonly #byHost = new Map<string, Map<string, Entry>>();
  readonly #changes = new ChangeLog();
  readonly #onChange: ((host: string) => void) | undefined;
  #clock = 0;

  constructor(onChange?: (host: string) => void) {
    this.#onChange = onChange;
  }

  /** Grows when a cookie is added, altered or deleted, and not when one is set again as it was. */
  get revision(): number {
    return this.#changes.revision;
  }

  hostsChangedSince(revision: number): Set<string> {
    return this.#changes.since(revision);
  }

  /** The Cookie header for a URL; empty when there is none. `page` made the request, if it is not for a page itself. */
  headerFor(url: URL, page?: URL): string {
    if (this.#byHost.size === 0) return '';
    const entries = this.#entriesFor(url).filter(({ cookie }) => isSent(cookie, url, page));
    entries.sort((one, other) => other.cookie.path.length - one.cookie.path.length || byAge(one, other));
    for (const entry of entries) entry.usedAt = ++this.#clock;
    return entries.map(({ pair }) => pair).join('; ');
  }

  /** Takes in one Set-Cookie header. A cookie that a browser would reject is ignored. */
  setFromHeader(header: string, url: URL, source: CookieSource = {}): void {
    const parsed = parseSetCookie(header, url, source);
    if (!parsed) return;
    const { name, path } = parsed.cookie;
    const isShadowed = ({ cookie }: Entry): boolean =>
      cookie.secure && cookie.name === name && isOnPath(path, cookie.path);
    if (isSecure(url) || !this.#entriesFor(url).some(isShadowed)) this.#put(parsed.cookie, parsed.pair);
  }

  /** Oldest first: those of one host, or all. */
  toBrowser(host?: string): Cookie[] {
    const hosts = host === undefined ? [...this.#byHost.keys()] : [host];
    const entries = hosts.flatMap((each) => this.#entriesOf(each));
    return entries.sort(byAge).map(({ cookie }) => cookie);
  }

  setFromBrowser(cookie: Cookie): void {
    this.#put({ ...cookie, domain: cookie.domain.toLowerCase() }, toWire(pairOf(cookie)));
  }

  apply({ cookie, isDeleted }: CookieChange): void {
    this.setFromBrowser(isDeleted ? { ...cookie, expires: 0 } : cookie);
  }

  #put(given: Cookie, pair: string): void {
    const cookie = { ...given, expires: Math.ceil(Math.min(given.expires, Date.now() / 1000 + LONGEST_LIFE_SECONDS)) };
    const host = hostOfCookie(cookie);
    const entries = this.#byHost.get(host) ?? new Map<string, Entry>();
    const identity = identityOf(cookie);
    const old = entries.get(identity);
    if (isExpired(cookie)) {
      if (!entries.delete(identity)) return;
    } else {
      if (old && isSameCookie(old.cookie, cookie) && !isExpired(old.cookie)) return;
      const usedAt = ++this.#clock;
      entries.set(identity, { cookie, pair, createdAt: old?.pair === pair ? old.createdAt : usedAt, usedAt });
    }
    if (entries.size > MAX_COOKIES_PER_HOST) {
      const lastUse = (entry: Entry): number => (isExpired(entry.cookie) ? 0 : entry.usedAt);
      const idlest = [...entries.values()].reduce((one, other) => (lastUse(other) < lastUse(one) ? other : one));
      entries.delete(identityOf(idlest.cookie));
    }
    if (entries.size > 0) this.#byHost.set(host, entries);
    else this.#byHost.delete(host);
    this.#changes.note(host);
    this.#onChange?.(host);
  }

  #entriesOf(host: string): Entry[] {
    return [...(this.#byHost.get(host)?.values() ?? [])].filter(({ cookie }) => !isExpired(cookie));
  }

  /** The host's own, and those that the domains above it share. */
  #entriesFor({ hostname }: URL): Entry[] {
    const entries = this.#entriesOf(hostname);
    for (let dot = hostname.indexOf('.'); dot >= 0; dot = hostname.indexOf('.', dot + 1)) {
      entries.push(...this.#entriesOf(hostname.slice(dot + 1)).filter(({ cookie }) => cookie.domain.startsWith('.')));
    }
    return entries;
  }
}

function isSent(cookie: Cookie, url: URL, page: URL | undefined): boolean {
  if (!isOnPath(url.pathname, cookie.path) || (cookie.secure && !isSecure(url))) return false;
  const isThirdParty = isCrossSite(url, page);
  if (isThirdParty && cookie.sameSite !== 'None') return false;
  if (!cookie.partitionKey) return true;
  return cookie.partitionKey === siteOf(page ?? url) && (cookie._crHasCrossSiteAncestor ?? true) === isThirdParty;
}

function byAge(one: Entry, other: Entry): number {
  return one.createdAt - other.createdAt;
}
