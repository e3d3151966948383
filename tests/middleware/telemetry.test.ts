import { context, metrics, SpanStatusCode, trace } from '@opentelemetry/api';
import { AsyncLocalStorageContextManager } from '@opentelemetry/context-async-hooks';
import { MeterProvider, MetricReader } from '@opentelemetry/sdk-metrics';
import { BasicTracerProvider, InMemorySpanExporter, SimpleSpanProcessor } from '@opentelemetry/sdk-trace-base';
import { expect } from '@playwright/test';
import { HttpClient, type Middleware, Spider, telemetry } from '../../src/index.js';
import { answer, test } from '../http/site.js';

class OnDemandReader extends MetricReader {
  async onForceFlush() {}
  async onShutdown() {}
}

class Pages extends Spider {
  name = 'shop';
  client = new HttpClient();
  logLevel = 'silent';
  concurrency = 1;

  parse({ url }) {
    return { url };
  }
}

test.afterEach(() => {
  for (const api of [context, metrics, trace]) api.disable();
});

test('gives the SDK a span for the crawl and for each request, and metrics, without what a middleware added', async ({
  site,
}) => {
  const [exporter, reader] = [new InMemorySpanExporter(), new OnDemandReader()];
  context.setGlobalContextManager(new AsyncLocalStorageContextManager().enable());
  trace.setGlobalTracerProvider(new BasicTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] }));
  metrics.setGlobalMeterProvider(new MeterProvider({ readers: [reader] }));
  const { origin } = await site({ '/a?key=hunter2': 'A', '/b?key=hunter2': answer(500) });
  const keyed: Middleware = {
    name: 'keyed',
    fetch: (request, next) => next(request.replace({ url: `${request.url}?key=hunter2` })),
  };
  const activeSpans: unknown[] = [];
  const inner: Middleware = {
    name: 'inner',
    fetch(request, next) {
      activeSpans.push(trace.getActiveSpan()?.spanContext().spanId);
      return next(request);
    },
  };
  await new Pages({ startUrls: [`${origin}/a`, `${origin}/b`], middlewares: [keyed, telemetry(), inner] }).crawl();

  const [robots, good, bad, crawl] = exporter.getFinishedSpans();
  expect(robots.attributes).toMatchObject({ 'reprise.purpose': 'robots', 'url.full': `${origin}/robots.txt` });
  expect(good.attributes).toMatchObject({ 'url.full': `${origin}/a`, 'http.response.status_code': 200 });
  expect([good.status.code, bad.status.code]).toEqual([SpanStatusCode.UNSET, SpanStatusCode.ERROR]);
  expect([crawl.name, crawl.attributes['reprise.outcome']]).toEqual(['crawl shop', 'partial']);
  expect(good.parentSpanContext?.spanId).toBe(crawl.spanContext().spanId);
  expect(activeSpans).toEqual([robots, good, bad].map((span) => span.spanContext().spanId));

  const [{ metrics: collected }] = (await reader.collect()).resourceMetrics.scopeMetrics;
  const totals = collected.map(({ descriptor, dataPoints }) => [
    descriptor.name,
    dataPoints.reduce((sum, { value }) => sum + (value.count ?? value), 0),
  ]);
  expect(Object.fromEntries(totals)).toEqual({
    'http.client.request.duration': 3,
    'reprise.requests': 3,
    'reprise.crawls': 1,
    'reprise.items': 1,
    'reprise.pages.unchanged': 0,
  });
});

test('redacts the secrets of a signed URL', async ({ site }) => {
  const exporter = new InMemorySpanExporter();
  trace.setGlobalTracerProvider(new BasicTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] }));
  const names = 'X-Amz-Signature X-Amz-Credential X-Amz-Security-Token AWSAccessKeyId X-Goog-Signature sig api_key';
  const query = (value: string) =>
    names
      .split(' ')
      .map((name) => `${name}=${value}`)
      .join('&');
  const { origin } = await site({});
  const startUrls = [`${origin.replace('//', '//ann:pw@')}/a?design=7&${query('s3%2Fcret')}&keyword=tea`];
  await new Pages({ startUrls, middlewares: [telemetry()], obeyRobots: false }).crawl();
  expect(exporter.getFinishedSpans()[0].attributes['url.full']).toBe(
    `${origin}/a?design=7&${query('REDACTED')}&keyword=tea`,
  );
});

test('changes nothing when no SDK is registered', async ({ site }) => {
  const { origin } = await site({ '/': 'A' });
  expect(await new Pages({ startUrls: [origin], middlewares: [telemetry()] }).collect()).toEqual([
    { url: `${origin}/` },
  ]);
});
