import type { Store } from '../../core/contracts/store.js';
import { HistoryReader } from '../../items/history/reader.js';
import { countOf, type ItemChange, type RunRecord } from '../../items/history/records.js';
import { readChangeReport } from '../../recrawl/records/records.js';
import { nameOf } from '../describe.js';
import { Timeline } from './timeline.js';

// A page that can be mailed, and that a phone can open.
const MOST_LATEST_CHANGES = 1000;
const MOST_EARLIER_RUNS = 10;
const MOST_EARLIER_CHANGES = 100;
const MOST_ITEMS = 200_000;
/** No further run is read once this many changes have been. */
const ENOUGH_CHANGES = 300_000;
const MOST_REASONS = 10;

export interface RunChanges {
  run: RunRecord;
  /** The first so many. */
  changes: ItemChange[];
}

export interface Reason {
  reason: string;
  count: number;
  example: string;
}

export interface ReportData {
  spider: string;
  /** Oldest first. */
  runs: RunRecord[];
  /** The latest runs that had changes, newest first. */
  changed: RunChanges[];
  /** By key, those that changed last first. */
  items: Map<string, Timeline>;
  /** The time that the timelines cover. */
  period: { since: number; until: number };
  /** What the limits have kept out of the timelines. */
  leftOut: { items: boolean; earlierChanges: boolean };
  /** Why the last run with `conditionalRequests` did not skip pages, commonest first. */
  reasons: Reason[];
}

export async function gatherReport(store: Store, spider: string): Promise<ReportData> {
  const reader = await HistoryReader.open(store);
  const runs = await reader.allRuns();
  const accepted = runs.filter(({ outcome }) => outcome !== 'failed');
  const period = { since: accepted[0]?.at ?? 0, until: accepted.at(-1)?.at ?? 0 };
  const leftOut = { items: false, earlierChanges: false };
  const items = new Map<string, Timeline>();
  const timelineOf = ({ key, url, before, after }: Omit<ItemChange, 'type' | 'fields'>): Timeline | undefined => {
    if (!items.has(key) && items.size < MOST_ITEMS) items.set(key, new Timeline(key, url, after ?? before ?? {}));
    leftOut.items ||= !items.has(key);
    return items.get(key);
  };

  const changed: RunChanges[] = [];
  const changesOf = reader.backwards();
  let read = 0;
  for (const run of accepted.filter((run) => countOf(run) > 0).reverse()) {
    if (read >= ENOUGH_CHANGES) {
      [period.since, leftOut.earlierChanges] = [run.at, true];
      break;
    }
    const most = changed.length === 0 ? MOST_LATEST_CHANGES : MOST_EARLIER_CHANGES;
    const listed: ItemChange[] = [];
    // The changes of the run that began the history are all its items, which are quicker to read below.
    const isStart = run.isFirst && run === accepted[0];
    for await (const changes of changesOf(run)) {
      for (const change of isStart ? [] : changes) timelineOf(change)?.addEarlier(change, run);
      listed.push(...changes.slice(0, most - listed.length));
      if (isStart && listed.length >= most) break;
    }
    if (changed.length <= MOST_EARLIER_RUNS) changed.push({ run, changes: inReadingOrder(listed) });
    read += countOf(run);
  }
  for await (const { key, url, item } of reader.items()) timelineOf({ key, url, after: item });
  const [start] = accepted;
  for (const timeline of start?.isFirst && !leftOut.earlierChanges ? items.values() : []) timeline.begin(period.since);
  return { spider, runs, changed, items, period, leftOut, reasons: await reasonsOf(store) };
}

function inReadingOrder(changes: ItemChange[]): ItemChange[] {
  const order = { changed: 0, added: 1, removed: 2 };
  const byName = new Intl.Collator('en', { numeric: true }).compare;
  return changes.sort((a, b) => order[a.type] - order[b.type] || byName(nameOf(a) ?? a.key, nameOf(b) ?? b.key));
}

async function reasonsOf(store: Store): Promise<Reason[]> {
  const reasons = new Map<string, Reason>();
  for await (const { url, finding, reason } of (await readChangeReport(store))?.pages ?? []) {
    if (!reason || (finding !== 'new' && finding !== 'changed' && finding !== 'unchanged')) continue;
    // Reasons are of one kind if they differ only in their URLs and numbers, or in the detail that follows.
    const kind = reason.replace(/https?:\/\/\S+|\d+|(?:[:,("]| at ).*/gs, '');
    const known = reasons.get(kind) ?? { reason, count: 0, example: url };
    known.count++;
    reasons.set(kind, known);
  }
  return [...reasons.values()].sort((a, b) => b.count - a.count).slice(0, MOST_REASONS);
}
