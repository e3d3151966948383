// What callers may ask for, with its limits. The names are Firecrawl's.
import { validateHeaderName, validateHeaderValue } from 'node:http';
import { RE2JS } from 're2js';
import { z } from 'zod';
import { HttpResponse } from '../../index.js';
import { CallError, messageOf } from './call-error.js';

const MOST_PAGES = 100_000;
const MOST_BATCH_URLS = 10_000;
const MOST_PATTERN_STEPS = 600;
const MOST_ISSUES_NAMED = 5;
const STARTS_WITH_DOMAIN = /^[\p{L}\d-]+(\.[\p{L}\d-]+)+(:\d+)?([/?#]|$)/u;

/** Text that `check` takes without throwing. */
function checkedText(maxLength: number, check: (text: string) => unknown): z.ZodString {
  return z
    .string()
    .max(maxLength, { abort: true })
    .superRefine((text, context) => {
      try {
        check(text);
      } catch (error) {
        context.addIssue({ code: 'custom', message: messageOf(error) });
      }
    });
}

function checkPattern(pattern: string): void {
  if (RE2JS.compile(pattern).programSize() > MOST_PATTERN_STEPS)
    throw new Error(`With its repeats written out, it is longer than the limit of ${MOST_PATTERN_STEPS}`);
}

/** The library answers a conditional request over plain HTTP, so its page would come unrendered. */
function checkHeaderName(name: string): void {
  validateHeaderName(name);
  if (/^if-/i.test(name)) throw new Error('A conditional request is not supported');
}

function typesOf(schemas: readonly z.ZodObject[]): string[] {
  return schemas.flatMap(({ shape }) => shape.type.options ?? shape.type.value);
}

/** An object of the types that we have. Any other type is refused by its name. */
function oneOfTypes<const Types extends [z.ZodObject, ...z.ZodObject[]]>(
  what: string,
  types: Types,
): z.ZodDiscriminatedUnion<Types, 'type'> {
  const names = typesOf(types).join(', ');
  return z.discriminatedUnion('type', types, {
    error: ({ input }) => `The ${what} ${JSON.stringify(Object(input).type)} is not supported. Use one of: ${names}`,
  });
}

export const pageUrl = z
  .string()
  .trim()
  .max(8192, { abort: true })
  .transform((text) => (STARTS_WITH_DOMAIN.test(text) ? `https://${text}` : text))
  .refine((url) => /^https?:$/.test(URL.parse(url)?.protocol ?? ''), 'expected an http:// or https:// URL');

const selector = z.string().trim().min(1).max(1000);
const emptyPage = new HttpResponse({ url: 'http://localhost/', status: 200, body: '<p></p>' });
const cssSelectors = z
  .array(z.string())
  .max(100)
  .pipe(z.array(checkedText(1000, (text) => emptyPage.css(text))));
/** RE2 never backtracks, so no expression can hold the server up. It has no look-around or back-references. */
const pathPatterns = z
  .array(z.string().max(500))
  .max(100)
  .pipe(z.array(checkedText(500, checkPattern)));
const pause = z.number().min(0).max(60_000);
const timeout = z.number().positive().max(300_000);
const pageCount = z.int().min(1).max(MOST_PAGES);
const sitemap = z.enum(['include', 'skip', 'only']).default('include');
const ignored = z
  .unknown()
  .transform(() => undefined)
  .optional()
  .describe('Accepted and ignored');
/** For features that we lack, which a caller may still turn off in so many words. */
const onlyFalse = z.literal(false, 'Only false is supported').optional();
const attribution = { origin: ignored, integration: ignored };

const pixels = z.int().min(1).max(4096);
const picture = z.strictObject({
  type: z.literal('screenshot'),
  fullPage: z.boolean().optional(),
  quality: z.int().min(1).max(100).optional(),
  viewport: z.strictObject({ width: pixels, height: pixels }).optional(),
});

const formatObject = oneOfTypes('format', [
  z.strictObject({ type: z.enum(['markdown', 'html', 'rawHtml', 'links', 'product']) }),
  picture,
  z.strictObject({
    type: z.literal('changeTracking'),
    modes: z.array(z.literal('git-diff', { error: ({ input }) => `The mode "${input}" is not supported` })).optional(),
    tag: z.string().max(1000).optional(),
  }),
]);
const format = z
  .union([z.string(), z.looseObject({ type: z.string() })])
  .transform((given): unknown => (typeof given === 'string' ? { type: given } : given))
  .pipe(formatObject)
  // The OpenAPI document would otherwise show only the first, loose step.
  .meta({ anyOf: [{ enum: typesOf(formatObject.options) }, z.toJSONSchema(formatObject)] });

const action = oneOfTypes('action', [
  z
    .strictObject({ type: z.literal('wait'), milliseconds: pause.optional(), selector: selector.optional() })
    .refine((wait) => (wait.selector ?? wait.milliseconds) !== undefined, 'expected "milliseconds" or "selector"'),
  z.strictObject({ type: z.literal('click'), selector }),
  z.strictObject({ type: z.literal('write'), text: z.string().max(10_000) }),
  z.strictObject({ type: z.literal('press'), key: z.string().min(1).max(100) }),
  z.strictObject({
    type: z.literal('scroll'),
    direction: z.enum(['up', 'down']).default('down'),
    selector: selector.optional(),
  }),
  picture,
]);

export const scrapeOptions = z.strictObject({
  formats: z.array(format).max(20).prefault(['markdown']),
  onlyMainContent: z.boolean().default(true),
  includeTags: cssSelectors.default([]),
  excludeTags: cssSelectors.default([]),
  headers: z
    .record(
      checkedText(200, checkHeaderName),
      checkedText(16_384, (value) => validateHeaderValue('value', value)),
    )
    .default({}),
  waitFor: pause.default(0),
  timeout: timeout.optional(),
  actions: z.array(action).max(50).default([]),
  mobile: z.literal(false, 'A mobile browser is not supported').optional(),
  zeroDataRetention: onlyFalse,
  ...attribution,
  maxAge: ignored,
  storeInCache: ignored,
  fastMode: ignored,
  blockAds: ignored,
  removeBase64Images: ignored,
  skipTlsVerification: ignored,
});

export const scrapeRequest = scrapeOptions.extend({ url: pageUrl });

export const mapRequest = z.strictObject({
  url: pageUrl,
  search: z.string().max(500).default(''),
  sitemap,
  includeSubdomains: z.boolean().default(true),
  ignoreQueryParameters: z.boolean().default(false),
  limit: pageCount.default(5000),
  timeout: timeout.default(60_000),
  ...attribution,
});

const maxConcurrency = z.int().min(1).optional();

export const crawlRequest = z.strictObject({
  url: pageUrl,
  includePaths: pathPatterns.default([]),
  excludePaths: pathPatterns.default([]),
  maxDiscoveryDepth: z.int().min(0).optional(),
  limit: pageCount.default(10_000),
  sitemap,
  crawlEntireDomain: z.boolean().default(false),
  allowSubdomains: z.boolean().default(false),
  ignoreQueryParameters: z.boolean().default(false),
  maxConcurrency,
  delay: z.number().min(0).max(60).default(0),
  scrapeOptions: scrapeOptions.prefault({}),
  allowExternalLinks: onlyFalse,
  regexOnFullURL: onlyFalse,
  ignoreRobotsTxt: onlyFalse,
  zeroDataRetention: onlyFalse,
  deduplicateSimilarURLs: z.literal(true, 'Only true is supported').optional(),
  ...attribution,
});

export const batchRequest = scrapeOptions.extend({
  urls: z.array(z.string()).min(1).max(MOST_BATCH_URLS),
  ignoreInvalidURLs: z.boolean().default(false),
  maxConcurrency,
});

export type ScrapeOptions = z.output<typeof scrapeOptions>;
export type PictureOptions = z.output<typeof picture>;
export type MapRequest = z.output<typeof mapRequest>;
export type CrawlRequest = z.output<typeof crawlRequest>;
export type BatchRequest = z.output<typeof batchRequest>;
type Format = z.output<typeof formatObject>;

export function formatOf<Type extends Format['type']>(
  { formats }: ScrapeOptions,
  type: Type,
): (Format & { type: Type }) | undefined {
  return formats.find((format): format is Format & { type: Type } => format.type === type);
}

export function parseRequest<Schema extends z.ZodType>(schema: Schema, body: unknown): z.output<Schema> {
  const { data, error } = schema.safeParse(body);
  if (!error) return data;
  const sentences = error.issues.slice(0, MOST_ISSUES_NAMED).map((issue) => {
    const nameOf = (...path: PropertyKey[]): string => `"${z.core.toDotPath([...issue.path, ...path])}"`;
    if (issue.code === 'unrecognized_keys') return `Not supported: ${issue.keys.map((key) => nameOf(key)).join(', ')}.`;
    return `${issue.path.length > 0 ? nameOf() : 'The body'}: ${issue.message.replace(/\.$/, '')}.`;
  });
  throw new CallError('BAD_REQUEST', sentences.join(' '));
}
