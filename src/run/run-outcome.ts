import type { StateChange, Store } from '../core/contracts/store.js';
import { Abandoned, messageOf, ReaderLeft, SetupError } from '../core/errors.js';
import { isAccepted, type Outcome, type RunChecks } from '../core/outcome.js';
import { stableDigest } from '../core/stable-digest.js';
import type { Stats } from '../core/stats.js';
import { redact } from '../core/url.js';
import { OUTCOME } from '../storage/spaces.js';
import { Coverage } from './coverage.js';
import { type Baseline, isUnconfirmedDrop, judgeRun, limitReached, type Verdict } from './judge.js';
import type { PageLedger } from './page-ledger.js';
import type { EndedRun, RunParticipant } from './participant.js';

export interface OutcomeSettings {
  runChecks: RunChecks | boolean;
  maxRequests?: number;
  maxRequestsPerSite?: number;
  maxDepth?: number;
  allowedDomains?: readonly string[];
  includeUrls?: readonly (string | RegExp)[];
  excludeUrls?: readonly (string | RegExp)[];
  skipSeen: boolean;
  itemKey?: string | readonly string[];
}

/** What the parts of an open crawl know that bears on its outcome. */
export interface RunSources {
  /** Undefined for a crawl that keeps nothing, and for a development run. */
  ledger: PageLedger | undefined;
  /** Given for a crawl that another process may take up. */
  store: Store | undefined;
  /** An older release began the crawl, and told the ledger nothing. */
  isInherited: boolean;
  startDigest(): Promise<string | undefined>;
  isInScope(url: string): boolean;
  /** The baselines that an older release stored, whose shape began with a digest of the spider and its start. */
  formerBaselines(): Promise<Baseline[]>;
  describeGaps(coverage: Coverage): Promise<(string | undefined)[]>;
  spiderVersion(): string;
  mendSubject?: string;
}

/** The rows that a resumed crawl had stored are lost, so it can only be given up. */
export class RowsLost extends SetupError {}

/** Takes a run from its judgement to its end. In between, only an error changes the outcome. */
export class RunOutcome {
  readonly #settings: OutcomeSettings;
  readonly #stats: Stats;
  #crawl = '';
  #sources: RunSources | undefined;
  #judged: { coverage: Coverage; baseline: Baseline } | undefined;
  #isFinished = false;
  #isFollower = false;

  constructor(settings: OutcomeSettings, stats: Stats) {
    this.#settings = settings;
    this.#stats = stats;
  }

  get run(): EndedRun {
    const stats = this.#stats;
    const { outcome = 'failed', problems } = stats;
    const lostQueries = this.#judged?.coverage.lostQueries;
    return {
      crawl: this.#crawl,
      outcome,
      problems,
      stats,
      isFinished: this.#isFinished,
      isFollower: this.#isFollower,
      lostQueries,
    };
  }

  get outcome(): Outcome {
    return this.run.outcome;
  }

  /** Set once this process has accepted the run. */
  get coverage(): Coverage | undefined {
    return isAccepted(this.outcome) ? this.#judged?.coverage : undefined;
  }

  open(crawl: string, sources: RunSources): void {
    this.#crawl = crawl;
    this.#sources = sources;
  }

  /** For the one process that ends the crawl, once the queue has run dry. */
  async judge(): Promise<void> {
    const { runChecks, maxDepth, allowedDomains, includeUrls, excludeUrls, skipSeen } = this.#settings;
    const { ledger, isInherited, isInScope, startDigest, spiderVersion, formerBaselines } = this.#sources as RunSources;
    const stats = this.#stats;
    const reached = limitReached(stats, this.#settings.maxRequests);
    const maxRequests = reached ?? this.#settings.maxRequests;
    const checks = runChecks === true ? {} : runChecks;
    if (!ledger) return this.#set(judgeRun({ stats, checks, maxRequests }));

    const [start, bounds] = [await startDigest(), [maxRequests, maxDepth, allowedDomains, includeUrls, excludeUrls]];
    const siteLimit = this.#settings.maxRequestsPerSite ?? [];
    const shape = stableDigest([start, skipSeen, ...bounds].concat(siteLimit));
    const former = ledger.baselines.length === 0 ? await formerBaselines() : [];
    const formerShape = former.length > 0 && stableDigest([stableDigest([spiderVersion(), start]), ...bounds]);
    const baselines = skipSeen ? [] : [...ledger.baselines, ...former];
    const baseline = baselines.find((one) => one.shape === shape || one.shape === formerShape);
    const coverage = await Coverage.of(ledger, {
      crawl: this.#crawl,
      limits: [maxRequests, maxDepth].concat(siteLimit).join(),
      idRecipe: stableDigest([spiderVersion(), String(this.#settings.itemKey)]).slice(0, 6),
      isLimited: stats.requestsTooDeep + stats.requestsPastSiteLimit > 0 || reached !== undefined,
      isBlind: isInherited || (await ledger.hasUnseenVisits()),
      isUnconfirmedDrop: isUnconfirmedDrop((baseline ?? baselines[0])?.items ?? 0, stats.itemsFound, checks || {}),
      isForced: !checks,
      allowsRemoval: !skipSeen,
      isInScope,
    });
    const found = { shape, spiderVersion: spiderVersion(), items: stats.itemsFound, fields: { ...stats.fields } };
    this.#judged = { coverage, baseline: found };
    const verdict = judgeRun({
      stats,
      checks,
      maxRequests,
      baseline,
      isEdited: baseline?.shape === shape && baseline.spiderVersion !== found.spiderVersion,
      coverage,
      gaps: await this.#sources?.describeGaps(coverage),
      mendSubject: this.#sources?.mendSubject,
    });
    this.#set(verdict, isAccepted(verdict.outcome) ? coverage.kept.unread + coverage.kept.unconfirmed : 0);
  }

  /** Called once the engine has returned. `leavesPages` says that it has put some aside for a later run. */
  async settle({ finished, leavesPages }: { finished: boolean; leavesPages: boolean }): Promise<void> {
    if (!finished) return this.#set({ outcome: 'stopped', problems: ['The run was stopped before its end.'] });
    this.#isFinished = !leavesPages;
    if (this.#stats.outcome !== undefined) return;
    // The worker that ended the crawl has moved the ledger on by now, so its verdict is taken as it is.
    const verdict = await this.#sources?.store?.get<SharedVerdict>(OUTCOME, 'verdict');
    this.#isFollower = verdict?.crawl === this.#crawl;
    if (verdict && this.#isFollower) this.#set(verdict, verdict.itemsKept);
    else this.fail(new Error('the worker that ended the crawl left no verdict'));
  }

  fail(error: unknown): void {
    const outcome = error instanceof ReaderLeft || error instanceof Abandoned ? 'stopped' : 'failed';
    this.#isFinished = error instanceof RowsLost;
    this.#set({ outcome, problems: [`The run could not go on: ${redact(messageOf(error)).replace(/\.?$/, '.')}`] });
  }

  /** Called once the pipelines have closed. The ledger moves last, so that it is never ahead of what is published. */
  async end(participants: readonly RunParticipant[]): Promise<void> {
    for (const participant of participants) await participant.endRun?.(this.run, this.coverage);
    const { ledger, store } = this.#sources ?? {};
    const { crawl, outcome, problems, stats } = this.run;
    const value: SharedVerdict = { crawl, outcome, problems, itemsKept: stats.itemsKept };
    const verdict: StateChange[] = store && this.#judged ? [{ space: OUTCOME, key: 'verdict', value }] : [];
    if (this.#judged && this.coverage) await ledger?.accept(this.coverage.nextLedger(), this.#judged.baseline, verdict);
    else await store?.write(verdict);
  }

  #set({ outcome, problems }: Verdict, itemsKept = 0): void {
    Object.assign(this.#stats, { outcome, problems, itemsKept });
  }
}

interface SharedVerdict extends Verdict {
  crawl: string;
  itemsKept: number;
}
