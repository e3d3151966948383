import { FetchError, messageOf } from '../../core/errors.js';
import { MAX_REDIRECTS } from '../../core/url.js';

export interface Circumstances {
  /** What stopped the visit from outside, if anything did. */
  stop: FetchError | undefined;
  /** What had not happened yet, such as `"h1" did not appear`. */
  outstanding: string;
  timeout: number;
  isSlotBroken: boolean;
}

/** Turns what a visit threw into an error that names the cause. */
export function explainFailure(
  error: unknown,
  { stop, outstanding, timeout, isSlotBroken }: Circumstances,
): FetchError {
  if (stop?.kind === 'timeout')
    return new FetchError('timeout', `${outstanding} within ${timeout / 1000} s ("timeout").`);
  if (stop) return stop;
  // Playwright's own words only: an error also quotes URLs and selectors, which may well hold "crash".
  const hasGone = /(Page|Target) crashed|Target.*closed/.test(messageOf(error).split('\n')[0] ?? '');
  if (isSlotBroken || hasGone) return new FetchError('crash', 'The tab or the browser went away.');
  if (error instanceof FetchError) return error;
  const code = /net::\w+/.exec(messageOf(error))?.[0];
  if (code === 'net::ERR_TOO_MANY_REDIRECTS') return tooManyRedirects();
  if (code === 'net::ERR_UNSAFE_REDIRECT' || code === 'net::ERR_ABORTED')
    return new FetchError('redirect', `It redirects to a URL that is not HTTP (${code}).`);
  const detail = code ?? messageOf(error).split('\n')[0];
  return new FetchError('network', `The page could not be loaded (${detail}).`, { cause: error });
}

export function tooManyRedirects(): FetchError {
  return new FetchError('redirect', `It redirects more than the limit of ${MAX_REDIRECTS} times.`);
}
