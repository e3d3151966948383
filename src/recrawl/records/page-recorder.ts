import type { Download, PageOutcome, PageWork, Step, Visit } from '../../core/contracts/download.js';
import type { Store } from '../../core/contracts/store.js';
import type { IgnoredParams } from '../../core/ignored-params.js';
import { type NameOfCallback, type RequestData, requestData } from '../../core/portable.js';
import type { Request } from '../../core/request.js';
import { failureOf, type HttpResponse } from '../../core/response.js';
import { isMissing } from '../../core/response-status.js';
import { stableDigest } from '../../core/stable-digest.js';
import { redact } from '../../core/url.js';
import { describeRender } from '../noise/known-render.js';
import type { NoiseMemory } from '../noise/noise-memory.js';
import type { Audits } from '../validate/audits.js';
import { noProof, proofOf } from '../validate/proof.js';
import type { SkipBlockers } from '../validate/skip-blockers.js';
import { Closures } from './closures.js';
import type { GonePages } from './gone.js';
import { itemsOf, linksOf, OutputLog } from './output-log.js';
import type { PageMemories, PageMemory } from './page-memory.js';
import { PAGES, type PageRecord, VISITS, type VisitNote } from './records.js';

export interface RecorderOptions {
  store: Store;
  crawl: string;
  /** A digest of the spider's source, its version and its client's options. */
  spiderShape: string;
  nameOf: NameOfCallback;
  params: IgnoredParams;
  memories: PageMemories;
  noise: NoiseMemory;
  gone: GonePages;
  audits: Audits;
  blockers: SkipBlockers;
}

interface Turn {
  visit: Visit;
  memory: PageMemory;
  work: PageWork;
  log: OutputLog;
}

/** Loads a page's record before its download, and decides after its callback what is stored in its place. */
export class PageRecorder {
  readonly #options: RecorderOptions;
  readonly #closures = new Closures();

  constructor(options: RecorderOptions) {
    this.#options = options;
  }

  readonly step: Step = async (visit, next) => {
    const { store, memories, nameOf, params } = this.#options;
    const { request } = visit;
    if (request.lineage.role === 'sitemap') return next();
    const record = await store.get<PageRecord>(PAGES, visit.key);
    const shape = this.#shapeOf(request, request.url);
    const memory = { record, shape, isSameShape: record?.shape === shape || this.#isRespelt(request, record) };
    memories.set(visit, memory);
    const download = await next();
    const onUnstorable = download.kind === 'response' ? this.#closures.madeBy(shape, download.response) : undefined;
    const log = new OutputLog({ nameOf, params, url: request.url, onUnstorable });
    visit.hooks.push({
      yielded: (output) => log.add(output),
      rescheduled: (key) => log.otherLinks.push(key),
      finishing: (outcome, work) => this.#finish({ visit, memory, work, log }, outcome, download),
    });
    return download;
  };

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

  async #finish(turn: Turn, outcome: PageOutcome, download: Download): Promise<void> {
    const { memory, work } = turn;
    if (download.kind === 'unchanged') {
      if (download.response) work.count('changes.unchanged');
      const { isInferred: inferred, reads, reason } = memory;
      // One that was rendered all the same has passed an audit.
      const how = reads ? { rendered: true, reason, inferred: true } : inferred && { inferred };
      this.#note(turn, { finding: download.response ? 'unchanged' : 'seen before', ...how });
    } else if (download.kind === 'refused') {
      await this.#noteUnread(turn, { finding: 'refused', reason: download.reason });
    } else if (download.kind === 'response') {
      const { response } = download;
      if (outcome === 'parsed') return this.#finishParsed(turn, response);
      if (outcome !== 'gone' && !isMissing(response)) return this.#finishFailed(turn, response, outcome === 'threw');
      await this.#finishGone(turn, isMissing(response) ? 'status' : 'callback');
    }
  }

  async #finishGone(turn: Turn, reason: 'status' | 'callback'): Promise<void> {
    const { visit, memory, work } = turn;
    const { record, shape, reads, knownMissing } = memory;
    const missing = reason === 'status' && reads?.hasReadNothing ? { shape, at: Date.now() } : knownMissing;
    const page = { key: visit.key, request: visit.request, missing };
    if (record) await this.#options.gone.report(work, { ...page, record }, reason);
    else if (missing) this.#note(turn, { finding: 'missing', missing });
  }

  async #finishParsed(turn: Turn, response: HttpResponse): Promise<void> {
    const { visit, memory, work, log } = turn;
    const { audits, blockers, gone, noise, params } = this.#options;
    const old = memory.record;
    if (!(await work.flush()))
      return this.#keepStale(turn, 'one of its items failed in a pipeline or against itemSchema');
    const finding = !old ? 'new' : log.isSameAs(old) ? 'unchanged' : 'changed';
    const proof = log.problem ? noProof(log.problem, { cause: 'The callback' }) : proofOf(visit.options, response);
    const render =
      proof.kind === 'rendered' &&
      memory.reads &&
      describeRender(response, proof.dependencies, memory.reads, log.outputs);
    const failures = (response.renderReport.evidence?.doubts ?? [])
      .filter((doubt) => doubt.hasFailed)
      .map(({ cause }) => cause);
    const chronicFailures = failures.filter((cause) => !old || old.chronicFailures?.includes(cause));
    // A page that was read early, or without some of its data, may lack links that it really has.
    const isPartial = !response.settled || chronicFailures.length < failures.length;
    const doubtedLinks = old && isPartial ? linksOf(old, params) : [];
    if (isPartial && !old) await gone.noteCutShort(`the links of ${visit.request.url} are unknown`);
    const record: PageRecord = {
      request: this.#describe(visit.request),
      shape: memory.shape,
      crawl: this.#options.crawl,
      fetchedAt: Date.now(),
      proof: render ? { ...proof, waves: render.known.waves } : proof,
      outputs: log.outputs,
      outputDigest: log.digest,
      otherLinks: [...new Set([...log.otherLinks, ...doubtedLinks])],
      chronicFailures: [...new Set(chronicFailures)],
    };
    work.changes.push({ space: PAGES, key: visit.key, value: record });
    if (render)
      work.changes.push(
        ...(await noise.learn(visit, memory, { render, record, isSameOutput: finding === 'unchanged' })),
      );
    work.count(`changes.${finding}`);
    const told = (await this.#newsOfEarlierVisit(turn)) ?? { finding, reason: memory.reason };
    this.#note(turn, { ...told, rendered: response.rendered, sparesLinks: isPartial });
    if (proof.kind === 'none') blockers.addDoubts(proof.doubts);
    if (finding === 'unchanged' && memory.difference) blockers.addNeedlessRender(memory.difference, itemsOf(record));
    if (finding === 'changed' && memory.isAudit) await audits.reportMismatch(visit);
  }

  /** A page that a crawl reads twice is compared with its first reading, which must not hide what that one found. */
  async #newsOfEarlierVisit({ visit, memory }: Turn): Promise<Pick<VisitNote, 'finding' | 'reason'> | undefined> {
    const { store, crawl } = this.#options;
    if (memory.record?.crawl !== crawl) return undefined;
    const { finding, reason } = (await store.get<VisitNote>(VISITS, visit.key)) ?? {};
    return finding === 'new' || finding === 'changed' ? { finding, reason } : undefined;
  }

  async #finishFailed(turn: Turn, response: HttpResponse, callbackThrew: boolean): Promise<void> {
    const { store, gone } = this.#options;
    const { visit, memory } = turn;
    if (!memory.record) {
      // Stored pages may have moved behind it. One that fails run after run does not hide them for ever.
      const failedBefore = (await store.get<VisitNote>(VISITS, visit.key))?.finding === 'failed';
      if (callbackThrew || !failedBefore) await gone.noteCutShort(`the links of ${visit.request.url} are unknown`);
    }
    await this.#keepStale(turn, callbackThrew ? 'its callback threw' : failureOf(response));
  }

  /** The old outputs still tell what changed and where it led, but the page must be fetched in full next time. */
  async #keepStale(turn: Turn, reason: string): Promise<void> {
    const { visit, memory, work } = turn;
    await this.#noteUnread(turn, { finding: 'failed', reason });
    if (!memory.record) return;
    const value: PageRecord = { ...memory.record, proof: noProof('it failed last time') };
    work.changes.push({ space: PAGES, key: visit.key, value });
  }

  /** The pages that it has led to since its last record are stored, and nothing else remembers the way to them. */
  async #noteUnread(turn: Turn, finding: Pick<VisitNote, 'finding' | 'reason'>): Promise<void> {
    const earlier = await this.#options.store.get<VisitNote>(VISITS, turn.visit.key);
    const unrecordedLinks = [
      ...new Set([...(earlier?.unrecordedLinks ?? []), ...linksOf(turn.log, this.#options.params)]),
    ];
    this.#note(turn, { ...finding, sparesLinks: true, unrecordedLinks });
  }

  #note({ visit, work }: Turn, finding: Omit<VisitNote, 'crawl' | 'url'>): void {
    const reason = finding.reason && redact(finding.reason);
    const value: VisitNote = { crawl: this.#options.crawl, url: redact(visit.request.url), ...finding, reason };
    work.changes.push({ space: VISITS, key: visit.key, value, mayWait: value.finding === 'unchanged' });
  }

  /** Enough of the request to hand to `onGone`. */
  #describe(request: Request): RequestData {
    const data = requestData(request, this.#options.nameOf);
    const { url, method, session, key } = request;
    return { ...('problem' in data ? { url, method, session, key } : data), lineage: { depth: request.depth } };
  }
}
