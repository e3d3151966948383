import type { HeaderMap } from '../../core/headers.js';

/**
 * Whether a request header says that its answer is only wanted for later: `Sec-Purpose: prefetch` and its forerunners,
 * or a router's own flag, such as `X-Router-Prefetch: 1`. It is also sent to the page, so it may use nothing else here.
 */
export function declaresPrefetch([name, value]: [string, string]): boolean {
  if (/(^|-)purpose$|^x-moz$/i.test(name)) return /^\s*prefetch\b/i.test(value);
  const isFlag = /(^|-)prefetch$/i.test(name) && !/(^|-)(no|not|disable|skip|allow|enable)-/i.test(name);
  return isFlag && !/^(0|false|no|off|\?0|)$/i.test(value.trim());
}

/** Whether the browser itself makes the request, for a `<link rel="prefetch">`. Such a one only fills its cache. */
export function isLinkPrefetch(headers: Readonly<HeaderMap>): boolean {
  return /^prefetch/.test(headers['sec-purpose'] ?? headers['Sec-Purpose'] ?? '');
}

/** Which prefetches a visit goes without. Declining those of links takes a look at every data request. */
export type Declined = 'none' | 'fetches' | 'all';
