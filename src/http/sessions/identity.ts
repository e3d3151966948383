import { unescape as percentDecode } from 'node:querystring';
import { usageError } from '../../core/errors.js';
import { digest } from '../../core/fingerprint.js';

/** Fixed, so that the browser and plain HTTP agree without a browser being started to ask it. */
export const DEFAULT_USER_AGENT =
  'Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/156.0.0.0 Safari/537.36 Reprise/0.1';
export const DEFAULT_ACCEPT_LANGUAGE = 'en-US,en;q=0.9';

/** How a request presents itself to a site. */
export interface Identity {
  userAgent: string;
  proxy: string | undefined;
  /** The hosts that go round the proxy, in the form of Playwright's `proxy.bypass`. */
  bypass: string | undefined;
}

/** Playwright's shape. The credentials are decoded, and `server` does not hold them. */
export interface ProxySettings {
  server: string;
  username?: string;
  password?: string;
}

/** A function that gives the values in turn, over and over: for `proxy` and `userAgent`. */
export function rotate<T>(values: readonly T[]): () => T {
  if (!Array.isArray(values) || values.length === 0) throw usageError('rotate() needs an array of at least one value.');
  const ring: T[] = [...values];
  let turn = 0;
  // Stored pages count a function by its text, which must therefore tell one list from another.
  const toText = (): string => `rotate(${digest(ring.join('\n'))})`;
  return Object.assign(() => ring[turn++ % ring.length] as T, { toString: toText });
}

/** The message never quotes the proxy: a malformed one hides its password from `redact`. */
export function parseProxy(proxy: string): ProxySettings {
  const text = typeof proxy === 'string' ? proxy.trim().replace(/^socks5h:/i, 'socks5:') : '';
  const url = URL.parse(text.includes('://') ? text : `http://${text}`);
  if (!url?.hostname || url.pathname.length > 1 || url.search || url.hash) {
    throw usageError(
      'Invalid "proxy": expected a URL such as "http://proxy.example:8080", with "user:password@" before the ' +
        'host if it needs them. In a password, write # as %23, / as %2F and ? as %3F.',
    );
  }
  if (!['http:', 'https:', 'socks5:'].includes(url.protocol)) {
    throw usageError('Invalid "proxy": it must start with http://, https:// or socks5://.');
  }
  return { server: `${url.protocol}//${url.host}`, ...credentialsOf(url) };
}

export function credentialsOf({ username, password }: URL): { username: string; password: string } | undefined {
  return username || password ? { username: percentDecode(username), password: percentDecode(password) } : undefined;
}

export function basicAuthorization({ username = '', password = '' }: Omit<ProxySettings, 'server'>): string {
  return `Basic ${Buffer.from(`${username}:${password}`).toString('base64')}`;
}
