import type { Outcome, RunChecks } from '../core/outcome.js';
import { isComparedField, type Stats } from '../core/stats.js';
import { counted } from '../util/text.js';
import type { Coverage } from './coverage.js';

export interface Verdict {
  outcome: Outcome;
  /** Why the outcome is not `complete`, in whole sentences. */
  problems: string[];
}

/** What an accepted run found, for later ones to be compared with. */
export interface Baseline {
  /** A digest of the start requests, scope and limits. The checks compare only runs that share it. */
  shape: string;
  spiderVersion?: string;
  items: number;
  fields: Record<string, number>;
}

export interface RunFacts {
  stats: Stats;
  checks: RunChecks | false;
  maxRequests?: number;
  /** Of the last accepted run of the same shape. */
  baseline?: Omit<Baseline, 'shape'>;
  /** The spider has changed since that run. */
  isEdited?: boolean;
  coverage?: Pick<Coverage, 'kept' | 'lostQueries' | 'itemsLostEarlier'>;
  /** For each export, a sentence on what it lacks, if anything. */
  gaps?: readonly (string | undefined)[];
  /** What `reprise mend` knows this crawl by, as it is typed. */
  mendSubject?: string;
}

/** The share of fewer items than this moves by chance. */
const FEWEST_ITEMS_COMPARED = 10;
/** Fewer items than this may leave together by chance, however few there were. */
const FEWEST_ITEMS_LOST = 3;
const MOST_FIELDS_NAMED = 5;
/** A notice of maintenance may come with status 200, so the checks cannot tell an outage from a change. */
const FORCE = 'If the site is well and has really changed so, accept the run with --force, or change runChecks.';

/** The judgement of a run whose queue ran dry. Exports, deletions, the summary and the exit status all follow it. */
export function judgeRun(facts: RunFacts): Verdict {
  const { stats, checks } = facts;
  if (stats.pagesUnflushed > 0) {
    const left = `The run gave up with ${counted(stats.pagesUnflushed, 'page')} left, as a pipeline could not flush.`;
    return { outcome: 'failed', problems: [`${left} Run it again later.`] };
  }
  if (stats.pagesSucceeded === 0) {
    const why =
      stats.requestsFinished > 0 ? `of ${counted(stats.requestsFinished, 'request')}` : 'as there was nothing to crawl';
    return { outcome: 'failed', problems: [`No page succeeded, ${why}.`] };
  }
  const failedChecks = checks ? runChecks(facts, checks) : [];
  if (failedChecks.length > 0) return { outcome: 'failed', problems: failedChecks };
  const problems = shortfalls(facts);
  return { outcome: problems.length > 0 ? 'partial' : 'complete', problems };
}

/** The `maxRequests` that has held requests back, if any. They stay dropped when the crawl is resumed with a higher one. */
export function limitReached(stats: Stats, maxRequests = Number.POSITIVE_INFINITY): number | undefined {
  const overLimit = stats.requestsDropped - stats.requestsOutOfScope - stats.requestsTooDeep;
  return overLimit > 0 ? Math.min(maxRequests, stats.requestsScheduled) : undefined;
}

/** Whether so many items are missing that a second run must miss them too before they leave. */
export function isUnconfirmedDrop(before: number, now: number, { maxUnconfirmedDrop = 0.2 }: RunChecks): boolean {
  return before - now >= FEWEST_ITEMS_LOST && (before - now) / before > maxUnconfirmedDrop;
}

function runChecks({ stats, baseline, isEdited, coverage, mendSubject }: RunFacts, checks: RunChecks): string[] {
  const { maxFailedShare = 0.5, maxItemDrop = 0.9, maxFieldDrop = 0.9, minItems = 0 } = checks;
  const { pagesFailed, itemsFound: items } = stats;
  const problems: string[] = [];
  let mayForce = false;
  const fail = (finding: string, check: keyof RunChecks, limit: number, remedy?: string): void => {
    problems.push(`${finding}, which fails the check ${check} (${limit}).${remedy ? ` ${remedy}` : ''}`);
    mayForce ||= !remedy;
  };
  const withAdvice = (mayMend: boolean): string[] => {
    const mending =
      mayMend && mendSubject && `If the site was redesigned, this looks for new queries: reprise mend ${mendSubject}`;
    const last = [problems.at(-1), mayForce && FORCE, mending].filter(Boolean).join(' ');
    return problems.length > 0 ? problems.with(-1, last) : [];
  };
  // A site that is down mends itself, and forcing such a run would gain nothing.
  if (pagesFailed / pagesOf(stats) > maxFailedShare) {
    const remedy = 'Run it again when the site is well, or raise that check in runChecks.';
    fail(failedPages(stats), 'maxFailedShare', maxFailedShare, remedy);
  }
  if (items < minItems) fail(`The run found ${counted(items, 'item')}`, 'minItems', minItems);
  // A callback often throws when a query finds nothing.
  if (!baseline || baseline.items < FEWEST_ITEMS_LOST || problems.length > 0)
    return withAdvice(baseline !== undefined && stats.callbackErrors * 2 >= pagesFailed);

  const fell = `The items fell from ${baseline.items} in the last accepted run to ${items}`;
  const isCompared = baseline.items >= FEWEST_ITEMS_COMPARED;
  if (items === 0 && maxItemDrop < 1) {
    fail(fell, 'maxItemDrop', maxItemDrop, `If it may rightly find nothing, set maxItemDrop: 1 in runChecks.`);
  } else if (isCompared && (baseline.items - items) / baseline.items > maxItemDrop) {
    fail(fell, 'maxItemDrop', maxItemDrop);
  }
  if (baseline.items - items + (coverage?.itemsLostEarlier ?? 0) >= FEWEST_ITEMS_LOST && maxItemDrop < 1) {
    for (const query of coverage?.lostQueries ?? []) {
      problems.push(
        `${query} matched in the last accepted run, and now matches nowhere.${problems.length > 0 || items >= baseline.items ? '' : ` ${fell}.`}`,
      );
      mayForce = true;
    }
  }

  const filled = new Map(Object.entries(stats.fields));
  const emptied = Object.entries(baseline.fields).filter(([field, before]) => {
    if (items === 0 || !isComparedField(field, baseline.fields, stats.fields, isEdited)) return false;
    const now = filled.get(field) ?? 0;
    const wasUsual = before >= FEWEST_ITEMS_LOST && before * 2 > baseline.items;
    if (now === 0 && wasUsual && checks.maxFieldDrop === undefined) return true;
    // One division, so that a drop of exactly the limit is not rounded past it.
    return isCompared && (before * items - now * baseline.items) / (baseline.items * items) > maxFieldDrop;
  });
  for (const [field, before] of emptied.slice(0, MOST_FIELDS_NAMED)) {
    const now = `The field ${JSON.stringify(field)} is filled in ${filled.get(field) ?? 0} of ${counted(items, 'item')}`;
    fail(`${now}, against ${before} of ${baseline.items} in the last accepted run`, 'maxFieldDrop', maxFieldDrop);
  }
  return withAdvice(true);
}

/** Why an accepted run may not hold the whole site as it is now. */
function shortfalls({ stats, maxRequests, coverage, gaps = [] }: RunFacts): string[] {
  const { pagesFailed, pagesGivenUp, itemsInvalid, pipelineErrors, requestsTooDeep } = stats;
  const limit = limitReached(stats, maxRequests);
  return [
    pagesFailed > 0 && `${failedPages(stats)}.`,
    pagesGivenUp > 0 &&
      `The run gave up on ${counted(pagesGivenUp, 'page')}, as their host turned it away for longer than it waits.`,
    itemsInvalid > 0 && `${counted(itemsInvalid, 'item')} did not match itemSchema.`,
    pipelineErrors > 0 && `The pipelines had ${counted(pipelineErrors, 'error')}.`,
    pagesFailed === 0 && stats.callbackErrors > 0 && `The callbacks had ${counted(stats.callbackErrors, 'error')}.`,
    limit !== undefined && `maxRequests (${limit}) held requests back.`,
    stats.requestsPastSiteLimit > 0 && `maxRequestsPerSite held ${counted(stats.requestsPastSiteLimit, 'link')} back.`,
    requestsTooDeep > 0 && `maxDepth held ${counted(requestsTooDeep, 'link')} back.`,
    coverage !== undefined && describeKept(coverage.kept),
    ...gaps,
  ].filter((problem) => typeof problem === 'string');
}

function describeKept({ unread, unconfirmed }: Coverage['kept']): string | false {
  const reasons = [
    unread > 0 && `${unread} on pages that could not be read or reached`,
    unconfirmed > 0 && `${unconfirmed} whose removal is not yet confirmed`,
  ].filter(Boolean);
  const total = counted(unread + unconfirmed, 'item');
  return reasons.length > 0 && `Kept ${total} as an earlier run read them: ${reasons.join(', and ')}.`;
}

function pagesOf({ pagesSucceeded, pagesMissing, pagesFailed }: Stats): number {
  return pagesSucceeded + pagesMissing + pagesFailed;
}

function failedPages(stats: Stats): string {
  return `${stats.pagesFailed} of ${counted(pagesOf(stats), 'page')} failed`;
}
