import type { Action, BuiltInAction } from '../core/actions.js';
import type { FetchOptions } from '../core/contracts/client.js';
import { FetchError } from '../core/errors.js';
import { type HeaderMap, mergeHeaders, omitHeaders } from '../core/headers.js';
import type { HttpResponse } from '../core/response.js';
import { originOf } from '../core/url.js';
import { basicAuthorization, credentialsOf } from '../http/sessions/identity.js';
import type { Session } from '../http/sessions/sessions.js';

/** One page to render. */
export interface Job {
  /** Without any user and password, which go as a header. */
  url: string;
  session: Session;
  options: FetchOptions;
  /** The client's, then the request's. */
  actions: readonly Action[];
  timeout: number;
  maxBodySize: number;
  /** How often the client had been closed when the fetch began. */
  closings: number;
  /** The page is left running once it is read, for later pages to be reached through its router. */
  keepsApp?: boolean;
}

/** Stands for an answer that the browser cannot give as a page, and that is to be fetched over plain HTTP. */
export const NOT_A_PAGE = Symbol('not a page');

export type Rendered = HttpResponse | typeof NOT_A_PAGE;

/** Moves a URL's user and password into a header, where the rule of one origin applies to them. */
export function withoutCredentials(href: string, options: FetchOptions): Pick<Job, 'url' | 'options'> {
  const url = new URL(href);
  const credentials = credentialsOf(url);
  if (!credentials) return { url: url.href, options };
  Object.assign(url, { username: '', password: '' });
  return {
    url: url.href,
    options: { ...options, headers: { authorization: basicAuthorization(credentials), ...options.headers } },
  };
}

/** Undefined when no origin gets any, so that requests need not be paused. */
export function extraHeadersOf({ url, session, options }: Job): ((origin: string) => HeaderMap) | undefined {
  if (Object.keys({ ...session.headers, ...options.headers }).length === 0) return undefined;
  const home = originOf(url);
  return (origin) => session.extraHeaders(origin, home, options);
}

/** The fetch's own headers for an origin. A dependency keeps only these, as each check adds the session's afresh. */
export function visitHeadersOf({ url, session, options }: Job, origin: string): HeaderMap {
  const own = mergeHeaders(options.headers);
  return omitHeaders(session.extraHeaders(origin, originOf(url), options), (name) => !(name in own));
}

/** Actions that only wait can be run twice, and leave nothing behind. */
export function onlyWait(actions: readonly Action[]): boolean {
  return actions.every((action) => 'action' in action && (action.action === 'waitFor' || action.action === 'settle'));
}

export function hasAction(actions: readonly Action[], name: BuiltInAction['action']): boolean {
  return actions.some((action) => 'action' in action && action.action === name);
}

/** Whether the page is only read: nothing will click in it, or take its picture. */
export function isOnlyRead({ actions, options }: Job): boolean {
  return onlyWait(actions) && !options.context?.keepPage;
}

export function closedClient(): FetchError {
  return new FetchError('aborted', 'The client was closed.');
}

/** A client that is used without a spider has no logger. */
export function warn({ url, options }: Job, message: string): void {
  const logger = options.context?.logger;
  if (logger) logger.warn({ url }, `${url}: ${message}`);
  else process.emitWarning(`${url}: ${message}`, 'RepriseWarning');
}
