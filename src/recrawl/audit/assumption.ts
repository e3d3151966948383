import type { Trust } from '../../browser/adaptive/trust.js';
import type { HttpResponse } from '../../core/response.js';
import type { Proof } from '../records/records.js';

/** `hold` skips a page until the crawl ends, so that a failed audit can still have it read. */
export type Choice = 'skip' | 'hold' | 'audit';

/** `inconclusive` when the page could not be read whole, so that nothing was compared. */
export type AuditResult = { kind: 'match' | 'mismatch'; response: HttpResponse } | { kind: 'inconclusive' };

/** Something that skipping one page takes for granted, and that reading a page like it can put to the test. */
export interface Assumption {
  /** Names the pages that stand or fall with it. */
  scope: string;
  /** Why a page is read: as an audit, and after one has failed. */
  reasons: { audit: string; failed: string };
  /** What the user is told of a mismatch. None where mismatches are to be expected. */
  warning?: string;
  /** Its audits test what scripts do, so no shortcut may stand in for a full load. */
  needsFullLoad?: boolean;
  /** An audited page counts as read, and emits its items, even if it matches. */
  emitsItems?: boolean;
  /** Picks the pages to audit. By default those are the scope's first page, and then about one in 50. */
  trust?: Trust;
  /** What `trust` tells this page from others by. */
  traits?: ReadonlySet<string>;
  /** Gives the choice for this page, where that is not left to `trust`. */
  overrule?(): Choice | undefined;
  /** Called once for a page that was picked, and for a mismatch on any page that rested on it. */
  conclude?(result: AuditResult): void | Promise<void>;
  /** What the record of a page that is held gets in place of its proof, once the crawl has ended. */
  renewedProof?(): Proof;
}
