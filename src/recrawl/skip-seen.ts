import type { Step } from '../core/contracts/download.js';
import type { Store } from '../core/contracts/store.js';
import type { NameOfCallback } from '../core/portable.js';
import { isWhole } from '../core/response-status.js';
import { requestsOf, type StoredOutput } from '../run/output-log.js';
import type { RunParticipant } from '../run/participant.js';
import { SEEN } from '../storage/spaces.js';

export interface SeenPage {
  crawl: string;
  links: StoredOutput[];
}

/** Never fetches again a page that an earlier crawl finished, but follows the links it had. */
export function skipSeen(options: {
  store: Store;
  crawl: string;
  nameOf: NameOfCallback;
}): RunParticipant & { step: Step } {
  const { store, crawl, nameOf } = options;
  const hasLostCallback = (link: StoredOutput): boolean =>
    'request' in link && [link.request.callback, link.request.errback].some((name) => name && !nameOf(name));
  return {
    async step(visit, next) {
      const { request, key } = visit;
      const seen = request.lineage.role || request.dontFilter ? undefined : await store.get(SEEN, key);
      const isSeen = seen && seen.crawl !== crawl && !seen.links.some(hasLostCallback);
      if (!isSeen || !(await visit.mayBeSkipped(undefined))) return next();
      visit.count('pagesSeenBefore');
      return { kind: 'unchanged', links: requestsOf(seen.links) };
    },
    commitPage({ kind, page, response, outputs, isDelivered }) {
      const isFinished = response !== undefined && (kind === 'unchanged' || (kind === 'read' && isWhole(response)));
      if (!isFinished || !isDelivered || !outputs || outputs.unstorable.length > 0) return [];
      const value: SeenPage = { crawl, links: outputs.outputs.filter((output) => 'request' in output) };
      return [{ space: SEEN, key: page.key, value }];
    },
  };
}
