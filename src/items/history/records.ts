import type { Logger } from '../../core/contracts/logger.js';
import type { Store } from '../../core/contracts/store.js';
import type { Outcome } from '../../core/outcome.js';
import { HISTORY } from '../../storage/spaces.js';
import type { PlainUrl } from '../key.js';
import type { KeyedRow } from '../key-changes.js';
import type { Undo } from './differences.js';

/** An item by its fields. One that is not a record has the single field `value`. */
export type ItemFields = Record<string, unknown>;

/** How an item differs from the last accepted run. */
export interface ItemChange<Item = ItemFields> {
  /** What happened to it. */
  type: 'added' | 'changed' | 'removed';
  /** The value of its `itemKey` field or, for several fields, a JSON array of theirs. */
  key: string;
  /** The item as it was, unless it is added. */
  before?: Item;
  /** The item as it is, unless it is removed. */
  after?: Item;
  /** The fields that differ. For an item that is added or removed, those are all of them. */
  fields: string[];
  /** The page that has it, or had it. */
  url: string;
}

/** One accepted run's changes. They are read from the state as you go, so use them before `onChanges` returns. */
export interface ItemChanges<Item = ItemFields> extends AsyncIterable<ItemChange<Item>> {
  /** How many there are. */
  readonly count: number;
}

/** @internal */
export interface HistoryOptions {
  store: Store;
  crawl: string;
  itemKey: readonly string[];
  ignoreFields: readonly string[];
  plainUrl: PlainUrl;
  logger: Logger;
}

/** @internal A row of the history's data set. */
export interface HistoryRow extends KeyedRow {
  item: ItemFields;
}

export type ChangeCounts = Record<ItemChange['type'], number>;

export interface Head {
  /** Accepted runs are numbered from 1. Those before `firstRun` have expired. */
  firstRun: number;
  lastRun: number;
  /** Of the last run. */
  items: number;
  itemKey: string[];
}

export interface RunRecord extends ChangeCounts {
  /** For a failed run, the number of the accepted one before it. */
  run: number;
  seconds: number;
  /** When it ended, which is the time of its changes. */
  at: number;
  outcome: Outcome;
  problems: string[];
  /** The size of the data set, or what a failed run found. */
  items: number;
  /** It starts the history, so its changes are no news. */
  isFirst: boolean;
  pages: Record<'total' | 'rendered' | 'skipped' | 'failed', number>;
  /** The first few. */
  failures: { url: string; reason: string }[];
  chunks: number;
}

/** Where a change is stored. */
export type ChunkId = [run: number, chunk: number];

/** An item as it is now. Its earlier versions are found by undoing its changes, from `last` back. */
export interface ItemRecord {
  /** Undefined once it is removed. */
  item?: ItemFields;
  /** The page that it is taken from. */
  page: string;
  url: string;
  last: ChunkId;
  /** The time and type of that change, which outlast it. */
  at: number;
  type: ItemChange['type'];
}

export interface StoredChange extends Pick<ItemChange, 'type' | 'key' | 'url'> {
  /** Only of a changed item. */
  fields?: string[];
  /** Turns the version after the change into the one before it. An added item has none. */
  undo?: Undo;
  previous?: ChunkId;
}

/** Some of a run's changes. It is written together with its items' records. */
export interface Chunk {
  at: number;
  changes: StoredChange[];
}

export function chunkKey([run, chunk]: ChunkId): string {
  return `${run} ${chunk}`;
}

export async function readHead(store: Store): Promise<Head> {
  return (await store.get<Head>(HISTORY, 'head')) ?? { firstRun: 1, lastRun: 0, items: 0, itemKey: [] };
}

export function countOf({ added, changed, removed }: ChangeCounts): number {
  return added + changed + removed;
}
