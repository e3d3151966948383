import type { Download, Step, Visit } from '../../core/contracts/download.js';
import type { OutcomeListener } from '../../core/contracts/outcome.js';
import type { OpenStore } from '../../core/contracts/store.js';
import { isRequest } from '../../core/request.js';
import { PAGES, RUNS, VISITS, type VisitNote } from '../records/records.js';
import { ItemLedger } from './item-ledger.js';
import { type PageFollower, stateOf } from './page-end.js';
import type { Coverage } from './settlement.js';

export interface LedgersOptions {
  openStore: OpenStore;
  crawl: string;
  /** Another process may end the crawl. */
  isHandedOver: boolean;
  /** Whether page records are kept, and so every page's links. */
  hasPageRecords: boolean;
  isInferred(visit: Visit): boolean;
  /** Whether a limit kept requests out of this crawl. */
  wasHeldByLimit(): boolean;
  listen(listener: OutcomeListener): void;
}

type Follow = (visit: Visit, download: Download) => Promise<PageFollower>;

/** Gives the parts of a crawl that follow items their ledgers, and tells them how each page ends. */
export class Ledgers {
  readonly #options: LedgersOptions;
  readonly #follows: Follow[] = [];
  #cutShort: Promise<void> | undefined;

  constructor(options: LedgersOptions) {
    this.#options = options;
  }

  async open<Content = never>(name: string): Promise<ItemLedger<Content>> {
    return ItemLedger.open<Content>({ ...this.#options, store: await this.#options.openStore(), name });
  }

  /** `follow` is called for each page, and `listener` settles its ledger. */
  join(follow: Follow, listener: OutcomeListener): void {
    this.#follows.push(follow);
    this.#options.listen(listener);
  }

  /** They go outside the steps that skip pages. There are none unless a part has joined. */
  steps(): Step[] {
    return this.#follows.length > 0 ? [async (visit, next) => this.#followVisit(visit, await next())] : [];
  }

  /** Stored at once, so that whichever process ends the crawl knows of it. */
  async noteCutShort(): Promise<void> {
    if (this.#follows.length === 0) return;
    const { openStore, crawl } = this.#options;
    this.#cutShort ??= openStore().then((store) =>
      store.write([{ space: RUNS, key: 'items cut short', value: crawl }]),
    );
    await this.#cutShort;
  }

  /** To be asked after the sweep for gone pages. */
  async coverage(): Promise<Coverage> {
    const { openStore, crawl, hasPageRecords, wasHeldByLimit } = this.#options;
    const store = await openStore();
    const isGone = async (page: string): Promise<boolean | undefined> => {
      if ((await store.get<VisitNote>(VISITS, page))?.finding === 'gone') return true;
      return (await store.get(PAGES, page)) ? false : undefined;
    };
    const wasCutShort = wasHeldByLimit() || (await store.get(RUNS, 'items cut short')) === crawl;
    return { wasCutShort, isGone: hasPageRecords ? isGone : undefined };
  }

  async #followVisit(visit: Visit, download: Download): Promise<Download> {
    if (download.kind === 'deferred' || visit.request.lineage.role === 'sitemap') return download;
    const isInferred = this.#options.isInferred(visit) || undefined;
    for (const follow of this.#follows) {
      const follower = await follow(visit, download);
      let isLeaf = true;
      visit.hooks.push({
        yielded(output): void {
          if (isRequest(output)) isLeaf = false;
          else follower.yielded?.(output);
        },
        finishing: (outcome, work) =>
          follower.ended(
            { state: stateOf(outcome, download), isLeaf: outcome === 'parsed' ? isLeaf : undefined, isInferred },
            work,
          ),
      });
    }
    return download;
  }
}
