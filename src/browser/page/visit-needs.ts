import { originOf } from '../../core/url.js';
import { isOnlyRead, type Job } from '../job.js';
import type { Declined } from '../network/prefetch.js';
import { RECORDING_BUFFER_BYTES } from '../network/response-bodies.js';
import type { VisitSetup } from './page-visit.js';

/** What a visit needs the browser to load and keep. */
export interface VisitNeeds {
  declinedPrefetches: Declined;
  revealsLazyContent: boolean;
  /** How much of the responses' bytes. */
  bufferSize: number;
}

export function needsOf({ options, rules }: VisitSetup, job: Job): VisitNeeds {
  const captures = Boolean(options.capture?.length);
  const mayUsePrefetches = captures || job.keepsApp || !isOnlyRead(job);
  const recordingSize = job.options.context?.record ? RECORDING_BUFFER_BYTES : 0;
  return {
    declinedPrefetches: mayUsePrefetches ? 'none' : rules.prefetches.declinedOn(originOf(job.url)),
    // Whoever scrolls gets it all in its turn, and may be counting the batches.
    revealsLazyContent: !job.actions.some((action) => 'action' in action && action.action === 'scrollToEnd'),
    bufferSize: captures ? Math.max(job.maxBodySize, RECORDING_BUFFER_BYTES) : recordingSize,
  };
}
