import type { Store } from '../../core/contracts/store.js';
import { parsePrice } from '../../extract/index.js';
import { readChangeReport } from '../../recrawl/records/records.js';
import { nameOf } from '../describe.js';
import { valueIn } from '../history/differences.js';
import { type DatedChange, HistoryReader } from '../history/reader.js';
import { countOf, type RunRecord } from '../history/records.js';

// A page that can be mailed, and that a phone can open.
const MOST_LATEST_CHANGES = 2000;
const MOST_EARLIER_RUNS = 10;
const MOST_EARLIER_CHANGES = 100;
const MOST_SERIES = 200;
const MOST_POINTS = 60;
const MOST_REASONS = 10;
/** A number with no more around it than a currency or a unit. */
const AMOUNT = /^[^\d]{0,5}\d[\d\s.,'’]*[^\d]{0,5}$/;

export interface RunChanges {
  run: RunRecord;
  /** The first so many. */
  changes: DatedChange[];
}

/** One numeric field of one item over time. */
export interface Series {
  key: string;
  name: string;
  field: string;
  points: { at: number; amount: number; text: string }[];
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
  series: Series[];
  /** Why the last run with `conditionalRequests` did not skip pages, commonest first. */
  reasons: Reason[];
}

export function amountOf(value: unknown): number | undefined {
  if (typeof value === 'number') return Number.isFinite(value) ? value : undefined;
  return typeof value === 'string' && AMOUNT.test(value) ? parsePrice(value)?.amount : undefined;
}

export async function gatherReport(store: Store, spider: string): Promise<ReportData> {
  const reader = await HistoryReader.open(store);
  const runs = await reader.allRuns();
  const withChanges = runs.filter((run) => countOf(run) > 0);
  const changed: RunChanges[] = [];
  for (const run of withChanges.slice(-1 - MOST_EARLIER_RUNS).reverse()) {
    const most = changed.length === 0 ? MOST_LATEST_CHANGES : MOST_EARLIER_CHANGES;
    changed.push({ run, changes: await firstChanges(reader, run, most) });
  }
  return { spider, runs, changed, series: await seriesOf(reader, changed), reasons: await reasonsOf(store) };
}

async function firstChanges(reader: HistoryReader, run: RunRecord, most: number): Promise<DatedChange[]> {
  const changes: DatedChange[] = [];
  for await (const chunk of reader.changesOf(run)) if (changes.push(...chunk) >= most) break;
  const order = { changed: 0, added: 1, removed: 2 };
  const byName = new Intl.Collator('en', { numeric: true }).compare;
  return changes
    .slice(0, most)
    .sort((a, b) => order[a.type] - order[b.type] || byName(nameOf(a) ?? a.key, nameOf(b) ?? b.key));
}

/** For the numbers that changed last, and among those of one run, by the greatest share. */
async function seriesOf(reader: HistoryReader, changed: RunChanges[]): Promise<Series[]> {
  const chosen = new Map<string, Move>();
  for (const { changes } of changed) {
    for (const move of changes.flatMap(movesOf).sort((a, b) => b.share - a.share)) {
      const id = JSON.stringify([move.change.key, move.field]);
      if (chosen.size < MOST_SERIES && !chosen.has(id)) chosen.set(id, move);
    }
  }
  const series = [...chosen.values()].map(async ({ change, field }) => {
    const points = (await reader.versionsOf(change.key, MOST_POINTS)).flatMap(({ at, item }) => {
      const value = valueIn(item, field);
      const amount = amountOf(value);
      return amount === undefined ? [] : [{ at: Date.parse(at), amount, text: String(value) }];
    });
    return { key: change.key, name: nameOf(change) ?? change.key, field, points };
  });
  return (await Promise.all(series)).filter(({ points }) => points.length > 1);
}

interface Move {
  change: DatedChange;
  field: string;
  share: number;
}

function movesOf(change: DatedChange): Move[] {
  return change.fields.flatMap((field) => {
    const [before, after] = [amountOf(valueIn(change.before, field)), amountOf(valueIn(change.after, field))];
    if (before === undefined || after === undefined) return [];
    return [{ change, field, share: Math.abs(after - before) / (Math.max(Math.abs(before), Math.abs(after)) || 1) }];
  });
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
