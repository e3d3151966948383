import { remembering } from '../util/lazy.js';
import type { Outcome } from './outcome.js';

/** Pages by how what their callback yields compares with the last run. */
export interface Changes {
  /** Pages with no earlier record. */
  new: number;
  /** Pages whose items or links differ from their record's. */
  changed: number;
  /** Pages that were skipped, or that yielded the same again. */
  unchanged: number;
  /** Stored pages that no longer exist. */
  gone: number;
}

/** The counts of one crawl. They are live while it runs. */
export interface Stats {
  /** How the run ended. Undefined until then; set before the pipelines close. */
  outcome: Outcome | undefined;
  /** Why the outcome is not `complete`, in whole sentences. */
  problems: string[];
  /** Requests that were queued. */
  requestsScheduled: number;
  /** Responses received, those of retries included. */
  requestsMade: number;
  /** Requests that ended with an error or a status other than 2xx, after their last try. */
  requestsFailed: number;
  /** Duplicates. */
  requestsFiltered: number;
  /** Held back by a limit or by `allowedDomains`. */
  requestsDropped: number;
  /** How many of `requestsDropped` led outside the crawl's scope. */
  requestsOutOfScope: number;
  /** How many of `requestsDropped` were past `maxDepth`. */
  requestsTooDeep: number;
  /** How many of `requestsOutOfScope` were past `maxRequestsPerSite`. */
  requestsPastSiteLimit: number;
  /** Forbidden by robots.txt. */
  requestsDisallowed: number;
  /** Scheduled requests that have come to an end, in whatever way. */
  requestsFinished: number;
  /** Pages that were read, or found unchanged. Sitemaps do not count. */
  pagesSucceeded: number;
  /** Pages that answered 404 or 410. */
  pagesMissing: number;
  /** Pages that could not be fetched, were incomplete, had a callback that threw, or lost all their items to errors or `itemSchema`. */
  pagesFailed: number;
  /** Pages left undone: their host asked for too long a pause or, in a crawl that can resume, a flush failed. */
  pagesGivenUp: number;
  /** How many of `pagesGivenUp` are left because a pipeline could not flush their items. */
  pagesUnflushed: number;
  /** Items that passed `itemSchema`, those of unchanged pages included. */
  itemsFound: number;
  /** Items that stand as an earlier run read them: their page could not be read, or their removal is not yet confirmed. */
  itemsKept: number;
  /**
   * For each field, how many of `itemsFound` had it filled. A field within another is named as `offer.price`. The first
   * 500 of either kind are counted.
   */
  fields: Record<string, number>;
  /** How many of `itemsDropped` did not match `itemSchema`. */
  itemsInvalid: number;
  /** Items that passed every pipeline. */
  itemsScraped: number;
  /** Items that `itemSchema` or a pipeline turned down. */
  itemsDropped: number;
  /** Times that a callback or a hook threw. */
  callbackErrors: number;
  /** Times that a pipeline threw anything but `DropItem`. */
  pipelineErrors: number;
  /** Responses by HTTP status. */
  statusCounts: Record<number, number>;
  /** Seconds. */
  elapsed: number;
  /** Responses that took a browser. */
  pagesRendered: number;
  /** Pages that were still busy when they were read. */
  pagesUnsettled: number;
  /** Pages that `skipSeen` did not fetch again. */
  pagesSeenBefore: number;
  /** Pages that were skipped as unchanged. */
  notModifiedCount: number;
  /** How many of `notModifiedCount` were skipped although their bytes differed. */
  pagesInferred: number;
  /** What a re-crawl found, in pages. */
  changes: Changes;
}

type PlainCounter = Exclude<keyof Stats, 'statusCounts' | 'changes' | 'fields' | 'elapsed' | 'outcome' | 'problems'>;
export type Counter = PlainCounter | `statusCounts.${number}` | `changes.${keyof Changes}` | `fields.${string}`;

/** Counts in a flat form that can be stored and summed. */
export type Tally = Partial<Record<Counter, number>>;

export function emptyStats(): Stats {
  return {
    outcome: undefined,
    problems: [],
    requestsScheduled: 0,
    requestsMade: 0,
    requestsFailed: 0,
    requestsFiltered: 0,
    requestsDropped: 0,
    requestsOutOfScope: 0,
    requestsTooDeep: 0,
    requestsPastSiteLimit: 0,
    requestsDisallowed: 0,
    requestsFinished: 0,
    pagesSucceeded: 0,
    pagesMissing: 0,
    pagesFailed: 0,
    pagesGivenUp: 0,
    pagesUnflushed: 0,
    itemsFound: 0,
    itemsKept: 0,
    fields: {},
    itemsInvalid: 0,
    itemsScraped: 0,
    itemsDropped: 0,
    callbackErrors: 0,
    pipelineErrors: 0,
    statusCounts: {},
    elapsed: 0,
    pagesRendered: 0,
    pagesUnsettled: 0,
    pagesSeenBefore: 0,
    notModifiedCount: 0,
    pagesInferred: 0,
    changes: { new: 0, changed: 0, unchanged: 0, gone: 0 },
  };
}

/**
 * @internal Whether it says something of a field's query that it is filled less often than before. An edit of the spider
 * may have dropped a field that items no longer name. The names within a field may be data, such as days or sellers, so
 * one counts only if it is empty in every item, no new name stands beside it, and it has not left while others stay.
 */
export function isComparedField(
  name: string,
  before: Stats['fields'],
  now: Stats['fields'],
  isEdited = false,
): boolean {
  const [outer = name] = name.split('.');
  const isNamed = Object.hasOwn(now, name);
  if (isEdited && !isNamed) return false;
  if (outer === name || !Object.hasOwn(before, outer)) return true;
  const within = Object.keys(now).filter((other) => other.startsWith(`${outer}.`));
  return isNamed ? now[name] === 0 && within.every((other) => Object.hasOwn(before, other)) : within.length === 0;
}

export function addTally(sum: Tally, tally: Tally): void {
  for (const counter of Object.keys(tally) as Counter[]) sum[counter] = (sum[counter] ?? 0) + (tally[counter] ?? 0);
}

const partsOf = remembering((counter) => {
  const dot = counter.indexOf('.');
  return [counter.slice(0, dot), counter.slice(dot + 1)] as unknown as ['statusCounts', number];
});

export function addToStats(stats: Stats, counter: Counter, amount: number): void {
  if (!counter.includes('.')) {
    stats[counter as PlainCounter] += amount;
    return;
  }
  const [groupName, name] = partsOf(counter);
  const group = stats[groupName];
  // A field may be named "constructor".
  group[name] = (Object.hasOwn(group, name) ? (group[name] as number) : 0) + amount;
}

export function addTallyToStats(stats: Stats, tally: Tally): void {
  for (const counter of Object.keys(tally) as Counter[]) addToStats(stats, counter, tally[counter] ?? 0);
}
