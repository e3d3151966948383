import type { Hold } from './pending-work.js';
import type { Parts } from './script.js';
import type { PageReport, PageSettings, SettleOrder } from './types.js';

/** What the client can ask of a page. */
export type Agent = ReturnType<typeof createAgent>;

type Outcome = Pick<PageReport, 'busy' | 'idleFor'>;

/** Waits inside the page, where it costs no round trips, and reads it in the very task that finds it quiet. */
export function createAgent(use: Parts, settings: PageSettings, frameSignal: string) {
  const work = use.createPendingWork(use.createClock(), (pending) => use.createFrames(pending, frameSignal));
  const gauge = use.createContentGauge();
  const fastForward = use.createFastForward(work);
  const lateTimers = use.createLateTimers(work, fastForward, gauge);
  const network = use.watchNetwork(work, fastForward, use.watchChannels(work));
  use.watchTimers(work);
  use.watchTasks(work);
  use.standInForBlocked(work, settings);
  const prefetches = use.withholdPrefetches(work, use.declaresPrefetch);
  const findAnimations = use.watchAnimations(work);
  const revealLazyContent = use.watchLazyContent(work);
  const reader = use.createReader();
  const hasTouchedStorage = use.watchStorage(work, settings);
  const reportImages = settings.imagesAreOff ? use.pretendImagesLoad(work) : undefined;

  // Tasks that the browser queues unseen, such as running a module that has arrived, get this many turns.
  const QUIET_TURNS = 3;
  const MOST_TURNS_LOST_TO_MUTATIONS = 10;
  const MOST_CATCH_UPS = 3;
  // Holds can expire without an event.
  const LOOK_AGAIN_MS = 50;
  const { natives, clock } = work;

  // In a sandbox, or with JavaScript off, no timer or event would ever end a wait.
  const runsScripts = !window.matchMedia('(scripting: none)').matches;

  let awaitsLoad = false;
  let followsFragment = false;
  let hasParsed = false;
  let hasLoaded = false;
  let orders = 0;
  let stoppedAt: string | undefined;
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
    followsFragment ||= args[0] === 'hashchange';
    EventTarget.prototype.addEventListener.apply(window, args);
  };

  work.wrap(window, 'stop', (call) => {
    stoppedAt = work.documentUrl;
    return call();
  });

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
    refreshDeadline ??= clock.now() + Number(seconds) * 1000 + 1000;
    return clock.now() < refreshDeadline ? 'a meta refresh' : undefined;
  }

  /** `isOnlyTime` when nothing but timers and animations are left. */
  function pendingWork(isUrgent: boolean): { label?: string; isOnlyTime: boolean } {
    work.takeStock(isUrgent);
    const isOverdue = ({ until = 0, untilIfWaiting = 0 }: Hold): boolean =>
      until <= clock.now() && clock.now() < untilIfWaiting;
    if ((isUrgent || work.isWaiting) && [...work.holds].some(isOverdue)) work.isWaiting = gauge.measure().isWaiting;
    let timed: string | undefined;
    for (const hold of work.holds) {
      if (!work.counts(hold)) continue;
      if (hold.needsFrames) work.frames.request();
      if (hold.dueAt === undefined) return { label: timed ?? hold.label, isOnlyTime: false };
      timed ??= hold.label;
    }
    const load = loading() ?? refreshing();
    return { label: timed ?? load, isOnlyTime: timed !== undefined && load === undefined };
  }

  function change(): Promise<void> {
    if (hasParsed) work.frames.updateStyles();
    return new Promise((resolve) => {
      const timer = natives.setTimeout(resolve, LOOK_AGAIN_MS);
      work.onChange = (): void => {
        work.onChange = undefined;
        natives.clearTimeout(timer);
        resolve();
      };
    });
  }

  async function waitUntil(order: SettleOrder, isCancelled = (): boolean => false): Promise<Outcome> {
    const deadline = clock.now() + order.timeout;
    let turnsLost = 0;
    let catchUps = 0;
    const mutations = new MutationObserver(() => {
      if (turnsLost++ < MOST_TURNS_LOST_TO_MUTATIONS) work.activity++;
    });
    try {
      for (let quietTurns = 0; !isCancelled(); ) {
        const activity = work.activity;
        await natives.nextTask();
        if (quietTurns === 1 && order.until === 'quiet') findAnimations();
        const { label, isOnlyTime } =
          order.until === 'load' ? { label: loading(), isOnlyTime: false } : pendingWork(quietTurns === 1);
        const idleFor = isOnlyTime && order.fastForward ? fastForward.offer() : undefined;
        const isWaiting = label !== undefined && idleFor === undefined;
        quietTurns = !isWaiting && work.activity === activity ? quietTurns + 1 : 0;
        if ((label || quietTurns === 0) && clock.now() >= deadline) return { busy: label ?? 'work that never pauses' };
        if (isWaiting) await change();
        if (quietTurns === 1) {
          mutations.observe(document, { subtree: true, childList: true, characterData: true });
          reportImages?.();
        }
        if (quietTurns < QUIET_TURNS) continue;
        if (order.until === 'quiet' && catchUps++ < MOST_CATCH_UPS && work.frames.catchUp()) {
          quietTurns = 0;
          continue;
        }
        const hasRevealed = order.until === 'quiet' && order.revealsLazyContent && revealLazyContent();
        if (!hasRevealed) return { idleFor };
        quietTurns = 0;
      }
      return {};
    } finally {
      mutations.disconnect();
    }
  }

  function ignore(url: string): void {
    work.ignored.add(url);
    work.onChange?.();
  }

  function moveRouter(url: string): void {
    const oldURL = location.href;
    const oldHash = location.hash;
    history.replaceState(null, '', url);
    window.dispatchEvent(new PopStateEvent('popstate', { state: null }));
    if (location.hash !== oldHash) window.dispatchEvent(new HashChangeEvent('hashchange', { oldURL, newURL: url }));
  }

  return {
    async settle(order: SettleOrder): Promise<PageReport> {
      const number = ++orders;
      for (const url of order.ignored) work.ignored.add(url);
      work.endless = new Set(order.endless);
      prefetches.decide(order.sendsPrefetches);
      const offset = clock.offset();
      if (order.fastForward === 'jump') fastForward.jump();
      if (order.afterAction || order.softTarget) work.noteProgress();
      if (order.softTarget) {
        work.startOver();
        network.startOver();
        fastForward.startOver();
        moveRouter(order.softTarget);
      }
      const { busy, idleFor } = runsScripts ? await waitUntil(order) : ({} as Outcome);
      // An action may be about to wait for lazy content.
      if (runsScripts && order.until === 'load' && order.revealsLazyContent) {
        void waitUntil({ ...order, until: 'quiet' }, () => orders !== number || work.isRetired);
      }
      const isSettled = order.until === 'quiet' && !idleFor;
      const late = isSettled ? lateTimers.report() : undefined;
      return {
        late,
        textDigest: isSettled && order.digestsText ? lateTimers.textDigest() : undefined,
        isFarAhead: fastForward.isFarAhead(),
        url: location.href,
        baseUrl: document.baseURI,
        busy,
        idleFor,
        jumped: clock.offset() - offset,
        lead: fastForward.lead(),
        stoppedAt,
        missesPrefetches: prefetches.areMissed(),
        followsFragment: followsFragment || window.onhashchange !== null,
        isParsing: !runsScripts && document.readyState === 'loading',
        accounted: [...work.accounted],
        endless: busy || order.until === 'load' ? [] : work.outlasting(),
        ...network.facts(),
        ...(order.read && !idleFor && late?.hasGained !== false && reader.page(order.read)),
      };
    },
    drawOnDemand: work.frames.drawOnDemand,
    runLateTimer: lateTimers.run,
    endLateTimers: lateTimers.end,
    showsFrame: gauge.showsFrame,
    ignore,
    /** Ignores a request unless the page's own code wants its answer, and says whether it did. */
    ignoreIfTracking(url: string): boolean {
      const isTracking = network.isOnlyTracking(url);
      if (isTracking) ignore(url);
      return isTracking;
    },
    /** Stops the page for good, and says whether it may have written to web storage. */
    retire(): boolean {
      work.isRetired = true;
      window.name = '';
      window.stop();
      return hasTouchedStorage();
    },
    collect: reader.matches,
    scroll: use.createScroller(work),
  };
}
