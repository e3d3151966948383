import type { Browser, BrowserContextOptions, LaunchOptions } from 'playwright';
import type { Action } from '../core/actions.js';
import { anyFunction, milliseconds, positiveCount, z } from '../core/options.js';
import { actionList } from '../core/request.js';
import { type HttpClientOptions, httpOptionShape } from '../http/options.js';
import type { ClientIdentity } from '../http/sessions/sessions.js';
import type { RequestMatcher } from './network/request-matcher.js';

export interface BrowserClientOptions extends HttpClientOptions {
  /** Run on each page once it is loaded, before the request's own. */
  actions?: readonly Action[];
  /** Run before navigating. */
  beforeActions?: readonly Action[];
  /** Resource types, patterns and `'trackers'` that are not loaded. Images, media and fonts by default. */
  block?: readonly RequestMatcher[];
  /** Data responses to hand to the callback, as `response.captured`. */
  capture?: readonly RequestMatcher[];
  /** Requests that are neither waited for nor checked for changes. `['trackers']` by default. */
  ignoreRequests?: readonly RequestMatcher[];
  /** POSTs that a re-crawl may send again to compare answers. A GraphQL mutation never is. */
  readOnlyPosts?: readonly RequestMatcher[];
  /** A page that has not settled by then is read as it is, with a warning. 10 s by default. */
  settleTimeout?: number;
  /** A folder for pictures of failed pages. */
  screenshotOnFailure?: string;
  /** The pool's greatest size. By default, as many as are in use. */
  contexts?: number;
  /** `'auto'` uses plain HTTP for the kinds of page where it is shown to give the same result. */
  render?: 'always' | 'auto';
  /** `'soft'` moves through a single-page app's own router, without reloading it. */
  navigation?: 'load' | 'soft';
  /** `'request'` gives every request a clean context. */
  isolation?: 'session' | 'request';
  /** Else `REPRISE_BROWSER`, Playwright's own build, then Chromium or Chrome on `PATH`. */
  executablePath?: string;
  /** A browser to use, such as a remote one. The client never closes it. */
  browser?: Browser;
  headless?: boolean;
  launchOptions?: LaunchOptions;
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
  contexts: positiveCount,
  render: z.enum(['always', 'auto']),
  navigation: z.enum(['load', 'soft']),
  isolation: z.enum(['session', 'request']),
  executablePath: z.string().min(1),
  browser: z.custom((browser) => typeof Object(browser).newContext === 'function', 'expected a Playwright Browser'),
  headless: z.boolean(),
  launchOptions: z.looseObject({}),
  contextOptions: z.looseObject({}),
};

/** What Playwright's options say of identity goes to the fallback too, so that the site sees one visitor. */
export function httpOptionsOf(options: BrowserClientOptions): ClientIdentity {
  const { userAgent, extraHTTPHeaders, locale, storageState, ignoreHTTPSErrors, proxy } = options.contextOptions ?? {};
  const sessions = storageState && { ...options.sessions, default: { storageState, ...options.sessions?.default } };
  return {
    ...options,
    headers: { ...(locale && { 'accept-language': locale }), ...extraHTTPHeaders, ...options.headers },
    userAgent: options.userAgent ?? userAgent,
    proxy: options.proxy ?? proxyUrl(proxy ?? options.launchOptions?.proxy),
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
