import type { NameOfCallback } from '../core/portable.js';
import type { Request } from '../core/request.js';
import { stableDigest } from '../core/stable-digest.js';

/** Names a followed link's page by its fingerprint and by how it is read, so that redirects to one page can be merged. */
export class PageNames {
  readonly #nameOf: NameOfCallback;
  readonly #dedupe: boolean;
  /** Under `maxDepth` a link must not win a page that a redirect reaches by a shorter way. */
  readonly goesByDepth: boolean;

  constructor(nameOf: NameOfCallback, { dedupe, maxDepth }: { dedupe: boolean; maxDepth?: number }) {
    this.#nameOf = nameOf;
    this.#dedupe = dedupe;
    this.goesByDepth = Number.isFinite(maxDepth);
  }

  /** Undefined for a request that is always read: one that is no followed link, or whose callback may hold anything. */
  of(request: Request, key: string): string | undefined {
    const { callback = 'parse', meta, actions, headers, render } = request;
    const isFollowed = request.lineage.role === undefined && request.method === 'GET' && request.key === undefined;
    const reader = isFollowed && this.#dedupe && !request.dontFilter && this.#nameOf(callback);
    if (!reader) return undefined;
    const isBare =
      render === undefined && actions.length + Object.keys(meta).length + Object.keys(headers).length === 0;
    return `${key} ${isBare ? reader : stableDigest([reader, meta, actions, headers, render])}`;
  }

  /** The name under which a link holds its page from the moment that it is queued. */
  readonly whenQueued = (request: Request, key: string): string | undefined => {
    const page = this.of(request, key);
    return page && this.goesByDepth ? `${page} ${request.depth}` : page;
  };
}

/** With `maxDepth` a crawl goes breadth first, so that a page is first found by its shortest way. Sitemaps go before all. */
export function levelOf({ lineage, depth }: Request): number {
  return lineage.role === 'sitemap' ? 0 : depth + 1;
}
