import { randomUUID } from 'node:crypto';
import type { Visit } from '../../core/contracts/download.js';
import type { StateChange, Store } from '../../core/contracts/store.js';
import type { IgnoredParams } from '../../core/ignored-params.js';
import type { NameOfCallback, RequestData } from '../../core/portable.js';
import { requestData, requestFromData } from '../../core/portable.js';
import type { Request } from '../../core/request.js';
import type { HttpResponse } from '../../core/response.js';
import { stableDigest } from '../../core/stable-digest.js';
import { redact } from '../../core/url.js';
import type { Coverage } from '../../run/coverage.js';
import { itemsOf, type OutputLog } from '../../run/output-log.js';
import type { PageResult } from '../../run/page-result.js';
import type { LatePage, RunParticipant } from '../../run/participant.js';
import { NOISE, PAGES, SKIPPED, VISITS } from '../../storage/spaces.js';
import { extended } from '../../util/extended.js';
import type { DailyAudits } from '../audit/daily-audits.js';
import { describeRender } from '../noise/known-render.js';
import type { NoiseMemory } from '../noise/noise-memory.js';
import { noProof, proofOf } from '../validate/proof.js';
import type { SkipBlockers } from '../validate/skip-blockers.js';
import { Closures } from './closures.js';
import type { PageMemories, PageMemory } from './page-memory.js';
import type { GoneDetails, PageRecord, SkippedPages, VisitNote } from './records.js';
import { restoredRecord, storedRecord } from './stored-form.js';

export interface RecorderOptions {
  store: Store;
  crawl: string;
  /** A digest of the spider's source, its version and its client's options. */
  spiderShape: string;
  nameOf: NameOfCallback;
  params: IgnoredParams;
  memories: PageMemories;
  noise: NoiseMemory;
  daily: DailyAudits;
  /** Whether the shortcut that made a record has been found wrong since. */
  isMisled(record: PageRecord): boolean | Promise<boolean>;
  blockers: SkipBlockers;
  /** Another process may take the crawl up, so nothing may wait in memory. */
  isHandedOver: boolean;
}

const SKIPPED_PAGES_IN_A_VALUE = 500;

const WHY_GONE: Record<string, string> = {
  status: 'the server says that it is gone',
  callback: 'its callback threw PageGone',
  unreached: 'no link leads to it any more',
};

/** Loads a page's record before its download, and decides from its result what is stored in its place. */
export class PageRecorder implements RunParticipant {
  readonly #options: RecorderOptions;
  readonly #closures = new Closures();
  readonly #skipped: SkippedPages['pages'] = [];

  constructor(options: RecorderOptions) {
    this.#options = options;
  }

  async lookUp(visit: Visit): Promise<void> {
    const { store, memories, daily, isMisled } = this.#options;
    const { request } = visit;
    if (request.lineage.role === 'sitemap') return;
    const record = restoredRecord(await store.get(PAGES, visit.key));
    const shape = this.#shapeOf(request, request.url);
    const isSameShape = record?.shape === shape || this.#isRespelt(request, record);
    const isDisproved = (await daily.meet(visit, record?.fetchedAt)) || (record && (await isMisled(record)));
    memories.set(visit, { record, shape, isSameShape, isDisproved });
  }

  /** The items of a gone page's record, if it has one. After a temporary redirect, the run's end says if it is gone. */
  goneItemsOf(visit: Visit): unknown[] | undefined {
    const record = this.#options.memories.get(visit)?.record;
    return record && !visit.isTemporaryRedirect ? itemsOf(record) : undefined;
  }

  async commitPage(result: PageResult): Promise<StateChange[]> {
    const { kind, visit, page } = result;
    if (!visit) return kind === 'gone' ? this.#forget(result, await this.#options.store.get(PAGES, page.key)) : [];
    const memory = this.#options.memories.get(visit);
    if (!memory || (kind === 'failed' && result.isProvisional)) return [];
    const changes = await this.#changesFor(result, visit, memory);
    return memory.aliasChanges?.concat(changes) ?? changes;
  }

  /** The write for the skipped pages that are not stored yet. One for each page would weigh on a re-crawl. */
  takeSkipped(): StateChange[] {
    const value: SkippedPages = { crawl: this.#options.crawl, pages: this.#skipped.splice(0) };
    return value.pages.length > 0 ? [{ space: SKIPPED, key: randomUUID(), value }] : [];
  }

  /** The stored pages that `coverage` says are gone, and that an accepted run has not reached or was sent away from. */
  async *gonePages(coverage: Coverage): AsyncGenerator<LatePage> {
    const { store, crawl } = this.#options;
    // Every record has a note, so the notes alone show what this crawl missed.
    for await (const keys of store.keys(VISITS)) {
      for (const key of keys.filter((page) => !coverage.hasVisited(page) || coverage.of(page).state === 'gone')) {
        const note = await store.get(VISITS, key);
        const reason = note?.crawl === crawl || coverage.hasVisited(key) ? note?.mayBeGone : 'unreached';
        if (!reason) continue;
        const record = await store.get(PAGES, key);
        if (!record) await store.write([VISITS, NOISE].map((space) => ({ space, key, value: undefined })));
        else if (coverage.of(key).state === 'gone') {
          yield {
            key,
            request: requestFromData(record.request),
            found: { kind: 'gone', reason, items: itemsOf(record) },
          };
        }
      }
    }
  }

  #changesFor(result: PageResult, visit: Visit, memory: PageMemory): StateChange[] | Promise<StateChange[]> {
    const { kind, response, reason } = result;
    const { record, shape, reads, knownMissing, audited, isInferred } = memory;
    if (kind === 'duplicate' || (kind === 'unchanged' && !response))
      return [this.#note(result, { finding: 'seen before' })];
    if (kind === 'refused') return [this.#note(result, { finding: 'refused', reason })];
    if (kind === 'unchanged') {
      visit.count('changes.unchanged');
      if (audited) return this.#renew(result, visit, memory, audited);
      this.#options.daily.noteRecord(visit, (record as PageRecord).fetchedAt);
      if (isInferred || result.isProvisional || this.#options.isHandedOver)
        return [this.#note(result, { finding: 'unchanged', ...(isInferred && { inferred: true }) })];
      const count = this.#skipped.push([visit.key, redact(visit.request.url)]);
      return count >= SKIPPED_PAGES_IN_A_VALUE ? this.takeSkipped() : [];
    }
    if (kind === 'gone' && record && visit.isTemporaryRedirect) {
      const mayBeGone = reason as GoneDetails['reason'];
      const note = this.#note(result, { finding: 'missing', reason: 'it redirects to a page that is gone', mayBeGone });
      return [note, { space: PAGES, key: visit.key, value: { ...record, proof: noProof('it was gone last time') } }];
    }
    if (kind === 'gone') {
      const missing = reason === 'status' && reads?.hasReadNothing ? { shape, at: Date.now() } : knownMissing;
      if (record) return this.#forget(result, record, missing);
      return missing ? [this.#note(result, { finding: 'missing', missing })] : [];
    }
    if (kind === 'read' && result.isDelivered) return this.#record(result, visit, memory);
    // The old outputs still tell what changed, but the page must be fetched in full next time.
    const stale = record
      ? [{ space: PAGES, key: visit.key, value: { ...record, proof: noProof('it failed last time') } }]
      : [];
    const why = reason ?? 'one of its items failed in a pipeline or against itemSchema';
    return [this.#note(result, { finding: 'failed', reason: why }), ...stale];
  }

  async #record(result: PageResult, visit: Visit, memory: PageMemory): Promise<StateChange[]> {
    const { blockers, crawl } = this.#options;
    const [log, response] = [result.outputs as OutputLog, result.response as HttpResponse];
    const old = memory.record;
    this.#closures.note(log.unstorable, memory.shape, response);
    const finding = !old ? 'new' : log.isSameAs(old) ? 'unchanged' : 'changed';
    const problem = log.problem ?? visit.unskippable;
    const proof = problem
      ? noProof(problem, { cause: log.problem ? 'The callback' : '' })
      : proofOf(visit.options, response);
    const record: PageRecord = {
      request: this.#describe(visit.request),
      shape: memory.shape,
      crawl,
      fetchedAt: Date.now(),
      proof,
      outputs: log.outputs,
      outputDigest: log.digest,
      text: result.facts?.text,
      matches: result.facts?.matches,
      answers: result.facts?.answers,
    };
    const stored = await this.#store(visit, memory, response, record, finding === 'unchanged');
    visit.count(`changes.${finding}`);
    const linksOnly = (finding === 'changed' && old && log.hasSameItemsAs(old)) || undefined;
    const told = (await this.#newsOfEarlierVisit(visit, memory)) ?? { finding, linksOnly, reason: memory.reason };
    if (proof.kind === 'none') blockers.addDoubts(proof.doubts);
    if (finding === 'unchanged' && memory.difference) blockers.addNeedlessRender(memory.difference, itemsOf(record));
    const note = this.#note(result, { ...told, rendered: response.rendered });
    return [...stored, note];
  }

  /** A page that has passed an audit keeps its outputs, and the name that data sets know them by. Its proof is new. */
  async #renew(result: PageResult, visit: Visit, memory: PageMemory, response: HttpResponse): Promise<StateChange[]> {
    const old = memory.record as PageRecord;
    const fetchedAt = Date.now();
    const record = { ...old, fetchedAt, readAt: old.readAt ?? old.fetchedAt, proof: proofOf(visit.options, response) };
    const how = { rendered: response.rendered, reason: memory.reason, inferred: memory.isInferred };
    return [
      ...(await this.#store(visit, memory, response, record, true)),
      this.#note(result, { finding: 'unchanged', ...how }),
    ];
  }

  /** The writes for a page's new record, and for what its render teaches of noise. */
  async #store(
    visit: Visit,
    memory: PageMemory,
    response: HttpResponse,
    record: PageRecord,
    isSameOutput: boolean,
  ): Promise<StateChange[]> {
    const { daily, noise } = this.#options;
    const { proof, outputs, fetchedAt } = record;
    daily.noteRecord(visit, fetchedAt);
    if (proof.kind !== 'rendered' || !memory.reads)
      return [{ space: PAGES, key: visit.key, value: storedRecord(record) }];
    const render = describeRender(response, proof.dependencies, memory.reads, outputs);
    const { known, nextMoment } = render;
    const value = storedRecord({
      ...record,
      proof: { ...proof, waves: known.waves, ...(nextMoment && { nextMoment }) },
    });
    return [
      { space: PAGES, key: visit.key, value },
      ...(await noise.learn(visit, memory, { render, record, isSameOutput })),
    ];
  }

  /** The record stays until `onGone` and its items have gone well, so that a failure is told again next run. */
  #forget(result: PageResult, record: PageRecord | undefined, missing?: VisitNote['missing']): StateChange[] {
    const { key } = result.page;
    const kept = result.isDelivered ? undefined : record && { ...record, proof: noProof('it was gone last time') };
    return [
      this.#note(result, { finding: 'gone', reason: WHY_GONE[result.reason as string], missing }),
      { space: NOISE, key, value: undefined },
      { space: PAGES, key, value: kept },
    ];
  }

  /** A page that a crawl reads twice is compared with its first reading, which must not hide what that one found. */
  async #newsOfEarlierVisit(
    visit: Visit,
    { record }: PageMemory,
  ): Promise<Omit<VisitNote, 'crawl' | 'url'> | undefined> {
    const { store, crawl } = this.#options;
    if (record?.crawl !== crawl) return undefined;
    const { finding, linksOnly, reason } = (await store.get(VISITS, visit.key)) ?? {};
    return finding === 'new' || finding === 'changed' ? { finding, linksOnly, reason } : undefined;
  }

  #note({ page }: PageResult, finding: Omit<VisitNote, 'crawl' | 'url'>): StateChange {
    const reason = finding.reason && redact(finding.reason);
    const value: VisitNote = extended(finding, { crawl: this.#options.crawl, url: redact(page.request.url), reason });
    return { space: VISITS, key: page.key, value };
  }

  #shapeOf(request: Request, url: string): string {
    const { method, body, callback = 'parse', meta, headers, actions, session, render } = request;
    const { spiderShape, nameOf } = this.#options;
    const reader = nameOf(callback) ?? callback;
    const makers = this.#closures.makersOf(request);
    return stableDigest([spiderShape, url, method, body, reader, meta, headers, actions, session, render, makers]);
  }

  /** Whether a record's request differed from this one only in ignored parameters. */
  #isRespelt(request: Request, record: PageRecord | undefined): boolean {
    const { plainUrl } = this.#options.params;
    if (!record || plainUrl(record.request.url) !== plainUrl(request.url)) return false;
    return record.shape === this.#shapeOf(request, record.request.url);
  }

  /** Enough of the request to hand to `onGone`. */
  #describe(request: Request): RequestData {
    const data = requestData(request, this.#options.nameOf);
    const { url, method, session, key } = request;
    return { ...('problem' in data ? { url, method, session, key } : data), lineage: { depth: request.depth } };
  }
}
