import pLimit, { type LimitFunction } from 'p-limit';
import type { Browser } from 'playwright';
import { FetchError, SetupError } from '../../core/errors.js';
import { DEFAULT_TIMEOUT_MS } from '../../http/options.js';
import { connectBrowser } from '../chromium/connect.js';
import { launchBrowser, type OpenBrowser } from '../chromium/launch.js';
import { ignoreFailure, within } from '../chromium/timeout.js';
import { closedClient } from '../job.js';
import type { RequestRules } from '../network/rules.js';
import type { BrowserClientOptions } from '../options.js';
import { type ContextIdentity, isSameIdentity } from '../sessions/context-identity.js';
import { FRAME_CONTROL_FLAG } from './frames-on-demand.js';
import { needsPixels, Slot } from './slot.js';
import { TabScaler } from './tab-scaler.js';

/** Without `contexts`, this many may wait for their own session or proxy while others are made. */
const MOST_SPARE_CONTEXTS = 8;

/** Lends out warm contexts, and starts the browser, or connects to it, when it is first needed and whenever it has died. */
export class ContextPool {
  readonly #options: BrowserClientOptions;
  readonly #rules: RequestRules;
  readonly #limit: LimitFunction;
  readonly #scaler: TabScaler | undefined;
  /** The longest unused comes first. */
  readonly #idle: Slot[] = [];
  readonly #open = new Set<Slot>();
  /** Decided by the first page. Pages with actions need tabs that draw by themselves. */
  #controlsFrames: boolean | undefined;
  #launching: Promise<OpenBrowser> | undefined;
  readonly #closings = new Set<Promise<unknown>>();
  readonly #closing = new AbortController();

  constructor(options: BrowserClientOptions, rules: RequestRules) {
    this.#options = options;
    this.#rules = rules;
    this.#limit = pLimit(options.contexts ?? Number.POSITIVE_INFINITY);
    // This machine's load says nothing of a browser that may run on another.
    if (options.contexts === undefined && !options.connect && !options.browser)
      this.#scaler = new TabScaler(this.#limit, () => [...this.#open].map(({ context }) => context.browser()));
  }

  /** `fits` may turn down a warm context, and `isSingleUse` closes it afterwards. */
  use<T>(
    identity: ContextIdentity,
    terms: { fits(slot: Slot): boolean; isSingleUse: boolean; hasActions?: boolean },
    work: (slot: Slot) => Promise<T>,
  ): Promise<T> {
    const isSingleUse = terms.isSingleUse || identity.session.isIsolated;
    this.#controlsFrames ??= !terms.hasActions && !needsPixels(this.#options);
    void this.#scaler?.watch();
    return this.#limit(async () => {
      const slot = await this.#take(identity, (idle) => !isSingleUse && terms.fits(idle));
      try {
        return await work(slot);
      } finally {
        const isSurplus = this.#limit.activeCount > this.#limit.concurrency;
        if (slot.isFit && !isSingleUse && !isSurplus) this.#idle.push(slot);
        else await this.#discard(slot);
      }
    });
  }

  async close(): Promise<void> {
    this.#closing.abort();
    for (const slot of this.#open) slot.onCrash?.(closedClient());
    if (this.#options.browser) await Promise.all([...this.#open].map((slot) => this.#discard(slot)));
    this.#abandonBrowser();
    await Promise.all(this.#closings);
  }

  async #take(identity: ContextIdentity, fits: (slot: Slot) => boolean): Promise<Slot> {
    for (const slot of this.#idle.filter((idle) => !idle.isFit)) void this.#discard(slot);
    const index = this.#idle.findLastIndex((slot) => isSameIdentity(slot.identity, identity) && fits(slot));
    if (index >= 0) return this.#idle.splice(index, 1)[0] as Slot;
    const room =
      this.#options.contexts === undefined ? MOST_SPARE_CONTEXTS : this.#options.contexts - this.#limit.activeCount;
    const [oldest] = this.#idle;
    if (oldest && this.#idle.length > room) await this.#discard(oldest);

    const browser = await this.#browser();
    const launching = this.#launching;
    const setup = {
      browser,
      options: this.#options,
      rules: this.#rules,
      imagesAreOff: this.#turnsImagesOff,
      controlsFrames: this.#controlsFrames === true,
    };
    const slot = await within(Slot.open(setup, identity)).catch((error) => {
      const explained = this.#explain(error, browser);
      // It has hung or is shutting down, though it may still be connected.
      if (explained instanceof FetchError && this.#launching === launching) this.#abandonBrowser();
      throw explained;
    });
    this.#open.add(slot);
    if (!this.#isClosed) return slot;
    await this.#discard(slot);
    throw closedClient();
  }

  #explain(error: Error, browser: Browser): Error {
    if (this.#isClosed) return closedClient();
    if (error instanceof FetchError || error instanceof TypeError || error instanceof SetupError) return error;
    if (!browser.isConnected() || /closed|crash/i.test(error.message))
      return new FetchError('crash', 'The browser went away.');
    return new SetupError(`A browser context could not be made. Check "contextOptions". ${error.message}`, {
      cause: error,
    });
  }

  get #isClosed(): boolean {
    return this.#closing.signal.aborted;
  }

  get #launchedWith(): BrowserClientOptions {
    const { launchOptions } = this.#options;
    const args = [...(launchOptions?.args ?? []), FRAME_CONTROL_FLAG];
    return this.#controlsFrames ? { ...this.#options, launchOptions: { ...launchOptions, args } } : this.#options;
  }

  get #turnsImagesOff(): boolean {
    return !this.#options.browser && !this.#options.connect && this.#rules.blockedTypes.includes('image');
  }

  /** Everyone who finds the browser dead shares one relaunch. */
  async #browser(): Promise<Browser> {
    if (this.#isClosed) throw closedClient();
    const given = this.#options.browser;
    if (given?.isConnected() === false)
      throw new SetupError('The browser given in "browser" has closed or disconnected.');
    if (given) return given;
    if (!this.#launching) {
      const { connect, timeout = DEFAULT_TIMEOUT_MS } = this.#options;
      const launching = connect
        ? connectBrowser(connect, timeout, this.#closing.signal)
        : launchBrowser(this.#launchedWith, this.#turnsImagesOff);
      const forget = (): void => (this.#launching === launching ? this.#abandonBrowser() : undefined);
      launching.then(({ browser }) => browser.once('disconnected', forget), forget);
      this.#launching = launching;
    }
    return (await this.#launching).browser;
  }

  #abandonBrowser(): void {
    const closing = this.#launching?.then((launched) => launched.close()).catch(ignoreFailure);
    this.#launching = undefined;
    if (!closing) return;
    this.#closings.add(closing);
    void closing.then(() => this.#closings.delete(closing));
  }

  async #discard(slot: Slot): Promise<void> {
    const index = this.#idle.indexOf(slot);
    if (index >= 0) this.#idle.splice(index, 1);
    if (!this.#open.delete(slot)) return;
    const browser = slot.context.browser();
    await slot.close().catch(async (error) => {
      const current = await this.#launching?.catch(ignoreFailure);
      // A browser that cannot close a context has hung.
      if (error instanceof FetchError && current?.browser === browser) this.#abandonBrowser();
    });
  }
}
