import type { Hold, PendingWork } from './pending-work.js';

type Callback = (...args: unknown[]) => unknown;

/** Counts timers of up to a second, animation frames and idle callbacks as pending work. Lists longer timers. */
export function watchTimers(work: PendingWork): void {
  const LONGEST_TIMER_MS = 1000;
  const LONGEST_LATE_TIMER_MS = 15_000;
  // What recurs faster than this is an animation, and no poll or countdown.
  const SHORTEST_LATE_TIMER_MS = 200;
  const SHORTEST_TIMEOUT_MS = 100;
  const FRAME_MS = 16;
  const { clock } = work;
  const { now } = clock;

  const cancelsItself = (callback: Callback): boolean =>
    Function.prototype.toString.call(callback).includes('clearInterval');

  /** Holds the page from each `arm` until the `run` or `release` that follows. */
  function track(start: string, callback: Callback, delay: number) {
    const isTimer = start === 'setTimeout' || start === 'setInterval';
    const stack = String(new Error().stack);
    const source = Function.prototype.toString.call(callback);
    const place = stack.split('\n', 9).join().replaceAll(location.href.replace(/#.*/, ''), '');
    // Polls with jitter and clocks that correct their drift never use quite the same delay twice.
    const roughDelay = Math.round(Math.log2(delay + 1));
    const nature =
      start === 'setInterval' && cancelsItself(callback) ? 'finite' : start === 'setTimeout' ? 'silent' : 'open';
    const series = work.series(`${roughDelay} ${source.slice(0, 80)} ${place}`, nature);
    let hold: Hold;
    let release: () => void;
    const arm = (): void => {
      const dueAt = now() + delay;
      hold = { label: isTimer ? `a timer of ${delay} ms` : 'an animation frame', stack, needsFrames: !isTimer };
      if (isTimer) hold.dueAt = dueAt;
      else hold.until = work.frames.deadline();
      if (series.ticks > 0 || work.isInBackground) hold.repeat = { series, dueAt };
      release = work.hold(hold);
    };
    const run = (args: unknown[]): void => {
      if (hold.repeat) work.takeStock(false);
      if (isTimer && delay > 0) work.frames.updateStyles();
      const isInBackground = !work.counts(hold);
      release();
      if (series.ticks++ > 0) work.watchEffects(series);
      series.lastTickAt = now();
      if (start === 'setInterval') arm();
      work.isInBackground = isInBackground;
      try {
        callback.apply(window, args);
      } finally {
        work.isInBackground = false;
      }
    };
    arm();
    return { run, release: (): void => release() };
  }

  function watchCancel(stop: keyof Window, cancels: Map<number, () => void>): void {
    work.wrap(window, stop, (call, [id]) => {
      cancels.get(Number(id))?.();
      cancels.delete(Number(id));
      return call();
    });
  }

  const timers = new Map<number, () => void>();
  for (const start of ['setTimeout', 'setInterval'] as const) {
    work.wrap(window, start, (call, [given, wanted, ...args]) => {
      // The page passed code as a string, which the browser would evaluate in just this way.
      // biome-ignore lint/security/noGlobalEval: see above.
      const callback = typeof given === 'string' ? () => window.eval(given) : (given as Callback);
      if (typeof callback !== 'function') return call();
      const delay = Math.max(Number(wanted) | 0, 0);
      const tracked = delay > LONGEST_TIMER_MS ? undefined : track(start, callback, delay);
      const ring = (): void => {
        if (work.isRetired) return;
        if (start === 'setTimeout') {
          timers.delete(id);
          work.timers.delete(id);
        } else timer.alarm = clock.set(Math.max(Math.ceil(timer.alarm.dueAt + delay - now()), 0), ring);
        if (delay >= SHORTEST_TIMEOUT_MS) work.timeouts++;
        if (tracked) tracked.run(args);
        else callback.apply(window, args);
      };
      const timer = { alarm: clock.set(delay, ring), delay, callback, ring };
      const { id } = timer.alarm;
      if (delay >= SHORTEST_LATE_TIMER_MS && delay <= LONGEST_LATE_TIMER_MS) {
        const isEndless = start === 'setInterval' && !cancelsItself(callback);
        const origin = { stack: work.wholeStack(), script: document.currentScript };
        work.timers.set(id, Object.assign(timer, { id, isEndless, ...origin }));
      }
      timers.set(id, () => {
        clock.cancel(timer.alarm);
        work.timers.delete(id);
        tracked?.release();
      });
      return id;
    });
  }
  watchCancel('clearTimeout', timers);
  watchCancel('clearInterval', timers);

  for (const [start, stop] of [
    ['requestAnimationFrame', 'cancelAnimationFrame'],
    ['requestIdleCallback', 'cancelIdleCallback'],
  ] as const) {
    const releases = new Map<number, () => void>();
    work.wrap(window, start, (call, [callback, ...rest]) => {
      if (typeof callback !== 'function') return call();
      const { run, release } = track(start, callback as Callback, FRAME_MS);
      const tick = (given: unknown): void => {
        releases.delete(id);
        if (!work.isRetired) run([typeof given === 'number' ? given + clock.offset() : given]);
      };
      const id = call(tick, ...rest) as number;
      releases.set(id, release);
      return id;
    });
    watchCancel(stop, releases);
  }

  // A time-out has to keep to the page's clock as well.
  work.wrap(AbortSignal, 'timeout', (call, [delay]) => {
    if (typeof delay !== 'number' || (delay | 0) !== delay || delay < 0) return call();
    const controller = new AbortController();
    clock.set(delay, () => controller.abort(new DOMException('signal timed out', 'TimeoutError')));
    return controller.signal;
  });
}
