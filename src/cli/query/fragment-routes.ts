import type { HttpResponse } from '../../core/response.js';
import { withoutFragment } from '../../core/url.js';
import { hasRoute } from '../../download/route-anchors.js';
import { percentDecoded } from '../../util/file-name.js';

/**
 * Tells which of a page's links, such as `#products`, may be routes of an app: a script listens for the fragment, and no
 * element has that name. Such a link is loaded, and gives items only if it shows other content than the page without it.
 */
export function fragmentRoutesOf(response: HttpResponse): (link: string) => boolean {
  if (!response.renderReport.followsFragment) return () => false;
  const start = `${withoutFragment(response.url)}#`;
  let places: Set<string> | undefined;
  return (link) => {
    if (!link.startsWith(start) || hasRoute(link)) return false;
    const names = (): string[] => response.with({ observer: undefined }).xpath('//@id | //a/@name').getAll();
    // Sanitizers of Markdown put a prefix before each id, and leave it to a script to find.
    places ??= new Set(['', 'top', ...names().flatMap((name) => [name, name.replace(/^user-content-/, '')])]);
    const fragment = link.slice(start.length);
    return !places.has(fragment) && !places.has(percentDecoded(fragment));
  };
}
