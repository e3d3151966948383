import type { Logger } from '../../core/contracts/logger.js';
import type { OpenStore } from '../../core/contracts/store.js';
import { messageOf, usageError } from '../../core/errors.js';
import type { Stats } from '../../core/stats.js';
import type { ItemChange, ItemChanges } from '../../items/history/records.js';
import type { PlainUrl } from '../../items/key.js';
import { webhookOptions } from '../../watch/options.js';
import type { ChangeReceiver, Watch } from '../../watch/watch.js';
import type { SpiderSettings } from '../settings.js';
import type { Spider } from '../spider.js';
import type { CrawlHooks } from './crawl-hooks.js';
import { stateName } from './state-dir.js';
import type { StopGuard } from './stop-guard.js';

export interface WatchNeeds {
  spider: Spider;
  settings: SpiderSettings;
  logger: Logger;
  hooks: CrawlHooks;
  openStore: OpenStore;
  crawl: string;
  plainUrl: PlainUrl;
  guard: StopGuard;
}

/** `Spider` does not declare the hook, so that a subclass with such a member of its own still compiles. */
interface ChangeListener {
  onChanges(changes: ItemChanges): unknown;
}

/** There is a history if the settings ask for one. */
export async function openWatch(needs: WatchNeeds): Promise<Watch | undefined> {
  const { spider, settings, logger, hooks, crawl, plainUrl, guard } = needs;
  const { itemKey, ignoreFields, keepHistory, changeWebhook } = settings;
  if (itemKey === undefined) {
    if (isListener(spider)) logger.warn('onChanges() is called only when "itemKey" is set.');
    if (!changeWebhook && !hooks.exportChanges) return undefined;
    const user = changeWebhook ? 'A webhook' : '--changes';
    throw usageError(`${user} needs the field that identifies an item. Give --key, or set "itemKey".`);
  }
  if (settings.developmentMode) {
    logger.warn('developmentMode keeps no item history, so that it leaves the changes to a real run.');
    return undefined;
  }
  const { Watch } = await import('../../watch/watch.js');
  const webhook = changeWebhook === undefined ? undefined : webhookOptions(changeWebhook);
  const when = webhook?.when?.bind(webhook);
  const onChanges = isListener(spider) && hookOf(spider, logger);
  const watch = new Watch({
    store: await needs.openStore(),
    spider: stateName(spider, settings),
    itemKey: [itemKey].flat(),
    ignoreFields,
    crawl,
    keepHistory,
    plainUrl,
    logger,
    webhook: webhook && {
      ...webhook,
      when: when && ((change) => guard.watch('changeWebhook\'s "when"', when(change))),
    },
    receivers: {
      ...(hooks.exportChanges && { export: hooks.exportChanges }),
      ...(onChanges && { onChanges: (changes, count) => guard.watch('onChanges()', onChanges(changes, count)) }),
    },
    signal: guard.signals.drain,
  });
  await watch.history.open();
  return watch;
}

/** Tells the webhook of a failure that the history could not, as when the state is refused or the disk is full. */
export async function postFailure(
  needs: Pick<WatchNeeds, 'spider' | 'settings' | 'logger' | 'hooks'> & { stats: Stats },
): Promise<void> {
  const { spider, settings, logger, hooks, stats } = needs;
  if (settings.changeWebhook === undefined || settings.developmentMode) return;
  const { sendFailure } = await import('../../watch/webhook/sender.js');
  const signal = AbortSignal.any([hooks.drain, hooks.cancel].filter((signal) => signal !== undefined));
  const webhook = webhookOptions(settings.changeWebhook);
  await sendFailure(stateName(spider, settings), stats.problems, { webhook, logger, signal });
}

function isListener(spider: Spider): spider is Spider & ChangeListener {
  return 'onChanges' in spider && typeof spider.onChanges === 'function';
}

/** The run is accepted by then, so a throw is logged, as a callback's is. */
function hookOf(spider: Spider & ChangeListener, logger: Logger): ChangeReceiver {
  return async (dated, count) => {
    async function* changes(): AsyncGenerator<ItemChange> {
      for await (const { at: _at, ...change } of dated) yield change;
    }
    try {
      await spider.onChanges({ count, [Symbol.asyncIterator]: changes });
    } catch (error) {
      spider.stats.callbackErrors++;
      logger.error(
        { err: error },
        `onChanges failed: ${messageOf(error)}. "reprise changes --items" lists what it was given.`,
      );
    }
  };
}
