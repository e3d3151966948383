import { randomUUID } from 'node:crypto';
import type { Entry, Frontier, Lease, RequestCodec } from '../core/contracts/frontier.js';
import type { StateChange, Store } from '../core/contracts/store.js';
import type { Tally } from '../core/stats.js';
import { addTallyToStats, type Stats } from '../core/stats.js';
import { POSTPONED } from '../storage/spaces.js';

/** They count what was sent and received, which a second try does not undo. */
const TRAFFIC = /^(requestsMade|statusCounts\.|pagesRendered)/;

export interface PostponedPage extends Pick<Entry, 'key' | 'host'> {
  crawl: string;
  request: Uint8Array;
  /** What the try that was given up added to the crawl's counts. */
  tally?: Tally;
}

/**
 * Pages that a resumable crawl could not finish in this run. They wait in the store, so that the queue can run dry, and
 * the run that resumes the crawl queues them again.
 */
export class PostponedPages {
  readonly #crawl: string;
  readonly #store: Store;
  readonly #codec: RequestCodec;

  constructor(crawl: string, store: Store, codec: RequestCodec) {
    this.#crawl = crawl;
    this.#store = store;
    this.#codec = codec;
  }

  readonly add = ({ request, key, host }: Lease, tally: Tally): StateChange => {
    const value: PostponedPage = { crawl: this.#crawl, request: this.#codec.encode(request), key, host, tally };
    return { space: POSTPONED, key: randomUUID(), value };
  };

  /** Queues this crawl's pages again, and forgets those of a crawl that was never resumed. True if there were any. */
  async requeue(frontier: Frontier, stats: Stats): Promise<boolean> {
    let hasQueued = false;
    for await (const [id, { crawl, request, key, host, tally }] of this.#store.entries(POSTPONED)) {
      // With `seenAs`, of two workers that join together only one queues the page.
      const entry = { key, host, seenAs: id, isRepeat: true };
      const children = crawl === this.#crawl ? [{ ...entry, request: this.#codec.decode(request) }] : [];
      const changes = [{ space: POSTPONED, key: id, value: undefined }];
      const admitted = await frontier.commit({ children, changes, tally: {} });
      addTallyToStats(stats, admitted);
      hasQueued ||= children.length > 0;
      if (!admitted.requestsScheduled || !tally) continue;
      const counts = Object.entries({ ...tally, requestsScheduled: 1 }).filter(([counter]) => !TRAFFIC.test(counter));
      const undoing: Tally = Object.fromEntries(counts.map(([counter, amount = 0]) => [counter, -amount]));
      addTallyToStats(stats, undoing);
      await frontier.commit({ children: [], changes: [], tally: undoing });
    }
    return hasQueued;
  }
}
