import type { Page } from 'playwright';
import { usageError } from '../core/errors.js';
import type { HeaderMap } from '../core/headers.js';
import {
  anyFunction,
  checkOptions,
  count,
  headerMap,
  isSendableHeader,
  milliseconds,
  originList,
  positiveCount,
  z,
} from '../core/options.js';
import type { HttpResponse } from '../core/response.js';
import { parseProxy } from './sessions/identity.js';
import type { StorageState } from './sessions/storage-state.js';

/** How a client, or one of its sessions, appears to a site. */
export interface IdentityOptions {
  /** Sent to the origin that was asked for and to `headerOrigins`, never to another that a redirect leads to. */
  headers?: HeaderMap;
  /** A string, or a function that gives one, such as `rotate([...])`. */
  userAgent?: string | (() => string);
  /** An `http:`, `https:` or `socks5:` URL, with any password percent-encoded, or a function that gives one. */
  proxy?: string | (() => string | undefined);
}

/** A separate identity with its own cookies. Its options win over the client's. */
export interface SessionOptions extends IdentityOptions {
  /** The cookies and web storage to start with: the path of Playwright's storage state file, or its content. */
  storageState?: string | StorageState;
  /** Logs in, once for all of the session's requests. Needs a `BrowserClient`. */
  login?(page: Page): unknown;
  /** Whether a response shows that the session is not logged in. */
  isLoggedOut?(response: HttpResponse): boolean | Promise<boolean>;
}

/** What both clients take. Times are in milliseconds. */
export interface HttpClientOptions extends IdentityOptions {
  /** For a whole visit, redirects and actions included. @default 30_000 */
  timeout?: number;
  /** The largest body, counted after decompression. @default 100 MiB */
  maxBodySize?: number;
  /** Identities by name. The one called `default` serves requests that name none. */
  sessions?: Record<string, SessionOptions>;
  /** Further origins that get the extra headers, such as a site's API. @default [] */
  headerOrigins?: readonly string[];
  /** Asked about each IP address and port that a fetch, or a page, would connect to. Proxies are exempt. @default all */
  allowsAddress?: (address: string, port: number) => boolean;
  /** Accept certificates that cannot be verified. @default false */
  ignoreHTTPSErrors?: boolean;
  /** Further tries after a network error, a time-out, 408 or 5xx. A spider uses its own setting instead. @default 0 */
  maxRetries?: number;
  /** The wait before each further try. @default 0 */
  retryDelay?: number;
  /** A spider leaves the client open. Its browser closes after this many idle milliseconds, or with the process. */
  keepAlive?: number;
}

export const DEFAULT_TIMEOUT_MS = 30_000;

const stringOrFunction = z.union([z.string().min(1), anyFunction], 'expected a string or a function that gives one');
const identityShape = { headers: headerMap, userAgent: stringOrFunction, proxy: stringOrFunction };
const sessionShape = {
  ...identityShape,
  storageState: z.union([z.string().min(1), z.looseObject({})], "expected a path or Playwright's storage state"),
  login: anyFunction,
  isLoggedOut: anyFunction,
};

export const httpOptionShape = {
  ...identityShape,
  timeout: milliseconds.positive(),
  maxBodySize: positiveCount,
  sessions: z.record(z.string(), z.looseObject({})),
  headerOrigins: originList,
  allowsAddress: anyFunction,
  ignoreHTTPSErrors: z.boolean(),
  maxRetries: count,
  retryDelay: milliseconds,
  keepAlive: milliseconds,
};

/** What `httpOptionShape` leaves unchecked: the inside of each session, and the form of proxies and user agents. */
export function checkIdentities(options: HttpClientOptions): void {
  const sessions = Object.entries(options.sessions ?? {});
  for (const [name, session] of sessions) checkOptions(`session "${name}" option`, sessionShape, session);
  for (const { proxy, userAgent } of [options, ...sessions.map(([, session]) => session)]) {
    if (typeof proxy === 'string') parseProxy(proxy);
    if (typeof userAgent === 'string') checkUserAgent(userAgent);
  }
}

export function checkUserAgent(userAgent: unknown): string {
  if (typeof userAgent === 'string' && isSendableHeader('user-agent', userAgent)) return userAgent;
  throw usageError('Invalid "userAgent": it must be, or give, one line of text that a header can hold.');
}
