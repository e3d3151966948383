import type { Clock, Frames, Hold, PendingWork, Series } from './types.js';

/**
 * Settling counts work, not time. The exception is work that recurs, which may never end: it counts for as long as the
 * page keeps growing or loading something new, and for about a second beyond that.
 */
export function createPendingWork(clock: Clock, createFrames: (work: PendingWork) => Frames): PendingWork {
  const GRACE_MS = 1100;
  // Under a second, so that the text of a clock does not earn its next tick.
  const TEXT_GRACE_MS = 900;
  const GRACE_OF_FINITE_SERIES_MS = 3100;
  const TICKS_OF_FINITE_SERIES = 4;
  const FRAMES_OF_GRACE = 60;
  const LONGEST_GRACE_OF_FRAMES_MS = 6000;
  const STOCKTAKING_INTERVAL_MS = 50;
  const MOST_NEWS_FROM_ONE_URL = 3;
  const MOST_POSTPONEMENTS = 6;
  const QUICK_REWRITE_MS = 250;
  const REWRITES_OF_A_COUNTER = 3;
  const LONGEST_PATIENCE_MS = 8000;
  const DAY_MS = 86_400_000;
  const DEEPEST_STACK = 50;

  const { now } = clock;
  const allSeries = new Map<string, Series>();
  const answers = new Set<string>();
  const newsByUrl = new Map<string, number>();
  const most = { elements: 0, text: 0 };
  let lastText = '';
  let rewrites = 0;
  let progressAt = 0;
  let graceUntil = 0;
  let stockTakenAt = Number.NEGATIVE_INFINITY;

  const { port1, port2 } = new MessageChannel();
  const post = port2.postMessage.bind(port2);
  const awaitingTask: (() => void)[] = [];
  port1.onmessage = (): void => awaitingTask.shift()?.();

  let latestSeries: Series | undefined;
  let effects: MutationObserver | undefined;

  /** A poll's answers look alike. The next page of a list may too, but its URL tells it apart. */
  function isNews({ name, decodedBodySize }: PerformanceResourceTiming): boolean {
    const href = work.withoutCacheBusters(name);
    const news = newsByUrl.get(href) ?? 0;
    const page = href.match(/[?&](p|page\w*|offset|skip|start|cursor)=[^&]*/gi) ?? '';
    const answer = `${href.replace(/\?.*/, '')} ${page} ${decodedBodySize}`;
    if (answers.has(answer) || news >= MOST_NEWS_FROM_ONE_URL) return false;
    answers.add(answer);
    newsByUrl.set(href, news + 1);
    return true;
  }

  function noteLoaded(entries: PerformanceEntryList): void {
    for (const entry of entries as PerformanceResourceTiming[]) {
      const { name, initiatorType } = entry;
      work.accounted.add(name);
      if (work.ignored.has(name) || initiatorType === 'beacon' || initiatorType === 'img') continue;
      // A script that has arrived has yet to run. Data is held until it is read.
      if (initiatorType !== 'fetch' && initiatorType !== 'xmlhttprequest') work.activity++;
      if (isNews(entry)) work.noteProgress(GRACE_MS);
    }
  }
  const loads = new PerformanceObserver((list) => noteLoaded(list.getEntries()));
  loads.observe({ type: 'resource' });

  function measureGrowth(): void {
    let elements = 0;
    let text = '';
    for (const root of [document.body, ...work.shadowRoots]) {
      elements += root?.querySelectorAll('*').length ?? 0;
      text += root?.textContent ?? '';
    }
    if (elements > most.elements) work.noteProgress(GRACE_MS);
    else if (text.length > most.text) work.noteProgress(TEXT_GRACE_MS);
    most.elements = Math.max(most.elements, elements);
    most.text = Math.max(most.text, text.length);
    // Text that changes far faster than a clock's is a number that counts up, or the like, and will come to rest.
    rewrites = text === lastText || now() - stockTakenAt > QUICK_REWRITE_MS ? 0 : rewrites + 1;
    lastText = text;
    if (rewrites >= REWRITES_OF_A_COUNTER && latestSeries) latestSeries.nature = 'finite';
  }

  const kindOf = ({ label }: Hold): string => label.replace(/\?.*/, '');

  function isIgnored({ url, stack }: Hold): boolean {
    if (work.ignored.size === 0) return false;
    return url === undefined ? work.isIgnoredCode(stack ?? '') : work.ignored.has(url);
  }

  const work: PendingWork = {
    natives: {
      setTimeout: window.setTimeout.bind(window),
      clearTimeout: window.clearTimeout.bind(window),
      requestAnimationFrame: window.requestAnimationFrame.bind(window),
      nextTask: () =>
        new Promise((resolve) => {
          awaitingTask.push(resolve);
          post(0);
        }),
    },
    clock,
    get frames() {
      return frames;
    },
    holds: new Set(),
    timers: new Map(),
    activity: 0,
    timeouts: 0,
    ignored: new Set(),
    endless: new Set(),
    accounted: new Set(),
    shadowRoots: [],
    isInBackground: false,
    isWaiting: false,
    countsRepeats: false,
    isRetired: false,
    onChange: undefined,

    hold(hold) {
      work.holds.add(hold);
      if (hold.needsFrames) frames.request();
      return () => {
        if (!work.holds.delete(hold) || !work.counts(hold)) return;
        work.activity++;
        work.onChange?.();
      };
    },

    holdBriefly: (hold, ms) => work.hold({ ...hold, until: now() + ms, untilIfWaiting: now() + LONGEST_PATIENCE_MS }),

    counts(hold) {
      const isPatient = work.isWaiting && !work.endless.has(kindOf(hold));
      const until = (isPatient ? hold.untilIfWaiting : undefined) ?? hold.until;
      if ((until !== undefined && now() >= until) || isIgnored(hold)) return false;
      if (!hold.repeat || work.countsRepeats) return true;
      const { series, dueAt } = hold.repeat;
      if (work.endless.has(series.signature)) return series.lastTickAt <= progressAt;
      if (dueAt <= Math.max(graceUntil, series.startedAt + GRACE_MS)) return true;
      // On a busy machine, a second has few frames.
      const lacksFrames = hold.needsFrames && hold.dueAt === undefined && series.ticks < FRAMES_OF_GRACE;
      if (lacksFrames && dueAt <= series.startedAt + LONGEST_GRACE_OF_FRAMES_MS) return true;
      const isYoung = series.ticks > 0 && series.ticks < TICKS_OF_FINITE_SERIES;
      return series.nature !== 'open' && (isYoung || dueAt <= series.startedAt + GRACE_OF_FINITE_SERIES_MS);
    },

    outlasting() {
      return [...work.holds].flatMap((hold) => {
        if (hold.repeat && !hold.until) return hold.repeat.series.signature;
        return work.isWaiting && hold.untilIfWaiting ? kindOf(hold) : [];
      });
    },

    wholeStack() {
      const { stackTraceLimit } = Error;
      Error.stackTraceLimit = DEEPEST_STACK;
      const { stack = '' } = new Error();
      Error.stackTraceLimit = stackTraceLimit;
      return String(stack);
    },

    isIgnoredCode(stack) {
      // A tracker may wrap the browser's functions, so work is its own only when no other code is on the stack.
      return stack.match(/https?:\/\/\S+?(?=:\d+:\d+)/g)?.every((script) => work.ignored.has(script)) ?? false;
    },

    animations: () =>
      [document, ...work.shadowRoots]
        .flatMap((root) => root.getAnimations())
        .filter(({ playState, timeline }) => playState === 'running' && timeline === document.timeline),

    series(signature, nature = 'open') {
      const series = allSeries.get(signature) ?? { signature, startedAt: now(), ticks: 0, lastTickAt: 0, nature };
      allSeries.set(signature, series);
      return series;
    },

    watchEffects(series) {
      latestSeries = series;
      if (series.nature !== 'silent') return;
      effects ??= new MutationObserver(work.noteEffect);
      effects.observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
    },

    noteEffect() {
      effects?.disconnect();
      if (latestSeries?.nature === 'silent') latestSeries.nature = 'open';
    },

    forgetEndedTimers() {
      const running = new Set([...work.holds].map((hold) => hold.repeat?.series));
      for (const series of allSeries.values()) {
        if (series.lastTickAt > 0 && !running.has(series)) allSeries.delete(series.signature);
      }
    },

    withoutCacheBusters(text) {
      // Any other long number may be an id.
      const isNow = (number: number): boolean =>
        [1000, 1, 0.001].some((unit) => Math.abs(number * unit - Date.now()) < DAY_MS);
      return text.replace(/\d{10,}/g, (digits, at: number) =>
        text[at - 1] === '.' || isNow(Number(digits)) ? '' : digits,
      );
    },

    noteProgress(graceMs = GRACE_MS) {
      progressAt = now();
      graceUntil = Math.max(graceUntil, progressAt + graceMs);
    },

    noteStatus(url, status) {
      const isPostponed = [202, 401, 408, 429].includes(status) || status >= 500;
      if (!isPostponed || work.ignored.has(url)) return;
      const postponements = work.series(`postponed ${url.replace(/\?.*/, '')}`);
      if (postponements.ticks++ < MOST_POSTPONEMENTS) work.noteProgress(GRACE_MS);
    },

    startOver() {
      for (const memory of [work.accounted, answers, newsByUrl]) memory.clear();
      work.forgetEndedTimers();
      Object.assign(most, { elements: 0, text: 0 });
    },

    takeStock(isUrgent) {
      noteLoaded(loads.takeRecords());
      if (!isUrgent && now() - stockTakenAt < STOCKTAKING_INTERVAL_MS) return;
      if (![...work.holds].some((hold) => hold.repeat)) return;
      measureGrowth();
      stockTakenAt = now();
    },

    wrap(owner, name, standIn) {
      const native = owner?.[name];
      if (!owner || typeof native !== 'function') return;
      const apply = (target: typeof native, self: typeof owner, args: unknown[]): unknown =>
        standIn((...changed) => Reflect.apply(target, self, changed.length > 0 ? changed : args), args, self);
      owner[name] = new Proxy(native, { apply });
    },

    wrapGetter(owner, name, standIn) {
      const descriptor = Object.getOwnPropertyDescriptor(owner, name);
      work.wrap(descriptor, 'get', standIn as never);
      if (descriptor) Object.defineProperty(owner, name, descriptor);
    },
  };
  const frames = createFrames(work);
  return work;
}
