import { setImmediate } from 'node:timers/promises';
import type { CDPSession } from 'playwright';

/** The parts of Playwright's own objects that lie behind a session. None of them is promised to be there. */
interface Internals {
  _connection?: { toImpl?(session: CDPSession): { _session?: InnerSession } | undefined };
}

interface InnerSession {
  send?(method: string, params?: object): Promise<unknown>;
  _connection?: { _transport?: { _pipeWrite?: { cork(): void; uncork(): void } } };
}

/**
 * Playwright spends several times as long on the bookkeeping of a call, with its stack traces and abort signals, as on
 * the command itself. This makes `session.send` skip that. Where Playwright's server is in another process, or is not
 * built as expected, the session stays as it is.
 */
export function sendDirectly(session: CDPSession): void {
  const inner = (session as Internals)._connection?.toImpl?.(session)?._session;
  const send = inner?.send?.bind(inner);
  if (!send) return;
  const pipe = inner?._connection?._transport?._pipeWrite;
  const sendAsUsual = session.send.bind(session);
  session.send = async (method, params) => {
    // A message and its end mark then take one system call, and wake the browser once.
    pipe?.cork();
    const answering = send(method, params as object);
    pipe?.uncork();
    try {
      return (await answering) as never;
    } catch (error) {
      // Playwright has its own words for a session that has ended.
      if ((error as { type?: string }).type === 'closed') return sendAsUsual(method, params);
      throw error;
    } finally {
      // Events reach their listeners a turn late, and an answer must not overtake those that came before it.
      await setImmediate();
    }
  };
}
