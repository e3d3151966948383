import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { lookup } from 'mime-types';
import { usageError } from '../core/errors.js';
import { mergeHeaders } from '../core/headers.js';

/** Not every ending that has a type: a route such as `/shop.php` or `/p/1.2` is a page. */
const FILE_ENDING = /[^/]\.(html?|m?js|css|txt|md|csv|json|xml|rss|atom|pdf|gz|wasm|svg|png|gif|jpe?g|webp)$/i;

/** A route's whole answer. */
export interface SiteReply {
  /** The HTTP status. @default 200 */
  status?: number;
  /** An array repeats its header. */
  headers?: Record<string, string | string[]>;
  /** Text or bytes. @default '' */
  body?: string | Uint8Array;
}

/** A body, a whole reply, or a Node.js request handler. */
export type SiteRoute =
  string | Uint8Array | SiteReply | ((request: IncomingMessage, response: ServerResponse) => unknown);

/** A request that the site received. */
export interface SiteRequest {
  /** In upper case. */
  method: string;
  /** The path with its query, as Node.js has it. */
  url: string;
  /** Without the query. */
  path: string;
  /** By lower-case name. */
  headers: IncomingHttpHeaders;
  /** 0 until the answer has begun. */
  readonly status: number;
}

/** A local site for one test. */
export interface Site {
  /** The origin, with no slash at its end. */
  readonly url: string;
  /** Every request so far, oldest first. */
  requests: SiteRequest[];
  /** Edit it to change what the site serves. A route with a query wins over the one for its path alone. */
  routes: Record<string, SiteRoute>;
}

/** Serves the routes on a free loopback port. `onError` gets what a handler throws. */
export async function serveSite(
  routes: Record<string, SiteRoute>,
  onError: (error: unknown) => void,
): Promise<{ site: Site; close(): Promise<void> }> {
  const stray = Object.keys(routes).find((path) => !path.startsWith('/'));
  if (stray !== undefined) throw usageError(`The route "${stray}" must be a path that starts with "/".`);
  const server = createServer((request, response) => {
    answer(site, request, response).catch((error) => {
      onError(error);
      if (response.headersSent) response.destroy();
      else response.writeHead(500).end();
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  // A copy, so that one test's edits never reach another through a shared constant.
  const site: Site = { url, requests: [], routes: { ...routes } };
  const close = async (): Promise<void> => {
    const closed = once(server.close(), 'close');
    server.closeAllConnections();
    await closed;
  };
  return { site, close };
}

async function answer(site: Site, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const { method = 'GET', url = '/', headers } = request;
  const path = url.replace(/\?.*/, '');
  site.requests.push({
    method,
    url,
    path,
    headers,
    get status(): number {
      return response.headersSent ? response.statusCode : 0;
    },
  });
  const route = findRoute(site.routes, url) ?? findRoute(site.routes, path) ?? { status: 404, body: 'Not found' };
  if (typeof route === 'function') await route(request, response);
  else send(typeof route === 'string' || route instanceof Uint8Array ? { body: route } : route, path, response);
}

/** A route may be written `/café`, which arrives escaped. */
function findRoute(routes: Site['routes'], target: string): SiteRoute | undefined {
  const asSent = (key: string): string => new URL(`http://site${key}`).href.slice('http://site'.length);
  return routes[target] ?? Object.entries(routes).find(([key]) => asSent(key) === target)?.[1];
}

function send({ status = 200, headers = {}, body = '' }: SiteReply, path: string, response: ServerResponse): void {
  const isSuccess = status >= 200 && status < 300;
  const defaults = mergeHeaders({
    'content-type': guessContentType(path, body),
    ...(isSuccess && { etag: `"${createHash('sha256').update(body).digest('hex').slice(0, 20)}"` }),
  });
  for (const [name, value] of [...Object.entries(defaults), ...Object.entries(headers)]) {
    response.setHeader(name, value);
  }
  response.statusCode = (isSuccess && preconditionStatus(response)) || status;
  if (response.statusCode === 304) response.removeHeader('content-type');
  response.end(response.statusCode === status ? body : undefined);
}

/** RFC 9110, 13.2.2: tags are compared weakly, and a date counts only where no tag was sent. */
function preconditionStatus(response: ServerResponse): 304 | 412 | undefined {
  const { method, headers } = response.req;
  const isRead = method === 'GET' || method === 'HEAD';
  const tags = headers['if-none-match'];
  if (tags !== undefined) {
    const own = String(response.getHeader('etag')).replace(/^W\//, '');
    const matches = tags === '*' || tags === own || tags.match(/"[^"]*"/g)?.includes(own);
    return matches ? (isRead ? 304 : 412) : undefined;
  }
  const modified = Date.parse(String(response.getHeader('last-modified')));
  return isRead && modified <= Date.parse(headers['if-modified-since'] ?? '') ? 304 : undefined;
}

/** For a route that names no type: by its extension, or else by what its body looks like. */
function guessContentType(path: string, body: string | Uint8Array): string {
  const known = FILE_ENDING.test(path) && lookup(path);
  if (known) return known.startsWith('text/') ? `${known}; charset=utf-8` : known;
  if (typeof body !== 'string') return 'application/octet-stream';
  if (isJson(body)) return 'application/json';
  return /^\s*<(\?xml|rss|feed|urlset|sitemapindex)[\s>]/.test(body) ? 'application/xml' : 'text/html; charset=utf-8';
}

function isJson(text: string): boolean {
  try {
    return typeof JSON.parse(text) === 'object';
  } catch {
    return false;
  }
}
