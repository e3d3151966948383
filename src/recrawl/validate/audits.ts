import type { Visit } from '../../core/contracts/download.js';
import type { Logger } from '../../core/contracts/logger.js';
import type { Store } from '../../core/contracts/store.js';
import { RUNS } from '../../storage/spaces.js';
import type { PageMemory } from '../records/page-memory.js';

/** Fetches a share of the unchanged pages anyway, and stops trusting a host on which one turns out to differ. */
export class Audits {
  readonly #rate: number;
  readonly #store: Store;
  readonly #crawl: string;
  readonly #logger: Logger;

  constructor(options: { auditRate: number; store: Store; crawl: string; logger: Logger }) {
    this.#rate = options.auditRate;
    this.#store = options.store;
    this.#crawl = options.crawl;
    this.#logger = options.logger;
  }

  /** Whether a page that looks unchanged is to be fetched in full all the same. */
  async insistsOn(visit: Visit, memory: PageMemory): Promise<boolean> {
    if (this.#rate === 0) return false;
    const isDistrusted = (await this.#store.get(RUNS, distrustKey(visit))) === this.#crawl;
    if (!isDistrusted && Math.random() >= this.#rate) return false;
    memory.isAudit = true;
    memory.reason = isDistrusted ? 'an audit of its host found a missed change' : 'it was picked for an audit';
    return true;
  }

  /** Kept in the store, so that other workers and a resumed crawl learn of it too. */
  async reportMismatch(visit: Visit): Promise<void> {
    const { url } = visit.request;
    this.#logger.warn(
      { url },
      `${url}: audit mismatch. Nothing that the page loads has changed, yet its callback yields something else. ` +
        `It may depend on the clock or on chance. No page of ${visit.lease.host} is skipped for the rest of this run.`,
    );
    await this.#store.write([{ space: RUNS, key: distrustKey(visit), value: this.#crawl }]);
  }
}

function distrustKey(visit: Visit): string {
  return `distrust ${visit.lease.host}`;
}
