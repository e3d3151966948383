import type { Visit } from '../core/contracts/download.js';
import type { ReferrerPolicy } from '../core/referrer.js';
import type { Request } from '../core/request.js';
import type { HttpResponse } from '../core/response.js';
import type { Counter } from '../core/stats.js';
import type { OutputLog } from './output-log.js';
import type { PageFacts } from './page-facts.js';

/** One try at a page, while its items pass through the pipelines. What it gave counts only once it is committed. */
export interface OpenPage {
  /** What the page is known by from run to run. */
  readonly key: string;
  readonly request: Request;
  /** Aborted when the crawl gives the page up. */
  readonly signal: AbortSignal;
  /** A flush has failed that may have held one of its items. */
  mayHaveLostItems: boolean;
  isCommitted: boolean;
  /** What its relative URLs are resolved against. It may parse the page. */
  baseUrl(): string;
  referrerPolicy(): ReferrerPolicy | undefined;
  count(counter: Counter, amount?: number): void;
  /** Reports that the page did not give all it should have. */
  fail(kind: string, reason: string): void;
}

/** One item on its way through the pipelines. */
export interface ItemContext {
  readonly page: OpenPage;
  /** Tells it from the page's other items. Undefined for what an errback or a hook yields, which is no page's. */
  readonly id: string | undefined;
  hasFailed: boolean;
  /** Its key in the last `ChangedItemsPipeline` that it met. */
  comparedKey?: string;
}

export type PageKind = 'read' | 'incomplete' | 'unchanged' | 'duplicate' | 'gone' | 'failed' | 'refused';

/** How a visit to a page ended. The engine builds it once, and every participant goes by it. */
export interface PageResult {
  /** Judged before the pipelines. */
  readonly kind: PageKind;
  /** Names this visit. A visit that is repeated after a crash has the same, or else leaves no trace of its first try. */
  readonly id: string;
  readonly page: OpenPage;
  /** After redirects. */
  readonly url: string;
  /** Undefined for a page that is settled at the crawl's end. */
  readonly visit?: Visit;
  /** What the callback or the errback got. */
  readonly response?: HttpResponse;
  /** Why it is not `read`. */
  readonly reason?: string;
  /** What its callback gave, now or when it was last read. */
  readonly facts?: PageFacts;
  /** A copy of what its callback yielded, in a crawl that keeps page records. */
  readonly outputs?: OutputLog;
  /** Names the page record that has those outputs. */
  readonly source?: string;
  /** The items of an unchanged page that no pipeline got, as `itemSchema` gives them. */
  readonly storedItems?: readonly (readonly [id: string, item: unknown])[];
  /** Every item passed the schema and the pipelines, and was flushed. */
  readonly isDelivered: boolean;
  /** A later result for the page, in the same crawl, takes this one's place. */
  readonly isProvisional: boolean;
}
