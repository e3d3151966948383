import { BrowserClient } from '../../browser/browser-client.js';
import type { BrowserClientOptions } from '../../browser/options.js';
import type { Action } from '../../core/actions.js';
import { usageError } from '../../core/errors.js';
import { HttpClient } from '../../http/http-client.js';
import { httpOptionShape } from '../../http/options.js';
import { browserOptionsOf, type PageFlags } from '../flags/page-flags.js';

const BROWSER_FLAGS = ['click', 'wait', 'scroll', 'paginate', 'headed', 'trace', 'screenshot', 'requests'];

/** The client of `crawl` and `fetch`, which runs these actions on every page. */
export function clientOf(
  options: BrowserClientOptions,
  actions: readonly Action[],
  flags: PageFlags,
): BrowserClient | HttpClient {
  if (flags.browser !== false) return new BrowserClient({ ...options, ...browserOptionsOf(flags), actions });
  const [needsBrowser] = [
    ...BROWSER_FLAGS.filter((flag) => Reflect.get(flags, flag) !== undefined).map((flag) => `--${flag}`),
    ...Object.keys(options).flatMap((name) => (name in httpOptionShape ? [] : `-s ${name}`)),
  ];
  if (needsBrowser) throw usageError(`${needsBrowser} needs a browser. Leave it out, or --no-browser.`);
  return new HttpClient(options);
}
