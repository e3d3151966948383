import type { Download, PageOutcome, PageWork } from '../../core/contracts/download.js';
import { isMissing } from '../../core/response-status.js';

/** What the end of a page's visit says about its items. */
export interface PageEnd {
  /** A `doubtful` page was read early or without some of its data. An `unread` one failed, if only half-way. */
  state: 'read' | 'doubtful' | 'unread' | 'refused' | 'skipped' | 'duplicate' | 'gone';
  /** Undefined unless its callback ran to the end. */
  isLeaf?: boolean;
  /** It was skipped by inference, and is visited again if an audit proves that wrong. */
  isInferred?: boolean;
}

/** Follows one visit to a page. */
export interface PageFollower {
  /** Sees each item of the page's own callback. */
  yielded?(item: unknown): void;
  ended(end: PageEnd, work: PageWork): Promise<void> | void;
}

export function stateOf(outcome: PageOutcome, download: Download): PageEnd['state'] {
  if (download.kind === 'unchanged') return download.isDuplicate ? 'duplicate' : 'skipped';
  if (download.kind !== 'response') return 'refused';
  const { response } = download;
  if (outcome === 'gone' || isMissing(response)) return 'gone';
  if (outcome !== 'parsed') return 'unread';
  return response.settled && !response.renderReport.failedLoad ? 'read' : 'doubtful';
}
