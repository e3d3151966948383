import { z } from 'zod';
import { CallError } from '../operations/call-error.js';
import {
  batchRequest,
  crawlRequest,
  mapRequest,
  pageUrl,
  parseRequest,
  scrapeRequest,
} from '../operations/requests.js';
import type { Service } from '../operations/service.js';
import { DAY_MS, digestOf } from '../operations/state.js';
import type { JobRequest } from './job-store.js';
import type { Jobs } from './jobs.js';

export interface Call {
  service: Service;
  jobs: Jobs;
  /** As the caller wrote it. */
  url: URL;
  /** What stood in the place of `{id}`. */
  id: string;
  body: unknown;
  hungUp: AbortSignal;
}

export interface Route {
  method: 'GET' | 'POST' | 'DELETE';
  path: string;
  summary: string;
  body?: z.ZodType;
  query?: z.ZodObject;
  /** Gives the reply, or its JSON. */
  answer(call: Call): object | string | Promise<object>;
}

const paging = z.object({
  skip: z.coerce.number().int().min(0).default(0),
  limit: z.coerce.number().int().min(1).optional(),
});

function post<Schema extends z.ZodType>(
  path: string,
  summary: string,
  body: Schema,
  answer: (request: z.output<Schema>, call: Call) => object | Promise<object>,
): Route {
  return {
    method: 'POST',
    path,
    summary,
    body,
    answer: async (call) => ({ success: true, ...(await answer(parseRequest(body, call.body), call)) }),
  };
}

function started(request: JobRequest, { jobs, url }: Call): object {
  const id = jobs.start(request);
  return { id, url: `${url.origin}${url.pathname.replace(/\/$/, '')}/${id}` };
}

function jobRoutes(kind: JobRequest['kind'], path: string): Route[] {
  return [
    {
      method: 'GET',
      path: `${path}/{id}`,
      summary: "The job's status and results",
      query: paging,
      answer({ jobs, id, url }) {
        const { skip, limit } = parseRequest(paging, Object.fromEntries(url.searchParams));
        const { status, completed, total, endedAt, error } = jobs.get(kind, id);
        const results = jobs.store.results(id, skip, limit);
        const next = new URL(url);
        next.searchParams.set('skip', String(skip + results.length));
        const head = JSON.stringify({
          success: true,
          status,
          completed,
          total,
          creditsUsed: 0,
          expiresAt: new Date((endedAt ?? Date.now()) + DAY_MS),
          next: skip + results.length < completed ? next : undefined,
          error: error ?? undefined,
        });
        // The results are stored as JSON, and every poll would otherwise parse and write up to 10 MB of it again.
        return `${head.slice(0, -1)},"data":[${results.join()}]}`;
      },
    },
    {
      method: 'DELETE',
      path: `${path}/{id}`,
      summary: 'Cancel the job',
      answer({ jobs, id }) {
        jobs.cancel(kind, id);
        return { success: true, status: 'cancelled' };
      },
    },
    {
      method: 'GET',
      path: `${path}/{id}/errors`,
      summary: 'The pages that gave no result',
      answer({ jobs, id }) {
        const failures = jobs.store.failures(jobs.get(kind, id).id);
        const errors = failures.filter((failure) => failure.kind !== 'disallowed');
        return {
          success: true,
          errors: errors.map(({ url, kind: code, reason }) => ({ id: digestOf([id, url]), url, code, error: reason })),
          robotsBlocked: failures.filter((failure) => failure.kind === 'disallowed').map(({ url }) => url),
        };
      },
    },
  ];
}

/** The part of Firecrawl's API, version 2, that the server speaks. */
export const ROUTES: Route[] = [
  post('/v2/scrape', 'Read one page', scrapeRequest, async (request, { service, hungUp }) => ({
    data: await service.scrape(request.url, request, hungUp),
  })),
  post('/v2/map', "List a site's URLs", mapRequest, async (request, { service, hungUp }) => {
    const { links, isFinished } = await service.map(request, hungUp);
    return {
      links,
      warning: isFinished ? undefined : 'The time was up, and the site may have more pages. Raise "timeout".',
    };
  }),
  post('/v2/crawl', 'Start a crawl', crawlRequest, (request, call) => started({ kind: 'crawl', ...request }, call)),
  ...jobRoutes('crawl', '/v2/crawl'),
  post('/v2/batch/scrape', 'Start to read a list of pages', batchRequest, (request, call) => {
    const checked = request.urls.map((given) => ({ given, url: pageUrl.safeParse(given).data }));
    const invalidURLs = checked.filter(({ url }) => !url).map(({ given }) => given);
    const urls = [...new Set(checked.flatMap(({ url }) => url ?? []))];
    if (urls.length === 0 || (invalidURLs.length > 0 && !request.ignoreInvalidURLs))
      throw new CallError(
        'BAD_REQUEST',
        `"urls": ${JSON.stringify(invalidURLs[0]?.slice(0, 200))} is not an http:// or https:// URL.`,
      );
    return { ...started({ kind: 'batch', ...request, urls }, call), invalidURLs };
  }),
  ...jobRoutes('batch', '/v2/batch/scrape'),
  {
    method: 'GET',
    path: '/health',
    summary: 'Whether the server is up',
    answer: () => ({ success: true, status: 'ok' }),
  },
  { method: 'GET', path: '/openapi.json', summary: 'This description', answer: () => openApiDocument() },
];

function openApiDocument(): object {
  const schemaOf = (schema: z.ZodType): object => z.toJSONSchema(schema, { io: 'input' });
  const json = (schema: z.ZodType): object => ({ 'application/json': { schema: schemaOf(schema) } });
  const failure = z.object({ success: z.literal(false), error: z.string(), code: z.string() });
  const paths: Record<string, Record<string, object>> = {};
  for (const { method, path, summary, body, query } of ROUTES) {
    const parameters = [
      ...(path.includes('{id}') ? [{ name: 'id', in: 'path', required: true, schema: { type: 'string' } }] : []),
      ...Object.entries(query?.shape ?? {}).map(([name, schema]) => ({ name, in: 'query', schema: schemaOf(schema) })),
    ];
    paths[path] ??= {};
    paths[path][method.toLowerCase()] = {
      summary,
      parameters,
      requestBody: body && { required: true, content: json(body) },
      responses: { 200: { description: 'Success' }, default: { description: 'An error', content: json(failure) } },
    };
  }
  return {
    openapi: '3.1.0',
    info: { title: 'Reprise', version: '2' },
    paths,
    security: [{ token: [] }, {}],
    components: { securitySchemes: { token: { type: 'http', scheme: 'bearer' } } },
  };
}
