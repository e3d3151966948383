import { LRUCache } from 'lru-cache';
import type { HeaderMap } from '../../core/headers.js';
import { originOf } from '../../core/url.js';
import type { AddressGuard } from '../address-guard.js';
import { basicAuthorization, type ProxySettings } from '../sessions/identity.js';
import type { ConnectorOptions, Way } from './connector.js';
import { Deadline } from './deadline.js';
import { type Answer, Exchange, type ExchangeOptions, type WireRequest } from './exchange.js';
import { StreamError } from './http2.js';
import { Route } from './route.js';
import { isIdempotent, metStaleSocket } from './stale-socket.js';

/** A `proxy` function may give a new URL every time. */
const MAX_ROUTES = 256;
const MAX_CERTIFICATE_SIZE = 64 * 1024;
/** A server that ends its connections after a few requests may refuse one request several times running. */
const MAX_RESENDS = 5;

export interface Outgoing {
  url: URL;
  method: string;
  /** In lower case. Sending may add to it. */
  headers: HeaderMap;
  body: string | Uint8Array | undefined;
  proxy: ProxySettings | undefined;
  /** Judges the addresses of a direct connection. */
  guard?: AddressGuard | undefined;
}

/** Sees each hop, and answers it or passes it on. */
export type HopHandler = (outgoing: Outgoing, send: (outgoing: Outgoing) => Promise<Answer>) => Promise<Answer>;

/** The client's open sockets, direct and through each proxy. */
export class Connections {
  readonly #options: ConnectorOptions;
  readonly #routes = new LRUCache<string, Route>({
    max: MAX_ROUTES,
    dispose: (route) => void route.close().catch(() => {}),
  });
  /** Carries what is sent again: when one idle socket has been closed, the others often have too. */
  #singleUse: Connections | undefined;
  readonly #keepsAlive: boolean;

  constructor(options: ConnectorOptions, { keepsAlive } = { keepsAlive: true }) {
    this.#options = options;
    this.#keepsAlive = keepsAlive;
    this.#routeBy({});
  }

  /** Never rejects: a failure is the answer's `error`. */
  send(outgoing: Outgoing, options: ExchangeOptions, resends = 0): Promise<Answer> {
    const { url, method, headers, body, proxy, guard } = outgoing;
    const request: WireRequest = { origin: originOf(url.href), path: targetOf(url), method, headers, body };
    if (!this.#keepsAlive) request.reset = true;
    const isForwarded = proxy && url.protocol === 'http:' && proxy.server.startsWith('http');
    if (isForwarded) {
      // Many proxies allow tunnels to port 443 only, so plain HTTP is forwarded, as a browser would have it.
      request.path = url.origin + request.path;
      request.origin = proxy.server;
      request.servername = new URL(proxy.server).hostname;
      headers.host ??= url.host;
      if (proxy.username !== undefined) headers['proxy-authorization'] = basicAuthorization(proxy);
    }
    const route = this.#routeBy(isForwarded ? {} : { proxy, guard });
    return new Promise((resolve) => {
      const exchange = new Exchange(options, (answer, unanswered) => {
        const carrier = unanswered && resends < MAX_RESENDS && this.#carrierAfter(unanswered, request, route);
        resolve(carrier ? carrier.send(outgoing, options, resends + 1) : answer);
      });
      route.send(request, exchange);
    });
  }

  async close(): Promise<void> {
    const routes = [...this.#routes.values()];
    await Promise.all([...routes.map((route) => route.destroy()), this.#singleUse?.close()]);
  }

  /** What is to send a request again that got not one byte in answer, where that is safe and may help. */
  #carrierAfter(error: Error, { origin, method }: WireRequest, route: Route): Connections | undefined {
    if (error instanceof StreamError) {
      if (error.reason === 'protocol') route.keepToHttp1(origin);
      return error.reason === 'refused' || (error.reason && isIdempotent(method)) ? this : undefined;
    }
    if (!this.#keepsAlive || !isIdempotent(method) || !metStaleSocket(error)) return undefined;
    this.#singleUse ??= new Connections(this.#options, { keepsAlive: false });
    return this.#singleUse;
  }

  /** A socket that one guard has allowed must not serve a request under another, so each has its own routes. */
  #routeBy(way: Way): Route {
    const key = `${way.guard?.key} ${way.proxy && JSON.stringify(way.proxy)}`;
    const known = this.#routes.get(key);
    if (known) return known;
    const route = new Route(this.#options, { ...way, fetchIssuer: (url) => this.#fetchIssuer(url, way) });
    this.#routes.set(key, route);
    return route;
  }

  /** The server chooses this URL, so it goes the same way as the request, past the same guard. */
  async #fetchIssuer(url: URL, { proxy, guard }: Way): Promise<Buffer | undefined> {
    if (guard?.refusalOfLiteral(url)) return undefined;
    const deadline = new Deadline(this.#options.timeout, undefined);
    const { body } = await this.send(
      { url, method: 'GET', headers: {}, body: undefined, proxy, guard },
      { deadline, maxBodySize: MAX_CERTIFICATE_SIZE, isHead: false, proxyServer: proxy?.server },
    );
    deadline.release();
    return body;
  }
}

/** The path and query. `search` alone would lose a bare question mark. */
function targetOf({ href, pathname, search }: URL): string {
  return pathname + (search || (/^[^#]*\?/.test(href) ? '?' : ''));
}
