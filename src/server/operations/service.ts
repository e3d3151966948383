import { destination, pino, stdTimeFunctions } from 'pino';
import type { Logger } from '../../index.js';
import { CallError } from './call-error.js';
import { ChangeTracker } from './change-tracker.js';
import { type Document, documentOf } from './document.js';
import { mapSite, type SiteMap } from './map.js';
import { type MapRequest, type ScrapeOptions, scrapeOptions } from './requests.js';
import { SharedBrowser } from './shared-browser.js';
import { DAY_MS, StateFolder } from './state.js';

/** Firecrawl's SDKs wait 5 s longer than the time-out that they ask for. */
const QUEUE_GRACE_MS = 4000;

export interface ServiceOptions {
  /** The folder for what outlives the process. */
  state?: string;
  allowPrivate: boolean;
  concurrency: number;
  ownPort?: number;
}

/** What the HTTP server and the MCP server both offer. */
export class Service {
  readonly logger: Logger = pino(
    { name: 'reprise', level: 'warn', base: {}, timestamp: stdTimeFunctions.isoTime },
    destination({ fd: 2, sync: true }),
  );
  readonly state: StateFolder;
  readonly browser: SharedBrowser;
  readonly changes: ChangeTracker;
  /** By crawl folder, the last run that has asked for it. */
  readonly #lastRuns = new Map<string, Promise<unknown>>();
  readonly #expiry = setInterval(() => this.#expire(), DAY_MS).unref();

  constructor(options: ServiceOptions) {
    this.state = new StateFolder(options.state);
    this.changes = new ChangeTracker(this.state);
    this.browser = new SharedBrowser({ ...options, logger: this.logger });
    this.#expire();
  }

  /** A time-out that the caller has chosen also bounds the wait in the queue. */
  async scrape(url: string, options: ScrapeOptions, hungUp: AbortSignal): Promise<Document> {
    const read = (signal: AbortSignal): Promise<Document> =>
      this.browser.inTurn(signal, async () => documentOf(await this.browser.load(url, options, signal), url, options));
    const reading = options.timeout ? withDeadline(options.timeout + QUEUE_GRACE_MS, hungUp, read) : read(hungUp);
    const versions = this.changes.versionsFor([url], options);
    const document = versions.compare(await reading);
    if (!hungUp.aborted) versions.remember(document);
    return document;
  }

  /** When its time is up, it gives what it has. */
  map(request: MapRequest, hungUp: AbortSignal): Promise<SiteMap> {
    return withDeadline(request.timeout, hungUp, (signal) =>
      this.browser.inTurn(signal, () => mapSite(request, this.browser.spiderOptions(scrapeOptions.parse({})), signal)),
    );
  }

  /** A spider's state takes one run at a time, so the same crawl twice at once runs in turns. */
  withCrawlFolder<T>(name: string, run: (folder: string) => Promise<T>): Promise<T> {
    const running = Promise.resolve(this.#lastRuns.get(name)).then(() => run(this.state.crawlFolder(name)));
    const forget = (): unknown => this.#lastRuns.get(name) === ended && this.#lastRuns.delete(name);
    const ended: Promise<unknown> = running.then(forget, forget);
    this.#lastRuns.set(name, ended);
    return running;
  }

  async close(): Promise<void> {
    clearInterval(this.#expiry);
    await Promise.all(this.#lastRuns.values());
    await this.browser.close();
    this.state.close();
  }

  #expire(): void {
    this.changes.expire();
    this.state.removeUnusedCrawls();
  }
}

/** Gives `work` a signal that aborts with `outer`, or after that many milliseconds. */
export async function withDeadline<T>(
  ms: number,
  outer: AbortSignal,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  // Node.js 20 may collect an AbortSignal.timeout() that only AbortSignal.any() refers to, and then it never fires.
  const late = new AbortController();
  const timer = setTimeout(() => late.abort(new CallError('SCRAPE_TIMEOUT', `No answer within ${ms / 1000} s.`)), ms);
  try {
    return await work(AbortSignal.any([outer, late.signal]));
  } finally {
    clearTimeout(timer);
  }
}
