import { randomUUID } from 'node:crypto';
import { runSteps, type Visit } from '../core/contracts/download.js';
import type { Lease } from '../core/contracts/frontier.js';
import type { StateChange } from '../core/contracts/store.js';
import { faithfulCopy } from '../core/portable.js';
import { isRequest } from '../core/request.js';
import type { HttpResponse } from '../core/response.js';
import { SpiderResponse } from '../core/spider-response.js';
import { addTallyToStats } from '../core/stats.js';
import { redact } from '../core/url.js';
import { HostClosed } from '../download/politeness/blocked.js';
import type { OutputLog } from '../run/output-log.js';
import type { PageResult } from '../run/page-result.js';
import type { CallbackTrial, LatePage } from '../run/participant.js';
import { sortOutputs } from './outputs.js';
import type { Finding } from './page-reading.js';
import { gone, readPage, unchanged } from './page-reading.js';
import { PageRun } from './page-run.js';
import type { EngineParts } from './parts.js';

/** A turn further off than this is waited for in the frontier, where it holds no slot. */
const TURN_TIMEOUT_MS = 250;

/** Takes one lease on a page's one way: look up, download, callback, classify, commit. Or gives it back to the frontier. */
export async function runLease(parts: EngineParts, lease: Lease, signal: AbortSignal): Promise<void> {
  const { frontier, steps, recrawl } = parts;
  const key = await parts.pageKeyOf(lease);
  const page = new PageRun(parts, { key, request: lease.request }, signal);
  const visit = startVisit(parts, lease, key, page, signal);
  await recrawl?.recorder.lookUp(visit);
  const downloading = runSteps(steps, visit);
  const trial = (response: HttpResponse): Promise<CallbackTrial> => tryCallback(parts, response, visit);
  const download = await (recrawl?.audits.review(visit, downloading, trial) ?? downloading);
  if (download.kind === 'deferred') return frontier.defer(lease, { ...download, tally: page.tally });

  const finding = await parts.delivery.inHand(async () =>
    signal.aborted ? undefined : readPage(parts, download, visit, page),
  );
  if (!finding || page.isInterrupted) return frontier.defer(lease, { delay: 0, tries: lease.tries, tally: {} });
  await page.items.flush();
  page.count('requestsFinished');
  const counter = hasLostItems(page) ? 'pagesFailed' : finding.counter;
  if (counter) page.count(counter);
  const isUnflushed = parts.postpone !== undefined && page.items.page.mayHaveLostItems;
  const isGivenUp = isUnflushed || finding.response?.error instanceof HostClosed;
  if (isUnflushed) page.count('pagesUnflushed');
  if (isGivenUp) page.count('pagesGivenUp');
  if (!isGivenUp || !parts.postpone) return commit(parts, page, finding, { visit });
  page.discard();
  const changes = [parts.postpone(lease, page.tally)];
  await commit(parts, page, { kind: 'failed', reason: finding.reason, isProvisional: true }, { visit, changes });
}

/** Settles a page once the queue has run dry. */
export async function runLatePage(parts: EngineParts, late: LatePage, signal: AbortSignal): Promise<void> {
  const page = new PageRun(parts, { ...late, isLate: true }, signal);
  const { found } = late;
  for (const link of found.kind === 'unchanged' ? found.links : []) page.noteLink(link);
  const finding = await (found.kind === 'unchanged'
    ? unchanged(parts, found, page)
    : gone(parts, page, found.items, found.reason));
  if (page.isInterrupted) return;
  await page.items.flush();
  await commit(parts, page, finding, late);
}

function startVisit(parts: EngineParts, lease: Lease, key: string, page: PageRun, signal: AbortSignal): Visit {
  const { method, headers, body, timeout, render, actions, session } = lease.request;
  const visit: Visit = {
    lease,
    request: lease.request,
    key,
    signal,
    options: { method, headers, body, timeout, render, actions, session, signal, maxRetries: 0 },
    hopGuards: [],
    count: page.count,
    async mayBeSkipped(source): Promise<boolean> {
      // Replayed items pass through every pipeline again.
      if (source !== undefined && parts.settings.replayItems) return true;
      for (const one of parts.participants) if (one.allowsSkip && !(await one.allowsSkip(visit, source))) return false;
      return true;
    },
    async takeTurn(): Promise<boolean> {
      // Deferring between a page's checks and its render would start the checks again, for ever.
      const maxWait = visit.turnTakenAt === undefined ? TURN_TIMEOUT_MS : Number.POSITIVE_INFINITY;
      if (!(await parts.frontier.takeTurn(lease.host, maxWait, signal))) return false;
      visit.turnTakenAt = Date.now();
      return true;
    },
  };
  return visit;
}

/** Runs the callback for an audit, and holds back what it yields. */
async function tryCallback(parts: EngineParts, response: HttpResponse, { request }: Visit): Promise<CallbackTrial> {
  const log = parts.newOutputLog?.(request) as OutputLog;
  const outputs: unknown[] = [];
  const take = (output: unknown): boolean => {
    log.add(output);
    // A callback may change an item after yielding it, and yield it again.
    outputs.push(isRequest(output) ? output : (faithfulCopy(output)?.copy ?? output));
    return true;
  };
  let failure: { error: unknown } | undefined;
  try {
    await sortOutputs(
      parts.handlers.onResponse(new SpiderResponse(response, request), async () => {}),
      take,
    );
  } catch (error) {
    failure = { error };
  }
  function* again(): Generator<unknown> {
    yield* outputs;
    if (failure) throw failure.error;
  }
  return { log: failure ? undefined : log, outputs: again() };
}

/** One bad item among good ones, as an advertisement in a listing is, does not fail its page. */
function hasLostItems({ items, tally }: PageRun): boolean {
  const { callbackErrors, itemsInvalid = 0, pipelineErrors = 0, itemsScraped = 0, itemsDropped = 0 } = tally;
  const hasLostAll = itemsDropped > 0 && itemsInvalid + pipelineErrors >= itemsScraped + itemsDropped;
  return Boolean(callbackErrors) || items.page.mayHaveLostItems || hasLostAll;
}

/** Rows, then children, then stored state, then the lease: a crash can repeat a page but never lose one. */
function commit(
  parts: EngineParts,
  page: PageRun,
  { kind, response, reason, facts, outputs, source, storedItems, isProvisional = false }: Finding,
  { visit, changes: own = [] }: { visit?: Visit; changes?: readonly StateChange[] },
): Promise<void> {
  const { crawl, frontier, participants, stats } = parts;
  const open = page.items.page;
  const result: PageResult = {
    kind,
    response,
    reason,
    facts,
    outputs,
    storedItems,
    id: visit && !visit.lease.id ? randomUUID() : `${crawl} ${visit?.lease.id ?? `${open.key} ${kind}`}`,
    page: open,
    url: redact(page.response?.url ?? page.request.url),
    visit,
    source: page.isClean ? source : undefined,
    isDelivered: page.isClean,
    isProvisional,
  };
  return parts.inOrder(async () => {
    open.isCommitted = true;
    const changes = [...own];
    for (const one of participants) {
      const given = one.commitPage?.(result) ?? [];
      for (const change of given instanceof Promise ? await given : given) changes.push(change);
    }
    addTallyToStats(
      stats,
      await frontier.commit({ children: page.children, changes, tally: page.tally }, visit?.lease),
    );
  });
}
