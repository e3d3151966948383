import { BUILT_IN } from '../../core/built-in.js';
import type { HttpResponse } from '../../core/response.js';
import type { SpiderResponse } from '../../core/spider-response.js';
import type { SpiderOptions } from '../../spider/settings.js';
import { Spider } from '../../spider/spider.js';

class PageLoader extends Spider {
  static override readonly [BUILT_IN]: boolean = true;
  readonly loaded = new Map<string, HttpResponse>();

  override parse(response: SpiderResponse): void {
    this.loaded.set(response.request.url, response);
  }
}

/** Loads a few pages as politely as a crawl does, and stores nothing. Gives those that succeeded, by the URL asked for. */
export async function loadPages(urls: readonly string[], options: SpiderOptions): Promise<Map<string, HttpResponse>> {
  const loader = new PageLoader({ logLevel: 'error', ...options, startUrls: urls, runChecks: false });
  await loader.crawl();
  return loader.loaded;
}
