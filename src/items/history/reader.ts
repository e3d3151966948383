import { LRUCache } from 'lru-cache';
import type { Store } from '../../core/contracts/store.js';
import { HISTORY_CHANGES, HISTORY_FAILED_RUNS, HISTORY_ITEMS, HISTORY_RUNS } from '../../storage/spaces.js';
import { getOrAdd } from '../../util/maps.js';
import { differingFields, type Undo, undone, undoOf, valueIn } from './differences.js';
import {
  type Chunk,
  type ChunkId,
  chunkKey,
  type Head,
  type ItemChange,
  type ItemFields,
  type RunRecord,
  readHead,
  type StoredChange,
} from './records.js';

const RUNS_READ_AT_ONCE = 500;
const MOST_CHUNKS_HELD = 500;

export type DatedChange = ItemChange & { at: string };

export interface ItemVersion {
  at: string;
  type: ItemChange['type'];
  /** Undefined for a removal. */
  item: ItemFields | undefined;
}

export function changeOf(stored: StoredChange, after: ItemFields | undefined): ItemChange {
  const { type, key, url } = stored;
  const before = undone(after, stored.undo);
  const fields = stored.fields ?? differingFields(before, after);
  return { type, key, ...(before && { before }), ...(after && { after }), fields, url };
}

/** Reads the history as it stood when opened. A crawl may add to it meanwhile. */
export class HistoryReader {
  readonly head: Head;
  readonly #store: Store;
  readonly #chunks = new LRUCache<string, Promise<Chunk | undefined>>({ max: MOST_CHUNKS_HELD });

  static async open(store: Store): Promise<HistoryReader> {
    return new HistoryReader(store, await readHead(store));
  }

  private constructor(store: Store, head: Head) {
    this.#store = store;
    this.head = head;
  }

  run(run: number): Promise<RunRecord | undefined> {
    return this.#store.get(HISTORY_RUNS, String(run));
  }

  /** Accepted and failed ones, oldest first. */
  async allRuns(): Promise<RunRecord[]> {
    const runs = await this.acceptedRuns();
    for await (const [, run] of this.#store.entries(HISTORY_FAILED_RUNS)) runs.push(run);
    return runs.sort((left, right) => left.run - right.run || left.at - right.at);
  }

  /** Oldest first. */
  async acceptedRuns(from = this.head.firstRun): Promise<RunRecord[]> {
    const runs: RunRecord[] = [];
    for (let start = from; start <= this.head.lastRun; start += RUNS_READ_AT_ONCE) {
      const length = Math.min(RUNS_READ_AT_ONCE, this.head.lastRun - start + 1);
      const batch = await Promise.all(Array.from({ length }, (_, index) => this.run(start + index)));
      runs.push(...batch.filter((run) => run !== undefined));
    }
    return runs;
  }

  /** A run's changes, a chunk at a time. For several runs, the methods below are far quicker. */
  changesOf(run: RunRecord): AsyncGenerator<DatedChange[]> {
    return this.#changesOf(run, (key) => this.#itemAfter(run.run, key));
  }

  /**
   * Gives the call that reads the changes of the last run, then of the one before it, and so on with none left out.
   * `items` gets each changed item as it was before the runs read so far, so that no change is undone twice.
   */
  backwards(items = new Map<string, ItemFields | undefined>()): (run: RunRecord) => AsyncGenerator<DatedChange[]> {
    const read = (run: RunRecord) => this.#changesOf(run, (key) => items.get(key) ?? this.#itemAfter(run.run, key));
    return async function* (run) {
      for await (const changes of read(run)) {
        for (const { key, before } of changes) items.set(key, before);
        yield changes;
      }
    };
  }

  /** Gives the call that reads the changes of each of the latest `runs`, oldest first. */
  async forwards(runs: readonly RunRecord[]): Promise<(run: RunRecord) => AsyncGenerator<DatedChange[]>> {
    // Only the way back is stored, so the way forward is noted while going back.
    const items = new Map<string, ItemFields | undefined>();
    const redos = new Map<RunRecord, Map<string, Undo>>();
    const readBack = this.backwards(items);
    for (const run of runs.slice(1).reverse()) {
      const ofRun = new Map<string, Undo>();
      redos.set(run, ofRun);
      for await (const changes of readBack(run)) {
        for (const { key, before, after = {} } of changes) {
          const fields = Object.keys({ ...after, ...before }).filter(
            (name) => valueIn(before, name) !== valueIn(after, name),
          );
          ofRun.set(key, undoOf(fields, after, before));
        }
      }
    }
    return (run) => {
      for (const [key, redo] of redos.get(run) ?? []) items.set(key, undone(items.get(key), redo));
      redos.delete(run);
      return this.#changesOf(run, (key) => items.get(key) ?? this.#itemAfter(run.run, key));
    };
  }

  /** The items that have not been removed, by key. */
  async *items(): AsyncGenerator<{ key: string; url: string; item: ItemFields }> {
    for await (const [key, { url, item: latest, last }] of this.#store.entries(HISTORY_ITEMS)) {
      const item = last[0] > this.head.lastRun ? await this.#itemAfter(this.head.lastRun, key) : latest;
      if (item) yield { key, url, item };
    }
  }

  /** Oldest first. With `most`, only the latest so many. */
  async versionsOf(key: string, most = Number.POSITIVE_INFINITY): Promise<ItemVersion[]> {
    const record = await this.#store.get(HISTORY_ITEMS, key);
    if (!record) return [];
    const version = (at: number, type: ItemChange['type'], item?: ItemFields): ItemVersion => {
      return { at: new Date(at).toISOString(), type, item };
    };
    const versions: ItemVersion[] = [];
    let { item } = record;
    for await (const { run, at, change } of this.#changesBack(key, record.last)) {
      if (run <= this.head.lastRun && versions.push(version(at, change.type, item)) >= most) break;
      item = undone(item, change.undo);
    }
    const hasExpired = versions.length === 0 && record.last[0] <= this.head.lastRun;
    return hasExpired ? [version(record.at, record.type, record.item)] : versions.reverse();
  }

  async *#changesOf(
    { run, chunks }: RunRecord,
    itemAfter: (key: string) => ItemFields | Promise<ItemFields | undefined>,
  ): AsyncGenerator<DatedChange[]> {
    for (let index = 0; index < chunks; index++) {
      const chunk = await this.#store.get(HISTORY_CHANGES, chunkKey([run, index]));
      if (!chunk) continue;
      const at = new Date(chunk.at).toISOString();
      const changes = chunk.changes.map(async (stored) => {
        return { at, ...changeOf(stored, stored.type === 'removed' ? undefined : await itemAfter(stored.key)) };
      });
      yield await Promise.all(changes);
    }
  }

  async #itemAfter(run: number, key: string): Promise<ItemFields | undefined> {
    const record = await this.#store.get(HISTORY_ITEMS, key);
    let item = record?.item;
    if (!record || record.last[0] <= run) return item;
    for await (const { change } of this.#changesBack(key, record.last, run)) item = undone(item, change.undo);
    return item;
  }

  async *#changesBack(
    key: string,
    last: ChunkId,
    afterRun = 0,
  ): AsyncGenerator<{ run: number; at: number; change: StoredChange }> {
    for (let place: ChunkId | undefined = last; place && place[0] > afterRun; ) {
      const chunk: Chunk | undefined = await this.#chunk(place);
      const change = chunk?.changes.find((other) => other.key === key);
      if (!chunk || !change) return;
      yield { run: place[0], at: chunk.at, change };
      place = change.previous;
    }
  }

  #chunk(place: ChunkId): Promise<Chunk | undefined> {
    const key = chunkKey(place);
    return getOrAdd(this.#chunks, key, () => this.#store.get(HISTORY_CHANGES, key));
  }
}
