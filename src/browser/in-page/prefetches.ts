import type { PendingWork, Prefetches } from './types.js';

/**
 * Answers the fetches that declare themselves prefetches, as a server does that declines them, and notices when the
 * page may have needed one after all.
 */
export function withholdPrefetches(work: PendingWork, declares: (header: [string, string]) => boolean): Prefetches {
  // The client's word comes just after the document, except to a frame and to a page that an action has opened.
  const WORD_TIMEOUT_MS = 1000;
  // Enough for a chain of promises, and for the frameworks that render at its end.
  const REACTION_MICROTASKS = 100;
  let decide: (sends: boolean) => void;
  const word = new Promise<boolean>((resolve) => {
    decide = resolve;
  });
  const place = (): string => location.href.replace(/#(?![/!]).*/, '');
  /** The answers given whose status the page has not looked at. */
  const unchecked = new Set<Response>();
  let declinedAt: string | undefined;
  let hasReacted = false;
  for (const type of ['error', 'unhandledrejection']) {
    window.addEventListener(type, () => {
      hasReacted ||= declinedAt !== undefined;
    });
  }

  /** A router fails in silence. A page that sees the refusal and shows something for it wanted the answer now. */
  async function watchReaction(answer: Response): Promise<void> {
    const changes = new MutationObserver(() => {
      hasReacted ||= !unchecked.has(answer);
    });
    changes.observe(document.body ?? document, { subtree: true, childList: true, characterData: true });
    for (let turn = 0; turn < REACTION_MICROTASKS; turn++) await undefined;
    changes.disconnect();
  }

  function decline(): Response {
    const answer = new Response('', { status: 503, statusText: 'Service Unavailable' });
    unchecked.add(answer);
    for (const name of ['ok', 'status']) {
      const get = (): unknown => {
        unchecked.delete(answer);
        return Reflect.get(Response.prototype, name, answer);
      };
      Object.defineProperty(answer, name, { get });
    }
    void watchReaction(answer);
    return answer;
  }

  function isPrefetch([input, init]: unknown[]): boolean {
    const { method = 'GET', headers } = {
      ...(input instanceof Request && { method: input.method, headers: input.headers }),
      ...(init as RequestInit),
    };
    try {
      return headers !== undefined && method.toUpperCase() === 'GET' && [...new Headers(headers)].some(declares);
    } catch {
      // It is for fetch to refuse bad headers.
      return false;
    }
  }

  if (window === window.top) {
    work.wrap(window, 'fetch', (call, args) => {
      if (!isPrefetch(args)) return call();
      const release = work.hold({ label: 'a prefetch' });
      work.natives.setTimeout(() => decide(true), WORD_TIMEOUT_MS);
      const askedAt = place();
      return word.then(async (sends) => {
        // In a task of its own, all that happens is the page's reaction.
        if (!sends) await work.natives.nextTask();
        release();
        if (sends) return call();
        declinedAt ??= askedAt;
        return decline();
      });
    });
  }

  return {
    decide: (sends) => decide(sends),
    areMissed: () =>
      declinedAt !== undefined &&
      (hasReacted || place() !== declinedAt || [...unchecked].some((answer) => answer.bodyUsed)),
  };
}
