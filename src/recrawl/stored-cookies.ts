import { isDeepStrictEqual } from 'node:util';
import type { ClientCapabilities } from '../core/contracts/client.js';
import type { StateChange, Store } from '../core/contracts/store.js';
import { CookieTracker } from '../http/sessions/cookie-tracker.js';
import { parsePartKey, type SavedParts, type SessionChange } from '../http/sessions/saved-session.js';
import type { RunParticipant } from '../run/participant.js';
import { COOKIES } from '../storage/spaces.js';

/** Where version 1 of the state kept all cookies as one value. */
const WHOLE = { space: 'sessions', key: 'cookies' };

/** Carries plain data to the other workers of a shared crawl. */
export interface WorkerChannel {
  tell(news: unknown): Promise<void>;
  listen(hear: (news: unknown) => void): Promise<void>;
}

/**
 * A skipped page sets no cookies, so those of earlier runs are restored, and new ones stored with each commit.
 * In a shared crawl the others hear of a page's cookies before its links are queued.
 */
export async function storedCookies(
  store: Store,
  client: ClientCapabilities,
  { restores, workerChannel }: { restores: boolean; workerChannel?: WorkerChannel },
): Promise<RunParticipant> {
  const trackers = new Map<string, CookieTracker>();
  const knownIn = (session: string): CookieTracker => {
    const tracker = trackers.get(session) ?? new CookieTracker();
    trackers.set(session, tracker);
    return tracker;
  };
  const newsIn = (parts: Record<string, unknown>): SessionChange[] =>
    Object.entries(parts as SavedParts).flatMap(([key, part]) => {
      const [session, host] = parsePartKey(key);
      return knownIn(session)
        .update(part?.cookies ?? [], [host])
        .map((change) => ({ session, ...change }));
    });
  await workerChannel?.listen((changes) => {
    for (const change of changes as SessionChange[]) knownIn(change.session).note(change);
    client.restoreCookies({ changes });
  });
  await takeOver(store, client, restores);
  if (workerChannel) newsIn(client.saveCookies());
  let savedRevision = client.cookieRevision();
  return {
    commitPage(): StateChange[] | Promise<StateChange[]> {
      if (client.cookieRevision() === savedRevision) return [];
      const parts = client.saveCookies(savedRevision);
      savedRevision = client.cookieRevision();
      const saving = Object.entries(parts).map(([key, value]) => ({ space: COOKIES, key, value }));
      const changes = workerChannel ? newsIn(parts) : [];
      // Stored first, so that a worker that joins meanwhile either reads the cookies or hears of them.
      return changes.length > 0
        ? Promise.all([store.write(saving), workerChannel?.tell(changes)]).then(() => [])
        : saving;
    },
  };
}

/** Gives the client the stored cookies, and leaves in the store what it then has: none that expired or were replaced. */
async function takeOver(store: Store, client: ClientCapabilities, restores: boolean): Promise<void> {
  const stored: Record<string, unknown> = {};
  for await (const [key, part] of store.entries(COOKIES)) stored[key] = part;
  const whole = await store.get<{ sessions: unknown[] }>(WHOLE.space, WHOLE.key);
  if (restores) client.restoreCookies({ ...(whole?.sessions as object | undefined), ...stored });
  const kept = client.saveCookies();
  const changes: StateChange[] = Object.keys({ ...stored, ...kept })
    .filter((key) => !isDeepStrictEqual(stored[key], kept[key]))
    .map((key) => ({ space: COOKIES, key, value: kept[key] }));
  if (whole) changes.push({ ...WHOLE, value: undefined });
  if (changes.length > 0) await store.write(changes);
}
