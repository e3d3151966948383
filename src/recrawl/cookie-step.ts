import type { CrawlSupport } from '../core/contracts/client.js';
import type { PageHook, Step } from '../core/contracts/download.js';
import type { Store } from '../core/contracts/store.js';

const SESSIONS = 'sessions';

/** A skipped page sets no cookies, so those of earlier runs are restored, and new ones stored with each commit. */
export async function cookieStep(
  store: Store,
  client: CrawlSupport,
  { restores }: { restores: boolean },
): Promise<Step> {
  const saved = restores ? await store.get(SESSIONS, 'cookies') : undefined;
  if (saved !== undefined) client.restoreCookies(saved);
  let savedRevision = client.cookieRevision();
  const hook: PageHook = {
    finishing(_outcome, work): void {
      if (client.cookieRevision() === savedRevision) return;
      savedRevision = client.cookieRevision();
      work.changes.push({ space: SESSIONS, key: 'cookies', value: client.saveCookies() });
    },
  };
  return async (visit, next) => {
    const download = await next();
    visit.hooks.push(hook);
    return download;
  };
}
