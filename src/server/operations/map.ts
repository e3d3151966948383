import { unescape as percentDecoded } from 'node:querystring';
import {
  type CrawlFailure,
  type Middleware,
  type Request,
  Spider,
  type SpiderOptions,
  type SpiderResponse,
} from '../../index.js';
import { fetchFailure, withoutPassword } from './call-error.js';
import { isPage, titleOf } from './document.js';
import type { MapRequest } from './requests.js';
import { Scope, type ScopeMeta } from './scope.js';
import { listedPages } from './sitemaps.js';

/** Sitemaps leave pages out, so some of those that they list are read for links. Reading all would be a whole crawl. */
const MOST_LISTED_PAGES_READ = 50;
const MOST_LISTED_PAGES = 100_000;
const DOCUMENT = /\.(pdf|docx|pptx|xlsx)$/i;

export type MapOptions = Omit<MapRequest, 'timeout'>;

export interface SiteMap {
  links: { url: string; title?: string }[];
  /** False if the signal ended the search early. */
  isFinished: boolean;
}

/** A site's URLs, from its sitemaps and links. When the signal aborts, it gives those that it has found. */
export async function mapSite(request: MapOptions, options: SpiderOptions, signal: AbortSignal): Promise<SiteMap> {
  const scope = new Scope({ ...request, crawlEntireDomain: true, allowSubdomains: request.includeSubdomains });
  const found = new FoundPages(request);
  const mostListed = request.search ? MOST_LISTED_PAGES : Math.min(request.limit, MOST_LISTED_PAGES);
  const listed = request.sitemap === 'skip' ? [] : await listedPages(scope, mostListed, options, signal);
  if (request.sitemap === 'only') for (const url of listed) found.add(url);
  else await followLinks(scope, listed, found, options, signal);
  return { links: found.list(), isFinished: !signal.aborted };
}

/** Crawls from the start URL and the first of the `listed` pages, until enough are found. */
async function followLinks(
  scope: Scope,
  listed: string[],
  found: FoundPages,
  options: SpiderOptions,
  signal: AbortSignal,
): Promise<void> {
  const start = new URL(scope.startUrl).href;
  for (const url of [start, ...listed]) found.add(url);
  const unread = new Set(listed.slice(MOST_LISTED_PAGES_READ));
  const enough = new AbortController();

  class LinkSpider extends Spider {
    override parse(response: SpiderResponse<ScopeMeta>): Request[] {
      const isStart = response.request.depth === 0;
      const { links, meta } = scope.linksFrom(response, isStart) ?? {};
      if (!links) return [];
      found.add(isStart ? response.request.url : response.url, isPage(response) ? titleOf(response) : undefined);
      for (const link of links) found.add(link);
      if (found.isFull) enough.abort();
      const next = [...links, ...(isStart ? listed.slice(0, MOST_LISTED_PAGES_READ) : [])];
      const toRead = next.filter((link) => !unread.has(withoutAnchor(link)) && !DOCUMENT.test(new URL(link).pathname));
      return response.followAll(toRead, { meta });
    }

    /** A dead link is left out, and no cause for a warning. */
    override onError(): void {}
  }

  let startFailure: CrawlFailure | undefined;
  const onFailure = (failure: CrawlFailure): void => {
    if (failure.url === start) startFailure = failure;
    if ([404, 410].includes(failure.status ?? 0) || failure.kind === 'disallowed') found.drop(failure.url);
  };
  // Not in the callback, which never sees a redirect to a page that another link has reached.
  const redirects: Middleware = {
    name: 'redirects',
    async fetch(page, next, { purpose }) {
      const response = await next(page);
      const hasMoved = response.isSuccess && withoutAnchor(response.url) !== withoutAnchor(page.url);
      if (purpose === 'page' && hasMoved && page.url !== start) found.drop(page.url);
      return response;
    },
  };
  const spider = new LinkSpider({ ...options, startUrls: [start], middlewares: [redirects], runChecks: false });
  await spider.crawl({ signal: AbortSignal.any([signal, enough.signal]), onFailure });
  if (startFailure && listed.length === 0) throw fetchFailure(startFailure);
}

/** The URLs in the order they were found, and which of them match the search. */
class FoundPages {
  readonly #words: string[];
  readonly #limit: number;
  readonly #matches = new Map<string, string | undefined>();
  readonly #dropped = new Set<string>();

  constructor({ search, limit }: MapOptions) {
    this.#words = search.toLowerCase().split(/\s+/);
    this.#limit = limit;
  }

  get isFull(): boolean {
    return this.#matches.size >= this.#limit;
  }

  add(href: string, title?: string): void {
    const url = withoutAnchor(href);
    const text = `${percentDecoded(url.replace(/^\w+:\/\/[^/]*/, ''))} ${title ?? ''}`.toLowerCase();
    if (this.#dropped.has(url) || !this.#words.every((word) => text.includes(word))) return;
    this.#matches.set(url, title || this.#matches.get(url));
  }

  /** For a URL that has turned out to be no page, however many links lead to it. */
  drop(href: string): void {
    this.#dropped.add(withoutAnchor(href));
    this.#matches.delete(withoutAnchor(href));
  }

  list(): SiteMap['links'] {
    return [...this.#matches].slice(0, this.#limit).map(([url, title]) => ({ url, title }));
  }
}

/** A fragment that is an app's route, as in `#/guide`, stays, unless it is the empty one. */
function withoutAnchor(href: string): string {
  return withoutPassword(href).replace(/^([^#]*)#(?![/!].).*/, '$1');
}
