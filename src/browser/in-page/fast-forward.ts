import type { FastForward, PendingWork } from './types.js';

/**
 * Jumps over time in which the page would only wait. Every timer and animation moves on with the clocks, so things
 * happen in their usual order. A server's clock does not, so the time is given back before the server is asked again.
 */
export function createFastForward(work: PendingWork): FastForward {
  // A shorter wait is over before the client has answered.
  const SHORTEST_JUMP_MS = 20;
  // A page that lives long must not come to sign requests with a time that servers refuse.
  const GREATEST_LEAD_MS = 60_000;
  // Each jump sets every timer again.
  const MOST_TIMERS = 500;
  const { clock } = work;
  let offered: { dueAt: number; activity: number } | undefined;
  let hasAskedServer = false;
  let owed = 0;

  function nextDue(): number {
    const dues = [...clock.alarms(), ...work.holds].map(({ dueAt }) => dueAt ?? Number.POSITIVE_INFINITY);
    return dues.length > MOST_TIMERS ? 0 : Math.min(...dues);
  }

  return {
    offer() {
      offered = { dueAt: nextDue(), activity: work.activity };
      const gap = offered.dueAt - clock.now();
      return gap >= SHORTEST_JUMP_MS && clock.offset() + gap < GREATEST_LEAD_MS ? gap : undefined;
    },

    jump() {
      const gap = Math.ceil((offered?.dueAt ?? 0) - clock.now());
      if (gap <= 0 || offered?.activity !== work.activity || offered.dueAt !== nextDue()) return;
      clock.move(gap);
      if (hasAskedServer) owed += gap;
      for (const animation of work.animations()) {
        animation.currentTime = Number(animation.currentTime) + gap * animation.playbackRate;
      }
    },

    beforeRequest() {
      hasAskedServer = true;
      if (owed > 0) clock.move(-owed);
      owed = 0;
      const wait = clock.standstill();
      return wait > 0 ? new Promise((resolve) => work.natives.setTimeout(resolve, wait)) : undefined;
    },

    startOver() {
      hasAskedServer = false;
      owed = 0;
    },
  };
}
