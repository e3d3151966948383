import { FetchError, messageOf } from '../../core/errors.js';
import { mergeHeaders } from '../../core/headers.js';
import { HttpResponse } from '../../core/response.js';
import { originOf } from '../../core/url.js';
import { cancellation } from '../../http/transport/deadline.js';
import { unlessAborted } from '../../util/waiting.js';
import type { Move } from '../adaptive/router-shortcut.js';
import { appShowing, type RunningApp } from '../adaptive/running-app.js';
import { ignoreFailure, within } from '../chromium/timeout.js';
import { closedClient, isOnlyRead, type Job, NOT_A_PAGE, type Rendered, warn } from '../job.js';
import { requestRules } from '../network/rules.js';
import { type BrowserClientOptions, DEFAULT_SETTLE_TIMEOUT_MS } from '../options.js';
import { PageVisit } from '../page/page-visit.js';
import type { VisitSetup } from '../page/tab-visit.js';
import type { ContextIdentity } from '../sessions/context-identity.js';
import { visitToLogIn } from '../sessions/login-visit.js';
import { TokenRenewals } from '../sessions/token-renewals.js';
import { Sightings } from '../settle/sightings.js';
import { ContextPool } from './context-pool.js';
import { CrashIsolation } from './crash-isolation.js';
import type { Slot } from './slot.js';
import type { Tab } from './tab.js';

/** A page that cannot be stopped in this time has frozen since it was read. */
const RETIRING_MS = 5000;

/** The browser side of a BrowserClient. Loading this module loads Playwright. */
export class Renderer {
  readonly #setup: VisitSetup;
  readonly #pool: ContextPool;
  readonly #crashes = new CrashIsolation();
  readonly #renewals = new TokenRenewals();
  #isClosed = false;

  constructor(options: BrowserClientOptions) {
    const rules = requestRules(options);
    const { settleTimeout = DEFAULT_SETTLE_TIMEOUT_MS } = options;
    // Each page is sent the endless work of its origin, so less of that is kept.
    this.#setup = { options, rules, settleTimeout, endlessWork: new Sightings(200), idleTimers: new Sightings(5000) };
    this.#pool = new ContextPool(options, rules);
  }

  /** With a `move`, the router of a tab's running app may stand in for a full load, and the app is left running. */
  async render(given: Job, move?: Move): Promise<Rendered> {
    const job = move ? { ...given, keepsApp: true } : given;
    const identity = identityFor(job);
    const fits = (slot: Slot): boolean => !job.options.context?.record || slot.canResetStorage;
    const isSingleUse = this.#setup.options.isolation === 'request';
    const result = await this.#survive(job, () =>
      this.#renewals.inTurn(job.session, () =>
        this.#pool.use(
          { ...identity, origins: job.session.origins },
          { fits, isSingleUse, hasActions: job.actions.length > 0 },
          (slot) => this.#renderIn(slot, job, move),
        ),
      ),
    );
    if (result instanceof HttpResponse && !result.settled) {
      const seconds = this.#setup.settleTimeout / 1000;
      warn(
        job,
        `The page had not settled after ${seconds} s and was read as it was, still waiting for ${result.renderReport.busy}. Raise settleTimeout, or name a request that does not matter in ignoreRequests.`,
      );
    }
    return result;
  }

  /** Gives why it failed, if it did. */
  async logIn(job: Job): Promise<FetchError | undefined> {
    const terms = { fits: () => false, isSingleUse: true };
    const failed = await this.#survive(job, () =>
      this.#pool.use(identityFor(job), terms, (slot) => visitToLogIn(this.#setup, job, slot)),
    );
    return failed ? failed.error : undefined;
  }

  close(): Promise<void> {
    this.#isClosed = true;
    return this.#pool.close();
  }

  /** Turns the browser's failures into responses, and tries again after a crash. */
  async #survive<T>(job: Job, work: () => Promise<T>): Promise<T | HttpResponse> {
    const { signal } = job.options;
    const attempt = (): Promise<T | HttpResponse> =>
      unlessAborted(work(), signal).catch((thrown) => {
        const wasClosed = this.#isClosed && thrown instanceof FetchError;
        const error = signal?.aborted ? cancellation() : wasClosed ? closedClient() : thrown;
        if (error instanceof FetchError) return new HttpResponse({ url: job.url, status: 0, error });
        throw error;
      });
    const hasCrashed = (result: T | HttpResponse): boolean => {
      const crash = result instanceof HttpResponse && result.error?.kind === 'crash' && !this.#isClosed && result.error;
      if (crash)
        job.options.context?.logger?.warn({ url: job.url }, `${job.url}: ${crash.message} It is being replaced.`);
      return Boolean(crash);
    };
    return this.#crashes.run(attempt, hasCrashed);
  }

  async #renderIn(slot: Slot, job: Job, move: Move | undefined): Promise<Rendered> {
    if (job.options.signal?.aborted) throw cancellation();
    let tab = await prepare(slot, job, move);
    if ((await job.options.context?.takeTurn?.()) === false) throw cancellation();
    const from = slot.app;
    if (move?.canStartFrom(from)) {
      const visit = new PageVisit(this.#setup, job, slot, tab, from.head);
      const moved = await visit.run();
      if (slot.isBroken) return moved;
      const taken = moved !== NOT_A_PAGE && move.take(from, moved, visit.traffic.exchanges);
      if (taken) return this.#leave(visit, taken.response, taken.app);
    }
    // The tab was readied for a move, with its app still running. A full load needs that app ended.
    if (from) tab = await prepare(slot, job);
    const visit = new PageVisit(this.#setup, job, slot, tab);
    const full = await visit.run();
    if (visit.missedPrefetches && !slot.isBroken) {
      this.#setup.rules.declinedPrefetches.set(originOf(job.url), 'none');
      await this.#leave(visit, full);
      return this.#renderIn(slot, job, move);
    }
    return this.#leave(visit, full);
  }

  /** Takes the cookies, and makes sure that nothing else of the page reaches the next. */
  async #leave(visit: PageVisit, result: Rendered, app?: RunningApp): Promise<Rendered> {
    const { job, slot, tab } = visit.traffic.visit;
    const isPage = result !== NOT_A_PAGE && result.rendered;
    const staysAlive = isPage && result.isSuccess && result.settled && !visit.isFarAhead && job.keepsApp;
    // Frames, workers and earlier documents are not asked whether they used storage.
    const isOneDocument = visit.traffic.exchanges.filter(({ type }) => type === 'document').length <= 1;
    slot.hasUsedStorage ||=
      !isOneDocument || tab.needsReplacing || tab.page.frames().length > 1 || tab.page.workers().length > 0;
    slot.app = staysAlive ? (app ?? appShowing(job, result)) : undefined;
    const isStale = slot.identity.origins !== job.session.origins;
    // A context from before a login would hand back the cookies of the logged-out session.
    const pulling = isStale ? undefined : within(slot.cookies.pull(tab.session));
    if (!isStale && !slot.isBroken && job.session.origins.length > 0) {
      const renewing = this.#renewals.collect(job.session, tab, visit.traffic.exchanges);
      await Promise.allSettled([pulling, within(renewing, RETIRING_MS)]);
    }
    // A page that is left running serves no other visit. The next one closes it.
    tab.needsReplacing ||= visit.isKeptOpen;
    const isLeftAlone = staysAlive || visit.isKeptOpen || slot.isBroken;
    const stopping = isLeftAlone ? undefined : tab.needsReplacing ? within(tab.page.close()) : retire(slot, tab);
    const outcomes = await Promise.allSettled([pulling, stopping, within(slot.closePopups())]);
    slot.isBroken ||= outcomes.some(({ status }) => status === 'rejected');
    // A browser that is shutting down first fails its pages' requests, which is no fault of the site.
    if (outcomes[0].status === 'rejected') throw new FetchError('crash', 'The browser went away.');
    return result;
  }
}

function identityFor({ url, session, options }: Job): ContextIdentity {
  const identity = session.identity(new URL(url).protocol);
  const userAgent = mergeHeaders(options.headers)['user-agent'] ?? identity.userAgent;
  return { ...identity, userAgent, session, origins: session.origins, guard: session.guardFor(options) };
}

/** Ends the tab's running app, unless `move` can start from it. */
async function prepare(slot: Slot, job: Job, move?: Move): Promise<Tab> {
  if (slot.gate) slot.gate.onRefusal = job.options.context?.networkLimit?.onRefusal;
  const work = async (): Promise<Tab> => {
    const [tab] = await Promise.all([slot.tab(isOnlyRead(job) && job.actions.length === 0), slot.cookies.push()]);
    await slot.setDrawing(tab, !isOnlyRead(job));
    if (move?.canStartFrom(slot.app)) return tab;
    if (slot.app) await retire(slot, tab);
    if (job.options.context?.record) await slot.resetStorage(tab);
    return tab;
  };
  return within(work()).catch((error) => {
    slot.isBroken = true;
    throw new FetchError('crash', `A tab could not be made ready (${messageOf(error).split('\n')[0]}).`);
  });
}

async function retire(slot: Slot, tab: Tab): Promise<void> {
  slot.app = undefined;
  const hasTouchedStorage = await within(tab.ask(tab.page.mainFrame(), 'retire'), RETIRING_MS).catch(ignoreFailure);
  slot.hasUsedStorage ||= hasTouchedStorage !== false;
  slot.isBroken ||= hasTouchedStorage === undefined;
}
