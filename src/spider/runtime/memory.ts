import type { Client } from '../../core/contracts/client.js';
import type { CrawlIdentity, Lease } from '../../core/contracts/frontier.js';
import type { Logger } from '../../core/contracts/logger.js';
import type { Store } from '../../core/contracts/store.js';
import { fingerprint } from '../../core/fingerprint.js';
import { mergeHeaders } from '../../core/headers.js';
import type { IgnoredParams } from '../../core/ignored-params.js';
import type { NameOfCallback } from '../../core/portable.js';
import type { Request } from '../../core/request.js';
import { stableDigest } from '../../core/stable-digest.js';
import type { Stats } from '../../core/stats.js';
import type { GivenSteps } from '../../download/download-chain.js';
import type { PageNames } from '../../frontier/page-names.js';
import type { Middlewares } from '../../middleware/middlewares.js';
import { developmentStep } from '../../recrawl/development.js';
import { notebookStep, openNotebook } from '../../recrawl/notebook.js';
import { Recrawl } from '../../recrawl/recrawl.js';
import { skipSeen } from '../../recrawl/skip-seen.js';
import { classSources } from '../../recrawl/source-digest.js';
import { type FieldDigests, shapeOfFields } from '../../recrawl/spider-fields.js';
import { storedCookies } from '../../recrawl/stored-cookies.js';
import { OutputLog } from '../../run/output-log.js';
import type { RunParticipant } from '../../run/participant.js';
import { PAGES, SEEN } from '../../storage/spaces.js';
import type { SpiderSettings } from '../settings.js';
import type { CrawlStorage } from './crawl-storage.js';

/** The parts that let a crawl build on earlier ones. */
export interface Memory {
  steps: Partial<GivenSteps>;
  participants: RunParticipant[];
  recrawl?: Recrawl;
  newOutputLog?: (request: Request) => OutputLog;
  pageKeyOf(lease: Lease): Promise<string>;
}

/** What every part of a crawl may be built from, once its storage is open. */
export interface OpenCrawl extends CrawlStorage {
  settings: SpiderSettings;
  client: Client;
  middlewares: Middlewares;
  identity: CrawlIdentity;
  names: PageNames;
  params: IgnoredParams;
  stats: Stats;
  logger: Logger;
  nameOf: NameOfCallback;
  spiderVersion(): string;
  /** The spider's own fields, as the crawl starts. */
  fields(): FieldDigests;
}

export async function openMemory(needs: OpenCrawl): Promise<Memory> {
  const { settings, client, identity, workerChannel, nameOf, params, logger } = needs;
  const { conditionalRequests, developmentMode } = settings;
  if (settings.replayItems && !conditionalRequests)
    logger.warn('replayItems does nothing without conditionalRequests.');
  const skipsPages = conditionalRequests || settings.skipSeen || developmentMode;
  const capabilities = client.crawlCapabilities;
  const shapeOfClient = async (): Promise<string | undefined> =>
    capabilities && stableDigest([classSources(client), await capabilities.shape()]);
  const takesShortcuts = capabilities?.takesShortcuts && !developmentMode;
  const notebook = takesShortcuts
    ? openNotebook(
        needs.borrowStore,
        stableDigest([needs.spiderVersion(), needs.fields(), await shapeOfClient()]),
        logger,
      )
    : undefined;
  const steps = { notebook: notebook && notebookStep(notebook) };
  if (!skipsPages && !needs.isHandedOver) return { steps, participants: [], pageKeyOf: pageKeys(params) };

  const store = await needs.openStore();
  const pageKeyOf = pageKeys(params, store);
  const restores = skipsPages || identity.resumed;
  const participants = capabilities ? [await storedCookies(store, capabilities, { restores, workerChannel })] : [];
  const clientShape = await shapeOfClient();
  if (developmentMode) {
    for (const setting of ['conditionalRequests', 'skipSeen'] as const) {
      if (settings[setting]) logger.warn(`developmentMode turns ${setting} off, so that every callback runs.`);
    }
    return { steps: { development: developmentStep({ store, clientShape, logger }) }, participants, pageKeyOf };
  }

  const recrawl = !conditionalRequests
    ? undefined
    : await new Recrawl({
        ...settings,
        ...needs,
        store,
        notebook,
        http: needs.middlewares.around(capabilities?.http ?? client, 'dependency'),
        spiderShape: stableDigest([
          needs.spiderVersion(),
          mergeHeaders(settings.headers),
          clientShape,
          ...(await shapeOfFields(needs.fields(), store, logger)),
        ]),
      }).open();
  const seen = settings.skipSeen ? skipSeen({ store, crawl: identity.id, nameOf }) : undefined;
  const newOutputLog = ({ url }: Request): OutputLog =>
    new OutputLog({ nameOf, params, url, withItems: conditionalRequests });
  return {
    steps: { ...steps, readLog: recrawl?.readLog, skipSeen: seen?.step, revalidation: recrawl?.revalidation },
    participants: [...participants, recrawl?.recorder, seen].filter((one) => one !== undefined),
    recrawl,
    newOutputLog: skipsPages ? newOutputLog : undefined,
    pageKeyOf,
  };
}

/** Gives the key of a lease's page from run to run. A page that was stored under its URL as written stays there. */
function pageKeys(params: IgnoredParams, store?: Store): Memory['pageKeyOf'] {
  return async ({ request, key }) => {
    if (params.plainUrl(request.url) === request.url) return key;
    const written = fingerprint(request);
    const isStored = (await store?.get(PAGES, written)) ?? (await store?.get(SEEN, written));
    return isStored ? written : params.pageKey(request);
  };
}
