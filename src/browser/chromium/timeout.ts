import { FetchError } from '../../core/errors.js';
import { withTimeout } from '../../util/waiting.js';

/** For the browser's own housekeeping, which has no visit's time-out over it. */
const HOUSEKEEPING_MS = 30_000;

/** Playwright's `evaluate`, `body` and `close` can wait for ever. A browser that does not answer counts as crashed. */
export function within<T>(work: Promise<T>, milliseconds: number = HOUSEKEEPING_MS): Promise<T> {
  return withTimeout(work, milliseconds, () => {
    throw new FetchError('crash', `The browser did not answer for ${milliseconds / 1000} s.`);
  });
}

/** For work whose failure changes nothing, such as answering a dialog of a page that has closed. */
export function ignoreFailure(): undefined {
  return undefined;
}
