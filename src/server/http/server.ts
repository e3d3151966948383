import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { SetupError } from '../../index.js';
import { CallError, messageOf } from '../operations/call-error.js';
import { Service, type ServiceOptions } from '../operations/service.js';
import { checkLocalCaller, checkToken } from './access.js';
import { Jobs } from './jobs.js';
import { type Call, ROUTES, type Route } from './routes.js';

const MOST_BODY_BYTES = 2 * 2 ** 20;
const RETRY_AFTER_SECONDS = 5;
/** Longer than clients and load balancers keep an idle connection, so that none sends on one that is just closing. */
const KEEP_ALIVE_MS = 75_000;
const REQUEST_TIMEOUT_MS = 30_000;
/** How long a stop waits for callers to take the replies that are ready. */
const LAST_READ_MS = 5000;

export interface ServerOptions extends Omit<ServiceOptions, 'ownPort'> {
  port: number;
  host: string;
  token?: string;
}

export interface RunningServer {
  url: string;
  /** Takes no more calls, answers those that it has, and stops the jobs where they can be resumed. */
  close(): Promise<void>;
}

export async function startServer(options: ServerOptions): Promise<RunningServer> {
  const { host, token } = options;
  const server = createServer({
    keepAliveTimeout: KEEP_ALIVE_MS,
    requestTimeout: REQUEST_TIMEOUT_MS,
    headersTimeout: REQUEST_TIMEOUT_MS,
  });
  await once(server.listen(options.port, host), 'listening').catch((cause) => {
    throw new SetupError(
      `Cannot listen on ${host}, port ${options.port}: ${messageOf(cause)}. Choose another --port or --host.`,
    );
  });
  const { port } = server.address() as AddressInfo;
  let service: Service;
  let jobs: Jobs;
  try {
    service = new Service({ ...options, ownPort: port });
    jobs = new Jobs(service);
  } catch (error) {
    server.close();
    throw error;
  }

  async function answer(request: IncomingMessage, hungUp: AbortSignal): Promise<object | string> {
    const { headers, method = '' } = request;
    const url = URL.parse(`http://${headers.host}${request.url}`);
    if (token === undefined) checkLocalCaller(headers);
    else if (request.url?.split('?')[0] !== '/health') checkToken(headers, token);
    if (!url) throw new CallError('BAD_REQUEST', 'The Host header or the path is malformed.');
    if (!server.listening) throw new CallError('SHUTTING_DOWN', 'The server is stopping.');
    const { route, id } = findRoute(method, url.pathname);
    const call: Call = { service, jobs, url, id, hungUp, body: route.body && (await readJson(request)) };
    return route.answer(call);
  }

  function failed(response: ServerResponse, thrown: unknown): void {
    const error = thrown instanceof CallError ? thrown : new CallError('INTERNAL_ERROR', messageOf(thrown));
    if (error !== thrown) service.logger.error({ err: thrown }, `A call failed: ${error.message}`);
    if (error.status === 429 || error.status === 503) response.setHeader('retry-after', RETRY_AFTER_SECONDS);
    if (error.status === 401) response.setHeader('www-authenticate', 'Bearer');
    send(response, error.status, { success: false, error: error.message, code: error.code });
  }

  function send(response: ServerResponse, status: number, reply: object | string): void {
    if (!server.listening) response.setHeader('connection', 'close');
    response.statusCode = status;
    response.setHeader('content-type', 'application/json; charset=utf-8');
    response.end(typeof reply === 'string' ? reply : JSON.stringify(reply));
  }

  const calls = new Set<Promise<unknown>>();
  server.on('request', (request, response) => {
    const hungUp = new AbortController();
    response.on('close', () => response.writableEnded || hungUp.abort());
    const call = answer(request, hungUp.signal)
      .then((reply) => send(response, 200, reply))
      .catch((error) => hungUp.signal.aborted || failed(response, error))
      .finally(() => calls.delete(call));
    calls.add(call);
  });

  return {
    url: `http://${host.includes(':') ? `[${host}]` : host}:${port}`,
    async close() {
      const closed = once(server.close(), 'close');
      await Promise.all([...calls, jobs.close()]);
      const timer = setTimeout(() => server.closeAllConnections(), LAST_READ_MS);
      await closed;
      clearTimeout(timer);
      // A call that was still arriving may have started a job.
      await jobs.close();
      await service.close();
    },
  };
}

function findRoute(method: string, path: string): { route: Route; id: string } {
  const matches = ROUTES.flatMap((route) => {
    const match = new RegExp(`^${route.path.replace('{id}', '([^/]+)')}/?$`).exec(path);
    return match ? [{ route, id: match[1] ?? '' }] : [];
  });
  const found = matches.find(({ route }) => route.method === (method === 'HEAD' ? 'GET' : method));
  if (found) return found;
  if (matches.length > 0) throw new CallError('METHOD_NOT_ALLOWED', `${path} does not take ${method}.`);
  const message = `${path} is not supported. /openapi.json lists what is.`;
  // An SDK asks for another of Firecrawl's features by its path.
  throw new CallError(
    method === 'POST' && /^\/v2\/(search|extract|agent|parse|browser|monitor)\b/.test(path)
      ? 'BAD_REQUEST'
      : 'NOT_FOUND',
    message,
  );
}

async function readJson(request: IncomingMessage): Promise<unknown> {
  const chunks: Buffer[] = [];
  let size = 0;
  // The rest of a body that is too large is read and dropped, as a caller whose write fails may never see the reply.
  await new Promise<void>((resolve, reject) => {
    request.on('end', resolve).on('error', reject);
    request.on('data', (chunk: Buffer) => {
      size += chunk.length;
      if (size <= MOST_BODY_BYTES) chunks.push(chunk);
      else
        reject(
          new CallError('BODY_TOO_LARGE', `The body is larger than the limit of ${MOST_BODY_BYTES / 2 ** 20} MiB.`),
        );
    });
  });
  try {
    // Many languages write an option that is not set as null.
    return JSON.parse(new TextDecoder().decode(Buffer.concat(chunks)), (_name, value) => value ?? undefined);
  } catch (error) {
    throw new CallError('BAD_REQUEST', `The body is not JSON: ${messageOf(error)}`);
  }
}
