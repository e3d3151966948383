import { FetchError, messageOf } from '../../core/errors.js';
import { HttpResponse } from '../../core/response.js';
import { MAX_REDIRECTS, originOf, urlProblem } from '../../core/url.js';
import { Deadline } from '../../http/transport/deadline.js';
import { ignoreFailure, within } from '../chromium/timeout.js';
import { recordEvidence } from '../dependencies/dependency-recorder.js';
import type { ReadLimits } from '../in-page/types.js';
import { hasAction, type Job, NOT_A_PAGE, type Rendered } from '../job.js';
import { watchBodySize } from '../network/body-watch.js';
import { RECORDING_BUFFER_BYTES } from '../network/response-bodies.js';
import { cutShort, Traffic } from '../network/traffic.js';
import type { Slot } from '../pool/slot.js';
import type { Tab } from '../pool/tab.js';
import { LateContent } from '../settle/late-content.js';
import { type Reading, reportsOf, Settler } from '../settle/settler.js';
import { ActionRunner } from './action-runner.js';
import { isFile, loadDocument, readPastRefreshes, withoutPage } from './document-load.js';
import { withPicture, withTrace } from './failure-files.js';
import { dataAnswersOf, failedLoadsOf, PageErrors } from './page-errors.js';
import {
  capturedResponses,
  excessError,
  frameResponses,
  type Head,
  readLimits,
  servedHtmlOf,
  wholeHeadOf,
  withoutOwnAnchor,
} from './page-response.js';
import type { TabVisit, VisitSetup } from './tab-visit.js';

/** How long a failed page gets to show how it stood. A frozen one never will. */
const LAST_LOOK_MS = 1000;
/** When an action failed with time in hand, nothing suggests that the page is frozen. */
const UNHURRIED_LOOK_MS = 5000;
/** A page may reload once it has set a cookie. One that keeps doing so is read as it is. */
const MOST_RELOADS = 3;

/** One page in one tab, under one deadline: navigate, act, settle, read. */
export class PageVisit {
  readonly traffic: Traffic;
  /** The page needed a prefetch that was not sent, so it has to be loaded again. */
  missedPrefetches = false;
  /** The page is left running, for a user to work with. */
  isKeptOpen = false;
  /** The page's clock has run so far ahead that its app should not serve for another page. */
  isFarAhead = false;
  readonly #visit: TabVisit;
  readonly #limits: ReadLimits;
  readonly #settler: Settler;
  readonly #late: LateContent;
  readonly #runner: ActionRunner;
  readonly #deadline: Deadline;
  readonly #errors = new PageErrors();
  /** Set for a soft navigation, which has no document of its own. */
  readonly #softHead: Head | undefined;
  #hops = 0;
  #reloads = 0;
  #refusedHop: string | undefined;
  #isNavigated = false;
  #endBodyWatch: (() => void) | undefined;

  constructor(setup: VisitSetup, job: Job, slot: Slot, tab: Tab, softHead?: Head) {
    const endsAt = performance.now() + job.timeout;
    const timeLeft = (): number => Math.max(endsAt - performance.now(), 0);
    const handlers = { allowsHop: this.#allowsHop, onError: this.#onError, onException: this.#errors.noteException };
    // Whoever scrolls gets it all in its turn, and may be counting the batches.
    const revealsLazyContent = !hasAction(job.actions, 'scrollToEnd');
    this.#visit = { job, slot, tab, loadsDocument: !softHead, ...handlers, ...setup };
    this.#limits = readLimits(job.maxBodySize);
    this.#softHead = softHead;
    this.#deadline = new Deadline(job.timeout, job.options.signal);
    this.traffic = new Traffic(this.#visit);
    this.#settler = new Settler(this.traffic, { revealsLazyContent });
    this.#late = new LateContent(this.traffic, this.#settler, timeLeft);
    this.#runner = new ActionRunner(this.#visit, this.#settler, this.#late, () => timeLeft() + LAST_LOOK_MS);
  }

  run(): Promise<Rendered> {
    return withTrace(this.#visit, () => this.#run());
  }

  async #run(): Promise<Rendered> {
    const { slot, tab } = this.#visit;
    const deadline = this.#deadline;
    slot.onCrash = (error) => deadline.stop(error);
    tab.traffic = this.traffic;
    tab.visits++;
    const startedAt = performance.now();
    let response: Rendered;
    try {
      response = await deadline.race(this.#load());
    } catch (error) {
      response = await this.#failed(this.#explain(error));
    } finally {
      deadline.release();
      tab.framesOnDemand?.noteVisit(performance.now() - startedAt);
      this.#endBodyWatch?.();
      tab.traffic = undefined;
      slot.onCrash = undefined;
    }
    if (response !== NOT_A_PAGE && response.rendered) this.#keepOpen();
    return response === NOT_A_PAGE || response.isSuccess ? response : withPicture(this.#visit, response);
  }

  #keepOpen(): void {
    const { job, tab } = this.#visit;
    const keepPage = job.options.context?.keepPage;
    if (!keepPage || this.missedPrefetches) return;
    this.isKeptOpen = true;
    tab.traffic = this.traffic;
    const read = async (): Promise<HttpResponse> => {
      this.#settler.afterAction = true;
      const response = await this.#respond(await this.#settler.settle({ read: this.#limits }));
      if (response === NOT_A_PAGE) throw new FetchError('invalid', 'The tab shows a file, not a page.');
      return response;
    };
    keepPage({ page: tab.page, read });
  }

  async #load(): Promise<Rendered> {
    const { job, slot, tab, options } = this.#visit;
    const { url, actions } = job;
    await tab.interceptor.begin(this.traffic);
    if (options.capture?.length)
      await slot.bodies.keepBytes(tab.page, Math.max(job.maxBodySize, RECORDING_BUFFER_BYTES));
    else if (job.options.context?.record) await slot.bodies.keepBytes(tab.page, RECORDING_BUFFER_BYTES);
    const read = this.#limits;
    if (this.#softHead) {
      this.#isNavigated = true;
      const moved = await this.#settler.settle({ softTarget: url, read });
      const reading = actions.length === 0 && (await this.#late.addTo(moved, read));
      if (reading && reading.leadsTo === undefined) return this.#respond(reading);
      // Only a full load follows a notice that leads on.
      if (reading) return NOT_A_PAGE;
    } else {
      await this.#runner.run(options.beforeActions ?? []);
      this.#hops = 0;
      const instead = await loadDocument(this.traffic, url);
      if (instead) return instead;
      if (this.#deadline.error) throw this.#deadline.error;
      const refuse = (): void => this.#deadline.stop(excessError('body', read));
      this.#endBodyWatch = watchBodySize(this.traffic, read.maxBodySize, refuse);
      this.#isNavigated = true;
      const loaded =
        actions.length > 0 &&
        (await readPastRefreshes(this.traffic, () => this.#settler.settle({ until: 'load', read })));
      if (loaded && 'instead' in loaded) return loaded.instead;
    }
    // The elements that actions wait for are not on an error page, and its status is the news.
    const isErrorPage = (this.traffic.document?.response?.status() ?? 0) >= 400;
    if (!isErrorPage) await this.#runner.run(actions);
    const settled = await readPastRefreshes(this.traffic, async () =>
      this.#late.addTo(await this.#settler.settle({ read }), read),
    );
    return 'instead' in settled ? settled.instead : this.#respond(settled.reading);
  }

  async #respond(reading: Reading, failure?: FetchError): Promise<Rendered> {
    const { job, tab, endlessWork } = this.#visit;
    const { page } = reading;
    const { exchanges, document } = this.traffic;
    const head = document?.response ? await wholeHeadOf(document.response) : (this.#softHead ?? { status: 0 });
    if (document?.response && isFile(document.response)) return withoutPage(document.response, tab);
    const excess = reportsOf(reading).find((report) => report.excess)?.excess;
    const cut = document?.failure && cutShort(document.failure);
    const error = failure ?? (cut || undefined) ?? (excess && excessError(excess, this.#limits));
    const busy = error ? undefined : (reading.busy ?? this.#runner.busy);
    const isRecorded = job.options.context?.record && !error;
    for (const signature of new Set(page.endless)) endlessWork.note(originOf(job.url), signature);
    this.missedPrefetches = page.missesPrefetches;
    this.isFarAhead = page.isFarAhead;
    const { pageErrors, failedRequests = [] } = this.#errors.report(exchanges);
    const unfinished = this.#runner.cutShort;
    const awaited = busy ?? (unfinished && 'the rest of its list');
    return new HttpResponse({
      ...head,
      url: withoutOwnAnchor(page.url, job.url),
      body: page.html,
      encoding: page.encoding,
      hiddenElements: page.hiddenElements,
      servedHtml: error ? undefined : await servedHtmlOf(page.html ?? '', document),
      error,
      rendered: true,
      settled: !busy,
      busy,
      ...failedLoadsOf(exchanges, page.url),
      dataAnswers: dataAnswersOf(exchanges),
      pageErrors,
      failedRequests: failedRequests.concat(unfinished ?? []),
      followsFragment: page.followsFragment,
      replacedStates: [...this.#runner.turnedPages.replaced],
      results: [...this.#runner.results],
      downloads: [...this.#runner.downloads],
      collectedHtml: Array.from(this.#runner.collected.values(), ({ html }) => html),
      collectedBases: Array.from(this.#runner.collected.values(), ({ baseUrl }) => baseUrl),
      collectedLinks: Array.from(this.#runner.collectedLinks.values(), ({ html }) => html),
      collectedLinkBases: Array.from(this.#runner.collectedLinks.values(), ({ baseUrl }) => baseUrl),
      frames: await frameResponses(reading, exchanges),
      captured: await capturedResponses(reading, exchanges),
      evidence: isRecorded ? await recordEvidence(this.traffic, { ...reading, busy: awaited }) : undefined,
    });
  }

  /** Turns what the visit threw into an error that names the cause. */
  #explain(error: unknown): FetchError {
    const { job, slot } = this.#visit;
    const stop = this.#deadline.error;
    const outstanding =
      this.#runner.awaited ?? (this.#isNavigated ? 'The page did not finish loading' : 'No answer came');
    if (stop?.kind === 'timeout')
      return new FetchError('timeout', `${outstanding} within ${job.timeout / 1000} s ("timeout").`);
    if (stop) return stop;
    // Playwright's own words only: an error also quotes URLs and selectors, which may well hold "crash".
    const hasGone = /(Page|Target) crashed|Target.*closed/.test(messageOf(error).split('\n')[0] ?? '');
    if (slot.isBroken || hasGone) return new FetchError('crash', 'The tab or the browser went away.');
    if (error instanceof FetchError) return error;
    const code = /net::\w+/.exec(messageOf(error))?.[0];
    if (code === 'net::ERR_TOO_MANY_REDIRECTS') return tooManyRedirects();
    if (code === 'net::ERR_UNSAFE_REDIRECT' || code === 'net::ERR_ABORTED')
      return new FetchError('redirect', `It redirects to a URL that is not HTTP (${code}).`);
    const detail = code ?? messageOf(error).split('\n')[0];
    return new FetchError('network', `The page could not be loaded (${detail}).`, { cause: error });
  }

  /** The response holds the page as it stood, if it will still answer. The tab is not used again. */
  async #failed(error: FetchError): Promise<HttpResponse> {
    this.#visit.tab.needsReplacing = true;
    if (this.#isNavigated && (error.kind === 'action' || error.kind === 'timeout')) {
      const look = this.#settler.settle({ timeout: 0, read: this.#limits });
      const response = await within(
        look.then((reading) => this.#respond(reading, error)),
        this.#deadline.error ? LAST_LOOK_MS : UNHURRIED_LOOK_MS,
      ).catch(ignoreFailure);
      if (response instanceof HttpResponse) return response;
    }
    // A frozen or crashed page may take its process, and so the context's other tabs, with it.
    if (error.kind === 'crash' || error.kind === 'timeout' || error.kind === 'aborted')
      this.#visit.slot.isBroken = true;
    return new HttpResponse({
      url: this.#refusedHop ?? this.#visit.job.url,
      status: 0,
      error,
      ...this.#errors.report(this.traffic.exchanges),
      results: [...this.#runner.results],
    });
  }

  readonly #allowsHop: TabVisit['allowsHop'] = async (url, { isReload, status }) => {
    if (isReload && this.#visit.job.actions.length === 0 && ++this.#reloads > MOST_RELOADS) return false;
    const problem = urlProblem(url);
    if (problem) this.#deadline.stop(new FetchError('redirect', `A redirect cannot be followed. ${problem}`));
    else if (++this.#hops > MAX_REDIRECTS && this.#runner.awaited === undefined)
      this.#deadline.stop(tooManyRedirects());
    else if ((await this.#visit.job.options.context?.allowsHop?.(url, status)) === false) {
      this.#refusedHop = url;
      this.#deadline.stop(new FetchError('refused', `The redirect to ${url} was refused.`));
    }
    return !this.#deadline.error;
  };

  readonly #onError = (cause: unknown): void => {
    this.#deadline.stop(
      cause instanceof FetchError
        ? cause
        : new FetchError('invalid', `A function that matches requests threw: ${messageOf(cause)}`, { cause }),
    );
  };
}

function tooManyRedirects(): FetchError {
  return new FetchError('redirect', `It redirects more than the limit of ${MAX_REDIRECTS} times.`);
}
