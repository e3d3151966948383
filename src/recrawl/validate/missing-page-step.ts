import type { Download, Step, Visit } from '../../core/contracts/download.js';
import type { Store } from '../../core/contracts/store.js';
import { isMissing } from '../../core/response-status.js';
import { VISITS } from '../../storage/spaces.js';
import type { PageMemories, PageMemory } from '../records/page-memory.js';
import type { VisitNote } from '../records/records.js';

/** Asks without a browser for a page that a render found missing, and renders it only if it is there now. */
export function missingPageStep(options: { store: Store; memories: PageMemories; maxAge: number }): Step {
  const { store, memories, maxAge } = options;
  async function check(visit: Visit, memory: PageMemory, next: () => Promise<Download>): Promise<Download> {
    const { missing } = (await store.get<VisitNote>(VISITS, visit.key)) ?? {};
    if (missing?.shape !== memory.shape || Date.now() - missing.at >= maxAge) return next();
    const asked = visit.options;
    visit.options = { ...asked, render: false, actions: undefined };
    const download = await next();
    visit.options = asked;
    if (download.kind !== 'response') return download;
    if (!isMissing(download.response)) return download.response.status === 429 ? download : next();
    memory.knownMissing = missing;
    return download;
  }

  return (visit, next) => {
    const memory = memories.get(visit);
    return !memory || memory.record ? next() : check(visit, memory, next);
  };
}
