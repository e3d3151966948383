import type { Refusal, Step } from '../../core/contracts/download.js';
import type { Meta, Request } from '../../core/request.js';
import type { SpiderResponse } from '../../core/spider-response.js';
import { originOf } from '../../core/url.js';

/** Sites commonly redirect between http and https, and between a name and its "www.". */
function siteOf(href: string): string {
  return originOf(href).replace(/^https?:\/\/(?:www\.)?/, '');
}

/** A page's address as the start of those below it: `/firm`, `/firm/` and `/firm/index.html` all give `/firm/`. */
function folderOf(href: string): string {
  return `${siteOf(href)}${new URL(href).pathname.replace(/\/(?:index\.\w+)?$/, '')}/`;
}

/** Keeps the crawl from each start URL on that URL's site, or on the one that it redirects to. */
export class StartSites {
  readonly #sites: Set<string>;
  /** The kept cells of the start URLs that share a site, as the pages of a directory do. */
  readonly rowsByFolder = new Map<string, Meta>();

  constructor(starts: readonly Request[], sitemapUrls: readonly string[]) {
    const counts = new Map<string, number>();
    for (const url of [...starts.map(({ url }) => url), ...sitemapUrls])
      counts.set(siteOf(url), (counts.get(siteOf(url)) ?? 0) + 1);
    this.#sites = new Set(counts.keys());
    for (const { url, meta } of starts)
      if (meta.rows && counts.get(siteOf(url)) !== 1 && !url.includes('?')) this.rowsByFolder.set(folderOf(url), meta);
  }

  /** The link as the crawl follows it, unless it leaves the site. It keeps the site's scheme and name, so no page is read under two. */
  within(link: string, { url, request }: Pick<SpiderResponse, 'url' | 'request'>): string | undefined {
    const home = [url, request.lineage.root ?? url].find((known) => siteOf(known) === siteOf(link));
    return home && link.replace(originOf(link), originOf(home));
  }

  /** The cells of the start URL that a link lies below, whichever page has the link. */
  rowsAt(link: string): Meta | undefined {
    if (this.rowsByFolder.size === 0) return undefined;
    for (let folder = folderOf(link); folder; folder = folder.replace(/[^/]*\/$/, '')) {
      const rows = this.rowsByFolder.get(folder);
      if (rows) return rows;
    }
    return undefined;
  }

  /** Refuses a link's redirect to another site, and what a sitemap lists beyond the start URLs' sites. */
  readonly step: Step = async (visit, next) => {
    const { url, lineage } = visit.request;
    const { role, referrer = url, root = url } = lineage;
    const isListed = role !== 'start' && lineage.referrer === undefined;
    if (isListed && !role && !this.#sites.has(siteOf(url))) return refusal(url);
    visit.hopGuards.push((hop) => {
      // A sitemap that has moved lists the pages of its new site.
      if (role === 'sitemap' && siteOf(url) === siteOf(root)) this.#sites.add(siteOf(hop));
      const isOwn = role !== undefined || [url, referrer, root].some((known) => siteOf(known) === siteOf(hop));
      return isOwn ? undefined : refusal(`${url} redirects to ${hop}, which`);
    });
    return next();
  };
}

function refusal(subject: string): Refusal {
  const reason = `${subject} is not on its start URL's site. To go there, start from it or set allowedDomains.`;
  return { kind: 'refused', counter: 'requestsDropped', reason };
}
