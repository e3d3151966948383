import type { Frames, PendingWork } from './types.js';

/**
 * In a tab whose frames are drawn on demand, asks the client for one whenever something waits for it. The request is a
 * console message, which costs nothing until it is made and reaches the client from any document at any time.
 */
export function createFrames(work: PendingWork, signal: string): Frames {
  // A frame passes over a document whose styles are still loading.
  const FIRST_RETRY_MS = 40;
  const LONGEST_RETRY_MS = 500;
  // An iframe of another origin gets no frames while it is off screen, so it cannot be waited for long.
  const FOREIGN_TIMEOUT_MS = 300;
  const IFRAME_TIMEOUT_MS = 2000;
  const { natives, clock } = work;
  const starting = new WeakSet<Animation>();
  let tell: ((message: string) => void) | undefined;
  let isAsking = false;
  let retry: number | undefined;
  let drawsUntil = 0;
  let watchesLayout = false;
  let activityAtLastFrame = -1;
  let endCatchUp: (() => void) | undefined;

  function deadline(from = clock.now()): number | undefined {
    if (window === window.top) return undefined;
    return from + (window.frameElement ? IFRAME_TIMEOUT_MS : FOREIGN_TIMEOUT_MS);
  }

  const isWanted = (): boolean =>
    clock.now() < drawsUntil ||
    [...work.holds].some((hold) => hold.needsFrames && (hold.until === undefined || work.counts(hold)));

  function ask(retryMs: number): void {
    if (work.isRetired) return;
    tell?.(signal);
    retry = natives.setTimeout(() => ask(Math.min(retryMs * 2, LONGEST_RETRY_MS)), retryMs);
  }

  async function afterFrame(): Promise<void> {
    natives.clearTimeout(retry);
    await natives.nextTask();
    endCatchUp?.();
    isAsking = false;
    activityAtLastFrame = work.activity;
    if (isWanted()) request();
  }

  function request(): void {
    if (!tell || isAsking) return;
    isAsking = true;
    natives.requestAnimationFrame(afterFrame);
    ask(FIRST_RETRY_MS);
  }

  const noteWatcher = (): void => {
    watchesLayout = true;
  };
  work.wrap(PerformanceObserver.prototype, 'observe', (call, [options]) => {
    const { type, entryTypes } = (options ?? {}) as PerformanceObserverInit;
    if (/paint/.test(`${type} ${entryTypes}`)) noteWatcher();
    return call();
  });

  return {
    request,
    deadline,
    noteWatcher,

    drawOnDemand() {
      tell = console.debug;
    },

    keepDrawing(ms) {
      drawsUntil = clock.now() + ms;
      request();
    },

    noteAnimation(animation) {
      noteWatcher();
      if (!tell || !animation.pending || starting.has(animation)) return;
      starting.add(animation);
      const release = work.hold({ label: 'an animation', needsFrames: true, until: deadline() });
      // Its events come with the frame after that.
      const afterStart = (): unknown => natives.requestAnimationFrame(release);
      animation.ready.then(afterStart, release);
    },

    updateStyles() {
      if (tell) document.getAnimations();
    },

    catchUp() {
      if (!tell || !(watchesLayout || /^#[^/!]/.test(location.hash)) || work.activity === activityAtLastFrame)
        return false;
      endCatchUp?.();
      endCatchUp = work.hold({ label: 'an animation frame', needsFrames: true, until: deadline() });
      return true;
    },
  };
}
