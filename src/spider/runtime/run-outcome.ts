import type { EndHook } from '../../core/contracts/download.js';
import type { CrawlEnd } from '../../core/contracts/items.js';
import type { EndedRun, OutcomeListener } from '../../core/contracts/outcome.js';
import type { OpenStore, StateChange, Store } from '../../core/contracts/store.js';
import { Abandoned, messageOf, ReaderLeft } from '../../core/errors.js';
import { type Baseline, isAccepted, judgeRun, type Outcome, type Verdict } from '../../core/outcome.js';
import { stableDigest } from '../../core/stable-digest.js';
import type { Stats } from '../../core/stats.js';
import { redact } from '../../core/url.js';
import type { EngineResult } from '../../engine/engine.js';
import type { SpiderSettings } from '../settings.js';

const SPACE = 'outcome';

/** What the parts of an open crawl know that bears on its outcome. */
export interface RunSources {
  crawl: string;
  openStore: OpenStore;
  /** A baseline alone is no reason to create a state folder. */
  keepsState: boolean;
  /** Given for a crawl that can be resumed. */
  countPostponed?(): Promise<number>;
  /** A digest of the spider's code and start requests. */
  shape(): Promise<string>;
  /** One for each export: the baseline that is stored with it, if any. */
  exportBaselines(): (Baseline | undefined)[];
}

/** Takes a run from its judgement to the transaction that records it. In between, only an error or a stop changes it. */
export class RunOutcome {
  readonly #settings: SpiderSettings;
  readonly #stats: Stats;
  readonly #listeners: OutcomeListener[] = [];
  #sources: RunSources | undefined;
  #baseline: Baseline | undefined;
  #isFinished = false;
  /** Another worker ended the shared crawl, and has recorded it. */
  #follows = false;

  constructor(settings: SpiderSettings, stats: Stats) {
    this.#settings = settings;
    this.#stats = stats;
  }

  get outcome(): Outcome {
    return this.#stats.outcome ?? 'failed';
  }

  /** What the pipelines close with. */
  get end(): CrawlEnd {
    return { outcome: this.outcome, finished: this.#isFinished, baseline: this.#baseline };
  }

  open(sources: RunSources): void {
    this.#sources = sources;
  }

  listen(listener: OutcomeListener): void {
    this.#listeners.push(listener);
  }

  /** The crawl's closing work: the judgement, and then the hooks that are for accepted runs only. */
  endHook(ifAccepted: readonly EndHook[]): EndHook {
    return async (commit) => {
      await this.#judge();
      for (const hook of isAccepted(this.outcome) ? ifAccepted : []) await hook(commit);
    };
  }

  /** Called once the engine has returned. Throws the error that ended it, if any. */
  async settle({ finished, failure }: EngineResult): Promise<void> {
    if (failure) throw failure.error;
    if (!finished) return this.#set(judgeRun({ stats: this.#stats, finished, checks: false }));
    if (this.#stats.outcome === undefined) await this.#follow();
    this.#isFinished = this.#stats.pagesGivenUp === 0;
  }

  fail(error: unknown): void {
    const outcome = error instanceof ReaderLeft || error instanceof Abandoned ? 'stopped' : 'failed';
    this.#isFinished = false;
    this.#set({ outcome, problems: [`The run could not go on: ${redact(messageOf(error)).replace(/\.?$/, '.')}`] });
  }

  /** Called once the pipelines have closed, so that the baseline never moves past what is published. */
  async record(): Promise<void> {
    if (!this.#sources || this.#follows) return;
    const { crawl } = this.#sources;
    const run: EndedRun = { crawl, outcome: this.outcome, problems: this.#stats.problems, stats: this.#stats };
    const changes: StateChange[] = [];
    if (this.#baseline && isAccepted(run.outcome))
      changes.push({ space: SPACE, key: 'baseline', value: this.#baseline });
    if (this.#settings.redisUrl && this.#isFinished) {
      const value: SharedVerdict = { crawl, outcome: run.outcome, problems: run.problems, baseline: this.#baseline };
      changes.push({ space: SPACE, key: 'verdict', value });
    }
    const theirs = await Promise.all(this.#listeners.map((listener) => listener.changesFor?.(run) ?? []));
    await (await this.#store())?.write(changes.concat(...theirs));
    for (const listener of this.#listeners) await listener.recorded?.(run);
  }

  async #judge(): Promise<void> {
    const { runChecks, maxRequests } = this.#settings;
    const checks = runChecks === true ? {} : runChecks;
    const stats = this.#stats;
    stats.pagesGivenUp = (await this.#sources?.countPostponed?.()) ?? stats.pagesGivenUp;
    const store = await this.#store();
    const shape = await this.#shape(store);
    const last = shape === undefined ? undefined : await this.#lastAccepted(store);
    const baseline = last?.shape === shape ? last : undefined;
    this.#set(judgeRun({ stats, finished: true, checks, maxRequests, baseline }));
    if (shape) this.#baseline = { at: Date.now(), shape, items: stats.itemsFound, fields: { ...stats.fields } };
  }

  /** Undefined when the run's items are not the whole data set, or there is nowhere to keep a baseline. */
  async #shape(store: Store | undefined): Promise<string | undefined> {
    const { skipSeen, developmentMode, maxRequests, maxDepth, allowedDomains, includeUrls, excludeUrls } =
      this.#settings;
    if (skipSeen || developmentMode || !(store || this.#sources?.exportBaselines().length)) return undefined;
    return stableDigest([
      await this.#sources?.shape(),
      maxRequests,
      maxDepth,
      allowedDomains,
      includeUrls,
      excludeUrls,
    ]);
  }

  async #lastAccepted(store: Store | undefined): Promise<Baseline | undefined> {
    const stored = [await store?.get<Baseline>(SPACE, 'baseline'), ...(this.#sources?.exportBaselines() ?? [])];
    return stored.filter((baseline) => baseline !== undefined).sort((a, b) => b.at - a.at)[0];
  }

  /** The worker that ended the crawl has moved the baseline by now, so its verdict is taken as it is. */
  async #follow(): Promise<void> {
    const store = await this.#store();
    const verdict = await store?.get<SharedVerdict>(SPACE, 'verdict');
    this.#follows = true;
    if (!verdict || verdict.crawl !== this.#sources?.crawl) return this.#judge();
    this.#baseline = verdict.baseline;
    this.#set(verdict);
  }

  async #store(): Promise<Store | undefined> {
    const keepsState = this.#sources?.keepsState || this.#listeners.some((listener) => listener.changesFor);
    return keepsState ? this.#sources?.openStore() : undefined;
  }

  #set({ outcome, problems }: Verdict): void {
    Object.assign(this.#stats, { outcome, problems });
  }
}

interface SharedVerdict extends Verdict {
  crawl: string;
  baseline: Baseline | undefined;
}
