import type { Dependency, Evidence } from '../../core/evidence.js';
import type { HttpResponse } from '../../core/response.js';
import { kindOfUrl, originOf, withoutFragment } from '../../core/url.js';
import { kindOfRequest, requestKeyOf } from '../dependencies/request-key.js';
import { evidenceOfShortcut } from '../dependencies/visit-evidence.js';
import type { Job } from '../job.js';
import type { Exchange } from '../network/traffic.js';
import { outlineOf, traitsOfMove } from './page-traits.js';
import { appShowing, loadsOf, type RunningApp, sentHeadersOf } from './running-app.js';
import { type SavedShortcut, SHORTFALLS_TO_PAUSE, Shortcut } from './shortcut.js';

/** Two pages can be alike by chance, so an app gets a few chances to react. */
const MOST_SILENCES_IN_A_ROW = 3;
/** An edit to any of these would make a page's record stale, so beyond this the app is started afresh. */
const MOST_INHERITED_DATA = 20;

export interface SavedRouterShortcut extends SavedShortcut {
  inheritedKinds: string[];
}

/** Reaching a kind of page through the router of an app that is already running. */
export class RouterShortcut extends Shortcut {
  /** The kinds of data request that a full load makes and a move leaves out, as the app still has the answer. */
  readonly inheritedKinds: Set<string>;
  silencesInARow = 0;
  refusalsInARow = 0;

  constructor(kind: string, saved?: SavedRouterShortcut) {
    super(`Soft navigation is off for ${kind}, which gets full loads`, saved);
    this.inheritedKinds = new Set(saved?.inheritedKinds);
  }

  override save(): SavedRouterShortcut {
    return { ...super.save(), inheritedKinds: [...this.inheritedKinds] };
  }
}

/** A page as the router showed it. */
export interface Moved {
  response: HttpResponse;
  app: RunningApp;
  traits: Set<string>;
}

/** One page's way through the router. The renderer asks it whether to move, and whether the result will do. */
export class Move {
  /** Set when the page was also loaded in full, for a comparison. */
  onTrial: Moved | undefined;
  /** The page went unchecked, as the router showed it. */
  isTaken = false;
  readonly #job: Job;
  readonly #shortcut: RouterShortcut;
  readonly #document: HttpResponse | undefined;

  /** `document` is what the server gave for the page's URL, if it was asked. */
  constructor(job: Job, shortcut: RouterShortcut, document?: HttpResponse) {
    this.#job = job;
    this.#shortcut = shortcut;
    this.#document = document;
  }

  canStartFrom(app: RunningApp | undefined): app is RunningApp {
    const job = this.#job;
    if (!app || this.#shortcut.isGivenUp || app.url === job.url || originOf(app.url) !== originOf(job.url))
      return false;
    if (app.sentHeaders !== sentHeadersOf(job)) return false;
    if (!job.options.context?.record) return true;
    const [start, ...loaded] = app.loaded?.keys() ?? [];
    const hasDocument = start && (this.#document || start.url === withoutFragment(job.url));
    return Boolean(hasDocument) && loaded.filter((one) => this.#isInheritedData(one)).length <= MOST_INHERITED_DATA;
  }

  /** Gives the page if it may be taken unchecked. Otherwise it is to be loaded in full. */
  take(from: RunningApp, response: HttpResponse, exchanges: readonly Exchange[]): Moved | undefined {
    const app = appShowing(this.#job, response, from);
    if (!this.#couldBeThePage(from, app, response, exchanges)) return undefined;
    const { evidence } = response.renderReport;
    // With no request of its own, nothing tells which of the app's earlier answers the page was made from.
    if (evidence && (evidence.dependencies.length === 0 || !app.loaded)) return undefined;
    const traits = traitsOfMove(from.outline, app.outline).add(`from ${kindOfUrl(from.url)}`);
    for (const one of evidence?.dependencies ?? []) if (!one.isCode) traits.add(`asks ${kindOfRequest(one)}`);
    if (evidence) traits.add('recorded');
    const document = this.#document;
    // A full load would run this document, and not the one that started the app.
    const served = outlineOf(document?.text ?? '');
    for (const trait of [...served.traits, ...served.data]) traits.add(`served ${trait}`);
    const { status, statusText, headers } = document ?? response;
    if (!this.#shortcut.allows(traits)) {
      this.onTrial = { response: response.with({ status }), app, traits };
      return undefined;
    }
    this.isTaken = true;
    const whole = evidence && this.#withInherited(from, evidence);
    return { response: response.with({ status, statusText, headers, evidence: whole }), app, traits };
  }

  /** Learns what a move inherits. False when a full load asks for data that the app never did, which a record would miss. */
  accountsFor({ response, app }: Moved, full: HttpResponse): boolean {
    const [moved, loaded] = [response, full].map(({ renderReport }) => renderReport.evidence);
    if (!moved || !loaded) return true;
    const own = new Set(moved.dependencies.map((one) => requestKeyOf(one)));
    const earlier = new Set([...(app.loaded?.keys() ?? [])].map((one) => requestKeyOf(one)));
    const leftOut = loaded.dependencies.slice(1).filter((one) => !one.isCode && !own.has(requestKeyOf(one)));
    for (const one of leftOut) this.#shortcut.inheritedKinds.add(kindOfRequest(one));
    return loaded.doubts.length === 0 && leftOut.every((one) => earlier.has(requestKeyOf(one)));
  }

  #isInheritedData(dependency: Dependency): boolean {
    return !dependency.isCode && this.#shortcut.inheritedKinds.has(kindOfRequest(dependency));
  }

  #withInherited(from: RunningApp, own: Evidence): Evidence {
    const [start, ...earlier] = from.loaded ?? [];
    const inherited = earlier.filter(([one]) => one.isCode || this.#isInheritedData(one));
    const loads = new Map([...inherited, ...loadsOf(own)].map((load) => [requestKeyOf(load[0]), load]));
    const document = this.#document ?? (start as NonNullable<typeof start>);
    return { ...evidenceOfShortcut(this.#job, document, [...loads.values()]), requests: own.requests };
  }

  /** Any doubt sends this one page to a full load, and many in a row the whole kind. */
  #couldBeThePage(from: RunningApp, to: RunningApp, response: HttpResponse, exchanges: readonly Exchange[]): boolean {
    const [job, shortcut] = [this.#job, this.#shortcut];
    const hasReacted = to.content !== from.content && !exchanges.some(({ role }) => role === 'page');
    shortcut.silencesInARow = hasReacted ? 0 : shortcut.silencesInARow + 1;
    if (shortcut.silencesInARow >= MOST_SILENCES_IN_A_ROW)
      shortcut.giveUp(job, "the page does not react to its router's events");
    if (!response.settled || response.error) shortcut.giveUp(job, 'the page did not settle after a move');
    // An app whose request failed may well leave the last page's content in place.
    const hasFailedRequest = exchanges.some(
      (exchange) => exchange.role === 'needed' && (exchange.response?.status() ?? 400) >= 400,
    );
    const isSound =
      hasReacted && response.isSuccess && response.settled && response.url === job.url && !hasFailedRequest;
    shortcut.refusalsInARow = isSound ? 0 : shortcut.refusalsInARow + 1;
    if (shortcut.refusalsInARow >= SHORTFALLS_TO_PAUSE) {
      const why = `${SHORTFALLS_TO_PAUSE} moves in a row had to be loaded again, for a failed request or a changed URL`;
      shortcut.giveUp(job, why);
    }
    return isSound;
  }
}
