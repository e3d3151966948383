import type { PendingWork } from './pending-work.js';

/** Gives the call that scrolls one screen on, or stays, and says where that left the pane. */
export function createScroller(work: PendingWork) {
  // Less than a screen, so that a list which recycles its rows shows each of them.
  const SCREEN_SHARE = 0.8;
  const nextFrame = (): Promise<unknown> => new Promise((resolve) => work.natives.requestAnimationFrame(resolve));
  /** Scroll events and observers report with a frame, after its own callbacks. */
  const afterFrame = (): Promise<unknown> => nextFrame().then(nextFrame);
  let drawnHeight: number | undefined;
  const canScroll = (element: Element): boolean => element.scrollHeight > element.clientHeight + 1;
  const positionOf = (pane: Element) => ({ top: pane.scrollTop, screen: pane.clientHeight, height: pane.scrollHeight });

  /** An app often keeps the page still and scrolls its largest pane. */
  function mainScroller(): Element {
    const page = document.scrollingElement ?? document.documentElement;
    if (canScroll(page)) return page;
    const panes = [...document.querySelectorAll('*')].filter(
      (element) => canScroll(element) && /auto|scroll/.test(getComputedStyle(element).overflowY),
    );
    const area = (pane: Element): number => pane.clientWidth * pane.clientHeight;
    return panes.sort((one, other) => area(other) - area(one))[0] ?? page;
  }

  return async (container: string | undefined, move: 'on' | 'stay') => {
    const pane = container === undefined ? mainScroller() : document.querySelector(container);
    if (!pane) throw new Error(`"${container}" matches nothing to scroll.`);
    if (move === 'stay') return positionOf(pane);
    // An observer of the list's end must see it pushed out of view, or it does not report its return.
    if (pane.scrollHeight !== drawnHeight) await afterFrame();
    const before = pane.scrollTop;
    // The timer that loads a batch is set anew by each scroll, and must not pass for a clock.
    work.forgetEndedTimers();
    pane.scrollBy({ top: Math.max(pane.clientHeight * SCREEN_SHARE, 1), behavior: 'instant' });
    const position = positionOf(pane);
    // At the end, or in a list too short to scroll, a loader may still be waiting for the event.
    const isPage = pane === document.scrollingElement;
    if (position.top === before) (isPage ? document : pane).dispatchEvent(new Event('scroll', { bubbles: isPage }));
    drawnHeight = position.height;
    await afterFrame();
    return position;
  };
}
