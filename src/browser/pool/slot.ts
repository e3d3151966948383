import type { EventEmitter } from 'node:events';
import type { Browser, BrowserContext, Dialog, Page } from 'playwright';
import { FetchError } from '../../core/errors.js';
import type { RunningApp } from '../adaptive/running-app.js';
import { ignoreFailure, within } from '../chromium/timeout.js';
import { initScript } from '../in-page/script.js';
import { AddressGate } from '../network/address-gate.js';
import { LeakGuard } from '../network/leak-guard.js';
import { ResponseBodies } from '../network/response-bodies.js';
import type { RequestRules } from '../network/rules.js';
import type { BrowserClientOptions } from '../options.js';
import { discard } from '../page/download.js';
import { type ContextIdentity, contextOptions, hasIndexedDb, proxyOf } from '../sessions/context-identity.js';
import { CookieSync } from '../sessions/cookie-sync.js';
import { FramesOnDemand } from './frames-on-demand.js';
import { Tab } from './tab.js';

const MOST_URLS_KEPT = 10_000;
const STORAGE_TYPES = 'local_storage,indexeddb,cache_storage,file_systems';

export interface SlotSetup {
  browser: Browser;
  options: BrowserClientOptions;
  rules: RequestRules;
  imagesAreOff: boolean;
  /** The browser was launched so that frames can be drawn on demand. */
  controlsFrames: boolean;
}

/** A browser context with its one tab. The context and its HTTP cache outlive the tabs. */
export class Slot {
  readonly identity: ContextIdentity;
  readonly context: BrowserContext;
  readonly cookies: CookieSync;
  readonly gate: AddressGate | undefined;
  readonly bodies = new ResponseBodies();
  /** Called when the tab, the context or the browser dies. */
  onCrash: ((error: FetchError) => void) | undefined;
  /** A user's function has the page, and may want the popups that it opens. */
  keepsPopups = false;
  /** Web storage may hold more than the session began with. */
  hasUsedStorage = false;
  /** Set while the tab's app is still running, so that its router can be used. */
  app: RunningApp | undefined;
  isBroken = false;
  readonly #setup: SlotSetup;
  readonly #visited = new Set<string>();
  /** Unset once a page has been acted on, so that a crawl with both kinds of page does not keep changing tabs. */
  #onDemand: FramesOnDemand | undefined;
  #tab: Tab | undefined;
  #isOpeningTab = false;
  #guard: LeakGuard | undefined;

  static async open(setup: SlotSetup, identity: ContextIdentity): Promise<Slot> {
    const gate = await AddressGate.open(identity, setup.options);
    const create = (): Promise<BrowserContext> =>
      setup.browser.newContext(contextOptions(setup.options, identity, gate));
    const opening = setup.controlsFrames ? FramesOnDemand.of(setup.browser).openContext(create) : create();
    const context = await opening.catch((error) => {
      gate?.close();
      throw error;
    });
    context.on('close', () => gate?.close());
    const settings = {
      imagesAreOff: setup.imagesAreOff,
      blocksFonts: setup.rules.blockedTypes.includes('font'),
      blocksServiceWorkers: setup.options.contextOptions?.serviceWorkers !== 'allow',
      storage: identity.origins.map(({ origin, localStorage, sessionStorage }) => ({
        origin,
        localStorage,
        sessionStorage,
      })),
    };
    // A document that `Charsets` has answered needs this to reach private addresses. An older Chromium does not know it.
    if (setup.rules.needsCharsets) await context.grantPermissions(['local-network-access']).catch(ignoreFailure);
    await context.addInitScript(initScript(settings));
    return new Slot(setup, identity, context, gate);
  }

  private constructor(
    setup: SlotSetup,
    identity: ContextIdentity,
    context: BrowserContext,
    gate: AddressGate | undefined,
  ) {
    const { browser, options, controlsFrames } = setup;
    this.gate = gate;
    this.context = context;
    this.identity = identity;
    this.cookies = new CookieSync(context, identity.session.jar);
    this.#setup = setup;
    this.#onDemand = controlsFrames ? FramesOnDemand.of(browser) : undefined;
    context.on('close', () => this.#crash('The browser or its context went away.'));
    context.on('dialog', (dialog) => this.#answer(dialog));
    context.on('download', (download) => {
      // What pages download by themselves would fill the disk.
      const isWanted = this.#tab?.awaitsDownload || options.contextOptions?.acceptDownloads;
      if (!isWanted) discard(download).catch(ignoreFailure);
    });
    context.on('page', (page) => {
      if (!this.keepsPopups && !this.#isOpeningTab) page.close().catch(ignoreFailure);
    });
  }

  get isFit(): boolean {
    return !this.isBroken && !this.#guard?.hasLeak && this.identity.origins === this.identity.session.origins;
  }

  /** False when the session has IndexedDB content, which clearing would lose: only a new context can be given it. */
  get canResetStorage(): boolean {
    return !(this.hasUsedStorage || this.app) || !hasIndexedDb(this.identity);
  }

  /** Gives the tab, or a new one in place of one that is unfit. Actions need a tab that draws its frames by itself. */
  async tab(hasNoActions = false): Promise<Tab> {
    if (!hasNoActions) this.#onDemand = undefined;
    if (this.#tab?.isFit && (!this.#tab.framesOnDemand || this.#onDemand?.isWorthwhile)) return this.#tab;
    const old = this.#tab;
    this.#tab = undefined;
    this.app = undefined;
    await old?.page.close();
    this.#isOpeningTab = true;
    const onDemand = await this.#onDemand?.openPage(this.context);
    const page = onDemand ?? (await this.context.newPage());
    this.#isOpeningTab = false;
    page.on('crash', () => this.#crash('The page crashed its tab.'));
    const { userAgent, session } = this.identity;
    const network = { proxy: proxyOf(this.identity), sites: session.credentials, gate: this.gate };
    this.#tab = await Tab.open(page, this.#setup.rules, network);
    this.#tab.framesOnDemand = onDemand && this.#onDemand;
    const onStarved = (): void => this.#crash('Its tab was kept from drawing.');
    await this.#tab.framesOnDemand?.serve(page, this.#tab.session, onStarved);
    // Playwright's locale alone gives a bare "en-US". Of this list Chromium makes the header that plain HTTP sends.
    // The session takes its commands in order, so this needs no wait of its own.
    if (!session.headers['accept-language'])
      this.#tab.session
        .send('Emulation.setUserAgentOverride', { userAgent, acceptLanguage: 'en-US,en' })
        .catch(ignoreFailure);
    return this.#tab;
  }

  /** A page that is only read is laid out and animated at its full size, but drawn into a single pixel. */
  async setDrawing(tab: Tab, isWanted: boolean): Promise<void> {
    if (tab.isDrawn === isWanted || needsPixels(this.#setup.options)) return;
    const viewport = tab.page.viewportSize();
    if (!viewport) return;
    tab.isDrawn = isWanted;
    await tab.session
      .send('Emulation.setVisibleSize', isWanted ? viewport : { width: 1, height: 1 })
      .catch(ignoreFailure);
  }

  /** Notes a visit, and says whether it is the context's first to that URL. */
  isFirstVisit(url: string): boolean {
    if (this.#visited.has(url)) return false;
    if (this.#visited.size >= MOST_URLS_KEPT) this.#visited.clear();
    this.#visited.add(url);
    return true;
  }

  /** Call it before a user's function gets the page. */
  lend(tab: Tab): Page {
    this.#guard ??= new LeakGuard(this.context);
    tab.guard ??= new LeakGuard(tab.page);
    this.keepsPopups = true;
    return tab.page;
  }

  async closePopups(): Promise<void> {
    this.keepsPopups = false;
    const popups = this.context.pages().filter((page) => page !== this.#tab?.page);
    await Promise.all(popups.map((popup) => popup.close()));
  }

  /** The last page is left first, so that it cannot write anything back. Cookies and the HTTP cache stay. */
  async resetStorage({ page, session }: Tab): Promise<void> {
    if (!this.hasUsedStorage) return;
    await page.goto('about:blank', { waitUntil: 'commit' });
    await session.send('Storage.clearDataForOrigin', { origin: '*', storageTypes: STORAGE_TYPES });
    this.hasUsedStorage = false;
  }

  close(): Promise<void> {
    this.isBroken = true;
    this.onCrash = undefined;
    return within(this.context.close());
  }

  #crash(message: string): void {
    this.isBroken = true;
    this.onCrash?.(new FetchError('crash', message));
  }

  #answer(dialog: Dialog): void {
    const listeners = [dialog.page(), this.context].map(
      (owner) => (owner as unknown as EventEmitter | null)?.listenerCount('dialog') ?? 0,
    );
    const isUsersToAnswer = listeners.reduce((sum, count) => sum + count) > 1;
    if (!isUsersToAnswer) (dialog.type() === 'beforeunload' ? dialog.accept() : dialog.dismiss()).catch(ignoreFailure);
  }
}

/** Whether someone may look at any page, or click in it. A browser that we did not launch may have a window. */
export function needsPixels(options: BrowserClientOptions): boolean {
  const { browser, connect, screenshotOnFailure, beforeActions = [], launchOptions, contextOptions: context } = options;
  const hasWindow = (options.headless ?? launchOptions?.headless) === false;
  const isWatched = screenshotOnFailure || options.traceOnFailure || context?.recordVideo || beforeActions.length > 0;
  // A phone's layout follows the size that is drawn.
  return Boolean(browser || connect || hasWindow || isWatched || context?.isMobile);
}
