import { randomUUID } from 'node:crypto';
import type { Download, PageWork, Visit } from '../../core/contracts/download.js';
import type { Logger } from '../../core/contracts/logger.js';
import type { EndedRun } from '../../core/contracts/outcome.js';
import type { StateChange, Store } from '../../core/contracts/store.js';
import { stableDigest } from '../../core/stable-digest.js';
import { redact } from '../../core/url.js';
import type { ItemLedger, Reading } from '../../recrawl/ledger/item-ledger.js';
import type { Ledgers } from '../../recrawl/ledger/ledgers.js';
import type { PageEnd, PageFollower } from '../../recrawl/ledger/page-end.js';
import { itemsOf } from '../../recrawl/records/output-log.js';
import { PAGES, type PageRecord } from '../../recrawl/records/records.js';
import { ChangeWriter } from './change-writer.js';
import { KeyProblems } from './key-problems.js';
import { PageReading, type ReadingRules } from './page-reading.js';
import {
  type Head,
  HISTORY,
  HISTORY_FAILED_RUNS,
  HISTORY_RUNS,
  type ItemChange,
  type ItemFields,
  type RunRecord,
  readHead,
} from './records.js';

const MOST_FAILURES_KEPT = 20;
const LONGEST_REASON = 300;

export interface HistoryOptions extends Pick<ReadingRules, 'itemKey' | 'itemSchema'> {
  store: Store;
  ledgers: Ledgers;
  ignoreFields: readonly string[];
  logger: Logger;
  /** The record by which a page was skipped. */
  recordOf(visit: Visit): PageRecord | undefined;
}

/** Follows a run's items, and when the run is accepted, stores how they differ from the last accepted one's. */
export class ItemHistory {
  readonly ledger: ItemLedger<ItemFields>;
  readonly #options: HistoryOptions;
  readonly #rules: ReadingRules;
  /** Under other rules, the same page record gives another listing. */
  readonly #rulesDigest: string;
  readonly #failures: RunRecord['failures'] = [];

  static async open(options: HistoryOptions): Promise<ItemHistory> {
    return new ItemHistory(options, await options.ledgers.open<ItemFields>(HISTORY));
  }

  private constructor(options: HistoryOptions, ledger: ItemLedger<ItemFields>) {
    const { itemKey, itemSchema } = options;
    const ignoreFields = new Set(options.ignoreFields);
    this.ledger = ledger;
    this.#options = options;
    this.#rules = { itemKey, itemSchema, ignoreFields, problems: new KeyProblems(itemKey) };
    this.#rulesDigest = stableDigest([itemKey, ignoreFields]).slice(0, 6);
  }

  noteFailure({ url, reason }: { url: string; reason: string }): void {
    if (this.#failures.length >= MOST_FAILURES_KEPT) return;
    this.#failures.push({ url: redact(url), reason: redact(reason).slice(0, LONGEST_REASON) });
  }

  warnOfKeys(): void {
    this.#rules.problems.warn(this.#options.logger);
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
      isFirst: !isFailed && String(head.itemKey) !== String(this.#rules.itemKey),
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

  /** Adds the run and its changes to the ledger's journal, and gives its whole record. */
  async accept(described: RunRecord, onChange?: (change: ItemChange) => Promise<void>): Promise<RunRecord> {
    const { store, ledgers, itemKey, logger } = this.#options;
    const { journal } = this.ledger;
    const old = await readHead(store);
    if (described.isFirst && old.lastRun > 0) {
      logger.warn(`itemKey was "${old.itemKey}" until now, so the items are removed and added under their new keys.`);
    }
    const writer = new ChangeWriter({ ...this.#rules, run: described.run, at: described.at, store, journal, onChange });
    await writer.write(this.ledger.settle(await ledgers.coverage()));
    const { counts, chunks } = writer;
    const items = old.items + counts.added - counts.removed;
    const run: RunRecord = { ...described, ...counts, chunks, items };
    const head: Head = { ...old, lastRun: run.run, items, itemKey: [...itemKey] };
    await journal.add([
      { space: HISTORY_RUNS, key: String(run.run), value: run },
      { space: HISTORY, key: 'head', value: head },
    ]);
    return run;
  }

  async follow(visit: Visit, download: Download): Promise<PageFollower> {
    const { ledger } = this;
    const page = visit.key;
    const accepted = await ledger.listingOf(page);
    const { url } = ('response' in download && download.response) || visit.request;
    const reading = new PageReading(this.#rules, redact(url), accepted);
    const note = (work: PageWork, end: PageEnd, found?: Reading<ItemFields>): void => {
      work.changes.push(...ledger.noteVisit(page, accepted, end, found));
    };
    if (download.kind === 'response') {
      return {
        yielded: (item) => reading.add(item),
        ended: async (end, work) => {
          const record = work.changes.findLast(({ space }) => space === PAGES)?.value as PageRecord | undefined;
          note(work, end, await reading.finish(this.#sourceOf(record)));
        },
      };
    }
    const record = download.kind === 'unchanged' && download.response ? this.#options.recordOf(visit) : undefined;
    if (!record) return { ended: (end, work) => note(work, end) };
    const source = this.#sourceOf(record);
    if (accepted && accepted.source === source) return { ended: (end, work) => note(work, end, { listing: accepted }) };
    // The record is from a run that was not accepted, or that kept no history.
    for (const item of itemsOf(record)) reading.add(item);
    const found = await reading.finish(source);
    const isLeaf = record.outputs.every((output) => 'item' in output);
    return { ended: (end, work) => note(work, { ...end, isLeaf }, found) };
  }

  /** A record without proof may be an older reading's, and no page is skipped by it. */
  #sourceOf(record: PageRecord | undefined): string | undefined {
    return record && record.proof.kind !== 'none' ? this.#rulesDigest + record.outputDigest : undefined;
  }
}
