import type { Stats } from '../core/stats.js';
import { counted, duration, number } from '../core/wording.js';

const RATE_WINDOW_SECONDS = 30;
const SEPARATOR = ', ';

export function queued(stats: Stats): number {
  return Math.max(0, stats.requestsScheduled - stats.requestsFinished);
}

export function skipped(stats: Stats): number {
  return stats.notModifiedCount + stats.pagesSeenBefore;
}

/** Says in one line how a crawl is going. */
export class Progress {
  /** The rate comes from recent samples, since a resumed crawl starts with pages done and a crawl's pace changes. */
  readonly #samples: { at: number; done: number }[] = [];

  /** Where the line is too long, its least important parts are left out. */
  describe(stats: Stats, width = Number.POSITIVE_INFINITY): string {
    const rate = this.#rate(stats);
    const failed = stats.requestsFailed + stats.callbackErrors;
    const waiting = queued(stats);
    const all: [importance: number, text: string | false][] = [
      [7, `${number(stats.requestsFinished)} done`],
      [6, `${number(waiting)} queued`],
      [2, rate !== undefined && `${rate < 10 ? rate.toFixed(1) : number(rate)} pages/s`],
      [4, counted(stats.itemsScraped, 'item')],
      [1, `${number(skipped(stats))} skipped`],
      [failed > 0 ? 5 : 0, `${number(failed)} failed`],
      [3, !!rate && waiting > 0 && `${duration(Math.ceil(waiting / rate))} left`],
    ];
    for (let least = 0; ; least++) {
      const parts = all.filter(([importance, text]) => text && importance >= least);
      const line = parts.map(([, text]) => text).join(SEPARATOR);
      if (line.length <= width || parts.length === 1) return line.slice(0, width);
    }
  }

  #rate({ elapsed: at, requestsFinished: done }: Stats): number | undefined {
    const samples = this.#samples;
    if (done > 0) samples.push({ at, done });
    while (samples[1] && samples[1].at < at - RATE_WINDOW_SECONDS) samples.shift();
    const [first] = samples;
    return first && at > first.at ? (done - first.done) / (at - first.at) : undefined;
  }
}
