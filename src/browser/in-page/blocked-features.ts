import type { PendingWork } from './pending-work.js';
import type { PageSettings } from './types.js';

/** Gives a page that waits for a blocked service worker or font an answer with which it goes on. */
export function standInForBlocked(work: PendingWork, { blocksServiceWorkers, blocksFonts }: PageSettings): void {
  // What is off screen may never be loaded.
  const LONGEST_WAIT_MS = 1000;
  const awaited = <T>(label: string, promise: Promise<T>): Promise<T> =>
    promise.finally(work.hold({ label, needsFrames: true, until: work.clock.now() + LONGEST_WAIT_MS }));

  const withStandIn = (loading: unknown, standIn: () => unknown): Promise<unknown> =>
    awaited('a font', loading as Promise<unknown>).catch((error: Error) => {
      if (blocksFonts && error.name === 'NetworkError') return standIn();
      throw error;
    });
  const fontSets: FontFaceSet = Object.getPrototypeOf(document.fonts);
  // Font loaders ask again and again until the answer has a face in it.
  const blockedFaces = (): FontFace[] => [...document.fonts].filter((face) => face.status === 'error');
  work.wrap(fontSets, 'load', (call) => withStandIn(call(), blockedFaces));
  work.wrap(FontFace.prototype, 'load', (call, _args, face) => withStandIn(call(), () => face));
  work.wrapAccessor(fontSets, 'ready', 'get', (call) => awaited('a font', call() as Promise<unknown>));
  work.wrapAccessor(FontFace.prototype, 'loaded', 'get', (call, _args, face) => withStandIn(call(), () => face));
  work.wrap(HTMLImageElement.prototype, 'decode', (call) => awaited('an image', call() as Promise<unknown>));

  const containers = window.ServiceWorkerContainer?.prototype;
  if (!blocksServiceWorkers || !containers) return;
  // As on a first visit: the worker is active, but does not control this page.
  const resolving = (value?: unknown) => (): Promise<unknown> => Promise.resolve(value);
  const active = Object.assign(new EventTarget(), { state: 'activated', scriptURL: '', postMessage(): void {} });
  const registration = Object.assign(new EventTarget(), {
    active,
    installing: null,
    waiting: null,
    scope: `${location.origin}/`,
    pushManager: { getSubscription: resolving(null), permissionState: resolving('denied') },
    getNotifications: resolving([]),
    unregister: resolving(true),
    update: (): Promise<unknown> => Promise.resolve(registration),
  });
  work.wrap(containers, 'register', (_call, [url]) => {
    active.scriptURL = new URL(String(url), document.baseURI).href;
    return Promise.resolve(registration);
  });
  work.wrapAccessor(containers, 'ready', 'get', resolving(registration));
}
