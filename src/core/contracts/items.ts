import type { CrawlIdentity } from './frontier.js';
import type { StateChange } from './store.js';

/** `dropped` was wanted (DropItem); `invalid` failed `itemSchema`; `failed` met a pipeline's error. */
export type ItemFate = 'scraped' | 'dropped' | 'invalid' | 'failed';

/** The items of one page on their way through the pipelines. A page that is abandoned is simply never committed. */
export interface PageItems {
  add(item: unknown): Promise<ItemFate>;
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
  /** It ran to its end: not stopped, and no fatal error. */
  finished: boolean;
  /** At least one page went well. */
  succeeded: boolean;
}

export interface ItemSink {
  open(crawl: CrawlIdentity): Promise<void>;
  begin(page: { key: string; url: string }): PageItems;
  /** Closes whatever was opened, also after a failed `open`. */
  close(end: CrawlEnd): Promise<void>;
}
