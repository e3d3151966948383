import type { Step } from '../core/contracts/download.js';
import type { Store } from '../core/contracts/store.js';
import type { IgnoredParams } from '../core/ignored-params.js';
import type { NameOfCallback } from '../core/portable.js';
import { isRequest } from '../core/request.js';
import { OutputLog, replayOf } from './records/output-log.js';
import { SEEN, type StoredOutput } from './records/records.js';

interface SeenPage {
  crawl: string;
  links: StoredOutput[];
}

/** Never fetches again a page that an earlier crawl finished, but follows the links it had. */
export function skipSeenStep(options: {
  store: Store;
  crawl: string;
  nameOf: NameOfCallback;
  params: IgnoredParams;
}): Step {
  const { store, crawl, nameOf, params } = options;
  const hasLostCallback = (link: StoredOutput): boolean =>
    'request' in link && [link.request.callback, link.request.errback].some((name) => name && !nameOf(name));

  return async (visit, next) => {
    const { request, key } = visit;
    if (request.lineage.role === 'sitemap') return next();
    const isExempt = request.lineage.role === 'start' || request.dontFilter;
    const seen = isExempt ? undefined : await store.get<SeenPage>(SEEN, key);
    if (seen && seen.crawl !== crawl && !seen.links.some(hasLostCallback)) {
      visit.count('pagesSeenBefore');
      return { kind: 'unchanged', replay: replayOf(seen.links, false) };
    }

    const download = await next();
    const log = new OutputLog({ nameOf, params, url: request.url });
    const noteLink = (output: unknown): void => (isRequest(output) ? log.addRequest(output) : undefined);
    if (download.kind === 'unchanged') download.replay.forEach(noteLink);
    const wasReadWhole =
      download.kind !== 'response' || (download.response.settled && !download.response.renderReport.failedLoad);
    visit.hooks.push({
      yielded: noteLink,
      async finishing(outcome, work): Promise<void> {
        const isDone = (outcome === 'parsed' || outcome === 'unchanged') && wasReadWhole && (await work.flush());
        const value: SeenPage = { crawl, links: log.outputs };
        if (isDone && !log.problem) work.changes.push({ space: SEEN, key, value });
      },
    });
    return download;
  };
}
