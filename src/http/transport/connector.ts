import { once } from 'node:events';
import { type IncomingMessage, request } from 'node:http';
import { connect, isIP, type Socket } from 'node:net';
import { lazyPackage } from '../../util/lazy.js';
import { basicAuthorization, type ProxySettings } from '../sessions/identity.js';
import { proxyRefusal } from './network-error.js';

const tls = lazyPackage<typeof import('node:tls')>('node:tls');
const socks = lazyPackage<typeof import('socks')>('socks');

const DEFAULT_PORTS: Record<string, number> = { 'http:': 80, 'https:': 443, 'socks5:': 1080 };
const MAX_TLS_SESSIONS = 100;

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

/** Opens sockets to servers, directly or through one proxy's tunnel. */
export class Connector {
  readonly #options: ConnectorOptions;
  readonly #proxy: ProxySettings | undefined;
  readonly #opening = new Set<Socket>();
  readonly #tlsSessions = new Map<string, Buffer>();

  constructor(options: ConnectorOptions, proxy: ProxySettings | undefined) {
    this.#options = options;
    this.#proxy = proxy;
  }

  async open(target: Target, protocols: string[] = ['http/1.1']): Promise<Socket> {
    const { host, port } = endpointOf(this.#proxy ? new URL(this.#proxy.server) : target);
    // Browsers take every name under "localhost" for loopback, which not every resolver does.
    const socket = connect({ host: host.endsWith('.localhost') ? 'localhost' : host, port, noDelay: true });
    const timedOut = (): Error => Object.assign(new Error('No connection was made'), { code: 'ETIMEDOUT' });
    const timer = setTimeout(() => socket.destroy(timedOut()), this.#options.timeout);
    this.#opening.add(socket);
    try {
      return await new Promise((resolve, reject) => {
        socket.on('error', reject);
        this.#shakeHands(socket, target, protocols).then(resolve, reject);
      });
    } catch (error) {
      socket.destroy();
      throw error;
    } finally {
      clearTimeout(timer);
      this.#opening.delete(socket);
    }
  }

  /** Gives up the sockets that are not yet open. */
  abort(): void {
    for (const socket of this.#opening) socket.destroy(new Error('The client was closed'));
  }

  async #shakeHands(socket: Socket, target: Target, protocols: string[]): Promise<Socket> {
    await once(socket, 'connect');
    const line = this.#proxy ? await this.#tunnel(socket, this.#proxy, target) : socket;
    return target.protocol === 'https:' ? this.#secure(line, target, protocols) : line;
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
    const line = server.protocol === 'https:' ? await this.#secure(socket, server, ['http/1.1']) : socket;
    const host = `${isIP(destination.host) === 6 ? `[${destination.host}]` : destination.host}:${destination.port}`;
    const credentials = proxy.username !== undefined && { 'proxy-authorization': basicAuthorization(proxy) };
    const headers = { host, connection: 'keep-alive', ...credentials };
    const asking = request({ method: 'CONNECT', path: host, headers, createConnection: () => line }).end();
    const [{ statusCode = 0 }] = (await once(asking, 'connect')) as [IncomingMessage];
    if (statusCode === 407) throw proxyRefusal(proxy.server);
    if (statusCode !== 200) throw new Error(`the tunnel was refused with status ${statusCode}`);
    return line;
  }

  async #secure(socket: Socket, target: Target, protocols: string[]): Promise<Socket> {
    const { host, port } = endpointOf(target);
    const name = target.servername?.replace(/^\[|\]$/g, '') || host;
    const servername = isIP(name) ? undefined : name;
    const key = `${servername} ${host} ${port}`;
    const secure = tls().connect({
      socket,
      host,
      servername,
      ALPNProtocols: protocols,
      session: this.#tlsSessions.get(key),
      ...(this.#options.ignoreHTTPSErrors && { rejectUnauthorized: false }),
    });
    // Whoever takes the socket listens for its errors, but not from this very moment.
    secure.on('error', () => {});
    secure.on('session', (session: Buffer) => {
      if (this.#tlsSessions.size >= MAX_TLS_SESSIONS) this.#tlsSessions.clear();
      this.#tlsSessions.set(key, session);
    });
    await once(secure, 'secureConnect');
    return secure;
  }
}

function endpointOf({ protocol, hostname, port }: Target): { host: string; port: number } {
  return { host: hostname.replace(/^\[|\]$/g, ''), port: Number(port || DEFAULT_PORTS[protocol]) };
}
