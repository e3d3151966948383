import type { HiddenElements } from '../../extract/dom/visibility.js';
import type { QueryTrace } from '../../extract/index.js';
import type { Evidence } from '../evidence.js';

/** An uncaught exception of a page, or a script that it could not load. */
export interface PageError {
  /** Which of the two it is. */
  kind: 'exception' | 'script';
  /** Such as `TypeError: price is undefined`. */
  message: string;
  /** Of an exception. */
  stack?: string;
  /** Of a script. */
  url?: string;
}

/** @internal A rendered page as it stood at one moment. */
export interface PageState {
  url: string;
  body: string;
  hiddenElements?: HiddenElements;
}

/** @internal */
export type DataAnswer = 'data' | 'html' | 'missing';

/** What a client tells a crawl about how a page was rendered. Empty for a plain response. */
export interface RenderReport {
  /** What an unsettled page was waiting for. */
  busy?: string;
  /** A script or data request of the page that failed in a way that may pass, so that the page is tried again. */
  failedLoad?: string;
  /** The answers to those requests, so that a host which turns the crawler away is paused. */
  failedAnswers?: readonly { url: string; status: number; headers: Record<string, string> }[];
  /** A line on each data request of the page that failed or was answered with an error, and on a list cut short. */
  failedRequests?: readonly string[];
  /** @internal What the page's data requests got, unless they failed. `missing` is a 404 or 410. */
  dataAnswers?: readonly { url: string; kind: DataAnswer }[];
  /** @internal Set on a frame that is no part of its page's content: a hidden one, an overlay, or another site's. */
  isAside?: boolean;
  /** @internal The outer HTML of what an action's `collectLinks` matched. */
  collectedLinks?: readonly string[];
  /** @internal For each of those, the base URL of the page that it was on. */
  collectedLinkBases?: readonly string[];
  /** @internal Under `keepsSteps`, the page at each step that the next one replaced. */
  replacedStates?: readonly PageState[];
  /** @internal Whether a script listens for changes of the URL's fragment. */
  followsFragment?: boolean;
  /** @internal What the render rested on, when the fetch's context asked to `record`. */
  evidence?: Evidence;
  /** @internal Set when the client needs to know what the callback reads, as `render: 'auto'` does. */
  observer?: ReadObserver;
}

/** @internal Watches what a callback reads of a page. */
export interface ReadObserver {
  onQuery(trace: QueryTrace): void;
  /** It took the text or the bytes, so what it made of them is unknown. */
  onRawRead(): void;
  /** The callback ran to its end. */
  onDone(): void;
}
