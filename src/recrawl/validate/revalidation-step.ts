import { type Download, deferUntilTurn, type Step, type Visit } from '../../core/contracts/download.js';
import { conditionalHeaders, describeDoubt } from '../../core/evidence.js';
import type { HttpResponse } from '../../core/response.js';
import { hostOf } from '../../core/url.js';
import { sourceOf } from '../../run/output-log.js';
import { extended } from '../../util/extended.js';
import type { Assumption } from '../audit/assumption.js';
import type { Audits } from '../audit/audits.js';
import { assumedEarlier, type Redeploys } from '../audit/redeploys.js';
import type { Inference } from '../noise/inference.js';
import { type PageMemories, type PageMemory, unchangedDownload } from '../records/page-memory.js';
import type { PageRecord, Proof, RenderedProof } from '../records/records.js';
import type { DependencyChecker } from './dependency-checker.js';
import { confirms, type Difference, describeDifference, isSameUrl } from './difference.js';
import { PageCheck } from './page-check.js';
import { isSameAnswer } from './proof.js';

export interface RevalidationOptions {
  memories: PageMemories;
  checker: DependencyChecker;
  inference: Inference;
  audits: Audits;
  redeploys: Redeploys;
  crawl: string;
  maxAge: number;
}

type Next = () => Promise<Download>;

/** Skips a page whose record still holds, and notes in its memory why any other is fetched in full. */
export function revalidationStep(options: RevalidationOptions): Step {
  const { memories, checker, inference, audits, redeploys, crawl, maxAge } = options;

  function staleness({ record, isSameShape, isDisproved }: PageMemory): string | undefined {
    if (!record) return 'it has no record';
    // Replaying a page that asks for itself again would never end.
    if (record.crawl === crawl) return 'this crawl asked for it again';
    if (!isSameShape) return 'the spider, its settings or the request changed';
    if (record.proof.kind === 'none') return record.proof.doubts.map(describeDoubt)[0];
    if (isDisproved) return 'an audit found a change in a page like it';
    return Date.now() - record.fetchedAt >= maxAge ? 'its record is older than maxAge' : undefined;
  }

  /** Whether a page that is found unchanged is read all the same. */
  async function isWanted(visit: Visit, memory: PageMemory, assumption?: Assumption): Promise<boolean> {
    if (await visit.mayBeSkipped(sourceOf(memory.record as PageRecord)))
      return !(await audits.admit(visit, memory, assumption));
    memory.reason = 'an export lacks its items, or one of its files has changed';
    return true;
  }

  function unchanged(visit: Visit, memory: PageMemory, answer: HttpResponse): Download {
    visit.count('notModifiedCount');
    return unchangedDownload(visit, memory, answer);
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
    if (!isSameUrl(response.url, proof.finalUrl, checker.plainUrl)) return isNotModified ? next() : download;
    return (await isWanted(visit, memory)) ? next() : unchanged(visit, memory, response);
  }

  async function checkRendered(visit: Visit, memory: PageMemory, proof: RenderedProof, next: Next): Promise<Download> {
    if (!(await visit.takeTurn())) return deferUntilTurn(visit);
    const check = new PageCheck(checker, visit);
    const [answer, first] = await check.run(proof);
    const verdict = first?.response ? await inference.explain(visit, memory, check, first) : first;
    const difference = verdict && 'dependency' in verdict ? verdict : undefined;
    const redeploy =
      difference && !difference.isPassing
        ? await redeploys.explain(visit, memory.record as PageRecord, check, answer)
        : undefined;
    if (visit.signal.aborted) return deferUntilTurn(visit);
    if (difference && !redeploy) return changed(visit, memory, difference, next);
    // Where the bytes differ by noise, such a time is more likely an expiry that moves on with each answer.
    if ((!verdict || redeploy) && Date.now() >= (proof.nextMoment ?? Number.POSITIVE_INFINITY)) {
      memory.reason = 'a time that it names has passed';
      visit.options = extended(visit.options, { render: true });
      return next();
    }
    const noise = verdict && 'places' in verdict ? inference.assumptionOf(visit, verdict) : undefined;
    if (await isWanted(visit, memory, redeploy ?? noise ?? (proof.isAssumed ? assumedEarlier(visit) : undefined)))
      return next();
    countResponse(visit, 304);
    return unchanged(visit, memory, answer);
  }

  return (visit, next) => {
    const memory = memories.get(visit);
    if (!memory) return next();
    const stored = memory.record?.proof;
    const knownReads = memory.isSameShape && stored?.kind === 'rendered' ? stored.dependencies : undefined;
    const context = extended(visit.options.context, { record: true, knownReads });
    visit.options = extended(visit.options, { context });
    memory.reason = staleness(memory);
    const proof = memory.reason === undefined ? stored : undefined;
    if (proof?.kind === 'plain') return checkPlain(visit, memory, proof, next);
    return proof?.kind === 'rendered' ? checkRendered(visit, memory, proof, next) : next();
  };
}

async function changed(visit: Visit, memory: PageMemory, difference: Difference, next: Next): Promise<Download> {
  const { refusal } = difference;
  // A host that turns a check away is left alone, not sent a browser.
  if (refusal && hostOf(refusal.url) === visit.lease.host) {
    countResponse(visit, refusal.status);
    return { kind: 'response', response: refusal.with({ url: visit.request.url }) };
  }
  memory.difference = difference;
  memory.reason = describeDifference(difference);
  return next();
}

function countResponse(visit: Visit, status: number): void {
  visit.count('requestsMade');
  visit.count(`statusCounts.${status}`);
}
