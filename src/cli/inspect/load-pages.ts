import { BUILT_IN } from '../../core/built-in.js';
import { treeOf } from '../../core/learn-queries.js';
import { Request } from '../../core/request.js';
import type { HttpResponse } from '../../core/response.js';
import type { SpiderResponse } from '../../core/spider-response.js';
import { originOf } from '../../core/url.js';
import type { SpiderOptions } from '../../spider/settings.js';
import { Spider } from '../../spider/spider.js';

/** In all pages together. The learner takes about a kilobyte for each. */
const MOST_NODES = 1_000_000;

class PageLoader extends Spider {
  static override readonly [BUILT_IN]: boolean = true;
  readonly loaded = new Map<string, HttpResponse>();
  readonly later: string[] = [];
  readonly isFull = new AbortController();
  #nodes = 0;

  override parse(response: SpiderResponse): Request[] {
    const tree = treeOf(response);
    if (tree) this.loaded.set(response.request.url, response);
    this.#nodes += tree?.nodes.length ?? 0;
    if (this.#nodes > MOST_NODES) this.isFull.abort();
    return this.onError();
  }

  override onError(): Request[] {
    return this.later.splice(0).map((url) => new Request(url));
  }
}

/**
 * Loads pages to learn from as politely as a crawl does, and stores nothing. Gives those that succeeded, by the URL asked for.
 * Secret headers go to a crawl's start origins, so pages outside the user's `origins` are reached as links are.
 */
export async function loadPages(
  urls: readonly string[],
  origins: readonly string[],
  options: SpiderOptions,
): Promise<Map<string, HttpResponse>> {
  const own = urls.filter((url) => origins.includes(originOf(url)));
  const startUrls = own.length > 0 ? own : origins.slice(0, 1);
  const loader = new PageLoader({ logLevel: 'error', ...options, startUrls, runChecks: false });
  loader.later.push(...urls.filter((url) => !own.includes(url)));
  await loader.crawl({ signal: loader.isFull.signal });
  return new Map([...loader.loaded].filter(([url]) => urls.includes(url)));
}
