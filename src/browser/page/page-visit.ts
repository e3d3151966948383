import { FetchError, messageOf } from '../../core/errors.js';
import { HttpResponse } from '../../core/response.js';
import { MAX_REDIRECTS, originOf, urlProblem } from '../../core/url.js';
import { Deadline } from '../../http/transport/deadline.js';
import { ignoreFailure, within } from '../chromium/timeout.js';
import { evidenceOf } from '../dependencies/visit-evidence.js';
import { extraHeadersOf, type Job, NOT_A_PAGE, type Rendered, warn } from '../job.js';
import { watchBodySize } from '../network/body-watch.js';
import { failedAnswersOf, failedLoadOf } from '../network/failed-load.js';
import type { Interception } from '../network/interceptor.js';
import type { RequestRules } from '../network/rules.js';
import { Traffic } from '../network/traffic.js';
import { type BrowserClientOptions, DEFAULT_SETTLE_TIMEOUT_MS } from '../options.js';
import type { Slot } from '../pool/slot.js';
import type { Tab, VisitListener } from '../pool/tab.js';
import type { EndlessWork } from '../settle/endless-work.js';
import { type IdleTimers, LateContent } from '../settle/late-content.js';
import { type Reading, Settler } from '../settle/settler.js';
import { ActionRunner } from './action-runner.js';
import { isFile, loadDocument, withoutPage } from './document-load.js';
import { pictureOfFailure } from './failure-picture.js';
import { discardTrace, keepTrace, startTrace, takeTrace } from './failure-trace.js';
import { PageErrors } from './page-errors.js';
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
import { readPastRefreshes } from './refreshes.js';
import { cutShort, explainFailure, tooManyRedirects } from './visit-failure.js';
import { needsOf, type VisitNeeds } from './visit-needs.js';

/** How long a failed page gets to show how it stood. A frozen one never will. */
const LAST_LOOK_MS = 1000;
/** When an action failed with time in hand, nothing suggests that the page is frozen. */
const UNHURRIED_LOOK_MS = 5000;
/** A page may reload once it has set a cookie. One that keeps doing so is read as it is. */
const MOST_RELOADS = 3;

export interface VisitSetup {
  options: BrowserClientOptions;
  rules: RequestRules;
  endless: EndlessWork;
  idleTimers: IdleTimers;
}

/** One page in one tab, under one deadline: navigate, act, settle, read. */
export class PageVisit {
  readonly traffic: Traffic;
  /** The page needed a prefetch that was not sent, so it has to be loaded again. */
  missedPrefetches = false;
  /** The page is left running, for a user to work with. */
  isKeptOpen = false;
  /** The page's clock has run so far ahead that its app should not serve for another page. */
  isFarAhead = false;
  readonly #needs: VisitNeeds;
  readonly #setup: VisitSetup;
  readonly #job: Job;
  readonly #slot: Slot;
  readonly #tab: Tab;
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

  constructor(setup: VisitSetup, job: Job, place: { slot: Slot; tab: Tab; softHead?: Head }) {
    const { slot, tab, softHead } = place;
    const { rules, options, endless, idleTimers } = setup;
    this.#setup = setup;
    this.#job = job;
    this.#slot = slot;
    this.#tab = tab;
    this.#softHead = softHead;
    this.#deadline = new Deadline(job.timeout, job.options.signal);
    this.#needs = needsOf(setup, job);
    const { declinedPrefetches, revealsLazyContent } = this.#needs;
    const endsAt = performance.now() + job.timeout;
    this.traffic = new Traffic({
      pageUrl: job.url,
      mainFrame: tab.page.mainFrame(),
      rules,
      bodies: slot.bodies,
      records: job.options.context?.record === true,
      awaitsDocument: !softHead,
      onIgnored: (url, frame) => void tab.ask(frame, 'ignore', url).catch(ignoreFailure),
      isOnlyTracking: (url, frame) => tab.ask(frame, 'ignoreIfTracking', url).catch(ignoreFailure),
      declinesLinkPrefetches: declinedPrefetches === 'all',
      onCut: (failure) => this.#deadline.stop(cutShort(failure)),
    });
    const timeout = options.settleTimeout ?? DEFAULT_SETTLE_TIMEOUT_MS;
    this.#settler = new Settler({
      tab,
      traffic: this.traffic,
      timeout,
      endless: endless.knownOn(originOf(job.url)),
      revealsLazyContent,
      sendsPrefetches: declinedPrefetches === 'none',
      digestsText: job.actions.length > 0,
    });
    const timeLeft = (): number => Math.max(endsAt - performance.now(), 0);
    this.#late = new LateContent({
      tab,
      traffic: this.traffic,
      settler: this.#settler,
      idleTimers,
      settleTimeout: timeout,
      timeLeft,
    });
    this.#runner = new ActionRunner({
      tab,
      settler: this.#settler,
      late: this.#late,
      maxBodySize: job.maxBodySize,
      lend: () => slot.lend(tab),
      timeLeft: () => timeLeft() + LAST_LOOK_MS,
      warn: (message) => warn(job, message),
    });
  }

  async run(): Promise<Rendered> {
    const folder = this.#setup.options.traceOnFailure;
    if (folder === undefined) return this.#run();
    const { context } = this.#slot;
    // The visit itself reports a browser that has died.
    await within(startTrace(context, this.#job.url)).catch(ignoreFailure);
    const response = await this.#run();
    const hasFailed = response !== NOT_A_PAGE && (!response.isSuccess || response.renderReport.failedLoad);
    const offerTrace = this.#job.options.context?.offerTrace;
    if (hasFailed) await keepTrace(await takeTrace(context), this.#job, folder);
    else if (offerTrace && response !== NOT_A_PAGE)
      offerTrace(keepTrace.bind(null, await takeTrace(context), this.#job, folder));
    else await discardTrace(context);
    return response;
  }

  async #run(): Promise<Rendered> {
    const deadline = this.#deadline;
    this.#slot.onCrash = (error) => deadline.stop(error);
    const listener = { traffic: this.traffic, onError: this.#onRequestError, onException: this.#errors.noteException };
    this.#tab.listener = listener;
    this.#tab.visits++;
    const startedAt = performance.now();
    let response: Rendered;
    try {
      response = await deadline.race(this.#visit());
    } catch (error) {
      response = await this.#failed(this.#explain(error));
    } finally {
      deadline.release();
      this.#tab.framesOnDemand?.noteVisit(performance.now() - startedAt);
      this.#endBodyWatch?.();
      this.#tab.listener = undefined;
      this.#slot.onCrash = undefined;
    }
    if (response !== NOT_A_PAGE && response.rendered) this.#keepOpen(listener);
    return response === NOT_A_PAGE || response.isSuccess ? response : this.#withPicture(response);
  }

  #keepOpen(listener: VisitListener): void {
    const keepPage = this.#job.options.context?.keepPage;
    if (!keepPage || this.missedPrefetches) return;
    this.isKeptOpen = true;
    this.#tab.listener = listener;
    const read = async (): Promise<HttpResponse> => {
      this.#settler.afterAction = true;
      const response = await this.#respond(await this.#settler.settle({ read: readLimits(this.#job.maxBodySize) }));
      if (response === NOT_A_PAGE) throw new FetchError('invalid', 'The tab shows a file, not a page.');
      return response;
    };
    keepPage({ page: this.#tab.page, read });
  }

  async #visit(): Promise<Rendered> {
    const { url, actions } = this.#job;
    const interception = {
      pageUrl: url,
      referrer: this.#job.options.context?.referrer,
      headersFor: extraHeadersOf(this.#job),
      isRevisit: !this.#slot.isFirstVisit(url),
      declinesLinkPrefetches: this.#needs.declinedPrefetches === 'all',
      dataTypes: this.traffic.dataTypes,
      allowsHop: this.#allowsHop,
      onError: this.#onRequestError,
    };
    await this.#tab.interceptor.begin(interception, { loadsDocument: !this.#softHead });
    await this.#slot.bodies.keepBytes(this.#tab.page, this.#needs.bufferSize);
    const read = readLimits(this.#job.maxBodySize);
    if (this.#softHead) {
      this.#isNavigated = true;
      const moved = await this.#settler.settle({ softTarget: url, read });
      const reading = actions.length === 0 && (await this.#late.addTo(moved, read));
      if (reading && reading.leadsTo === undefined) return this.#respond(reading);
      // Only a full load follows a notice that leads on.
      if (reading) return NOT_A_PAGE;
    } else {
      await this.#runner.run(this.#setup.options.beforeActions ?? []);
      this.#hops = 0;
      const instead = await loadDocument(this.#job, this.#tab, this.traffic);
      if (instead) return instead;
      if (this.#deadline.error) throw this.#deadline.error;
      const refuse = (): void => this.#deadline.stop(excessError('body', read));
      this.#endBodyWatch = watchBodySize(this.#tab, this.traffic, read.maxBodySize, refuse);
      this.#isNavigated = true;
      const loaded = actions.length > 0 && (await this.#read(() => this.#settler.settle({ until: 'load', read })));
      if (loaded && 'instead' in loaded) return loaded.instead;
    }
    // The elements that actions wait for are not on an error page, and its status is the news.
    const isErrorPage = (this.traffic.document?.response?.status() ?? 0) >= 400;
    if (!isErrorPage) await this.#runner.run(actions);
    const settled = await this.#read(async () => this.#late.addTo(await this.#settler.settle({ read }), read));
    return 'instead' in settled ? settled.instead : this.#respond(settled.reading);
  }

  #read(read: () => Promise<Reading>): ReturnType<typeof readPastRefreshes> {
    return readPastRefreshes({ job: this.#job, tab: this.#tab, traffic: this.traffic }, read);
  }

  async #respond(reading: Reading, failure?: FetchError): Promise<Rendered> {
    const { page } = reading;
    const { exchanges, document } = this.traffic;
    const head = document?.response ? await wholeHeadOf(document.response) : (this.#softHead ?? { status: 0 });
    if (document?.response && isFile(document.response)) return withoutPage(document.response, this.#tab);
    const workerSockets = this.#tab.page.workers().length > 0 ? this.traffic.sockets : [];
    const excess = [page, ...reading.frames.map(({ report }) => report)].find((report) => report.excess)?.excess;
    const cut = document?.failure && cutShort(document.failure);
    const error = failure ?? (cut || undefined) ?? (excess && excessError(excess, readLimits(this.#job.maxBodySize)));
    const busy = error ? undefined : (reading.busy ?? this.#runner.busy);
    const isRecorded = this.#job.options.context?.record && !error;
    this.#setup.endless.note(originOf(this.#job.url), page.endless);
    this.missedPrefetches = page.missesPrefetches;
    this.isFarAhead = page.isFarAhead;
    const { pageErrors, failedRequests = [] } = this.#errors.report(exchanges);
    const unfinished = this.#runner.cutShort;
    return new HttpResponse({
      ...head,
      url: withoutOwnAnchor(page.url, this.#job.url),
      body: page.html,
      encoding: page.encoding,
      hiddenElements: page.hiddenElements,
      servedHtml: error ? undefined : await servedHtmlOf(page.html ?? '', document),
      error,
      rendered: true,
      settled: !busy,
      busy,
      failedLoad: failedLoadOf(exchanges, page.url),
      failedAnswers: failedAnswersOf(exchanges, page.url),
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
      evidence: isRecorded
        ? await evidenceOf(
            this.#job,
            { ...reading, busy: busy ?? (unfinished && 'the rest of its list') },
            exchanges,
            this.#setup.rules,
            workerSockets,
          )
        : undefined,
    });
  }

  #explain(error: unknown): FetchError {
    return explainFailure(error, {
      stop: this.#deadline.error,
      outstanding: this.#runner.awaited ?? (this.#isNavigated ? 'The page did not finish loading' : 'No answer came'),
      timeout: this.#job.timeout,
      isSlotBroken: this.#slot.isBroken,
    });
  }

  /** The response holds the page as it stood, if it will still answer. The tab is not used again. */
  async #failed(error: FetchError): Promise<HttpResponse> {
    this.#tab.needsReplacing = true;
    if (this.#isNavigated && (error.kind === 'action' || error.kind === 'timeout')) {
      const look = this.#settler.settle({ timeout: 0, read: readLimits(this.#job.maxBodySize) });
      const response = await within(
        look.then((reading) => this.#respond(reading, error)),
        this.#deadline.error ? LAST_LOOK_MS : UNHURRIED_LOOK_MS,
      ).catch(ignoreFailure);
      if (response instanceof HttpResponse) return response;
    }
    // A frozen or crashed page may take its process, and so the context's other tabs, with it.
    if (error.kind === 'crash' || error.kind === 'timeout' || error.kind === 'aborted') this.#slot.isBroken = true;
    return new HttpResponse({
      url: this.#refusedHop ?? this.#job.url,
      status: 0,
      error,
      ...this.#errors.report(this.traffic.exchanges),
      results: [...this.#runner.results],
    });
  }

  async #withPicture(response: HttpResponse): Promise<HttpResponse> {
    const folder = this.#setup.options.screenshotOnFailure;
    const screenshotPath =
      folder && response.rendered ? await pictureOfFailure(this.#tab.page, this.#job.url, folder) : undefined;
    if (!screenshotPath) return response;
    const { error } = response;
    if (error) error.message += ` The page as it stood is in ${screenshotPath}.`;
    return response.with({ screenshotPath });
  }

  readonly #allowsHop: Interception['allowsHop'] = async (url, { isReload, status }) => {
    if (isReload && this.#job.actions.length === 0 && ++this.#reloads > MOST_RELOADS) return false;
    const problem = urlProblem(url);
    if (problem) this.#deadline.stop(new FetchError('redirect', `A redirect cannot be followed. ${problem}`));
    else if (++this.#hops > MAX_REDIRECTS && this.#runner.awaited === undefined)
      this.#deadline.stop(tooManyRedirects());
    else if ((await this.#job.options.context?.allowsHop?.(url, status)) === false) {
      this.#refusedHop = url;
      this.#deadline.stop(new FetchError('refused', `The redirect to ${url} was refused.`));
    }
    return !this.#deadline.error;
  };

  readonly #onRequestError = (cause: unknown): void => {
    this.#deadline.stop(
      cause instanceof FetchError
        ? cause
        : new FetchError('invalid', `A function that matches requests threw: ${messageOf(cause)}`, { cause }),
    );
  };
}
