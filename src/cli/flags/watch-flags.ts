import { usageError } from '../../core/errors.js';
import type { SpiderOptions } from '../../spider/settings.js';
import type { Spider } from '../../spider/spider.js';
import { webhookOptions } from '../../watch/options.js';
import type { ItemFlags } from '../query/plan.js';
import type { ScheduleFlags } from '../schedule.js';

/** Those that shape the items of `crawl` tell what their key is. */
export interface WatchFlags extends ScheduleFlags, ItemFlags {
  output?: string[];
  failures?: string;
  key?: string[];
  webhook?: string;
  when?: string;
  changes?: string;
}

export function watchSettings(spider: Partial<Spider>, flags: WatchFlags, given: SpiderOptions = {}): SpiderOptions {
  const { key, webhook, when } = flags;
  const settings: SpiderOptions = {};
  if (key) settings.itemKey = key;
  if ((webhook ?? when) === undefined) return settings;
  // Each flag replaces only its own part, so that a secret need not be typed beside it.
  const setting = given.changeWebhook ?? (spider as SpiderOptions).changeWebhook;
  const own = typeof setting === 'string' ? { url: setting } : setting;
  const url = webhook ?? own?.url;
  if (url === undefined) throw usageError('--when chooses the changes that are posted. Give --webhook too.');
  settings.changeWebhook = { ...own, url, when: when ?? own?.when };
  webhookOptions(settings.changeWebhook);
  if ((key ?? given.itemKey ?? (spider as SpiderOptions).itemKey) === undefined) settings.itemKey = defaultKey(flags);
  return settings;
}

/** A page's URL does not tell its several items apart, and the history would follow only one of them. */
function defaultKey({ items, field, product, chunks, variants }: WatchFlags): string[] {
  if (chunks) return ['id'];
  if (variants) throw usageError("A product's variants may share a URL, so a webhook needs a key, such as --key sku.");
  const url = field?.find((definition) => /^\s*url\s*=/.test(definition));
  if (items && (!url || url.includes('@url')))
    throw usageError('With --items, a webhook needs the field that identifies an item. Give --key.');
  if (field && !url && !product)
    throw usageError('A webhook needs the field that identifies an item. Give --key, or add --field url=@url.');
  return ['url'];
}
