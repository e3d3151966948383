import type { Stats } from '../../core/stats.js';
import { CRAWL, type CrawlHooks } from '../crawl-hooks.js';
import type { Spider } from '../spider.js';

/** Runs a crawl that the first Ctrl-C or SIGTERM drains. */
export async function runAttended(spider: Spider, hooks: CrawlHooks = {}): Promise<{ stats: Stats }> {
  const stopping = new AbortController();
  const stop = (): void => (stopping.signal.aborted ? process.exit(130) : stopping.abort());
  process.on('SIGINT', stop).on('SIGTERM', stop);
  try {
    return { stats: await spider[CRAWL]({ ...hooks, drain: stopping.signal }) };
  } finally {
    process.off('SIGINT', stop).off('SIGTERM', stop);
  }
}
