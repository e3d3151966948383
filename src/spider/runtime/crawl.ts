import type { Client } from '../../core/contracts/client.js';
import type { CrawlIdentity, Frontier, FrontierOptions } from '../../core/contracts/frontier.js';
import type { Logger } from '../../core/contracts/logger.js';
import type { Store } from '../../core/contracts/store.js';
import { Abandoned, isUsageError, messageOf } from '../../core/errors.js';
import { IgnoredParams } from '../../core/ignored-params.js';
import { requestCodec } from '../../core/portable.js';
import { stableDigest } from '../../core/stable-digest.js';
import { addTallyToStats, emptyStats, type Stats } from '../../core/stats.js';
import { downloadChain } from '../../download/download-chain.js';
import { Scope } from '../../download/politeness/scope.js';
import { SiteLimit } from '../../download/politeness/site-limit.js';
import { RouteAnchors } from '../../download/route-anchors.js';
import { Admission } from '../../engine/admission.js';
import { Engine, type EngineResult } from '../../engine/engine.js';
import type { Handlers } from '../../engine/parts.js';
import { levelOf, PageNames } from '../../frontier/page-names.js';
import { PostponedPages } from '../../frontier/postponed.js';
import { ItemSampler } from '../../items/item-sample.js';
import { ItemIds } from '../../items/key.js';
import { Middlewares } from '../../middleware/middlewares.js';
import { PipelineChain } from '../../pipelines/chain.js';
import type { CrawlFacts } from '../../pipelines/crawl-context.js';
import type { FieldDigests } from '../../recrawl/spider-fields.js';
import type { Baseline } from '../../run/judge.js';
import { PageLedger } from '../../run/page-ledger.js';
import type { LatePage, RunParticipant } from '../../run/participant.js';
import { RunOutcome } from '../../run/run-outcome.js';
import { OUTCOME } from '../../storage/spaces.js';
import type { Watch } from '../../watch/watch.js';
import { followSitemap, Start } from '../seeds/start-requests.js';
import type { SpiderSettings } from '../settings.js';
import type { Spider } from '../spider.js';
import { Callbacks } from './callbacks.js';
import { beginUsing } from './client-use.js';
import type { CrawlHooks } from './crawl-hooks.js';
import { type CrawlStorage, openCrawlStorage } from './crawl-storage.js';
import { lackWarnings } from './empty-items.js';
import { openMemory } from './memory.js';
import { mendArguments } from './mending.js';
import { defaultStateDir, stateName } from './state-dir.js';
import { StopGuard } from './stop-guard.js';
import { openWatch, postFailure } from './watching.js';

export interface CrawlNeeds {
  spider: Spider;
  settings: SpiderSettings;
  logger: Logger;
  stats: Stats;
  hooks: CrawlHooks;
  /** Whether `startRequests` is overridden. */
  hasOwnStart: boolean;
  hasOwnNotModified: boolean;
  /** The spider's own fields, as the crawl starts. */
  fields(): FieldDigests;
}

/** Wires the parts together for one crawl, and takes them apart again however it ends. */
export class Crawl {
  readonly #needs: CrawlNeeds;
  readonly #callbacks: Callbacks;
  /** Run last to first. */
  readonly #closers: (() => unknown)[] = [];
  readonly #outcome: RunOutcome;
  readonly #guard: StopGuard;
  readonly #middlewares: Middlewares;
  /** Those that are not pipelines, which end as they close. */
  readonly #participants: RunParticipant[] = [];
  #chain: PipelineChain | undefined;
  #watch: Watch | undefined;
  #leavesPages = (): boolean => false;
  #version: string | undefined;

  constructor(needs: CrawlNeeds) {
    this.#needs = { ...needs, settings: withOwnQueue(needs.settings, needs.logger) };
    this.#callbacks = new Callbacks(needs.spider);
    this.#guard = new StopGuard(needs.hooks);
    this.#outcome = new RunOutcome(this.#needs.settings, needs.stats);
    this.#middlewares = new Middlewares(needs.settings.middlewares, needs.spider, needs.logger);
  }

  async run(): Promise<void> {
    this.#closers.push(keepElapsed(this.#needs.stats), () => this.#guard.release());
    const errors: unknown[] = [];
    const attempt = async (work: () => unknown): Promise<void> => {
      try {
        await work();
      } catch (error) {
        if (errors.push(error) === 1) this.#outcome.fail(error);
        else if (!(error instanceof Abandoned))
          this.#needs.logger.error({ err: error }, `While closing: ${messageOf(error)}`);
      }
    };
    await attempt(async () => {
      const { finished, failure } = await this.#openAndRun();
      if (failure) throw failure.error;
      await this.#outcome.settle({ finished, leavesPages: this.#leavesPages() });
    });
    for (const close of this.#closers.reverse()) await attempt(close);
    const isUntold = this.#outcome.outcome === 'failed' && !(this.#watch?.hasPostedFailure ?? isUsageError(errors[0]));
    if (isUntold && errors.length > 0) await attempt(() => postFailure(this.#needs));
    if (errors.length > 0) this.#warnIfAbandoned(errors[0]);
  }

  async #openAndRun(): Promise<EngineResult> {
    const { spider, settings, logger, stats, hooks } = this.#needs;
    const client = (await hooks.chooseClient?.(settings.client)) ?? settings.client;
    const guard = this.#guard;
    const endUse = beginUsing(client);
    this.#closers.push(
      () => guard.watchClosing("The client's close()", endUse()).catch(this.#warnIfAbandoned),
      () =>
        guard
          .watchClosing("A middleware's close()", this.#middlewares.close(this.#outcome.outcome))
          .catch(this.#warnIfAbandoned),
    );
    const middlewaresOpened = guard.watch("A middleware's open()", this.#middlewares.open());
    // With a history, their failure is thrown only once that is open, so that it has the failed run.
    await (settings.itemKey === undefined ? middlewaresOpened : middlewaresOpened.catch(() => {}));
    const storage = await this.#openCrawlStorage();
    const identity = await storage.frontier.open();
    if (identity.resumed) logger.info(settings.redisUrl ? 'Joining the crawl.' : 'Resuming the unfinished crawl.');
    this.#closers.push(
      () => {
        for (const run of this.#chain?.runs ?? []) run.close?.();
      },
      () => this.#outcome.end(this.#participants),
    );
    const { itemUrl: plainUrl } = new IgnoredParams(settings.ignoreParams);
    this.#watch = await openWatch({
      ...this.#needs,
      crawl: identity.id,
      plainUrl,
      openStore: storage.openStore,
      guard,
    });
    if (this.#watch) this.#participants.push(this.#watch);
    await middlewaresOpened;
    await hooks.open?.();
    const engine = await this.#assemble(client, storage, identity);
    this.#closers.push(() => guard.watchClosing('onClose()', spider.onClose(this.#outcome.outcome)));
    const opening = Promise.resolve(spider.onOpen());
    const result = await guard.watch(
      'A callback, a middleware or a pipeline',
      opening.then(() => engine.run(guard.signals)),
    );
    if (result.finished && !result.failure && stats.requestsScheduled + stats.requestsDropped === 0) {
      logger.warn('There was nothing to crawl. Set startUrls or sitemapUrls, or yield from startRequests().');
    }
    return result;
  }

  async #openCrawlStorage(): Promise<CrawlStorage> {
    const { spider, settings, logger, stats } = this.#needs;
    const { concurrency, concurrencyPerHost = concurrency, requestDelay, maxRequests } = settings;
    const frontierOptions: FrontierOptions = {
      concurrencyPerHost,
      requestDelay,
      maxRequests: Number.isFinite(maxRequests) ? maxRequests : undefined,
      levelOf: Number.isFinite(settings.maxDepth) ? levelOf : undefined,
      onTotals(totals): void {
        const { elapsed: _elapsed, outcome: _outcome, problems: _problems, ...zeroes } = emptyStats();
        addTallyToStats(Object.assign(stats, zeroes), totals);
      },
    };
    const name = stateName(spider, settings);
    const stateDir = settings.stateDir ?? defaultStateDir(name);
    const { nameOf } = this.#callbacks;
    const spiderVersion = this.#spiderVersion;
    const storage = await openCrawlStorage({
      settings,
      name,
      stateDir,
      spiderVersion,
      frontierOptions,
      stop: this.#guard.signals.drain,
      nameOf,
      logger,
    });
    this.#closers.push(storage.close, () => storage.frontier.close(this.#outcome.run.isFinished));
    return storage;
  }

  async #assemble(client: Client, storage: CrawlStorage, identity: CrawlIdentity): Promise<Engine> {
    const { spider, settings, logger, stats, hooks, hasOwnStart, fields } = this.#needs;
    const { concurrency, conditionalRequests, skipSeen, resume, redisUrl } = settings;
    const { frontier, openStore, borrowStore, workerChannel } = storage;
    const { nameOf, check: checkCallbacks } = this.#callbacks;
    const crawl = identity.id;
    const middlewares = this.#middlewares;
    const names = new PageNames(nameOf, settings);
    const params = new IgnoredParams(settings.ignoreParams);
    const plainUrl = params.itemUrl;
    const shared = { names, params, settings, client, middlewares, logger, stats, nameOf, frontier };
    const spiderVersion = this.#spiderVersion;
    const watch = this.#watch;
    const memory = await openMemory({
      ...shared,
      identity,
      openStore,
      borrowStore,
      workerChannel,
      spiderVersion,
      fields,
    });
    const { recrawl } = memory;
    if (recrawl) this.#closers.push(recrawl.endRun, () => recrawl.reportBlockers(hooks.onAdvice));

    const store = resume || redisUrl ? await openStore() : undefined;
    const isInherited = store !== undefined && (await isFromOlderRelease(store, crawl, stats));
    const anchors = new RouteAnchors(recrawl && (await openStore()));
    const startRequests = (): ReturnType<Spider['startRequests']> => spider.startRequests();
    const start = new Start({ settings, startRequests, mayBeEndless: hasOwnStart, crawl, store });
    const scope = new Scope(settings);
    const { maxRequestsPerSite = Number.POSITIVE_INFINITY } = settings;
    const siteLimit = Number.isFinite(maxRequestsPerSite) ? new SiteLimit(maxRequestsPerSite) : undefined;
    const { steps, fetchFile } = downloadChain({
      ...shared,
      anchors,
      given: {
        ...memory.steps,
        actions: this.#callbacks.actionStep,
        hooks: hooks.firstSteps,
        siteLimit: resume || redisUrl ? siteLimit?.stepFor(frontier) : undefined,
      },
      counting: this.#guard.counting,
      aliases: recrawl?.aliases,
      startOrigins: start.origins,
      scope,
      isBlocked: spider.isBlocked.bind(spider),
    });
    const itemKey = [settings.itemKey ?? []].flat();
    const chain = await this.#openPipelines({ crawl: identity, openStore, fetchFile, plainUrl, itemKey, isInherited });
    const followsPages = Boolean(recrawl ?? watch) || chain.runs.some((run) => run.followsPages);
    const stores = await this.#lastingStores(storage);
    const ledger =
      stores && (await PageLedger.open({ crawl, isHandedOver: store !== undefined, followsPages, stores }));
    const isPlainHttp = client.crawlCapabilities?.http === client;
    const sampler = stores && new ItemSampler(stores, { startOrigins: start.origins, isPlainHttp, spiderVersion });
    if (sampler) this.#participants.push(sampler);
    const besideExport = storage.keepsState() ? undefined : chain.runs.find((run) => run.store)?.store?.path;
    this.#outcome.open(crawl, {
      ledger,
      mendSubject: mendArguments(stateName(spider, settings), settings, hooks, besideExport),
      store,
      isInherited,
      spiderVersion,
      startDigest: () => start.digest(),
      isInScope: (url) => scope.objectionTo(url, false) === undefined,
      async formerBaselines(): Promise<Baseline[]> {
        const own = storage.keepsState() ? await (await openStore()).get<Baseline>(OUTCOME, 'baseline') : undefined;
        return [own, ...chain.runs.map((run) => run.formerBaseline)].filter((baseline) => baseline !== undefined);
      },
    });
    const postponed = store && (await this.#requeuePostponed(crawl, store, frontier));
    const outcome = this.#outcome;
    const remembersPages = conditionalRequests || skipSeen || store !== undefined;
    return new Engine({
      ...shared,
      crawl,
      resumed: identity.resumed,
      start,
      seedBatching: start.batching,
      admission: new Admission({
        keyOf: params.requestKey,
        pageOf: names.whenQueued,
        withoutAnchor: anchors.withoutAnchor,
        ...settings,
        objectionTo: scope.objectionTo,
        admits: siteLimit?.admits,
        checkCallbacks,
        schedule: middlewares.schedule,
      }),
      pageKeyOf: memory.pageKeyOf,
      pagesOf: (request, key) =>
        key && params.plainUrl(request.url) === request.url ? [key] : params.pageKeys(request).slice(0, 1),
      steps,
      handlers: this.#handlers(),
      items: {
        chain,
        itemSchema: settings.itemSchema,
        newIds: ledger?.followsPages ? () => new ItemIds(itemKey, plainUrl) : undefined,
        onItem(item, context): void {
          watch?.history.add(item, context);
          sampler?.add(item, context);
        },
        fieldCounters: new Map(),
        logger,
      },
      participants: [...chain.runs, ...memory.participants, ...this.#participants, ...(ledger ? [ledger] : [])],
      ledger: ledger?.followsPages ? ledger : undefined,
      records: recrawl,
      newOutputLog: memory.newOutputLog,
      postpone: postponed?.add,
      inOrder: resume && !redisUrl ? oneAtATime() : (commit) => commit(),
      warnOfLack: lackWarnings(logger),
      async *ending(): AsyncGenerator<LatePage> {
        if (recrawl) yield* recrawl.heldPages();
        await outcome.judge();
        if (recrawl && outcome.coverage) yield* recrawl.recorder.unreached(outcome.coverage);
      },
      delivery: hooks.channel?.deliveryFor({ concurrency, remembersPages }) ?? { inHand: (work) => work() },
      concurrency,
      onFailure(failure): void {
        watch?.history.noteFailure(failure);
        hooks.onFailure?.(failure);
      },
      onRefusedLink: hooks.onRefusedLink,
    });
  }

  async #openPipelines(facts: Omit<CrawlFacts, 'name' | 'logger' | 'settings'>): Promise<PipelineChain> {
    const { spider, settings, logger, hooks } = this.#needs;
    const pipelines = [...settings.pipelines, ...(hooks.lastPipelines ?? [])];
    const name = stateName(spider, settings);
    const chain = new PipelineChain({ ...facts, name, pipelines, spider, settings, logger, deliver: hooks.deliver });
    this.#chain = chain;
    this.#closers.push(() =>
      this.#guard.watchClosing("A pipeline's closeSpider()", chain.close(this.#outcome.run, this.#outcome.coverage)),
    );
    await this.#guard.watch("A pipeline's openSpider()", chain.open());
    return chain;
  }

  /** The ledger and the item sample live wherever the crawl keeps something: in its state, and beside each export. */
  async #lastingStores(storage: CrawlStorage): Promise<[Store, ...Store[]] | undefined> {
    if (this.#needs.settings.developmentMode) return undefined;
    const state = storage.keepsState() ? [await storage.openStore()] : [];
    const [first, ...others] = [...state, ...(this.#chain?.runs.flatMap((run) => run.store ?? []) ?? [])];
    return first && [first, ...others];
  }

  async #requeuePostponed(crawl: string, store: Store, frontier: Frontier): Promise<PostponedPages> {
    const { stats } = this.#needs;
    const postponed = new PostponedPages(crawl, store, requestCodec(this.#callbacks.nameOf, 'resume'));
    const requestsBefore = stats.requestsMade;
    const isSecondTry = await postponed.requeue(frontier, stats);
    // A host that turns the crawler away for good must not keep the other hosts from being crawled afresh.
    this.#leavesPages = () => stats.pagesGivenUp > 0 && !(isSecondTry && stats.requestsMade > requestsBefore);
    return postponed;
  }

  #handlers(): Handlers {
    const { spider, logger, hasOwnNotModified } = this.#needs;
    return {
      onResponse: (response, onBroken) =>
        response.request.lineage.role === 'sitemap'
          ? followSitemap(response, logger, onBroken)
          : this.#callbacks.call(response.request.callback ?? 'parse', response),
      onFailedResponse: (response) => this.#callbacks.call(response.request.errback ?? 'onError', response),
      onNotModified: hasOwnNotModified ? (response) => spider.onNotModified(response.request, response) : undefined,
      onGone: (request, details) => spider.onGone(request, details),
    };
  }

  /** For code that runs when the outcome is final. */
  readonly #warnIfAbandoned = (error: unknown): void => {
    if (!(error instanceof Abandoned)) throw error;
    this.#needs.logger.warn(`${error.message} The crawl ended without it.`);
  };

  readonly #spiderVersion = (): string => {
    this.#version ??= stableDigest([
      this.#needs.spider.codeShape(),
      this.#needs.settings.version,
      ...this.#middlewares.versions,
    ]);
    return this.#version;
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

/** Replayed pages must not pass for a real crawl's progress, and a spider being edited needs every callback run. */
function withOwnQueue(settings: SpiderSettings, logger: Logger): SpiderSettings {
  if (!settings.developmentMode) return settings;
  for (const setting of ['resume', 'redisUrl'] as const) {
    if (settings[setting])
      logger.warn(`developmentMode turns ${setting} off, so that its queue never mixes with a real run's.`);
  }
  return { ...settings, resume: false, redisUrl: undefined };
}

/** Makes `elapsed` live, and gives the call that fixes it. */
function keepElapsed(stats: Stats): () => void {
  const startedAt = performance.now();
  Object.defineProperty(stats, 'elapsed', { get: () => (performance.now() - startedAt) / 1000 });
  return () => Object.defineProperty(stats, 'elapsed', { value: stats.elapsed, writable: true });
}
