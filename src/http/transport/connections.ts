import type { HeaderMap } from '../../core/headers.js';
import { basicAuthorization, type ProxySettings } from '../sessions/identity.js';
import type { ConnectorOptions } from './connector.js';
import { type Answer, Exchange, type ExchangeOptions, type WireRequest } from './exchange.js';
import { StreamError } from './http2.js';
import { Route } from './route.js';
import { isIdempotent, metStaleSocket } from './stale-socket.js';

/** A `proxy` function may give a new URL every time. */
const MAX_TUNNELS = 256;
/** A server that ends its connections after a few requests may refuse one request several times running. */
const MAX_RESENDS = 5;

export interface Outgoing {
  url: URL;
  method: string;
  /** In lower case. Sending may add to it. */
  headers: HeaderMap;
  body: string | Uint8Array | undefined;
  proxy: ProxySettings | undefined;
}

/** Sees each hop, and answers it or passes it on. */
export type HopHandler = (outgoing: Outgoing, send: (outgoing: Outgoing) => Promise<Answer>) => Promise<Answer>;

/** The client's open sockets, direct and through each proxy. */
export class Connections {
  readonly #options: ConnectorOptions;
  readonly #direct: Route;
  readonly #tunnels = new Map<string, Route>();
  /** Carries what is sent again: when one idle socket has been closed, the others often have too. */
  #singleUse: Connections | undefined;
  readonly #keepsAlive: boolean;

  constructor(options: ConnectorOptions, { keepsAlive } = { keepsAlive: true }) {
    this.#options = options;
    this.#keepsAlive = keepsAlive;
    this.#direct = new Route(options, undefined);
  }

  /** Never rejects: a failure is the answer's `error`. */
  send(outgoing: Outgoing, options: ExchangeOptions, resends = 0): Promise<Answer> {
    const { url, method, headers, body, proxy } = outgoing;
    const request: WireRequest = { origin: url.origin, path: targetOf(url), method, headers, body };
    if (!this.#keepsAlive) request.reset = true;
    let route = this.#direct;
    if (proxy && url.protocol === 'http:' && proxy.server.startsWith('http')) {
      // Many proxies allow tunnels to port 443 only, so plain HTTP is forwarded, as a browser would have it.
      request.path = url.origin + request.path;
      request.origin = proxy.server;
      request.servername = new URL(proxy.server).hostname;
      headers.host ??= url.host;
      if (proxy.username !== undefined) headers['proxy-authorization'] = basicAuthorization(proxy);
    } else if (proxy) {
      route = this.#tunnelThrough(proxy);
    }
    return new Promise((resolve) => {
      const exchange = new Exchange(options, (answer, unanswered) => {
        const carrier = unanswered && resends < MAX_RESENDS && this.#carrierAfter(unanswered, request, route);
        resolve(carrier ? carrier.send(outgoing, options, resends + 1) : answer);
      });
      route.send(request, exchange);
    });
  }

  async close(): Promise<void> {
    const routes = [this.#direct, ...this.#tunnels.values()];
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

  #tunnelThrough(proxy: ProxySettings): Route {
    const key = JSON.stringify(proxy);
    const route = this.#tunnels.get(key) ?? new Route(this.#options, proxy);
    this.#tunnels.delete(key);
    this.#tunnels.set(key, route);
    for (const [idlestKey, idlest] of this.#tunnels) {
      if (this.#tunnels.size <= MAX_TUNNELS) break;
      this.#tunnels.delete(idlestKey);
      idlest.close().catch(() => {});
    }
    return route;
  }
}

/** The path and query. `search` alone would lose a bare question mark. */
function targetOf({ href, pathname, search }: URL): string {
  return pathname + (search || (/^[^#]*\?/.test(href) ? '?' : ''));
}
