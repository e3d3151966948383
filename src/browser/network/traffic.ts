import type { Frame, Request, Response } from 'playwright';
import { FetchError } from '../../core/errors.js';
import { originOf, withoutFragment } from '../../core/url.js';
import { ignoreFailure } from '../chromium/timeout.js';
import type { PageReport } from '../in-page/types.js';
import { isOnlyRead } from '../job.js';
import type { TabVisit } from '../page/tab-visit.js';
import { DataTypes } from './data-types.js';
import { sentBy } from './graphql.js';
import { type Declined, isLinkPrefetch } from './prefetch.js';
import type { Body } from './response-bodies.js';

/** These stay open, or nobody waits for their answer. */
const NEVER_AWAITED = new Set(['ping', 'eventsource', 'websocket', 'media', 'cspviolationreport', 'prefetch']);
const DATA_TYPES = new Set(['document', 'fetch', 'xhr']);
/** Chromium says this of what was cancelled, and at random of an answer that the page read through a stream. */
export const ABORTED = 'net::ERR_ABORTED';

/** One request of a page, through all of its redirects. */
export interface Exchange {
  readonly first: Request;
  /** Without its fragment. */
  readonly url: string;
  readonly type: string;
  role: 'page' | 'needed' | 'ignored' | 'blocked';
  readonly isCaptured: boolean;
  readonly startedAt: number;
  endedAt?: number;
  /** The answer to its last hop. */
  response?: Response;
  failure?: string;
  /** Read only when someone will need it. Undefined inside when the browser no longer had it. */
  body?: Promise<Body | undefined>;
}

/** The requests of one visit. */
export class Traffic {
  readonly visit: TabVisit;
  readonly declinedPrefetches: Declined;
  readonly exchanges: Exchange[] = [];
  /** The URLs of WebSockets, those of workers included. */
  readonly sockets: string[] = [];
  readonly dataTypes = new DataTypes();
  /** Counts events, to tell what happened after a given moment. */
  clock = 0;
  onChange: (() => void) | undefined;
  readonly #byHop = new Map<Request, Exchange>();

  constructor(visit: TabVisit) {
    const { job, options, rules } = visit;
    const mayUsePrefetches = options.capture?.length || job.keepsApp || !isOnlyRead(job);
    this.visit = visit;
    this.declinedPrefetches = mayUsePrefetches
      ? 'none'
      : (rules.declinedPrefetches.get(originOf(job.url)) ?? 'fetches');
  }

  /** The main frame's latest request that can have replaced the page. */
  get document(): Exchange | undefined {
    return this.exchanges.findLast(({ role, failure }) => role === 'page' && failure !== ABORTED);
  }

  /** Where the page is now, which decides whose hosts are its own. */
  get pageUrl(): string {
    return this.document?.response?.url() ?? this.visit.job.url;
  }

  get isOnFirstDocument(): boolean {
    return this.exchanges.filter(({ role }) => role === 'page').length <= 1;
  }

  /** All that a page could be waiting for, whether or not it matters to the client. */
  get inFlight(): Exchange[] {
    return this.exchanges.filter(({ type, endedAt }) => endedAt === undefined && type !== 'ping');
  }

  /** The browser never reports the end of a document that called `window.stop()`, or calls it aborted. */
  noteStopped(url: string): void {
    const stopped = this.exchanges.findLast(({ type, response }) => type === 'document' && response?.url() === url);
    if (!stopped || (stopped.endedAt !== undefined && stopped.failure !== ABORTED)) return;
    Object.assign(stopped, { endedAt: ++this.clock, failure: undefined });
    for (const [hop, exchange] of this.#byHop) if (exchange === stopped) this.#byHop.delete(hop);
  }

  get ignored(): string[] {
    return this.exchanges.filter(({ role }) => role === 'ignored').map(({ url }) => url);
  }

  get pendingCaptures(): Exchange[] {
    return this.exchanges.filter(({ isCaptured, role, type, endedAt, response }) => {
      if (!isCaptured || role === 'blocked' || endedAt !== undefined || NEVER_AWAITED.has(type)) return false;
      return !response?.headers()['content-type']?.includes('text/event-stream');
    });
  }

  /** Requests to be recorded that the page is done with, although their end has not been heard of yet. */
  endingSoon(reports: readonly PageReport[]): Exchange[] {
    if (!this.visit.job.options.context?.record) return [];
    const read = new Set(reports.flatMap((report) => report.readToEnd));
    const aborted = new Set(reports.flatMap((report) => [...report.abandoned, ...report.timedOut]));
    return this.exchanges.filter(
      ({ role, url, response, endedAt }) =>
        role === 'needed' && endedAt === undefined && (aborted.has(url) || (response && read.has(url))),
    );
  }

  /** Whether the client's rules leave out a frame and all that it loads. */
  leavesOut(frame: Frame): boolean {
    const parent = frame.parentFrame();
    const { rules, tab } = this.visit;
    if (frame === tab.page.mainFrame()) return false;
    const { pageUrl } = this;
    const request = { url: frame.url(), method: 'GET', body: '', type: 'document' };
    return (
      rules.ignores(request, pageUrl) || rules.blocks(request, pageUrl) || (parent !== null && this.leavesOut(parent))
    );
  }

  /** Requests that a page read since `mark` may not have seen the end of. Pages account for those that they track. */
  unaccounted(mark: number, accounted: ReadonlySet<string>): Exchange[] {
    return this.exchanges.filter(({ role, type, url, startedAt, endedAt }) => {
      if (role === 'ignored' || role === 'blocked' || NEVER_AWAITED.has(type)) return false;
      if (type === 'document') return startedAt > mark || endedAt === undefined;
      return (endedAt === undefined || endedAt > mark) && !accounted.has(url);
    });
  }

  onRequest(request: Request): void {
    const earlierHop = request.redirectedFrom();
    const redirected = earlierHop && this.#byHop.get(earlierHop);
    if (redirected) {
      this.#byHop.delete(earlierHop);
      this.#byHop.set(request, Object.assign(redirected, { endedAt: undefined, response: undefined }));
      return;
    }
    const { job, rules, tab, loadsDocument } = this.visit;
    const { pageUrl } = this;
    const frame = request.frame();
    const isPage = frame === tab.page.mainFrame() && request.isNavigationRequest();
    const url = withoutFragment(request.url());
    // Requests that come before the document's are the last page's.
    if (!url.startsWith('http') || (loadsDocument && !isPage && this.exchanges.length === 0)) return;
    const type = request.resourceType();
    const matched = { url, method: request.method(), body: request.postData() ?? '', type };
    const isCaptured = !isPage && rules.captures(matched, pageUrl);
    const isIgnored = (): boolean => !isCaptured && (rules.ignores(matched, pageUrl) || this.leavesOut(frame));
    const isPrefetch = !isPage && isLinkPrefetch(request.headers());
    if (isPrefetch && !rules.declinedPrefetches.has(originOf(job.url)))
      rules.declinedPrefetches.set(originOf(job.url), 'all');
    const isBlocked = (): boolean =>
      (isPrefetch && this.declinedPrefetches === 'all') || rules.blocks(matched, pageUrl);
    const role = isPage ? 'page' : isBlocked() ? 'blocked' : isIgnored() ? 'ignored' : 'needed';
    const exchange: Exchange = { first: request, url, type, role, isCaptured, startedAt: ++this.clock };
    this.exchanges.push(exchange);
    this.#byHop.set(request, exchange);
    this.dataTypes.note(url, type);
    if (role === 'ignored') tab.ask(frame, 'ignore', url).catch(ignoreFailure);
    if (role === 'needed' && !isCaptured && rules.suspects(matched, pageUrl)) {
      tab.ask(frame, 'ignoreIfTracking', url).then((isTracking) => {
        if (isTracking) exchange.role = 'ignored';
      }, ignoreFailure);
    }
    if (job.options.context?.record && !isPage && DATA_TYPES.has(type)) rules.graphql.note(sentBy(request));
  }

  onResponse(response: Response): void {
    const exchange = this.#byHop.get(response.request());
    if (exchange) exchange.response = response;
  }

  onEnd(request: Request): void {
    const exchange = this.#byHop.get(request);
    if (!exchange) return;
    exchange.endedAt = ++this.clock;
    exchange.failure = request.failure()?.errorText;
    // The page has to do without it for good, as without anything else that is blocked.
    const isRefused = exchange.failure && this.visit.slot.gate?.failureOf(request.url())?.kind === 'refused';
    if (isRefused && exchange.role !== 'page') exchange.role = 'blocked';
    const isRedirect = exchange.response?.headers().location && Math.floor(exchange.response.status() / 100) === 3;
    if (!isRedirect) exchange.body = this.#bodyOf(exchange);
    // The browser never reports such a page as loaded.
    if (exchange.failure && exchange.response?.ok() && exchange === this.document)
      this.visit.onError(cutShort(exchange.failure));
    this.onChange?.();
  }

  /** Now, since the browser drops a document's bodies when the page moves on. */
  #bodyOf({ isCaptured, role, type, response, failure }: Exchange): Exchange['body'] {
    const { job, slot } = this.visit;
    if (!response || (failure && (failure !== ABORTED || type === 'document'))) return undefined;
    if (!isCaptured && !(job.options.context?.record && (role === 'page' || role === 'needed'))) return undefined;
    return slot.bodies.read(response, isCaptured || DATA_TYPES.has(type) ? 'bytes' : 'hash');
  }
}

export function cutShort(failure: string): FetchError {
  return new FetchError('network', `The body was cut short (${failure}).`);
}
