import type { Download, PageOutcome, PageWork, Step, Visit } from '../../core/contracts/download.js';
import type { Store } from '../../core/contracts/store.js';
import { type NameOfCallback, type RequestData, requestData } from '../../core/portable.js';
import type { Request } from '../../core/request.js';
import { failureOf, type HttpResponse } from '../../core/response.js';
import { stableDigest } from '../../core/stable-digest.js';
import { redact } from '../../core/url.js';
import type { Audits } from '../validate/audits.js';
import { noProof, proofOf } from '../validate/proof.js';
import type { SkipBlockers } from '../validate/skip-blockers.js';
import { Closures } from './closures.js';
import type { GonePages } from './gone.js';
import { linksOf, OutputLog } from './output-log.js';
import type { PageMemories, PageMemory } from './page-memory.js';
import { PAGES, type PageRecord, VISITS, type VisitNote } from './records.js';

export interface RecorderOptions {
  store: Store;
  crawl: string;
  /** A digest of the spider's source, its version and its client's options. */
  spiderShape: string;
  nameOf: NameOfCallback;
  memories: PageMemories;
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
    const { store, memories, nameOf } = this.#options;
    if (visit.request.lineage.role === 'sitemap') return next();
    const memory = { record: await store.get<PageRecord>(PAGES, visit.lease.key), shape: this.#shapeOf(visit) };
    memories.set(visit, memory);
    const download = await next();
    const noteClosure =
      download.kind === 'response' ? this.#closures.madeBy(memory.shape, download.response) : undefined;
    const log = new OutputLog(nameOf, noteClosure);
    visit.hooks.push({
      yielded: (output) => log.add(output),
      rescheduled: (key) => log.otherLinks.push(key),
      finishing: (outcome, work) => this.#finish({ visit, memory, work, log }, outcome, download),
    });
    return download;
  };

  #shapeOf({ request, lease }: Visit): string {
    const { url, method, body, callback = 'parse', meta, headers, actions, session, render } = request;
    const { spiderShape, nameOf } = this.#options;
    const reader = nameOf(callback) ?? callback;
    const makers = this.#closures.makersOf(lease.key);
    return stableDigest([spiderShape, url, method, body, reader, meta, headers, actions, session, render, makers]);
  }

  async #finish(turn: Turn, outcome: PageOutcome, download: Download): Promise<void> {
    const { visit, memory, work } = turn;
    const { record } = memory;
    if (download.kind === 'unchanged') {
      if (download.response) work.count('changes.unchanged');
      this.#note(turn, { finding: download.response ? 'unchanged' : 'seen before' });
    } else if (download.kind === 'refused') {
      await this.#noteUnread(turn, { finding: 'refused', reason: download.reason });
    } else if (download.kind === 'response') {
      const { response } = download;
      const isMissing = (response.status === 404 || response.status === 410) && response.error?.kind !== 'blocked';
      if (outcome === 'parsed') return this.#finishParsed(turn, response);
      if (outcome !== 'gone' && !isMissing) return this.#finishFailed(turn, response, outcome === 'threw');
      const page = { key: visit.lease.key, request: visit.request };
      if (record) await this.#options.gone.report(work, { ...page, record }, isMissing ? 'status' : 'callback');
    }
  }

  async #finishParsed(turn: Turn, response: HttpResponse): Promise<void> {
    const { visit, memory, work, log } = turn;
    const { audits, blockers, gone } = this.#options;
    const old = memory.record;
    if (!(await work.flush()))
      return this.#keepStale(turn, 'one of its items failed in a pipeline or against itemSchema');
    const finding = !old ? 'new' : old.outputDigest === log.digest ? 'unchanged' : 'changed';
    const proof = log.problem ? noProof(log.problem, { cause: 'The callback' }) : proofOf(visit.options, response);
    const failures = (response.renderReport.evidence?.doubts ?? [])
      .filter((doubt) => doubt.hasFailed)
      .map(({ cause }) => cause);
    const chronicFailures = failures.filter((cause) => !old || old.chronicFailures?.includes(cause));
    // A page that was read early, or without some of its data, may lack links that it really has.
    const isPartial = !response.settled || chronicFailures.length < failures.length;
    const doubtedLinks = old && isPartial ? linksOf(old) : [];
    if (isPartial && !old) await gone.noteCutShort(`the links of ${visit.request.url} are unknown`);
    const record: PageRecord = {
      request: this.#describe(visit.request),
      shape: memory.shape,
      crawl: this.#options.crawl,
      fetchedAt: Date.now(),
      proof,
      outputs: log.outputs,
      outputDigest: log.digest,
      otherLinks: [...new Set([...log.otherLinks, ...doubtedLinks])],
      chronicFailures: [...new Set(chronicFailures)],
    };
    work.changes.push({ space: PAGES, key: visit.lease.key, value: record });
    work.count(`changes.${finding}`);
    const told = (await this.#newsOfEarlierVisit(turn)) ?? { finding, reason: memory.reason };
    this.#note(turn, { ...told, rendered: response.rendered, sparesLinks: isPartial });
    if (proof.kind === 'none') blockers.addDoubts(proof.doubts);
    if (finding === 'unchanged' && memory.changedRequest) blockers.addNeedlessRender(memory.changedRequest);
    if (finding === 'changed' && memory.isAudit) await audits.reportMismatch(visit);
  }

  /** A page that a crawl reads twice is compared with its first reading, which must not hide what that one found. */
  async #newsOfEarlierVisit({ visit, memory }: Turn): Promise<Pick<VisitNote, 'finding' | 'reason'> | undefined> {
    const { store, crawl } = this.#options;
    if (memory.record?.crawl !== crawl) return undefined;
    const { finding, reason } = (await store.get<VisitNote>(VISITS, visit.lease.key)) ?? {};
    return finding === 'new' || finding === 'changed' ? { finding, reason } : undefined;
  }

  async #finishFailed(turn: Turn, response: HttpResponse, callbackThrew: boolean): Promise<void> {
    const { store, gone } = this.#options;
    const { visit, memory } = turn;
    if (!memory.record) {
      // Stored pages may have moved behind it. One that fails run after run does not hide them for ever.
      const failedBefore = (await store.get<VisitNote>(VISITS, visit.lease.key))?.finding === 'failed';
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
    work.changes.push({ space: PAGES, key: visit.lease.key, value });
  }

  /** The pages that it has led to since its last record are stored, and nothing else remembers the way to them. */
  async #noteUnread(turn: Turn, finding: Pick<VisitNote, 'finding' | 'reason'>): Promise<void> {
    const earlier = await this.#options.store.get<VisitNote>(VISITS, turn.visit.lease.key);
    const unrecordedLinks = [...new Set([...(earlier?.unrecordedLinks ?? []), ...linksOf(turn.log)])];
    this.#note(turn, { ...finding, sparesLinks: true, unrecordedLinks });
  }

  #note({ visit, work }: Turn, finding: Omit<VisitNote, 'crawl' | 'url'>): void {
    const reason = finding.reason && redact(finding.reason);
    const value: VisitNote = { crawl: this.#options.crawl, url: redact(visit.request.url), ...finding, reason };
    work.changes.push({ space: VISITS, key: visit.lease.key, value, mayWait: value.finding === 'unchanged' });
  }

  /** Enough of the request to hand to `onGone`. */
  #describe(request: Request): RequestData {
    const data = requestData(request, this.#options.nameOf);
    const { url, method, session, key } = request;
    return { ...('problem' in data ? { url, method, session, key } : data), lineage: { depth: request.depth } };
  }
}
