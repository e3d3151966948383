import type { Socket } from 'node:net';
import type { TLSSocket } from 'node:tls';
import type { Agent } from 'undici';
import { lazyPackage } from '../../util/lazy.js';
import { Connector, type ConnectorOptions, type Target, type Way } from './connector.js';
import type { Exchange, WireRequest } from './exchange.js';
import { Http2Connection } from './http2.js';
import { MAX_HEADER_SIZE, repairHeadsOn } from './response-head.js';

// undici's entry point takes three times as long to load, which a short re-crawl feels. The version is pinned for this.
const loadAgent = lazyPackage<typeof Agent>('undici/lib/dispatcher/agent.js');

const MAX_HTTP1_ORIGINS = 10_000;
const SPARE_SOCKET_MS = 1000;

/** The connections that take one way: direct, or through one proxy. TLS settles each origin's version of HTTP. */
export class Route {
  readonly #connector: Connector;
  readonly #http1: Agent;
  readonly #http1Origins = new Set<string>();
  /** The newest of each origin. */
  readonly #http2 = new Map<string, Http2Connection>();
  readonly #allHttp2 = new Set<Http2Connection>();
  readonly #negotiations = new Map<string, Promise<void>>();
  /** Sockets that were opened for HTTP/2 and turned out to speak HTTP/1.1, until undici asks for one. */
  readonly #spares = new Map<string, Socket>();

  constructor(options: ConnectorOptions, way: Way) {
    this.#connector = new Connector(options, way);
    this.#http1 = new (loadAgent())({
      headersTimeout: 0,
      bodyTimeout: 0,
      maxHeaderSize: MAX_HEADER_SIZE,
      connect: (target, done) => {
        this.#openHttp1(target).then(
          (socket) => done(null, repairHeadsOn(socket)),
          (error) => done(error, null),
        );
      },
    });
  }

  /** The exchange hears of any failure. */
  send(request: WireRequest, exchange: Exchange): void {
    const { origin } = request;
    const fail = (error: unknown): void => exchange.onResponseError(undefined, error as Error);
    // Another Host is a request for another site, or one that a proxy is to forward.
    const needsHttp1 = origin.startsWith('http:') || 'host' in request.headers || this.#http1Origins.has(origin);
    const http2 = needsHttp1 ? undefined : this.#http2.get(origin);
    try {
      if (needsHttp1) this.#http1.dispatch(request, exchange);
      else if (http2?.isOpen) http2.send(request, exchange);
      else this.#negotiate(origin).then(() => exchange.isOver || this.send(request, exchange), fail);
    } catch (error) {
      fail(error);
    }
  }

  keepToHttp1(origin: string): void {
    if (this.#http1Origins.size >= MAX_HTTP1_ORIGINS) this.#http1Origins.clear();
    this.#http1Origins.add(origin);
  }

  /** Lets the running requests finish. */
  async close(): Promise<void> {
    await Promise.allSettled(this.#negotiations.values());
    for (const connection of this.#allHttp2) connection.close();
    await this.#http1.close();
  }

  destroy(): Promise<void> {
    this.#connector.abort();
    for (const open of [...this.#allHttp2, ...this.#spares.values()]) open.destroy();
    return this.#http1.destroy();
  }

  /** Requests that come meanwhile wait for the same handshake. */
  #negotiate(origin: string): Promise<void> {
    const negotiation =
      this.#negotiations.get(origin) ??
      this.#connector
        .open(new URL(origin), ['h2', 'http/1.1'])
        .then((socket) => this.#adopt(origin, socket as TLSSocket))
        .finally(() => this.#negotiations.delete(origin));
    this.#negotiations.set(origin, negotiation);
    return negotiation;
  }

  #adopt(origin: string, socket: TLSSocket): void {
    if (socket.alpnProtocol === 'h2') {
      const connection = new Http2Connection(origin, socket, () => {
        this.#allHttp2.delete(connection);
        if (this.#http2.get(origin) === connection) this.#http2.delete(origin);
      });
      this.#allHttp2.add(connection);
      this.#http2.set(origin, connection);
      return;
    }
    this.keepToHttp1(origin);
    const key = keyOf(new URL(origin));
    this.#spares.set(key, socket);
    setTimeout(() => this.#spares.get(key) === socket && this.#takeSpare(key)?.destroy(), SPARE_SOCKET_MS).unref();
  }

  async #openHttp1(target: Target): Promise<Socket> {
    return this.#takeSpare(keyOf(target)) ?? this.#connector.open(target);
  }

  #takeSpare(key: string): Socket | undefined {
    const socket = this.#spares.get(key);
    this.#spares.delete(key);
    return socket?.destroyed ? undefined : socket;
  }
}

function keyOf({ protocol, hostname, port }: Target): string {
  return `${protocol} ${hostname.replace(/^\[|\]$/g, '')} ${port}`;
}
