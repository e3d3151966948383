import { remembering } from '../util/lazy.js';
import { type HttpResponse, isHtml } from './response.js';

/** The longest that browsers send. Past it, they send the origin alone. */
const LONGEST_REFERRER = 4096;
/** All of a page's links have the one referrer. */
const parsed = remembering((href) => URL.parse(href));
const META_OR_COMMENT = /<!--.*?(?:-->|$)|<meta\s[^<>]*>/gis;
const NAMES_REFERRER = /^<meta.*\sname\s*=\s*["']?referrer\b/is;

/** The policies that tell less than the default. No page makes the crawler tell more. */
export type ReferrerPolicy = 'no-referrer' | 'same-origin' | 'strict-origin';

/** By each name that browsers know. */
const POLICIES = new Map<string, ReferrerPolicy | undefined>([
  ['no-referrer', 'no-referrer'],
  ['never', 'no-referrer'],
  ['none', 'no-referrer'],
  ['same-origin', 'same-origin'],
  ['origin', 'strict-origin'],
  ['strict-origin', 'strict-origin'],
  ['origin-when-cross-origin', undefined],
  ['strict-origin-when-cross-origin', undefined],
  ['no-referrer-when-downgrade', undefined],
  ['unsafe-url', undefined],
]);

/** The last policy that a page names, in its header and then its `<meta>` tags. The page is not parsed for that. */
export function referrerPolicyOf(response: HttpResponse): ReferrerPolicy | undefined {
  const { 'referrer-policy': header = '', 'content-type': type = 'text/html' } = response.headers;
  // Not through `text`, which would count as the callback reading it.
  const { body = '' } = isHtml(type) ? response.toInit() : {};
  const html =
    typeof body === 'string' ? body : Buffer.from(body.buffer, body.byteOffset, body.length).toString('latin1');
  const metas = (html.match(META_OR_COMMENT) ?? []).filter((tag) => NAMES_REFERRER.test(tag));
  const names = [...header.split(','), ...metas.map((tag) => /\scontent\s*=\s*["']?([\w-]*)/i.exec(tag)?.[1] ?? '')];
  return POLICIES.get(names.map((name) => name.trim().toLowerCase()).findLast((name) => POLICIES.has(name)) ?? '');
}

/** The `Referer` for one hop of a link on the page `from`. The browsers' default is strict-origin-when-cross-origin. */
export function refererFor(from: string | undefined, to: URL, policy?: ReferrerPolicy): string | undefined {
  const page = from === undefined || policy === 'no-referrer' ? null : parsed(from);
  if (!page?.protocol.startsWith('http') || (page.protocol === 'https:' && !isTrustworthy(to))) return undefined;
  const whole = page.origin + page.pathname + page.search;
  if (page.origin !== to.origin) return policy === 'same-origin' ? undefined : `${page.origin}/`;
  return policy !== 'strict-origin' && whole.length <= LONGEST_REFERRER ? whole : `${page.origin}/`;
}

function isTrustworthy({ protocol, hostname }: URL): boolean {
  return protocol === 'https:' || /^(127(\.\d+){3}|\[::1\]|(.+\.)?localhost)$/.test(hostname);
}
