import { resolve } from 'node:path';
import { usageError } from '../../core/errors.js';
import type { CrawlHooks } from '../../spider/runtime/crawl-hooks.js';
import type { SpiderOptions } from '../../spider/settings.js';
import type { Spider } from '../../spider/spider.js';
import { webhookOptions } from '../../watch/options.js';
import { formatOf, isSqlite } from '../output/formats.js';
import type { ScheduleFlags } from '../schedule.js';

export interface WatchFlags extends ScheduleFlags {
  output?: string;
  failures?: string;
  key?: string[];
  webhook?: string;
  changes?: string;
}

/** `--key` for a SQLite export keys its rows, and starts a history only beside a flag that watches. */
export function watchSettings(
  spider: Spider,
  { output, key, webhook, changes, every, cron }: WatchFlags,
  given: SpiderOptions = {},
): SpiderOptions {
  const settings: SpiderOptions = {};
  if (key && (!isSqlite(output) || (webhook ?? changes ?? every ?? cron) !== undefined)) settings.itemKey = key;
  if (webhook !== undefined) {
    // The flag replaces only the URL, so that a secret need not be typed beside it.
    const own = given.changeWebhook ?? (spider as SpiderOptions).changeWebhook;
    settings.changeWebhook = webhookOptions({ ...(typeof own === 'object' && own), url: webhook });
  }
  return settings;
}

/** The export is opened once beforehand, so that a bad path is refused before the crawl. */
export async function changeExport({
  changes: path,
  output,
  failures,
}: WatchFlags): Promise<CrawlHooks['exportChanges']> {
  if (path === undefined) return undefined;
  for (const [flag, other] of Object.entries({ '-o': output, '--failures': failures })) {
    if (other && resolve(other) === resolve(path)) throw usageError(`${flag} and --changes need different files.`);
  }
  const Format = formatOf(path);
  if (!Format) throw usageError(`Cannot tell the format of ${path}. End its name in .jsonl, .json, .csv or .sqlite.`);
  const append = async (changes: AsyncIterable<unknown> | unknown[]): Promise<void> => {
    const file = new Format(path, { append: true });
    await file.openSpider();
    try {
      for await (const change of changes) file.processItem(change);
    } finally {
      await file.closeSpider();
    }
  };
  await append([]);
  return append;
}
