import { networkInterfaces } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import pLimit, { type LimitFunction } from 'p-limit';
import {
  BrowserClient,
  type Client,
  type HttpResponse,
  isPrivateAddress,
  type Logger,
  type SpiderOptions,
} from '../../index.js';
import { CallError, fetchFailure } from './call-error.js';
import { actionsOf, takesPictures, timeoutOf } from './page-actions.js';
import type { ScrapeOptions } from './requests.js';

/** Half a client's own limit, as many callers' pages are in memory at once. */
const MOST_BODY_BYTES = 50 * 2 ** 20;
const MAX_RETRIES = 2;
const RETRY_DELAY_MS = 250;
const WAITING_PER_RUNNING = 4;
const IDLE_BROWSER_MS = 10 * 60_000;
const IDLE_PICTURE_BROWSER_MS = 30_000;

export interface BrowserOptions {
  allowPrivate: boolean;
  /** The port that this process serves on, which stays out of reach even under `allowPrivate`. */
  ownPort?: number;
  /** How many calls are worked on at once. */
  concurrency: number;
  logger: Logger;
}

/** The browser that all callers share, the queue before it, and the limits on where it may go. */
export class SharedBrowser {
  readonly #options: BrowserOptions;
  readonly #limit: LimitFunction;
  readonly #reading: BrowserClient;
  /** Images are turned off as a browser starts, so pictures need another. It runs only while they are asked for. */
  readonly #picturing: BrowserClient;
  #calls = 0;

  constructor(options: BrowserOptions) {
    this.#options = options;
    this.#limit = pLimit(options.concurrency);
    const { allowPrivate, ownPort } = options;
    const allowsAddress = (address: string, port: number): boolean =>
      port === ownPort && isOwnAddress(address) ? false : allowPrivate || !isPrivateAddress(address);
    const limits = { allowsAddress, maxBodySize: MOST_BODY_BYTES };
    this.#reading = new BrowserClient({ ...limits, keepAlive: IDLE_BROWSER_MS });
    this.#picturing = new BrowserClient({ ...limits, keepAlive: IDLE_PICTURE_BROWSER_MS, block: ['media'] });
  }

  /** Runs a call in its turn, or refuses it if too many wait. One that is aborted leaves the queue at once. */
  async inTurn<T>(signal: AbortSignal, work: () => Promise<T>): Promise<T> {
    signal.throwIfAborted();
    const most = this.#options.concurrency * (1 + WAITING_PER_RUNNING);
    if (this.#calls >= most) throw new CallError('TOO_MANY_REQUESTS', `${most} calls are running or waiting already.`);
    this.#calls++;
    try {
      return await new Promise<T>((resolve, reject) => {
        const leave = (): void => reject(signal.reason);
        signal.addEventListener('abort', leave);
        void this.#limit(async () => {
          signal.removeEventListener('abort', leave);
          if (!signal.aborted) await work().then(resolve, reject);
        });
      });
    } finally {
      this.#calls--;
    }
  }

  /** One page, with cookies and storage of its own. Throws unless the site answered. */
  async load(url: string, options: ScrapeOptions, signal: AbortSignal): Promise<HttpResponse> {
    const { headers } = options;
    const context = { logger: this.#options.logger };
    const fetchOptions = { headers, actions: actionsOf(options), isolated: true, signal, context };
    const endsAt = performance.now() + timeoutOf(options);
    // The client's own retries would give each try the whole time-out, and the caller means it for all of them.
    for (let retries = 0; ; retries++) {
      const timeout = Math.max(Math.ceil(endsAt - performance.now()), 1);
      const response = await this.#clientFor(options).fetch(url, { ...fetchOptions, timeout });
      signal.throwIfAborted();
      const { error, status, renderReport } = response;
      const mayPass = error ? error.kind === 'network' : status >= 500 || renderReport.failedLoad !== undefined;
      const lastTryMs = timeout - (endsAt - performance.now());
      if (!mayPass || retries === MAX_RETRIES || timeout < 2 * lastTryMs + RETRY_DELAY_MS) {
        if (error) throw fetchFailure({ url, kind: error.kind, reason: error.message });
        return response;
      }
      await sleep(RETRY_DELAY_MS);
    }
  }

  /** What a spider needs to crawl in this browser, with cookies that no other caller has. */
  spiderOptions(options: ScrapeOptions, wish: { concurrency?: number; isolated?: boolean } = {}): SpiderOptions {
    const { allowPrivate, concurrency, logger } = this.#options;
    const client = this.#clientFor(options).fork({ actions: actionsOf(options), timeout: timeoutOf(options) });
    return {
      client: wish.isolated ? isolating(client) : client,
      headers: options.headers,
      allowPrivateNetwork: allowPrivate,
      concurrency: Math.min(wish.concurrency ?? 8, concurrency),
      maxRetries: MAX_RETRIES,
      retryDelay: RETRY_DELAY_MS,
      logger,
    };
  }

  async close(): Promise<void> {
    await Promise.all([this.#reading.close(), this.#picturing.close()]);
  }

  #clientFor(options: ScrapeOptions): BrowserClient {
    return takesPictures(options) ? this.#picturing : this.#reading;
  }
}

function isolating(client: BrowserClient): Client {
  return {
    crawlCapabilities: client.crawlCapabilities,
    fetch: (url, options) => client.fetch(url, { ...options, isolated: true }),
    close: () => client.close(),
  };
}

/** Loopback has many spellings, so every private address counts. */
function isOwnAddress(address: string): boolean {
  const own = Object.values(networkInterfaces()).flatMap((addresses = []) => addresses);
  return isPrivateAddress(address) || own.some((each) => each.address === address.replace(/^::ffff:/i, ''));
}
