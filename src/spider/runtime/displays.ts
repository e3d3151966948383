import type { Logger } from '../../core/contracts/logger.js';
import { paint, printable } from '../../core/wording.js';
import { liveLine } from '../../terminal/live-line.js';
import { Progress } from '../../terminal/progress.js';
import { emptyFields, formatSummary, headline, type Summary } from '../../terminal/summary.js';
import type { Spider } from '../spider.js';
import type { CrawlHooks } from './crawl-hooks.js';
import { redacting } from './logging.js';

const STATUS_EVERY_MS = 30_000;
const STOPPING = 'Stopping once the requests in flight are done. Press Ctrl-C again to quit at once.';

/** How a crawl is shown to whoever attends it. */
export interface Display {
  hooks: Pick<CrawlHooks, 'writeLog'>;
  sayStopping(): void;
  endProgress(): void;
  summarise(summary: Summary): void;
}

export function openDisplay(spider: Spider): Display {
  return process.stderr.isTTY ? terminalDisplay(spider) : logDisplay(spider);
}

function terminalDisplay(spider: Spider): Display {
  const progress = new Progress();
  const isSilent = (): boolean => spider.logLevel === 'silent';
  const write = (text: string): void => void (isSilent() || process.stderr.write(text));
  const canRedraw = process.env.TERM !== 'dumb';
  return {
    hooks: { writeLog: write },
    sayStopping: () => write(`${paint('yellow', STOPPING)}\n`),
    endProgress: canRedraw
      ? liveLine.show((width) => (isSilent() ? '' : progress.describe(spider.stats, width)))
      : logStatus(spider),
    summarise: (summary) => write(formatSummary(summary, process.stderr.columns || 80)),
  };
}

function logDisplay(spider: Spider): Display {
  return {
    hooks: {},
    sayStopping: () => loggerOf(spider).info(STOPPING),
    endProgress: logStatus(spider),
    summarise(summary): void {
      const { stats, failures } = summary;
      const advice = summary.advice.map(printable);
      const hasFailed = stats.outcome === 'failed';
      for (const sentence of [...advice, ...emptyFields(stats)]) loggerOf(spider).warn(sentence);
      for (const problem of hasFailed ? stats.problems : []) loggerOf(spider).error(printable(problem));
      loggerOf(spider)[hasFailed ? 'error' : 'info']({ stats, failures, advice }, headline(summary));
    },
  };
}

function logStatus(spider: Spider): () => void {
  const progress = new Progress();
  // The first line's rate needs an earlier sample.
  const sampler = setInterval(() => progress.describe(spider.stats), STATUS_EVERY_MS / 10).unref();
  const timer = setInterval(() => loggerOf(spider).info(progress.describe(spider.stats)), STATUS_EVERY_MS).unref();
  return () => [sampler, timer].forEach(clearInterval);
}

/** Asked for each time, since the spider's logger is settled only as its crawl starts. */
function loggerOf(spider: Spider): Logger {
  return redacting(spider.logger);
}
