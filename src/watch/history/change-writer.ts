import type { StateChange, Store } from '../../core/contracts/store.js';
import type { Holder, Holding } from '../../recrawl/ledger/settlement.js';
import type { Journal } from '../../storage/journal.js';
import { differingFields, undoOf } from './differences.js';
import type { ReadingRules } from './page-reading.js';
import { changeOf } from './reader.js';
import {
  type ChangeCounts,
  type Chunk,
  chunkKey,
  HISTORY_CHANGES,
  HISTORY_COPIES,
  HISTORY_ITEMS,
  type ItemChange,
  type ItemFields,
  type ItemRecord,
  type StoredChange,
} from './records.js';

const ITEMS_AT_ONCE = 100;

interface WriterNeeds extends Pick<ReadingRules, 'ignoreFields' | 'problems'> {
  store: Store;
  journal: Journal;
  run: number;
  at: number;
  onChange?(change: ItemChange): Promise<void>;
}

/** Turns what the ledger found into one run's changes, and adds them and the items' new records to the journal. */
export class ChangeWriter {
  readonly counts: ChangeCounts = { added: 0, changed: 0, removed: 0 };
  chunks = 0;
  readonly #needs: WriterNeeds;
  #changes: StoredChange[] = [];
  #writes: StateChange[] = [];

  constructor(needs: WriterNeeds) {
    this.#needs = needs;
  }

  async write(holdings: AsyncIterable<Holding<ItemFields>>): Promise<void> {
    const batch: Holding<ItemFields>[] = [];
    for await (const holding of holdings) {
      if (batch.push(holding) === ITEMS_AT_ONCE) await this.#writeChunk(batch.splice(0));
    }
    await this.#writeChunk(batch);
  }

  async #writeChunk(holdings: Holding<ItemFields>[]): Promise<void> {
    const { store, journal, run, at } = this.#needs;
    const records = await Promise.all(holdings.map(({ key }) => store.get<ItemRecord>(HISTORY_ITEMS, key)));
    for (const [index, holding] of holdings.entries()) await this.#compare(holding, records[index]);
    if (this.#changes.length > 0) {
      const value: Chunk = { at, changes: this.#changes };
      this.#writes.push({ space: HISTORY_CHANGES, key: chunkKey([run, this.chunks++]), value });
    }
    await journal.add(this.#writes);
    this.#changes = [];
    this.#writes = [];
  }

  async #compare(holding: Holding<ItemFields>, record: ItemRecord | undefined): Promise<void> {
    const { run, at, ignoreFields, onChange } = this.#needs;
    const { key } = holding;
    const before = record?.item;
    const { page = '', url = record?.url ?? '', item: after } = (await this.#choose(holding, record)) ?? {};
    const differing = before ? differingFields(before, after) : [];
    const fields = differing.filter((field) => !ignoreFields.has(field));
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

  /** Of the pages that share a key, one gives the item. The others' copies are kept for when it leaves that one. */
  async #choose(
    { key, holders, left }: Holding<ItemFields>,
    record: ItemRecord | undefined,
  ): Promise<{ page: string; url: string | undefined; item: ItemFields | undefined } | undefined> {
    const { store, problems } = this.#needs;
    const copyKey = (page: string): string => `${page} ${key}`;
    const setCopy = (page: string, value?: ItemFields): void => {
      this.#writes.push({ space: HISTORY_COPIES, key: copyKey(page), value });
    };
    const owner = record?.item && record.page;
    const [chosen, ...others] = holders.sort((a, b) => rank(a, owner) - rank(b, owner) || (a.page < b.page ? -1 : 1));
    for (const page of left) if (page !== owner) setCopy(page, undefined);
    if (!chosen) return undefined;
    for (const { page, url = '', read, isAssumed } of others) {
      const copy = (await read?.(key)) ?? (page === owner ? record?.item : undefined);
      if (copy) setCopy(page, copy);
      if (!isAssumed) problems.noteDoubled(key, [chosen.url ?? '', url]);
    }
    const { page, url } = chosen;
    const read = await chosen.read?.(key);
    if (page === owner) return { page, url, item: read ?? record?.item };
    if (owner) setCopy(page, undefined);
    return { page, url, item: read ?? (await store.get<ItemFields>(HISTORY_COPIES, copyKey(page))) };
  }
}

/** A page that was read goes before one that was not, and otherwise an item stays with its page. */
function rank({ page, isAssumed }: Holder<ItemFields>, owner: string | undefined): number {
  return (isAssumed ? 2 : 0) + (page === owner ? 0 : 1);
}
