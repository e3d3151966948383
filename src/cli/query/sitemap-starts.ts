import type { HttpResponse } from '../../core/response.js';
import type { Plan } from './plan.js';

const SITEMAP_NAME =
  /sitemap[^/]*\.(?:xml|txt)(?:\.gz)?$|\/sitemaps?\/[^/]*\.xml(?:\.gz)?$|\.xml\.gz$|^\/robots\.txt$/i;
const SITEMAP_ELEMENT = /(?<![\w.#=-])(?:loc|lastmod|url|urlset|sitemap)(?![\w=-])/;
const SITEMAP_ROOT = /^\s*(?:<[?!][^>]*>\s*)*<(?:\w+:)?(?:urlset|sitemapindex)[\s>]/;
const FEED_ROOT = /^\s*(?:<[?!][^>]*>\s*)*<(?:rss|feed|rdf:RDF)[\s>]/;

function queriesOf({ follow, items, fields }: Plan): string[] {
  const ofFields = Object.values(fields?.model.fields ?? {}).map(({ query }) => query);
  return [...(follow === 'every link' ? [] : follow), ...(items ? [items] : []), ...ofFields].map(
    ({ source }) => source,
  );
}

/** A sitemap leads to the pages that it lists, unless the queries are meant for its own elements. */
function wantsListedPages(plan: Plan): boolean {
  return !queriesOf(plan).some((query) => SITEMAP_ELEMENT.test(query));
}

export function isSitemapUrl(url: string, plan: Plan): boolean {
  return SITEMAP_NAME.test(new URL(url).pathname) && wantsListedPages(plan);
}

/** For a sitemap or a feed whose URL does not say that it is one. */
export function isSitemapResponse(response: HttpResponse, plan: Plan): boolean {
  const start = response.text.slice(0, 2048);
  return SITEMAP_ROOT.test(start) ? wantsListedPages(plan) : FEED_ROOT.test(start) && queriesOf(plan).length === 0;
}
