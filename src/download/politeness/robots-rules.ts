import type { Client, FetchContext, FetchOptions } from '../../core/contracts/client.js';
import type { Logger } from '../../core/contracts/logger.js';
import { FetchError, isUsageError } from '../../core/errors.js';
import type { HeaderMap } from '../../core/headers.js';
import { failureOf, type HttpResponse } from '../../core/response.js';
import { fetchSafely } from '../../core/safe-fetch.js';
import { originOf } from '../../core/url.js';
import { pause } from '../../http/transport/deadline.js';
import { isUnreachable } from '../../http/transport/network-error.js';
import { RobotsFile } from './robots-file.js';
import { backoff, type Clock, retryAfterOf } from './wait-times.js';

/** Far more than is parsed, so that only a file that cannot be meant seriously closes its host. */
export const MAX_ROBOTS_SIZE = 16 * 1024 * 1024;
const KEEP_MS = 24 * 3600_000;
const RETRY_DELAY_MS = 250;
/** The retry holds a slot while it waits. */
const LONGEST_RETRY_DELAY_MS = 5000;
/** Bytes of robots.txt text kept over all origins, each of which counts for some even when it has no file. */
const CACHE_SIZE = 16 * 1024 * 1024;
const ENTRY_SIZE = 256;

export interface RobotsRulesOptions {
  client: Client;
  agent: string;
  headersFor(url: string): HeaderMap;
  context: FetchContext;
  logger: Logger;
  clock?: Clock;
}

/** Whose request made the file necessary: it is fetched with that session's proxy and user agent. */
export type Asker = Pick<FetchOptions, 'session' | 'signal'> & {
  /** The origin whose redirect led here. */
  redirectedFrom?: string;
};

export interface Outage {
  /** What the host's requests fail with. */
  error: FetchError;
  /** How many times in a row it could not be read, a fetch and its retry counting as one. */
  count: number;
}

export type Ruling = { expiresAt: number } & ({ file: RobotsFile; outage?: never } | { file?: never; outage: Outage });

/** Each origin's robots.txt, fetched when first needed. */
export class RobotsRules {
  readonly agent: string;
  readonly #options: RobotsRulesOptions;
  readonly #clock: Clock;
  readonly #noRules: RobotsFile;
  /** Oldest first. */
  readonly #rulings = new Map<string, Ruling>();
  readonly #loading = new Map<string, { since: number; session: string | undefined; ruling: Promise<Ruling> }>();
  #cachedSize = 0;

  constructor(options: RobotsRulesOptions) {
    this.agent = options.agent;
    this.#options = options;
    this.#clock = options.clock ?? Date.now;
    this.#noRules = new RobotsFile(new Uint8Array(), options.agent);
  }

  /** The ruling, if it needs no fetch. */
  known(origin: string): Ruling | undefined {
    const ruling = this.#rulings.get(origin);
    return ruling && ruling.expiresAt > this.#clock() ? ruling : undefined;
  }

  /** When the fetch that is under way began, if one is. */
  loadingSince(origin: string): number | undefined {
    return this.#loading.get(origin)?.since;
  }

  async rulingOf(origin: string, asker: Asker = {}): Promise<Ruling> {
    const known = this.known(origin);
    if (known) return known;
    const loading = this.#loading.get(origin);
    if (loading) {
      // A misspelt session is the fault of its own request only.
      return loading.session === asker.session
        ? loading.ruling
        : loading.ruling.catch(() => this.rulingOf(origin, asker));
    }
    const ruling = this.#load(origin, asker).finally(() => this.#loading.delete(origin));
    this.#loading.set(origin, { since: this.#clock(), session: asker.session, ruling });
    return ruling;
  }

  async #load(origin: string, asker: Asker): Promise<Ruling> {
    const url = `${origin}/robots.txt`;
    const startedAt = this.#clock();
    let response = await this.#fetch(url, asker);
    const retryDelay = retryAfterOf(response.headers, this.#clock()) ?? RETRY_DELAY_MS;
    if (isOutage(response) && response.error?.kind !== 'too-large' && retryDelay <= LONGEST_RETRY_DELAY_MS) {
      await pause(retryDelay, asker.signal);
      if (!asker.signal?.aborted) response = await this.#fetch(url, asker);
    }
    const now = this.#clock();
    // The request itself will be refused in the same way, and say why.
    if (response.error?.kind === 'refused' && originOf(response.url) === origin)
      return { file: this.#noRules, expiresAt: now };
    if (!isOutage(response)) {
      const file = response.isSuccess ? new RobotsFile(response.body, this.agent) : this.#noRules;
      return this.#keep(origin, { file, expiresAt: now + KEEP_MS });
    }

    const isTooLarge = response.error?.kind === 'too-large';
    const cause = isTooLarge ? `It is larger than "maxBodySize" or ${MAX_ROBOTS_SIZE} bytes.` : failureOf(response);
    const reason = `${url} could not be read, so nothing on that host may be fetched ("obeyRobots"). ${cause}`;
    // A host that cannot be reached at all would fail in the same way without robots.txt.
    const isHostDown = isUnreachable(response.error) && originOf(response.url) === origin;
    const error = isHostDown ? (response.error as FetchError) : new FetchError('robots', reason);
    const outage = { error, count: (this.#rulings.get(origin)?.outage?.count ?? 0) + 1 };
    if (asker.signal?.aborted) return { outage, expiresAt: now };
    this.#options.logger.debug(reason);
    // It stands for at least as long as it took, so that the requests put off meanwhile are back to hear of it.
    const rest = Math.max(backoff(outage.count) + now - startedAt, retryAfterOf(response.headers, now) ?? 0);
    return this.#keep(origin, { outage, expiresAt: now + (isTooLarge ? KEEP_MS : Math.min(rest, KEEP_MS)) });
  }

  async #fetch(url: string, { session, signal, redirectedFrom }: Asker): Promise<HttpResponse> {
    const { client, context, headersFor } = this.#options;
    // A site must not get our tokens sent to another by redirecting there.
    const pageOrigin = context.allowsCredentials?.(originOf(url)) ? undefined : redirectedFrom;
    const response = await fetchSafely(client, url, {
      headers: headersFor(url),
      render: false,
      maxRetries: 0,
      session,
      signal,
      context: { ...context, pageOrigin, auxiliary: true, maxBodySize: MAX_ROBOTS_SIZE },
    });
    // A mistake in one request says nothing about the host, so it must not be kept as an outage.
    if (isUsageError(response.error?.cause)) throw response.error.cause;
    return response;
  }

  #keep(origin: string, ruling: Ruling): Ruling {
    this.#forget(origin);
    this.#rulings.set(origin, ruling);
    this.#cachedSize += sizeOf(ruling);
    for (const oldest of this.#rulings.keys()) {
      if (this.#cachedSize <= CACHE_SIZE) break;
      this.#forget(oldest);
    }
    return ruling;
  }

  #forget(origin: string): void {
    const ruling = this.#rulings.get(origin);
    if (ruling) this.#cachedSize -= sizeOf(ruling);
    this.#rulings.delete(origin);
  }
}

function sizeOf({ file }: Ruling): number {
  return ENTRY_SIZE + (file?.size ?? 0);
}

/** Whether there may be rules that we could not see. A 4xx, or redirects that lead nowhere, mean that there are none. */
function isOutage({ status, error }: HttpResponse): boolean {
  if (error?.kind === 'refused') return false;
  if (status === 0 || status === 429 || status >= 500) return true;
  // A 407 is the proxy's answer, not the host's.
  if (status >= 400) return status === 407;
  return error !== undefined && error.kind !== 'redirect';
}
