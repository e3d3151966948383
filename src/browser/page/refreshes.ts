import { refreshOf } from '../../core/refresh.js';
import { HttpResponse } from '../../core/response.js';
import { ignoreFailure } from '../chromium/timeout.js';
import type { Job, Rendered } from '../job.js';
import type { Traffic } from '../network/traffic.js';
import type { Tab } from '../pool/tab.js';
import type { Reading } from '../settle/settler.js';
import { loadDocument } from './document-load.js';
import { headOf } from './page-response.js';

/** How long the browser gets to follow a refresh that is due. */
const OWN_REFRESH_MS = 2000;

/** Reads the page, or the one that it is only there to lead to, by a refresh or a timer. A file comes as it is. */
export async function readPastRefreshes(
  { job, tab, traffic }: { job: Job; tab: Tab; traffic: Traffic },
  read: () => Promise<Reading>,
): Promise<{ reading: Reading } | { instead: Rendered }> {
  const followed = new Set<string>();
  for (;;) {
    const reading = await read();
    const { document } = traffic;
    const { url, html: body } = reading.page;
    const page = document?.response && new HttpResponse({ ...headOf(document.response), url, body, rendered: true });
    const { leadsTo } = reading;
    const isNewLead = leadsTo !== undefined && /^https?:/.test(leadsTo) && !followed.has(leadsTo);
    const refresh = isNewLead ? { url: leadsTo, isImmediate: false } : page && refreshOf(page);
    if (!refresh) return { reading };
    followed.add(refresh.url);
    // Going there while the browser is on its way would ask for the target twice.
    if (refresh.isImmediate) {
      const isNavigation = (request: { isNavigationRequest(): boolean }): boolean => request.isNavigationRequest();
      await tab.page.waitForEvent('request', { predicate: isNavigation, timeout: OWN_REFRESH_MS }).catch(ignoreFailure);
      if (traffic.document !== document) continue;
    }
    const instead = await loadDocument({ ...job, url: refresh.url }, tab, traffic);
    if (instead) return { instead };
  }
}
