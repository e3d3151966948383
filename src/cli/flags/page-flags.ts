import { BrowserClient } from '../../browser/browser-client.js';
import { type BrowserClientOptions, browserOptionShape } from '../../browser/options.js';
import type { Action } from '../../core/actions.js';
import type { Client } from '../../core/contracts/client.js';
import { usageError } from '../../core/errors.js';
import { type HeaderMap, mergeHeaders } from '../../core/headers.js';
import { isSendableHeader } from '../../core/options.js';
import { HttpClient } from '../../http/http-client.js';
import { httpOptionShape } from '../../http/options.js';
import { type SpiderOptions, settingShape } from '../../spider/settings.js';
import { type LimitFlags, limitsOf, parseCrawlSettings, parseSettings, withPatterns } from './setting-flags.js';

/** The flags of every command that loads pages. */
export interface PageFlags {
  header?: string[];
  headed?: boolean;
  trace?: string;
  /** False after `--no-browser`. */
  browser?: boolean;
  set?: string[];
}

/** `-H` flags as curl takes them, laid over `earlier`. */
export function withHeaders(earlier: HeaderMap | undefined, { header }: PageFlags): { headers?: HeaderMap } {
  if (!header) return {};
  const headers = new Map<string, string>();
  for (const flag of header) {
    const [, written = '', value = ''] = /^\s*([^:]*?)\s*:\s*(.*?)\s*$/s.exec(flag) ?? [];
    // Not quoted, since it may be a secret.
    if (!isSendableHeader(written, value))
      throw usageError("-H needs a name, a colon and a value on one line, as in -H 'Accept-Language: de'.");
    const name = written.toLowerCase();
    headers.set(name, [headers.get(name) ?? [], value].flat().join(name === 'cookie' ? '; ' : ', '));
  }
  return { headers: mergeHeaders(earlier, Object.fromEntries(headers)) };
}

/** The options of a client that loads one page, outside a crawl. */
export function clientOptionsOf(flags: PageFlags): BrowserClientOptions {
  const options: BrowserClientOptions = parseSettings(flags.set, browserOptionShape);
  return { ...options, ...withHeaders(options.headers, flags) };
}

export function browserOptionsOf({ headed, trace }: PageFlags): BrowserClientOptions {
  if (trace?.trim() === '') throw usageError('--trace needs a folder.');
  return { ...(headed && { headless: false }), ...(trace !== undefined && { traceOnFailure: trace }) };
}

/** For a client that a spider's file has made. */
export function fitClient(client: Client, flags: PageFlags): Client {
  const options = browserOptionsOf(flags);
  if (Object.keys(options).length === 0) return client;
  const browserClient = client as Partial<BrowserClient>;
  if (!browserClient.overlayOptions)
    throw usageError(`${flags.headed ? '--headed' : '--trace'} needs a spider whose client is a BrowserClient.`);
  browserClient.overlayOptions(() => options);
  return client;
}

const BROWSER_FLAGS = ['click', 'wait', 'scroll', 'paginate', 'headed', 'trace', 'screenshot', 'requests'];

/** The client of a command with no spider's file, which runs these actions on every page. */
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

/** The settings of a command that crawls with no spider's file. Each crawl needs its own, for the client's sake. */
export function crawlSettingsOf(flags: PageFlags & LimitFlags, actions: readonly Action[] = []): SpiderOptions {
  const { settings, options } = parseCrawlSettings(flags.set, settingShape);
  return {
    // A spider of one's own has none, but whoever crawls from flags expects a passing fault to be got over.
    maxRetries: 2,
    ...withPatterns(settings, flags),
    ...limitsOf(flags),
    ...withHeaders(settings.headers, flags),
    client: clientOf(options, [...actions, ...(options.actions ?? [])], flags),
  };
}
