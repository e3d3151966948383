import type { StateChange } from '../../core/contracts/store.js';
import type { Coverage } from '../../run/coverage.js';
import { HISTORY_CHANGES, HISTORY_ITEMS, HISTORY_WRITTEN_KEYS } from '../../storage/spaces.js';
import type { Dataset } from '../dataset.js';
import { keyOf, withPlainUrls } from '../key.js';
import { acceptByKey, type KeyChange } from '../key-changes.js';
import { fieldsOf, toCell, toJson } from '../values.js';
import { differingFields, undoOf, valueIn } from './differences.js';
import type { KeyProblems } from './key-problems.js';
import { changeOf } from './reader.js';
import type { HistoryOptions, HistoryRow, ItemChange, ItemRecord, RunRecord, StoredChange } from './records.js';
import { chunkKey } from './records.js';

const ITEMS_AT_ONCE = 100;

/** One run's acceptance into a history. */
export interface Acceptance {
  options: HistoryOptions;
  dataset: Dataset<HistoryRow>;
  problems: KeyProblems;
  coverage: Coverage;
  /** Its changes and chunks are counted here. */
  run: RunRecord;
  onChange?(change: ItemChange): Promise<void>;
}

/** Accepts a run into the data set, and adds its changes and the items' new records to the journal, a chunk at a time. */
export async function writeChanges(acceptance: Acceptance): Promise<void> {
  const batch: KeyChange<HistoryRow>[] = [];
  for await (const change of acceptByKey(acceptance.dataset, acceptance.coverage)) {
    if (batch.push(change) === ITEMS_AT_ONCE) await writeChunk(acceptance, batch.splice(0));
  }
  await writeChunk(acceptance, batch);
}

async function writeChunk(acceptance: Acceptance, batch: KeyChange<HistoryRow>[]): Promise<void> {
  const { options, dataset, problems, run, onChange } = acceptance;
  const { store, itemKey, ignoreFields, plainUrl } = options;
  const stored = await Promise.all(
    batch.map(async (found) => {
      const written = await store.get(HISTORY_WRITTEN_KEYS, found.key);
      return { found, written, record: await store.get(HISTORY_ITEMS, written ?? found.key) };
    }),
  );
  const changes: StoredChange[] = [];
  const writes: StateChange[] = [];
  const setRecord = (key: string, value: ItemRecord): void => void writes.push({ space: HISTORY_ITEMS, key, value });
  for (const { found, written, record } of stored) {
    const before = record?.item;
    const after = found.row?.item;
    const [holder, ...others] = found.holders;
    const { page = '', url = record?.url ?? '' } = holder ?? {};
    for (const other of others) if (!other.isKept) problems.noteDoubled(found.key, [url, other.url]);
    if (!before && !after) continue;
    let key = written ?? found.key;
    if (written === undefined && !record && itemKey.length > 1 && keyOf(fieldsOf(after), itemKey, plainUrl) === key) {
      // Several fields are shown with the types that they have, though `1` and `"1"` are one key.
      key = toJson(itemKey.map((name) => toCell(valueIn(after, name))));
      if (key !== found.key) writes.push({ space: HISTORY_WRITTEN_KEYS, key: found.key, value: key });
    }
    const type = !before ? 'added' : after ? 'changed' : 'removed';
    const change: StoredChange = { type, key, url };
    if (record && type === 'changed') {
      // An older release stored URLs as they were written.
      const fields = differingFields(withPlainUrls(before, plainUrl), after);
      change.fields = fields.filter((field) => !ignoreFields.includes(field));
      if (change.fields.length === 0) {
        if (record.page !== page || record.url !== url) setRecord(key, { ...record, page, url });
        continue;
      }
    }
    if (before) change.undo = undoOf(differingFields(before, after), before, after);
    if (record) change.previous = record.last;
    setRecord(key, { item: after, page, url, last: [run.run, run.chunks], at: run.at, type });
    changes.push(change);
    run[type]++;
    await onChange?.(changeOf(change, after));
  }
  if (changes.length > 0)
    writes.push({ space: HISTORY_CHANGES, key: chunkKey([run.run, run.chunks++]), value: { at: run.at, changes } });
  await dataset.journal.add(writes);
}
