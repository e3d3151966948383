import type { Visit } from '../../core/contracts/download.js';
import type { Entry, Frontier } from '../../core/contracts/frontier.js';
import type { StateChange, Store } from '../../core/contracts/store.js';
import { type NameOfCallback, type RequestData, requestData, requestFromData } from '../../core/portable.js';
import type { Request } from '../../core/request.js';
import { addTallyToStats, type Counter, type Stats } from '../../core/stats.js';
import type { LatePage } from '../../run/participant.js';
import { HELD, NOISE, PAGES, RUNS, VISITS } from '../../storage/spaces.js';
import { unchangedPage } from '../records/page-memory.js';
import type { Proof } from '../records/records.js';
import { storedRecord } from '../records/stored-form.js';

/** What a skip was counted as. */
const SKIP_COUNTERS: Counter[] = ['notModifiedCount', 'pagesSucceeded', 'changes.unchanged'];

/** Stored by the key of its lease. */
export interface HeldPage {
  crawl: string;
  host: string;
  pageKey: string;
  /** Undefined for one that cannot be stored. Such a crawl does not outlive its process. */
  request?: RequestData;
  /** Of the assumptions that its skip rests on. A release before format 3 stored none. */
  scopes?: string[];
  /** Its bytes differ from its record's. */
  isInferred?: boolean;
  /** For its record, once the crawl has ended. */
  proof?: Proof;
}

export interface HeldPagesOptions {
  store: Store;
  frontier: Frontier;
  crawl: string;
  nameOf: NameOfCallback;
  stats: Stats;
}

/**
 * The pages that this crawl has skipped on an assumption that an audit may yet disprove. They can be queued again,
 * so their stored items are counted, or replayed, only when the crawl ends.
 */
export class HeldPages {
  readonly #options: HeldPagesOptions;
  readonly #unstorable = new Map<string, Request>();

  constructor(options: HeldPagesOptions) {
    this.#options = options;
  }

  /** Asks the store, since the audit may have been another worker's, or have come before a resume. */
  async isRevoked(scope: string): Promise<boolean> {
    const { store, crawl } = this.#options;
    return (await store.get(RUNS, revocationKey(scope))) === crawl;
  }

  async add(visit: Visit, grounds: Pick<HeldPage, 'scopes' | 'isInferred' | 'proof'>): Promise<void> {
    const { store, crawl, nameOf } = this.#options;
    const { request, key, host } = visit.lease;
    const data = requestData(request, nameOf);
    const page: HeldPage = { crawl, host, pageKey: visit.key, ...grounds };
    if ('problem' in data) this.#unstorable.set(key, request);
    else page.request = { ...data, lineage: request.lineage };
    if (page.isInferred) visit.count('pagesInferred');
    // This writes and then reads, and `revoke` does the reverse, so one of them sees the other, in any process.
    await store.write([{ space: HELD, key, value: page }]);
    if (await this.#isDisproved(page)) await this.#requeue(visit, key, page);
  }

  /** Ends an assumption for this crawl, and queues again the pages that were skipped on it. */
  async revoke(visit: Visit, scope: string): Promise<void> {
    const { store, crawl } = this.#options;
    await store.write([{ space: RUNS, key: revocationKey(scope), value: crawl }]);
    for await (const [key, page] of store.entries(HELD)) {
      if (page.crawl === crawl && page.scopes?.includes(scope) !== false) await this.#requeue(visit, key, page);
    }
  }

  /** To run before the crawl is judged. */
  async *settled(): AsyncGenerator<LatePage> {
    const { store, crawl } = this.#options;
    for await (const [key, page] of store.entries(HELD)) {
      const { pageKey, proof } = page;
      const changes: StateChange[] = [{ space: HELD, key, value: undefined }];
      const note = page.crawl === crawl ? await store.get(VISITS, pageKey) : undefined;
      // A note with a reason is of a page that was queued again and read after all.
      const isSkipped = note?.crawl === crawl && note.finding === 'unchanged' && !note.reason;
      const record = isSkipped && (await store.get(PAGES, pageKey));
      if (!record) {
        await store.write(changes);
        continue;
      }
      if (proof && !(await this.#isDisproved(page))) {
        changes.push(
          { space: PAGES, key: pageKey, value: storedRecord({ ...record, proof }) },
          { space: NOISE, key: pageKey, value: undefined },
        );
      }
      const request = this.#requestOf(key, page);
      yield { key: pageKey, request, found: unchangedPage(record, request), changes };
    }
  }

  async #isDisproved({ scopes = [] }: HeldPage): Promise<boolean> {
    return (await Promise.all(scopes.map((scope) => this.isRevoked(scope)))).includes(true);
  }

  async #requeue(visit: Visit, key: string, page: HeldPage): Promise<void> {
    const { frontier, stats } = this.#options;
    const request = this.#requestOf(key, page);
    const entry: Entry = { request, key, host: page.host, seenAs: `${key}-revoked`, isRepeat: true };
    const { requestsScheduled } = await frontier.add([entry]);
    if (!requestsScheduled) return;
    addTallyToStats(stats, { requestsScheduled });
    for (const counter of SKIP_COUNTERS) visit.count(counter, -1);
    if (page.isInferred !== false) visit.count('pagesInferred', -1);
  }

  #requestOf(key: string, { request }: HeldPage): Request {
    return request ? requestFromData(request) : (this.#unstorable.get(key) as Request);
  }
}

function revocationKey(scope: string): string {
  return `revoked ${scope}`;
}
