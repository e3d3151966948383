import type { Unchanged, Visit } from '../../core/contracts/download.js';
import type { StateChange } from '../../core/contracts/store.js';
import type { Request } from '../../core/request.js';
import { HttpResponse } from '../../core/response.js';
import { itemsOf, requestsOf, sourceOf } from '../../run/output-log.js';
import type { ReadLog } from '../noise/read-log.js';
import type { Difference } from '../validate/difference.js';
import type { PageRecord, VisitNote } from './records.js';

/** What the steps that skip a page and the step that records it know about one visit. */
export interface PageMemory {
  record: PageRecord | undefined;
  shape: string;
  /** The record was made by this spider, for this request. */
  isSameShape: boolean;
  /** Why the page is being fetched in full. */
  reason?: string;
  /** The answer that differed, when that is the reason. */
  difference?: Difference;
  /** An audit has shown since that records like its own no longer hold. */
  isDisproved?: boolean;
  /** It was read for an audit, and gave the same as before. */
  audited?: HttpResponse;
  /** It is skipped, but an audit may yet have it read. */
  isHeld?: boolean;
  /** It is skipped although its bytes differ. */
  isInferred?: boolean;
  /** What the callback reads of a page that was rendered, or read in place of a render. */
  reads?: ReadLog;
  /** Moves the records of a page that another link reached first last time. */
  aliasChanges?: StateChange[];
  /** Set when the answer is a plain 404 or 410, as a render's was. */
  knownMissing?: VisitNote['missing'];
}

export type PageMemories = WeakMap<Visit, PageMemory>;

/** What stands in place of the response for a page whose record still holds. */
export function unchangedDownload({ request }: Visit, memory: PageMemory, answer: HttpResponse): Unchanged {
  const { url, status, headers } = answer;
  const response =
    status === 304 ? answer : new HttpResponse({ url, status: 304, statusText: 'Not Modified', headers });
  const found = unchangedPage(memory.record as PageRecord, request, response);
  // An audit may yet have it read after all, so its items count only when the crawl ends.
  return memory.isHeld ? { ...found, stored: undefined, isProvisional: true } : found;
}

export function unchangedPage(record: PageRecord, request: Request, response?: HttpResponse): Unchanged {
  const { text, matches, answers, outputs } = record;
  const stored = { source: sourceOf(record), items: itemsOf(record, request.url), text, matches, answers };
  return { kind: 'unchanged', links: requestsOf(outputs), stored, response };
}
