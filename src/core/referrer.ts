/** The longest that browsers send. Past it, they send the origin alone. */
const LONGEST_REFERRER = 4096;

/** The `Referer` for one hop of a link on the page `from`, by the browsers' default, strict-origin-when-cross-origin. */
export function refererFor(from: string | undefined, to: URL): string | undefined {
  const page = from === undefined ? null : URL.parse(from);
  if (!page?.protocol.startsWith('http') || (page.protocol === 'https:' && !isTrustworthy(to))) return undefined;
  const whole = page.origin + page.pathname + page.search;
  return page.origin === to.origin && whole.length <= LONGEST_REFERRER ? whole : `${page.origin}/`;
}

function isTrustworthy({ protocol, hostname }: URL): boolean {
  return protocol === 'https:' || /^(127(\.\d+){3}|\[::1\]|(.+\.)?localhost)$/.test(hostname);
}
