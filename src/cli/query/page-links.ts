import type { HttpResponse } from '../../core/response.js';
import type { SpiderResponse } from '../../core/spider-response.js';
import { isHttpUrl, withoutFragment } from '../../core/url.js';
import { hasRoute } from '../../download/route-anchors.js';
import { DOCUMENT_ENDING } from '../../extract/documents/document.js';
import { withFrames } from '../../server/operations/frames.js';
import { percentDecoded } from '../../util/file-name.js';
import { EVERY_LINK, gatheredLinks } from './action-flags.js';
import type { NoteMatch } from './page-items.js';
import type { Plan } from './plan.js';

/** Files that would be downloaded only to be left out. */
const NOT_A_PAGE =
  /\.(zip|t?gz|tar|bz2|xz|7z|rar|exe|msi|dmg|iso|deb|rpm|apk|csv|png|jpe?g|gif|webp|avif|svg|ico|mp[34]|m4[av]|mov|avi|webm|ogg|wav|woff2?|ttf)$/i;
/** A parameter, or a path, that puts something in a cart or on a list, whether or not its link says `nofollow`. */
const SHOP_ACTION =
  /[?&](?:action=)?(?:add|remove)[-_]?(?:to|from)?[-_]?(?:cart|basket|bag|wishlist|compare|item)(?:[=&]|$)|\/(?:cart|basket|wishlist|compare)\/(?:index\/)?(?:add|remove|change|clear)(?:\/\d|\/uenc\/|\/?\?)/i;
/** In a `nofollow` link, these words show that it does something, and does not only lead to a page. */
const ACTION_WORD =
  /(?<![a-z])(?:add|remove|delete|cart|basket|wishlist|compare|checkout|buy|vote|like|flag|report|reply|replytocom|share|(?:un)?subscribe|(?:log|sign)[-_]?(?:in|out|off))(?![a-z])/i;
const ACTION_SEGMENT = new RegExp(`/(?:${ACTION_WORD.source})(?:[-_]to[-_]\\w+|\\.\\w+)?(?:/|$)`, 'i');
/** A link to the same pages again, laid out for a printer. Its address alone might be that of a page about printing. */
const PRINT_VIEW =
  'a[href*=print]:is(#print, [title^="print this" i], [title^="print whole" i], [aria-label^="print this" i])';

/** Sites also mark listings and articles `nofollow`, for search engines, so that alone is no reason to lose a page. */
function doesSomething({ pathname, search, searchParams }: URL, isNofollow: boolean): boolean {
  if (SHOP_ACTION.test(pathname + search)) return true;
  if (!isNofollow) return false;
  const words = [...searchParams].map(([name, value]) =>
    /^(?:action|do|op|cmd|task|route)$/i.test(name) ? value : name,
  );
  return (
    ACTION_SEGMENT.test(pathname) || words.some((word) => ACTION_WORD.test(word.replace(/[a-z](?=[A-Z])/g, '$& ')))
  );
}

/** The URLs that the plan follows from a page, wherever they lead. */
export function pageLinks(response: HttpResponse, { follow, documents }: Plan, note: NoteMatch): string[] {
  const shown = (query: Parameters<HttpResponse['content']['links']>[0]): string[] =>
    withFrames(response).flatMap(({ content }) => content.links(query));
  const gathered = follow === 'every link' ? [] : gatheredLinks(response, follow);
  const chosen = (follow === 'every link' ? [] : follow).flatMap((query) => {
    const links = shown(query);
    note(`--follow "${query.source}"`, links.length + gathered.length > 0);
    return links;
  });
  const others =
    follow === 'every link' || documents ? [...gatheredLinks(response, 'every link'), ...shown(EVERY_LINK)] : [];
  const printViews = new Set(others.length > 0 ? shown(PRINT_VIEW) : []);
  const isWanted = (link: string): boolean => {
    const { pathname } = new URL(link);
    if (DOCUMENT_ENDING.test(pathname)) return documents === true;
    return follow === 'every link' && !NOT_A_PAGE.test(pathname) && !printViews.has(link);
  };
  const links = [
    ...[...gathered, ...chosen].filter(isHttpUrl),
    ...others.filter((link) => isHttpUrl(link) && isWanted(link)),
  ];
  const nofollow = new Set(links.length > 0 ? shown('a[rel~=nofollow i]') : []);
  return [...new Set(links)].filter((link) => !doesSomething(new URL(link), nofollow.has(link)));
}

/**
 * Those of a page's links, such as `#products`, that may be routes of an app: a script listens for the fragment, and no
 * element has that name. Such a link is loaded, and gives items only if it shows other content than the page without it.
 */
export function fragmentRoutesOf(response: SpiderResponse, links: readonly string[]): Set<string> {
  const start = `${withoutFragment(response.url)}#`;
  const own = links.filter((link) => link.startsWith(start) && !hasRoute(link));
  if (!response.renderReport.followsFragment || own.length === 0) return new Set();
  const names = response.with({ observer: undefined }).xpath('//@id | //a/@name').getAll();
  // Sanitizers of Markdown put a prefix before each id, and leave it to a script to find.
  const places = new Set(['', 'top', ...names.flatMap((name) => [name, name.replace(/^user-content-/, '')])]);
  const routes = own.filter((link) => {
    const fragment = link.slice(start.length);
    return !places.has(fragment) && !places.has(percentDecoded(fragment));
  });
  // Ordinary sites have a `#search` or a `#login` in every page's menu, which must not multiply their pages.
  const { lineage, key } = response.request;
  const mayBeApp = lineage.role === 'start' || key !== undefined || routes.length > links.length / 2;
  return new Set(mayBeApp ? routes : []);
}
