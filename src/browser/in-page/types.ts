import type { HiddenElements } from '../../extract/index.js';
import type { OriginStorage } from '../../http/sessions/storage-state.js';
import type { PageTimer } from './pending-work.js';

/*
 * Each function in this folder is sent to the page as its source text, so it may use its arguments and the page's
 * globals, and nothing else of its module.
 */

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

export interface PageSettings {
  /** The browser loads no images, and tells the page nothing of them. */
  imagesAreOff: boolean;
  blocksFonts: boolean;
  blocksServiceWorkers: boolean;
  storage: OriginStorage[];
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
