import type { Browser, BrowserContextOptions, LaunchOptions } from 'playwright';
import type { Action } from '../core/actions.js';
import { usageError } from '../core/errors.js';
import type { HeaderMap } from '../core/headers.js';
import { anyFunction, checkOptions, headerMap, milliseconds, positiveCount, z } from '../core/options.js';
import { actionList } from '../core/request.js';
import { type HttpClientOptions, httpOptionShape } from '../http/options.js';
import type { ClientIdentity } from '../http/sessions/sessions.js';
import type { RequestMatcher } from './network/request-matcher.js';

/** Where a remote browser listens: `ws` for a Playwright server, or `cdp` for Chromium's debugging port. */
export type ConnectOptions = ({ ws: string | URL; cdp?: never } | { cdp: string | URL; ws?: never }) & {
  /** Sent with the request that opens the connection. */
  headers?: HeaderMap;
};

/** What a `BrowserClient` takes besides an `HttpClient`'s options. Times are in milliseconds. */
export interface BrowserClientOptions extends HttpClientOptions {
  /** Run on each page once it is loaded, before the request's own. @default [] */
  actions?: readonly Action[];
  /** Run before navigating. @default [] */
  beforeActions?: readonly Action[];
  /** Resource types, patterns and `'trackers'` that are not loaded. @default ['image', 'media', 'font'] */
  block?: readonly RequestMatcher[];
  /** Data responses to hand to the callback, as `response.captured`. @default [] */
  capture?: readonly RequestMatcher[];
  /** Requests that are neither waited for nor checked for changes. @default ['trackers'] */
  ignoreRequests?: readonly RequestMatcher[];
  /** POSTs that a re-crawl may send again to compare answers. A GraphQL mutation never is. @default [] */
  readOnlyPosts?: readonly RequestMatcher[];
  /** A page that has not settled by then is read as it is, with a warning. @default 10_000 */
  settleTimeout?: number;
  /** A folder for pictures of failed pages. */
  screenshotOnFailure?: string;
  /** A folder for a Playwright trace of each failed page. It slows every page, and traces hold cookies and headers. */
  traceOnFailure?: string;
  /** The most tabs at once, each in a context of its own. By default it follows the free CPU and memory. */
  contexts?: number;
  /** `'auto'` uses plain HTTP or the app's router where that is seen to give a full load's answers. @default 'always' */
  render?: 'always' | 'auto';
  /** `'soft'` moves through a single-page app's own router, without reloading it. @default 'load' */
  navigation?: 'load' | 'soft';
  /** `'request'` gives every request a clean context. @default 'session' */
  isolation?: 'session' | 'request';
  /** Else `REPRISE_BROWSER`, Playwright's own build, then Chromium or Chrome on `PATH`. */
  executablePath?: string;
  /** A browser that runs elsewhere. It is connected to again when it restarts, and never ended. */
  connect?: ConnectOptions;
  /** A browser that you opened. The client never closes it. */
  browser?: Browser;
  /** `false` shows the browser's window. @default true */
  headless?: boolean;
  /** Playwright's options for starting the browser. */
  launchOptions?: LaunchOptions;
  /** Playwright's options for each browser context. */
  contextOptions?: BrowserContextOptions;
}

export const DEFAULT_BLOCK = ['image', 'media', 'font'];
export const DEFAULT_IGNORE = ['trackers'];
export const DEFAULT_SETTLE_TIMEOUT_MS = 10_000;

const matchers = z.array(
  z.union([z.string().min(1), z.instanceof(RegExp), anyFunction], 'expected a glob, a RegExp or a function'),
);

export const browserOptionShape = {
  ...httpOptionShape,
  actions: actionList,
  beforeActions: actionList,
  block: matchers,
  capture: matchers,
  ignoreRequests: matchers,
  readOnlyPosts: matchers,
  settleTimeout: milliseconds,
  screenshotOnFailure: z.string().min(1),
  traceOnFailure: z.string().min(1),
  contexts: positiveCount,
  render: z.enum(['always', 'auto']),
  navigation: z.enum(['load', 'soft']),
  isolation: z.enum(['session', 'request']),
  executablePath: z.string().min(1),
  browser: z.custom((browser) => typeof Object(browser).newContext === 'function', 'expected a Playwright Browser'),
  connect: z.looseObject({}),
  headless: z.boolean(),
  launchOptions: z.looseObject({}),
  contextOptions: z.looseObject({}),
};

const endpoint = z.custom(
  (url) => /^(ws|http)s?:$/.test(URL.parse(String(url))?.protocol ?? ''),
  'expected a URL that starts with ws://, wss://, http:// or https://',
);

export function checkConnect({ connect, browser }: BrowserClientOptions): void {
  if (!connect) return;
  checkOptions('connect option', { ws: endpoint, cdp: endpoint, headers: headerMap }, connect);
  if ((connect.ws === undefined) === (connect.cdp === undefined))
    throw usageError('"connect" takes either "ws" or "cdp".');
  if (browser) throw usageError('A BrowserClient takes either "connect" or "browser".');
}

/** A connection cannot be kept from holding the process open, so an idle one is soon dropped. */
export function idleTimeOf({ keepAlive, connect }: BrowserClientOptions): number | undefined {
  return keepAlive && connect ? Math.min(keepAlive, 1000) : keepAlive;
}

/** What Playwright's options say of identity goes to the fallback too, so that the site sees one visitor. */
export function httpOptionsOf(options: BrowserClientOptions): ClientIdentity {
  const { userAgent, extraHTTPHeaders, locale, storageState, ignoreHTTPSErrors, proxy } = options.contextOptions ?? {};
  const sessions = storageState && { ...options.sessions, default: { storageState, ...options.sessions?.default } };
  return {
    ...options,
    headers: { ...(locale && { 'accept-language': locale }), ...extraHTTPHeaders, ...options.headers },
    userAgent: options.userAgent ?? userAgent,
    proxy: options.proxy ?? proxyUrl(proxy ?? (options.connect ? undefined : options.launchOptions?.proxy)),
    proxyBypass: (proxy ?? options.launchOptions?.proxy)?.bypass,
    httpCredentials: options.contextOptions?.httpCredentials,
    ignoreHTTPSErrors: options.ignoreHTTPSErrors ?? ignoreHTTPSErrors,
    sessions: sessions || options.sessions,
  };
}

function proxyUrl(proxy: BrowserContextOptions['proxy']): string | undefined {
  if (!proxy?.username) return proxy?.server;
  const credentials = `${encodeURIComponent(proxy.username)}:${encodeURIComponent(proxy.password ?? '')}@`;
  return proxy.server.replace(/^(\w+:\/\/)?/, (scheme) => scheme + credentials);
}
