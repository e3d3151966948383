import type { ClientCapabilities } from '../core/contracts/client.js';
import type { PageHook, Step } from '../core/contracts/download.js';
import type { Store } from '../core/contracts/store.js';
import { type CookieChange, CookieChanges } from '../http/sessions/cookie-changes.js';

const SESSIONS = 'sessions';

/** Carries plain data to the other workers of a shared crawl. */
export interface WorkerChannel {
  tell(news: unknown): Promise<void>;
  listen(hear: (news: unknown) => void): Promise<void>;
}

/**
 * A skipped page sets no cookies, so those of earlier runs are restored, and new ones stored with each commit.
 * In a shared crawl the others hear of a page's cookies before its links are queued.
 */
export async function cookieStep(
  store: Store,
  client: ClientCapabilities,
  { restores, workerChannel }: { restores: boolean; workerChannel?: WorkerChannel },
): Promise<Step> {
  const known = new CookieChanges();
  await workerChannel?.listen((changes) => client.restoreCookies(known.learn(changes as CookieChange[])));
  const saved = restores ? await store.get(SESSIONS, 'cookies') : undefined;
  if (saved !== undefined) client.restoreCookies(saved);
  if (workerChannel) known.update(client.saveCookies());
  let savedRevision = client.cookieRevision();
  const hook: PageHook = {
    finishing(_outcome, work): Promise<void> | undefined {
      if (client.cookieRevision() === savedRevision) return undefined;
      savedRevision = client.cookieRevision();
      const saving = { space: SESSIONS, key: 'cookies', value: client.saveCookies() };
      const changes = workerChannel ? known.update(saving.value) : [];
      // Stored first, so that a worker that joins meanwhile either reads the cookies or hears of them.
      if (changes.length > 0) return Promise.all([store.write([saving]), workerChannel?.tell(changes)]).then(() => {});
      work.changes.push(saving);
      return undefined;
    },
  };
  return async (visit, next) => {
    const download = await next();
    visit.hooks.push(hook);
    return download;
  };
}
