import { kindOfAddress, originOf } from '../core/address.js';
import { digest } from '../core/fingerprint.js';
import type { HttpResponse } from '../core/response.js';
import { type Job, warn } from './job.js';
import type { BrowserClientOptions } from './options.js';
import type { Head } from './page-response.js';
import { Sampler } from './sampler.js';
import type { Exchange } from './traffic.js';

/** Two pages can be alike by chance, so an app gets a few chances to react. */
const MOST_SILENCES_IN_A_ROW = 3;
const MOST_KINDS = 10_000;

/** The page that a tab's running app shows. */
export interface ShownPage {
  url: string;
  head: Head;
  content: string;
}

/** What is known of moving from one kind of address to another. */
export class Passage {
  readonly #kind: string;
  readonly #givenUp: Set<string>;
  readonly #sampler = new Sampler();
  #silences = 0;

  constructor(kind: string, givenUp: Set<string>) {
    this.#kind = kind;
    this.#givenUp = givenUp;
  }

  trustsNext(): boolean {
    return !this.#givenUp.has(this.#kind) && this.#sampler.trustsNext();
  }

  /** Whether a soft move gave something that could be the page. Any doubt sends this one page to a full load. */
  accepts(job: Job, from: ShownPage, soft: HttpResponse, exchanges: readonly Exchange[]): boolean {
    const hasReacted = contentOf(soft) !== from.content && !exchanges.some(({ role }) => role === 'page');
    this.#silences = hasReacted ? 0 : this.#silences + 1;
    if (this.#silences >= MOST_SILENCES_IN_A_ROW)
      this.#giveUp(job, "the page does not react to its router's events", 'info');
    if (!soft.settled || soft.error) this.#giveUp(job, 'the page did not settle after one', 'info');
    // An app whose request failed may well leave the last page's content in place.
    const hasFailedRequest = exchanges.some(
      ({ role, response }) => role === 'needed' && (response?.status() ?? 400) >= 400,
    );
    return hasReacted && soft.isSuccess && soft.settled && soft.url === job.url && !hasFailedRequest;
  }

  compare(job: Job, soft: HttpResponse, full: HttpResponse): void {
    if (full.error || !full.settled || full.status >= 500 || full.status === 429) return;
    if (full.status === soft.status && full.url === soft.url && contentOf(full) === contentOf(soft)) {
      this.#sampler.noteAgreement();
      return;
    }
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
    else job.options.crawl?.logger?.info({ url: job.url }, message);
  }
}

/** Decides when a tab may move through its app's own router in place of a full load. */
export class SoftNavigation {
  readonly #isOn: boolean;
  readonly #passages = new Map<string, Passage>();
  readonly #givenUp = new Set<string>();

  constructor({ navigation, isolation, beforeActions = [], capture = [] }: BrowserClientOptions) {
    // A router's memory can hide the requests that `capture` wants.
    this.#isOn = navigation === 'soft' && isolation !== 'request' && beforeActions.length + capture.length === 0;
  }

  /** Actions that only wait can be run twice and leave nothing behind. Records need every dependency to be loaded. */
  suits({ actions, options }: Job): boolean {
    const onlyWaits = actions.every(
      (action) => 'action' in action && (action.action === 'waitFor' || action.action === 'settle'),
    );
    return this.#isOn && onlyWaits && !options.crawl?.record;
  }

  passageTo(job: Job, from: ShownPage | undefined): Passage | undefined {
    if (!from || !this.suits(job) || from.url === job.url || originOf(from.url) !== originOf(job.url)) return undefined;
    const kind = kindOfAddress(job.url);
    if (this.#givenUp.has(kind)) return undefined;
    const key = `${kindOfAddress(from.url)} ${kind}`;
    if (!this.#passages.has(key) && this.#passages.size < MOST_KINDS)
      this.#passages.set(key, new Passage(kind, this.#givenUp));
    return this.#passages.get(key);
  }
}

export function shownPage(response: HttpResponse): ShownPage {
  const { url, status, statusText, headers } = response;
  return { url, head: { status, statusText, headers }, content: contentOf(response) };
}

/** A page without what an app leaves behind as it moves: the code and styles it has loaded, and generated ids. */
function contentOf(response: HttpResponse): string {
  const html = [response, ...response.frames].map(({ text }) => text).join();
  const tags =
    /<script [^<>]*src=[^<>]*><\/script>|<style[^<>]*>[^<]*<\/style>|<link (?![^<>]*"canonical")[^<>]*>|<!--[^<>]*-->/g;
  return digest(
    html
      .replace(tags, '')
      .replace(/ (id|for|nonce|aria-(controls|labelledby|describedby))="[^"]*"| (class|style)=""/g, ''),
  );
}
