import type { PendingWork } from './pending-work.js';

/** Counts as pending work the other ways in which a page puts work off: messages, workers, observers and storage. */
export function watchTasks(work: PendingWork): void {
  // A message may go to a port that nobody listens on, and a worker need not answer.
  const MESSAGE_TIMEOUT_MS = 1000;
  const WORKER_TIMEOUT_MS = 2000;
  const NAVIGATION_TIMEOUT_MS = 1000;
  const { requestAnimationFrame, nextTask } = work.natives;
  const { now } = work.clock;

  // React's scheduler, among others, renders in such messages.
  const awaited = new WeakMap<object, (() => void)[]>();
  work.onConstruct<MessageChannel>('MessageChannel', ({ port1, port2 }) => {
    for (const [from, to] of [
      [port1, port2],
      [port2, port1],
    ] as const) {
      const releases: (() => void)[] = [];
      awaited.set(from, releases);
      to.addEventListener('message', (event) => {
        if (work.isRetired) event.stopImmediatePropagation();
        releases.shift()?.();
      });
    }
  });
  work.wrap(MessagePort.prototype, 'postMessage', (call, _args, port) => {
    awaited.get(port)?.push(work.hold({ label: 'a scheduled task', until: now() + MESSAGE_TIMEOUT_MS }));
    return call();
  });
  window.addEventListener('message', () => work.activity++);

  work.onConstruct<Worker>('Worker', (worker) => {
    const releases: (() => void)[] = [];
    awaited.set(worker, releases);
    // One that is sent no message may still be started to send one.
    let releaseStart = work.holdBriefly({ label: 'a worker' }, WORKER_TIMEOUT_MS);
    let messages = 0;
    for (const type of ['message', 'error']) {
      worker.addEventListener(type, () => {
        releaseStart();
        // Its first word may only say that it is ready, with the answer still to come.
        if (type === 'message' && messages++ === 0 && releases.length > 0)
          releaseStart = work.holdBriefly({ label: 'a worker' }, MESSAGE_TIMEOUT_MS);
        releases.shift()?.();
      });
    }
  });
  work.wrap(Worker.prototype, 'postMessage', (call, _args, worker) => {
    awaited.get(worker)?.push(work.holdBriefly({ label: 'a worker' }, WORKER_TIMEOUT_MS));
    return call();
  });

  // Observers report with the next frame.
  let isAwaitingFrame = false;
  for (const observer of [IntersectionObserver, ResizeObserver]) {
    work.wrap(observer.prototype, 'observe', (call) => {
      work.frames.noteWatcher();
      if (isAwaitingFrame) return call();
      isAwaitingFrame = true;
      const release = work.hold({
        label: 'an observer',
        needsFrames: true,
        until: work.frames.deadline(),
      });
      requestAnimationFrame(() => {
        isAwaitingFrame = false;
        requestAnimationFrame(release);
      });
      return call();
    });
  }

  const promising: [object | undefined, string[]][] = [
    [Blob.prototype, ['text', 'arrayBuffer', 'bytes']],
    [window, ['createImageBitmap']],
    [IDBFactory.prototype, ['databases']],
    [window.Permissions?.prototype, ['query']],
    [window.StorageManager?.prototype, ['estimate', 'persisted', 'getDirectory']],
    [window.MediaDevices?.prototype, ['enumerateDevices']],
    [window.MediaCapabilities?.prototype, ['decodingInfo']],
    [window.BaseAudioContext?.prototype, ['decodeAudioData']],
    [window.OfflineAudioContext?.prototype, ['startRendering']],
    [window.OffscreenCanvas?.prototype, ['convertToBlob']],
    [window.CookieStore?.prototype, ['get', 'getAll', 'set']],
    [Reflect.get(window, 'NavigatorUAData')?.prototype, ['getHighEntropyValues']],
    [WebAssembly, ['compile', 'instantiate', 'compileStreaming', 'instantiateStreaming']],
    [window.SubtleCrypto?.prototype, ['decrypt', 'encrypt', 'digest', 'importKey', 'deriveKey', 'deriveBits', 'sign']],
    [window.SubtleCrypto?.prototype, ['generateKey', 'exportKey', 'unwrapKey', 'verify']],
    [window.CacheStorage?.prototype, ['open', 'match', 'has', 'keys', 'delete']],
    [window.Cache?.prototype, ['match', 'put', 'add']],
    [Reflect.get(window, 'Scheduler')?.prototype, ['postTask', 'yield']],
  ];
  for (const [owner, names] of promising) {
    for (const label of names) {
      work.wrap(owner as Record<string, unknown>, label, (call) => {
        const promise = call() as Promise<unknown>;
        // The promise itself is handed on, as a task's priority follows it.
        const release = work.hold({ label });
        promise.then(release, release);
        return promise;
      });
    }
  }

  // A task's delay is made a timer like any other, so that it is waited for, jumped to or left alone by the same rules.
  const setPageTimer = window.setTimeout.bind(window);
  work.wrap(Reflect.get(window, 'Scheduler')?.prototype, 'postTask', (call, [callback, given]) => {
    const options = given as { delay?: number; signal?: AbortSignal } | undefined;
    if (!options?.delay || options.signal?.aborted) return call();
    const isDue = new Promise((resolve) => {
      setPageTimer(resolve, options.delay);
      options.signal?.addEventListener('abort', resolve);
    });
    return isDue.then(() => call(callback, { ...options, delay: 0 }));
  });

  // The page is changed with the next frame.
  work.wrap(Document.prototype, 'startViewTransition', (call) => {
    const transition = call() as ViewTransition;
    const release = work.hold({ label: 'a view transition', needsFrames: true, until: now() + MESSAGE_TIMEOUT_MS });
    transition.updateCallbackDone.then(release, release);
    return transition;
  });

  const holdUntil = (target: unknown, label: string, ends: string[]): unknown => {
    const release = work.hold({ label });
    for (const end of ends) (target as EventTarget).addEventListener(end, release);
    return target;
  };
  work.wrap(IDBFactory.prototype, 'open', (call) => holdUntil(call(), 'IndexedDB', ['success', 'error', 'blocked']));
  work.wrap(IDBDatabase.prototype, 'transaction', (call) => holdUntil(call(), 'IndexedDB', ['complete', 'abort']));
  for (const read of ['readAsText', 'readAsArrayBuffer', 'readAsDataURL'] as const) {
    work.wrap(FileReader.prototype, read, (call, _args, reader) => {
      call();
      holdUntil(reader, 'a FileReader', ['loadend']);
    });
  }

  // The client hears of the new document's request a little after the page has decided to leave.
  work.onNavigate((event) => {
    if (work.isRetired) return event.preventDefault();
    const release = work.hold({ label: 'a navigation', until: now() + NAVIGATION_TIMEOUT_MS });
    if (event.destination.sameDocument) void nextTask().then(release);
  });

  // A visitor sees what a closed root holds, so it is opened for reading.
  work.wrap(Element.prototype, 'attachShadow', (call, [given]) => {
    const init = given as ShadowRootInit | undefined;
    const root = (init?.mode === 'closed' ? call({ ...init, mode: 'open' }) : call()) as ShadowRoot;
    work.shadowRoots.push(root);
    return root;
  });
}
