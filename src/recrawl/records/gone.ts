import type { EndHook, PageWork } from '../../core/contracts/download.js';
import type { Logger } from '../../core/contracts/logger.js';
import type { Store } from '../../core/contracts/store.js';
import type { IgnoredParams } from '../../core/ignored-params.js';
import { requestFromData } from '../../core/portable.js';
import type { Request } from '../../core/request.js';
import { redact } from '../../core/url.js';
import { noProof } from '../validate/proof.js';
import { itemsOf, linksOf } from './output-log.js';
import { NOISE, PAGES, type PageRecord, RUNS, VISITS, type VisitNote } from './records.js';

/** What `onGone` is told. */
export interface GoneDetails {
  /** The page answered 404 or 410, its callback threw `PageGone`, or no link leads to it any more. */
  reason: 'status' | 'callback' | 'unreached';
  /** What its callback yielded the last time it ran. */
  items: unknown[];
}

export interface GoneOptions {
  store: Store;
  crawl: string;
  logger: Logger;
  params: IgnoredParams;
  onGone(request: Request, details: GoneDetails): unknown;
  /** Whether `maxRequests` kept requests out of this crawl. */
  wasHeldByLimit(): boolean;
}

const EXPLANATIONS = {
  status: 'the server says that it is gone',
  callback: 'its callback threw PageGone',
  unreached: 'no link leads to it any more',
};

/** Reports stored pages that no longer exist, once each. */
export class GonePages {
  readonly #options: GoneOptions;
  #cutShort: Promise<void> | undefined;

  constructor(options: GoneOptions) {
    this.#options = options;
  }

  /** The record stays until `onGone` and its items have gone well, so that a failure is told again next run. */
  async report(
    work: PageWork,
    page: { key: string; request: Request; record: PageRecord; missing?: VisitNote['missing'] },
    reason: GoneDetails['reason'],
  ): Promise<void> {
    const { key, request, record, missing } = page;
    work.markGone();
    work.count('changes.gone');
    await work.run(() => this.#options.onGone(request, { reason, items: itemsOf(record) }));
    const note: VisitNote = {
      crawl: this.#options.crawl,
      url: redact(request.url),
      finding: 'gone',
      reason: EXPLANATIONS[reason],
      missing,
    };
    work.changes.push({ space: VISITS, key, value: note }, { space: NOISE, key, value: undefined });
    // Its rows may have been deleted by now, so should it come back as it was, it is read again.
    const kept: PageRecord = { ...record, proof: noProof('it was gone last time') };
    work.changes.push({ space: PAGES, key, value: (await work.flush()) ? undefined : kept });
  }

  /** Stored at once, so that whichever process ends the crawl knows of it. */
  noteCutShort(reason: string): Promise<void> {
    const { store, crawl } = this.#options;
    this.#cutShort ??= store.write([{ space: RUNS, key: 'cut short', value: { crawl, reason } }]);
    return this.#cutShort;
  }

  readonly sweep: EndHook = async (commit) => {
    const { store, logger } = this.#options;
    const unreached = await this.#findUnreached();
    if (unreached.size === 0) return;
    const excuse = await this.#whyCutShort();
    if (excuse) logger.info(`Pages that were not reached are not reported as gone, because ${excuse}.`);
    for (const key of unreached) {
      const record = await store.get<PageRecord>(PAGES, key);
      if (!record) await store.write([VISITS, NOISE].map((space) => ({ space, key, value: undefined })));
      if (!record || excuse) continue;
      const request = requestFromData(record.request);
      await commit({ key, request }, (work) => this.report(work, { key, request, record }, 'unreached'));
    }
  };

  /** Every record has a note, so the notes alone show what this crawl missed. */
  async #findUnreached(): Promise<Set<string>> {
    const { store, crawl, params } = this.#options;
    const unreached = new Set<string>();
    const spared: string[] = [];
    for await (const [key, note] of store.entries<VisitNote>(VISITS)) {
      if (note.crawl !== crawl) unreached.add(key);
      else if (note.sparesLinks) spared.push(key);
    }
    for (const key of spared) {
      if (unreached.size === 0) break;
      const [record, note] = await Promise.all([store.get<PageRecord>(PAGES, key), store.get<VisitNote>(VISITS, key)]);
      const links = [...(record ? linksOf(record, params) : []), ...(note?.unrecordedLinks ?? [])];
      for (const link of links) if (unreached.delete(link)) spared.push(link);
    }
    return unreached;
  }

  async #whyCutShort(): Promise<string | undefined> {
    const { store, crawl, wasHeldByLimit } = this.#options;
    if (wasHeldByLimit()) return 'maxRequests held requests back';
    const note = await store.get<{ crawl: string; reason: string }>(RUNS, 'cut short');
    return note?.crawl === crawl ? note.reason : undefined;
  }
}
