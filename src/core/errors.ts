import { redact } from './url.js';

export { messageOf } from '../util/text.js';

/** Why a fetch failed. */
export type FetchErrorKind =
  /** No connection, or one that broke. */
  | 'network'
  | 'timeout'
  /** The caller's signal stopped it. */
  | 'aborted'
  /** The URL, a header or the body cannot be sent. */
  | 'invalid'
  /** Past a limit of size or nesting. */
  | 'too-large'
  /** Too many redirects, or one to a URL that cannot be fetched. */
  | 'redirect'
  /** A redirect led where robots.txt or `allowedDomains` forbids, or the address is not allowed. */
  | 'refused'
  /** The host's robots.txt could not be read. */
  | 'robots'
  /** The site turned the crawler away. */
  | 'blocked'
  /** The session's login failed, or it is still logged out. */
  | 'login'
  | 'action'
  /** The page crashed its tab or the browser every time. */
  | 'crash'
  /** The client threw. */
  | 'client';

/** Why a fetch failed. It comes as `response.error`, and is not thrown. */
export class FetchError extends Error {
  /** Always `'FetchError'`. */
  override name = 'FetchError';
  /** The cause, as a name to branch on. */
  readonly kind: FetchErrorKind;

  constructor(kind: FetchErrorKind, message: string, options?: ErrorOptions) {
    super(redact(message), options);
    this.kind = kind;
  }
}

/** No request can succeed until the user mends something (no browser, damaged state), so it ends the crawl. */
export class SetupError extends Error {
  /** Always `'SetupError'`. */
  override name = 'SetupError';
}

/** A crawl that was told to stop gave up waiting for something. It ends as stopped, not as failed. */
export class Abandoned extends Error {
  override name = 'Abandoned';
}

/** Throw it from a callback when the page says that its subject no longer exists. */
export class PageGone extends Error {
  /** Always `'PageGone'`. */
  override name = 'PageGone';
}

/** Throw it from a pipeline to discard the item quietly. */
export class DropItem extends Error {
  /** Always `'DropItem'`. */
  override name = 'DropItem';
}

/** Whoever read the items wants no more, as `head` once it has enough. That stops a crawl, and is no failure. */
export class ReaderLeft extends Error {}

/** A mistake in what the user wrote: a setting, a URL, a callback name. Its message is all they need. */
export function usageError(message: string): TypeError {
  return Object.assign(new TypeError(message), { code: 'REPRISE_USAGE' });
}

export function isUsageError(error: unknown): error is TypeError {
  return error instanceof Error && 'code' in error && error.code === 'REPRISE_USAGE';
}

/** By name as well, since a loader may bring a second copy of these classes. */
export function isError(error: unknown, type: typeof SetupError | typeof PageGone | typeof DropItem): error is Error {
  return error instanceof type || (error instanceof Error && error.name === type.name);
}
