import type { Reader } from './reader.js';
import type { Agent, NetworkFacts, PendingWork, SettleOrder } from './types.js';

export interface AgentParts {
  work: PendingWork;
  reader: Reader;
  networkFacts: NetworkFacts;
  scroll: Agent['scroll'];
  hasTouchedStorage(): boolean;
  reportImages: (() => void) | undefined;
}

/** Waits inside the page, where it costs no round trips, and reads it in the very task that finds it quiet. */
export function createAgent({
  work,
  reader,
  networkFacts,
  scroll,
  hasTouchedStorage,
  reportImages,
}: AgentParts): Agent {
  // Tasks that the browser queues unseen, such as running a module that has arrived, get this many turns.
  const QUIET_TURNS = 3;
  const MOST_TURNS_LOST_TO_MUTATIONS = 10;
  // Holds can expire without an event.
  const LOOK_AGAIN_MS = 50;
  const { natives } = work;

  // In a sandbox, or with JavaScript off, no timer or event would ever end a wait.
  const runsScripts = !window.matchMedia('(scripting: none)').matches;

  let awaitsLoad = false;
  let hasParsed = false;
  let hasLoaded = false;
  const onEvent = (type: string, note: () => void): void =>
    window.addEventListener(type, () => {
      note();
      work.activity++;
      work.onChange?.();
    });
  onEvent('DOMContentLoaded', () => (hasParsed = true));
  onEvent('load', () => (hasLoaded = true));
  // The prototype is asked at each call, since frameworks patch it.
  window.addEventListener = (...args: Parameters<EventTarget['addEventListener']>): void => {
    awaitsLoad ||= args[0] === 'load';
    EventTarget.prototype.addEventListener.apply(window, args);
  };

  /** A slow tracker delays the load event, which matters only to a page that listens for it. */
  function loading(): string | undefined {
    if (hasLoaded || document.readyState === 'complete') return undefined;
    if (!hasParsed) return 'the document or a script that it needs';
    return work.ignored.size === 0 || awaitsLoad || window.onload ? 'the load event' : undefined;
  }

  let refreshDeadline: number | undefined;
  function refreshing(): string | undefined {
    const content = document.querySelector('meta[http-equiv="refresh" i]')?.getAttribute('content') ?? '';
    const seconds = /^\s*([\d.]+)\s*[;,\s]\s*\S/.exec(content)?.[1];
    if (seconds === undefined || Number(seconds) > 1) return undefined;
    refreshDeadline ??= natives.now() + Number(seconds) * 1000 + 1000;
    return natives.now() < refreshDeadline ? 'a meta refresh' : undefined;
  }

  function pendingWork(isUrgent: boolean): string | undefined {
    work.takeStock(isUrgent);
    for (const hold of work.holds) if (work.counts(hold)) return hold.label;
    return loading() ?? refreshing();
  }

  function change(): Promise<void> {
    return new Promise((resolve) => {
      const timer = natives.setTimeout(resolve, LOOK_AGAIN_MS);
      work.onChange = (): void => {
        work.onChange = undefined;
        natives.clearTimeout(timer);
        resolve();
      };
    });
  }

  /** Gives what was still pending when time ran out. */
  async function waitUntil({ until, timeout }: SettleOrder): Promise<string | undefined> {
    const deadline = natives.now() + timeout;
    let turnsLost = 0;
    const mutations = new MutationObserver(() => {
      if (turnsLost++ < MOST_TURNS_LOST_TO_MUTATIONS) work.activity++;
    });
    try {
      for (let quietTurns = 0; quietTurns < QUIET_TURNS; ) {
        const activity = work.activity;
        await natives.nextTask();
        const pending = until === 'load' ? loading() : pendingWork(quietTurns === 1);
        quietTurns = !pending && work.activity === activity ? quietTurns + 1 : 0;
        if (quietTurns === 0 && natives.now() > deadline) return pending ?? 'work that never pauses';
        if (pending) await change();
        if (quietTurns !== 1) continue;
        mutations.observe(document, { subtree: true, childList: true, characterData: true });
        reportImages?.();
      }
      return undefined;
    } finally {
      mutations.disconnect();
    }
  }

  function moveRouter(url: string): void {
    const oldURL = location.href;
    const oldHash = location.hash;
    history.replaceState(null, '', url);
    window.dispatchEvent(new PopStateEvent('popstate', { state: null }));
    if (location.hash !== oldHash) window.dispatchEvent(new HashChangeEvent('hashchange', { oldURL, newURL: url }));
  }

  return {
    async settle(order) {
      for (const url of order.ignored) work.ignored.add(url);
      work.endless = new Set(order.endless);
      if (order.afterAction || order.softTarget) work.noteProgress(1100);
      if (order.softTarget) {
        work.startOver();
        moveRouter(order.softTarget);
      }
      const busy = runsScripts ? await waitUntil(order) : undefined;
      const recurring = [...work.holds].flatMap(({ repeat, until }) =>
        repeat && !until ? [repeat.series.signature] : [],
      );
      return {
        url: location.href,
        baseUrl: document.baseURI,
        busy,
        isParsing: !runsScripts && document.readyState === 'loading',
        accounted: [...work.accounted],
        endless: busy || order.until === 'load' ? [] : recurring,
        ...networkFacts(),
        ...(order.read && reader.page(order.read)),
      };
    },
    ignore(url) {
      work.ignored.add(url);
      work.onChange?.();
    },
    retire() {
      work.isRetired = true;
      window.name = '';
      window.stop();
      return hasTouchedStorage();
    },
    collect: reader.matches,
    scroll,
  };
}
