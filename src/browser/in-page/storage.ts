import type { PendingWork } from './pending-work.js';
import type { PageSettings } from './types.js';

/** Fills empty web storage with the session's. Gives the call that says whether the page has reached for any storage. */
export function watchStorage(work: PendingWork, { storage }: PageSettings): () => boolean {
  const seed = storage.find(({ origin }) => origin === location.origin);
  try {
    for (const area of ['localStorage', 'sessionStorage'] as const) {
      if (seed && window[area].length === 0)
        for (const { name, value } of seed[area] ?? []) window[area].setItem(name, value);
    }
  } catch {
    // A sandboxed frame has no storage.
  }

  let isTouched = false;
  const touch = (call: () => unknown): unknown => {
    isTouched = true;
    // What a page saves as it is left would go unnoticed.
    return work.isRetired ? undefined : call();
  };
  for (const name of ['localStorage', 'sessionStorage', 'indexedDB', 'caches'] as const)
    work.wrapAccessor(window, name, 'get', touch);
  work.wrapAccessor(Navigator.prototype, 'storage', 'get', touch);
  return () => isTouched;
}
