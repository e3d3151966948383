import type { FrontierOptions } from '../../core/contracts/frontier.js';
import type { Logger } from '../../core/contracts/logger.js';
import { Abandoned, isUsageError, messageOf } from '../../core/errors.js';
import { IgnoredParams } from '../../core/ignored-params.js';
import { stableDigest } from '../../core/stable-digest.js';
import { addTallyToStats, emptyStats, type Stats } from '../../core/stats.js';
import { Engine } from '../../engine/engine.js';
import { levelOf, PageNames } from '../../frontier/page-names.js';
import { Middlewares } from '../../middleware/middlewares.js';
import { PipelineChain } from '../../pipelines/chain.js';
import type { RunParticipant } from '../../run/participant.js';
import { RunOutcome } from '../../run/run-outcome.js';
import type { Watch } from '../../watch/watch.js';
import type { SpiderSettings } from '../settings.js';
import { assemble, type CrawlNeeds, type PipelineFacts } from './assemble.js';
import { Callbacks } from './callbacks.js';
import { beginUsing } from './client-use.js';
import { type CrawlStorage, openCrawlStorage } from './crawl-storage.js';
import { defaultStateDir, stateName } from './state-dir.js';
import { StopGuard } from './stop-guard.js';
import { openWatch, postFailure } from './watching.js';

/** Opens what one crawl needs, runs it, and closes all that again, however it ends. */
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
    await attempt(() => this.#openAndRun());
    for (const close of this.#closers.reverse()) await attempt(close);
    const isUntold = this.#outcome.outcome === 'failed' && !(this.#watch?.hasPostedFailure ?? isUsageError(errors[0]));
    if (isUntold && errors.length > 0) await attempt(() => postFailure(this.#needs));
    if (errors.length > 0) this.#warnIfAbandoned(errors[0]);
  }

  async #openAndRun(): Promise<void> {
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
    const params = new IgnoredParams(settings.ignoreParams);
    this.#watch = await openWatch({
      ...this.#needs,
      crawl: identity.id,
      plainUrl: params.itemUrl,
      openStore: storage.openStore,
      guard,
    });
    if (this.#watch) this.#participants.push(this.#watch);
    await middlewaresOpened;
    await hooks.open?.();
    const { nameOf } = this.#callbacks;
    const { parts, leavesPages } = await assemble({
      ...this.#needs,
      ...storage,
      client,
      identity,
      params,
      nameOf,
      guard,
      names: new PageNames(nameOf, settings),
      middlewares: this.#middlewares,
      callbacks: this.#callbacks,
      outcome: this.#outcome,
      watch: this.#watch,
      spiderVersion: this.#spiderVersion,
      participants: this.#participants,
      closers: this.#closers,
      openPipelines: (facts) => this.#openPipelines(facts),
    });
    this.#closers.push(() => guard.watchClosing('onClose()', spider.onClose(this.#outcome.outcome)));
    const opening = Promise.resolve(spider.onOpen());
    const result = await guard.watch(
      'A callback, a middleware or a pipeline',
      opening.then(() => new Engine(parts).run(guard.signals)),
    );
    if (result.failure) throw result.failure.error;
    if (result.finished && stats.requestsScheduled + stats.requestsDropped === 0) {
      logger.warn('There was nothing to crawl. Set startUrls or sitemapUrls, or yield from startRequests().');
    }
    await this.#outcome.settle({ finished: result.finished, leavesPages: leavesPages() });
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
        // These are not sums over pages, and the last totals come after the verdict has set them.
        const { elapsed: _elapsed, outcome: _outcome, problems: _problems, itemsKept: _kept, ...zeroes } = emptyStats();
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

  async #openPipelines(facts: PipelineFacts): Promise<PipelineChain> {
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
