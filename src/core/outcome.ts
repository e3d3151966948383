import { counted } from '../util/text.js';
import type { Stats } from './stats.js';

/** How a run ended. `complete` and `partial` runs are accepted: only they replace exports or delete anything. */
export type Outcome = 'complete' | 'partial' | 'stopped' | 'failed';

/** What a run must pass to be accepted. Shares are from 0 to 1. */
export interface RunChecks {
  /** The greatest share of pages that may fail, be blocked or have a callback that throws. @default 0.5 */
  maxFailedShare?: number;
  /** The greatest share by which the items may fall since the last accepted run. @default 0.9 */
  maxItemDrop?: number;
  /** The most by which the share of items that have a field filled may fall since then, in points. @default 0.9 */
  maxFieldDrop?: number;
  /** The fewest items, those of unchanged pages included. @default 0 */
  minItems?: number;
}

export interface Verdict {
  outcome: Outcome;
  /** Why the outcome is not `complete`, in whole sentences. */
  problems: string[];
}

/** What an accepted run leaves for the next to be compared with. It is stored, in the state and with the exports. */
export interface Baseline {
  /** When the run ended, in epoch milliseconds. */
  at: number;
  /** A digest of the spider's code, start requests and limits. Runs are compared only if it is the same. */
  shape: string;
  items: number;
  fields: Record<string, number>;
}

export interface RunFacts {
  stats: Stats;
  /** Whether the queue ran dry. */
  finished: boolean;
  checks: RunChecks | false;
  maxRequests?: number;
  /** Of the last accepted run, if this one can be compared with it. */
  baseline?: Pick<Baseline, 'items' | 'fields'>;
}

/** Fewer items than this come and go by chance. */
export const FEWEST_ITEMS_COMPARED = 10;
const MOST_FIELDS_NAMED = 5;

export function isAccepted(outcome: Outcome | undefined): boolean {
  return outcome === 'complete' || outcome === 'partial';
}

/** The one judgement of a run. Exports, deletions, the summary and the exit status all follow it. */
export function judgeRun(facts: RunFacts): Verdict {
  if (!facts.finished) return { outcome: 'stopped', problems: ['The run was stopped before its end.'] };
  const fatal = fatalProblem(facts.stats);
  if (fatal) return { outcome: 'failed', problems: [fatal] };
  const failedChecks = facts.checks ? runChecks(facts, facts.checks) : [];
  if (failedChecks.length > 0) return { outcome: 'failed', problems: failedChecks };
  const problems = shortfalls(facts);
  return { outcome: problems.length > 0 ? 'partial' : 'complete', problems };
}

export function wasHeldByMaxRequests(stats: Stats, maxRequests = Number.POSITIVE_INFINITY): boolean {
  const overLimit = stats.requestsDropped - stats.requestsOutOfScope - stats.requestsTooDeep;
  return stats.requestsScheduled >= maxRequests && overLimit > 0;
}

/** What no setting can excuse. */
function fatalProblem(stats: Stats): string | undefined {
  if (stats.pagesGivenUp > 0) {
    const cause = 'a host that turned it away, or a pipeline that could not flush';
    return `The run gave up with ${counted(stats.pagesGivenUp, 'page')} left, because of ${cause}. Run it again later.`;
  }
  if (stats.pagesSucceeded > 0) return undefined;
  if (stats.requestsFinished > 0) return `No page succeeded, of ${counted(stats.requestsFinished, 'request')}.`;
  return 'No page succeeded, as there was nothing to crawl.';
}

function runChecks({ stats, baseline }: RunFacts, checks: RunChecks): string[] {
  const { maxFailedShare = 0.5, maxItemDrop = 0.9, maxFieldDrop = 0.9, minItems = 0 } = checks;
  const { pagesFailed, itemsFound: items } = stats;
  const problems: string[] = [];
  const fail = (finding: string, check: keyof RunChecks, limit: number): void => {
    const remedy = 'To accept such a run, use --force or change runChecks.';
    problems.push(`${finding}, which fails the check ${check} (${limit}). ${remedy}`);
  };
  if (pagesFailed / pagesOf(stats) > maxFailedShare) fail(failedPages(stats), 'maxFailedShare', maxFailedShare);
  if (items < minItems) fail(`The run found ${counted(items, 'item')}`, 'minItems', minItems);
  if (!baseline || baseline.items < FEWEST_ITEMS_COMPARED) return problems;

  if ((baseline.items - items) / baseline.items > maxItemDrop) {
    fail(`The items fell from ${baseline.items} in the last accepted run to ${items}`, 'maxItemDrop', maxItemDrop);
  }
  const filledNow = new Map(Object.entries(stats.fields));
  const emptied = Object.entries(baseline.fields).filter(([field, before]) => {
    // One division, so that a drop of exactly the limit is not rounded past it.
    return (before * items - (filledNow.get(field) ?? 0) * baseline.items) / (baseline.items * items) > maxFieldDrop;
  });
  for (const [field, before] of emptied.slice(0, MOST_FIELDS_NAMED)) {
    const now = `The field ${JSON.stringify(field)} is filled in ${filledNow.get(field) ?? 0} of ${counted(items, 'item')}`;
    fail(`${now}, against ${before} of ${baseline.items} in the last accepted run`, 'maxFieldDrop', maxFieldDrop);
  }
  return problems;
}

/** Why an accepted run may not hold the whole site. */
function shortfalls({ stats, maxRequests }: RunFacts): string[] {
  const { pagesFailed, itemsInvalid, pipelineErrors, requestsTooDeep } = stats;
  return [
    pagesFailed > 0 && `${failedPages(stats)}.`,
    itemsInvalid > 0 && `${counted(itemsInvalid, 'item')} did not match itemSchema.`,
    pipelineErrors > 0 && `The pipelines had ${counted(pipelineErrors, 'error')}.`,
    pagesFailed === 0 && stats.callbackErrors > 0 && `The callbacks had ${counted(stats.callbackErrors, 'error')}.`,
    wasHeldByMaxRequests(stats, maxRequests) && `maxRequests (${maxRequests}) held requests back.`,
    requestsTooDeep > 0 && `maxDepth held ${counted(requestsTooDeep, 'link')} back.`,
  ].filter((problem) => problem !== false);
}

function pagesOf({ pagesSucceeded, pagesMissing, pagesFailed }: Stats): number {
  return pagesSucceeded + pagesMissing + pagesFailed;
}

function failedPages(stats: Stats): string {
  return `${stats.pagesFailed} of ${counted(pagesOf(stats), 'page')} failed`;
}
