import type { Visit } from '../../core/contracts/download.js';
import type { PageRecord } from './records.js';

/** What the steps that skip a page and the step that records it know about one visit. */
export interface PageMemory {
  record: PageRecord | undefined;
  shape: string;
  /** Why the page is being fetched in full. */
  reason?: string;
  /** It was found unchanged, and is fetched as a check. */
  isAudit?: boolean;
  /** The request that changed, when that is the reason. */
  changedRequest?: string;
}

export type PageMemories = WeakMap<Visit, PageMemory>;
