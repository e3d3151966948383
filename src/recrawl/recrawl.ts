import type { Client } from '../core/contracts/client.js';
import type { EndHook, Step, Visit } from '../core/contracts/download.js';
import type { CrawlIdentity } from '../core/contracts/frontier.js';
import type { NameOfCallback } from '../core/portable.js';
import type { PageNames } from '../frontier/page-names.js';
import { AliasRecords } from './history/aliases.js';
import { blankPageStep } from './history/blank-page-step.js';
import { type GoneOptions, GonePages } from './history/gone.js';
import { itemsOf } from './history/output-log.js';
import type { PageMemories } from './history/page-memory.js';
import { PageRecorder } from './history/page-recorder.js';
import { type PageRecord, RUNS, type RunNote } from './history/records.js';
import { Audits } from './validate/audits.js';
import { revalidationStep } from './validate/revalidation-step.js';
import { SkipBlockers } from './validate/skip-blockers.js';

export interface RecrawlOptions extends Omit<GoneOptions, 'crawl'> {
  identity: CrawlIdentity;
  http: Client;
  spiderShape: string;
  nameOf: NameOfCallback;
  names: PageNames;
  maxAge: number;
  auditRate: number;
  replayItems: boolean;
}

/** The parts that `conditionalRequests` adds to a crawl. */
export interface Recrawl {
  /** Goes early in the chain, to see how every request ends. */
  recording: Step;
  /** Goes just before the client, behind every rule of politeness. */
  revalidation: Step;
  aliases: AliasRecords;
  sweep: EndHook;
  /** The stored items of a page that was found unchanged, unless `replayItems` emits them. */
  unchangedItems(visit: Visit): unknown[];
  /** What was stored of a page when its visit began. */
  recordOf(visit: Visit): PageRecord | undefined;
  noteCutShort(reason: string): Promise<void>;
  /** To the log, unless `tell` is given. */
  reportBlockers(tell?: (sentence: string) => void): void;
}

export async function openRecrawl(given: RecrawlOptions): Promise<Recrawl> {
  const { store, identity, logger } = given;
  const memories: PageMemories = new WeakMap();
  const options = { ...given, crawl: identity.id, memories };
  const audits = new Audits(options);
  const gone = new GonePages(options);
  const blockers = new SkipBlockers();
  if ((await store.get<RunNote>(RUNS, 'last'))?.crawl !== identity.id) {
    const value: RunNote = { crawl: identity.id, startedAt: Date.now() };
    await store.write([{ space: RUNS, key: 'last', value }]);
  }
  const recorder = new PageRecorder({ ...options, audits, gone, blockers });
  const blankPages = blankPageStep(options);
  return {
    recording: (visit, next) => recorder.step(visit, () => blankPages(visit, next)),
    revalidation: revalidationStep({ ...options, audits }),
    aliases: new AliasRecords(options),
    sweep: gone.sweep,
    unchangedItems(visit): unknown[] {
      const record = given.replayItems ? undefined : memories.get(visit)?.record;
      return record ? itemsOf(record) : [];
    },
    recordOf: (visit) => memories.get(visit)?.record,
    noteCutShort: (reason) => gone.noteCutShort(reason),
    reportBlockers: (tell = (sentence) => logger.warn(sentence)) => blockers.report(tell),
  };
}
