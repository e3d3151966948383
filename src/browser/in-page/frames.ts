import type { PendingWork } from './pending-work.js';

export type Frames = ReturnType<typeof createFrames>;

/**
 * In a tab whose frames are drawn on demand, asks the client for one whenever something waits for it. The request is a
 * console message, which costs nothing until it is made and reaches the client from any document at any time.
 */
export function createFrames(work: PendingWork, signal: string) {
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
    /** Until when a frame that is due at `from` is waited for. Undefined where one is sure to come. */
    deadline,
    /** The page has something that reports with a frame: an observer or a scroll. */
    noteWatcher,

    /** From now on the browser draws no frame unless the client is asked for one. */
    drawOnDemand(): void {
      tell = console.debug;
    },

    keepDrawing(ms: number): void {
      drawsUntil = clock.now() + ms;
      request();
    },

    /** Holds the page until a running animation has been started by a frame. */
    noteAnimation(animation: Animation): void {
      noteWatcher();
      if (!tell || !animation.pending || starting.has(animation)) return;
      starting.add(animation);
      const release = work.hold({ label: 'an animation', needsFrames: true, until: deadline() });
      // Its events come with the frame after that.
      const afterStart = (): unknown => natives.requestAnimationFrame(release);
      animation.ready.then(afterStart, release);
    },

    /** Call it as time passes. A transition starts from the styles of the last frame, and there may have been none. */
    updateStyles(): void {
      if (tell) document.getAnimations();
    },

    /** Holds such a page for one more frame if anything has happened since the last, and says whether it did. */
    catchUp(): boolean {
      if (!tell || !(watchesLayout || /^#[^/!]/.test(location.hash)) || work.activity === activityAtLastFrame)
        return false;
      endCatchUp?.();
      endCatchUp = work.hold({ label: 'an animation frame', needsFrames: true, until: deadline() });
      return true;
    },
  };
}
