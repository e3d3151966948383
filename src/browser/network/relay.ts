import { once } from 'node:events';
import { type AddressInfo, createServer, type Socket } from 'node:net';
import type { FetchError } from '../../core/errors.js';
import { type AddressGuard, portOf } from '../../http/address-guard.js';
import type { ProxySettings } from '../../http/sessions/identity.js';
import { Connector, type ConnectorOptions } from '../../http/transport/connector.js';
import { networkError } from '../../http/transport/network-error.js';

const END_OF_HEAD = '\r\n\r\n';
const LONGEST_HEAD = 1024 * 1024;

export interface RelayOptions extends ConnectorOptions {
  guard: AddressGuard;
  /** The user's proxy, unless the URL goes round it. */
  proxyFor(url: URL): ProxySettings | undefined;
  /** Told how each try to reach a host has ended. */
  onOutcome(url: URL, failure: FetchError | undefined): void;
}

/** An open connection onward, and the origin that it was judged for. */
interface Upstream {
  origin: string;
  socket: Socket;
  /** It leads to the user's HTTP proxy, which takes requests just as the browser wrote them, password included. */
  isProxy: boolean;
}

/**
 * An HTTP proxy on loopback that connects only where its guard allows. Unlike interception, it sees WebSockets, workers
 * and popups too, and judges the address that is really dialled. Answers and TLS pass through it byte for byte.
 */
export class Relay {
  readonly #options: RelayOptions;
  readonly #server = createServer({ noDelay: true }, (client) => void this.#serve(client));
  readonly #clients = new Set<Socket>();

  static async start(options: RelayOptions): Promise<Relay> {
    const relay = new Relay(options);
    await once(relay.#server.listen(0, '127.0.0.1').unref(), 'listening');
    return relay;
  }

  private constructor(options: RelayOptions) {
    this.#options = options;
  }

  get url(): string {
    return `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
  }

  close(): void {
    this.#server.close();
    for (const client of this.#clients) client.destroy();
  }

  async #serve(client: Socket): Promise<void> {
    let upstream: Upstream | undefined;
    this.#clients.add(client.unref());
    client
      .on('error', () => {})
      .on('close', () => {
        this.#clients.delete(client);
        upstream?.socket.destroy();
      });
    try {
      for await (const piece of piecesOf(client)) {
        let bytes = piece;
        if (typeof piece === 'string') {
          const [method, target = ''] = piece.split(' ', 2);
          const isTunnel = method === 'CONNECT';
          const url = new URL(isTunnel ? `https://${target}` : target);
          if (upstream?.origin !== url.origin) {
            upstream?.socket.destroy();
            upstream = await this.#open(url, client);
          }
          if (isTunnel && !upstream.isProxy) client.write(`HTTP/1.1 200 OK${END_OF_HEAD}`);
          bytes = Buffer.from(upstream.isProxy ? piece : isTunnel ? '' : headForOrigin(piece), 'latin1');
        }
        const { socket } = upstream as Upstream;
        await new Promise((written) => socket.write(bytes, written));
      }
    } catch {
      // The browser takes a closed connection for a failed request, and `onOutcome` has been told why.
    }
    upstream?.socket.destroy();
  }

  async #open(url: URL, client: Socket): Promise<Upstream> {
    const { guard, proxyFor, onOutcome } = this.#options;
    const proxy = proxyFor(url);
    const isProxy = proxy?.server.startsWith('http') === true;
    // Any local program can use the relay, so it holds no password of the user's.
    const way = proxy ? { proxy: isProxy ? undefined : { server: proxy.server } } : { guard };
    const target = isProxy
      ? new URL(proxy.server)
      : { protocol: 'http:', hostname: url.hostname, port: `${portOf(url)}` };
    const connector = new Connector(this.#options, way);
    const abort = (): void => connector.abort();
    client.once('close', abort);
    try {
      const refusal = guard.refusalOfLiteral(url);
      if (refusal) throw refusal;
      const socket = await connector.open(target);
      onOutcome(url, undefined);
      // An orderly end would pass off a body that broke off as a whole one.
      socket.on('error', () => client.resetAndDestroy());
      socket.unref().pipe(client);
      return { origin: url.origin, socket, isProxy };
    } catch (error) {
      if (!client.destroyed)
        onOutcome(url, networkError(error as Error, { hasBegun: false, proxyServer: proxy?.server }));
      throw error;
    } finally {
      client.off('close', abort);
    }
  }
}

/** What a browser sends to a proxy: each request's head as text, and then its body, or a tunnel's traffic, as bytes. */
async function* piecesOf(client: Socket): AsyncGenerator<string | Buffer> {
  let unread: Buffer = Buffer.alloc(0);
  let bytesDue = 0;
  for await (const chunk of client) {
    unread = unread.length > 0 ? Buffer.concat([unread, chunk]) : chunk;
    while (unread.length > 0) {
      if (bytesDue > 0) {
        const bytes = unread.subarray(0, bytesDue);
        unread = unread.subarray(bytes.length);
        bytesDue -= bytes.length;
        yield bytes;
        continue;
      }
      const end = unread.indexOf(END_OF_HEAD);
      if (end < 0 && unread.length > LONGEST_HEAD) return;
      if (end < 0) break;
      const head = unread.toString('latin1', 0, end + END_OF_HEAD.length);
      unread = unread.subarray(head.length);
      // Chromium states the length of every body that it sends over HTTP/1.1.
      bytesDue = head.startsWith('CONNECT ') ? Infinity : Number(/^content-length: *(\d+)/im.exec(head)?.[1] ?? 0);
      yield head;
    }
  }
}

/** The head as the browser would have written it with no proxy. */
function headForOrigin(head: string): string {
  return head
    .replace(/ http:\/\/[^/ ]*/, ' ')
    .replace(/^proxy-connection:/im, 'Connection:')
    .replace(/^proxy-authorization:.*\r\n/im, '');
}
