import type { Store } from '../../core/contracts/store.js';
import { requestCodec } from '../../core/portable.js';
import type { Stats } from '../../core/stats.js';
import { downloadChain } from '../../download/download-chain.js';
import { Scope } from '../../download/politeness/scope.js';
import { SiteLimit } from '../../download/politeness/site-limit.js';
import { RouteAnchors } from '../../download/route-anchors.js';
import { Admission } from '../../engine/admission.js';
import type { EngineParts, Handlers } from '../../engine/parts.js';
import { PostponedPages } from '../../frontier/postponed.js';
import { ItemSampler } from '../../items/item-sample.js';
import { ItemIds } from '../../items/key.js';
import type { PipelineChain } from '../../pipelines/chain.js';
import type { CrawlFacts } from '../../pipelines/crawl-context.js';
import type { Baseline } from '../../run/judge.js';
import { PageLedger } from '../../run/page-ledger.js';
import type { LatePage, RunParticipant } from '../../run/participant.js';
import type { RunOutcome } from '../../run/run-outcome.js';
import { OUTCOME } from '../../storage/spaces.js';
import type { Watch } from '../../watch/watch.js';
import { followSitemap, Start } from '../seeds/start-requests.js';
import type { Spider } from '../spider.js';
import type { Callbacks } from './callbacks.js';
import type { CrawlHooks } from './crawl-hooks.js';
import { lackWarnings } from './empty-items.js';
import { type OpenCrawl, openMemory } from './memory.js';
import { mendArguments } from './mending.js';
import { stateName } from './state-dir.js';
import type { StopGuard } from './stop-guard.js';

export interface CrawlNeeds extends Pick<OpenCrawl, 'settings' | 'logger' | 'stats' | 'fields'> {
  spider: Spider;
  hooks: CrawlHooks;
  /** Whether `startRequests` is overridden. */
  hasOwnStart: boolean;
  hasOwnNotModified: boolean;
}

export type PipelineFacts = Omit<CrawlFacts, 'name' | 'logger' | 'settings'>;

interface Assembly extends CrawlNeeds, OpenCrawl {
  callbacks: Callbacks;
  guard: StopGuard;
  outcome: RunOutcome;
  watch: Watch | undefined;
  /** The crawl ends these two lists, and assembling adds to them. */
  participants: RunParticipant[];
  closers: (() => unknown)[];
  openPipelines(facts: PipelineFacts): Promise<PipelineChain>;
}

/** Builds the engine's parts. `leavesPages` says, after the run, whether it has put pages aside for one that resumes it. */
export async function assemble(open: Assembly): Promise<{ parts: EngineParts; leavesPages(): boolean }> {
  const { spider, settings, logger, stats, hooks, identity, frontier, openStore } = open;
  const { callbacks, params, outcome, watch, isHandedOver } = open;
  const { concurrency, conditionalRequests, skipSeen, resume, redisUrl, maxRequestsPerSite = Infinity } = settings;
  const crawl = identity.id;
  const memory = await openMemory(open);
  const { recrawl } = memory;
  const advise = hooks.onAdvice ?? ((sentence: string) => logger.warn(sentence));
  open.closers.push(
    () => recrawl?.close(),
    () => recrawl?.blockers.report(advise),
  );

  const store = isHandedOver ? await openStore() : undefined;
  const isInherited = store !== undefined && (await isFromOlderRelease(store, crawl, stats));
  const anchors = new RouteAnchors(recrawl && (await openStore()));
  const startRequests = (): ReturnType<Spider['startRequests']> => spider.startRequests();
  const start = new Start({ settings, startRequests, mayBeEndless: open.hasOwnStart, crawl, store });
  const scope = new Scope(settings);
  const siteLimit = Number.isFinite(maxRequestsPerSite) ? new SiteLimit(maxRequestsPerSite) : undefined;
  const { steps, fetchFile } = downloadChain({
    ...open,
    anchors,
    given: {
      ...memory.steps,
      actions: callbacks.actionStep,
      hooks: hooks.firstSteps,
      siteLimit: store && siteLimit?.stepFor(frontier),
    },
    counting: open.guard.counting,
    aliases: recrawl?.aliases,
    startOrigins: start.origins,
    scope,
    isBlocked: spider.isBlocked.bind(spider),
  });

  const itemKey = [settings.itemKey ?? []].flat();
  const plainUrl = params.itemUrl;
  const chain = await open.openPipelines({
    crawl: identity,
    openStore,
    fetchFile,
    plainUrl,
    itemKey,
    isInherited,
    history: watch?.history.dataset,
  });
  const state = open.keepsState() ? await openStore() : undefined;
  const besideExports = chain.runs.flatMap((run) => run.store ?? []);
  // The ledger and the item sample live wherever the crawl keeps something.
  const [first, ...others] = settings.developmentMode ? [] : state ? [state, ...besideExports] : besideExports;
  const stores = first && ([first, ...others] as const);
  const followsPages = Boolean(recrawl ?? watch) || chain.runs.some((run) => run.followsPages);
  const ledger = stores && (await PageLedger.open({ crawl, isHandedOver, followsPages, stores }));
  const isPlainHttp = open.client.crawlCapabilities?.http === open.client;
  const { spiderVersion } = open;
  const sampler = stores && new ItemSampler(stores, { startOrigins: start.origins, isPlainHttp, spiderVersion });
  if (sampler) open.participants.push(sampler);
  outcome.open(crawl, {
    ledger,
    mendSubject: mendArguments(
      stateName(spider, settings),
      settings,
      hooks,
      state ? undefined : besideExports[0]?.path,
    ),
    store,
    isInherited,
    spiderVersion,
    startDigest: () => start.digest(),
    isInScope: (url) => scope.objectionTo(url, false) === undefined,
    describeGaps: (coverage) => Promise.all(chain.runs.map((run) => run.describeGap?.(coverage))),
    async formerBaselines(): Promise<Baseline[]> {
      const own = await state?.get<Baseline>(OUTCOME, 'baseline');
      return [own, ...chain.runs.map((run) => run.formerBaseline)].filter((baseline) => baseline !== undefined);
    },
  });

  const postponed = store && new PostponedPages(crawl, store, requestCodec(callbacks.nameOf, 'resume'));
  const requestsBefore = stats.requestsMade;
  const isSecondTry = await postponed?.requeue(frontier, stats);
  const remembersPages = conditionalRequests || skipSeen || isHandedOver;
  const parts: EngineParts = {
    settings,
    frontier,
    stats,
    logger,
    crawl,
    start,
    steps,
    recrawl,
    concurrency,
    resumed: identity.resumed,
    admission: new Admission({
      keyOf: params.requestKey,
      pageOf: open.names.whenQueued,
      withoutAnchor: anchors.withoutAnchor,
      ...settings,
      objectionTo: scope.objectionTo,
      admits: siteLimit?.admits,
      checkCallbacks: callbacks.check,
      schedule: open.middlewares.schedule,
    }),
    pageKeyOf: memory.pageKeyOf,
    linkedPageOf: params.pageKey,
    handlers: handlersOf(open),
    items: {
      chain,
      itemSchema: settings.itemSchema,
      newIds: ledger?.followsPages ? () => new ItemIds(itemKey, plainUrl) : undefined,
      onItem(item, context): void {
        watch?.history.add(item, context);
        sampler?.add(item, context);
      },
      fieldCounters: { own: new Map(), inner: new Map() },
      logger,
    },
    participants: [...chain.runs, ...memory.participants, ...open.participants, ...(ledger ? [ledger] : [])],
    ledger: ledger?.followsPages ? ledger : undefined,
    newOutputLog: memory.newOutputLog,
    postpone: postponed?.add,
    inOrder: resume && !redisUrl ? oneAtATime() : (commit) => commit(),
    warnOfLack: lackWarnings(logger),
    async *ending(): AsyncGenerator<LatePage> {
      if (recrawl) yield* recrawl.held.settled();
      await outcome.judge();
      if (recrawl && outcome.coverage) yield* recrawl.recorder.gonePages(outcome.coverage);
    },
    delivery: hooks.channel?.deliveryFor({ concurrency, remembersPages }) ?? { inHand: (work) => work() },
    onFailure(failure): void {
      watch?.history.noteFailure(failure);
      hooks.onFailure?.(failure);
    },
    onRefusedLink: hooks.onRefusedLink,
  };
  // A host that turns the crawler away for good must not keep the other hosts from being crawled afresh.
  const leavesPages = (): boolean =>
    postponed !== undefined && stats.pagesGivenUp > 0 && !(isSecondTry && stats.requestsMade > requestsBefore);
  return { parts, leavesPages };
}

function handlersOf({ spider, logger, callbacks, hasOwnNotModified }: Assembly): Handlers {
  return {
    onResponse: (response, onBroken) =>
      response.request.lineage.role === 'sitemap'
        ? followSitemap(response, logger, onBroken)
        : callbacks.call(response.request.callback ?? 'parse', response),
    onFailedResponse: (response) => callbacks.call(response.request.errback ?? 'onError', response),
    onNotModified: hasOwnNotModified ? (response) => spider.onNotModified(response.request, response) : undefined,
    onGone: (request, details) => spider.onGone(request, details),
  };
}

/** Whether a crawl has finished pages that a release before format 3 read, which told no data set of them. */
async function isFromOlderRelease(store: Store, crawl: string, stats: Stats): Promise<boolean> {
  if ((await store.get(OUTCOME, 'begun')) === crawl) return false;
  if (stats.requestsFinished > 0) return true;
  await store.write([{ space: OUTCOME, key: 'begun', value: crawl }]);
  return false;
}

/** After a failure no further one runs, since it would store the exports' positions past the failed page's rows. */
function oneAtATime(): (commit: () => Promise<void>) => Promise<void> {
  let last = Promise.resolve();
  return (commit) => {
    last = last.then(commit);
    return last;
  };
}
