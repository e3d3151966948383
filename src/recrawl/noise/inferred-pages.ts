import type { Visit } from '../../core/contracts/download.js';
import type { Entry, Frontier } from '../../core/contracts/frontier.js';
import type { StateChange, Store } from '../../core/contracts/store.js';
import { type NameOfCallback, type RequestData, requestData, requestFromData } from '../../core/portable.js';
import type { Request } from '../../core/request.js';
import { addTallyToStats, type Counter, type Stats } from '../../core/stats.js';
import type { LatePage } from '../../run/participant.js';
import { INFERRED, PAGES, RUNS, VISITS } from '../../storage/spaces.js';
import { unchangedPage } from '../records/page-memory.js';
import type { PageRecord, VisitNote } from '../records/records.js';

/** What a skip was counted as. */
const SKIP_COUNTERS: Counter[] = ['notModifiedCount', 'pagesInferred', 'pagesSucceeded', 'changes.unchanged'];

/** Stored by the key of its lease. */
export interface InferredPage {
  crawl: string;
  host: string;
  pageKey: string;
  /** Undefined for one that cannot be stored. Such a crawl does not outlive its process. */
  request?: RequestData;
}

export interface InferredPagesOptions {
  store: Store;
  frontier: Frontier;
  crawl: string;
  nameOf: NameOfCallback;
  stats: Stats;
}

/**
 * The pages that this crawl has skipped by inference. An audit may yet prove that wrong, so they can be queued again,
 * and their stored items are counted, or replayed, only when the crawl ends.
 */
export class InferredPages {
  readonly #options: InferredPagesOptions;
  readonly #unstorable = new Map<string, Request>();

  constructor(options: InferredPagesOptions) {
    this.#options = options;
  }

  /** Asks the store, since the audit may have been another worker's, or have come before a resume. */
  async isDistrusted({ lease }: Visit): Promise<boolean> {
    const { store, crawl } = this.#options;
    return (await store.get(RUNS, distrustKey(lease.host))) === crawl;
  }

  async add(visit: Visit): Promise<void> {
    const { store, crawl, nameOf } = this.#options;
    const { request, key, host } = visit.lease;
    const data = requestData(request, nameOf);
    const page: InferredPage = { crawl, host, pageKey: visit.key };
    if ('problem' in data) this.#unstorable.set(key, request);
    else page.request = { ...data, lineage: request.lineage };
    visit.count('pagesInferred');
    // This writes and then reads, and `revoke` does the reverse, so one of them sees the other, in any process.
    await store.write([{ space: INFERRED, key, value: page }]);
    if (await this.isDistrusted(visit)) await this.#requeue(visit, key, page);
  }

  /** Stops inference on a visit's host, and queues again the pages that it has skipped there. */
  async revoke(visit: Visit): Promise<void> {
    const { store, crawl } = this.#options;
    const { host } = visit.lease;
    await store.write([{ space: RUNS, key: distrustKey(host), value: crawl }]);
    for await (const [key, page] of store.entries<InferredPage>(INFERRED)) {
      if (page.crawl === crawl && page.host === host) await this.#requeue(visit, key, page);
    }
  }

  /** To run before the crawl is judged. */
  async *settled(): AsyncGenerator<LatePage> {
    const { store, crawl } = this.#options;
    for await (const [key, page] of store.entries<InferredPage>(INFERRED)) {
      const forget: StateChange = { space: INFERRED, key, value: undefined };
      const note = page.crawl === crawl ? await store.get<VisitNote>(VISITS, page.pageKey) : undefined;
      const isSkipped = note?.crawl === crawl && note.inferred && !note.rendered;
      const record = isSkipped && (await store.get<PageRecord>(PAGES, page.pageKey));
      if (!record) {
        await store.write([forget]);
        continue;
      }
      const request = this.#requestOf(key, page);
      yield { key: page.pageKey, request, found: unchangedPage(record, request), changes: [forget] };
    }
  }

  async #requeue(visit: Visit, key: string, page: InferredPage): Promise<void> {
    const { frontier, stats } = this.#options;
    const request = this.#requestOf(key, page);
    const entry: Entry = { request, key, host: page.host, seenAs: `${key}-revoked`, isRepeat: true };
    const { requestsScheduled } = await frontier.add([entry]);
    if (!requestsScheduled) return;
    addTallyToStats(stats, { requestsScheduled });
    for (const counter of SKIP_COUNTERS) visit.count(counter, -1);
  }

  #requestOf(key: string, { request }: InferredPage): Request {
    return request ? requestFromData(request) : (this.#unstorable.get(key) as Request);
  }
}

function distrustKey(host: string): string {
  return `no inference ${host}`;
}
