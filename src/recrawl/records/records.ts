import type { Store } from '../../core/contracts/store.js';
import type { Dependency, Doubt, Validators } from '../../core/evidence.js';
import type { RequestData } from '../../core/portable.js';
import type { Changes } from '../../core/stats.js';

/** The spaces of the store that re-crawling uses. */
export const PAGES = 'pages';
export const VISITS = 'visits';
export const SEEN = 'seen';
export const RUNS = 'runs';
export const DEVELOPMENT = 'development';
export const NOISE = 'noise';
export const NOISE_RULES = 'noise rules';
export const INFERRED = 'inferred';

export type StoredOutput = { item: unknown } | { request: RequestData };

export interface RenderedProof {
  kind: 'rendered';
  dependencies: Dependency[];
  /** The order of checking, by index, where requests hold values that earlier responses gave. */
  waves?: number[][];
  /** The document set no cookie, so the rest need not wait for its check. */
  isOrderFree?: boolean;
}

/** How to learn, without running the callback, that a page is as it was. */
export type Proof =
  ({ kind: 'plain'; finalUrl: string } & Validators) | RenderedProof | { kind: 'none'; doubts: Doubt[] };

/** What the last good fetch of a page left behind. */
export interface PageRecord {
  request: RequestData;
  /** A digest of all that shaped the outputs, the site aside. */
  shape: string;
  /** The crawl that stored it. */
  crawl: string;
  fetchedAt: number;
  proof: Proof;
  /** In the order yielded, before de-duplication and limits. */
  outputs: StoredOutput[];
  outputDigest: string;
  /** Keys of pages that it leads to, or may, beyond the requests in `outputs`. */
  otherLinks?: string[];
  /** Requests that have failed in every render so far, so that their failing again takes nothing away. */
  chronicFailures?: string[];
}

/** What the latest crawl that reached a page found. */
export interface VisitNote {
  crawl: string;
  url: string;
  finding: keyof Changes | 'missing' | 'failed' | 'refused' | 'seen before';
  /** Why it was fetched in full, or why it counts as gone. */
  reason?: string;
  rendered?: boolean;
  /** It counts as unchanged although its bytes differed. */
  inferred?: boolean;
  /** A render of this shape ended in 404 or 410, and the errback did not look at the page. */
  missing?: { shape: string; at: number };
  /** Its links were not all followed, so those in its record count as reached. */
  sparesLinks?: boolean;
  /** Keys of the pages that it led to in runs that could not be recorded. They are spared too. */
  unrecordedLinks?: string[];
}

export interface RunNote {
  crawl: string;
  startedAt: number;
}

export interface ChangeReport {
  startedAt: Date;
  pages: AsyncIterable<VisitNote>;
}

/** What the last crawl with conditional requests found, page by page. */
export async function readChangeReport(store: Store): Promise<ChangeReport | undefined> {
  const run = await store.get<RunNote>(RUNS, 'last');
  if (!run) return undefined;
  async function* pages(): AsyncGenerator<VisitNote> {
    for await (const [, note] of store.entries<VisitNote>(VISITS)) if (note.crawl === run?.crawl) yield note;
  }
  return { startedAt: new Date(run.startedAt), pages: pages() };
}
