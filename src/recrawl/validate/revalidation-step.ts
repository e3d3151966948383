import type { Client } from '../../core/contracts/client.js';
import { type Download, deferUntilTurn, type Step, type Visit } from '../../core/contracts/download.js';
import { conditionalHeaders, type Dependency, describeDoubt } from '../../core/evidence.js';
import { HopWatch } from '../../core/hop-watch.js';
import { HttpResponse } from '../../core/response.js';
import { hostOf } from '../../core/url.js';
import { extended } from '../../util/extended.js';
import { replayOf } from '../history/output-log.js';
import type { PageMemories, PageMemory } from '../history/page-memory.js';
import type { PageRecord, Proof } from '../history/records.js';
import type { Audits } from './audits.js';
import { compare, confirms, DependencyChecker, isSameUrl } from './dependency-checker.js';
import { isSameAnswer } from './proof.js';

export interface RevalidationOptions {
  memories: PageMemories;
  /** Carries the checks of rendered pages. */
  http: Client;
  audits: Audits;
  crawl: string;
  maxAge: number;
  replayItems: boolean;
}

type Next = () => Promise<Download>;

/** Skips a page whose record still holds, and notes in its memory why any other is fetched in full. */
export function revalidationStep(options: RevalidationOptions): Step {
  const { memories, http, audits, crawl, maxAge, replayItems } = options;
  const checker = new DependencyChecker(http);

  function staleness({ record, shape }: PageMemory): string | undefined {
    if (!record) return 'it has no record';
    // Replaying a page that asks for itself again would never end.
    if (record.crawl === crawl) return 'this crawl asked for it again';
    if (record.shape !== shape) return 'the spider, its settings or the request changed';
    if (record.proof.kind === 'none') return record.proof.doubts.map(describeDoubt)[0];
    return Date.now() - record.fetchedAt >= maxAge ? 'its record is older than maxAge' : undefined;
  }

  function unchanged(visit: Visit, record: PageRecord, answer: HttpResponse): Download {
    visit.count('notModifiedCount');
    const { url, headers } = answer;
    const response = new HttpResponse({ url, status: 304, statusText: 'Not Modified', headers });
    return { kind: 'unchanged', response, replay: replayOf(record.outputs, replayItems) };
  }

  /** One request: a changed page's answer goes straight to the callback. */
  async function checkPlain(
    visit: Visit,
    memory: PageMemory,
    proof: Proof & { kind: 'plain' },
    next: Next,
  ): Promise<Download> {
    const plain = visit.options;
    const headers = { ...plain.headers, ...conditionalHeaders(proof) };
    visit.options = { ...plain, headers, context: { ...plain.context, revalidating: true } };
    const download = await next();
    visit.options = plain;
    memory.reason = 'it changed';
    if (download.kind !== 'response') return download;
    const { response } = download;
    const isNotModified = response.status === 304 && !response.error;
    if (!isNotModified && !isSameAnswer(proof, response)) return download;
    if (isNotModified && !confirms(proof, response)) return next();
    // Validators belong to a URL: another one's 304 says nothing.
    if (!isSameUrl(response.url, proof.finalUrl)) return isNotModified ? next() : download;
    return (await audits.insistsOn(visit, memory)) ? next() : unchanged(visit, memory.record as PageRecord, response);
  }

  async function checkRendered(
    visit: Visit,
    memory: PageMemory,
    dependencies: Dependency[],
    next: Next,
  ): Promise<Download> {
    const [document, ...loaded] = dependencies as [Dependency, ...Dependency[]];
    const { request, options: page } = visit;
    if (!(await visit.takeTurn())) return deferUntilTurn(visit);
    const allowsHop = new HopWatch(visit.hopGuards).allows;
    const answer = await checker.ask(
      document,
      request.url,
      extended(page, { context: extended(page.context, { allowsHop }) }),
    );
    const difference = compare(document, answer) ?? (await checker.findDifference(loaded, request.url, page));
    if (visit.signal.aborted) return deferUntilTurn(visit);
    if (difference) {
      const { dependency, what, refusal, isPassing } = difference;
      if (refusal && hostOf(refusal.url) === visit.lease.host)
        return received(visit, refusal.with({ url: request.url }));
      memory.reason = `${dependency === document ? 'its document' : dependency.url} ${what}`;
      if (dependency !== document && !isPassing) memory.changedRequest = dependency.url;
      return next();
    }
    if (await audits.insistsOn(visit, memory)) return next();
    countResponse(visit, 304);
    return unchanged(visit, memory.record as PageRecord, answer);
  }

  return (visit, next) => {
    const memory = memories.get(visit);
    if (!memory) return next();
    visit.options = extended(visit.options, { context: extended(visit.options.context, { record: true }) });
    memory.reason = staleness(memory);
    const proof = memory.reason === undefined ? memory.record?.proof : undefined;
    if (proof?.kind === 'plain') return checkPlain(visit, memory, proof, next);
    return proof?.kind === 'rendered' ? checkRendered(visit, memory, proof.dependencies, next) : next();
  };
}

/** A host that turns a check away is left alone, not sent a browser. */
function received(visit: Visit, response: HttpResponse): Download {
  countResponse(visit, response.status);
  return { kind: 'response', response };
}

function countResponse(visit: Visit, status: number): void {
  visit.count('requestsMade');
  visit.count(`statusCounts.${status}`);
}
