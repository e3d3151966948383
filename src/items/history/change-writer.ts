import type { StateChange, Store } from '../../core/contracts/store.js';
import type { Coverage } from '../../run/coverage.js';
import { HISTORY_CHANGES, HISTORY_ITEMS, HISTORY_WRITTEN_KEYS } from '../../storage/spaces.js';
import type { Dataset } from '../dataset.js';
import type { PlainUrl } from '../key.js';
import { withPlainUrls } from '../key.js';
import type { Holder, KeyChange } from '../key-changes.js';
import { toCell, toJson } from '../values.js';
import { differingFields, undoOf, valueIn } from './differences.js';
import type { KeyProblems } from './key-problems.js';
import { changeOf } from './reader.js';
import type { HistoryRow } from './records.js';
import {
  type ChangeCounts,
  type Chunk,
  chunkKey,
  type ItemChange,
  type ItemFields,
  type ItemRecord,
  type StoredChange,
} from './records.js';

const ITEMS_AT_ONCE = 100;

interface WriterNeeds {
  store: Store;
  dataset: Dataset<HistoryRow>;
  coverage: Coverage;
  itemKey: readonly string[];
  ignoreFields: readonly string[];
  plainUrl: PlainUrl;
  problems: KeyProblems;
  run: number;
  at: number;
  onChange?(change: ItemChange): Promise<void>;
}

/** Turns what has changed in the data set into one run's changes, and adds them and the items' new records to the journal. */
export class ChangeWriter {
  readonly counts: ChangeCounts = { added: 0, changed: 0, removed: 0 };
  chunks = 0;
  readonly #needs: WriterNeeds;
  #changes: StoredChange[] = [];
  #writes: StateChange[] = [];

  constructor(needs: WriterNeeds) {
    this.#needs = needs;
  }

  async write(changes: AsyncIterable<KeyChange<HistoryRow>>): Promise<void> {
    const batch: KeyChange<HistoryRow>[] = [];
    for await (const change of changes) {
      if (batch.push(change) === ITEMS_AT_ONCE) await this.#writeChunk(batch.splice(0));
    }
    await this.#writeChunk(batch);
  }

  async #writeChunk(changes: KeyChange<HistoryRow>[]): Promise<void> {
    const { store, dataset, run, at } = this.#needs;
    const found = await Promise.all(
      changes.map(async (change) => {
        const written = await store.get(HISTORY_WRITTEN_KEYS, change.key);
        return { change, written, record: await store.get(HISTORY_ITEMS, written ?? change.key) };
      }),
    );
    for (const { change, written, record } of found) await this.#compare(change, written, record);
    if (this.#changes.length > 0) {
      const value: Chunk = { at, changes: this.#changes };
      this.#writes.push({ space: HISTORY_CHANGES, key: chunkKey([run, this.chunks++]), value });
    }
    await dataset.journal.add(this.#writes);
    this.#changes = [];
    this.#writes = [];
  }

  async #compare(
    found: KeyChange<HistoryRow>,
    written: string | undefined,
    record: ItemRecord | undefined,
  ): Promise<void> {
    const { run, at, ignoreFields, plainUrl, onChange } = this.#needs;
    const before = record?.item;
    const holder = await this.#choose(found, before && record?.page);
    if (holder === 'as it is') return;
    const { page = '', url = record?.url ?? '' } = holder ?? {};
    const after = (await holder?.row())?.item;
    const key = written ?? (record || !after ? found.key : this.#spell(found.key, after));
    const differing = before ? differingFields(before, after) : [];
    // An older release stored URLs as they were written.
    const fields = differingFields(withPlainUrls(before, plainUrl), after).filter(
      (field) => !ignoreFields.includes(field),
    );
    if (record && before && after && fields.length === 0) {
      if (record.page !== page || record.url !== url) this.#setRecord(key, { ...record, page, url });
      return;
    }
    if (!before && !after) return;
    const type = !before ? 'added' : after ? 'changed' : 'removed';
    const change: StoredChange = { type, key, url };
    if (type === 'changed') change.fields = fields;
    if (before) change.undo = undoOf(differing, before, after);
    if (record) change.previous = record.last;
    this.#changes.push(change);
    this.#setRecord(key, { item: after, page, url, last: [run, this.chunks], at, type });
    this.counts[type]++;
    await onChange?.(changeOf(change, after));
  }

  #setRecord(key: string, value: ItemRecord): void {
    this.#writes.push({ space: HISTORY_ITEMS, key, value });
  }

  /** Several fields are shown with the types that they have, though `1` and `"1"` are one key. */
  #spell(key: string, item: ItemFields): string {
    const { itemKey } = this.#needs;
    const written = itemKey.length > 1 ? toJson(itemKey.map((name) => toCell(valueIn(item, name)))) : key;
    if (written !== key) this.#writes.push({ space: HISTORY_WRITTEN_KEYS, key, value: written });
    return written;
  }

  /** Of the pages that share a key, one gives the item: the one that did before, for as long as it is read and has it. */
  async #choose(
    { key, holders, left }: KeyChange<HistoryRow>,
    owner: string | undefined,
  ): Promise<Holder<HistoryRow> | 'as it is' | undefined> {
    const { dataset, coverage, problems } = this.#needs;
    const rank = ({ page }: Holder<HistoryRow>): number =>
      (coverage.of(page).state === 'present' ? 0 : 2) + (page === owner ? 0 : 1);
    const [chosen, ...others] = holders.sort((a, b) => rank(a) - rank(b) || (a.page < b.page ? -1 : 1));
    if (!chosen) return undefined;
    for (const other of others) if (rank(other) < 2) problems.noteDoubled(key, [chosen.url, other.url]);
    if (!owner || chosen.page === owner || left.includes(owner) || coverage.of(owner).state !== 'present')
      return chosen;
    const readings = await dataset.readingsOf(owner);
    if (!(await dataset.rowsOf(readings)).some(([, row]) => row.key === key)) return chosen;
    problems.noteDoubled(key, [readings[0]?.url ?? '', chosen.url]);
    return 'as it is';
  }
}
