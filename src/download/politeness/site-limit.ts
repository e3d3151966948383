import type { Step } from '../../core/contracts/download.js';
import type { Frontier } from '../../core/contracts/frontier.js';
import type { Request } from '../../core/request.js';

/** Holds the pages that come from each start origin to `maxRequestsPerSite`. Start requests count, and are always read. */
export class SiteLimit {
  readonly #limit: number;
  readonly #admitted = new Map<string | undefined, Set<string>>();
  readonly #placesTried = new Map<string | undefined, number>();
  readonly #placed = new Set<string>();

  constructor(limit: number) {
    this.#limit = limit;
  }

  /** Whether a request is among the first of its site that this process has met. */
  readonly admits = ({ lineage: { root, role } }: Request, key: string): boolean => {
    if (role === 'sitemap') return true;
    const keys = this.#admitted.get(root) ?? new Set();
    if (role === 'start' || keys.size < this.#limit) this.#admitted.set(root, keys.add(key));
    return keys.has(key);
  };

  /** For a crawl that several processes take part in: each page claims one of its site's numbered places in the frontier. */
  stepFor(frontier: Frontier): Step {
    return async (visit, next) => {
      const { url, isSamePage, lineage } = visit.request;
      const { lease } = visit;
      if (isSamePage || lineage.role === 'sitemap') return next();
      while (!this.#placed.has(lease.key)) {
        const place = this.#placesTried.get(lineage.root) ?? 0;
        if (place >= this.#limit) break;
        this.#placesTried.set(lineage.root, place + 1);
        if (await frontier.claimPage(`place ${place} of ${lineage.root}`, lease)) this.#placed.add(lease.key);
      }
      if (this.#placed.has(lease.key) || lineage.role === 'start') return next();
      visit.count('requestsPastSiteLimit');
      return { kind: 'refused', counter: 'requestsDropped', reason: `${url} is past maxRequestsPerSite.` };
    };
  }
}
