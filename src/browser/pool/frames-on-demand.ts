import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import type { Browser, BrowserContext, CDPSession, Page } from 'playwright';
import { ignoreFailure } from '../chromium/timeout.js';
import { agentCall, FRAME_SIGNAL } from '../in-page/script.js';

/** Chromium lets the client begin frames only under this flag. Tabs that draw by themselves cost more under it. */
export const FRAME_CONTROL_FLAG = '--run-all-compositor-stages-before-draw';

const FRAME_MS = 16;
/** The browser may still be at work on a frame whose tab has closed. */
const PAUSE_AFTER_LOST_FRAME_MS = 500;
/** Frames stay on demand while visits spend no more than this share of their time waiting for other tabs' frames. */
const BEARABLE_WAITING_SHARE = 0.2;
const MOST_CREDIT_MS = 3000;
/** A tab that freezes in a frame keeps all others from theirs. */
const LONGEST_WAIT_MS = 6000;

/**
 * Chromium lays out and paints a loading page several times over, though many pages never wait for a frame. The headless
 * shell can leave it to the client to begin each frame of a tab. It crashes if two tabs are in such a frame at once, so
 * they take turns, and a browser whose tabs wait long for theirs goes back to tabs that draw by themselves.
 */
export class FramesOnDemand {
  static readonly #byBrowser = new WeakMap<Browser, FramesOnDemand>();
  readonly #browser: Browser;
  readonly #contextIds = new WeakMap<BrowserContext, string>();
  readonly #oneContextAtATime = pLimit(1);
  readonly #oneFrameAtATime = pLimit(1);
  #session: CDPSession | undefined;
  #knownIds: string[] = [];
  /** The waiting that can still be borne, in milliseconds. Once it is negative, it stays so. */
  #credit = MOST_CREDIT_MS;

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

  /** Call it at the end of each visit to a page that `serve` was given. */
  noteVisit(milliseconds: number): void {
    if (this.isWorthwhile)
      this.#credit = Math.min(this.#credit + milliseconds * BEARABLE_WAITING_SHARE, MOST_CREDIT_MS);
  }

  /** Begins a page's frames as it asks for them. `onStarved` is called if its turn does not come. */
  async serve(page: Page, session: CDPSession, onStarved: () => void): Promise<void> {
    let isQueued = false;
    let lastFrame: Promise<unknown> = Promise.resolve();
    let lastFrameAt = 0;
    const giveUp = (): void => {
      this.#credit = -1;
      if (!page.isClosed()) onStarved();
    };
    const draw = async (): Promise<void> => {
      if (page.isClosed()) return;
      await session.send('HeadlessExperimental.beginFrame').catch(async ({ message }: Error) => {
        // A full Chromium has no such command, and draws the page by itself.
        if (/wasn't found|only supported/.test(message)) this.#credit = -1;
        else await sleep(PAUSE_AFTER_LOST_FRAME_MS, undefined, { ref: false });
      });
    };
    session.on('Console.messageAdded', async ({ message }) => {
      if (message.text !== FRAME_SIGNAL || isQueued) return;
      isQueued = true;
      const starving = setTimeout(giveUp, LONGEST_WAIT_MS).unref();
      await lastFrame;
      const early = lastFrameAt + FRAME_MS - performance.now();
      if (early > 0) await sleep(early, undefined, { ref: false });
      const queuedAt = performance.now();
      lastFrame = this.#oneFrameAtATime(() => {
        clearTimeout(starving);
        isQueued = false;
        lastFrameAt = performance.now();
        this.#credit -= lastFrameAt - queuedAt;
        return draw();
      });
    });
    await Promise.all([session.send('Console.enable'), page.addInitScript(agentCall('drawOnDemand'))]);
  }
}
