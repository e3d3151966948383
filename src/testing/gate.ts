import { FetchError, SetupError } from '../core/errors.js';
import { isLoopback as isLoopbackHost } from '../http/sessions/cookie.js';
import type { HopHandler } from '../http/transport/connections.js';
import { NO_REPLY, type Player, type Question, type Recorder, type Reply, requestLine } from './recording.js';

const REDIRECT_STATUSES = new Set([301, 302, 303, 307, 308]);

export interface GateOptions {
  allowNetwork: boolean;
  recorder?: Recorder;
  player?: Player;
  warn(message: string): void;
}

/** By its spelling alone: to look a name up would already be to use the network. */
export function isLoopback(href: string): boolean {
  return isLoopbackHost(URL.parse(href)?.hostname ?? '');
}

/** Decides, hop by hop, what one crawl in a test may send. */
export class Gate {
  readonly recorder: Recorder | undefined;
  readonly player: Player | undefined;
  /** Whether requests may leave this machine. */
  readonly isOpen: boolean;
  readonly #warn: (message: string) => void;
  readonly #stop = new AbortController();

  constructor({ allowNetwork, recorder, player, warn }: GateOptions) {
    this.recorder = recorder;
    this.player = player;
    this.isOpen = !player && (allowNetwork || recorder !== undefined);
    this.#warn = warn;
  }

  /** Aborts, with the error for the test, at the first refusal that could change the items. */
  get signal(): AbortSignal {
    return this.#stop.signal;
  }

  /** What stands in for the network's reply, or undefined when the request may be sent. */
  answer(question: Question, matters = true): Reply | undefined {
    const { player } = this;
    if (!player && (this.isOpen || isLoopback(question.url))) return undefined;
    const recorded = player?.replyTo(question);
    if (recorded) return recorded;
    const message = player
      ? `${requestLine(question)} is not in the recording ${player.path}. Record it again with --update-snapshots, and give crawls that differ a file each.`
      : `${requestLine(question)} was refused: a crawl in a test stays on loopback. Serve the page with site(), ` +
        'give crawl() a recording, or set test.use({ allowNetwork: true }).';
    this.#warn(message);
    if (matters) this.#stop.abort(new SetupError(message));
    return NO_REPLY;
  }

  /** A proxy on another machine is itself off loopback. */
  allowsProxy(server: string): boolean {
    return this.isOpen || isLoopback(server);
  }

  readonly hopHandler: HopHandler = async (outgoing, send) => {
    const { url, method, headers, proxy } = outgoing;
    const question = { method, url: url.href, headers, body: Buffer.from(outgoing.body ?? '').toString() };
    const reply = this.answer(question);
    if (reply) {
      const location = REDIRECT_STATUSES.has(reply.status) ? reply.headers.location : undefined;
      const error = reply.status === 0 ? new FetchError('network', 'The test gave it no answer.') : undefined;
      return { ...reply, statusText: '', setCookies: [], location, error };
    }
    const record = this.recorder?.note(question);
    const answer = await send({ ...outgoing, proxy: proxy && this.allowsProxy(proxy.server) ? proxy : undefined });
    record?.(answer.error ? NO_REPLY : { ...answer, body: answer.body ?? NO_REPLY.body });
    return answer;
  };
}
