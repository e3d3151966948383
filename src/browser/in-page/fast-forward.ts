import type { PendingWork } from './pending-work.js';

export type FastForward = ReturnType<typeof createFastForward>;

/**
 * Jumps over time in which the page would only wait. Every timer and animation moves on with the clocks, so things
 * happen in their usual order. A server's clock does not, so the time is given back before the server is asked.
 */
export function createFastForward(work: PendingWork) {
  // A shorter wait is over before the client has answered.
  const SHORTEST_JUMP_MS = 20;
  // A page that lives long must not come to sign requests with a time that servers refuse.
  const GREATEST_LEAD_MS = 60_000;
  // Each jump sets every timer again.
  const MOST_TIMERS = 500;
  const SMOOTH_SCROLL_MS = 1000;
  const JSONP = /[?&](\w*callback|jsonp|cb)=/i;
  const { clock } = work;
  let offered: { dueAt: number; activity: number } | undefined;
  /** The time jumped over in this visit and not given back. */
  let lead = 0;
  /** Until then the browser does something that keeps to real time. */
  let realUntil = 0;

  function giveBack(): void {
    if (lead > 0) clock.move(-lead);
    lead = 0;
  }

  function keepRealTime(ms: number): void {
    realUntil = Math.max(realUntil, clock.now() + ms);
  }
  for (const owner of [window, Element.prototype] as object[]) {
    for (const name of ['scroll', 'scrollTo', 'scrollBy', 'scrollIntoView']) {
      work.wrap(owner as Record<string, unknown>, name, (call, [options]) => {
        const behavior = (options as ScrollOptions | undefined)?.behavior;
        if ((behavior ?? getComputedStyle(document.documentElement).scrollBehavior) === 'smooth') {
          keepRealTime(SMOOTH_SCROLL_MS);
          work.frames.keepDrawing(SMOOTH_SCROLL_MS);
        }
        work.frames.noteWatcher();
        return call();
      });
    }
  }
  work.wrapAccessor(Element.prototype, 'scrollTop', 'set', (call) => {
    work.frames.noteWatcher();
    return call();
  });

  /** It is polled for, and the page cannot see such a request coming. */
  const usesJsonp = (): boolean =>
    (performance.getEntriesByType('resource') as PerformanceResourceTiming[]).some(
      ({ name, initiatorType }) => initiatorType === 'script' && JSONP.test(name) && !work.ignored.has(name),
    );

  // The client holds the request for a document or for JSONP for as long as the page is ahead, and the page must not notice the wait.
  work.onNavigate(({ destination }) => {
    if (!destination.sameDocument) giveBack();
  });
  let frameCount = 0;
  const isJsonp = (node: Node): boolean => node instanceof HTMLScriptElement && JSONP.test(node.src);
  const newLoads = new MutationObserver((changes) => {
    if (window.length > frameCount || changes.some(({ addedNodes }) => [...addedNodes].some(isJsonp))) giveBack();
    frameCount = window.length;
  });

  function nextDue(): number {
    const dues = [...clock.alarms(), ...work.holds].map(({ dueAt }) => dueAt ?? Number.POSITIVE_INFINITY);
    return dues.length > MOST_TIMERS ? 0 : Math.min(...dues);
  }

  function skip(ms: number): void {
    clock.move(ms);
    lead += ms;
    frameCount = window.length;
    newLoads.observe(document, { subtree: true, childList: true });
    for (const animation of work.animations()) {
      animation.currentTime = Number(animation.currentTime) + ms * animation.playbackRate;
    }
  }

  return {
    /** Moves the page's time on. */
    skip,

    /** How long it is until the next timer or animation is due, if that is worth a jump. */
    offer(): number | undefined {
      offered = { dueAt: nextDue(), activity: work.activity };
      const gap = offered.dueAt - clock.now();
      const isWorthIt = gap >= SHORTEST_JUMP_MS && clock.offset() + gap < GREATEST_LEAD_MS;
      return isWorthIt && clock.now() >= realUntil && !usesJsonp() ? gap : undefined;
    },

    /** Makes the jump last offered, unless anything has happened since. */
    jump(): void {
      const gap = Math.ceil((offered?.dueAt ?? 0) - clock.now());
      if (gap > 0 && offered?.activity === work.activity && offered.dueAt === nextDue()) skip(gap);
    },

    /** Gives what a request must wait for, so that the server sees the pause that the page meant to make. */
    beforeRequest(): Promise<void> | undefined {
      giveBack();
      const wait = clock.standstill();
      return wait > 0 ? new Promise((resolve) => work.natives.setTimeout(resolve, wait)) : undefined;
    },

    lead: (): number => lead + clock.standstill(),

    isFarAhead: (): boolean => clock.offset() > GREATEST_LEAD_MS * 0.75,

    startOver(): void {
      lead = 0;
    },
  };
}
