import type { ContentGauge } from './content.js';
import type { FastForward } from './fast-forward.js';
import type { PageTimer, PendingWork } from './pending-work.js';
import type { LateReport } from './types.js';

/**
 * Runs, when the client asks, the timers that a settled page still has, and tells whether they bring it content.
 * Meanwhile the page cannot leave its document.
 */
export function createLateTimers(work: PendingWork, fastForward: FastForward, gauge: ContentGauge) {
  // A notice may have gone since the last reading, and what has come still be worth having.
  const SHARE_THAT_MUST_STAY = 0.8;
  const MOST_LISTED = 20;
  const { clock, documentUrl } = work;
  /** Set while timers are being tried: the content before the latest one, and the most that there has been. */
  let trial: { before: number; most: number; leadsTo?: string } | undefined;

  work.onNavigate((event) => {
    const { destination, formData } = event;
    if (!trial || destination.sameDocument) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (!formData) trial.leadsTo = destination.url;
  });
  // A move through the history cannot be cancelled.
  for (const move of ['back', 'forward', 'go'] as const) {
    work.wrap(History.prototype, move, (call) => (trial ? undefined : call()));
  }

  function digest(text: string): number {
    let hash = 0;
    for (let at = 0; at < text.length; at++) hash = (Math.imul(hash, 31) + text.charCodeAt(at)) | 0;
    return hash;
  }

  /** A script's file is known by its URL. Code in the document is known by its text, as each page may have its own. */
  function signatureOf({ delay, stack, callback, script }: PageTimer): string {
    const source = Function.prototype.toString.call(callback);
    const lines = stack.split('\n');
    const inFiles = lines.filter((line) => !line.includes(`${documentUrl}:`));
    const inline = inFiles.length < lines.length ? [...document.scripts].map(({ text }) => text) : [];
    const own = script?.textContent || inline.find((text) => text.includes(source));
    return `${delay} ${digest(`${source} ${inFiles} ${own ?? inline}`)}`;
  }

  return {
    /** Undefined for a page that has none and has run none. */
    report(): LateReport | undefined {
      const timers = [...work.timers.values()]
        .filter(({ stack }) => !work.isIgnoredCode(stack))
        .sort((one, other) => one.alarm.dueAt - other.alarm.dueAt)
        .slice(0, MOST_LISTED);
      if (timers.length === 0 && !trial) return undefined;
      const content = gauge.measure();
      return {
        ...content,
        hasGained: trial && content.amount > Math.max(trial.before, trial.most * SHARE_THAT_MUST_STAY),
        leadsTo: trial?.leadsTo,
        timers: timers.map((timer) => ({
          id: timer.id,
          signature: signatureOf(timer),
          delay: timer.delay,
          dueIn: Math.max(timer.alarm.dueAt - clock.now(), 0),
          isEndless: timer.isEndless,
        })),
      };
    },

    /** Jumps to a timer and runs it. Without an id it only measures the content, as a frame is about to run one. */
    async run(id: number | undefined): Promise<void> {
      const { amount } = gauge.measure();
      trial = { before: amount, most: Math.max(amount, trial?.most ?? 0) };
      const timer = id === undefined ? undefined : work.timers.get(id);
      if (!timer) return;
      const gap = Math.max(Math.ceil(timer.alarm.dueAt - clock.now()), 0);
      // Those that the client has passed over must not ring on the way.
      for (const { alarm } of work.timers.values()) {
        if (alarm !== timer.alarm && alarm.dueAt < timer.alarm.dueAt) alarm.dueAt += gap;
      }
      fastForward.skip(gap);
      clock.cancel(timer.alarm);
      work.countsRepeats = true;
      try {
        timer.ring();
      } catch (error) {
        window.reportError(error);
      }
      await work.natives.nextTask();
      work.countsRepeats = false;
    },

    end(): void {
      trial = undefined;
    },

    textDigest: (): number => digest([document.body, ...work.shadowRoots].map((root) => root?.textContent).join()),
  };
}
