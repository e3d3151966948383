import type { Alarm, Clock } from './clock.js';
import type { Frames } from './frames.js';

/** Work that recurs from one place in the page's code: a clock, an animation, a poll, or rendering in chunks. */
interface Series {
  signature: string;
  startedAt: number;
  ticks: number;
  lastTickAt: number;
  /** A `finite` one's code cancels it. A `silent` one has so far changed and fetched nothing, so it is no clock or poll. */
  nature: 'finite' | 'silent' | 'open';
}

/** One piece of pending work. */
export interface Hold {
  /** What it is, for the warning about a page that never settles. */
  label: string;
  /** Of the request that it waits for. */
  url?: string;
  /** The code that began it. */
  stack?: string;
  /** After this time it no longer counts. */
  until?: number;
  /** It counts past `until`, up to this time, on a page that shows that it is waiting for something. */
  untilIfWaiting?: number;
  /** Set when it waits for nothing but this time. */
  dueAt?: number;
  /** It ends only if frames are drawn. */
  needsFrames?: boolean;
  /** Set when it repeats earlier work. */
  repeat?: { series: Series; dueAt: number };
}

/** A timer that the page has set, and that is worth running early once the page has settled. */
export interface PageTimer {
  id: number;
  delay: number;
  alarm: Alarm;
  stack: string;
  callback: unknown;
  /** The script that was running when it was set. */
  script: Element | null;
  /** An interval that does not cancel itself. */
  isEndless: boolean;
  ring(): void;
}

type NavigateEvent = Event & { destination: { sameDocument: boolean; url: string }; formData: unknown };

type StandIn<T> = (call: (...changed: unknown[]) => unknown, args: unknown[], self: T) => unknown;

export type PendingWork = ReturnType<typeof createPendingWork>;

/**
 * Settling counts work, not time. The exception is work that recurs, which may never end: it counts for as long as the
 * page keeps growing or loading something new, and for about a second beyond that.
 */
export function createPendingWork(clock: Clock, createFrames: (work: PendingWork) => Frames) {
  const GRACE_MS = 1100;
  // Under a second, or a clock whose text grows would always be waited for until its next tick.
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

  const work = {
    natives: {
      setTimeout: window.setTimeout.bind(window),
      clearTimeout: window.clearTimeout.bind(window),
      requestAnimationFrame: window.requestAnimationFrame.bind(window),
      /** Resolves in a later task, without a timer's delay. */
      nextTask: (): Promise<void> =>
        new Promise((resolve) => {
          awaitingTask.push(resolve);
          post(0);
        }),
    },
    clock,
    /** As it was loaded, whatever a router has made of it since. */
    documentUrl: location.href.replace(/#.*/, ''),
    get frames(): Frames {
      return frames;
    },
    holds: new Set<Hold>(),
    timers: new Map<number, PageTimer>(),
    /** Grows whenever work that counts begins or ends. */
    activity: 0,
    /** How many timers have fired that are long enough to be a request's time-out. */
    timeouts: 0,
    /** URLs that the client has said do not matter. */
    ignored: new Set<string>(),
    /** Signatures of series that never ended on other pages of the site. */
    endless: new Set<string>(),
    /** URLs whose loading this page accounts for itself. */
    accounted: new Set<string>(),
    shadowRoots: [] as ShadowRoot[],
    /** A callback that does not count is running, so neither do the requests that it repeats. */
    isInBackground: false,
    /** Whether the page showed a placeholder, or no text, when a hold last depended on that. */
    isWaiting: false,
    /** A late timer is running, so what it repeats counts again. */
    countsRepeats: false,
    /** The page has been read, and must do nothing more. */
    isRetired: false,
    onChange: undefined as (() => void) | undefined,

    /** Gives the call that ends the hold. */
    hold(hold: Hold): () => void {
      work.holds.add(hold);
      if (hold.needsFrames) frames.request();
      return () => {
        if (!work.holds.delete(hold) || !work.counts(hold)) return;
        work.activity++;
        work.onChange?.();
      };
    },

    /** For an answer that may never come. Past `ms` it holds only a page that shows that it is waiting. */
    holdBriefly: (hold: Hold, ms: number): (() => void) =>
      work.hold({ ...hold, until: now() + ms, untilIfWaiting: now() + LONGEST_PATIENCE_MS }),

    counts(hold: Hold): boolean {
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

    /** Signatures of the work that was waited for in vain. */
    outlasting(): string[] {
      return [...work.holds].flatMap((hold) => {
        if (hold.repeat && !hold.until) return hold.repeat.series.signature;
        return work.isWaiting && hold.untilIfWaiting ? kindOf(hold) : [];
      });
    },

    /** The running code, deep enough to show the page's own under a library's. */
    wholeStack(): string {
      const { stackTraceLimit } = Error;
      Error.stackTraceLimit = DEEPEST_STACK;
      const { stack = '' } = new Error();
      Error.stackTraceLimit = stackTraceLimit;
      return String(stack);
    },

    /** Whether all the code on a stack is that of ignored scripts. */
    isIgnoredCode(stack: string): boolean {
      // A tracker may wrap the browser's functions, so work is its own only when no other code is on the stack.
      return stack.match(/https?:\/\/\S+?(?=:\d+:\d+)/g)?.every((script) => work.ignored.has(script)) ?? false;
    },

    /** Those that are running by the clock, in shadow roots too. */
    animations: (): Animation[] =>
      [document, ...work.shadowRoots]
        .flatMap((root) => root.getAnimations())
        .filter(({ playState, timeline }) => playState === 'running' && timeline === document.timeline),

    series(signature: string, nature: Series['nature'] = 'open'): Series {
      const series = allSeries.get(signature) ?? { signature, startedAt: now(), ticks: 0, lastTickAt: 0, nature };
      allSeries.set(signature, series);
      return series;
    },

    /** Call it as a series repeats. What the page does next is put down to it. */
    watchEffects(series: Series): void {
      latestSeries = series;
      if (series.nature !== 'silent') return;
      effects ??= new MutationObserver(work.noteEffect);
      effects.observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
    },

    /** The page has changed or fetched something. */
    noteEffect(): void {
      effects?.disconnect();
      if (latestSeries?.nature === 'silent') latestSeries.nature = 'open';
    },

    /** Timers that have come to an end count as new when they are next set. */
    forgetEndedTimers(): void {
      const running = new Set([...work.holds].map((hold) => hold.repeat?.series));
      for (const series of allSeries.values()) {
        if (series.lastTickAt > 0 && !running.has(series)) allSeries.delete(series.signature);
      }
    },

    /** Takes out the time stamps and random fractions that serve to defeat caches. */
    withoutCacheBusters(text: string): string {
      // Any other long number may be an id.
      const isNow = (number: number): boolean =>
        [1000, 1, 0.001].some((unit) => Math.abs(number * unit - Date.now()) < DAY_MS);
      return text.replace(/\d{10,}/g, (digits, at: number) =>
        text[at - 1] === '.' || isNow(Number(digits)) ? '' : digits,
      );
    },

    /** Something new has come, so recurring work gets more time. */
    noteProgress(graceMs = GRACE_MS): void {
      progressAt = now();
      graceUntil = Math.max(graceUntil, progressAt + graceMs);
    },

    /** A status that tells the page to try again gives it more time for that, a few times for each URL. */
    noteStatus(url: string, status: number): void {
      const isPostponed = [202, 401, 408, 429].includes(status) || status >= 500;
      if (!isPostponed || work.ignored.has(url)) return;
      const postponements = work.series(`postponed ${url.replace(/\?.*/, '')}`);
      if (postponements.ticks++ < MOST_POSTPONEMENTS) work.noteProgress(GRACE_MS);
    },

    /** The app is about to show another page, which is not measured against the last. */
    startOver(): void {
      for (const memory of [work.accounted, answers, newsByUrl]) memory.clear();
      work.forgetEndedTimers();
      Object.assign(most, { elements: 0, text: 0 });
    },

    /** Looks whether the page has grown, or loaded anything. */
    takeStock(isUrgent: boolean): void {
      noteLoaded(loads.takeRecords());
      if (!isUrgent && now() - stockTakenAt < STOCKTAKING_INTERVAL_MS) return;
      if (![...work.holds].some((hold) => hold.repeat)) return;
      measureGrowth();
      stockTakenAt = now();
    },

    /** Replaces a method with a stand-in that looks the same to the page. */
    wrap<T extends object>(owner: T | undefined, name: keyof T, standIn: StandIn<T>): void {
      const native = owner?.[name];
      if (!owner || typeof native !== 'function') return;
      const apply = (target: typeof native, self: T, args: unknown[]): unknown =>
        standIn((...changed) => Reflect.apply(target, self, changed.length > 0 ? changed : args), args, self);
      owner[name] = new Proxy(native, { apply });
    },

    wrapAccessor<T extends object>(owner: T, name: keyof T & string, side: 'get' | 'set', standIn: StandIn<T>): void {
      const descriptor = Object.getOwnPropertyDescriptor(owner, name);
      work.wrap(descriptor, side, standIn as never);
      if (descriptor) Object.defineProperty(owner, name, descriptor);
    },

    /** Tells of each object that the page makes of one of the browser's classes. */
    onConstruct<T>(name: string, watch: (made: T, args: unknown[]) => void): void {
      const construct = (target: new () => object, args: unknown[], newTarget: new () => object): object => {
        const made = Reflect.construct(target, args, newTarget);
        watch(made as T, args);
        return made;
      };
      if (name in window) Reflect.set(window, name, new Proxy(Reflect.get(window, name), { construct }));
    },

    onNavigate(listener: (event: NavigateEvent) => void): void {
      Reflect.get(window, 'navigation')?.addEventListener('navigate', listener);
    },
  };
  const frames: Frames = createFrames(work);
  return work;
}
