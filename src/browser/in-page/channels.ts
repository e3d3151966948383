import type { PendingWork } from './pending-work.js';
import type { PageReport } from './types.js';

/** Pushed data is awaited briefly at first, and again after each message while the page keeps growing. */
export function watchChannels(work: PendingWork): PageReport['channels'] {
  const FIRST_MESSAGE_MS = 1500;
  // The first messages are often a greeting or a handshake.
  const OPENING_MESSAGES = 3;
  const NEXT_OPENING_MESSAGE_MS = 1000;
  const NEXT_MESSAGE_MS = 250;
  const { now } = work.clock;
  const channels: PageReport['channels'] = [];

  const KINDS = { WebSocket: 'WebSocket', EventSource: 'event stream', SharedWorker: 'SharedWorker' } as const;
  for (const [name, kind] of Object.entries(KINDS)) {
    work.onConstruct<EventTarget>(name, (channel, [given]) => {
      const url = new URL(String(given), document.baseURI).href.replace(/#.*/, '');
      const label = `the ${kind} ${url}`;
      channels.push({ kind, url });
      let release = work.holdBriefly({ label, url }, FIRST_MESSAGE_MS);
      const series = work.series(label);
      const messages = channel instanceof EventSource || channel instanceof WebSocket ? channel : undefined;
      messages?.addEventListener('message', () => {
        release();
        release =
          ++series.ticks < OPENING_MESSAGES
            ? work.holdBriefly({ label, url }, NEXT_OPENING_MESSAGE_MS)
            : work.hold({ label, url, repeat: { series, dueAt: now() }, until: now() + NEXT_MESSAGE_MS });
        series.lastTickAt = now();
      });
      for (const end of ['error', 'close']) channel.addEventListener(end, () => release());
    });
  }
  return channels;
}
