import { FailureTally } from '../../terminal/failure-tally.js';
import { watchStopSignals } from '../../terminal/stop-signals.js';
import type { Summary } from '../../terminal/summary.js';
import type { Spider } from '../spider.js';
import { CRAWL, type CrawlHooks } from './crawl-hooks.js';
import { openDisplay } from './displays.js';

/** Runs a crawl with progress, a summary and a clean stop on Ctrl-C or SIGTERM. */
export async function runInTerminal(
  spider: Spider,
  hooks: CrawlHooks = {},
): Promise<Summary & { wasInterrupted: boolean }> {
  const display = openDisplay(spider);
  const signals = watchStopSignals(display.sayStopping, display.endProgress);
  const tally = new FailureTally();
  const advice: string[] = [];
  try {
    const stats = await spider[CRAWL]({
      ...hooks,
      ...display.hooks,
      drain: signals.drain,
      onAdvice: (sentence) => advice.push(sentence),
      onFailure(failure): void {
        tally.add(failure);
        hooks.onFailure?.(failure);
      },
    }).finally(display.endProgress);
    const summary: Summary = {
      stats,
      canResume: spider.resume || spider.redisUrl !== undefined,
      failures: tally.commonest(),
      advice,
    };
    display.summarise(summary);
    return { ...summary, wasInterrupted: signals.drain.aborted };
  } finally {
    await signals.release();
  }
}
