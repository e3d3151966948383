import type { PageSettings, PendingWork } from './types.js';

/** Fills empty web storage with the session's. Gives the call that says whether the page has reached for any storage. */
export function watchStorage(work: PendingWork, { storage }: PageSettings): () => boolean {
  const seed = storage[location.origin];
  try {
    for (const [area, entries] of seed
      ? ([
          [localStorage, seed.local],
          [sessionStorage, seed.session],
        ] as const)
      : []) {
      if (area.length === 0) for (const [name, value] of entries) area.setItem(name, value);
    }
  } catch {
    // A sandboxed frame has no storage.
  }

  let isTouched = false;
  const doors: [object, string[]][] = [
    [window, ['localStorage', 'sessionStorage', 'indexedDB', 'caches']],
    [Navigator.prototype, ['storage']],
  ];
  for (const [owner, names] of doors) {
    for (const name of names) {
      const door = Object.getOwnPropertyDescriptor(owner, name);
      work.wrap(door, 'get', (call) => {
        isTouched = true;
        // What a page saves as it is left would go unnoticed.
        return work.isRetired ? undefined : call();
      });
      if (door) Object.defineProperty(owner, name, door);
    }
  }
  return () => isTouched;
}
