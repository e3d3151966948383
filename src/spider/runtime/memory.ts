import type { Client } from '../../core/contracts/client.js';
import type { Step } from '../../core/contracts/download.js';
import type { CrawlIdentity, Frontier, Lease } from '../../core/contracts/frontier.js';
import type { Logger } from '../../core/contracts/logger.js';
import type { OpenStore } from '../../core/contracts/store.js';
import { mergeHeaders } from '../../core/headers.js';
import type { IgnoredParams } from '../../core/ignored-params.js';
import { wasHeldByMaxRequests } from '../../core/outcome.js';
import type { NameOfCallback } from '../../core/portable.js';
import type { SpiderResponse } from '../../core/spider-response.js';
import { stableDigest } from '../../core/stable-digest.js';
import type { Stats } from '../../core/stats.js';
import { sortOutputs } from '../../engine/outputs.js';
import type { PageNames } from '../../frontier/page-names.js';
import type { Middlewares } from '../../middleware/middlewares.js';
import { cookieStep, type WorkerChannel } from '../../recrawl/cookie-step.js';
import { developmentStep } from '../../recrawl/development-step.js';
import type { GoneOptions } from '../../recrawl/records/gone.js';
import { pageKeys } from '../../recrawl/records/page-key.js';
import { openRecrawl, type Recrawl } from '../../recrawl/recrawl.js';
import { skipSeenStep } from '../../recrawl/skip-seen-step.js';
import { classSources } from '../../recrawl/source-digest.js';
import type { SpiderSettings } from '../settings.js';

/** The steps that let a crawl build on earlier ones. */
export interface Memory {
  /** They come before politeness, as some answer without the network. */
  outerSteps: Step[];
  recrawl?: Recrawl;
  pageKeyOf(lease: Lease): string | Promise<string>;
}

export interface MemoryNeeds {
  settings: SpiderSettings;
  client: Client;
  middlewares: Middlewares;
  identity: CrawlIdentity;
  openStore: OpenStore;
  workerChannel?: WorkerChannel;
  spiderVersion(): string;
  nameOf: NameOfCallback;
  names: PageNames;
  params: IgnoredParams;
  frontier: Frontier;
  onGone: GoneOptions['onGone'];
  callback(response: SpiderResponse): unknown;
  stats: Stats;
  logger: Logger;
}

export async function openMemory(needs: MemoryNeeds): Promise<Memory> {
  const { settings, client, identity, workerChannel, nameOf, params, stats, logger } = needs;
  const { conditionalRequests, skipSeen, developmentMode, maxRequests } = settings;
  if (settings.replayItems && !conditionalRequests)
    logger.warn('replayItems does nothing without conditionalRequests.');
  const skipsPages = conditionalRequests || skipSeen || developmentMode;
  if (!skipsPages && !settings.resume && !settings.redisUrl) return { outerSteps: [], pageKeyOf: pageKeys(params) };

  const store = await needs.openStore();
  const pageKeyOf = pageKeys(params, store);
  const capabilities = client.crawlCapabilities;
  const restores = skipsPages || identity.resumed;
  const outerSteps = capabilities ? [await cookieStep(store, capabilities, { restores, workerChannel })] : [];
  const clientShape = capabilities && stableDigest([classSources(client), await capabilities.shape()]);
  if (developmentMode) {
    for (const setting of ['conditionalRequests', 'skipSeen'] as const) {
      if (settings[setting]) logger.warn(`developmentMode turns ${setting} off, so that every callback runs.`);
    }
    return { outerSteps: [...outerSteps, developmentStep({ store, clientShape, logger })], pageKeyOf };
  }

  const recrawl = !conditionalRequests
    ? undefined
    : await openRecrawl({
        ...settings,
        ...needs,
        store,
        runCallback: (response, take) => sortOutputs(needs.callback(response), take),
        http: needs.middlewares.around(capabilities?.http ?? client, 'dependency'),
        spiderShape: stableDigest([needs.spiderVersion(), mergeHeaders(settings.headers), clientShape]),
        wasHeldByLimit: () => wasHeldByMaxRequests(stats, maxRequests),
      });
  if (recrawl) outerSteps.push(...recrawl.recording);
  if (skipSeen) outerSteps.push(skipSeenStep({ store, crawl: identity.id, nameOf, params }));
  return { outerSteps, recrawl, pageKeyOf };
}
