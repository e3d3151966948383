import type { Download, Visit } from '../../core/contracts/download.js';
import { HttpResponse } from '../../core/response.js';
import type { ReadLog } from '../noise/read-log.js';
import type { Difference } from '../validate/difference.js';
import { itemsOf, replayOf } from './output-log.js';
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
  /** It was found unchanged, and is fetched as a check. */
  isAudit?: boolean;
  /** It is skipped although its bytes differ. */
  isInferred?: boolean;
  /** What the callback reads of a rendered page. */
  reads?: ReadLog;
  /** Set when the answer is a plain 404 or 410, as a render's was. */
  knownMissing?: VisitNote['missing'];
}

export type PageMemories = WeakMap<Visit, PageMemory>;

/** What stands in place of the response for a page whose record still holds. */
export function unchangedDownload(
  { request }: Visit,
  memory: PageMemory,
  { url, headers }: HttpResponse,
  withItems: boolean,
): Download {
  const record = memory.record as PageRecord;
  const response = new HttpResponse({ url, status: 304, statusText: 'Not Modified', headers });
  const isRespelt = withItems && record.request.url !== request.url;
  const replay = replayOf(record.outputs, withItems && !isRespelt);
  return { kind: 'unchanged', response, replay: isRespelt ? [...itemsOf(record, request.url), ...replay] : replay };
}
