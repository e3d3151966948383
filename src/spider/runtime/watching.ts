import type { CrawlIdentity } from '../../core/contracts/frontier.js';
import type { Logger } from '../../core/contracts/logger.js';
import type { OpenStore } from '../../core/contracts/store.js';
import { messageOf, usageError } from '../../core/errors.js';
import type { Stats } from '../../core/stats.js';
import { Ledgers } from '../../recrawl/ledger/ledgers.js';
import type { Recrawl } from '../../recrawl/recrawl.js';
import type { ItemHistory } from '../../watch/history/item-history.js';
import type { ItemChange, ItemChanges } from '../../watch/history/records.js';
import { webhookOptions } from '../../watch/options.js';
import type { ChangeReceiver } from '../../watch/watch.js';
import type { SpiderSettings } from '../settings.js';
import type { Spider } from '../spider.js';
import type { CrawlHooks } from './crawl-hooks.js';
import type { RunOutcome } from './run-outcome.js';
import { stateName } from './state-dir.js';

export interface WatchNeeds {
  spider: Spider;
  settings: SpiderSettings;
  logger: Logger;
  hooks: CrawlHooks;
  openStore: OpenStore;
  stats: Stats;
  identity: CrawlIdentity;
  outcome: RunOutcome;
  recrawl: Recrawl | undefined;
}

/** `Spider` does not declare the hook, so that a subclass with such a member of its own still compiles. */
interface ChangeListener {
  onChanges(changes: ItemChanges): unknown;
}

/** The parts that follow items from run to run. There is a history if the settings ask for one. */
export async function openWatching(needs: WatchNeeds): Promise<{ ledgers: Ledgers; history?: ItemHistory }> {
  const { settings, stats, identity, openStore, recrawl, outcome } = needs;
  const { resume, redisUrl, maxRequests = Number.POSITIVE_INFINITY } = settings;
  const ledgers = new Ledgers({
    openStore,
    crawl: identity.id,
    isHandedOver: resume || redisUrl !== undefined,
    hasPageRecords: recrawl !== undefined,
    isInferred: (visit) => recrawl?.isInferred(visit) ?? false,
    wasHeldByLimit: () => stats.requestsScheduled >= maxRequests && stats.requestsDropped > stats.requestsOutOfScope,
    listen: (listener) => outcome.listen(listener),
  });
  return { ledgers, history: await openHistory(needs, ledgers) };
}

async function openHistory(needs: WatchNeeds, ledgers: Ledgers): Promise<ItemHistory | undefined> {
  const { spider, settings, logger, hooks, recrawl } = needs;
  const { itemKey, ignoreFields, itemSchema, keepHistory, changeWebhook } = settings;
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
  const { history } = await Watch.open({
    store: await needs.openStore(),
    spider: stateName(spider, settings),
    itemKey: [itemKey].flat(),
    ignoreFields,
    itemSchema,
    keepHistory,
    ledgers,
    logger,
    recordOf: (visit) => recrawl?.recordOf(visit),
    webhook: changeWebhook === undefined ? undefined : webhookOptions(changeWebhook),
    receivers: {
      ...(hooks.exportChanges && { export: hooks.exportChanges }),
      ...(isListener(spider) && { onChanges: hookOf(spider, logger) }),
    },
    signal: AbortSignal.any([hooks.drain, hooks.cancel].filter((signal) => signal !== undefined)),
  });
  return history;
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
