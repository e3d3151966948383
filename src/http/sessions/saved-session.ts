import type { Cookie } from './cookie.js';
import type { CookieChange } from './cookie-tracker.js';
import type { OriginStorage } from './storage-state.js';

/** Part of what a session has gathered, to be stored on its own: the cookies of one host, or the web storage. */
export interface SavedPart {
  /** The session's. */
  name: string;
  /** The digest of the storageState that the session grew from. */
  startedFrom: string | undefined;
  /** Without one, these are all of the session's cookies. */
  host?: string;
  cookies: Cookie[];
  origins?: OriginStorage[];
}

/** By key. A part that is undefined has nothing left to store. */
export type SavedParts = Record<string, SavedPart | undefined>;

/** What the workers of a shared crawl tell each other. */
export type SessionChange = CookieChange & { session: string };

/** Stands for the host in the part that holds the web storage. */
export const WEB_STORAGE = '';

export function partKey(session: string, host: string): string {
  return JSON.stringify([session, host]);
}

export function parsePartKey(key: string): [session: string, host: string] {
  return JSON.parse(key);
}
