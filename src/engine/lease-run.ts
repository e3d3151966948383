import type { Download, PageOutcome, Refusal, Visit } from '../core/contracts/download.js';
import type { Lease } from '../core/contracts/frontier.js';
import { failureOf } from '../core/response.js';
import { SpiderResponse } from '../core/spider-response.js';
import { PageRun } from './page-run.js';
import type { EngineParts } from './parts.js';

/** A turn further off than this is waited for in the frontier, where it holds no slot. */
const TURN_TIMEOUT_MS = 250;

/** Takes one lease through download, callback and commit, or gives it back to the frontier. */
export async function runLease(parts: EngineParts, lease: Lease, signal: AbortSignal): Promise<void> {
  const { frontier, steps } = parts;
  const key = await parts.pageKeyOf(lease);
  const page = new PageRun(parts, { key, request: lease.request }, signal);
  const visit = startVisit(parts, lease, key, page, signal);
  const step = (index: number): Promise<Download> =>
    (steps[index] as (typeof steps)[number])(visit, () => step(index + 1));
  const download = await step(0);

  if (download.kind === 'deferred') {
    await frontier.defer(lease, { ...download, tally: page.tally });
    return;
  }
  const outcome = await parts.delivery.inHand(() => handle(parts, download, visit, page));
  if (outcome && !page.isInterrupted) for (const hook of visit.hooks) await hook.finishing?.(outcome, page);
  if (!outcome || page.isInterrupted) {
    await frontier.defer(lease, { delay: 0, tries: lease.tries, tally: {} });
    return;
  }
  page.count('requestsFinished');
  await page.commit(lease);
}

function startVisit({ frontier }: EngineParts, lease: Lease, key: string, page: PageRun, signal: AbortSignal): Visit {
  const { method, headers, body, timeout, render, actions, session } = lease.request;
  const visit: Visit = {
    lease,
    request: lease.request,
    key,
    signal,
    options: { method, headers, body, timeout, render, actions, session, signal, maxRetries: 0 },
    hopGuards: [],
    hooks: [],
    count: (counter, amount) => page.count(counter, amount),
    async takeTurn(): Promise<boolean> {
      // Deferring between a page's checks and its render would start the checks again, for ever.
      const maxWait = visit.turnTakenAt === undefined ? TURN_TIMEOUT_MS : Number.POSITIVE_INFINITY;
      if (!(await frontier.takeTurn(lease.host, maxWait, signal))) return false;
      visit.turnTakenAt = Date.now();
      return true;
    },
  };
  return visit;
}

async function handle(
  parts: EngineParts,
  download: Exclude<Download, { kind: 'deferred' }>,
  visit: Visit,
  page: PageRun,
): Promise<PageOutcome | undefined> {
  if (visit.signal.aborted) return undefined;
  const { handlers } = parts;
  const { request } = visit;
  if (download.kind === 'refused') {
    reportRefusal(parts, download, visit);
    if (request.lineage.role === 'sitemap') await parts.onCutShort(`the sitemap ${request.url} was refused`);
    return 'refused';
  }
  page.response = download.response;
  if (download.kind === 'unchanged') {
    const { response, replay } = download;
    if (response) await page.run(() => handlers.onNotModified(new SpiderResponse(response, request)));
    await page.run(() => replay);
    return 'unchanged';
  }
  const response = new SpiderResponse(download.response, request);
  if (response.isSuccess) {
    const end = await page.runCallback(() => download.outputs ?? handlers.onResponse(response), visit.hooks);
    return end === 'returned' ? 'parsed' : end;
  }
  page.count('requestsFailed');
  const { url, method } = request;
  const kind = response.error?.kind ?? 'status';
  parts.onFailure({ url, method, kind, reason: failureOf(response), status: response.status || undefined });
  return (await page.runCallback(() => handlers.onFailedResponse(response))) === 'gone' ? 'gone' : 'failed';
}

function reportRefusal({ logger, onFailure }: EngineParts, { counter, reason }: Refusal, visit: Visit): void {
  const { url, method, lineage } = visit.request;
  visit.count(counter);
  logger[lineage.role ? 'warn' : 'debug']({ url }, reason);
  onFailure({ url, method, kind: counter === 'requestsDisallowed' ? 'disallowed' : 'dropped', reason });
}
