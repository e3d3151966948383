import type { Client } from '../../core/contracts/client.js';
import type { FetchFile } from '../../core/contracts/files.js';
import type { CrawlIdentity, FrontierOptions } from '../../core/contracts/frontier.js';
import type { Logger } from '../../core/contracts/logger.js';
import { Abandoned, messageOf } from '../../core/errors.js';
import { IgnoredParams } from '../../core/ignored-params.js';
import { requestCodec } from '../../core/portable.js';
import type { SpiderResponse } from '../../core/spider-response.js';
import { stableDigest } from '../../core/stable-digest.js';
import { addTallyToStats, emptyStats, type Stats } from '../../core/stats.js';
import { pageCountStep } from '../../download/page-count-step.js';
import { Scope } from '../../download/politeness/scope.js';
import { RouteAnchors } from '../../download/route-anchors.js';
import { Admission } from '../../engine/admission.js';
import { Engine, type EngineResult } from '../../engine/engine.js';
import type { Handlers } from '../../engine/parts.js';
import { levelOf, PageNames } from '../../frontier/page-names.js';
import { PostponedPages } from '../../frontier/postponed.js';
import { Middlewares } from '../../middleware/middlewares.js';
import { PipelineChain } from '../../pipelines/chain.js';
import { usesState } from '../../pipelines/host.js';
import type { Ledgers } from '../../recrawl/ledger/ledgers.js';
import { seedBatching } from '../seeds/batching.js';
import { StartDigest } from '../seeds/start-digest.js';
import { followSitemap, Start } from '../seeds/start-requests.js';
import type { SpiderSettings } from '../settings.js';
import type { Spider } from '../spider.js';
import { Callbacks } from './callbacks.js';
import { beginUsing } from './client-use.js';
import type { CrawlHooks } from './crawl-hooks.js';
import { type CrawlStorage, openCrawlStorage } from './crawl-storage.js';
import { downloadChain } from './download-chain.js';
import { emptyItemStep } from './empty-items.js';
import { openMemory } from './memory.js';
import { RunOutcome } from './run-outcome.js';
import { defaultStateDir, stateName } from './state-dir.js';
import { StopGuard } from './stop-guard.js';
import { openWatching } from './watching.js';

export interface CrawlNeeds {
  spider: Spider;
  settings: SpiderSettings;
  logger: Logger;
  stats: Stats;
  hooks: CrawlHooks;
  /** Whether `startRequests` is overridden. */
  hasOwnStart: boolean;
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
  #chain: PipelineChain | undefined;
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
    await attempt(async () => this.#outcome.settle(await this.#openAndRun()));
    for (const close of this.#closers.reverse()) await attempt(close);
    if (errors[0] instanceof Abandoned) this.#needs.logger.warn(`${errors[0].message} The crawl ended without it.`);
    else if (errors.length > 0) throw errors[0];
  }

  async #openAndRun(): Promise<EngineResult> {
    const { spider, settings, logger, stats, hooks } = this.#needs;
    const client = (await hooks.chooseClient?.(settings.client)) ?? settings.client;
    this.#closers.push(beginUsing(client), () => this.#middlewares.close(this.#outcome.outcome));
    await this.#middlewares.open();
    const storage = await this.#openCrawlStorage();
    const identity = await storage.frontier.open();
    if (identity.resumed) logger.info(settings.redisUrl ? 'Joining the crawl.' : 'Resuming the unfinished crawl.');
    this.#closers.push(() => this.#outcome.record());
    const engine = await this.#assemble(client, storage, identity);
    this.#closers.push(() => this.#guard.close(spider.onClose(this.#outcome.outcome)));
    const opening = Promise.resolve(spider.onOpen());
    const result = await this.#guard.watch(opening.then(() => engine.run(this.#guard.signals)));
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
    this.#closers.push(storage.close, () => storage.frontier.close(this.#outcome.end.finished));
    return storage;
  }

  async #assemble(
    client: Client,
    { frontier, openStore, workerChannel }: CrawlStorage,
    identity: CrawlIdentity,
  ): Promise<Engine> {
    const { spider, settings, logger, stats, hooks, hasOwnStart } = this.#needs;
    const { nameOf, check: checkCallbacks } = this.#callbacks;
    const middlewares = this.#middlewares;
    const names = new PageNames(nameOf, settings);
    const params = new IgnoredParams(settings.ignoreParams);
    const shared = { names, params, settings, client, middlewares, logger, stats, nameOf, frontier };
    const onGone = spider.onGone.bind(spider);
    const spiderVersion = this.#spiderVersion;
    const memory = await openMemory({
      ...shared,
      identity,
      openStore,
      workerChannel,
      spiderVersion,
      onGone,
      callback: this.#callback,
    });
    const { recrawl } = memory;
    if (recrawl) this.#closers.push(() => recrawl.reportBlockers(hooks.onAdvice));
    const anchors = new RouteAnchors(recrawl && (await openStore()));
    const start = new Start(settings, () => spider.startRequests(), hasOwnStart);
    const { digestedStart, postponed } = await this.#openOutcome(start, openStore, identity);
    const outcome = this.#outcome;
    const { ledgers, history } = await openWatching({ ...this.#needs, identity, openStore, recrawl, outcome });
    const onCutShort = async (reason: string): Promise<void> => {
      await Promise.all([recrawl?.noteCutShort(reason), ledgers.noteCutShort()]);
    };
    await postponed?.requeue(frontier, stats);
    const scope = new Scope(settings);
    const { steps, fetchFile } = downloadChain({
      ...shared,
      anchors,
      inFlightStep: this.#guard.step,
      memory,
      startOrigins: start.origins,
      scope,
      isBlocked: spider.isBlocked.bind(spider),
    });
    const { concurrency, conditionalRequests, skipSeen, resume, redisUrl } = settings;
    const remembersPages = conditionalRequests || skipSeen || resume || redisUrl !== undefined;
    const items = await this.#openPipelines(openStore, identity, { ledgers, fetchFile });
    return new Engine({
      ...shared,
      resumed: identity.resumed,
      start: digestedStart,
      seedBatching: seedBatching(settings, hasOwnStart),
      admission: new Admission({
        keyOf: params.requestKey,
        pageOf: names.whenQueued,
        withoutAnchor: anchors.withoutAnchor,
        ...settings,
        objectionTo: scope.objectionTo,
        checkCallbacks,
        schedule: middlewares.schedule,
      }),
      pageKeyOf: memory.pageKeyOf,
      steps: [
        pageCountStep({ unchangedItems: (visit) => recrawl?.unchangedItems(visit) ?? [], postpone: postponed?.add }),
        ...ledgers.steps(),
        this.#callbacks.actionStep,
        emptyItemStep(logger),
        ...(hooks.firstSteps ?? []),
        ...steps,
      ],
      handlers: this.#handlers(onCutShort),
      items,
      endHooks: recrawl
        ? [recrawl.settleInferred, outcome.endHook([recrawl.aliases.release, recrawl.sweep])]
        : [outcome.endHook([])],
      delivery: hooks.channel?.deliveryFor({ concurrency, remembersPages }) ?? { inHand: (work) => work() },
      concurrency,
      onFailure(failure): void {
        history?.noteFailure(failure);
        hooks.onFailure?.(failure);
      },
      onRefusedLink: hooks.onRefusedLink,
      onCutShort,
    });
  }

  async #openOutcome(
    start: Start,
    openStore: CrawlStorage['openStore'],
    { id: crawl }: CrawlIdentity,
  ): Promise<{ digestedStart: StartDigest; postponed: PostponedPages | undefined }> {
    const { resume, redisUrl, conditionalRequests, pipelines, maxRequests } = this.#needs.settings;
    const store = resume || redisUrl ? await openStore() : undefined;
    const digestedStart = new StartDigest(start, { crawl, store, maxRequests });
    const postponed = store && new PostponedPages(crawl, store, requestCodec(this.#callbacks.nameOf, 'resume'));
    this.#outcome.open({
      crawl,
      openStore,
      keepsState: store !== undefined || conditionalRequests || usesState(pipelines),
      countPostponed: postponed && (() => postponed.count()),
      shape: async () => stableDigest([this.#spiderVersion(), await digestedStart.read()]),
      exportBaselines: () => this.#chain?.baselines() ?? [],
    });
    return { digestedStart, postponed };
  }

  async #openPipelines(
    openStore: CrawlStorage['openStore'],
    identity: CrawlIdentity,
    services: { ledgers: Ledgers; fetchFile: FetchFile },
  ): Promise<PipelineChain> {
    const { spider, settings, logger, hooks } = this.#needs;
    const { itemSchema, developmentMode, conditionalRequests, replayItems, skipSeen } = settings;
    const chain = new PipelineChain({
      pipelines: [...settings.pipelines, ...(hooks.lastPipelines ?? [])],
      spider,
      logger,
      itemSchema,
      openStore,
      ...services,
      resume: settings.resume && !settings.redisUrl,
      emitsOnlyNew: (conditionalRequests && !replayItems) || skipSeen,
      skipsSeen: skipSeen,
      developmentMode,
      deliver: hooks.deliver,
    });
    this.#chain = chain;
    this.#closers.push(() => this.#guard.close(chain.close(this.#outcome.end)));
    await chain.open(identity);
    return chain;
  }

  #handlers(onCutShort: (reason: string) => Promise<void>): Handlers {
    const { spider, logger } = this.#needs;
    return {
      onResponse: (response) =>
        response.request.lineage.role === 'sitemap'
          ? followSitemap(response, logger, onCutShort)
          : this.#callback(response),
      onFailedResponse: async (response) => {
        const { lineage, url, errback = 'onError' } = response.request;
        if (lineage.role === 'sitemap') await onCutShort(`the sitemap ${url} could not be fetched`);
        return this.#callbacks.call(errback, response);
      },
      onNotModified: (response) => spider.onNotModified(response.request, response),
    };
  }

  readonly #callback = (response: SpiderResponse): unknown =>
    this.#callbacks.call(response.request.callback ?? 'parse', response);

  readonly #spiderVersion = (): string => {
    this.#version ??= stableDigest([
      this.#needs.spider.codeShape(),
      this.#needs.settings.version,
      ...this.#middlewares.versions,
    ]);
    return this.#version;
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
