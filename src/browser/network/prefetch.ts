/**
 * Whether a request header says that its answer is only wanted for later: `Sec-Purpose: prefetch` and its forerunners,
 * or a router's own flag, such as `X-Router-Prefetch: 1`. It is also sent to the page, so it may use nothing else here.
 */
export function declaresPrefetch([name, value]: [string, string]): boolean {
  if (/(^|-)purpose$|^x-moz$/i.test(name)) return /^\s*prefetch\b/i.test(value);
  return /(^|-)prefetch$/i.test(name) && !/^(0|false|no|off|\?0|)$/i.test(value.trim());
}
