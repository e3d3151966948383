import type { FastForward } from './fast-forward.js';
import type { PendingWork } from './pending-work.js';
import type { PageReport } from './types.js';

/** Counts the page's own requests as pending work, from their start until their answers have been read. */
export function watchNetwork(work: PendingWork, fastForward: FastForward, channels: PageReport['channels']) {
  const FIRST_MESSAGE_MS = 1500;
  const { now } = work.clock;
  const unread = new Set<{ url: string }>();
  const readToEnd = new Set<string>();
  /** By URL, the code that asked another origin for an answer that it could read. */
  const callers = new Map<string, Set<string>>();
  const abandoned = new Set<string>();
  const timedOut = new Set<string>();
  const sources = new WeakMap<object, { url: string; counts: boolean; onFailure(error: unknown): never }>();
  const nothing = (): void => {};

  const absolute = (url: unknown): string => {
    const href = URL.canParse(String(url), document.baseURI) ? new URL(String(url), document.baseURI).href : '';
    return href.replace(/#.*/, '');
  };

  /** A body that cannot be read here gets a number, so that its request never passes for a repeat. */
  let opaqueBodies = 0;
  function describe(body: unknown): string {
    if (body instanceof FormData) return String([...body]);
    const isOpaque = typeof body === 'object' && body !== null && !(body instanceof URLSearchParams);
    return isOpaque ? `body ${opaqueBodies++}` : String(body ?? '');
  }

  /** A request that is made again and again is a poll. */
  function begin(method: string, url: string, body: unknown, isBeacon: boolean): (() => void) | undefined {
    if (!url.startsWith(`${location.origin}/`)) {
      const stacks = callers.get(url) ?? new Set();
      callers.set(url, isBeacon ? stacks : stacks.add(work.wholeStack()));
    }
    work.accounted.add(url);
    work.noteEffect();
    const series = work.series(work.withoutCacheBusters(`${method} ${url} ${describe(body)}`));
    const label = `${method} ${url}`;
    if (series.ticks > 0) work.takeStock(false);
    const isIdlePoll = series.ticks++ > 0 && !work.counts({ label, repeat: { series, dueAt: now() } });
    const isKnownPath = work.series(`path ${url.replace(/\?.*/, '')}`).ticks++ > 0;
    return isIdlePoll || isBeacon || (work.isInBackground && isKnownPath) ? undefined : work.hold({ label, url });
  }

  /** Gives the call that notes why a request was aborted. A timer that has fired since it began may be its time-out. */
  function watchAbort(url: string): (isTimeout: boolean) => void {
    const { timeouts } = work;
    return (isTimeout) => void (isTimeout || work.timeouts > timeouts ? timedOut : abandoned).add(url);
  }

  const nativeFetch = window.fetch.bind(window);
  async function sendAfter(pause: Promise<void>, input: RequestInfo | URL, init?: RequestInit): Promise<Response> {
    // Made now, since the page may change its parts meanwhile.
    const request = new Request(input, init);
    await pause;
    return work.isRetired ? new Promise(nothing) : nativeFetch(request);
  }

  work.wrap(window, 'fetch', (call, args) => {
    if (work.isRetired) return new Promise(nothing);
    const [input, init] = args as [RequestInfo | URL, RequestInit | undefined];
    const request = input instanceof Request ? input : undefined;
    const method = String(init?.method ?? request?.method ?? 'GET').toUpperCase();
    const url = absolute(request?.url ?? input);
    const sent = init?.body ?? (method === 'GET' ? undefined : request);
    const isBeacon = method !== 'GET' && Boolean(init?.keepalive ?? request?.keepalive);
    const release = begin(method, url, sent, isBeacon);
    if (init?.mode === 'no-cors') callers.get(url)?.clear();
    const signal = init?.signal ?? request?.signal;
    const noteAbort = watchAbort(url);
    const onFailure = (error: unknown): never => {
      if (signal?.aborted) noteAbort(signal.reason?.name === 'TimeoutError');
      throw error;
    };
    const source = { url, counts: release !== undefined, onFailure };
    // Until it is answered, only a beacon is known not to be read.
    if (method !== 'GET' && init?.keepalive) unread.add(source);
    const answered = (response: Response): Response => {
      if (method !== 'GET') unread.add(source);
      if (response.headers.get('content-type')?.includes('text/event-stream')) {
        channels.push({ kind: 'event stream', url });
      }
      sources.set(response, source);
      work.noteStatus(url, response.status);
      return response;
    };
    const pause = isBeacon ? undefined : fastForward.beforeRequest();
    const sending = pause ? sendAfter(pause, input, init) : (call() as Promise<Response>);
    return sending.then(answered, onFailure).finally(release);
  });

  function holdRead(promise: unknown, owner: object): unknown {
    const source = sources.get(owner);
    if (source) unread.delete(source);
    const noteEnd = (result: unknown): unknown => {
      if (source && (result as { done?: unknown } | undefined)?.done !== false) readToEnd.add(source.url);
      return result;
    };
    const reading = (promise as Promise<unknown>).then(noteEnd, source?.onFailure);
    if (source?.counts === false) return reading;
    const isStream = channels.some((channel) => channel.url === source?.url);
    const until = isStream ? now() + FIRST_MESSAGE_MS : undefined;
    const label = source ? `the body of ${source.url}` : 'the reading of a stream';
    return reading.finally(work.hold({ label, url: source?.url, until }));
  }
  function inherit<T>(derived: T, owner: object): T {
    const source = sources.get(owner);
    if (source && derived) sources.set(derived, source);
    return derived;
  }
  /** A stream that the page made itself may stay open for ever, so only those of responses count. */
  const holdStreamRead = (promise: unknown, owner: object): unknown =>
    sources.has(owner) ? holdRead(promise, owner) : promise;

  for (const read of ['json', 'text', 'arrayBuffer', 'blob', 'formData', 'bytes'] as const) {
    work.wrap(Response.prototype, read, (call, _args, response) => holdRead(call(), response));
  }
  work.wrap(Response.prototype, 'clone', (call, _args, response) => inherit(call(), response));
  work.wrapAccessor(Response.prototype, 'body', 'get', (call, _args, response) => {
    // The stream may be handed to code that reads it unseen.
    const source = sources.get(response);
    if (source) unread.delete(source);
    return inherit(call(), response);
  });
  const streams = ReadableStream.prototype as ReadableStream & AsyncIterable<unknown>;
  for (const derive of ['getReader', 'pipeThrough'] as const) {
    work.wrap(streams, derive, (call, _args, stream) => inherit(call(), stream));
  }
  work.wrap(streams, 'tee', (call, _args, stream) => (call() as object[]).map((branch) => inherit(branch, stream)));
  work.wrap(streams, 'pipeTo', (call, _args, stream) => holdStreamRead(call(), stream));
  work.wrap(streams, Symbol.asyncIterator, (call, _args, stream) => {
    const chunks = call() as AsyncIterator<unknown>;
    work.wrap(chunks, 'next', (next) => holdStreamRead(next(), stream));
    return chunks;
  });
  for (const readers of [ReadableStreamDefaultReader.prototype, ReadableStreamBYOBReader.prototype]) {
    work.wrap(readers, 'read', (call, _args, reader) => holdStreamRead(call(), reader));
  }

  const opened = new WeakMap<XMLHttpRequest, { method: string; url: string; canWait: boolean }>();
  work.wrap(XMLHttpRequest.prototype, 'open', (call, [method, url, isAsync = true], request) => {
    opened.set(request, { method: String(method).toUpperCase(), url: absolute(url), canWait: Boolean(isAsync) });
    return call();
  });
  work.wrap(XMLHttpRequest.prototype, 'abort', (call, _args, request) => {
    opened.delete(request);
    return call();
  });
  work.wrap(XMLHttpRequest.prototype, 'send', (call, [sent], request) => {
    const target = opened.get(request);
    if (work.isRetired) return undefined;
    const release = (target && begin(target.method, target.url, sent, false)) ?? nothing;
    request.addEventListener('load', () => work.noteStatus(target?.url ?? '', request.status), { once: true });
    const noteAbort = watchAbort(target?.url ?? '');
    request.addEventListener('load', () => readToEnd.add(target?.url ?? ''), { once: true });
    request.addEventListener('abort', () => noteAbort(false), { once: true });
    request.addEventListener('timeout', () => noteAbort(true), { once: true });
    request.addEventListener('loadend', release, { once: true });
    const send = (): void => {
      try {
        call();
      } catch (error) {
        release();
        throw error;
      }
    };
    const pause = target?.canWait ? fastForward.beforeRequest() : undefined;
    if (!pause) return send();
    return void pause.then(() => (opened.get(request) === target && !work.isRetired ? send() : release()));
  });

  return {
    facts: () => ({
      unread: [...unread].map((source) => source.url),
      readToEnd: [...readToEnd],
      abandoned: [...abandoned],
      timedOut: [...timedOut],
      channels,
    }),
    /** For the next route of an app, whose report would otherwise grow with every page. */
    startOver: (): void => readToEnd.clear(),
    /** Whether only ignored scripts have asked for a URL, or nobody could read its answer. */
    isOnlyTracking: (url: string): boolean =>
      callers.has(url) && [...(callers.get(url) ?? [])].every(work.isIgnoredCode),
  };
}
