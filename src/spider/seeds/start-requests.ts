import type { Logger } from '../../core/contracts/logger.js';
import type { Store } from '../../core/contracts/store.js';
import { usageError } from '../../core/errors.js';
import { digest } from '../../core/fingerprint.js';
import { isRequest, Request, type RequestOptions } from '../../core/request.js';
import type { SpiderResponse } from '../../core/spider-response.js';
import { originOf, urlProblem } from '../../core/url.js';
import type { SeedBatching, StartSource } from '../../engine/parts.js';
import { LOOK_AHEAD } from '../../frontier/admission.js';
import { OUTCOME } from '../../storage/spaces.js';
import type { SpiderSettings } from '../settings.js';

const DIGEST_KEY = 'start requests';
/** A source that proves long is queued in batches, since a frontier on disk pays for each transaction. Redis pays more. */
const LAZILY: SeedBatching = { readSingly: 500, size: 50, wait: 0 };
const LONGEST_WAIT_FOR_SOURCE_MS = 1000;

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

/** @internal */
export interface StartOptions {
  settings: SpiderSettings;
  startRequests(): StartRequests | Promise<StartRequests>;
  mayBeEndless: boolean;
  crawl: string;
  /** Given when another process may end the crawl than the one that reads its start requests. */
  store: Store | undefined;
}

/** @internal The start requests and sitemaps, the origins that they belong to, and a digest of them. */
export class Start implements StartSource {
  readonly mayBeEndless: boolean;
  /** Those of start requests that have not been read yet are missing. */
  readonly origins: Set<string>;
  readonly #options: StartOptions;
  #digest: string | undefined;

  constructor(options: StartOptions) {
    const { settings, mayBeEndless } = options;
    this.#options = options;
    this.mayBeEndless = mayBeEndless;
    this.origins = new Set([...(mayBeEndless ? [] : settings.startUrls), ...settings.sitemapUrls].map(originOf));
  }

  /** Under `maxDepth` the start requests go in together, or a link could reach one of them first, by a longer way. */
  get batching(): SeedBatching {
    const { maxDepth, maxRequests = Infinity, redisUrl } = this.#options.settings;
    if (!maxDepth || maxDepth === Infinity) return redisUrl ? { ...LAZILY, readSingly: 1 } : LAZILY;
    if (!this.mayBeEndless) return { readSingly: 0, size: Infinity };
    return { readSingly: 0, size: Math.min(LOOK_AHEAD, maxRequests + 1), wait: LONGEST_WAIT_FOR_SOURCE_MS };
  }

  async *requests(): AsyncGenerator<Request> {
    // A sum, so that the order of the requests does not matter.
    let sum = 0n;
    let count = 0;
    for await (const request of this.#read()) {
      const { method, url, body } = request;
      sum += Buffer.from(digest(`${method} ${url} ${body?.length ? digest(body) : ''}`), 'base64url').readBigUInt64BE();
      // Later requests are never queued, and an endless source is left at no fixed point.
      if (++count === this.#options.settings.maxRequests) await this.#keepDigest(sum);
      yield request;
    }
    await this.#keepDigest(sum);
  }

  async digest(): Promise<string | undefined> {
    const { crawl, store } = this.#options;
    if (this.#digest || !store) return this.#digest;
    const stored = await store.get<{ crawl: string; digest: string }>(OUTCOME, DIGEST_KEY);
    return stored?.crawl === crawl ? stored.digest : undefined;
  }

  async #keepDigest(sum: bigint): Promise<void> {
    if (this.#digest) return;
    const { crawl, store } = this.#options;
    this.#digest = sum.toString(36);
    await store?.write([{ space: OUTCOME, key: DIGEST_KEY, value: { crawl, digest: this.#digest } }]);
  }

  async *#read(): AsyncGenerator<Request> {
    yield* this.#options.settings.sitemapUrls.map((url) => sitemapRequest(url));
    const source = await this.#options.startRequests();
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
