import { once } from 'node:events';
import { type IncomingMessage, request } from 'node:http';
import { isIP, type Socket } from 'node:net';
import type { ConnectionOptions, SecureContext, TLSSocket } from 'node:tls';
import { LRUCache } from 'lru-cache';
import { lazyPackage } from '../../util/lazy.js';
import { unlessAborted } from '../../util/waiting.js';
import type { AddressGuard } from '../address-guard.js';
import { basicAuthorization, type ProxySettings } from '../sessions/identity.js';
import { dial, type Endpoint } from './dial.js';
import { contextWithIssuers, type FetchIssuer, lacksIssuer, TLS_SETTINGS } from './missing-issuers.js';
import { proxyRefusal } from './network-error.js';

const tls = lazyPackage<typeof import('node:tls')>('node:tls');
const socks = lazyPackage<typeof import('socks')>('socks');

const DEFAULT_PORTS: Record<string, number> = { 'http:': 80, 'https:': 443, 'socks5:': 1080 };
const MAX_TLS_SESSIONS = 100;
/** Each holds its own copy of the trusted roots. */
const MAX_COMPLETED_CHAINS = 32;

export interface ConnectorOptions {
  timeout: number;
  ignoreHTTPSErrors: boolean;
}

export interface Target {
  protocol: string;
  hostname: string;
  port: string;
  /** The name to ask TLS for, when it is not the host's. */
  servername?: string | null;
}

/** How a connector gets to servers. */
export interface Way {
  proxy?: ProxySettings | undefined;
  /** Judges the addresses of a direct connection. */
  guard?: AddressGuard | undefined;
  /** Without it, a server has to send its whole chain of certificates. */
  fetchIssuer?: FetchIssuer;
}

/** Opens sockets to servers, directly or through one proxy's tunnel. */
export class Connector {
  readonly #options: ConnectorOptions;
  readonly #way: Way;
  readonly #opening = new Set<AbortController>();
  readonly #tlsSessions = new LRUCache<string, Buffer>({ max: MAX_TLS_SESSIONS });
  /** For the servers that leave out an intermediate certificate. */
  readonly #completedChains = new LRUCache<string, SecureContext>({ max: MAX_COMPLETED_CHAINS });

  constructor(options: ConnectorOptions, way: Way) {
    this.#options = options;
    this.#way = way;
  }

  async open(target: Target, protocols: string[] = ['http/1.1']): Promise<Socket> {
    const server = `${target.hostname} ${target.port}`;
    const secureContext = this.#completedChains.get(server);
    try {
      return await this.#open(target, { ALPNProtocols: protocols, secureContext });
    } catch (error) {
      const { fetchIssuer } = this.#way;
      if (!fetchIssuer || !lacksIssuer(error as NodeJS.ErrnoException)) throw error;
      // A failed handshake does not hand over the certificate. Nothing is sent on this unverified connection.
      const unverified = (await this.#open(target, { rejectUnauthorized: false, session: undefined })) as TLSSocket;
      const sent = unverified.getPeerCertificate(true);
      unverified.destroy();
      const completed = await contextWithIssuers(sent, fetchIssuer);
      if (!completed) throw error;
      this.#completedChains.set(server, completed);
      return this.#open(target, { ALPNProtocols: protocols, secureContext: completed });
    }
  }

  /** Gives up the sockets that are not yet open. */
  abort(): void {
    for (const opening of this.#opening) opening.abort(new Error('The client was closed'));
  }

  async #open(target: Target, security: ConnectionOptions): Promise<Socket> {
    const { proxy, guard } = this.#way;
    const opening = new AbortController();
    const { signal } = opening;
    const timedOut = (): Error => Object.assign(new Error('No connection was made'), { code: 'ETIMEDOUT' });
    const timer = setTimeout(() => opening.abort(timedOut()), this.#options.timeout);
    this.#opening.add(opening);
    let socket: Socket | undefined;
    const connect = async (): Promise<Socket> => {
      socket = await dial(endpointOf(proxy ? new URL(proxy.server) : target), proxy ? undefined : guard, signal);
      socket.on('error', (error) => opening.abort(error));
      const line = proxy ? await this.#tunnel(socket, proxy, target) : socket;
      return target.protocol === 'https:' ? this.#secure(line, target, security) : line;
    };
    try {
      return await unlessAborted(connect(), signal);
    } catch (error) {
      socket?.destroy();
      throw error;
    } finally {
      clearTimeout(timer);
      this.#opening.delete(opening);
    }
  }

  async #tunnel(socket: Socket, proxy: ProxySettings, target: Target): Promise<Socket> {
    const server = new URL(proxy.server);
    const destination = endpointOf(target);
    if (server.protocol === 'socks5:') {
      const login = { userId: proxy.username, password: proxy.password };
      const order = { proxy: { ...endpointOf(server), ...login, type: 5 }, destination, command: 'connect' } as const;
      await socks()
        .SocksClient.createConnection({ ...order, existing_socket: socket, timeout: this.#options.timeout })
        .catch(({ message }: Error) => {
          // Its own error carries the password.
          throw new Error(message);
        });
      return socket;
    }
    const line = server.protocol === 'https:' ? await this.#secure(socket, server, {}) : socket;
    const host = `${isIP(destination.host) === 6 ? `[${destination.host}]` : destination.host}:${destination.port}`;
    const credentials = proxy.username !== undefined && { 'proxy-authorization': basicAuthorization(proxy) };
    const headers = { host, connection: 'keep-alive', ...credentials };
    const asking = request({ method: 'CONNECT', path: host, headers, createConnection: () => line }).end();
    const [{ statusCode = 0 }] = (await once(asking, 'connect')) as [IncomingMessage];
    if (statusCode === 407) throw proxyRefusal(proxy.server);
    if (statusCode !== 200) throw new Error(`the tunnel was refused with status ${statusCode}`);
    return line;
  }

  async #secure(socket: Socket, target: Target, security: ConnectionOptions): Promise<Socket> {
    const { host, port } = endpointOf(target);
    const name = target.servername?.replace(/^\[|\]$/g, '') || host;
    const servername = isIP(name) ? undefined : name;
    const key = `${servername} ${host} ${port}`;
    const secure = tls().connect({
      socket,
      host,
      servername,
      session: this.#tlsSessions.get(key),
      ...TLS_SETTINGS,
      ...security,
      ...(this.#options.ignoreHTTPSErrors && { rejectUnauthorized: false }),
    });
    // Whoever takes the socket listens for its errors, but not from this very moment.
    secure.on('error', () => {});
    // A resumed session is not verified again.
    if (security.rejectUnauthorized !== false)
      secure.on('session', (session: Buffer) => this.#tlsSessions.set(key, session));
    await once(secure, 'secureConnect');
    return secure;
  }
}

function endpointOf({ protocol, hostname, port }: Target): Endpoint {
  return { host: hostname.replace(/^\[|\]$/g, ''), port: Number(port || DEFAULT_PORTS[protocol]) };
}
