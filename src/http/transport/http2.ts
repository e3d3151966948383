import { validateHeaderName, validateHeaderValue } from 'node:http';
import type { ClientHttp2Session, IncomingHttpHeaders } from 'node:http2';
import type { Socket } from 'node:net';
import { omitHeaders } from '../../core/headers.js';
import { lazyPackage } from '../../util/lazy.js';
import type { Exchange, WireRequest } from './exchange.js';
import { MAX_HEADER_SIZE } from './response-head.js';

// Not undici's HTTP/2, which fails the running requests at a graceful GOAWAY and re-encodes header bytes.
const http2 = lazyPackage<typeof import('node:http2')>('node:http2');

/** Chromium's. The protocol's own 64 KiB would cost a round trip for each such piece of a body. */
const STREAM_WINDOW = 6 * 1024 * 1024;
const CONNECTION_WINDOW = 15 * 1024 * 1024;
const IDLE_MS = 10_000;
const CONNECTION_HEADER = /^(connection|keep-alive|proxy-connection|transfer-encoding|upgrade|http2-settings|te)$/;

/** A request that failed in HTTP/2, and what that says about sending it again. */
export class StreamError extends Error {
  /** `refused`: the server did nothing with it. `stale`: a used connection ended. `protocol`: HTTP/1.1 may do better. */
  readonly reason: 'refused' | 'stale' | 'protocol' | undefined;

  constructor(message: string, reason: StreamError['reason']) {
    super(message);
    this.reason = reason;
  }
}

/** One HTTP/2 connection, which carries all the requests to its origin at once. */
export class Http2Connection {
  readonly #session: ClientHttp2Session;
  #hasAnswered = false;
  #lastStreamTaken = Number.POSITIVE_INFINITY;

  constructor(origin: string, socket: Socket, onClose: () => void) {
    const session = http2().connect(origin, {
      createConnection: () => socket,
      settings: { enablePush: false, initialWindowSize: STREAM_WINDOW, maxHeaderListSize: MAX_HEADER_SIZE },
      maxHeaderListPairs: 10_000,
      // In megabytes. The bodies that are being sent count towards it.
      maxSessionMemory: 1000,
    });
    this.#session = session;
    session.once('connect', () => session.destroyed || session.setLocalWindowSize(CONNECTION_WINDOW));
    session.on('goaway', (_code, lastStream) => {
      this.#lastStreamTaken = lastStream;
    });
    // Each stream hears of an error for itself.
    session.on('error', () => {}).once('close', onClose);
    session.setTimeout(IDLE_MS, () => session.close());
    // While a request runs, its deadline keeps the process alive.
    session.unref();
  }

  get isOpen(): boolean {
    return !this.#session.closed && !this.#session.destroyed;
  }

  send({ path, method, headers, body }: WireRequest, exchange: Exchange): void {
    const { constants } = http2();
    const wasUsed = this.#hasAnswered;
    const fields = omitHeaders(headers, (name) => CONNECTION_HEADER.test(name));
    // Node would leave out a header that it cannot send.
    for (const [name, value] of Object.entries(fields)) {
      validateHeaderName(name);
      validateHeaderValue(name, value);
    }
    const hasBody = body !== undefined || /^(POST|PUT|PATCH)$/.test(method);
    if (hasBody) fields['content-length'] = String(Buffer.byteLength(body ?? ''));
    const stream = this.#session.request({ ':method': method, ':path': path, ...fields }, { endStream: !hasBody });
    let bytesDue: number | undefined;
    let problem: string | undefined;
    stream.on('response', (head: IncomingHttpHeaders, _flags: number, raw: string[]) => {
      this.#hasAnswered = true;
      bytesDue = Number(head['content-length'] ?? 0);
      exchange.onResponseStarted();
      exchange.onResponseStart(undefined, Number(head[':status']), fieldsOf(raw));
    });
    stream.on('data', (chunk: Buffer) => {
      bytesDue = (bytesDue ?? 0) - chunk.length;
      exchange.onResponseData(undefined, chunk);
    });
    stream.on('error', (error) => {
      problem = error.message;
    });
    // Not at "end", which a stream that was reset emits too.
    stream.on('close', () => {
      const code = stream.rstCode;
      if (!code && !problem && bytesDue !== undefined && bytesDue <= 0) return exchange.onResponseEnd();
      const isRefused = code === constants.NGHTTP2_REFUSED_STREAM || (stream.id ?? Infinity) > this.#lastStreamTaken;
      const needsHttp1 = code === constants.NGHTTP2_HTTP_1_1_REQUIRED || code === constants.NGHTTP2_PROTOCOL_ERROR;
      const isStale = wasUsed && !this.isOpen;
      const reason = needsHttp1 ? 'protocol' : isRefused ? 'refused' : isStale ? 'stale' : undefined;
      exchange.onResponseError(undefined, new StreamError(problem ?? 'the HTTP/2 stream was closed', reason));
    });
    if (hasBody) stream.end(body);
    exchange.onRequestStart({ abort: () => stream.close(constants.NGHTTP2_CANCEL) });
  }

  /** Lets the running requests finish. */
  close(): void {
    this.#session.close();
  }

  destroy(): void {
    this.#session.destroy();
  }
}

/** From the raw list, since Node's object keeps only the first of two Content-Types. */
function fieldsOf(raw: string[]): Record<string, string[]> {
  const fields: Record<string, string[]> = Object.create(null);
  for (let index = 0; index < raw.length; index += 2) {
    const name = raw[index] as string;
    if (!name.startsWith(':')) fields[name] = [...(fields[name] ?? []), raw[index + 1] as string];
  }
  return fields;
}
