import type { PendingWork } from './pending-work.js';

/**
 * Counts short transitions and animations as pending work, where the page could act on their end. Gives the call that
 * looks for new ones, as the browser tells of them only with its next frame.
 */
export function watchAnimations(work: PendingWork): () => void {
  const LONGEST_ANIMATION_MS = 2000;
  const LONGEST_IF_WAITING_MS = 8000;
  const END_EVENT = /^(webkit)?(transition|animation)end$/i;
  const { now } = work.clock;
  const held = new Map<Animation, () => void>();
  let isListening = false;

  work.wrap(EventTarget.prototype, 'addEventListener', (call, [type]) => {
    isListening ||= typeof type === 'string' && END_EVENT.test(type);
    return call();
  });
  work.wrapAccessor(Animation.prototype, 'finished', 'get', (call) => {
    isListening = true;
    return call();
  });

  function isAwaited(animation: Animation, target: Element | null): boolean {
    if (isListening || !(animation instanceof CSSTransition || animation instanceof CSSAnimation)) return true;
    const path: GlobalEventHandlers[] = [document, window];
    for (let element = target as HTMLElement | null; element; element = element.parentElement) path.push(element);
    return animation.onfinish !== null || path.some((node) => node.ontransitionend || node.onanimationend);
  }

  function hold(animation: Animation): void {
    const effect = animation.effect as KeyframeEffect | null;
    if (held.has(animation) || animation.playState !== 'running' || animation.timeline !== document.timeline) return;
    const { endTime, localTime } = effect?.getComputedTiming() ?? {};
    const rate = animation.playbackRate;
    const left = ((rate > 0 ? Number(endTime) : 0) - Number(localTime)) / rate;
    if (!effect || !(left <= LONGEST_IF_WAITING_MS) || !isAwaited(animation, effect.target)) return;
    const { transitionProperty, animationName } = animation as Partial<CSSTransition & CSSAnimation>;
    const series = work.series(`animation ${transitionProperty ?? animationName} ${endTime}`, 'finite');
    const dueAt = now() + left;
    const release =
      left > LONGEST_ANIMATION_MS
        ? work.holdBriefly({ label: 'a long animation', dueAt, needsFrames: true }, 0)
        : work.hold({
            label: 'an animation',
            dueAt,
            needsFrames: true,
            until: work.frames.deadline(dueAt),
            repeat: series.ticks > 0 ? { series, dueAt } : undefined,
          });
    const end = (): void => {
      if (!held.delete(animation)) return;
      release();
      series.ticks++;
      series.lastTickAt = now();
    };
    held.set(animation, end);
    for (const type of ['finish', 'cancel']) animation.addEventListener(type, end, { once: true });
  }

  for (const type of ['transitionrun', 'animationstart']) {
    window.addEventListener(type, ({ target }) => (target as Element).getAnimations?.().forEach(hold), true);
  }
  work.wrap(Element.prototype, 'animate', (call) => {
    const animation = call() as Animation;
    hold(animation);
    return animation;
  });

  return () => {
    for (const [animation, end] of held) {
      const { playState, effect } = animation;
      if (playState === 'paused' || playState === 'idle' || !effect) end();
    }
    for (const animation of work.animations()) {
      work.frames.noteAnimation(animation);
      hold(animation);
    }
  };
}
