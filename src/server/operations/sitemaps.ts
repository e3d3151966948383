import { type Middleware, Spider, type SpiderOptions } from '../../index.js';
import { folderOf, type Scope } from './scope.js';

/** An index may list sitemaps without end. */
const MOST_SITEMAPS = 500;

/** The pages that a site lists in the sitemaps of its robots.txt, or at the usual places. None of them is fetched. */
export async function listedPages(
  scope: Scope,
  limit: number,
  options: SpiderOptions,
  signal: AbortSignal,
): Promise<string[]> {
  const start = new URL(scope.startUrl);
  const pages = new Set<string>();
  const enough = new AbortController();
  const collector: Middleware = {
    name: 'listed-pages',
    schedule(request) {
      // A crawl asks for its sitemaps, and only for those, without the browser.
      if (request.render === false) return request;
      // Sitemaps often keep http: after their site has moved on, and the caller's headers must not go out in the clear.
      const chosen = scope.choose(request.url.replace(/^http:/, start.protocol));
      if (chosen && pages.size < limit) pages.add(chosen);
      if (pages.size === limit) enough.abort();
      return null;
    },
  };
  const paths = new Set(['/robots.txt', '/sitemap.xml', `${folderOf(start)}sitemap.xml`]);
  await new Spider({
    ...options,
    sitemapUrls: [...paths].map((path) => Object.assign(new URL(start), { pathname: path, search: '', hash: '' }).href),
    middlewares: [collector],
    maxRequests: MOST_SITEMAPS,
    // One at a time, so that a limit takes the same pages on every run.
    concurrency: 1,
    runChecks: false,
    // Most of these guesses are missing, which is no news.
    logger: undefined,
    logLevel: 'error',
  }).crawl({ signal: AbortSignal.any([signal, enough.signal]) });
  return [...pages];
}
