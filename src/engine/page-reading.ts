import type { Deferral, Download, Refusal, Unchanged, Visit } from '../core/contracts/download.js';
import { failureOf } from '../core/response.js';
import { isMissing } from '../core/response-status.js';
import { SpiderResponse } from '../core/spider-response.js';
import type { Counter } from '../core/stats.js';
import type { GoneDetails } from '../recrawl/records/records.js';
import { sourceOf } from '../run/output-log.js';
import type { PageFacts } from '../run/page-facts.js';
import { answersOf, failedRequestsOf, measureText, packLinks, withoutParticulars } from '../run/page-facts.js';
import type { PageKind, PageResult } from '../run/page-result.js';
import type { PageRun } from './page-run.js';
import type { EngineParts } from './parts.js';

/** What the download and the callback have shown of a page. The rest of its result follows from its commit. */
export type Finding = Pick<
  PageResult,
  'kind' | 'response' | 'reason' | 'facts' | 'outputs' | 'source' | 'storedItems'
> & {
  isProvisional?: boolean;
  /** How the page counts toward the run's outcome, unless its items fail. */
  counter?: Counter;
};

/** Hands a download to the user's code, and classifies the page by what comes of it. Nothing else does. */
export async function readPage(
  parts: EngineParts,
  download: Exclude<Download, Deferral>,
  visit: Visit,
  page: PageRun,
): Promise<Finding> {
  const { request } = visit;
  const isSitemap = request.lineage.role === 'sitemap';
  const succeeded = isSitemap ? undefined : 'pagesSucceeded';
  if (download.kind === 'refused') return refused(parts, download, page);
  if (download.kind === 'duplicate') return { kind: 'duplicate', counter: succeeded };
  page.response = download.response;
  if (download.kind === 'unchanged') {
    const { response } = download;
    const { onNotModified } = parts.handlers;
    if (response && onNotModified)
      await page.run(() => onNotModified(new SpiderResponse(response, request)), { isOwn: false });
    if (parts.settings.skipSeen) page.outputs = parts.newOutputLog?.(request);
    if (download.links.length > 0) await page.run(() => download.links, { isOwn: true });
    return Object.assign(await unchanged(parts, download, page), { counter: succeeded } as const);
  }

  const response = new SpiderResponse(download.response, request);
  if (!response.isSuccess) return unanswered(parts, response, visit, page);
  let broken: string | undefined;
  const onBroken = async (reason: string): Promise<void> => {
    broken ??= reason;
  };
  page.outputs = isSitemap ? undefined : parts.newOutputLog?.(request);
  const end = await page.run(() => download.outputs ?? parts.handlers.onResponse(response, onBroken), { isOwn: true });
  if (end === 'gone')
    return {
      ...(await gone(parts, page, parts.recrawl?.recorder.goneItemsOf(visit), 'callback')),
      response,
      counter: succeeded,
    };
  const { outputs, items } = page;
  const facts = factsOf(page, parts.ledger && describeReading(response));
  const failed = (reason: string, kind: PageKind = 'failed'): Finding => ({
    kind,
    response,
    facts,
    reason,
    counter: 'pagesFailed',
  });
  if (end === 'threw') {
    await visit.keepTrace?.();
    return failed('its callback threw');
  }
  if (broken) {
    page.fail('sitemap', broken);
    return failed(broken);
  }
  response.renderReport.observer?.onDone();
  parts.warnOfLack(response, page);
  if (facts.items.length === 0 && facts.failedItems.length > 0) return failed('none of its items matched itemSchema');
  if (facts.failedRequests && (await parts.ledger?.isIncomplete(items.page.key, facts, response.settled))) {
    const [cause = `It was still waiting for ${response.renderReport.busy ?? 'something'}.`] =
      failedRequestsOf(response);
    const reason = `The page is incomplete, so what it last gave is kept. ${cause}`;
    page.fail('incomplete', reason);
    return failed(reason, 'incomplete');
  }
  const isRecorded = parts.recrawl && outputs && !outputs.problem;
  const source = isRecorded ? sourceOf({ crawl: parts.crawl, outputDigest: outputs.digest }) : undefined;
  return { kind: 'read', response, facts, outputs, source, counter: succeeded };
}

/** The items of a page that was skipped. Its links have been followed. */
export async function unchanged(
  parts: EngineParts,
  { stored, isProvisional }: Unchanged,
  page: PageRun,
): Promise<Finding> {
  const { outputs, response } = page;
  if (!stored) return { kind: 'unchanged', response, outputs, isProvisional };
  const { items, source } = stored;
  const { replayItems } = parts.settings;
  if (replayItems) await page.run(() => items.values(), { isOwn: true });
  const storedItems = replayItems ? undefined : await page.items.restore(items);
  return { kind: 'unchanged', response, outputs, source, storedItems, facts: factsOf(page, stored) };
}

/** `items` are those of the page's record. One that has none was never stored, and the spider is not told. */
export async function gone(
  parts: EngineParts,
  page: PageRun,
  items: unknown[] | undefined,
  reason: GoneDetails['reason'],
): Promise<Finding> {
  if (items) {
    page.count('changes.gone');
    await page.run(() => parts.handlers.onGone(page.request, { reason, items }), { isOwn: false });
  }
  return { kind: 'gone', reason };
}

async function unanswered(parts: EngineParts, response: SpiderResponse, visit: Visit, page: PageRun): Promise<Finding> {
  const { url, method } = page.request;
  const reason = failureOf(response);
  page.count('requestsFailed');
  parts.onFailure({
    url,
    method,
    kind: response.error?.kind ?? 'status',
    reason,
    status: response.status || undefined,
  });
  const end = await page.run(() => parts.handlers.onFailedResponse(response), { isOwn: false });
  if (end !== 'gone' && !isMissing(response)) return { kind: 'failed', response, reason, counter: 'pagesFailed' };
  const finding = await gone(
    parts,
    page,
    parts.recrawl?.recorder.goneItemsOf(visit),
    isMissing(response) ? 'status' : 'callback',
  );
  return { ...finding, response, counter: isMissing(response) ? 'pagesMissing' : 'pagesSucceeded' };
}

function refused({ logger, onFailure }: EngineParts, { counter, reason }: Refusal, page: PageRun): Finding {
  const { url, method, lineage } = page.request;
  page.count(counter);
  logger[lineage.role ? 'warn' : 'debug']({ url }, reason);
  onFailure({ url, method, kind: counter === 'requestsDisallowed' ? 'disallowed' : 'dropped', reason });
  return { kind: 'refused', reason, counter: counter === 'requestsDropped' ? 'requestsOutOfScope' : undefined };
}

type ReadingFacts = Pick<PageFacts, 'text' | 'matches' | 'failedRequests' | 'answers'>;

function factsOf({ items: { facts }, links }: PageRun, reading: ReadingFacts | undefined): PageFacts {
  const { items, failedItems, fields } = facts;
  const { text, matches, failedRequests, answers } = reading ?? {};
  return { items, failedItems, fields, links: packLinks(links), text, matches, failedRequests, answers };
}

function describeReading(response: SpiderResponse): ReadingFacts {
  const { actions } = response.request;
  const matches = { ...response.queryMatches };
  // The client's own actions come first.
  const results = response.toInit().results?.slice(-actions.length) ?? [];
  for (const [index, action] of actions.entries()) {
    if (typeof action !== 'function' && action.action === 'paginate') {
      matches[`The button "${action.selector}"`] = Number(results[index]) > 0;
    }
  }
  const failures = failedRequestsOf(response).map(withoutParticulars);
  return {
    text: measureText(response),
    matches: Object.keys(matches).length > 0 ? matches : undefined,
    failedRequests: failures.length > 0 || !response.settled ? failures : undefined,
    answers: answersOf(response),
  };
}
