import { mergeHeaders } from '../../core/headers.js';
import type { HttpResponse } from '../../core/response.js';
import { kindOfUrl, originOf } from '../../core/url.js';
import { type Job, onlyWait, warn } from '../job.js';
import type { Exchange } from '../network/traffic.js';
import type { BrowserClientOptions } from '../options.js';
import type { Head } from '../page/page-response.js';
import { type Outline, outlineOf, TraitRecord, traitsOfMove } from './page-traits.js';
import { Sampler } from './sampler.js';

/** Two pages can be alike by chance, so an app gets a few chances to react. */
const MOST_SILENCES_IN_A_ROW = 3;
const MOST_REFUSALS_IN_A_ROW = 8;
const MOST_KINDS = 10_000;

/** The page that a tab's running app shows. */
export interface ShownPage {
  url: string;
  head: Head;
  content: string;
  outline: Outline;
  /** The request's own headers, which may have shaped the app. */
  sentHeaders: string;
}

/** What is known of moving from one kind of URL to another. */
export class RouteChange {
  readonly #kind: string;
  readonly #givenUp: Set<string>;
  readonly #sampler = new Sampler();
  readonly #record = new TraitRecord();
  #silences = 0;
  #refusals = 0;
  /** Checked moves in a row for which the server had another status or URL. */
  #surprises = 0;

  constructor(kind: string, givenUp: Set<string>) {
    this.#kind = kind;
    this.#givenUp = givenUp;
  }

  /** A move that shows new markup, or keeps a text that checked moves replaced, is checked too. */
  trusts(from: ShownPage, to: ShownPage): boolean {
    if (this.#givenUp.has(this.#kind)) return false;
    return this.#record.hasVerified(traitsOfMove(from.outline, to.outline)) && this.#sampler.trustsNext();
  }

  /** Whether a soft move gave something that could be the page. Any doubt sends this one page to a full load. */
  accepts(job: Job, from: ShownPage, to: ShownPage, soft: HttpResponse, exchanges: readonly Exchange[]): boolean {
    const hasReacted = to.content !== from.content && !exchanges.some(({ role }) => role === 'page');
    this.#silences = hasReacted ? 0 : this.#silences + 1;
    if (this.#silences >= MOST_SILENCES_IN_A_ROW)
      this.#giveUp(job, "the page does not react to its router's events", 'info');
    if (!soft.settled || soft.error) this.#giveUp(job, 'the page did not settle after one', 'info');
    // An app whose request failed may well leave the last page's content in place.
    const hasFailedRequest = exchanges.some(
      ({ role, response }) => role === 'needed' && (response?.status() ?? 400) >= 400,
    );
    const isAccepted = hasReacted && soft.isSuccess && soft.settled && soft.url === job.url && !hasFailedRequest;
    this.#refusals = isAccepted ? 0 : this.#refusals + 1;
    if (this.#refusals >= MOST_REFUSALS_IN_A_ROW)
      this.#giveUp(
        job,
        `${this.#refusals} moves in a row had to be loaded again, for a failed request or a changed URL`,
        'info',
      );
    return isAccepted;
  }

  compare(job: Job, from: ShownPage, soft: ShownPage, full: HttpResponse): void {
    if (full.error || !full.settled || full.status >= 500 || full.status === 429) return;
    const traits = traitsOfMove(from.outline, soft.outline);
    const isSamePlace = full.status === soft.head.status && full.url === soft.url;
    const agrees = isSamePlace && contentOf(full) === soft.content;
    if (agrees) {
      this.#sampler.noteAgreement();
      this.#record.noteRight(traits);
    } else this.#record.noteWrong(traits);
    // A page that is gone or has moved need not cost its kind the short cut, while such pages can be told by their look.
    const isOneOff = !isSamePlace && ++this.#surprises < MOST_REFUSALS_IN_A_ROW;
    if (agrees) this.#surprises = 0;
    if ((agrees || isOneOff) && !this.#record.isMisleading) return;
    const unchecked = this.#sampler.trustedPages;
    const caution =
      unchecked > 0 ? `. ${unchecked} earlier pages of this kind were read that way unchecked, and may be wrong` : '';
    this.#giveUp(job, `it gave a different page from a full load${caution}`, unchecked > 0 ? 'warn' : 'info');
  }

  #giveUp(job: Job, why: string, level: 'info' | 'warn'): void {
    if (this.#givenUp.has(this.#kind)) return;
    this.#givenUp.add(this.#kind);
    const message = `Soft navigation is off for ${this.#kind}, which gets full loads, as ${why}.`;
    if (level === 'warn') warn(job, message);
    else job.options.context?.logger?.info({ url: job.url }, message);
  }
}

/** Decides when a tab may move through its app's own router in place of a full load. */
export class SoftNavigation {
  readonly #isOn: boolean;
  readonly #routeChanges = new Map<string, RouteChange>();
  readonly #givenUp = new Set<string>();

  constructor({ navigation, isolation, beforeActions = [], capture = [] }: BrowserClientOptions) {
    // A router's memory can hide the requests that `capture` wants.
    this.#isOn = navigation === 'soft' && isolation !== 'request' && beforeActions.length + capture.length === 0;
  }

  /** A move may have to be repeated as a full load. Records need every dependency to be loaded. */
  suits({ actions, options }: Job): boolean {
    return this.#isOn && onlyWait(actions) && !options.context?.record;
  }

  routeChangeTo(job: Job, from: ShownPage | undefined): RouteChange | undefined {
    if (!from || !this.suits(job) || from.url === job.url || originOf(from.url) !== originOf(job.url)) return undefined;
    const kind = kindOfUrl(job.url);
    if (this.#givenUp.has(kind) || from.sentHeaders !== sentHeadersOf(job)) return undefined;
    const key = `${kindOfUrl(from.url)} ${kind}`;
    if (!this.#routeChanges.has(key) && this.#routeChanges.size < MOST_KINDS)
      this.#routeChanges.set(key, new RouteChange(kind, this.#givenUp));
    return this.#routeChanges.get(key);
  }
}

export function shownPage(job: Job, response: HttpResponse): ShownPage {
  const { url, status, statusText, headers } = response;
  const content = contentOf(response);
  const head = { status, statusText, headers };
  return { url, head, content, outline: outlineOf(content), sentHeaders: sentHeadersOf(job) };
}

function sentHeadersOf({ options }: Job): string {
  const headers = Object.entries(mergeHeaders(options.headers)).filter(([name]) => name !== 'referer');
  return JSON.stringify(headers.sort());
}

/** A page without what an app leaves behind as it moves: the code and styles it has loaded, and generated ids. */
function contentOf(response: HttpResponse): string {
  const html = [response, ...response.frames].map(({ text }) => text).join();
  const tags =
    /<script [^<>]*src=[^<>]*><\/script>|<style[^<>]*>[^<]*<\/style>|<link (?![^<>]*"canonical")[^<>]*>|<!--[^<>]*-->/g;
  return html
    .replace(tags, '')
    .replace(/ (id|for|nonce|aria-(controls|labelledby|describedby))="[^"]*"| (class|style)=""/g, '');
}
