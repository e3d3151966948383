import type { Hold, PendingWork } from './types.js';

/** Counts timers of up to a second, animation frames and idle callbacks as pending work. */
export function watchTimers(work: PendingWork): void {
  const LONGEST_TIMER_MS = 1000;
  const SHORTEST_TIMEOUT_MS = 100;
  const FRAME_MS = 16;
  const { now } = work.natives;
  // A frame that is off screen may never be painted.
  const frameTimeout = window === window.top ? undefined : 300;

  function watch(start: keyof Window, stops: (keyof Window)[], releases: Map<unknown, () => void>): void {
    const isTimer = start === 'setTimeout' || start === 'setInterval';
    work.wrap(window, start, (call, [given, ...rest]) => {
      // The page passed code as a string, which the browser would evaluate in just this way.
      // biome-ignore lint/security/noGlobalEval: see above.
      const callback = typeof given === 'string' && isTimer ? () => window.eval(given) : given;
      if (typeof callback !== 'function') return call();
      const delay = isTimer ? Math.max(Number(rest[0]) || 0, 0) : FRAME_MS;
      const run = (...args: unknown[]): void => {
        if (delay >= SHORTEST_TIMEOUT_MS) work.timeouts++;
        if (!work.isRetired) callback.apply(window, args);
      };
      if (delay > LONGEST_TIMER_MS) return call(run, ...rest);

      const stack = String(new Error().stack);
      const source = Function.prototype.toString.call(callback);
      const place = stack.split('\n', 8).join().replaceAll(location.href.replace(/#.*/, ''), '');
      const cancelsItself = start === 'setInterval' && source.includes('clearInterval');
      // Polls with jitter and clocks that correct their drift never use quite the same delay twice.
      const roughDelay = Math.round(Math.log2(delay + 1));
      const nature = cancelsItself ? 'finite' : start === 'setTimeout' ? 'silent' : 'open';
      const series = work.series(`${roughDelay} ${source.slice(0, 80)} ${place}`, nature);
      let hold: Hold;
      const arm = (): void => {
        hold = { label: isTimer ? `a timer of ${delay} ms` : 'an animation frame', stack };
        if (series.ticks > 0 || work.isInBackground) hold.repeat = { series, dueAt: now() + delay };
        if (!isTimer && frameTimeout) hold.until = now() + frameTimeout;
        releases.set(id, work.hold(hold));
      };
      const tick = (...args: unknown[]): void => {
        if (work.isRetired) return;
        const release = releases.get(id);
        if (hold.repeat) work.takeStock(false);
        const isInBackground = !work.counts(hold);
        releases.delete(id);
        release?.();
        if (series.ticks++ > 0) work.watchEffects(series);
        series.lastTickAt = now();
        if (start === 'setInterval') arm();
        work.isInBackground = isInBackground;
        try {
          run(...args);
        } finally {
          work.isInBackground = false;
        }
      };
      const id = call(tick, ...rest);
      arm();
      return id;
    });
    for (const stop of stops) {
      work.wrap(window, stop, (call, [id]) => {
        releases.get(Number(id))?.();
        releases.delete(Number(id));
        return call();
      });
    }
  }

  const timers = new Map<unknown, () => void>();
  watch('setTimeout', ['clearTimeout', 'clearInterval'], timers);
  watch('setInterval', [], timers);
  watch('requestAnimationFrame', ['cancelAnimationFrame'], new Map());
  watch('requestIdleCallback', ['cancelIdleCallback'], new Map());
}
