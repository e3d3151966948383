import dns from 'node:dns';
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from 'node:http';
import { isIP } from 'node:net';
import { text } from 'node:stream/consumers';
import { test as base } from '@playwright/test';
import { listen } from '../../fixtures/servers/loopback.js';
import { type ForwardProxy, type ProxyOptions, startProxy } from '../../fixtures/servers/proxy.js';

export type Route = string | Buffer | ((response: ServerResponse, request: IncomingMessage) => unknown);

export interface Site {
  origin: string;
  routes: Record<string, Route>;
  requests: { url: string; method: string; headers: IncomingHttpHeaders; body: string; port?: number; at: number }[];
  paths(): string[];
}

export const answer =
  (status: number, headers: Record<string, string | string[]> = {}, body: string | Buffer = ''): Route =>
  (response) =>
    response.writeHead(status, headers).end(body);

export const redirect = (location: string, status = 302): Route => answer(status, { location });

/** Answers with each route in turn, and then with the last for good. */
export const inTurn =
  (...routes: Route[]): Route =>
  (response, request) =>
    serve(routes.length > 1 ? routes.shift() : routes[0], response, request);

function serve(route: Route | undefined, response: ServerResponse, request: IncomingMessage): void {
  if (typeof route === 'function') route(response, request);
  else response.writeHead(route === undefined ? 404 : 200, { 'content-type': 'text/html' }).end(route);
}

export const test = base.extend<{
  site: (routes: Record<string, Route>) => Promise<Site>;
  startProxy: (options?: ProxyOptions) => Promise<ForwardProxy>;
  /** This process's resolver: it knows only these names and `localhost`, and notes what it is asked. */
  resolver: { names: Record<string, string[]>; asked: string[] };
}>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  resolver: async ({}, use) => {
    const { lookup } = dns;
    const resolver = { names: { localhost: ['127.0.0.1'] } as Record<string, string[]>, asked: [] as string[] };
    dns.lookup = ((name: string, options: { all?: boolean }, done: (...answer: unknown[]) => void) => {
      if (isIP(name)) return lookup(name, options, done);
      resolver.asked.push(name);
      const found = resolver.names[name]?.map((address) => ({ address, family: isIP(address) }));
      setImmediate(done, found ? null : Object.assign(new Error(name), { code: 'ENOTFOUND' }), found);
    }) as never;
    await use(resolver);
    dns.lookup = lookup;
  },
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  site: async ({}, use) => {
    const closers: (() => Promise<void>)[] = [];
    await use(async (routes) => {
      const requests: Site['requests'] = [];
      const server = createServer(async (request, response) => {
        const { url = '', method = '', headers, socket } = request;
        requests.push({ url, method, headers, port: socket.remotePort, at: Date.now(), body: await text(request) });
        serve(routes[url], response, request);
      });
      const { url, close } = await listen(server);
      closers.push(close);
      return { origin: url.slice(0, -1), routes, requests, paths: () => requests.map((request) => request.url) };
    });
    await Promise.all(closers.map((close) => close()));
  },
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  startProxy: async ({}, use) => {
    const proxies: ForwardProxy[] = [];
    await use(async (options) => {
      const proxy = await startProxy(options);
      proxies.push(proxy);
      return proxy;
    });
    await Promise.all(proxies.map((proxy) => proxy.close()));
  },
});
