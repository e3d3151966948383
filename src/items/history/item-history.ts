import { randomUUID } from 'node:crypto';
import type { StateChange } from '../../core/contracts/store.js';
import { faithfulCopy } from '../../core/portable.js';
import { redact } from '../../core/url.js';
import type { Coverage } from '../../run/coverage.js';
import { KEYED_ID } from '../../run/page-facts.js';
import type { ItemContext, OpenPage } from '../../run/page-result.js';
import type { EndedRun } from '../../run/participant.js';
import {
  HISTORY,
  HISTORY_FAILED_RUNS,
  HISTORY_ITEMS,
  HISTORY_RUNS,
  HISTORY_WRITTEN_KEYS,
} from '../../storage/spaces.js';
import { getOrAdd } from '../../util/maps.js';
import { Dataset, type DatasetRow } from '../dataset.js';
import { adoptListings } from '../former-listings.js';
import { guessedKeyParts, idOf, keyOf, withPlainUrls } from '../key.js';
import { type Fields, fieldsOf, isFlat, toJson } from '../values.js';
import { writeChanges } from './change-writer.js';
import { KeyProblems } from './key-problems.js';
import type { Head, HistoryOptions, HistoryRow, ItemChange, ItemFields, RunRecord } from './records.js';
import { readHead } from './records.js';

const MOST_FAILURES_KEPT = 20;
const LONGEST_REASON = 300;

/** Follows a run's items, and when the run is accepted, stores how they differ from the last accepted one's. */
export class ItemHistory {
  dataset!: Dataset<HistoryRow>;
  readonly #options: HistoryOptions;
  readonly #problems: KeyProblems;
  readonly #failures: RunRecord['failures'] = [];
  readonly #keyCounts = new WeakMap<OpenPage, Map<string, number>>();

  constructor(options: HistoryOptions) {
    this.#options = options;
    this.#problems = new KeyProblems(options.itemKey);
  }

  async open(): Promise<void> {
    const { store, crawl, itemKey, plainUrl } = this.#options;
    const rowFromRecord = (item: unknown, page?: OpenPage): HistoryRow | undefined => page && this.#rowOf(item, page);
    const recipe = itemKey.join();
    const remakeKept = (await readHead(store)).itemKey.join() === recipe ? undefined : this.#underNewKeys.bind(this);
    const valuesOf = ({ item }: HistoryRow): unknown[] => Object.values(item);
    const options = { store, name: HISTORY, crawl, plainUrl, recipe, valuesOf, rowFromRecord, remakeKept };
    this.dataset = await Dataset.open(options);
    await adoptListings(store, HISTORY, this.dataset, (key, page, content) => this.#formerRow(key, page, content));
  }

  /** Takes a copy of an item before a pipeline can change it. */
  add(item: unknown, context: ItemContext): void {
    const row = this.#rowOf(item, context.page);
    if (row) this.dataset.add(row, context);
  }

  noteFailure({ url, reason }: { url: string; reason: string }): void {
    if (this.#failures.length >= MOST_FAILURES_KEPT) return;
    this.#failures.push({ url: redact(url), reason: redact(reason).slice(0, LONGEST_REASON) });
  }

  warnOfKeys(): void {
    this.#problems.warn(this.#options.logger);
  }

  /** The record of a run that has ended, as yet with no changes. */
  async describe({ outcome, problems, stats }: EndedRun): Promise<RunRecord> {
    const head = await readHead(this.#options.store);
    const isFailed = outcome === 'failed';
    return {
      run: head.lastRun + (isFailed ? 0 : 1),
      at: Date.now(),
      seconds: stats.elapsed,
      outcome,
      problems,
      items: isFailed ? stats.itemsFound : head.items,
      isFirst: !isFailed && String(head.itemKey) !== String(this.#options.itemKey),
      added: 0,
      changed: 0,
      removed: 0,
      chunks: 0,
      pages: {
        total: stats.requestsFinished,
        rendered: stats.pagesRendered,
        skipped: stats.notModifiedCount + stats.pagesSeenBefore,
        failed: stats.pagesFailed,
      },
      failures: this.#failures,
    };
  }

  /** Several workers may fail at once, so a failed run takes no number and leaves the head alone. */
  recordFailed(run: RunRecord): StateChange {
    return { space: HISTORY_FAILED_RUNS, key: randomUUID(), value: run };
  }

  /** Adds the run and its changes to the data set's journal, and counts them in its record. */
  async accept(run: RunRecord, coverage: Coverage, onChange?: (change: ItemChange) => Promise<void>): Promise<void> {
    const { store, itemKey, logger } = this.#options;
    const { dataset } = this;
    const old = await readHead(store);
    if (run.isFirst && old.lastRun > 0) {
      logger.warn(`itemKey was "${old.itemKey}" until now, so the items are removed and added under their new keys.`);
    }
    await writeChanges({ options: this.#options, dataset, problems: this.#problems, coverage, run, onChange });
    run.items = old.items + run.added - run.removed;
    const head: Head = { ...old, lastRun: run.run, items: run.items, itemKey: [...itemKey] };
    await dataset.journal.add([
      { space: HISTORY_RUNS, key: String(run.run), value: run },
      { space: HISTORY, key: 'head', value: head },
    ]);
  }

  #rowOf(given: unknown, page: OpenPage): HistoryRow | undefined {
    const url = redact(page.request.url);
    const counts = getOrAdd(this.#keyCounts, page, () => new Map());
    try {
      const fields = fieldsOf(given);
      const item = withPlainUrls(copyOf(Object.fromEntries(fields)), this.#options.plainUrl);
      return { key: this.#keyOf(fields, url, counts), item };
    } catch (error) {
      this.#problems.noteUnusable(url, error);
      return undefined;
    }
  }

  /** Under their old keys, the items of a page that was not read would be removed and added once it is, as news. */
  #underNewKeys(rows: DatasetRow<HistoryRow>[], url: string): DatasetRow<HistoryRow>[] {
    const counts = new Map<string, number>();
    return rows.map(([id, { item }]) => [id, { key: this.#keyOf(fieldsOf(item), url, counts), item }]);
  }

  /** `counts` has the keys of the page's earlier items. Those that would get one guessed key are told apart by their order. */
  #keyOf(fields: Fields, url: string, counts: Map<string, number>): string {
    const { itemKey, plainUrl } = this.#options;
    const own = keyOf(fields, itemKey, plainUrl);
    const guessed = own === undefined ? guessedKeyParts(fields, url, plainUrl) : [];
    const key = own ?? toJson(guessed);
    const count = (counts.get(key) ?? 0) + 1;
    counts.set(key, count);
    if (own === undefined) this.#problems.noteMissing(url, [...fields.keys()]);
    else if (count > 1) this.#problems.noteDoubled(key, [url]);
    return own ?? toJson([...guessed, count]);
  }

  /** Format 2 listed each page's keys, and kept an item once, with a copy for each further page that had it. */
  async #formerRow(written: string, page: string, content: unknown): Promise<DatasetRow<HistoryRow> | undefined> {
    const { store, plainUrl } = this.#options;
    const copy = { space: 'history-copies', key: `${page} ${written}`, value: undefined };
    const stored =
      content ?? (await store.get(copy.space, copy.key)) ?? (await store.get(HISTORY_ITEMS, written))?.item;
    if (!stored) return undefined;
    const key = keyOf(fieldsOf(stored), (await readHead(store)).itemKey, plainUrl) ?? written;
    if (key !== written) await store.write([{ space: HISTORY_WRITTEN_KEYS, key, value: written }]);
    return [idOf(KEYED_ID + key), { key, item: withPlainUrls(stored as ItemFields, plainUrl) }];
  }
}

function copyOf(fields: ItemFields): ItemFields {
  if (isFlat(fields)) return fields;
  // An item that no export could write fails here too.
  const json = toJson(fields);
  return faithfulCopy(fields)?.copy ?? JSON.parse(json);
}
