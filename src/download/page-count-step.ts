import type { Download, PageOutcome, PageWork, Step, Visit } from '../core/contracts/download.js';
import { isMissing } from '../core/response-status.js';
import type { Counter } from '../core/stats.js';
import { HostClosed } from './politeness/blocked.js';

export interface PageCountOptions {
  /** The stored items of a page that was found unchanged, unless they are emitted again. */
  unchangedItems(visit: Visit): readonly unknown[];
  /** Keeps a page for the run that resumes this one. Undefined when none can. */
  postpone: ((visit: Visit, work: PageWork) => void) | undefined;
}

/** Counts how each page ended, for the run's outcome. It goes first in the chain, so that its hook runs last. */
export function pageCountStep({ unchangedItems, postpone }: PageCountOptions): Step {
  return async (visit, next) => {
    const download = await next();
    visit.hooks.push({
      async finishing(outcome, work): Promise<void> {
        if (download.kind === 'unchanged' && download.response) await work.items.countUnchanged(unchangedItems(visit));
        await work.flush();
        const counter = counterOf(visit, download, outcome, work);
        if (counter) work.count(counter);
        const isDuplicate = download.kind === 'unchanged' && download.isDuplicate;
        if (counter === 'pagesSucceeded' && !isDuplicate)
          work.items.markWhole(outcome === 'unchanged' ? 'unchanged' : 'read');
        const isHostClosed = download.kind === 'response' && download.response.error instanceof HostClosed;
        if (!isHostClosed && !(postpone && work.items.mayBeLost)) return;
        work.count('pagesGivenUp');
        postpone?.(visit, work);
      },
    });
    return download;
  };
}

function counterOf(visit: Visit, download: Download, outcome: PageOutcome, work: PageWork): Counter | undefined {
  // An earlier hook has counted it.
  if (work.tally.pagesFailed) return undefined;
  if (download.kind === 'refused') return download.counter === 'requestsDropped' ? 'requestsOutOfScope' : undefined;
  if (download.kind === 'response' && isMissing(download.response)) return 'pagesMissing';
  if (outcome === 'failed' || outcome === 'threw' || work.tally.callbackErrors || lostAllItems(work))
    return 'pagesFailed';
  return visit.request.lineage.role === 'sitemap' ? undefined : 'pagesSucceeded';
}

/** One bad item among good ones, as an advertisement in a listing is, does not fail its page. */
function lostAllItems({ items, tally }: PageWork): boolean {
  const { itemsInvalid = 0, pipelineErrors = 0, itemsScraped = 0, itemsDropped = 0 } = tally;
  return items.mayBeLost || (itemsDropped > 0 && itemsInvalid + pipelineErrors >= itemsScraped + itemsDropped);
}
