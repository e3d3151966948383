import type * as OpenTelemetry from '@opentelemetry/api';
import { SetupError } from '../core/errors.js';
import type { Outcome } from '../core/outcome.js';
import type { Request } from '../core/request.js';
import type { HttpResponse } from '../core/response.js';
import type { Middleware, MiddlewareContext, MiddlewareSpider, NextFetch } from './middleware.js';

const SCOPE = 'reprise-crawler';
/** In seconds. The SDK's own boundaries suit milliseconds. */
const DURATION_BUCKETS = [0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60];
const SECRET_PARAMETER = /signature|credential|token|secret|passw|accesskey|(^|[-_]|api)(sig|key|auth|hmac|jwt|pwd)$/i;

/**
 * A middleware that reports a span for the crawl and for each request, and metrics, to the registered OpenTelemetry
 * SDK. It needs the package `@opentelemetry/api`.
 *
 * @example
 * ```ts
 * class Shop extends Spider {
 *   middlewares = [telemetry()];
 * }
 * ```
 */
export function telemetry(): Middleware {
  const crawls = new WeakMap<MiddlewareSpider, CrawlTelemetry>();
  return {
    name: 'telemetry',
    open: async (spider) => void crawls.set(spider, startCrawl(await loadApi(), spider)),
    fetch: (request, next, context) => crawls.get(context.spider)?.fetch(request, next, context) ?? next(request),
    close: (outcome, spider) => crawls.get(spider)?.close(outcome, spider),
  };
}

async function loadApi(): Promise<typeof OpenTelemetry> {
  try {
    return await import('@opentelemetry/api');
  } catch (cause) {
    throw new SetupError('telemetry() needs one more package. Run: npm install @opentelemetry/api', { cause });
  }
}

type CrawlTelemetry = Required<Pick<Middleware, 'fetch' | 'close'>>;

function startCrawl(api: typeof OpenTelemetry, spider: MiddlewareSpider): CrawlTelemetry {
  const { context, trace, metrics, SpanKind, SpanStatusCode } = api;
  const tracer = trace.getTracer(SCOPE);
  const meter = metrics.getMeter(SCOPE);
  const crawlSpan = tracer.startSpan(`crawl ${spider.name}`, { attributes: { 'reprise.spider': spider.name } });
  const requests = meter.createCounter('reprise.requests', { description: 'Requests sent' });
  const durations = meter.createHistogram('http.client.request.duration', {
    description: 'Duration of requests, rendering included',
    unit: 's',
    advice: { explicitBucketBoundaries: DURATION_BUCKETS },
  });

  /** It tells of the original request, and gives no error's message: either may hold what a middleware added. */
  async function fetch(
    request: Request,
    next: NextFetch,
    { purpose, original }: MiddlewareContext,
  ): Promise<HttpResponse> {
    const url = new URL(original.url);
    const attributes: OpenTelemetry.Attributes = {
      'http.request.method': original.method,
      'server.address': url.hostname,
      'server.port': Number(url.port) || (url.protocol === 'https:' ? 443 : 80),
      'reprise.spider': spider.name,
      'reprise.purpose': purpose,
    };
    const parent = trace.setSpan(context.active(), crawlSpan);
    const options = { kind: SpanKind.CLIENT, attributes: { ...attributes, 'url.full': redacted(url) } };
    const span = tracer.startSpan(original.method, options, parent);
    const startedAt = performance.now();
    let response: HttpResponse | undefined;
    try {
      response = await context.with(trace.setSpan(parent, span), () => next(request));
      return response;
    } finally {
      // A request that was cancelled, or put back until its host's turn, has not failed.
      if (response?.error?.kind === 'aborted') span.setAttribute('reprise.aborted', true);
      else {
        Object.assign(attributes, response ? resultOf(response) : { 'error.type': 'client' });
        span.setAttributes(attributes);
        if (attributes['error.type']) span.setStatus({ code: SpanStatusCode.ERROR });
        requests.add(1, attributes);
        durations.record((performance.now() - startedAt) / 1000, attributes);
      }
      span.end();
    }
  }

  function close(outcome: Outcome): void {
    const { name, stats } = spider;
    const attributes = { 'reprise.spider': name, 'reprise.outcome': outcome };
    const count = (metric: string, description: string, amount: number): void =>
      meter.createCounter(metric, { description }).add(amount, attributes);
    count('reprise.crawls', 'Crawls ended', 1);
    count('reprise.items', 'Items scraped', stats.itemsScraped);
    count('reprise.pages.unchanged', 'Pages skipped as unchanged', stats.notModifiedCount);
    crawlSpan.setAttributes({ ...attributes, 'reprise.items': stats.itemsScraped });
    if (outcome === 'failed') crawlSpan.setStatus({ code: SpanStatusCode.ERROR });
    crawlSpan.end();
  }

  return { fetch, close };
}

/** With `REDACTED` for what OpenTelemetry's conventions name, and for other parameters that say they are secret. */
function redacted({ origin, pathname, search, hash }: URL): string {
  const rest = (search + hash).replace(/([?&#;])([^=&#;?]*)=[^&#]*/g, (pair, mark, name) =>
    SECRET_PARAMETER.test(name) ? `${mark}${name}=REDACTED` : pair,
  );
  return origin + pathname + rest;
}

function resultOf({ status, error, rendered }: HttpResponse): OpenTelemetry.Attributes {
  const errorType = error?.kind ?? (status >= 400 ? String(status) : undefined);
  return {
    'reprise.rendered': rendered,
    ...(status > 0 && { 'http.response.status_code': status }),
    ...(errorType && { 'error.type': errorType }),
  };
}
