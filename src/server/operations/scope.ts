import { RE2JS } from 're2js';
import type { SpiderResponse } from '../../index.js';
import { linksOf } from './document.js';
import type { CrawlRequest } from './requests.js';

/** Files that give no Markdown, and would be downloaded only to be left out. */
const UNREADABLE =
  /\.(zip|t?gz|tar|bz2|xz|7z|rar|exe|msi|dmg|iso|deb|rpm|apk|doc|xls|ppt|epub|png|jpe?g|gif|webp|avif|svg|ico|mp[34]|m4[av]|mov|avi|webm|ogg|wav|woff2?|ttf)$/i;

export type ScopeRules = Pick<CrawlRequest, 'url' | 'crawlEntireDomain' | 'allowSubdomains' | 'ignoreQueryParameters'> &
  Partial<Pick<CrawlRequest, 'includePaths' | 'excludePaths'>>;

export type ScopeMeta = { movedTo?: string };

/** Which URLs belong to a crawl or a map. */
export class Scope {
  readonly startUrl: string;
  readonly #rules: ScopeRules;
  readonly #include: RE2JS[];
  readonly #exclude: RE2JS[];

  constructor(rules: ScopeRules) {
    this.startUrl = rules.url;
    this.#rules = rules;
    this.#include = (rules.includePaths ?? []).map((pattern) => RE2JS.compile(pattern));
    this.#exclude = (rules.excludePaths ?? []).map((pattern) => RE2JS.compile(pattern));
  }

  /** `movedTo` is where the start URL led, if that is outside its own scope. The crawl then goes on from there too. */
  includes(href: string, movedTo?: string): boolean {
    const { pathname } = new URL(href);
    const matches = (pattern: RE2JS): boolean => pattern.matcher(pathname).find();
    if (!this.isNear(href) && !(movedTo && this.isNear(href, movedTo))) return false;
    if (UNREADABLE.test(pathname) || this.#exclude.some(matches)) return false;
    return this.#include.length === 0 || this.#include.some(matches);
  }

  /** Whether a URL is on the start's site and, unless the whole site is wanted, below its path. */
  isNear(href: string, startUrl = this.startUrl): boolean {
    const [url, start] = [new URL(href), new URL(startUrl)];
    const site = siteOf(start);
    const isOnSite = siteOf(url) === site || (this.#rules.allowSubdomains && siteOf(url).endsWith(`.${site}`));
    return isOnSite && (this.#rules.crawlEntireDomain || `${url.pathname}/`.startsWith(folderOf(start)));
  }

  /** The URL by which a link is requested, if it belongs. */
  choose(link: string, movedTo?: string): string | undefined {
    if (!this.includes(link, movedTo)) return undefined;
    return this.#rules.ignoreQueryParameters ? Object.assign(new URL(link), { search: '' }).href : link;
  }

  /** The links to follow from a page, and the meta that they carry. Nothing for a page that redirects out of the scope. */
  linksFrom(page: SpiderResponse<ScopeMeta>, isStart: boolean): { links: string[]; meta: ScopeMeta } | undefined {
    const movedTo = isStart && !this.isNear(page.url) ? page.url : page.meta.movedTo;
    if (!isStart && !this.includes(page.url, movedTo)) return undefined;
    const links = page.isSuccess ? linksOf(page).flatMap((link) => this.choose(link, movedTo) ?? []) : [];
    return { links, meta: movedTo ? { movedTo } : {} };
  }
}

/** Sites commonly redirect between http and https, and between a name and its "www.". */
function siteOf({ host }: URL): string {
  return host.replace(/^www\./, '');
}

/** `/guide`, `/guide/` and `/guide/index.html` all stand for `/guide/`. */
export function folderOf({ pathname }: URL): string {
  return pathname.replace(/\/[^/]*\.(html?|php|aspx?|jsp)$/i, '/').replace(/\/?$/, '/');
}
