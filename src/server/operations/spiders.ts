import { Request, Spider, type SpiderOptions, type SpiderResponse } from '../../index.js';
import { withoutPassword } from './call-error.js';
import { type Document, documentOf } from './document.js';
import { takesPictures } from './page-actions.js';
import type { BatchRequest, CrawlRequest, ScrapeOptions } from './requests.js';
import { Scope, type ScopeMeta } from './scope.js';
import type { SharedBrowser } from './shared-browser.js';
import { listedPages } from './sitemaps.js';

/** Gives a document for each page that answers, whatever its status. */
class DocumentSpider extends Spider<Document> {
  readonly #options: ScrapeOptions;

  constructor(settings: SpiderOptions, options: ScrapeOptions) {
    // A caller wants whatever could be read, so no check turns a run down.
    super({ runChecks: false, ...settings });
    this.#options = options;
  }

  override async *parse(response: SpiderResponse): AsyncGenerator<Document | Request> {
    yield await documentOf(response, response.request.url, this.#options);
  }

  override onError(response: SpiderResponse): unknown {
    return response.error ? undefined : this.parse(response);
  }
}

export class BatchSpider extends DocumentSpider {
  constructor(browser: SharedBrowser, request: BatchRequest, settings: SpiderOptions) {
    const shared = browser.spiderOptions(request, { concurrency: request.maxConcurrency, isolated: true });
    super({ ...shared, startUrls: request.urls, ...settings }, request);
  }

  /** Each URL gets its result, even one that a crawl would take for another's page. */
  override *startRequests(): Generator<Request> {
    for (const url of this.startUrls) yield new Request(url, { key: url });
  }
}

/** Crawls a site. With the same `stateDir` again, it gives every page and renders only those that changed. */
export class CrawlSpider extends DocumentSpider {
  readonly #request: CrawlRequest;
  readonly #scope: Scope;
  readonly #readSitemaps: () => Promise<string[]>;

  constructor(browser: SharedBrowser, request: CrawlRequest, settings: SpiderOptions, signal: AbortSignal) {
    const { scrapeOptions, limit } = request;
    const shared = {
      ...browser.spiderOptions(scrapeOptions, { concurrency: request.maxConcurrency }),
      requestDelay: request.delay * 1000,
    };
    // A picture also shows a page's images, and a re-crawl does not check those.
    const skipsPages = !takesPictures(scrapeOptions);
    const limits = { maxRequests: limit, maxDepth: request.maxDiscoveryDepth };
    super(
      { ...shared, ...limits, conditionalRequests: skipsPages, replayItems: skipsPages, ...settings },
      scrapeOptions,
    );
    this.#request = request;
    this.#scope = new Scope(request);
    this.#readSitemaps = () => listedPages(this.#scope, limit, shared, signal);
  }

  override async *startRequests(): AsyncGenerator<Request> {
    const { url, sitemap } = this.#request;
    // Read first, or the start page's links would race them to the limit, and each run would have other pages.
    const listed = sitemap === 'skip' ? [] : await this.#readSitemaps();
    for (const each of [url, ...listed]) yield new Request(each);
  }

  override async *parse(response: SpiderResponse<ScopeMeta>): AsyncGenerator<Document | Request> {
    const isStart = withoutPassword(response.request.url) === withoutPassword(this.#request.url);
    const found = this.#scope.linksFrom(response, isStart);
    if (!found) return;
    if (this.#request.sitemap !== 'only') yield* response.followAll(found.links, { meta: found.meta });
    yield* super.parse(response);
  }
}
