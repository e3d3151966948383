import type { SpiderResponse } from '../../core/spider-response.js';
import { withoutFragment } from '../../core/url.js';
import { hasRoute } from '../../download/route-anchors.js';
import { percentDecoded } from '../../util/file-name.js';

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
