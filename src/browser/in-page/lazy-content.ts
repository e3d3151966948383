import type { PendingWork } from './pending-work.js';

/**
 * Pages put off what is below the fold until it is scrolled to. Gives the call that tells them that it has been, and
 * says whether there was any. Really scrolling would take a frame for each screen.
 */
export function watchLazyContent(work: PendingWork): () => boolean {
  const MOST_ROUNDS = 5;
  const FRAME_START_MS = 1000;
  const observers = new Map<IntersectionObserver, { callback: IntersectionObserverCallback; unseen: Set<Element> }>();
  const callbacks = new WeakMap<IntersectionObserver, IntersectionObserverCallback>();
  const revealed = new WeakSet<Element>();
  const revealedKinds = new Set<string>();
  const started = new WeakSet<Element>();
  let rounds = 0;

  window.IntersectionObserver = new Proxy(IntersectionObserver, {
    construct(target, [callback, ...rest], newTarget): IntersectionObserver {
      const report: IntersectionObserverCallback = (entries, observer) => {
        for (const entry of entries) if (entry.isIntersecting) observers.get(observer)?.unseen.delete(entry.target);
        callback.call(observer, entries, observer);
      };
      const observer = Reflect.construct(
        target,
        [typeof callback === 'function' ? report : callback, ...rest],
        newTarget,
      );
      callbacks.set(observer, callback);
      return observer;
    },
  });
  const { prototype } = IntersectionObserver;
  work.wrap(prototype, 'observe', (call, [target], observer) => {
    call();
    const callback = callbacks.get(observer);
    if (callback && !observers.has(observer)) observers.set(observer, { callback, unseen: new Set() });
    observers.get(observer)?.unseen.add(target as Element);
  });
  work.wrap(prototype, 'unobserve', (call, [target], observer) => {
    observers.get(observer)?.unseen.delete(target as Element);
    return call();
  });
  work.wrap(prototype, 'disconnect', (call, _args, observer) => {
    observers.delete(observer);
    return call();
  });

  const kindOf = (element: Element): string => `${element.localName} ${element.getAttribute('class')}`;
  const isInRevealed = ({ parentElement: parent }: Element): boolean =>
    parent !== null && (revealed.has(parent) || isInRevealed(parent));

  /** Pages observe a plain link only to prefetch its target. One with parts may be a card with more to show. */
  const isPlainLink = (element: Element): boolean =>
    element.matches('a[href]:not(:has(> :not(img, svg)))') && element.textContent?.trim() !== '';

  /** More of a kind that has been revealed is a feed, which may never end. */
  function isWorthRevealing(element: Element): boolean {
    if (revealed.has(element) || isPlainLink(element)) return false;
    return (!revealedKinds.has(kindOf(element)) || isInRevealed(element)) && element.checkVisibility();
  }

  function entryFor(target: Element): IntersectionObserverEntry {
    const box = target.getBoundingClientRect();
    const rootBounds = new DOMRectReadOnly(0, 0, window.innerWidth, window.innerHeight);
    const facts = { target, rootBounds, boundingClientRect: box, intersectionRect: box, time: work.clock.now() };
    const all = { ...facts, isIntersecting: true, isVisible: false, intersectionRatio: 1 };
    return Object.setPrototypeOf(all, IntersectionObserverEntry.prototype);
  }

  function loadFrames(): boolean {
    const frames = [document, ...work.shadowRoots]
      .flatMap((root) => [...root.querySelectorAll<HTMLIFrameElement>('iframe[loading="lazy" i][src]')])
      .filter((frame) => !started.has(frame) && frame.src.startsWith('http'));
    for (const frame of frames) {
      started.add(frame);
      // The load starts at once, so selectors can have the attribute back.
      const written = frame.getAttribute('loading') as string;
      frame.setAttribute('loading', 'eager');
      frame.setAttribute('loading', written);
      if (frame.contentDocument?.URL !== 'about:blank') continue;
      const release = work.hold({ label: 'a frame', url: frame.src, until: work.clock.now() + FRAME_START_MS });
      frame.addEventListener('load', release, { once: true });
    }
    return frames.length > 0;
  }

  return () => {
    const hasLoadedFrames = loadFrames();
    if (rounds === MOST_ROUNDS) return hasLoadedFrames;
    const due = [...observers]
      .map(([observer, { callback, unseen }]) => ({
        observer,
        callback,
        targets: [...unseen].filter(isWorthRevealing),
      }))
      .filter(({ targets }) => targets.length > 0)
      .map((watch) => ({ ...watch, entries: watch.targets.map(entryFor) }));
    if (due.length === 0) return hasLoadedFrames;
    rounds++;
    work.noteProgress();
    const { href } = location;
    for (const { observer, callback, targets, entries } of due) {
      for (const target of targets) {
        revealed.add(target);
        revealedKinds.add(kindOf(target));
      }
      try {
        callback.call(observer, entries, observer);
      } catch (error) {
        window.reportError(error);
      }
    }
    // A page may put the section or article that it takes to be in view into its URL.
    if (location.href !== href) History.prototype.replaceState.call(history, history.state, '', href);
    return true;
  };
}
