import type { Entry } from '../core/contracts/frontier.js';
import type { Lineage, Request } from '../core/request.js';
import { hostOf, originOf, urlProblem, withoutFragment } from '../core/url.js';
import { hasRoute, mayBeMerged } from '../download/route-anchors.js';
import { isEndlessLink } from './link-traps.js';

export interface AdmissionRules {
  dedupe: boolean;
  maxDepth?: number;
  /** The end of a sentence on why a URL is out of scope. */
  objectionTo(url: string, isSitemap: boolean): string | undefined;
  /** Under `maxRequestsPerSite`, whether the request's site has room for it. */
  admits?(request: Request, key: string): boolean;
  keyOf(request: Request): string;
  withoutAnchor(request: Request): Promise<Request>;
  pageOf(request: Request, key: string): string | undefined;
  /** Throws when the request names a callback that does not exist. */
  checkCallbacks(request: Request): void;
  /** The user's middlewares. Gives the request to queue, or `null` to drop it. */
  schedule?: (request: Request) => Promise<Request | null>;
}

export interface Dropped {
  rule: 'url' | 'scope' | 'trap' | 'siteLimit' | 'maxDepth' | 'backLink' | 'middleware' | 'ended';
  reason: string;
  /** The user is to be told, and not only the debug log. */
  isWarning?: boolean;
}

export type Admitted = Entry | Dropped;

/** Gives requests their place in the crawl, or the reason why they have none. */
export class Admission {
  readonly #rules: AdmissionRules;
  /** Kept under `maxDepth`, as a link to a page that the crawl has anyway does not cut it short. */
  readonly #withinDepth = new Set<string>();
  readonly #hostsWithTraps = new Set<string>();

  constructor(rules: AdmissionRules) {
    this.#rules = rules;
  }

  /** A start source may be read again after a crash, so even unfiltered requests are known by their position. */
  async start(given: Request, position: number): Promise<Entry | undefined> {
    const request = this.#rules.schedule ? await this.#rules.schedule(given) : given;
    if (!request) return undefined;
    const lineage = { depth: 0, root: originOf(request.url), role: request.lineage.role ?? 'start' };
    const entry = this.#entry(request.placed(lineage));
    this.#rules.admits?.(entry.request, entry.key);
    return { ...entry, seenAs: entry.seenAs ?? `${entry.key}-${position}` };
  }

  /** `referrer` is the parent's URL after redirects. */
  child(request: Request, parent: Request, referrer: string): Admitted | Promise<Admitted> {
    const { url } = request;
    const problem = urlProblem(url);
    if (problem) return { rule: 'url', reason: problem };
    // What a sitemap lists is where the crawl starts, not a link away from it.
    const isListed = parent.lineage.role === 'sitemap';
    const role = request.lineage.role === 'sitemap' ? 'sitemap' : undefined;
    const { referrerPolicy } = request.lineage;
    const lineage: Lineage = {
      depth: isListed || request.isSamePage ? parent.depth : parent.depth + 1,
      root: parent.lineage.root,
      ...(parent.lineage.login && { login: parent.lineage.login }),
      role,
      referrer: isListed ? undefined : referrer,
      ...(referrerPolicy && { referrerPolicy }),
    };
    if (this.#rules.schedule || hasRoute(url)) return this.#rewritten(request.placed(lineage));
    // A page may have thousands of links, and those that need no middleware and no look-up make no promise.
    const target = this.#rules.dedupe && mayBeMerged(request) ? withoutFragment(url) : url;
    return this.#withinLimits(request.placed(lineage, target));
  }

  async #rewritten(placed: Request): Promise<Admitted> {
    const { schedule, dedupe, withoutAnchor } = this.#rules;
    const scheduled = schedule ? await schedule(placed) : placed;
    if (!scheduled) return { rule: 'middleware', reason: `${placed.url} was dropped by a middleware.` };
    return this.#withinLimits(dedupe ? await withoutAnchor(scheduled) : scheduled);
  }

  #withinLimits(request: Request): Admitted {
    const { url, depth } = request;
    if (request.isSamePage) return { ...this.#entry(request), isRepeat: true };
    const objection = this.#rules.objectionTo(url, request.lineage.role === 'sitemap');
    if (objection) return { rule: 'scope', reason: `${url} ${objection}.` };
    const { referrer } = request.lineage;
    if (referrer && !request.dontFilter && isEndlessLink(url, referrer)) {
      const reason = `${url} is not followed, as it looks like a crawler trap: the link repeats its page's URL and would go on for ever.`;
      const isWarning = !this.#hostsWithTraps.has(hostOf(url));
      this.#hostsWithTraps.add(hostOf(url));
      return { rule: 'trap', reason, isWarning };
    }
    if (depth <= (this.#rules.maxDepth ?? depth)) {
      const hasRoom = this.#rules.admits?.(request, this.#rules.keyOf(request)) ?? true;
      return hasRoom ? this.#entry(request) : { rule: 'siteLimit', reason: `${url} is past maxRequestsPerSite.` };
    }
    const isCrawledAnyway = !request.dontFilter && this.#withinDepth.has(this.#rules.keyOf(request));
    return { rule: isCrawledAnyway ? 'backLink' : 'maxDepth', reason: `${url} is deeper than maxDepth.` };
  }

  #entry(request: Request): Entry {
    this.#rules.checkCallbacks(request);
    const key = this.#rules.keyOf(request);
    const isFiltered = this.#rules.dedupe && !request.dontFilter;
    // Sitemap indexes can list each other, and that must end whatever the settings.
    const seenAs = isFiltered || request.lineage.role === 'sitemap' ? key : undefined;
    if (isFiltered && Number.isFinite(this.#rules.maxDepth)) this.#withinDepth.add(key);
    return { request, key, host: hostOf(request.url), seenAs, page: this.#rules.pageOf(request, key) };
  }
}
