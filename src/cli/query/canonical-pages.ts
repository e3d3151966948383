import { LRUCache } from 'lru-cache';
import type { Client } from '../../core/contracts/client.js';
import type { Step, Visit } from '../../core/contracts/download.js';
import { digest, normalise } from '../../core/fingerprint.js';
import { HopWatch } from '../../core/hop-watch.js';
import type { Request } from '../../core/request.js';
import type { HttpResponse } from '../../core/response.js';
import { fetchSafely } from '../../core/safe-fetch.js';
import type { SpiderResponse } from '../../core/spider-response.js';
import { isHttpUrl, withoutFragment } from '../../core/url.js';
import { pageOfList, withoutQuery } from '../../extract/dom/urls.js';
import { getOrAdd } from '../../util/maps.js';
import { pageItems } from './page-items.js';
import { followsLinks, type Plan } from './plan.js';
import type { StartSites } from './start-sites.js';

const FOLDER_INDEX = /\/(?:index|default)\.(?:html?|php|aspx?)$/i;
const CANONICAL_HEADER = /<([^>]*)>[^,<]*;\s*rel="?canonical/i;

/** A page that others name as their original, as it was loaded to be compared with them. */
interface Original {
  url: string;
  content: string;
  /** Whether it names an original in its turn. */
  namesAnother: boolean;
}

function isSameUrl(first: string, second: string): boolean {
  return normalise(first) === normalise(second);
}

function precedes(first: string, second: string): boolean {
  return first.length === second.length ? first < second : first.length < second.length;
}

/** A mirror or a preview names the live site's pages as canonical. That tells which of its own addresses is meant. */
function onOwnHost(canonical: string, page: string): string | undefined {
  const [named, own] = [URL.parse(canonical), new URL(page)];
  const pathOf = ({ pathname }: URL): string => pathname.replace(FOLDER_INDEX, '/');
  return named && pathOf(named) === pathOf(own) ? new URL(named.pathname + named.search, own).href : undefined;
}

/**
 * Tells whether a page is only another address of the one that it calls canonical. Some sites point every page at one,
 * so that page is loaded and compared. The answer rests on those two pages alone, and so on no order of crawling.
 */
export class CanonicalPages {
  readonly #plan: Plan;
  readonly #client: Client;
  readonly #sites: StartSites | undefined;
  readonly #startsByList = new Map<string, string>();
  readonly #visits = new WeakMap<Request, Visit>();
  readonly #originals = new LRUCache<string, Promise<Original | undefined>>({ max: 10_000 });

  constructor(plan: Plan, client: Client, sites: StartSites | undefined, starts: readonly Request[]) {
    this.#plan = plan;
    this.#client = client;
    this.#sites = sites;
    for (const { url } of plan.items && followsLinks(plan) ? starts : []) {
      const { list } = pageOfList(url);
      this.#startsByList.set(list, url);
      // A pager may add parameters, such as the sort order.
      getOrAdd(this.#startsByList, withoutQuery(list), () => url);
    }
  }

  /** The original is loaded like a redirect of the page's own request: with its headers, and under its rules. */
  readonly step: Step = (visit, next) => {
    this.#visits.set(visit.request, visit);
    return next();
  };

  /** The URL of the page that gives this one's items in its place, if there is one. */
  async originalOf(response: SpiderResponse): Promise<string | undefined> {
    const visit = this.#visits.get(response.request);
    if (!visit) return undefined;
    // Only a fragment that may be a route has a key. Its canonical link is that of the whole app.
    const isFragment = response.request.key !== undefined;
    for (const named of isFragment ? [withoutFragment(response.url)] : this.#namedBy(response, visit)) {
      if (!this.#originals.has(named)) this.#originals.set(named, this.#load(named, visit));
      const original = await this.#originals.get(named);
      if (!original || (!isFragment && isSameUrl(original.url, response.url))) continue;
      // Pages that name each other must not all leave their items to the next.
      if (original.namesAnother && !precedes(original.url, response.url)) continue;
      // What is read under another URL must not be checked against this page later, so it is not observed.
      const moved = response.with({ url: original.url, observer: undefined });
      if (this.#contentOf(moved) !== original.content) continue;
      // A start page may come to show something else, while the list's first page stays as it is.
      if (named === this.#startRepeatedBy(response, response.request)) visit.unskippable = 'it repeated a start page';
      return original.url;
    }
    return undefined;
  }

  /** The other pages of the site that a page may be a copy of, the likeliest first. */
  #namedBy(page: HttpResponse, { request }: Visit): string[] {
    const within = (link: string): string | undefined =>
      isHttpUrl(link) ? (this.#sites ? this.#sites.within(link, { url: page.url, request }) : link) : undefined;
    const header = CANONICAL_HEADER.exec(page.headers.link ?? '')?.[1];
    const [written = header && page.content.resolve(header)] = page.css('link[rel~=canonical i]').links();
    const declared = written && (within(written) ?? onOwnHost(written, page.url));
    const folder = declared && isSameUrl(declared, page.url) ? undefined : page.url.replace(FOLDER_INDEX, '/');
    const named = [...this.#pagesOfVariants(page).map(within), declared, folder, this.#startRepeatedBy(page, request)];
    return named.flatMap((url) => (url && !isSameUrl(url, page.url) ? url : []));
  }

  /** A pager's link back to the first page often has a number, which the start URL lacks, or the other way round. */
  #startRepeatedBy({ url }: HttpResponse, { lineage }: Request): string | undefined {
    if (lineage.role === 'start' || this.#startsByList.size === 0) return undefined;
    const { page, list } = pageOfList(url);
    const start = this.#startsByList.get(list) ?? this.#startsByList.get(withoutQuery(list));
    const number = page ?? (start && pageOfList(start).page);
    return number === 0 || number === 1 ? start : undefined;
  }

  /** The pages of a product's variants all give the same items, whatever each calls canonical. */
  #pagesOfVariants(page: HttpResponse): string[] {
    const urls = (this.#plan.variants && page.product()?.variants?.flatMap(({ url }) => url ?? [])) || [];
    if (!urls.some((url) => isSameUrl(url, page.url))) return [];
    const first = urls.reduce((best, url) => (precedes(url, best) ? url : best));
    return [withoutQuery(first), first];
  }

  async #load(url: string, visit: Visit): Promise<Original | undefined> {
    const hops = new HopWatch(visit.hopGuards);
    if (!(await hops.allows(url)) || !(await visit.takeTurn())) {
      // Another page's request may be allowed there, or find the host's turn near.
      this.#originals.delete(url);
      return undefined;
    }
    const context = { ...visit.options.context, allowsHop: hops.allows, record: false };
    const page = await fetchSafely(this.#client, url, { ...visit.options, context });
    if (page.status > 0) visit.count('requestsMade');
    if (page.rendered) visit.count('pagesRendered');
    if (!page.isSuccess || page.isDocument) return undefined;
    return { url: page.url, content: this.#contentOf(page), namesAnother: this.#namedBy(page, visit).length > 0 };
  }

  /** A menu that marks the current link, or a time in the footer, does not make a page another one. */
  #contentOf(page: HttpResponse): string {
    const { product, fields, items } = this.#plan;
    const plan = product || fields || items ? this.#plan : { ...this.#plan, mainContent: true };
    return digest(JSON.stringify(pageItems(page, plan)));
  }
}
