import { EventEmitter } from 'node:events';
import type { CDPSession } from 'playwright';
import { ignoreFailure } from '../chromium/timeout.js';

/** What is needed of a CDP session to a tab, or to one of its frames. */
export type Line = Pick<CDPSession, 'send' | 'on'>;

/**
 * A browser that isolates sites gives a cross-site frame a process of its own, which its tab's session does not reach.
 * Each such frame is held back until `prepare` has been given a session to it.
 */
export async function reachIsolatedFrames(parent: Line, prepare: (frame: Line) => Promise<unknown>): Promise<void> {
  const receivers = new Map<string, (message: string) => void>();
  parent.on('Target.receivedMessageFromTarget', ({ sessionId, message }) => receivers.get(sessionId)?.(message));
  parent.on('Target.detachedFromTarget', ({ sessionId }) => receivers.delete(sessionId));
  parent.on('Target.attachedToTarget', async ({ sessionId }) => {
    const { line, receive } = lineThrough(parent, sessionId);
    receivers.set(sessionId, receive);
    // A frame takes its commands in order, and answers some only once it runs.
    const resume = (): Promise<unknown> => line.send('Runtime.runIfWaitingForDebugger');
    await Promise.allSettled([prepare(line), reachIsolatedFrames(line, prepare), resume()]);
  });
  const wish = { autoAttach: true, waitForDebuggerOnStart: true, flatten: false, filter: [{ type: 'iframe' }] };
  await parent.send('Target.setAutoAttach', wish).catch(ignoreFailure);
}

/** Playwright's sessions cannot address a child session, so its messages go inside the parent's. */
function lineThrough(parent: Line, sessionId: string): { line: Line; receive(message: string): void } {
  const events = new EventEmitter();
  let lastId = 0;
  const send = (method: string, params?: object): Promise<unknown> =>
    new Promise((resolve, reject) => {
      const id = ++lastId;
      events.once(String(id), ({ result, error }) => (error ? reject(new Error(error.message)) : resolve(result)));
      const message = JSON.stringify({ id, method, params });
      parent.send('Target.sendMessageToTarget', { sessionId, message }).catch(reject);
    });
  return {
    line: { send, on: events.on.bind(events) } as unknown as Line,
    receive(text) {
      const message = JSON.parse(text);
      if (message.id) events.emit(String(message.id), message);
      else events.emit(message.method, message.params);
    },
  };
}
