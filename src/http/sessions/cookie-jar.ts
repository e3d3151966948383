import { isUtf8 } from 'node:buffer';
import { createRequire } from 'node:module';
import { isIP } from 'node:net';
import type * as Tough from 'tough-cookie';
import type { Cookie } from './storage-state.js';

export type { Cookie };
export type CookieName = Pick<Cookie, 'name' | 'domain' | 'path'>;

// Chromium's limits. A cookie that only one side kept would make the browser and plain HTTP see different sites.
const MAX_COOKIE_SIZE = 4096;
const MAX_COOKIES_PER_DOMAIN = 180;
const LONGEST_LIFE_MS = 400 * 24 * 3600 * 1000;

interface Loaded {
  tough: typeof Tough;
  store: Tough.MemoryCookieStore;
  jar: Tough.CookieJar;
}

/** One session's cookies. Names and values are held as on the wire, one character a byte. */
export class CookieJar {
  #loaded: Loaded | undefined;
  #revision = 0;

  /** Grows when a cookie is added, altered or deleted, and not when one is set again as it was. */
  get revision(): number {
    return this.#revision;
  }

  /** The Cookie header for a URL; empty when there is none. */
  headerFor(url: URL): string {
    return this.#loaded?.jar.getCookieStringSync(cookieUrl(url)) ?? '';
  }

  /** Takes in one Set-Cookie header. A cookie that a browser would reject is ignored. */
  setFromHeader(header: string, url: URL): void {
    const { tough, jar } = this.#load();
    const cookie = parseSetCookie(tough, header);
    if (!cookie || !(cookie.key || cookie.value) || cookie.key.length + cookie.value.length > MAX_COOKIE_SIZE) return;
    if (cookie.sameSite === 'none' && !cookie.secure) return;

    // tough-cookie would count Max-Age from the last use, so that a busy cookie never expired.
    const expiry = cookie.expiryTime(new Date()) ?? Number.POSITIVE_INFINITY;
    const isForSession = cookie.maxAge === null && expiry === Number.POSITIVE_INFINITY;
    if (!isForSession) cookie.expires = new Date(Math.max(0, Math.min(expiry, Date.now() + LONGEST_LIFE_MS)));
    cookie.maxAge = null;

    const host = bareHost(url.hostname);
    const hasNoSubdomains = isIP(host) !== 0 || !host.includes('.');
    if (hasNoSubdomains && cookie.domain && bareHost(cookie.domain) === host) cookie.domain = null;
    jar.setCookieSync(cookie, cookieUrl(url), { ignoreError: true });
  }

  toBrowser(): Cookie[] {
    let cookies: Tough.Cookie[] = [];
    this.#loaded?.store.getAllCookies((_error, all) => {
      cookies = all ?? [];
    });
    return cookies.filter((cookie) => !isExpired(cookie)).map(browserCookie);
  }

  setFromBrowser({ name, value, domain, path, expires, httpOnly, secure, sameSite }: Cookie): void {
    const { tough, store } = this.#load();
    const cookie = new tough.Cookie({
      key: toWire(name),
      value: toWire(value),
      domain: bareHost(domain),
      hostOnly: !domain.startsWith('.'),
      path,
      expires: expires < 0 ? 'Infinity' : new Date(Math.min(expires * 1000, Date.now() + LONGEST_LIFE_MS)),
      httpOnly,
      secure,
      sameSite: sameSite?.toLowerCase(),
    });
    store.putCookie(cookie, () => {});
  }

  deleteFromBrowser({ name, domain, path }: CookieName): void {
    const cookies = this.#loaded?.store.idx[bareHost(domain)]?.[path];
    const key = toWire(name);
    if (!cookies?.[key] || cookies[key].hostOnly === domain.startsWith('.')) return;
    delete cookies[key];
    this.#revision++;
  }

  #load(): Loaded {
    if (this.#loaded) return this.#loaded;
    const tough: typeof Tough = createRequire(import.meta.url)('tough-cookie');
    const store = new tough.MemoryCookieStore();
    const put = store.putCookie.bind(store);
    // Every write ends here, with the cookie's domain and path worked out.
    store.putCookie = ((cookie: Tough.Cookie, done: Tough.ErrorCallback): void => {
      if (this.#admit(store, cookie)) put(cookie, done);
      else done(null);
    }) as typeof put;
    this.#loaded = { tough, store, jar: new tough.CookieJar(store, { looseMode: true }) };
    return this.#loaded;
  }

  /** Notes the change that a cookie makes, and says whether it is to be stored. */
  #admit(store: Tough.MemoryCookieStore, cookie: Tough.Cookie): boolean {
    const paths = store.idx[cookie.domain ?? ''] ?? {};
    const old = paths[cookie.path ?? '']?.[cookie.key];
    const remove = ({ path, key }: Tough.Cookie): boolean => delete paths[path ?? '']?.[key];
    if (isExpired(cookie)) {
      if (old && remove(old)) this.#revision++;
      return false;
    }
    if (old && isSame(old, cookie)) return false;
    this.#revision++;
    if (old) {
      Object.assign(cookie, { creation: old.creation, creationIndex: old.creationIndex });
      return true;
    }
    const others = Object.values(paths).flatMap((cookies) => Object.values(cookies));
    if (others.length >= MAX_COOKIES_PER_DOMAIN) {
      remove(others.reduce((idlest, other) => (lastUse(other) < lastUse(idlest) ? other : idlest)));
    }
    return true;
  }
}

/** tough-cookie decodes a path before matching it, which browsers do not. */
function cookieUrl({ origin, pathname }: URL): string {
  return origin + pathname.replaceAll('%', '%25');
}

function parseSetCookie(tough: typeof Tough, header: string): Tough.Cookie | undefined {
  // The parser trims byte A0 as a space, though it ends many a UTF-8 letter.
  const bytes = Buffer.from(header, 'latin1');
  if (!isUtf8(bytes)) return tough.Cookie.parse(header, { loose: true });
  const cookie = tough.Cookie.parse(bytes.toString(), { loose: true });
  return cookie && Object.assign(cookie, { key: toWire(cookie.key), value: toWire(cookie.value) });
}

function browserCookie(cookie: Tough.Cookie): Cookie {
  const host = cookie.domain ?? '';
  const isCrossSite = cookie.sameSite === 'none' && cookie.secure;
  return {
    name: fromWire(cookie.key),
    value: fromWire(cookie.value),
    domain: isIP(host) === 6 ? `[${host}]` : `${cookie.hostOnly ? '' : '.'}${host}`,
    path: cookie.path ?? '/',
    expires: cookie.expires instanceof Date ? Math.floor(cookie.expires.getTime() / 1000) : -1,
    httpOnly: cookie.httpOnly,
    secure: cookie.secure,
    sameSite: cookie.sameSite === 'strict' ? 'Strict' : isCrossSite ? 'None' : 'Lax',
  };
}

function isSame(one: Tough.Cookie, other: Tough.Cookie): boolean {
  return JSON.stringify(browserCookie(one)) === JSON.stringify(browserCookie(other));
}

function isExpired({ expires }: Tough.Cookie): boolean {
  return expires instanceof Date && expires.getTime() <= Date.now();
}

function lastUse({ lastAccessed, creation }: Tough.Cookie): number {
  return Number(lastAccessed ?? creation);
}

function bareHost(domain: string): string {
  return domain.toLowerCase().replace(/^\.|[[\]]/g, '');
}

function toWire(text: string): string {
  return Buffer.from(text).toString('latin1');
}

function fromWire(bytes: string): string {
  return Buffer.from(bytes, 'latin1').toString();
}
