import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import type { CDPSession } from 'playwright';
import type { HeaderMap } from '../../core/headers.js';
import { refererFor } from '../../core/referrer.js';
import type { HttpResponse } from '../../core/response.js';
import { originOf } from '../../core/url.js';
import { ignoreFailure } from '../chromium/timeout.js';
import { extraHeadersOf } from '../job.js';
import type { AddressGate } from './address-gate.js';
import { Charsets } from './charsets.js';
import { LOOK_ALIKE_TYPES } from './data-types.js';
import { type Line, reachIsolatedFrames } from './frame-sessions.js';
import { answerChallenges, hasPasswords, type Passwords } from './passwords.js';
import { hasKnownSize, headersOf, isAnswered, isFileAnswer, type Paused, readFile } from './paused-response.js';
import { isLinkPrefetch } from './prefetch.js';
import { headerRefusal, redirectUnderPolicy, withHeaders } from './request-headers.js';
import { RESOURCE_TYPES } from './request-matcher.js';
import type { RequestRules } from './rules.js';
import type { Traffic } from './traffic.js';

/** A failed image makes pages swap in placeholders, so a blocked one is answered with a single clear pixel. */
const CLEAR_PIXEL = 'R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7';

/** The cache is for scripts and styles. By its own guess it would keep a page for a tenth of its age. */
const NO_CACHE = { 'cache-control': 'no-cache' };

/** A script that is really a request for data. */
const JSONP = /[?&](\w*callback|jsonp|cb)=/i;
const JSONP_PATTERNS = ['*allback=*', '*jsonp=*', '*cb=*'].map((urlPattern) => ({
  urlPattern,
  resourceType: 'Script' as const,
}));

/** What all the tabs of a context share. */
export interface ContextNetwork extends Passwords {
  gate: AddressGate | undefined;
}

export interface FileTaker {
  maxBodySize: number;
  take(file: HttpResponse): void;
  /** For a file of unknown size, which has to be downloaded. It ends the request's pause. */
  download(paused: Paused): unknown;
}

/** Blocks requests, adds headers and guards redirects through CDP's Fetch domain, which leaves the HTTP cache on. */
export class Interceptor {
  /** While set, an answer to the main frame that is a file is read and handed over, and the page stays as it was. */
  fileTaker: FileTaker | undefined;
  readonly #session: CDPSession;
  readonly #rules: RequestRules;
  readonly #mainFrameId: string;
  readonly #network: ContextNetwork;
  readonly #charsets: Charsets | undefined;
  /** Of the latest visit, which goes on deciding until the next begins. */
  #traffic!: Traffic;
  #headersFor: ReturnType<typeof extraHeadersOf>;
  /** The context has loaded this page before, so its cache may hold the frames and data as they were then. */
  #isRevisit = false;
  #documents = 0;
  #documentUrl = '';
  #documentStatus: number | undefined;
  #documentsHeldUntil = 0;
  /** Set until the page itself navigates, which then names its own. */
  #referrer: string | undefined;
  /** What `Fetch.enable` was last given. */
  #pausing: { patterns: object[]; handleAuthRequests: boolean } | undefined;

  constructor(session: CDPSession, mainFrameId: string, rules: RequestRules, network: ContextNetwork) {
    this.#session = session;
    this.#mainFrameId = mainFrameId;
    this.#rules = rules;
    this.#network = network;
    this.#charsets = rules.needsCharsets ? new Charsets(session) : undefined;
    this.#listen(session);
    void reachIsolatedFrames(session, (frame) => {
      this.#listen(frame);
      return frame.send('Fetch.enable', this.#pausing);
    });
  }

  #listen(line: Line): void {
    line.on('Fetch.requestPaused', (paused) => {
      (isAnswered(paused) ? this.#receive(line, paused) : this.#decide(line, paused)).catch(ignoreFailure);
    });
    answerChallenges(line, this.#network);
  }

  /** Each paused request costs a round trip, so only those that may need a decision are paused. */
  async begin(traffic: Traffic): Promise<void> {
    const { job, slot, loadsDocument } = traffic.visit;
    this.#traffic = traffic;
    this.#headersFor = extraHeadersOf(job);
    this.#isRevisit = !slot.isFirstVisit(job.url);
    this.#documentsHeldUntil = 0;
    this.#referrer = loadsDocument ? job.options.context?.referrer : undefined;
    this.#documents = loadsDocument ? 0 : 1;
    await this.#charsets?.begin(job.url);
    const handleAuthRequests = hasPasswords(this.#network);
    const pausesAll =
      handleAuthRequests ||
      this.#headersFor !== undefined ||
      this.#isRevisit ||
      this.#rules.blocksByUrl ||
      this.#network.gate?.judgesRequests;
    const types = ['document', ...this.#rules.blockedTypes, ...(traffic.declinedPrefetches === 'all' ? ['fetch'] : [])];
    const byType = types.map((type) => ({ resourceType: RESOURCE_TYPES[type] }));
    const patterns = pausesAll ? [{ urlPattern: '*' }] : [...byType, ...JSONP_PATTERNS];
    const pausing = { patterns, handleAuthRequests };
    if (isDeepStrictEqual(pausing, this.#pausing)) return;
    this.#pausing = pausing;
    await this.#session.send('Fetch.enable', this.#pausing);
  }

  /** For a page that has jumped ahead in time, so that a server sees the pause that the page meant to make. */
  holdDocumentsFor(ms: number): void {
    this.#documentsHeldUntil = performance.now() + ms;
  }

  async #decide(line: Line, paused: Paused): Promise<unknown> {
    const { requestId, request, resourceType } = paused;
    const { visit } = this.#traffic;
    const isPage = resourceType === 'Document' && paused.frameId === this.#mainFrameId;
    let isRefused = true;
    try {
      const { url, method } = request;
      const isReload = url === this.#documentUrl && method === 'GET' && !paused.redirectedRequestId;
      if (isPage) this.#documentUrl = url;
      if (isPage && this.#documents > 0 && !paused.redirectedRequestId) this.#referrer = undefined;
      const status = paused.redirectedRequestId ? this.#documentStatus : undefined;
      if (isPage) isRefused = this.#documents++ > 0 && !(await visit.allowsHop(url, { isReload, status }));
      else isRefused = await this.#blocks(paused);
      const refusal = !isRefused && this.#network.gate?.judgesRequests && (await this.#network.gate.refusalOf(url));
      if (refusal && isPage) visit.onError(refusal);
      if (refusal) isRefused = true;
    } catch (error) {
      isRefused = true;
      visit.onError(error);
    }
    const keepsPause = resourceType === 'Document' || (resourceType === 'Script' && JSONP.test(request.url));
    const early = keepsPause && !isRefused ? this.#documentsHeldUntil - performance.now() : 0;
    if (early > 0) await sleep(early, undefined, { ref: false });
    if (!isRefused) return this.#continue(line, paused, isPage);
    // A failed document would commit an error page, which breaks the next navigation.
    if (resourceType === 'Document') return line.send('Fetch.fulfillRequest', { requestId, responseCode: 204 });
    if (resourceType !== 'Image') return line.send('Fetch.failRequest', { requestId, errorReason: 'BlockedByClient' });
    const responseHeaders = [
      { name: 'content-type', value: 'image/gif' },
      { name: 'access-control-allow-origin', value: '*' },
    ];
    return line.send('Fetch.fulfillRequest', {
      requestId,
      responseCode: 200,
      responseHeaders,
      body: CLEAR_PIXEL,
    });
  }

  async #blocks({ request, resourceType, redirectedRequestId }: Paused): Promise<boolean> {
    const { url, method, headers, postData: body = '' } = request;
    const { visit, declinedPrefetches, dataTypes } = this.#traffic;
    if (isLinkPrefetch(headers))
      return declinedPrefetches === 'all' || this.#rules.blocks({ url, method, body, type: 'other' }, visit.job.url);
    let type = resourceType.toLowerCase();
    if (type === 'xhr' && this.#rules.blockedTypes.some((blocked) => LOOK_ALIKE_TYPES.has(blocked))) {
      // A redirect or a preflight belongs to a request whose type is judged by itself.
      const isOwnRequest = !redirectedRequestId && method !== 'OPTIONS';
      type = isOwnRequest ? await dataTypes.typeOf(url) : '';
    }
    // After a redirect, the page's own hosts are those of where it ended.
    return this.#rules.blocks({ url, method, body, type }, this.#documentUrl || visit.job.url);
  }

  async #continue(line: Line, paused: Paused, isPage: boolean): Promise<void> {
    const { requestId, request } = paused;
    const { visit } = this.#traffic;
    // Not through `goto`, which sends the whole URL to any origin, and lets the page depend on the way to it.
    const referer =
      isPage && refererFor(this.#referrer, new URL(request.url), visit.job.options.context?.referrerPolicy);
    const extras = {
      ...(referer && { referer }),
      ...(isPage ? NO_CACHE : this.#isRevisit && cacheControlOnRevisit(paused, visit.job.url)),
      ...this.#headersFor?.(originOf(request.url)),
    };
    try {
      const headers = withHeaders(request, extras);
      const interceptResponse = isPage || (this.#rules.needsCharsets && paused.resourceType === 'Document');
      await line.send('Fetch.continueRequest', { requestId, headers, interceptResponse });
    } catch (error) {
      // Left paused, the request would hold the page until its time-out.
      const refusal = headerRefusal(error);
      if (refusal) visit.onError(refusal);
      await line.send('Fetch.failRequest', { requestId, errorReason: 'Aborted' });
    }
  }

  async #receive(line: Line, paused: Paused): Promise<unknown> {
    if (paused.frameId !== this.#mainFrameId) return this.#charsets?.continue(line, paused);
    this.#documentStatus = paused.responseStatusCode;
    const failure = paused.responseErrorReason && this.#network.gate?.failureOf(paused.request.url);
    if (failure) this.#traffic.visit.onError(failure);
    const redirect =
      this.#referrer && redirectUnderPolicy(paused, this.#traffic.visit.job.options.context?.referrerPolicy);
    if (redirect) return this.#session.send('Fetch.fulfillRequest', redirect);
    const { requestId, responseStatusCode: status = 0 } = paused;
    const taker = this.fileTaker;
    if (!taker || !isFileAnswer(status, headersOf(paused))) {
      return this.#charsets?.continue(line, paused) ?? line.send('Fetch.continueRequest', { requestId });
    }
    if (!hasKnownSize(headersOf(paused))) return taker.download(paused);
    taker.take(await readFile(this.#session, paused, taker.maxBodySize));
    return this.#session.send('Fetch.failRequest', { requestId, errorReason: 'Aborted' });
  }
}

function cacheControlOnRevisit({ request, resourceType }: Paused, pageUrl: string): HeaderMap {
  // To another origin's data, a header of ours would need that origin's leave.
  const isOwnData = /^(XHR|Fetch)$/.test(resourceType) && originOf(request.url) === originOf(pageUrl);
  return isOwnData || resourceType === 'Document' ? { 'cache-control': 'max-age=0' } : {};
}
