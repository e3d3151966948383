import type { PendingWork } from './pending-work.js';

interface Prefetch {
  url: URL;
  isByRouter: boolean;
}

/**
 * Answers the fetches that declare themselves prefetches, as a server does that declines them, and notices when the
 * page may have needed one after all.
 */
export function withholdPrefetches(work: PendingWork, declares: (header: [string, string]) => boolean) {
  // The client decides on prefetches just after the document has come. It never tells a page that an action has opened.
  const WORD_TIMEOUT_MS = 1000;
  // Enough for a chain of promises, and for the frameworks that render at its end.
  const REACTION_MICROTASKS = 100;
  const ROUTER_HEADER = /router|^x-nextjs-data$/;
  let decide: (sends: boolean) => void;
  const word = new Promise<boolean>((resolve) => {
    decide = resolve;
  });
  const place = (): string => location.href.replace(/#(?![/!]).*/, '');
  /** The answers given whose status the page has not looked at. */
  const unchecked = new Set<Response>();
  /** Those at which it has looked, and so would have used. */
  const wanted: Prefetch[] = [];
  let declinedAt: string | undefined;
  let hasReacted = false;
  for (const type of ['error', 'unhandledrejection']) {
    window.addEventListener(type, () => {
      hasReacted ||= declinedAt !== undefined;
    });
  }

  // A link's prefetch only fills the cache, so a page that waits for a declined one can go on as if it had come.
  document.addEventListener(
    'error',
    (event) => {
      const link = event.target as Element;
      if (!link.matches?.('link[rel~="prefetch" i]')) return;
      event.stopImmediatePropagation();
      link.dispatchEvent(new Event('load'));
    },
    true,
  );

  /** Only a router that fetches a page which this one links to can be trusted to keep the answer for later. */
  function isForLinkedPage({ url, isByRouter }: Prefetch): boolean {
    const pathOf = (path: string): string => path.replace(/\.(json|txt|rsc)$/, '').replace(/\/(index)?$/, '');
    const path = pathOf(url.pathname).replace(/^\/_next\/data\/[^/]+/, '');
    return isByRouter && [...document.links].some(({ pathname }) => pathOf(pathname) === path);
  }

  /** A router shows nothing when a prefetch fails. A page that changes on seeing the refusal needed the answer now. */
  async function watchReaction(answer: Response): Promise<void> {
    const changes = new MutationObserver(() => {
      hasReacted ||= !unchecked.has(answer);
    });
    changes.observe(document.body ?? document, { subtree: true, childList: true, characterData: true });
    for (let turn = 0; turn < REACTION_MICROTASKS; turn++) await undefined;
    changes.disconnect();
  }

  function decline(prefetch: Prefetch): Response {
    const answer = new Response('', { status: 503, statusText: 'Service Unavailable' });
    unchecked.add(answer);
    for (const name of ['ok', 'status', 'statusText', 'headers']) {
      const get = (): unknown => {
        if (unchecked.delete(answer) && !isForLinkedPage(prefetch)) wanted.push(prefetch);
        return Reflect.get(Response.prototype, name, answer);
      };
      Object.defineProperty(answer, name, { get });
    }
    void watchReaction(answer);
    return answer;
  }

  function prefetchOf([input, init]: unknown[]): Prefetch | undefined {
    const { method = 'GET', headers } = {
      ...(input instanceof Request && { method: input.method, headers: input.headers }),
      ...(init as RequestInit),
    };
    try {
      const all = headers !== undefined && method.toUpperCase() === 'GET' ? [...new Headers(headers)] : [];
      if (!all.some(declares)) return undefined;
      const url = new URL(input instanceof Request ? input.url : String(input), document.baseURI);
      return { url, isByRouter: all.some(([name]) => ROUTER_HEADER.test(name)) };
    } catch {
      // It is for fetch to refuse bad headers or a bad URL.
      return undefined;
    }
  }

  if (window === window.top) {
    work.wrap(window, 'fetch', (call, args) => {
      const prefetch = prefetchOf(args);
      if (!prefetch) return call();
      const release = work.hold({ label: 'a prefetch' });
      work.natives.setTimeout(() => decide(true), WORD_TIMEOUT_MS);
      const askedAt = place();
      return word.then(async (sends) => {
        // In a task of its own, all that happens is the page's reaction.
        if (!sends) await work.natives.nextTask();
        release();
        if (sends) return call();
        declinedAt ??= askedAt;
        return decline(prefetch);
      });
    });
  }

  return {
    decide: (sends: boolean): void => decide(sends),
    /** Whether the page moved on, threw or changed when one was withheld, or took the stand-in for the answer. */
    areMissed: (): boolean =>
      declinedAt !== undefined &&
      (hasReacted ||
        !wanted.every(isForLinkedPage) ||
        place() !== declinedAt ||
        [...unchecked].some((answer) => answer.bodyUsed)),
  };
}
