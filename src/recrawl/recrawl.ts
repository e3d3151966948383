import type { Client, Notebook } from '../core/contracts/client.js';
import type { Download, Step, Visit } from '../core/contracts/download.js';
import type { CrawlIdentity } from '../core/contracts/frontier.js';
import type { Logger } from '../core/contracts/logger.js';
import type { PageNames } from '../frontier/page-names.js';
import { itemsOf } from '../run/output-log.js';
import type { LatePage, TryCallback } from '../run/participant.js';
import { RUNS } from '../storage/spaces.js';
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
  /** Of a client that takes shortcuts. */
  notebook?: Notebook;
}

/** The parts that `conditionalRequests` adds to a crawl. */
export interface Recrawl {
  recorder: PageRecorder;
  /** It goes early in the chain, to see the response that the callback will get. */
  readLog: Step;
  /** They go just before the client, behind every rule of politeness. */
  revalidation: Step[];
  aliases: AliasRecords;
  /** Loads a page's record, before its download. */
  lookUp(visit: Visit): Promise<void>;
  /** Gives the download, or `unchanged` for an audited page whose callback yields what its record has. */
  audit(visit: Visit, downloading: Promise<Download>, tryCallback: TryCallback): Promise<Download>;
  /** The items of a page's record, if it has one. */
  itemsOf(visit: Visit): unknown[] | undefined;
  /** The pages that were skipped on an assumption, and that no audit has taken back. For before the crawl is judged. */
  heldPages(): AsyncIterable<LatePage>;
  /** Stores what the next run's audits go by. */
  endRun(): Promise<void>;
  /** To the log, unless `tell` is given. */
  reportBlockers(tell?: (sentence: string) => void): void;
}

export async function openRecrawl(given: RecrawlOptions): Promise<Recrawl> {
  const { store, identity, logger } = given;
  const memories: PageMemories = new WeakMap();
  const options = { ...given, crawl: identity.id, memories };
  const noise = new NoiseMemory(options);
  const held = new HeldPages(options);
  const daily = new DailyAudits(options);
  const audits = new Audits({ ...options, held, daily });
  const redeploys = new Redeploys(options);
  const inference = new Inference({ ...options, noise });
  const checker = new DependencyChecker(given.http, given.params.plainUrl);
  const blockers = new SkipBlockers();
  if ((await store.get<RunNote>(RUNS, 'last'))?.crawl !== identity.id) {
    const value: RunNote = { crawl: identity.id, startedAt: Date.now() };
    await store.write([{ space: RUNS, key: 'last', value }]);
  }
  const recorder = new PageRecorder({ ...options, daily, blockers, noise, isMisled: misledShortcuts(given.notebook) });
  return {
    recorder,
    readLog: readLogStep(memories),
    revalidation: [missingPageStep(options), revalidationStep({ ...options, checker, inference, audits, redeploys })],
    aliases: new AliasRecords(options),
    lookUp: (visit) => recorder.lookUp(visit),
    audit: (visit, downloading, tryCallback) => audits.review(visit, downloading, tryCallback),
    itemsOf(visit): unknown[] | undefined {
      const record = memories.get(visit)?.record;
      return record && itemsOf(record);
    },
    heldPages: () => held.settled(),
    endRun: () => daily.endRun(),
    reportBlockers: (tell = (sentence) => logger.warn(sentence)) => blockers.report(tell),
  };
}
