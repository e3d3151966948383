import { BUILT_IN } from '../core/built-in.js';
import type { Logger } from '../core/contracts/logger.js';
import { usageError } from '../core/errors.js';
import { anyFunction, checkOptions, z } from '../core/options.js';
import type { Outcome } from '../core/outcome.js';
import { Request } from '../core/request.js';
import { failureOf } from '../core/response.js';
import type { SpiderResponse } from '../core/spider-response.js';
import { emptyStats, type Stats } from '../core/stats.js';
import { isBlockedByDefault } from '../download/politeness/blocked.js';
import type { GoneDetails } from '../recrawl/records/records.js';
import { classSources, filesUnderConstruction, sourceDigest } from '../recrawl/source-digest.js';
import { SpiderFields } from '../recrawl/spider-fields.js';
import { defaultClient } from './default-client.js';
import { Crawl } from './runtime/crawl.js';
import { CRAWL, type CrawlHooks } from './runtime/crawl-hooks.js';
import { ItemChannel } from './runtime/item-channel.js';
import { createLogger, isOwnLogger, redacting } from './runtime/logging.js';
import { checkStartUrls, type StartRequests } from './seeds/start-requests.js';
import {
  checkSettings,
  defaultSettings,
  definedOnly,
  misspeltFields,
  type SpiderOptions,
  type SpiderSettings,
  settingShape,
} from './settings.js';

/** A request that failed or was refused, as `--failures` lists it. */
export interface CrawlFailure {
  /** The request's URL. */
  url: string;
  /** An error's kind, or `status`, `callback`, `schema`, `pipeline`, `disallowed` (by robots.txt) or `dropped`. */
  kind: string;
  /** What went wrong, as a sentence. */
  reason: string;
  /** The HTTP status, if an answer came. */
  status?: number;
}

/** What `crawl()`, `collect()` and `stream()` take. */
export interface CrawlOptions {
  /** Stops the crawl early, giving up the requests in flight. */
  signal?: AbortSignal;
  /** Is told of each request that failed for good or was refused. */
  onFailure?(failure: CrawlFailure): void;
}

const crawlOptionShape = { signal: z.instanceof(AbortSignal), onFailure: anyFunction };
/** Read once a class: files edited while the process lives are not the code that runs. */
const sourceDigests = new WeakMap<object, string>();

/** A spider's settings are its fields. */
// biome-ignore lint/correctness/noUnusedVariables: merged declarations must agree on their type parameters.
export interface Spider<Item = unknown> extends SpiderSettings {}

/**
 * Extend it, set `startUrls` and write `parse`. `Item` is what `collect()` and `stream()` give.
 *
 * @example
 * ```ts
 * class Books extends Spider {
 *   startUrls = ['https://books.example/'];
 *   *parse(response: SpiderResponse) {
 *     yield { title: response.css('h1::text').get() };
 *     yield* response.followAll('a.next');
 *   }
 * }
 * const books = await new Books().collect();
 * ```
 */
// biome-ignore lint/suspicious/noUnsafeDeclarationMerging: the constructor sets every field of SpiderSettings.
export class Spider<Item = unknown> {
  /** Live, and fresh for each crawl. */
  stats: Stats = emptyStats();
  readonly #options: SpiderOptions;
  readonly #sourceFiles: string[];
  readonly #fields = new SpiderFields(this, (name) => name !== 'stats' && !(name in this.#shape));
  #isCrawling = false;

  /** @internal */
  static readonly [BUILT_IN]: boolean = true;
  /** @internal What the constructor's options are checked against. */
  static readonly settingShape: z.ZodRawShape = settingShape;

  constructor(options: SpiderOptions = {}) {
    checkSettings(options, new.target.settingShape);
    this.#options = definedOnly(options);
    this.#sourceFiles = filesUnderConstruction(Spider);
    const settings = { ...defaultSettings(), ...this.#options };
    settings.client ??= defaultClient();
    settings.logger ??= createLogger(settings.name, settings.logLevel);
    // A subclass may compute a setting in a getter.
    for (const [name, value] of Object.entries(settings)) if (!(name in this)) this.#set(name, value);
  }

  /** The default callback. */
  parse(response: SpiderResponse): unknown {
    throw usageError(`${this.constructor.name} needs a parse(response) method to read ${response.url}.`);
  }

  /** Override it in place of `startUrls`. It is read lazily, and may be async. */
  startRequests(): StartRequests | Promise<StartRequests> {
    return this.startUrls.map((url) => new Request(url));
  }

  /** Gets a failed response whose request has no `errback`. May yield. */
  onError(response: SpiderResponse): unknown {
    const { url } = response.request;
    redacting(this.logger).warn({ url, status: response.status }, `${url}: ${failureOf(response)}`);
    return undefined;
  }

  /** Called in place of the callback for a page that has not changed. May yield. */
  onNotModified(_request: Request, _response: SpiderResponse): unknown {
    return undefined;
  }

  /** Called once for a stored page that no longer exists. May yield items. */
  onGone(_request: Request, _details: GoneDetails): unknown {
    return undefined;
  }

  /** Whether the site turned the crawler away. By default a 429, a 503 with `Retry-After`, or a well-known challenge page. */
  isBlocked(response: SpiderResponse): boolean | Promise<boolean> {
    return isBlockedByDefault(response);
  }

  /** Called before the first request, after the pipelines have opened. */
  onOpen(): unknown {
    return undefined;
  }

  /** Called after the last request, whatever the outcome, before the pipelines close. */
  onClose(_outcome?: Outcome): unknown {
    return undefined;
  }

  /** Crawls, and hands the items to the pipelines. Touches no process signals. */
  async crawl(options: CrawlOptions = {}): Promise<Stats> {
    return this[CRAWL](hooksOf(options));
  }

  /** `crawl()` for scripts: progress on a terminal, a summary, a clean stop on Ctrl-C, and exit status 1 if it fails. */
  async run(): Promise<Stats> {
    const { runInTerminal } = await import('./runtime/terminal-run.js');
    try {
      return (await runInTerminal(this)).stats;
    } finally {
      if (this.stats.outcome === 'failed') process.exitCode = 1;
    }
  }

  /** Every item, in an array. */
  async collect(options: CrawlOptions = {}): Promise<Item[]> {
    const items: Item[] = [];
    await this[CRAWL]({ ...hooksOf(options), deliver: (item) => void items.push(item as Item) });
    return items;
  }

  /** Items as they come. A slow reader slows the crawl, and leaving the loop cancels it. */
  async *stream(options: CrawlOptions = {}): AsyncGenerator<Item, void> {
    const left = new AbortController();
    const hooks = hooksOf(options);
    const cancel = AbortSignal.any([left.signal, hooks.cancel ?? left.signal]);
    const channel = new ItemChannel();
    const crawling = this[CRAWL]({ ...hooks, cancel, deliver: channel.write, channel });
    crawling.then(channel.close, channel.close);
    try {
      yield* channel.read() as AsyncGenerator<Item>;
    } finally {
      left.abort();
      channel.close();
      await crawling;
    }
  }

  /** @internal */
  async [CRAWL](hooks: CrawlHooks): Promise<Stats> {
    if (this.#isCrawling)
      throw new Error('This spider is already crawling. Make another instance to crawl twice at once.');
    const settings = this.resolveSettings(hooks);
    const stats = emptyStats();
    this.#isCrawling = true;
    this.stats = stats;
    try {
      const logger = redacting(settings.logger);
      this.#warnOfFields(logger);
      const hasOwnStart = this.startRequests !== Spider.prototype.startRequests;
      await new Crawl({
        spider: this,
        settings,
        logger,
        stats,
        hooks,
        hasOwnStart,
        hasOwnNotModified: this.onNotModified !== Spider.prototype.onNotModified,
        fields: () => this.#fields.atStart(),
      }).run();
      return stats;
    } finally {
      this.#fields.endCrawl();
      this.#isCrawling = false;
    }
  }

  /** @internal A subclass's fields are set after this class's constructor, so the options are laid over them only now. */
  resolveSettings({ writeLog, overrides }: CrawlHooks = {}): SpiderSettings {
    for (const [name, value] of Object.entries({ ...this.#options, ...overrides })) this.#set(name, value);
    const given = Object.fromEntries(Object.keys(this.#shape).map((name) => [name, Reflect.get(this, name)]));
    checkSettings(given, this.#shape);
    const settings = { ...defaultSettings(), ...definedOnly(given) } as SpiderSettings;
    checkStartUrls(settings);
    settings.client ??= defaultClient();
    if (!settings.logger || isOwnLogger(settings.logger)) {
      settings.logger = createLogger(settings.name, settings.logLevel, writeLog);
    }
    for (const name of ['client', 'logger'] as const) this.#set(name, settings[name]);
    return settings;
  }

  /** @internal The code that decides what a page yields. */
  codeShape(): unknown[] {
    const key = this.constructor;
    const files = sourceDigests.get(key) ?? sourceDigest(this.#sourceFiles);
    const classes = classSources(this);
    if (classes.length > 0) sourceDigests.set(key, files);
    return [files, classes];
  }

  get #shape(): z.ZodRawShape {
    return (this.constructor as typeof Spider).settingShape;
  }

  #set(name: string, value: unknown): void {
    Object.defineProperty(this, name, { value, writable: true, enumerable: true, configurable: true });
  }

  #warnOfFields(logger: Logger): void {
    for (const [field, setting] of misspeltFields(this, this.#shape)) {
      logger.warn(`The field "${field}" is not a setting. Did you mean "${setting}"?`);
    }
  }
}

function hooksOf(options: CrawlOptions): CrawlHooks {
  checkOptions('crawl option', crawlOptionShape, options);
  return { cancel: options.signal, onFailure: options.onFailure };
}
