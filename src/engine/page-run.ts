import type { Entry } from '../core/contracts/frontier.js';
import { isError, PageGone } from '../core/errors.js';
import { referrerPolicyOf } from '../core/referrer.js';
import { isRequest, Request } from '../core/request.js';
import type { HttpResponse } from '../core/response.js';
import type { Counter, Tally } from '../core/stats.js';
import { addTallyToStats, addToStats } from '../core/stats.js';
import { UnreadableDocument } from '../extract/documents/conversion.js';
import type { OutputLog } from '../run/output-log.js';
import { linkTo } from '../run/page-facts.js';
import { lazy } from '../util/lazy.js';
import { messageOf } from '../util/text.js';
import { TimeSlice } from '../util/time-slice.js';
import type { Admitted } from './admission.js';
import { sortOutputs } from './outputs.js';
import { PageItems } from './page-items.js';
import type { EngineParts } from './parts.js';

/** Children wait for the commit, unless there are so many that holding them would cost too much memory. */
const MOST_CHILDREN_HELD = 1000;

export type CallbackEnd = 'returned' | 'threw' | 'gone';

/** Runs the user's code for one page, and holds what came of it until the commit. */
export class PageRun {
  readonly tally: Tally = {};
  readonly request: Request;
  items: PageItems;
  /** The pages that its own callback leads to. */
  readonly links = new Set<string>();
  /** Gets a copy of what its own callback yields. */
  outputs: OutputLog | undefined;
  hasRequests = false;
  /** No item or callback has failed. */
  isClean = true;
  /** The crawl was cancelled in the middle of a callback, so the page is not done. */
  isInterrupted = false;
  /** Once the page has answered. */
  response: HttpResponse | undefined;
  readonly #parts: EngineParts;
  readonly #key: string;
  readonly #signal: AbortSignal;
  /** The queue has run dry, so nothing more can be scheduled. */
  readonly #isLate: boolean;
  readonly #policy = lazy(() => ({ referrerPolicy: this.response && referrerPolicyOf(this.response) }));
  #children: Entry[] = [];
  #unfilteredChildren: Entry[] = [];
  #fault: { error: unknown } | undefined;

  constructor(parts: EngineParts, page: { key: string; request: Request; isLate?: boolean }, signal: AbortSignal) {
    this.#parts = parts;
    this.#key = page.key;
    this.request = page.request;
    this.#isLate = page.isLate ?? false;
    this.#signal = signal;
    this.items = this.#newItems();
  }

  get children(): Entry[] {
    return this.#unfilteredChildren.concat(this.#children);
  }

  readonly count = (counter: Counter, amount = 1): void => {
    this.tally[counter] = (this.tally[counter] ?? 0) + amount;
    addToStats(this.#parts.stats, counter, amount);
  };

  readonly fail = (kind: string, reason: string, cause?: unknown): void => {
    this.isClean = false;
    this.#parts.onFailure({ url: this.request.url, method: this.request.method, kind, reason, cause });
  };

  /** Drops the children so far, and the rows that exports hold back. */
  discard(): void {
    this.items = this.#newItems();
    this.#children = [];
    this.#unfilteredChildren = [];
  }

  noteLink(request: Request, key?: string): void {
    if (this.#parts.ledger) this.links.add(linkTo(this.#parts.linkedPageOf(request, key)));
  }

  /** Sorts what some of the user's code gives. `isOwn` is false for an errback or a hook, which do not speak for the page. */
  async run(callback: () => unknown, { isOwn }: { isOwn: boolean }): Promise<CallbackEnd> {
    const timeSlice = new TimeSlice();
    let end: CallbackEnd = 'returned';
    const take = async (given: unknown): Promise<boolean> => {
      if (timeSlice.isDue) await timeSlice.yieldToEventLoop();
      if (this.#signal.aborted) return false;
      const output = isRequest(given) ? this.#underPolicy(given) : given;
      if (isOwn) this.outputs?.add(output);
      const child = isRequest(output) ? await this.#admit(output) : undefined;
      if (child === 'invalid') end = 'threw';
      else {
        if (isOwn && child && 'key' in child) this.noteLink(child.request, child.key);
        // A failure of the frontier or of the items' reader is not the callback's, and must end the crawl.
        await (child ? this.#schedule(child) : this.items.add(output, isOwn)).catch((error) => {
          this.#fault = { error };
        });
      }
      return !this.#fault;
    };
    try {
      if (!(await sortOutputs(callback(), take))) this.isInterrupted = true;
    } catch (error) {
      end = isError(error, PageGone) ? 'gone' : 'threw';
      if (error instanceof UnreadableDocument && this.response?.isDocument) end = this.#reportDocument(error);
      else if (end === 'threw') this.#reportCallbackError(error);
    }
    if (this.#fault) throw this.#fault.error;
    const { untilTaken } = this.#parts.delivery;
    if (untilTaken && this.items.hasUnflushedItems && !(await untilTaken())) this.isInterrupted = true;
    return end;
  }

  /** The policy goes with each link into the page's record, as a page that is skipped has no markup to tell it. */
  #underPolicy(link: Request): Request {
    const policy = this.#policy();
    if (!policy.referrerPolicy || link.lineage.referrerPolicy) return link;
    return new Request(link.url, link, { ...link.lineage, ...policy });
  }

  #newItems(): PageItems {
    const { request, count, fail } = this;
    const baseUrl = (): string => this.response?.content.baseUrl ?? request.url;
    const page = {
      key: this.#key,
      request,
      signal: this.#signal,
      mayHaveLostItems: false,
      isCommitted: false,
      baseUrl,
      referrerPolicy: () => this.#policy().referrerPolicy,
      count,
      fail,
    };
    return new PageItems(
      this.#parts.items,
      page,
      (value) => value === request.url || (value !== undefined && value === this.response?.url),
    );
  }

  async #admit(request: Request): Promise<Admitted | 'invalid'> {
    this.hasRequests = true;
    if (this.#isLate)
      return { rule: 'ended', isWarning: true, reason: `${request.url} was yielded after the crawl had ended.` };
    try {
      const child = await this.#parts.admission.child(request, this.request, this.response?.url ?? this.request.url);
      if ('rule' in child && ['url', 'scope', 'trap'].includes(child.rule)) {
        const { url, method } = request;
        this.#parts.onRefusedLink?.({ url, method, kind: 'dropped', reason: child.reason });
      }
      if ('rule' in child && ['maxDepth', 'backLink', 'siteLimit'].includes(child.rule)) this.noteLink(request);
      return child;
    } catch (error) {
      this.#reportCallbackError(error);
      return 'invalid';
    }
  }

  async #schedule(child: Admitted): Promise<void> {
    const { frontier, stats, logger } = this.#parts;
    if ('rule' in child) {
      this.count('requestsDropped');
      this.count(child.rule === 'maxDepth' ? 'requestsTooDeep' : 'requestsOutOfScope');
      if (child.rule === 'siteLimit') this.count('requestsPastSiteLimit');
      logger[child.isWarning ? 'warn' : 'debug'](child.reason);
      return;
    }
    if (this.#children.push(child) < MOST_CHILDREN_HELD) return;
    // Only those that the seen-set would catch, should the page be repeated, may go early.
    const early = this.#children.filter((entry) => entry.seenAs !== undefined);
    this.#unfilteredChildren.push(...this.#children.filter((entry) => entry.seenAs === undefined));
    this.#children = [];
    addTallyToStats(stats, await frontier.add(early));
  }

  /** A scan or a locked file is listed, but fails no run. A damaged one fails its page, whose last text is then kept. */
  #reportDocument({ message, isLasting }: UnreadableDocument): CallbackEnd {
    this.#parts.logger.warn({ url: this.request.url }, message);
    this.fail('document', message);
    return isLasting ? 'returned' : 'threw';
  }

  #reportCallbackError(error: unknown): void {
    const { url } = this.request;
    const reason = `The callback failed: ${messageOf(error)}`;
    this.count('callbackErrors');
    this.#parts.logger.error({ url, err: error }, `${url}: ${reason}`);
    this.fail('callback', reason, error);
  }
}
