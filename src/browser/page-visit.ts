import type { Response } from 'playwright';
import { addressProblem, MAX_REDIRECTS, originOf, withoutFragment } from '../core/address.js';
import { FetchError, messageOf } from '../core/errors.js';
import { mergeHeaders, omitHeaders } from '../core/headers.js';
import { HttpResponse, isHtml } from '../core/response.js';
import { Deadline } from '../http/deadline.js';
import { ActionRunner } from './action-runner.js';
import { recordEvidence } from './dependency-recorder.js';
import type { EndlessWork } from './endless-work.js';
import { pictureOfFailure } from './failure-picture.js';
import { extraHeadersOf, type Job, NOT_A_PAGE, warn } from './job.js';
import { type BrowserClientOptions, DEFAULT_SETTLE_TIMEOUT_MS } from './options.js';
import { capturedResponses, excessError, frameResponses, type Head, headOf, readLimits } from './page-response.js';
import { ignoreFailure, within } from './patience.js';
import type { RequestRules } from './rules.js';
import { type Reading, Settler } from './settler.js';
import type { Slot } from './slot.js';
import type { Tab } from './tab.js';
import { Traffic } from './traffic.js';

/** How long a failed page gets to show how it stood. A frozen one never will. */
const LAST_LOOK_MS = 1000;

export interface VisitSetup {
  options: BrowserClientOptions;
  rules: RequestRules;
  endless: EndlessWork;
}

/** One page in one tab, under one deadline: navigate, act, settle, read. */
export class PageVisit {
  readonly traffic: Traffic;
  readonly #setup: VisitSetup;
  readonly #job: Job;
  readonly #slot: Slot;
  readonly #tab: Tab;
  readonly #settler: Settler;
  readonly #runner: ActionRunner;
  readonly #deadline: Deadline;
  /** Set for a soft navigation, which has no document of its own. */
  readonly #softHead: Head | undefined;
  #hops = 0;
  #refusedHop: string | undefined;
  #isNavigated = false;

  constructor(setup: VisitSetup, job: Job, place: { slot: Slot; tab: Tab; softHead?: Head }) {
    const { slot, tab, softHead } = place;
    const { rules, options, endless } = setup;
    this.#setup = setup;
    this.#job = job;
    this.#slot = slot;
    this.#tab = tab;
    this.#softHead = softHead;
    this.#deadline = new Deadline(job.timeout, job.options.signal);
    const endsAt = performance.now() + job.timeout;
    this.traffic = new Traffic({
      pageUrl: job.url,
      mainFrame: tab.page.mainFrame(),
      rules,
      records: job.options.crawl?.record === true,
      awaitsDocument: !softHead,
      onIgnored: (url, frame) => void tab.ask(frame, 'ignore', url).catch(ignoreFailure),
    });
    const timeout = options.settleTimeout ?? DEFAULT_SETTLE_TIMEOUT_MS;
    this.#settler = new Settler({ tab, traffic: this.traffic, timeout, endless: endless.knownOn(originOf(job.url)) });
    this.#runner = new ActionRunner({
      tab,
      settler: this.#settler,
      lend: () => slot.lend(tab),
      timeLeft: () => Math.max(endsAt - performance.now(), 0) + LAST_LOOK_MS,
      warn: (message) => warn(job, message),
    });
  }

  async run(): Promise<HttpResponse | typeof NOT_A_PAGE> {
    const deadline = this.#deadline;
    this.#slot.onCrash = (error) => deadline.stop(error);
    this.#tab.tenant = { traffic: this.traffic, onError: this.#onMatcherError };
    this.#tab.visits++;
    let response: HttpResponse | typeof NOT_A_PAGE;
    try {
      response = await deadline.race(this.#visit());
    } catch (error) {
      response = await this.#failed(this.#explain(error));
    } finally {
      deadline.release();
      this.#tab.tenant = undefined;
      this.#slot.onCrash = undefined;
    }
    return response === NOT_A_PAGE || response.isSuccess ? response : this.#withPicture(response);
  }

  async #visit(): Promise<HttpResponse | typeof NOT_A_PAGE> {
    const { url, actions } = this.#job;
    const interception = {
      pageUrl: url,
      headersFor: extraHeadersOf(this.#job),
      allowsHop: this.#allowsHop,
      onError: this.#onMatcherError,
    };
    await this.#tab.interceptor.begin(interception, { loadsDocument: !this.#softHead });
    const read = readLimits(this.#job.maxBodySize);
    if (this.#softHead) {
      this.#isNavigated = true;
      const reading = await this.#settler.settle({ softTarget: url, read });
      if (actions.length === 0) return this.#respond(reading);
    } else {
      await this.#runner.run(this.#setup.options.beforeActions ?? []);
      const loaded = await this.#navigate();
      if (loaded === NOT_A_PAGE || loaded instanceof HttpResponse) return loaded;
      if (actions.length > 0) await this.#settler.settle({ until: 'load' });
    }
    // The elements that actions wait for are not on an error page, and its status is the news.
    const isErrorPage = (this.traffic.document?.response?.status() ?? 0) >= 400;
    if (!isErrorPage) await this.#runner.run(actions);
    return this.#respond(await this.#settler.settle({ read }));
  }

  /** Gives a response when the answer is no page to render. */
  async #navigate(): Promise<HttpResponse | typeof NOT_A_PAGE | undefined> {
    const { page } = this.#tab;
    const { url } = this.#job;
    // An address that differs only by its fragment would load nothing.
    if (url.includes('#') && withoutFragment(page.url()) === withoutFragment(url))
      await page.goto('about:blank', { waitUntil: 'commit' });
    this.#hops = 0;
    const failure = await page
      .goto(url, { waitUntil: 'commit', timeout: 0 })
      .then(ignoreFailure, (error: Error) => error);
    const answer = this.traffic.exchanges.findLast(({ role }) => role === 'page')?.response;
    const isReplaced = /interrupted by another navigation/.test(failure?.message ?? '');
    if (failure && !isReplaced) this.#tab.isSpoilt = true;
    if (failure && !isReplaced && (!answer || (answer.status() >= 300 && answer.status() < 400))) throw failure;
    const type = answer?.headers()['content-type'];
    if (answer && (this.#tab.isSpoilt || (type && !isHtml(type)))) return this.#withoutPage(answer);
    if (Number(answer?.headers()['content-length']) > this.#job.maxBodySize)
      throw excessError('body', readLimits(this.#job.maxBodySize));
    this.#isNavigated = true;
    return undefined;
  }

  /** A refusal or an error is not asked for twice. */
  async #withoutPage(answer: Response): Promise<HttpResponse | typeof NOT_A_PAGE> {
    const head = headOf(answer);
    if (head.status < 400 && head.status !== 204) return NOT_A_PAGE;
    const body = this.#tab.isSpoilt ? undefined : await answer.body().catch(ignoreFailure);
    return new HttpResponse({ ...head, url: answer.url(), body });
  }

  async #respond(reading: Reading, failure?: FetchError): Promise<HttpResponse | typeof NOT_A_PAGE> {
    const { page } = reading;
    const { exchanges, document } = this.traffic;
    const head = document?.response ? headOf(document.response) : (this.#softHead ?? { status: 0 });
    const type = head.headers?.['content-type'];
    if (document?.response && type && !isHtml(type)) return this.#withoutPage(document.response);
    const excess = [page, ...reading.frames.map(({ report }) => report)].find((report) => report.excess)?.excess;
    const cut = document?.failure && new FetchError('network', `The body was cut short (${document.failure}).`);
    const error = failure ?? (cut || undefined) ?? (excess && excessError(excess, readLimits(this.#job.maxBodySize)));
    const busy = error ? undefined : (reading.busy ?? this.#runner.busy);
    this.#setup.endless.note(originOf(this.#job.url), page.endless);
    return new HttpResponse({
      ...head,
      url: page.url,
      body: page.html,
      error,
      rendered: true,
      settled: !busy,
      busy,
      results: [...this.#runner.results],
      collectedHtml: [...this.#runner.collected.values()],
      frames: frameResponses(reading, exchanges),
      captured: await capturedResponses(exchanges),
      evidence: this.#job.options.crawl?.record && !error ? await this.#record(reading, busy) : undefined,
    });
  }

  #record({ page, frames }: Reading, busy: string | undefined): ReturnType<typeof recordEvidence> {
    const { url: pageUrl, session, options } = this.#job;
    // The session's own headers are added afresh at each check.
    const own = mergeHeaders(options.headers);
    const visitHeaders = (origin: string): typeof own =>
      omitHeaders(session.extraHeaders(origin, originOf(pageUrl), options), (name) => !(name in own));
    const reports = [{ ...page, busy }, ...frames.map(({ report }) => report)];
    return recordEvidence({
      pageUrl,
      exchanges: [...this.traffic.exchanges],
      reports,
      workerSockets: this.#tab.page.workers().length > 0 ? this.traffic.sockets : [],
      rules: this.#setup.rules,
      visitHeaders,
    });
  }

  #explain(error: unknown): FetchError {
    const { awaited } = this.#runner;
    if (this.#deadline.error?.kind === 'timeout') {
      const what = awaited ?? (this.#isNavigated ? 'The page did not finish loading' : 'No answer came');
      return new FetchError('timeout', `${what} within ${this.#job.timeout / 1000} s ("timeout").`);
    }
    if (this.#deadline.error) return this.#deadline.error;
    if (this.#slot.isBroken || /crash|Target.*closed/i.test(messageOf(error)))
      return new FetchError('crash', 'The tab or the browser went away.');
    if (error instanceof FetchError) return error;
    const code = /net::\w+/.exec(messageOf(error))?.[0];
    if (code === 'net::ERR_TOO_MANY_REDIRECTS') return tooManyRedirects();
    if (code === 'net::ERR_UNSAFE_REDIRECT' || code === 'net::ERR_ABORTED')
      return new FetchError('redirect', `It redirects to an address that is not HTTP (${code}).`);
    return new FetchError('network', `The page could not be loaded (${code ?? messageOf(error).split('\n')[0]}).`, {
      cause: error,
    });
  }

  /** The response holds the page as it stood, if it will still answer. The tab is not used again. */
  async #failed(error: FetchError): Promise<HttpResponse> {
    this.#tab.isSpoilt = true;
    if (this.#isNavigated && (error.kind === 'action' || error.kind === 'timeout')) {
      const look = this.#settler.settle({ timeout: 0, read: readLimits(this.#job.maxBodySize) });
      const response = await within(
        look.then((reading) => this.#respond(reading, error)),
        LAST_LOOK_MS,
      ).catch(ignoreFailure);
      if (response instanceof HttpResponse) return response;
    }
    // A frozen or crashed page may take its process, and so the context's other tabs, with it.
    if (error.kind === 'crash' || error.kind === 'timeout' || error.kind === 'aborted') this.#slot.isBroken = true;
    return new HttpResponse({
      url: this.#refusedHop ?? this.#job.url,
      status: 0,
      error,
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

  readonly #allowsHop = async (url: string): Promise<boolean> => {
    const problem = addressProblem(url);
    if (problem) this.#deadline.stop(new FetchError('redirect', `A redirect cannot be followed. ${problem}`));
    else if (++this.#hops > MAX_REDIRECTS && this.#runner.awaited === undefined)
      this.#deadline.stop(tooManyRedirects());
    else if ((await this.#job.options.crawl?.allowsHop?.(url)) === false) {
      this.#refusedHop = url;
      this.#deadline.stop(new FetchError('refused', `The redirect to ${url} was refused.`));
    }
    return !this.#deadline.error;
  };

  readonly #onMatcherError = (cause: unknown): void => {
    this.#deadline.stop(
      new FetchError('invalid', `A function that matches requests threw: ${messageOf(cause)}`, { cause }),
    );
  };
}

function tooManyRedirects(): FetchError {
  return new FetchError('redirect', `It redirects more than the limit of ${MAX_REDIRECTS} times.`);
}
