import type { Step } from '../../core/contracts/download.js';
import { usageError } from '../../core/errors.js';
import { routeOf } from '../../core/url.js';
import { urlGlob } from '../../core/url-glob.js';
import { domainFilter } from './allowed-domains.js';

type Patterns = readonly (string | RegExp)[];

export interface ScopeSettings {
  allowedDomains?: readonly string[];
  includeUrls?: Patterns;
  excludeUrls?: Patterns;
}

export function urlMatcher(setting: string, patterns: Patterns): (url: string) => boolean {
  const tests = patterns.map((pattern) => {
    if (typeof pattern !== 'string') return (url: string) => url.search(pattern) >= 0;
    // A URL holds other letters and spaces percent-encoded.
    if (/^(?:[/*{]|http)/.test(pattern)) return urlGlob(pattern.replace(/[^!-~]+/g, encodeURI));
    throw usageError(
      `Invalid setting "${setting}": "${pattern}" can match no URL. Start it with "/" for a path, or with "*" or "https://".`,
    );
  });
  return (href) => {
    const url = new URL(href);
    const page = url.origin + url.pathname + url.search + routeOf(url);
    return tests.some((test) => test(page));
  };
}

/** Where links, sitemaps and redirects may lead. */
export class Scope {
  readonly #isOnDomain: (url: string) => boolean;
  readonly #isIncluded: ((url: string) => boolean) | undefined;
  readonly #isExcluded: ((url: string) => boolean) | undefined;
  /** Refuses the redirects that leave the scope. There is none for a crawl that may go anywhere. */
  readonly step: Step | undefined;

  constructor({ allowedDomains = [], includeUrls = [], excludeUrls = [] }: ScopeSettings) {
    this.#isOnDomain = domainFilter(allowedDomains);
    if (includeUrls.length > 0) this.#isIncluded = urlMatcher('includeUrls', includeUrls);
    if (excludeUrls.length > 0) this.#isExcluded = urlMatcher('excludeUrls', excludeUrls);
    if (allowedDomains.length + includeUrls.length + excludeUrls.length > 0) this.step = this.#guardRedirects;
  }

  /** The end of a sentence on why a URL is out of scope. The patterns are for pages, and not for the sitemaps that list them. */
  readonly objectionTo = (url: string, isSitemap: boolean): string | undefined =>
    this.#domainObjection(url) ?? (isSitemap ? undefined : this.#patternObjection(url));

  readonly #guardRedirects: Step = (visit, next) => {
    const { url, lineage } = visit.request;
    visit.hopGuards.push((hop) => {
      const isSameHost = new URL(hop).hostname === new URL(url).hostname;
      const objection =
        (isSameHost ? undefined : this.#domainObjection(hop)) ??
        (lineage.role ? undefined : this.#patternObjection(hop));
      if (!objection) return undefined;
      return { kind: 'refused', counter: 'requestsDropped', reason: `${url} redirects to ${hop}, which ${objection}.` };
    });
    return next();
  };

  #domainObjection(url: string): string | undefined {
    return this.#isOnDomain(url) ? undefined : 'is outside allowedDomains';
  }

  #patternObjection(url: string): string | undefined {
    if (this.#isExcluded?.(url)) return 'matches excludeUrls';
    return this.#isIncluded?.(url) === false ? 'matches none of includeUrls' : undefined;
  }
}
