import type { ZodType } from 'zod';
import type { Client } from '../core/contracts/client.js';
import type { Logger } from '../core/contracts/logger.js';
import type { HeaderMap } from '../core/headers.js';
import {
  anyFunction,
  checkOptions,
  count,
  editDistance,
  headerMap,
  milliseconds,
  originList,
  positiveCount,
  z,
} from '../core/options.js';
import type { RunChecks } from '../core/outcome.js';
import type { AutoThrottleOptions } from '../download/politeness/auto-throttle.js';
import type { Middleware } from '../middleware/middleware.js';
import type { ItemPipeline } from '../pipelines/item-pipeline.js';
import { type WatchSettings, watchSettingShape, webhookOptions } from '../watch/options.js';

/** From the most said to the least. */
const LOG_LEVELS = ['trace', 'debug', 'info', 'warn', 'error', 'fatal', 'silent'] as const;
/** The least severe kind of message that is logged. */
export type LogLevel = (typeof LOG_LEVELS)[number];

/** Each is a class field or a constructor option; the option wins. Times are in milliseconds. */
export interface SpiderSettings extends WatchSettings {
  /** Names the logger and the state folder. */
  name: string;
  /** Where the crawl begins. Their responses go to `parse`. @default [] */
  startUrls: readonly string[];
  /** Sitemaps, sitemap indexes or robots.txt files. The pages that they list go to `parse`. */
  sitemapUrls: readonly string[];
  /** A `BrowserClient` unless you give another. */
  client: Client;
  /** Each item goes through these, in order. @default [] */
  pipelines: readonly ItemPipeline[];
  /** Your own steps around every request, first in the list outermost. @default [] */
  middlewares: readonly Middleware[];
  /** A pino logger, in place of the spider's own. */
  logger: Logger;
  /** Sent with every request. Secret ones, such as `Authorization`, go only to the start origins and `headerOrigins`. */
  headers: HeaderMap;
  /** Further origins that may see the extra headers, credentials included. */
  headerOrigins: readonly string[];
  /** Requests in flight. */
  concurrency: number;
  /** Requests in flight to one name and port; `concurrency` by default. */
  concurrencyPerHost?: number;
  /** Least time between request starts, over the whole crawl. */
  requestDelay: number;
  /** Further tries after a network error, a time-out, 408 or 5xx. */
  maxRetries: number;
  /** The wait before each further try, in milliseconds. */
  retryDelay: number;
  /** Stop scheduling after this many requests; what is queued still runs. */
  maxRequests?: number;
  /** Read no more pages than this from each origin that the crawl starts on. */
  maxRequestsPerSite?: number;
  /** Follow links no further than this from the start. */
  maxDepth?: number;
  /** Skip requests that were already scheduled. */
  dedupe: boolean;
  /** Host names, with their subdomains and on any port, that links may lead to. All by default. */
  allowedDomains?: readonly string[];
  /** Let a crawl that starts on public hosts reach loopback, private and link-local addresses. @default false */
  allowPrivateNetwork: boolean;
  /** Links and redirects must match one of these globs or `RegExp`s. A glob that starts with `/` is for the path. */
  includeUrls?: readonly (string | RegExp)[];
  /** Links and redirects must match none of these. Start URLs are exempt from both lists. */
  excludeUrls?: readonly (string | RegExp)[];
  /** An item that fails it is dropped, with a message that names the field. */
  itemSchema?: ZodType;
  /** A pino level. Any string compiles, since a class field's literal widens to one. */
  logLevel: LogLevel | (string & {});
  /** Holds all that outlives a run; `.reprise/<name>` by default. Created only when needed. */
  stateDir?: string;
  /** Skip pages that have not changed since the last run. */
  conditionalRequests: boolean;
  /** An unchanged page emits its stored items again, so that your own pipelines and `collect()` get the whole data set. */
  replayItems: boolean;
  /** Change it to make stored pages stale when something outside the spider's source has changed. */
  version: string;
  /** A stored page older than this is fetched in full. */
  maxAge: number;
  /** The share of unchanged pages, from 0 to 1, that are fetched in full anyway as a check. */
  auditRate: number;
  /** A rendered page that differs only in noise, such as a nonce, counts as unchanged. @default true */
  ignoreNoise: boolean;
  /** Query and `;path` parameters that do not make a page another one; `*` is a wildcard. @default session ids and click trackers */
  ignoreParams?: readonly (string | RegExp)[];
  /** Never fetch again a page that an earlier run finished. Start and `dontFilter` requests are exempt. */
  skipSeen: boolean;
  /** Replay responses from disk while the spider is being written. */
  developmentMode: boolean;
  /** Follow robots.txt's rules and `Crawl-delay`. */
  obeyRobots: boolean;
  /** The name that robots.txt's groups are matched against. */
  robotsAgent: string;
  /** Pace each host by its latency and health. */
  autoThrottle: boolean | AutoThrottleOptions;
  /** Further tries for a request that `isBlocked`. */
  maxBlockedRetries: number;
  /** What a run must pass to replace exports and delete rows; `false` for no checks. @default {} */
  runChecks: RunChecks | boolean;
  /** Keep the queue on disk, and continue an unfinished crawl. */
  resume: boolean;
  /** Share the crawl with every process that runs this spider against the same Redis. */
  redisUrl?: string;
}

/** What a spider's constructor takes: any of its settings. */
export type SpiderOptions = Partial<SpiderSettings>;

export const UNNAMED = 'spider';
const DAY_MS = 24 * 60 * 60 * 1000;

export function defaultSettings(): Omit<SpiderSettings, 'client' | 'logger'> {
  return {
    name: UNNAMED,
    startUrls: [],
    sitemapUrls: [],
    pipelines: [],
    middlewares: [],
    headers: {},
    headerOrigins: [],
    concurrency: 8,
    requestDelay: 0,
    maxRetries: 0,
    retryDelay: 0,
    dedupe: true,
    allowPrivateNetwork: false,
    logLevel: 'info',
    conditionalRequests: false,
    replayItems: false,
    version: '',
    maxAge: 30 * DAY_MS,
    auditRate: 0,
    ignoreNoise: true,
    skipSeen: false,
    developmentMode: false,
    obeyRobots: true,
    robotsAgent: 'reprise',
    autoThrottle: false,
    maxBlockedRetries: 3,
    runChecks: {},
    resume: false,
    ignoreFields: [],
    keepHistory: 365 * DAY_MS,
  };
}

function objectWith(methods: string[], expected: string): z.ZodType {
  const hasMethod = (value: unknown, name: string): boolean => typeof Object(value)[name] === 'function';
  return z.custom((value) => methods.every((name) => hasMethod(value, name)), `expected ${expected}`);
}

function orUnlimited(schema: z.ZodType, expected: string): z.ZodType {
  return z.custom(
    (value) => value === Number.POSITIVE_INFINITY || schema.safeParse(value).success,
    `expected ${expected}`,
  );
}

const autoThrottleShape = {
  startDelay: milliseconds,
  maxDelay: milliseconds,
  targetConcurrency: z.number().positive(),
};

const method = anyFunction.optional();
const middleware = z
  .custom<object>(
    (value) => typeof value === 'object' && ['name', 'fetch', 'schedule'].some((member) => member in Object(value)),
    'expected an object with a name, and fetch() or schedule()',
  )
  .pipe(
    z.object({ name: z.string('expected a string'), open: method, close: method, schedule: method, fetch: method }),
  );

const share = z.number().min(0).max(1);
const runChecksShape = {
  maxFailedShare: share,
  maxItemDrop: share,
  maxFieldDrop: share,
  maxUnconfirmedDrop: share,
  minItems: count,
};

const limit = orUnlimited(count, 'a whole number, 0 or more');
const urlPatterns = z.array(z.union([z.string().min(1), z.instanceof(RegExp)], 'expected a glob or a RegExp'));

export const settingShape: Record<keyof SpiderSettings, z.ZodType> = {
  name: z.string().min(1),
  startUrls: z.array(z.string()),
  sitemapUrls: z.array(z.string()),
  client: objectWith(['fetch'], 'an object with a fetch() method'),
  pipelines: z.array(objectWith(['processItem'], 'an object with a processItem() method')),
  middlewares: z.array(middleware),
  logger: objectWith(['debug', 'info', 'warn', 'error'], 'a pino logger'),
  headers: headerMap,
  headerOrigins: originList,
  concurrency: positiveCount,
  concurrencyPerHost: positiveCount,
  requestDelay: milliseconds,
  maxRetries: count,
  retryDelay: milliseconds,
  maxRequests: limit,
  maxRequestsPerSite: limit,
  maxDepth: limit,
  dedupe: z.boolean(),
  allowedDomains: z.array(z.string().min(1)),
  allowPrivateNetwork: z.boolean(),
  includeUrls: urlPatterns,
  excludeUrls: urlPatterns,
  itemSchema: objectWith(['safeParseAsync'], 'a zod schema, of zod 3 or later'),
  logLevel: z.enum(LOG_LEVELS),
  stateDir: z.string().min(1),
  conditionalRequests: z.boolean(),
  replayItems: z.boolean(),
  version: z.string(),
  maxAge: orUnlimited(z.number().min(0), 'a number of milliseconds'),
  auditRate: share,
  ignoreNoise: z.boolean(),
  ignoreParams: z.array(
    z.custom((name) => typeof name === 'string' || name instanceof RegExp, 'expected a name or a RegExp'),
  ),
  skipSeen: z.boolean(),
  developmentMode: z.boolean(),
  obeyRobots: z.boolean(),
  robotsAgent: z.string().min(1),
  autoThrottle: z.union([z.boolean(), z.looseObject({})], 'expected true, false or an object'),
  maxBlockedRetries: count,
  runChecks: z.union([z.boolean(), z.looseObject({})], 'expected false or an object'),
  resume: z.boolean(),
  redisUrl: z.string().regex(/^rediss?:\/\//, 'expected a URL that starts with redis:// or rediss://'),
  ...watchSettingShape,
};

export function checkSettings(settings: SpiderOptions, shape: z.ZodRawShape): void {
  checkOptions('setting', shape, settings);
  const { autoThrottle, changeWebhook, runChecks } = settings;
  if (changeWebhook !== undefined) webhookOptions(changeWebhook);
  if (typeof runChecks === 'object') checkOptions('run check', runChecksShape, runChecks);
  if (typeof autoThrottle === 'object') checkOptions('autoThrottle setting', autoThrottleShape, autoThrottle);
}

export function definedOnly<T extends object>(options: T): Partial<T> {
  return Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined)) as Partial<T>;
}

/** A spider may have fields of its own, so a misspelt setting among them can only be suspected. */
export function misspeltFields(spider: object, shape: z.ZodRawShape): [field: string, setting: string][] {
  const fields = Object.keys(spider).filter((field) => !(field in shape) && field.length > 7);
  return fields.flatMap((field) => {
    const plain = field.replaceAll('_', '').toLowerCase();
    const setting = Object.keys(shape).find((name) => editDistance(plain, name.toLowerCase()) <= 1);
    return setting ? [[field, setting] as [string, string]] : [];
  });
}
