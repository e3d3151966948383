import type { Query, Selection } from '../extract/index.js';
import { usageError } from './errors.js';
import { checkRequestOptions, type Meta, Request, type RequestOptions } from './request.js';
import { HttpResponse } from './response.js';

type Link = string | URL | Selection | null | undefined;

/** A response as a callback gets it: with its request, and ways to go on from it. */
export class SpiderResponse<M extends object = Meta> extends HttpResponse {
  readonly request: Request;
  /** A copy of the request's `meta`. */
  readonly meta: M;

  constructor(response: HttpResponse, request: Request) {
    super(response.init);
    this.reuse(response);
    this.request = request;
    this.meta = { ...request.meta } as M;
  }

  /** Resolves a link against the page's address, or its `<base>`. */
  urljoin(href: string): string {
    return URL.parse(href, this.content.baseUrl)?.href ?? href;
  }

  /**
   * A request for a link, with this request's callback and session unless `options` has others. A link that is not an
   * HTTP address is dropped when it is yielded, and a missing one gives `undefined`, which may be yielded too.
   */
  follow(href: string | URL, options?: RequestOptions): Request;
  follow(href: Link, options?: RequestOptions): Request | undefined;
  follow(href: Link, options: RequestOptions = {}): Request | undefined {
    const [link] = this.#addressesOf(href);
    return link === undefined ? undefined : this.#requests([link], options)[0];
  }

  /** Requests for addresses, a selection, or a query whose matches are links. Leaves out what is not an HTTP address. */
  followAll(
    links: string | Query | Selection | readonly Link[] | ReadonlySet<Link>,
    options: RequestOptions = {},
  ): Request[] {
    const addresses = this.#addresses(links).filter((link) => /^https?:\/\//.test(link) && URL.canParse(link));
    return this.#requests(addresses, options);
  }

  #addresses(links: Parameters<SpiderResponse['followAll']>[0]): string[] {
    if (Array.isArray(links) || links instanceof Set) return [...links].flatMap((link) => this.#addressesOf(link));
    if (!links)
      throw usageError(`followAll() needs a query, a selection or an array of addresses, but got "${links}".`);
    if (typeof links === 'object' && 'links' in links) return links.links();
    return this.content.links(links as string | Query);
  }

  #addressesOf(link: Link): string[] {
    if (link === undefined || link === null) return [];
    if (typeof link === 'string' || link instanceof URL) return [this.urljoin(String(link))];
    if (typeof link.links === 'function') return link.links();
    throw usageError(
      `A link to follow must be an address or a selection, but got ${typeof link === 'object' ? 'another object' : `a ${typeof link}`}.`,
    );
  }

  #requests(addresses: string[], options: RequestOptions): Request[] {
    checkRequestOptions(options);
    const { callback, session, depth, lineage } = this.request;
    // A sitemap's callback reads sitemaps alone, so its errback's links must not inherit it.
    const inherited = { callback: lineage.role === 'sitemap' ? undefined : callback, session, ...options };
    const place = { depth: depth + 1 };
    return addresses.map((address) => new Request(address, inherited, place));
  }
}
