import type { PageHook, PageWork } from '../core/contracts/download.js';
import type { Entry, Lease } from '../core/contracts/frontier.js';
import type { ItemSink, PageItems } from '../core/contracts/items.js';
import type { StateChange } from '../core/contracts/store.js';
import { isError, messageOf, PageGone } from '../core/errors.js';
import { isRequest, type Request } from '../core/request.js';
import type { HttpResponse } from '../core/response.js';
import { addTallyToStats, addToStats, type Counter, type Tally } from '../core/stats.js';
import { TimeSlice } from '../util/time-slice.js';
import type { Admitted } from './admission.js';
import { sortOutputs } from './outputs.js';
import type { EngineParts } from './parts.js';

/** Children wait for the commit, unless there are so many that holding them would cost too much memory. */
const MOST_CHILDREN_HELD = 1000;

export type CallbackEnd = 'returned' | 'threw' | 'gone';

/** Runs the user's code for one page, and holds what came of it until the commit. */
export class PageRun implements PageWork {
  readonly changes: StateChange[] = [];
  readonly tally: Tally = {};
  items: PageItems;
  /** The crawl was cancelled in the middle of a callback, so the page is not done. */
  isInterrupted = false;
  /** Once the page has answered. */
  response: HttpResponse | undefined;
  readonly #parts: EngineParts;
  readonly #page: Parameters<ItemSink['begin']>[0];
  readonly #request: Request;
  readonly #signal: AbortSignal;
  readonly #schedules: boolean;
  #children: Entry[] = [];
  #unfilteredChildren: Entry[] = [];
  #isClean = true;
  #hasUnflushedItems = false;
  #fault: { error: unknown } | undefined;

  constructor(
    parts: EngineParts,
    page: { key: string; request: Request },
    signal: AbortSignal,
    { schedules } = { schedules: true },
  ) {
    this.#schedules = schedules;
    this.#parts = parts;
    this.#request = page.request;
    const baseUrl = (): string => this.response?.content.baseUrl ?? page.request.url;
    this.#page = { key: page.key, url: page.request.url, source: { request: page.request, baseUrl, signal } };
    this.items = parts.items.begin(this.#page, this);
    this.#signal = signal;
  }

  count(counter: Counter, amount = 1): void {
    this.tally[counter] = (this.tally[counter] ?? 0) + amount;
    addToStats(this.#parts.stats, counter, amount);
  }

  fail(kind: string, reason: string, cause?: unknown): void {
    this.#isClean = false;
    this.#parts.onFailure({ url: this.#request.url, method: this.#request.method, kind, reason, cause });
  }

  discard(): void {
    this.items = this.#parts.items.begin(this.#page, this);
    for (const held of [this.#children, this.#unfilteredChildren, this.changes]) held.length = 0;
  }

  async run(callback: () => unknown): Promise<void> {
    await this.runCallback(callback);
  }

  async runCallback(callback: () => unknown, hooks: readonly PageHook[] = []): Promise<CallbackEnd> {
    const timeSlice = new TimeSlice();
    let end: CallbackEnd = 'returned';
    const take = async (output: unknown): Promise<boolean> => {
      if (timeSlice.isDue) await timeSlice.yieldToEventLoop();
      if (this.#signal.aborted) return false;
      for (const hook of hooks) hook.yielded?.(output);
      const child = isRequest(output) ? await this.#admit(output, hooks) : undefined;
      if (child === 'invalid') end = 'threw';
      else await (child ? this.#schedule(child) : this.#addItem(output)).catch((error) => this.#noteFault(error));
      return !this.#fault;
    };
    try {
      if (!(await sortOutputs(callback(), take))) this.isInterrupted = true;
    } catch (error) {
      end = isError(error, PageGone) ? 'gone' : 'threw';
      if (end === 'threw') this.#reportCallbackError(error);
    }
    if (this.#fault) throw this.#fault.error;
    const { untilTaken } = this.#parts.delivery;
    if (untilTaken && this.#hasUnflushedItems && !(await untilTaken())) this.isInterrupted = true;
    return end;
  }

  markGone(): void {
    this.items.markGone();
    this.#hasUnflushedItems = true;
  }

  async flush(): Promise<boolean> {
    if (this.#hasUnflushedItems) {
      this.#hasUnflushedItems = false;
      await this.items.flush();
    }
    return this.#isClean;
  }

  /** Items, then children, then stored state, then the lease: a crash can repeat a page but never lose one. */
  async commit(lease?: Lease): Promise<void> {
    await this.flush();
    const { frontier, stats } = this.#parts;
    const children = this.#unfilteredChildren.concat(this.#children);
    const changes = this.items.commit().concat(this.changes);
    addTallyToStats(stats, await frontier.commit({ children, changes, tally: this.tally }, lease));
  }

  /** A failure of the frontier or an export is not the callback's, and must end the crawl. */
  #noteFault(error: unknown): void {
    this.#fault = { error };
  }

  async #admit(request: Request, hooks: readonly PageHook[]): Promise<Admitted | 'invalid'> {
    if (!this.#schedules) return { rule: 'ended', reason: `${request.url} was yielded after the crawl had ended.` };
    try {
      const child = await this.#parts.admission.child(request, this.#request, this.response?.url ?? this.#request.url);
      if ('key' in child && child.isReplaced) for (const hook of hooks) hook.rescheduled?.(child.key);
      if ('rule' in child && (child.rule === 'url' || child.rule === 'scope')) {
        this.#parts.onRefusedLink?.({
          url: request.url,
          method: request.method,
          kind: 'dropped',
          reason: child.reason,
        });
      }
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
      logger[child.rule === 'ended' ? 'warn' : 'debug'](child.reason);
      if (child.rule === 'maxDepth') await this.#parts.onCutShort('maxDepth held links back');
      return;
    }
    if (this.#children.push(child) < MOST_CHILDREN_HELD) return;
    // Only those that the seen-set would catch, should the page be repeated, may go early.
    const early = this.#children.filter((entry) => entry.seenAs !== undefined);
    this.#unfilteredChildren.push(...this.#children.filter((entry) => entry.seenAs === undefined));
    this.#children = [];
    addTallyToStats(stats, await frontier.add(early));
  }

  async #addItem(item: unknown): Promise<void> {
    this.#hasUnflushedItems = true;
    await this.items.add(item);
  }

  #reportCallbackError(error: unknown): void {
    const { url } = this.#request;
    const reason = `The callback failed: ${messageOf(error)}`;
    this.count('callbackErrors');
    this.#parts.logger.error({ url, err: error }, `${url}: ${reason}`);
    this.fail('callback', reason, error);
  }
}
