import type { Query, Selection } from '../extract/index.js';
import { usageError } from './errors.js';
import { checkRequestOptions, type Meta, Request, type RequestOptions } from './request.js';
import { HttpResponse } from './response.js';
import { isHttpUrl } from './url.js';

/** What can be followed: a URL, a selection of links, or nothing. */
type Link = string | URL | Selection | null | undefined;

/**
 * A response as a callback gets it: with its request, and ways to go on from it.
 *
 * @example
 * ```ts
 * yield response.follow('/reviews', { callback: 'parseReviews', meta: { product: response.url } });
 * ```
 */
export class SpiderResponse<M extends object = Meta> extends HttpResponse {
  /** The request that it answers. */
  readonly request: Request;
  /** A copy of the request's `meta`. */
  readonly meta: M;

  /** @internal For each query that the callback looked for links or items with, whether it matched. */
  readonly queryMatches: Record<string, boolean> = {};

  constructor(response: HttpResponse, request: Request) {
    super(response.toInit());
    this.reuse(response);
    this.request = request;
    this.meta = { ...request.meta } as M;
  }

  /** Resolves a link against the page's URL, or its `<base>`. */
  urljoin(href: string): string {
    return this.content.resolve(href) ?? href;
  }

  /**
   * A request for a link, with this request's callback and session unless `options` has others. A link that is not an
   * HTTP URL is dropped when it is yielded, and a missing one gives `undefined`, which may be yielded too.
   */
  follow(href: string | URL, options?: RequestOptions): Request;
  /** The same, for a link that may be missing. */
  follow(href: Link, options?: RequestOptions): Request | undefined;
  follow(href: Link, options: RequestOptions = {}): Request | undefined {
    const [link] = this.#urlsOf(href);
    return link === undefined ? undefined : this.#requests([link], options)[0];
  }

  /** Requests for URLs, a selection, or a query whose matches are links. Leaves out what is not an HTTP URL. */
  followAll(
    links: string | Query | Selection | readonly Link[] | ReadonlySet<Link>,
    options: RequestOptions = {},
  ): Request[] {
    const urls = this.#urls(links).filter((link) => /^https?:\/\//.test(link) && isHttpUrl(link));
    return this.#requests(urls, options);
  }

  #urls(links: Parameters<SpiderResponse['followAll']>[0]): string[] {
    if (Array.isArray(links) || links instanceof Set) return [...links].flatMap((link) => this.#urlsOf(link));
    if (!links) throw usageError(`followAll() needs a query, a selection or an array of URLs, but got "${links}".`);
    if (typeof links === 'object' && 'links' in links) return links.links();
    const urls = this.content.links(links as string | Query);
    this.queryMatches[`The query "${typeof links === 'string' ? links : (links as Query).source}"`] = urls.length > 0;
    return urls;
  }

  #urlsOf(link: Link): string[] {
    if (link === undefined || link === null) return [];
    if (typeof link === 'string' || link instanceof URL) return [this.urljoin(String(link))];
    if (typeof link.links === 'function') return link.links();
    throw usageError(
      `A link to follow must be a URL or a selection, but got ${typeof link === 'object' ? 'another object' : `a ${typeof link}`}.`,
    );
  }

  #requests(urls: string[], options: RequestOptions): Request[] {
    checkRequestOptions(options);
    const { callback, session, depth, lineage } = this.request;
    // A sitemap's callback reads sitemaps alone, so its errback's links must not inherit it.
    const inherited = { callback: lineage.role === 'sitemap' ? undefined : callback, session, ...options };
    const place = { depth: depth + 1 };
    return urls.map((href) => new Request(href, inherited, place));
  }
}
