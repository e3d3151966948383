import type { StateChange, Store } from '../../core/contracts/store.js';
import { HISTORY, HISTORY_CHANGES, HISTORY_FAILED_RUNS, HISTORY_ITEMS, HISTORY_RUNS } from '../../storage/spaces.js';
import { type ChunkId, chunkKey, readHead } from './records.js';

/** Deletes the runs that ended before a time, with their changes. The last accepted run and the items as they are stay. */
export async function expireRuns(store: Store, before: number): Promise<void> {
  for await (const [key, { at }] of store.entries(HISTORY_FAILED_RUNS)) {
    if (at < before) await store.write([{ space: HISTORY_FAILED_RUNS, key, value: undefined }]);
  }
  const head = await readHead(store);
  for (let number = head.firstRun; number < head.lastRun; number++) {
    const run = await store.get(HISTORY_RUNS, String(number));
    if (run && run.at >= before) return;
    for (let chunk = 0; chunk < (run?.chunks ?? 0); chunk++) await expireChunk(store, [number, chunk]);
    await store.write([
      { space: HISTORY_RUNS, key: String(number), value: undefined },
      { space: HISTORY, key: 'head', value: { ...head, firstRun: number + 1 } },
    ]);
  }
}

/** An item whose removal expires, and that has not returned, is forgotten. */
async function expireChunk(store: Store, place: ChunkId): Promise<void> {
  const chunk = await store.get(HISTORY_CHANGES, chunkKey(place));
  const deletions: StateChange[] = [{ space: HISTORY_CHANGES, key: chunkKey(place), value: undefined }];
  for (const { type, key } of chunk?.changes ?? []) {
    const record = type === 'removed' ? await store.get(HISTORY_ITEMS, key) : undefined;
    if (record?.last[0] === place[0]) deletions.push({ space: HISTORY_ITEMS, key, value: undefined });
  }
  await store.write(deletions);
}
