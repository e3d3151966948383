import type { Step } from '../../core/contracts/download.js';
import type { Store } from '../../core/contracts/store.js';
import { isRequest } from '../../core/request.js';
import { type HttpResponse, isHtml } from '../../core/response.js';
import type { PageMemories } from './page-memory.js';
import type { PageRecord } from './records.js';

/** For each page that came back blank, the crawl that stored the record which it had then. */
const SPACE = 'blank';

/** Fails a page that had links and now shows nothing, as a hiccup of the server. The second time it is believed. */
export function blankPageStep({ store, memories }: { store: Store; memories: PageMemories }): Step {
  return async (visit, next) => {
    const download = await next();
    const record = memories.get(visit)?.record;
    if (!record || download.kind !== 'response') return download;
    const { key } = visit;
    let hasLinks = false;
    visit.hooks.push({
      yielded(output): void {
        hasLinks ||= isRequest(output);
      },
      async finishing(outcome, work): Promise<void> {
        if (outcome !== 'parsed' || hasLinks || !hadLinks(record) || !isBlank(download.response)) return;
        const isBelieved = (await store.get<string>(SPACE, key)) === record.crawl;
        work.changes.push({ space: SPACE, key, value: isBelieved ? undefined : record.crawl });
        if (isBelieved) return;
        work.count('pagesFailed');
        work.fail('blank', 'The page had links last time, and is blank now.');
      },
    });
    return download;
  };
}

function hadLinks({ outputs, otherLinks }: PageRecord): boolean {
  return Boolean(otherLinks?.length) || outputs.some((output) => 'request' in output);
}

function isBlank(response: HttpResponse): boolean {
  // A browser wraps even an empty text in markup.
  const isMarkup = response.rendered || isHtml(response.headers['content-type']);
  return !/\S/.test(isMarkup ? response.markdown() : response.text);
}
