import type { Client } from '../core/contracts/client.js';
import type { EndHook, Step, Visit } from '../core/contracts/download.js';
import type { CrawlIdentity } from '../core/contracts/frontier.js';
import type { PageNames } from '../frontier/page-names.js';
import { Inference } from './noise/inference.js';
import { type InferenceAuditOptions, InferenceAudits } from './noise/inference-audits.js';
import { InferredPages, type InferredPagesOptions } from './noise/inferred-pages.js';
import { NoiseMemory, type NoiseMemoryOptions } from './noise/noise-memory.js';
import { readLogStep } from './noise/read-log.js';
import { AliasRecords } from './records/aliases.js';
import { blankPageStep } from './records/blank-page-step.js';
import { type GoneOptions, GonePages } from './records/gone.js';
import { itemsOf } from './records/output-log.js';
import type { PageMemories } from './records/page-memory.js';
import { PageRecorder } from './records/page-recorder.js';
import { type PageRecord, RUNS, type RunNote } from './records/records.js';
import { Audits } from './validate/audits.js';
import { DependencyChecker } from './validate/dependency-checker.js';
import { missingPageStep } from './validate/missing-page-step.js';
import { revalidationStep } from './validate/revalidation-step.js';
import { SkipBlockers } from './validate/skip-blockers.js';

export interface RecrawlOptions
  extends Omit<GoneOptions & InferredPagesOptions & NoiseMemoryOptions, 'crawl'>,
    Pick<InferenceAuditOptions, 'runCallback'> {
  identity: CrawlIdentity;
  http: Client;
  names: PageNames;
  auditRate: number;
}

/** The parts that `conditionalRequests` adds to a crawl. */
export interface Recrawl {
  /** They go early in the chain, to see how every request ends. */
  recording: Step[];
  /** They go just before the client, behind every rule of politeness. */
  revalidation: Step[];
  aliases: AliasRecords;
  /** Runs before the crawl is judged. */
  settleInferred: EndHook;
  sweep: EndHook;
  /** The stored items of a page that was found unchanged, unless they are emitted again or counted at the end. */
  unchangedItems(visit: Visit): unknown[];
  /** What was stored of a page when its visit began. */
  recordOf(visit: Visit): PageRecord | undefined;
  /** Whether a page was skipped by inference, which an audit may yet take back. */
  isInferred(visit: Visit): boolean;
  noteCutShort(reason: string): Promise<void>;
  /** To the log, unless `tell` is given. */
  reportBlockers(tell?: (sentence: string) => void): void;
}

export async function openRecrawl(given: RecrawlOptions): Promise<Recrawl> {
  const { store, identity, logger } = given;
  const memories: PageMemories = new WeakMap();
  const options = { ...given, crawl: identity.id, memories };
  const audits = new Audits(options);
  const noise = new NoiseMemory(options);
  const inferred = new InferredPages(options);
  const inferenceAudits = new InferenceAudits({ ...options, noise, inferred });
  const inference = new Inference({ ...options, noise, inferenceAudits });
  const checker = new DependencyChecker(given.http, given.params.plainUrl);
  const gone = new GonePages(options);
  const blockers = new SkipBlockers();
  if ((await store.get<RunNote>(RUNS, 'last'))?.crawl !== identity.id) {
    const value: RunNote = { crawl: identity.id, startedAt: Date.now() };
    await store.write([{ space: RUNS, key: 'last', value }]);
  }
  const recorder = new PageRecorder({ ...options, audits, gone, blockers, noise });
  return {
    recording: [recorder.step, blankPageStep(options), inferenceAudits.step, readLogStep(memories)],
    revalidation: [missingPageStep(options), revalidationStep({ ...options, checker, inference, audits })],
    aliases: new AliasRecords(options),
    settleInferred: inferred.settle,
    sweep: gone.sweep,
    unchangedItems(visit): unknown[] {
      const { record, isInferred } = memories.get(visit) ?? {};
      return record && !isInferred && !given.replayItems ? itemsOf(record) : [];
    },
    recordOf: (visit) => memories.get(visit)?.record,
    isInferred: (visit) => memories.get(visit)?.isInferred === true,
    noteCutShort: (reason) => gone.noteCutShort(reason),
    reportBlockers: (tell = (sentence) => logger.warn(sentence)) => blockers.report(tell),
  };
}
