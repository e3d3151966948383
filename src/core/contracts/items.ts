import type { Baseline, Outcome } from '../outcome.js';
import type { Request } from '../request.js';
import type { Counter } from '../stats.js';
import type { CrawlIdentity } from './frontier.js';
import type { StateChange } from './store.js';

/** `dropped` was wanted (DropItem); `invalid` failed `itemSchema`; `failed` met a pipeline's error. */
export type ItemFate = 'scraped' | 'dropped' | 'invalid' | 'failed';

/** Where the chain reports on a page's items. */
export interface ItemReport {
  count(counter: Counter, amount?: number): void;
  /** An item failed `itemSchema` or met a pipeline's error. */
  fail(kind: 'schema' | 'pipeline', reason: string): void;
}

/** The request that a page's items came from. */
export interface PageSource {
  request: Request;
  /** What the page's relative URLs are resolved against. It may parse the page. */
  baseUrl(): string;
  /** Aborted when the crawl gives the page up. */
  signal: AbortSignal;
}

/** The items of one page on their way through the pipelines. A page that is abandoned is simply never committed. */
export interface PageItems {
  /** A flush failed that may have held some of them. */
  readonly mayBeLost: boolean;
  add(item: unknown): Promise<ItemFate>;
  /** Counts items that are still on the page, and that no pipeline gets again. */
  countUnchanged(items: readonly unknown[]): Promise<void>;
  /** The page went well: it was read and gave all its items, or it is as it was when it last gave them. */
  markWhole(how: 'read' | 'unchanged'): void;
  /** The page no longer exists; what it gave in earlier runs may be removed. */
  markGone(): void;
  /** Flushes the pipelines if the page had items. False when one failed, which it has logged. */
  flush(): Promise<boolean>;
  /**
   * Writes what the exports held back for this page, and gives the state to be stored with the end of its lease.
   * Synchronous, so that no other page's rows come between the two. A throw ends the crawl.
   */
  commit(): StateChange[];
}

export interface CrawlEnd {
  outcome: Outcome;
  /** No work is left that a later run could resume. */
  finished: boolean;
  /** What to keep with an export, if the run is accepted, for the next one to be compared with. */
  baseline?: Baseline;
}

export interface ItemSink {
  open(crawl: CrawlIdentity): Promise<void>;
  begin(page: { key: string; url: string; source?: PageSource }, report?: ItemReport): PageItems;
  /** Closes whatever was opened, also after a failed `open`. */
  close(end: CrawlEnd): Promise<void>;
}
