import type { StateChange } from '../core/contracts/store.js';
import { Abandoned } from '../core/errors.js';
import { unknownName } from '../core/options.js';
import { isAccepted } from '../core/outcome.js';
import type { Stats } from '../core/stats.js';
import { counted, printable } from '../core/wording.js';
import { expireRuns } from '../items/history/expiry.js';
import { ItemHistory } from '../items/history/item-history.js';
import { type DatedChange, HistoryReader } from '../items/history/reader.js';
import { countOf, type HistoryOptions, type ItemChange, type RunRecord } from '../items/history/records.js';
import type { Coverage } from '../run/coverage.js';
import type { PageResult } from '../run/page-result.js';
import type { EndedRun, RunParticipant } from '../run/participant.js';
import { HISTORY } from '../storage/spaces.js';
import { describeCounts } from './describe.js';
import type { Webhook } from './options.js';
import { PostWriter } from './webhook/posts.js';
import { sendPosts } from './webhook/sender.js';

/** Is handed each accepted run's changes. If it throws, or the process dies first, the next run hands them over. */
export type ChangeReceiver = (changes: AsyncIterable<DatedChange>, count: number) => Promise<void>;

export interface WatchOptions extends HistoryOptions {
  spider: string;
  keepHistory: number;
  webhook: Webhook | undefined;
  /** By names that are the same from run to run. */
  receivers: Record<string, ChangeReceiver>;
  /** Ends the sending of posts. */
  signal: AbortSignal;
}

/** By receiver, the first run that it has not had. */
type Owed = Record<string, number>;

/** What `itemKey` adds to a crawl: the history, and the telling of its changes. */
export class Watch implements RunParticipant {
  readonly history: ItemHistory;
  /** Whether the run's failure has been stored and offered to the webhook. */
  hasPostedFailure = false;
  readonly #options: WatchOptions;

  constructor(options: WatchOptions) {
    this.#options = options;
    this.history = new ItemHistory(options);
  }

  commitPage(result: PageResult): Promise<StateChange[]> {
    return this.history.dataset.commitPage(result);
  }

  async endRun(ended: EndedRun, coverage: Coverage | undefined): Promise<void> {
    const { history } = this;
    const { store, webhook, keepHistory } = this.#options;
    const { outcome } = ended;
    if (outcome === 'failed' && !ended.isFollower) {
      const run = await history.describe(ended);
      await store.write([history.recordFailed(run), ...(this.#postWriter(run)?.finish() ?? [])]);
    }
    // A crawl that was killed just after its acceptance is resumed, and comes to the same end a second time.
    if (coverage && coverage.id !== history.dataset.head?.coverage)
      await this.#accept(await history.describe(ended), coverage);
    history.warnOfKeys();
    if (coverage) this.#warnOfCondition(ended.stats);
    if (outcome === 'stopped' || ended.isFollower) return;
    try {
      if (isAccepted(outcome)) await this.#handOver();
    } catch (error) {
      if (!(error instanceof Abandoned)) throw error;
      this.#options.logger.warn(`${error.message} The next run hands it those changes again.`);
    } finally {
      if (webhook) await sendPosts({ ...this.#options, webhook });
    }
    this.hasPostedFailure = outcome === 'failed';
    if (isAccepted(outcome)) await expireRuns(store, Date.now() - keepHistory);
  }

  async #accept(run: RunRecord, coverage: Coverage): Promise<void> {
    const { store, receivers, logger } = this.#options;
    const { journal } = this.history.dataset;
    const posts = run.isFirst ? undefined : this.#postWriter(run);
    const post = posts && (async (change: ItemChange): Promise<void> => journal.add(await posts.add(change)));
    await this.history.accept(run, coverage, post);
    const owed = Object.fromEntries(Object.keys(receivers).map((name) => [name, run.run]));
    const value: Owed = { ...owed, ...(await store.get<Owed>(HISTORY, 'owed')) };
    await journal.add([...(posts?.finish() ?? []), { space: HISTORY, key: 'owed', value }]);
    await this.history.dataset.commit();
    logger.info(`The history has ${counted(run.items, 'item')}: ${describeCounts(run)}.`);
  }

  /** A misspelt field is null in every change, so that nothing would ever be posted. */
  #warnOfCondition({ fields }: Stats): void {
    const known = Object.keys(fields);
    for (const name of new Set(known.length > 0 ? this.#options.webhook?.itemFields : [])) {
      if (known.includes(name)) continue;
      const problem = unknownName('field', name, known).message;
      this.#options.logger.warn(printable(`The webhook's condition reads a field that no item has. ${problem}`));
    }
  }

  #postWriter(run: RunRecord): PostWriter | undefined {
    const { webhook, spider, logger } = this.#options;
    return webhook && new PostWriter({ spider, run, logger, when: webhook.when });
  }

  async #handOver(): Promise<void> {
    const { store, receivers } = this.#options;
    const reader = await HistoryReader.open(store);
    const owed = (await store.get<Owed>(HISTORY, 'owed')) ?? {};
    for (const [name, receive] of Object.entries(receivers)) {
      for (const run of await reader.acceptedRuns(owed[name] ?? reader.head.lastRun + 1)) {
        if (countOf(run) > 0) await receive({ [Symbol.asyncIterator]: () => oneByOne(reader, run) }, countOf(run));
        if (run.run < reader.head.lastRun) owed[name] = run.run + 1;
        else delete owed[name];
        await store.write([{ space: HISTORY, key: 'owed', value: owed }]);
      }
    }
  }
}

async function* oneByOne(reader: HistoryReader, run: RunRecord): AsyncGenerator<DatedChange> {
  for await (const changes of reader.changesOf(run)) yield* changes;
}
