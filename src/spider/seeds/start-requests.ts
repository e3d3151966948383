import type { Logger } from '../../core/contracts/logger.js';
import { usageError } from '../../core/errors.js';
import { isRequest, Request, type RequestOptions } from '../../core/request.js';
import type { SpiderResponse } from '../../core/spider-response.js';
import { originOf, urlProblem } from '../../core/url.js';
import type { StartSource } from '../../engine/parts.js';
import type { SpiderSettings } from '../settings.js';

/** A string stands for a request with the default callback. */
export type StartRequests = Iterable<Request | string> | AsyncIterable<Request | string>;

export function checkStartUrls(settings: SpiderSettings): void {
  for (const setting of ['startUrls', 'sitemapUrls'] as const) {
    for (const href of settings[setting]) {
      const problem = urlProblem(href);
      if (problem) throw usageError(`Invalid setting "${setting}": ${problem}`);
    }
  }
}

export function sitemapRequest(url: string, options?: RequestOptions): Request {
  return new Request(url, { ...options, render: false }, { depth: 0, role: 'sitemap' });
}

/** @internal The start requests and sitemaps, and the origins that they belong to. */
export class Start implements StartSource {
  readonly mayBeEndless: boolean;
  /** Those of start requests that have not been read yet are missing. */
  readonly origins: Set<string>;
  readonly #sitemapUrls: readonly string[];
  readonly #own: () => StartRequests | Promise<StartRequests>;

  constructor(settings: SpiderSettings, own: () => StartRequests | Promise<StartRequests>, mayBeEndless: boolean) {
    this.origins = new Set([...(mayBeEndless ? [] : settings.startUrls), ...settings.sitemapUrls].map(originOf));
    this.#sitemapUrls = settings.sitemapUrls;
    this.#own = own;
    this.mayBeEndless = mayBeEndless;
  }

  async *requests(): AsyncGenerator<Request> {
    yield* this.#sitemapUrls.map((url) => sitemapRequest(url));
    const source = await this.#own();
    if (typeof source !== 'object' || !source || !(Symbol.iterator in source || Symbol.asyncIterator in source)) {
      throw usageError('startRequests() must be a generator or return an array. Write *startRequests() and yield.');
    }
    for await (const given of source) {
      if (typeof given !== 'string' && !isRequest(given)) {
        throw usageError(`startRequests() must yield requests or URLs, but it yielded ${typeof given}.`);
      }
      const request = isRequest(given) ? given : new Request(given);
      this.origins.add(originOf(request.url));
      yield request;
    }
  }
}

/** The callback of every sitemap. */
export async function* followSitemap(
  response: SpiderResponse,
  logger: Logger,
  onBroken: (reason: string) => Promise<void>,
): AsyncGenerator<Request> {
  const { readSitemap } = await import('./sitemap.js');
  const { url, meta } = response.request;
  const entries = readSitemap(response, (message) => logger.warn({ url }, message));
  for (let entry = await entries.next(); ; entry = await entries.next()) {
    if (entry.done) return entry.value ? undefined : onBroken('The sitemap could not be read whole.');
    const { kind, url: listed } = entry.value;
    yield kind === 'sitemap' ? sitemapRequest(listed, { meta }) : response.follow(listed, { meta });
  }
}
