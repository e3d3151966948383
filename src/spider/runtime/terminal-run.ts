import { paint, printable } from '../../core/wording.js';
import { FailureTally } from '../../terminal/failure-tally.js';
import { liveLine } from '../../terminal/live-line.js';
import { Progress } from '../../terminal/progress.js';
import { watchStopSignals } from '../../terminal/stop-signals.js';
import { emptyFields, formatSummary, headline, type Summary } from '../../terminal/summary.js';
import type { Spider } from '../spider.js';
import { CRAWL, type CrawlHooks } from './crawl-hooks.js';
import { redacting } from './logging.js';

const STATUS_EVERY_MS = 30_000;
const STOPPING = 'Stopping once the requests in flight are done. Press Ctrl-C again to quit at once.';

/** Runs a crawl with progress, a summary and a clean stop on Ctrl-C or SIGTERM. With no terminal, all go to the log. */
export async function runInTerminal(
  spider: Spider,
  hooks: CrawlHooks = {},
): Promise<Summary & { wasInterrupted: boolean }> {
  const { isTTY } = process.stderr;
  const write = (text: string): void => void (spider.logLevel === 'silent' || process.stderr.write(text));
  const endProgress = showProgress(spider);
  const sayStopping = (): void => (isTTY ? write(`${paint('yellow', STOPPING)}\n`) : spider.logger.info(STOPPING));
  const signals = watchStopSignals(sayStopping, endProgress);
  const tally = new FailureTally();
  const advice: string[] = [];
  try {
    const stats = await spider[CRAWL]({
      ...hooks,
      ...(isTTY && { writeLog: write }),
      drain: signals.drain,
      onAdvice: (sentence) => advice.push(sentence),
      onFailure(failure): void {
        tally.add(failure);
        hooks.onFailure?.(failure);
      },
    }).finally(endProgress);
    const canResume = spider.resume || spider.redisUrl !== undefined;
    const summary: Summary = { stats, canResume, failures: tally.commonest(), advice };
    if (isTTY) write(formatSummary(summary, process.stderr.columns || 80));
    else logSummary(spider, summary);
    return { ...summary, wasInterrupted: signals.drain.aborted };
  } finally {
    await signals.release();
  }
}

/** Gives the call that ends it. The spider's logger and level are read each time, as they are settled only when it starts. */
function showProgress(spider: Spider): () => void {
  const progress = new Progress();
  if (process.stderr.isTTY && process.env.TERM !== 'dumb')
    return liveLine.show((width) => (spider.logLevel === 'silent' ? '' : progress.describe(spider.stats, width)));
  // The first line's rate needs an earlier sample.
  const sampler = setInterval(() => progress.describe(spider.stats), STATUS_EVERY_MS / 10).unref();
  const timer = setInterval(() => spider.logger.info(progress.describe(spider.stats)), STATUS_EVERY_MS).unref();
  return () => [sampler, timer].forEach(clearInterval);
}

function logSummary(spider: Spider, summary: Summary): void {
  const logger = redacting(spider.logger);
  const { stats, failures } = summary;
  const advice = summary.advice.map(printable);
  const hasFailed = stats.outcome === 'failed';
  for (const sentence of [...advice, ...emptyFields(stats)]) logger.warn(sentence);
  for (const problem of hasFailed ? stats.problems : []) logger.error(printable(problem));
  logger[hasFailed ? 'error' : 'info']({ stats, failures, advice }, headline(summary));
}
