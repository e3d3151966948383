import { randomUUID } from 'node:crypto';
import type { PageWork, Visit } from '../core/contracts/download.js';
import type { Entry, Frontier, RequestCodec } from '../core/contracts/frontier.js';
import type { Store } from '../core/contracts/store.js';
import { addTallyToStats, type Counter, type Stats } from '../core/stats.js';

const SPACE = 'postponed';
/** They count what was sent and received, which a second try does not undo. */
const TRAFFIC = /^(requestsMade|statusCounts\.|pagesRendered)/;

interface PostponedPage extends Pick<Entry, 'key' | 'host'> {
  crawl: string;
  request: Uint8Array;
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

  /** The page leaves nothing behind, in the stored counts either, but the request. */
  readonly add = ({ lease: { request, key, host } }: Visit, work: PageWork): void => {
    for (const counter of Object.keys(work.tally)) if (!TRAFFIC.test(counter)) delete work.tally[counter as Counter];
    Object.assign(work.tally, { requestsScheduled: -1, requestsFinished: -1 });
    work.discard();
    const value: PostponedPage = { crawl: this.#crawl, request: this.#codec.encode(request), key, host };
    work.changes.push({ space: SPACE, key: randomUUID(), value });
  };

  async count(): Promise<number> {
    let count = 0;
    for await (const [, { crawl }] of this.#store.entries<PostponedPage>(SPACE)) if (crawl === this.#crawl) count++;
    return count;
  }

  /** Queues this crawl's pages again, and forgets those of a crawl that was never resumed. */
  async requeue(frontier: Frontier, stats: Stats): Promise<void> {
    for await (const [id, { crawl, request, key, host }] of this.#store.entries<PostponedPage>(SPACE)) {
      // With `seenAs`, of two workers that join together only one queues the page.
      const entry = { key, host, seenAs: id, isRepeat: true };
      const children = crawl === this.#crawl ? [{ ...entry, request: this.#codec.decode(request) }] : [];
      const changes = [{ space: SPACE, key: id, value: undefined }];
      addTallyToStats(stats, await frontier.commit({ children, changes, tally: {} }));
    }
  }
}
