import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import type { Browser, BrowserContext, CDPSession, Page } from 'playwright';
import { ignoreFailure } from '../chromium/timeout.js';
import { agentCall, FRAME_SIGNAL } from '../in-page/script.js';

/** Chromium lets the client begin frames only under this flag. */
export const FRAME_CONTROL_FLAG = '--run-all-compositor-stages-before-draw';

const FRAME_MS = 16;
/** The browser may still be at work on a frame whose tab has closed. */
const PAUSE_AFTER_LOST_FRAME_MS = 500;
/** Frames stay on demand while no more than one visit in this many wants any. */
const VISITS_PER_DRAWN_VISIT = 10;
const MOST_CREDIT = 50;

/**
 * Chromium lays out and paints a loading page several times over, though many pages never wait for a frame. The headless
 * shell can leave it to the client to begin each frame of a tab. It crashes if two tabs are in such a frame at once, so
 * they take turns, and a browser whose pages often want frames goes back to tabs that draw by themselves.
 */
export class FramesOnDemand {
  static readonly #byBrowser = new WeakMap<Browser, FramesOnDemand>();
  readonly #browser: Browser;
  readonly #contextIds = new WeakMap<BrowserContext, string>();
  readonly #oneContextAtATime = pLimit(1);
  readonly #oneFrameAtATime = pLimit(1);
  #session: CDPSession | undefined;
  #knownIds: string[] = [];
  /** Once it is negative, it stays so. */
  #credit = 0;

  static of(browser: Browser): FramesOnDemand {
    const frames = FramesOnDemand.#byBrowser.get(browser) ?? new FramesOnDemand(browser);
    FramesOnDemand.#byBrowser.set(browser, frames);
    return frames;
  }

  private constructor(browser: Browser) {
    this.#browser = browser;
  }

  get isWorthwhile(): boolean {
    return this.#credit >= 0;
  }

  /** Playwright does not tell a context's id, but when contexts are made one at a time it is the one that is new. */
  openContext(create: () => Promise<BrowserContext>): Promise<BrowserContext> {
    if (!this.isWorthwhile) return create();
    return this.#oneContextAtATime(async () => {
      this.#session ??= await this.#browser.newBrowserCDPSession();
      const context = await create();
      const { browserContextIds } = await this.#session.send('Target.getBrowserContexts');
      const [id, another] = browserContextIds.filter((each) => !this.#knownIds.includes(each));
      this.#knownIds = browserContextIds;
      if (id && !another) this.#contextIds.set(context, id);
      return context;
    });
  }

  /** Playwright has no option for such a page, but adopts it. Undefined where there are none, as on macOS. */
  async openPage(context: BrowserContext): Promise<Page | undefined> {
    const browserContextId = this.#contextIds.get(context);
    if (!this.#session || !browserContextId || !this.isWorthwhile) return undefined;
    const opened = context.waitForEvent('page', { timeout: 0 });
    opened.catch(ignoreFailure);
    const wish = { url: 'about:blank', browserContextId, enableBeginFrameControl: true };
    if (await this.#session.send('Target.createTarget', wish).catch(ignoreFailure)) return opened;
    this.#credit = -1;
    return undefined;
  }

  /** Begins a page's frames as it asks for them. Gives the call to make at the end of each visit. */
  async serve(page: Page, session: CDPSession): Promise<() => void> {
    let isQueued = false;
    let hasDrawn = false;
    let lastFrameAt = 0;
    const draw = async (): Promise<void> => {
      isQueued = false;
      lastFrameAt = performance.now();
      await session.send('HeadlessExperimental.beginFrame').catch(async () => {
        // A full Chromium has no such command, and draws the page by itself.
        this.#credit = -1;
        if (page.isClosed()) await sleep(PAUSE_AFTER_LOST_FRAME_MS, undefined, { ref: false });
      });
    };
    session.on('Console.messageAdded', async ({ message }) => {
      if (message.text !== FRAME_SIGNAL || isQueued) return;
      if (!hasDrawn) this.#credit -= VISITS_PER_DRAWN_VISIT;
      isQueued = hasDrawn = true;
      await sleep(Math.max(lastFrameAt + FRAME_MS - performance.now(), 0), undefined, { ref: false });
      await this.#oneFrameAtATime(draw);
    });
    await Promise.all([session.send('Console.enable'), page.addInitScript(agentCall('drawOnDemand'))]);
    return () => {
      hasDrawn = false;
      if (this.isWorthwhile) this.#credit = Math.min(this.#credit + 1, MOST_CREDIT);
    };
  }
}
