import type { HiddenElements } from '../../extract/index.js';

/*
 * Each function in this folder is sent to the page as its source text, so it may use its arguments and the page's
 * globals, and nothing else of its module.
 */

/** Work that recurs from one place in the page's code: a clock, an animation, a poll, or rendering in chunks. */
export interface Series {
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

export interface Alarm {
  /** Taken from the browser's own timers, so that the page can be given it. */
  id: number;
  dueAt: number;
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

/** What the client is told of a `PageTimer`. */
export interface LateTimer extends Pick<PageTimer, 'id' | 'delay' | 'isEndless'> {
  /** Equal on other pages for the same code. */
  signature: string;
  dueIn: number;
}

export interface ContentMeasure {
  /** About the number of letters shown, without overlays and notices. */
  amount: number;
  /** It shows a placeholder, or no text at all. */
  isWaiting: boolean;
  /** It shows no more than a notice and a link. */
  isEmpty: boolean;
}

export interface LateReport extends ContentMeasure {
  /** The first due comes first. */
  timers: LateTimer[];
  /** Whether the timer last run has brought content. Undefined until one has been run. */
  hasGained?: boolean;
  /** The document to which that timer was kept from leading. */
  leadsTo?: string;
}

export interface LateTimers {
  /** Undefined for a page that has none and has run none. */
  report(): LateReport | undefined;
  /** Jumps to a timer and runs it. Without an id it only measures the content, as a frame is about to run one. */
  run(id: number | undefined): Promise<void>;
  end(): void;
  textDigest(): number;
}

/** The page's time. */
export interface Clock {
  now(): number;
  /** How far it is ahead of real time. */
  offset(): number;
  /** How much longer it stands still. */
  standstill(): number;
  set(delay: number, callback: () => void): Alarm;
  cancel(alarm: Alarm): void;
  alarms(): Alarm[];
  /** A move back makes it stand still for that long. */
  move(ms: number): void;
}

export type NavigateEvent = Event & { destination: { sameDocument: boolean; url: string }; formData: unknown };

export interface FastForward {
  /** How long it is until the next timer or animation is due, if that is worth a jump. */
  offer(): number | undefined;
  /** Makes the jump last offered, unless anything has happened since. */
  jump(): void;
  /** Moves the page's time on. */
  skip(ms: number): void;
  /** Gives what a request must wait for, so that the server sees the pause that the page meant to make. */
  beforeRequest(): Promise<void> | undefined;
  lead(): PageReport['lead'];
  isFarAhead(): boolean;
  startOver(): void;
}

export interface Frames {
  /** From now on the browser draws no frame unless the client is asked for one. */
  drawOnDemand(): void;
  request(): void;
  /** Until when a frame that is due at `from` is waited for. Undefined where one is sure to come. */
  deadline(from?: number): number | undefined;
  keepDrawing(ms: number): void;
  /** The page has something that reports with a frame: an observer or a scroll. */
  noteWatcher(): void;
  /** Holds the page until a running animation has been started by a frame. */
  noteAnimation(animation: Animation): void;
  /** Call it as time passes. A transition starts from the styles of the last frame, and there may have been none. */
  updateStyles(): void;
  /** Holds such a page for one more frame if anything has happened since the last, and says whether it did. */
  catchUp(): boolean;
}

export interface Prefetches {
  decide(sends: boolean): void;
  /** Whether the page moved on, threw or showed something when one was withheld, or took the stand-in for the real answer. */
  areMissed(): boolean;
}

type StandIn<T> = (call: (...changed: unknown[]) => unknown, args: unknown[], self: T) => unknown;

export interface Natives {
  setTimeout: Window['setTimeout'];
  clearTimeout: Window['clearTimeout'];
  requestAnimationFrame: Window['requestAnimationFrame'];
  /** Resolves in a later task, without a timer's delay. */
  nextTask(): Promise<void>;
}

/** The page's pending work. */
export interface PendingWork {
  natives: Natives;
  clock: Clock;
  frames: Frames;
  holds: Set<Hold>;
  timers: Map<number, PageTimer>;
  /** Grows whenever work that counts begins or ends. */
  activity: number;
  /** How many timers have fired that are long enough to be a request's time-out. */
  timeouts: number;
  /** URLs that the client has said do not matter. */
  ignored: Set<string>;
  /** Signatures of series that never ended on other pages of the site. */
  endless: Set<string>;
  /** URLs whose loading this page accounts for itself. */
  accounted: Set<string>;
  shadowRoots: ShadowRoot[];
  /** A callback that does not count is running, so neither do the requests that it repeats. */
  isInBackground: boolean;
  /** Whether the page showed a placeholder, or no text, when a hold last depended on that. */
  isWaiting: boolean;
  /** A late timer is running, so what it repeats counts again. */
  countsRepeats: boolean;
  /** The page has been read, and must do nothing more. */
  isRetired: boolean;
  onChange: (() => void) | undefined;
  /** Gives the call that ends the hold. */
  hold(hold: Hold): () => void;
  /** For an answer that may never come. Past `ms` it holds only a page that shows that it is waiting. */
  holdBriefly(hold: Hold, ms: number): () => void;
  counts(hold: Hold): boolean;
  /** Signatures of the work that was waited for in vain. */
  outlasting(): string[];
  /** The running code, deep enough to show the page's own under a library's. */
  wholeStack(): string;
  /** Whether all the code on a stack is that of ignored scripts. */
  isIgnoredCode(stack: string): boolean;
  /** Those that are running by the clock, in shadow roots too. */
  animations(): Animation[];
  series(signature: string, nature?: Series['nature']): Series;
  /** Call it as a series repeats. What the page does next is put down to it. */
  watchEffects(series: Series): void;
  /** The page has changed or fetched something. */
  noteEffect(): void;
  /** Timers that have come to an end count as new when they are next set. */
  forgetEndedTimers(): void;
  /** Takes out the time stamps and random fractions that serve to defeat caches. */
  withoutCacheBusters(text: string): string;
  /** Something new has come, so recurring work gets more time. */
  noteProgress(graceMs?: number): void;
  /** An answer that bids the page try again earns it time to, a few times over. */
  noteStatus(url: string, status: number): void;
  /** The app is about to show another page, which is not measured against the last. */
  startOver(): void;
  /** Looks whether the page has grown, or loaded anything. */
  takeStock(isUrgent: boolean): void;
  /** Replaces a method with a stand-in that looks the same to the page. */
  wrap<T extends object>(owner: T | undefined, name: keyof T, standIn: StandIn<T>): void;
  wrapGetter<T extends object>(owner: T, name: keyof T & string, standIn: StandIn<T>): void;
}

export interface PageSettings {
  /** The browser loads no images, and tells the page nothing of them. */
  imagesAreOff: boolean;
  blocksFonts: boolean;
  blocksServiceWorkers: boolean;
  /** The session's web storage, by origin. */
  storage: Record<string, { local: [string, string][]; session: [string, string][] }>;
}

export interface SettleOrder {
  /** `load` waits for the document alone. */
  until: 'load' | 'quiet';
  timeout: number;
  ignored: string[];
  endless: string[];
  /** An action has touched the page, so recurring work may be about to show its result. */
  afterAction: boolean;
  /** Whether to load what the page puts off until it is scrolled to. */
  revealsLazyContent: boolean;
  sendsPrefetches: boolean;
  /** Whether to give `textDigest`. */
  digestsText: boolean;
  /** With `offer`, a page that has only time to wait for says so at once. `jump` accepts its last offer first. */
  fastForward?: 'offer' | 'jump';
  /** Move the app's router to this URL first. */
  softTarget?: string;
  read?: ReadLimits;
}

export interface ReadLimits {
  maxLength: number;
  maxBodySize: number;
  maxDepth: number;
}

export interface Snapshot {
  html: string;
  encoding?: string;
  hiddenElements?: HiddenElements;
  /** Set in place of `html` when the page is past a limit. */
  excess?: 'length' | 'body' | 'depth';
}

export interface PageReport extends Partial<Snapshot> {
  url: string;
  baseUrl: string;
  /** What was still pending when time ran out. */
  busy?: string;
  /** Set when the page has not settled, but has nothing to do for this long. */
  idleFor?: number;
  /** How much time the page has jumped over during this call. */
  jumped: number;
  /** The URL of its document, if a script has stopped that from loading. */
  stoppedAt?: string;
  missesPrefetches: boolean;
  followsFragment: boolean;
  late?: LateReport;
  /** Tells whether an action has changed the page's text. */
  textDigest?: number;
  /** The page's clock has run so far ahead that it should not serve for another page. */
  isFarAhead: boolean;
  /** How far this visit has run ahead of real time. */
  lead: number;
  /** Only a document that may run no scripts, and so cannot wait, answers before it is parsed. */
  isParsing: boolean;
  accounted: string[];
  endless: string[];
  /** Requests other than GET whose answer the page has not read. */
  unread: string[];
  /** Requests whose answer it has read to the end. */
  readToEnd: string[];
  /** Requests that the page aborted, having no more use for them. */
  abandoned: string[];
  /** Requests that it aborted because they took too long. */
  timedOut: string[];
  /** Ways of getting data that no later request could check. */
  channels: { kind: 'WebSocket' | 'event stream' | 'SharedWorker'; url: string }[];
}

export interface Row {
  html: string;
  /** Of the page as it stood, since the next step may be at another URL. */
  baseUrl: string;
  /** Equal for one row in different states, such as at another position in a list that recycles its rows. */
  identity: string;
}

export interface NetworkWatch {
  facts(): Pick<PageReport, 'unread' | 'readToEnd' | 'abandoned' | 'timedOut' | 'channels'>;
  /** For the next route of an app, whose report would otherwise grow with every page. */
  startOver(): void;
  /** Whether only ignored scripts have asked for a URL, or nobody could read its answer. */
  isOnlyTracking(url: string): boolean;
}

/** What the client can ask of a page. */
export interface Agent {
  settle(order: SettleOrder): Promise<PageReport>;
  drawOnDemand: Frames['drawOnDemand'];
  runLateTimer: LateTimers['run'];
  endLateTimers: LateTimers['end'];
  showsFrame(frame: Element): boolean;
  ignore(url: string): void;
  /** Ignores a request unless the page's own code wants its answer, and says whether it did. */
  ignoreIfTracking(url: string): boolean;
  /** Stops the page for good, and says whether it may have written to web storage. */
  retire(): boolean;
  /** The selector's matches, those in open shadow roots included. */
  collect(selector: string): Row[];
  /** Scrolls one screen on, or stays, and says where that left the pane. */
  scroll(container: string | undefined, move: 'on' | 'stay'): Promise<{ top: number; screen: number; height: number }>;
}
