import type { Dispatcher } from 'undici';
import type { BodySink } from '../../core/contracts/client.js';
import { FetchError } from '../../core/errors.js';
import type { HeaderMap } from '../../core/headers.js';
import { isHtml } from '../../core/response.js';
import { type BodyListener, BodyReader, tooLarge } from './body-reader.js';
import type { Deadline } from './deadline.js';
import { networkError } from './network-error.js';

const REDIRECT_STATUSES = new Set([301, 302, 303, 307, 308]);
const NO_COOKIES: readonly string[] = [];

type ReceivedHeaders = Record<string, string | string[] | undefined>;

/** A request as it goes to a server, or to a proxy that forwards it. */
export interface WireRequest extends Dispatcher.DispatchOptions {
  origin: string;
  headers: HeaderMap;
  body: string | Uint8Array | undefined;
  servername?: string;
}

type Controller = Pick<Dispatcher.DispatchController, 'abort'>;

/** What came of one request. The status is 0 if no answer began. */
export interface Answer {
  status: number;
  statusText: string;
  headers: HeaderMap;
  setCookies: readonly string[];
  /** Set for a redirect, whose body is not kept. */
  location: string | undefined;
  body: Buffer | undefined;
  error: FetchError | undefined;
}

/** Takes the answer. `unanswered` is the error of a connection that failed before any byte of one came. */
export type OnAnswer = (answer: Answer, unanswered: Error | undefined) => void;

export interface ExchangeOptions {
  deadline: Deadline;
  maxBodySize: number;
  isHead: boolean;
  sink?: BodySink;
  /** The proxy in use, without its credentials. */
  proxyServer: string | undefined;
}

/** Receives one answer, in either version of HTTP. It never pauses the socket: the size limit bounds what piles up. */
export class Exchange implements Dispatcher.DispatchHandler, BodyListener {
  readonly #options: ExchangeOptions;
  readonly #answer: Answer = {
    status: 0,
    statusText: '',
    headers: {},
    setCookies: NO_COOKIES,
    location: undefined,
    body: undefined,
    error: undefined,
  };
  #resolve: OnAnswer | undefined;
  #hasHeard = false;
  #unanswered: Error | undefined;
  /** Set while the request holds a connection. */
  #controller: Controller | undefined;
  #reader: BodyReader | undefined;

  constructor(options: ExchangeOptions, resolve: OnAnswer) {
    this.#options = options;
    this.#resolve = resolve;
    options.deadline.onStop = (error) => this.onFailure(error);
  }

  get isOver(): boolean {
    return !this.#resolve;
  }

  onRequestStart(controller: Controller): void {
    if (this.#resolve) this.#controller = controller;
    else controller.abort(new Error('No longer wanted'));
  }

  onResponseStarted(): void {
    this.#hasHeard = true;
  }

  onResponseStart(_controller: unknown, status: number, received: ReceivedHeaders, statusText = ''): void {
    if (status < 200) return;
    const { isHead, maxBodySize } = this.#options;
    const answer = this.#answer;
    answer.status = status;
    answer.statusText = statusText;
    if (received['set-cookie']) answer.setCookies = [received['set-cookie']].flat();
    if (REDIRECT_STATUSES.has(status)) answer.location = [received.location].flat()[0] || undefined;
    const headers = joinRepeated(received);
    answer.headers = headers;

    if (answer.location !== undefined) {
      // A body that came with the headers ends first and leaves the connection usable. No other is waited for.
      setImmediate(() => this.#finish());
    } else if (!isHead && status !== 304 && status !== 204) {
      this.#startBody(headers, maxBodySize);
    }
  }

  onResponseData(_controller: unknown, chunk: Buffer): void {
    this.#reader?.write(chunk);
  }

  onResponseEnd(): void {
    this.#controller = undefined;
    if (this.#reader) this.#reader.end();
    else this.#finish();
  }

  onResponseError(_controller: unknown, error: Error): void {
    this.#controller = undefined;
    if (!this.#hasHeard) this.#unanswered = error;
    const hasBegun = this.#answer.status !== 0;
    // undici objects to a 304 that states its page's length, but an answer whose body is not wanted is whole.
    if (hasBegun && !this.#reader) this.#finish();
    else this.onFailure(networkError(error, { hasBegun, proxyServer: this.#options.proxyServer }));
  }

  onBody(body: Buffer): void {
    if (this.#resolve) this.#answer.body = body;
    this.#finish();
  }

  onFailure(error: FetchError): void {
    if (this.#resolve) this.#answer.error = error;
    this.#finish();
  }

  #startBody(headers: HeaderMap, limit: number): void {
    const encoding = headers['content-encoding'];
    const length = encoding ? 0 : Number(headers['content-length']) || 0;
    // A page that comes in a file's place may be a login form or a challenge, which others must get to see.
    const sink = this.#answer.status === 200 && !isHtml(headers['content-type']) ? this.#options.sink : undefined;
    const toSink = (chunk: Buffer): void => {
      this.#options.deadline.renew();
      if (!this.isOver) this.#attempt(() => sink?.write(chunk));
    };
    this.#attempt(() => {
      if (sink) sink.start(length);
      else if (length > limit) throw tooLarge(limit);
      this.#reader = sink
        ? new BodyReader(encoding, Number.POSITIVE_INFINITY, this, toSink)
        : new BodyReader(encoding, limit, this);
    });
  }

  #attempt(work: () => void): void {
    try {
      work();
    } catch (error) {
      if (!(error instanceof FetchError)) throw error;
      this.onFailure(error);
    }
  }

  #finish(): void {
    const resolve = this.#resolve;
    if (!resolve) return;
    this.#resolve = undefined;
    this.#reader?.destroy();
    this.#reader = undefined;
    this.#controller?.abort(new Error('No longer wanted'));
    resolve(this.#answer, this.#unanswered);
  }
}

/** Cookies are joined by line breaks, as Playwright has them, since their dates hold commas. */
function joinRepeated(headers: ReceivedHeaders): HeaderMap {
  for (const name in headers) {
    const value = headers[name];
    if (Array.isArray(value)) headers[name] = value.join(name === 'set-cookie' ? '\n' : ', ');
  }
  return headers as HeaderMap;
}
