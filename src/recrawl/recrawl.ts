import type { Client, Notebook } from '../core/contracts/client.js';
import type { Step } from '../core/contracts/download.js';
import type { CrawlIdentity } from '../core/contracts/frontier.js';
import type { Logger } from '../core/contracts/logger.js';
import type { PageNames } from '../frontier/page-names.js';
import { RUNS, SKIPPED } from '../storage/spaces.js';
import { Audits } from './audit/audits.js';
import { DailyAudits } from './audit/daily-audits.js';
import { HeldPages, type HeldPagesOptions } from './audit/held-pages.js';
import { Redeploys } from './audit/redeploys.js';
import { Inference } from './noise/inference.js';
import { NoiseMemory, type NoiseMemoryOptions } from './noise/noise-memory.js';
import { readLogStep } from './noise/read-log.js';
import { misledShortcuts } from './notebook.js';
import { AliasRecords } from './records/aliases.js';
import type { PageMemories } from './records/page-memory.js';
import { PageRecorder } from './records/page-recorder.js';
import type { RunNote } from './records/records.js';
import { DependencyChecker } from './validate/dependency-checker.js';
import { missingPageStep } from './validate/missing-page-step.js';
import { revalidationStep } from './validate/revalidation-step.js';
import { SkipBlockers } from './validate/skip-blockers.js';

export interface RecrawlOptions extends Omit<HeldPagesOptions & NoiseMemoryOptions, 'crawl'> {
  logger: Logger;
  identity: CrawlIdentity;
  http: Client;
  names: PageNames;
  auditRate: number;
  isHandedOver: boolean;
  /** Of a client that takes shortcuts. */
  notebook?: Notebook;
}

/** The parts that `conditionalRequests` adds to a crawl. */
export class Recrawl {
  readonly recorder: PageRecorder;
  readonly aliases: AliasRecords;
  readonly audits: Audits;
  readonly daily: DailyAudits;
  readonly held: HeldPages;
  readonly blockers = new SkipBlockers();
  /** It goes early in the chain, to see the response that the callback will get. */
  readonly readLog: Step;
  /** They go just before the client, behind every rule of politeness. */
  readonly revalidation: Step[];
  readonly #options: RecrawlOptions;

  constructor(given: RecrawlOptions) {
    const memories: PageMemories = new WeakMap();
    const options = { ...given, crawl: given.identity.id, memories };
    const noise = new NoiseMemory(options);
    this.#options = given;
    this.held = new HeldPages(options);
    this.daily = new DailyAudits(options);
    const { held, daily, blockers } = this;
    this.audits = new Audits({ ...options, held, daily });
    this.recorder = new PageRecorder({ ...options, daily, blockers, noise, isMisled: misledShortcuts(given.notebook) });
    this.aliases = new AliasRecords(options);
    this.readLog = readLogStep(memories);
    const checks = {
      audits: this.audits,
      checker: new DependencyChecker(given.http, given.params.plainUrl),
      inference: new Inference({ ...options, noise }),
      redeploys: new Redeploys(options),
    };
    this.revalidation = [missingPageStep(options), revalidationStep({ ...options, ...checks })];
  }

  /** Notes the crawl as the latest, which `reprise changes` reports on. */
  async open(): Promise<this> {
    const { store, identity } = this.#options;
    const value: RunNote = { crawl: identity.id, startedAt: Date.now() };
    if ((await store.get<RunNote>(RUNS, 'last'))?.crawl === identity.id) return this;
    for await (const keys of store.keys(SKIPPED))
      await store.write(keys.map((key) => ({ space: SKIPPED, key, value: undefined })));
    await store.write([{ space: RUNS, key: 'last', value }]);
    return this;
  }

  /** Stores what has waited in memory. */
  async close(): Promise<void> {
    await this.#options.store.write(this.recorder.takeSkipped());
    await this.daily.endRun();
  }
}
