import { createRequire } from 'node:module';
import type { Agent, Dispatcher, ProxyAgent } from 'undici';
import type { HeaderMap } from '../../core/headers.js';
import { basicAuthorization, type ProxySettings } from '../sessions/identity.js';
import { type Answer, Exchange, type ExchangeOptions } from './exchange.js';
import { maySendAgain } from './stale-socket.js';

/** As in Chromium. Node's 16 KiB is too little for some sites' cookies and security policies. */
const MAX_HEADER_SIZE = 256 * 1024;
/** A `proxy` function may give a new URL every time. */
const MAX_PROXY_AGENTS = 256;

// The dispatchers alone load in a third of the time that undici's entry point takes.
const require = createRequire(import.meta.url);

export interface Outgoing {
  url: URL;
  method: string;
  /** In lower case. Sending may add to it. */
  headers: HeaderMap;
  body: string | Uint8Array | undefined;
  proxy: ProxySettings | undefined;
}

/** Sees each hop, and answers it or passes it on. */
export type Wiretap = (outgoing: Outgoing, send: (outgoing: Outgoing) => Promise<Answer>) => Promise<Answer>;

interface ConnectionOptions {
  timeout: number;
  ignoreHTTPSErrors: boolean;
}

/** The client's open sockets, direct and through each proxy. */
export class Connections {
  readonly #tls: { rejectUnauthorized?: boolean; timeout: number };
  readonly #options: ConnectionOptions;
  readonly #limits: { headersTimeout: number; bodyTimeout: number; maxHeaderSize: number; pipelining: number };
  readonly #direct: Agent;
  readonly #tunnels = new Map<string, ProxyAgent>();
  /** Carries what is sent again: when one idle socket has been closed, the others often have too. */
  #singleUse: Connections | undefined;

  constructor(options: ConnectionOptions, { keepsAlive } = { keepsAlive: true }) {
    this.#options = options;
    this.#limits = {
      headersTimeout: 0,
      bodyTimeout: 0,
      maxHeaderSize: MAX_HEADER_SIZE,
      pipelining: keepsAlive ? 1 : 0,
    };
    this.#tls = { timeout: options.timeout, ...(options.ignoreHTTPSErrors && { rejectUnauthorized: false }) };
    const DirectAgent: typeof Agent = require('undici/lib/dispatcher/agent.js');
    this.#direct = new DirectAgent({ ...this.#limits, connect: this.#tls });
  }

  /** Never rejects: a failure is the answer's `error`. */
  send(outgoing: Outgoing, options: ExchangeOptions): Promise<Answer> {
    const { url, method, headers, body, proxy } = outgoing;
    const request = { origin: url.origin, path: targetOf(url), method, headers, body };
    let dispatcher: Dispatcher = this.#direct;
    if (proxy && url.protocol === 'http:' && proxy.server.startsWith('http:')) {
      // Many proxies allow tunnels to port 443 only, so plain HTTP is forwarded, as a browser would have it.
      request.path = url.origin + request.path;
      request.origin = proxy.server;
      headers.host ??= url.host;
      if (proxy.username !== undefined) headers['proxy-authorization'] = basicAuthorization(proxy);
    } else if (proxy) {
      dispatcher = this.#tunnelThrough(proxy);
    }
    return new Promise((resolve) => {
      const exchange = new Exchange(options, (answer, unanswered) => {
        const isStale = unanswered && this.#limits.pipelining > 0 && maySendAgain(method, unanswered);
        resolve(isStale ? this.#sendAgain(outgoing, options) : answer);
      });
      try {
        dispatcher.dispatch(request, exchange);
      } catch (error) {
        exchange.onResponseError(undefined, error as Error);
      }
    });
  }

  async close(): Promise<void> {
    const agents = [this.#direct, ...this.#tunnels.values()];
    await Promise.all([...agents.map((agent) => agent.destroy()), this.#singleUse?.close()]);
  }

  #sendAgain(outgoing: Outgoing, options: ExchangeOptions): Promise<Answer> {
    this.#singleUse ??= new Connections(this.#options, { keepsAlive: false });
    return this.#singleUse.send(outgoing, options);
  }

  #tunnelThrough(proxy: ProxySettings): ProxyAgent {
    const key = JSON.stringify(proxy);
    const agent = this.#tunnels.get(key) ?? this.#createTunnel(proxy);
    this.#tunnels.delete(key);
    this.#tunnels.set(key, agent);
    for (const [idlestKey, idlest] of this.#tunnels) {
      if (this.#tunnels.size <= MAX_PROXY_AGENTS) break;
      this.#tunnels.delete(idlestKey);
      idlest.close().catch(() => {});
    }
    return agent;
  }

  #createTunnel(proxy: ProxySettings): ProxyAgent {
    const { server, ...credentials } = proxy;
    // Tunnels need the methods that the entry point adds to every dispatcher.
    const TunnelAgent: typeof ProxyAgent = require('undici').ProxyAgent;
    return new TunnelAgent({
      ...this.#limits,
      // SOCKS takes the credentials as they are, and HTTP as a token.
      ...credentials,
      token: proxy.username === undefined ? undefined : basicAuthorization(proxy),
      uri: server,
      requestTls: this.#tls,
      proxyTls: this.#tls,
    });
  }
}

/** The path and query. `search` alone would lose a bare question mark. */
function targetOf({ href, pathname, search }: URL): string {
  return pathname + (search || (/^[^#]*\?/.test(href) ? '?' : ''));
}
