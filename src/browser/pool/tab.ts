import type { CDPSession, Frame, Page } from 'playwright';
import type { Agent } from '../in-page/agent.js';
import { agentCall } from '../in-page/script.js';
import { type ContextNetwork, Interceptor } from '../network/interceptor.js';
import type { LeakGuard } from '../network/leak-guard.js';
import type { RequestRules } from '../network/rules.js';
import type { Traffic } from '../network/traffic.js';
import { sendDirectly } from './direct-session.js';
import type { FramesOnDemand } from './frames-on-demand.js';

/** Playwright keeps every request of a page until it closes, about 53 KB of heap a visit. */
const VISITS_PER_TAB = 200;

/** A page that serves one visit after another, with the client's own CDP session to it. */
export class Tab {
  readonly page: Page;
  readonly session: CDPSession;
  readonly interceptor: Interceptor;
  /** Of the visit that it is serving. */
  traffic: Traffic | undefined;
  visits = 0;
  /** Its last navigation did not end in a page, so the next might be interrupted. */
  needsReplacing = false;
  /** Its next download is a file that was asked for. */
  awaitsDownload = false;
  isDrawn = true;
  /** Set when it does not draw by itself. */
  framesOnDemand: FramesOnDemand | undefined;
  /** Set once a user's function has had the page. */
  guard: LeakGuard | undefined;

  static async open(page: Page, rules: RequestRules, network: ContextNetwork): Promise<Tab> {
    const session = await page.context().newCDPSession(page);
    sendDirectly(session);
    const { frameTree } = await session.send('Page.getFrameTree');
    return new Tab(page, session, new Interceptor(session, frameTree.frame.id, rules, network));
  }

  private constructor(page: Page, session: CDPSession, interceptor: Interceptor) {
    this.page = page;
    this.session = session;
    this.interceptor = interceptor;
    page.on('pageerror', (error) => this.traffic?.visit.onException?.(error));
    page.on('request', (request) => this.#tell((traffic) => traffic.onRequest(request)));
    page.on('response', (response) => this.#tell((traffic) => traffic.onResponse(response)));
    page.on('websocket', (socket) => this.#tell((traffic) => traffic.sockets.push(socket.url())));
    page.on('requestfinished', (request) => this.#tell((traffic) => traffic.onEnd(request)));
    page.on('requestfailed', (request) => this.#tell((traffic) => traffic.onEnd(request)));
  }

  get isFit(): boolean {
    return !this.needsReplacing && this.visits < VISITS_PER_TAB && !this.guard?.hasLeak && !this.page.isClosed();
  }

  /** In the main frame it goes straight over CDP, which spares Playwright's set-up in each new document. */
  async ask<Name extends keyof Agent>(
    frame: Frame,
    name: Name,
    ...args: Parameters<Agent[Name]>
  ): Promise<Awaited<ReturnType<Agent[Name]>>> {
    const expression = agentCall(name, ...args);
    if (frame !== this.page.mainFrame()) return (await frame.evaluate(expression)) as never;
    const answer = await this.session.send('Runtime.evaluate', { expression, awaitPromise: true, returnByValue: true });
    const thrown = answer.exceptionDetails;
    if (thrown) throw new Error(thrown.exception?.description?.split('\n')[0]?.replace(/^Error: /, '') ?? thrown.text);
    return answer.result.value;
  }

  /** The user's matchers run in here, and may throw. */
  #tell(note: (traffic: Traffic) => void): void {
    try {
      if (this.traffic) note(this.traffic);
    } catch (error) {
      this.traffic?.visit.onError(error);
    }
  }
}
