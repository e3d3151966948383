import type { Store } from '../../core/contracts/store.js';
import type { Dependency, Doubt, Validators } from '../../core/evidence.js';
import type { Changes } from '../../core/stats.js';
import type { StoredOutputs } from '../../run/output-log.js';
import type { PageFacts } from '../../run/page-facts.js';
import { RUNS, SKIPPED, VISITS } from '../../storage/spaces.js';
import type { DocumentParts } from '../audit/document-parts.js';

export interface RenderedProof {
  kind: 'rendered';
  dependencies: Dependency[];
  /** The order of checking, by index, where requests hold values that earlier responses gave. */
  waves?: number[][];
  /** The document set no cookie, so the rest need not wait for its check. */
  isOrderFree?: boolean;
  /** The next time to come that its document or data names. A script may act on it, as when a sale starts. */
  nextMoment?: number;
  /** Kept under `render: 'auto'`, to tell a redeploy from an edit. */
  parts?: DocumentParts;
  /** The page has not been read with this code. Others like it have. */
  isAssumed?: boolean;
  /** As in its evidence. */
  shortcut?: string;
}

/** How to learn, without running the callback, that a page is as it was. */
export type Proof =
  ({ kind: 'plain'; finalUrl: string } & Validators) | RenderedProof | { kind: 'none'; doubts: Doubt[] };

/** What the last good fetch of a page left behind. */
export interface PageRecord extends StoredOutputs, Pick<PageFacts, 'text' | 'matches' | 'answers'> {
  /** A digest of all that shaped the outputs, the site aside. */
  shape: string;
  /** The crawl that stored it. */
  crawl: string;
  /** When it was last read, if only for an audit. */
  fetchedAt: number;
  /** When its outputs were made, if that was earlier. */
  readAt?: number;
  proof: Proof;
}

/** What a crawl found of a page, unless it simply skipped it. */
export interface VisitNote {
  crawl: string;
  url: string;
  finding: keyof Changes | 'missing' | 'failed' | 'refused' | 'seen before';
  /** Why it was fetched in full, or why it counts as gone. */
  reason?: string;
  /** It has changed, but its items have not. */
  linksOnly?: boolean;
  rendered?: boolean;
  /** It counts as unchanged although its bytes differed. */
  inferred?: boolean;
  /** It redirected temporarily to a page that is gone. `onGone` gets this reason if the run ends up believing that. */
  mayBeGone?: GoneDetails['reason'];
  /** A render of this shape ended in 404 or 410, and the errback did not look at the page. */
  missing?: { shape: string; at: number };
}

export interface SkippedPages {
  crawl: string;
  pages: [key: string, url: string][];
}

/** What `onGone` is told. */
export interface GoneDetails {
  /** The page answered 404 or 410, its callback threw `PageGone`, or no link leads to it any more. */
  reason: 'status' | 'callback' | 'unreached';
  /** What its callback yielded the last time it ran. */
  items: unknown[];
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
    const told = new Set<string>();
    const isUntold = (key: string, crawl: string): boolean => crawl === run?.crawl && told.size < told.add(key).size;
    for await (const [key, note] of store.entries(VISITS)) if (isUntold(key, note.crawl)) yield note;
    for await (const [, { crawl, pages: skipped }] of store.entries(SKIPPED)) {
      for (const [key, url] of skipped) if (isUntold(key, crawl)) yield { crawl, url, finding: 'unchanged' };
    }
  }
  return { startedAt: new Date(run.startedAt), pages: pages() };
}
