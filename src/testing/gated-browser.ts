import { once } from 'node:events';
import { type AddressInfo, createServer, type Server } from 'node:net';
import type { Browser, BrowserContext, BrowserContextOptions, CDPSession } from 'playwright';
import { ignoreFailure } from '../browser/chromium/timeout.js';
import { bodyOf, headersOf, isAnswered, type Paused } from '../browser/network/paused-response.js';
import type { Matches } from '../browser/network/request-matcher.js';
import { mergeHeaders } from '../core/headers.js';
import type { Gate } from './gate.js';
import { NO_REPLY, type Reply } from './recording.js';

/** Without one of these, a page may yield other items. */
const TYPES_THAT_MATTER = new Set(['Document', 'Script', 'XHR', 'Fetch', 'EventSource']);
/** The first rule withdraws Chromium's own exceptions, which take in link-local addresses. */
const LOOPBACK_ONLY = '<-loopback>,localhost,*.localhost,127.0.0.0/8,[::1]';

/**
 * What a client takes for its `browser`: it starts the real one with the first context, and puts every request to the
 * gate. `context.route` would miss redirects and turn the HTTP cache off, so the whole browser is intercepted over CDP.
 */
export class GatedBrowser implements Pick<Browser, 'isConnected' | 'newContext'> {
  readonly #open: () => Promise<Browser>;
  readonly #gate: Gate;
  readonly #isIgnored: Matches;
  readonly #sessions = new Map<Browser, Promise<CDPSession>>();
  readonly #awaited = new Map<string, (reply: Reply) => void>();
  #deadEnd: Promise<Server> | undefined;

  constructor(open: () => Promise<Browser>, gate: Gate, isIgnored: Matches) {
    this.#open = open;
    this.#gate = gate;
    this.#isIgnored = isIgnored;
  }

  isConnected(): boolean {
    return true;
  }

  async newContext(options: BrowserContextOptions = {}): Promise<BrowserContext> {
    const browser = await this.#open();
    if (this.#gate.isOpen && !this.#gate.recorder) return browser.newContext(options);
    if (!this.#sessions.has(browser)) this.#sessions.set(browser, this.#intercept(browser));
    await this.#sessions.get(browser);
    return browser.newContext({ ...options, proxy: await this.#proxy(options.proxy) });
  }

  async release(): Promise<void> {
    // A browser that has died has nothing to detach.
    await Promise.allSettled([...this.#sessions.values()].map(async (session) => (await session).detach()));
    (await this.#deadEnd)?.close();
  }

  /** Interception does not see WebSockets and connections made in advance. A proxy that hangs up stops those. */
  async #proxy(own: BrowserContextOptions['proxy']): Promise<BrowserContextOptions['proxy']> {
    const gate = this.#gate;
    if (gate.isOpen || (own && !gate.player && gate.allowsProxy(own.server))) return own;
    this.#deadEnd ??= startDeadEnd();
    const { port } = (await this.#deadEnd).address() as AddressInfo;
    return { server: `http://127.0.0.1:${port}`, bypass: gate.player ? undefined : LOOPBACK_ONLY };
  }

  async #intercept(browser: Browser): Promise<CDPSession> {
    const session = await browser.newBrowserCDPSession();
    session.on('Fetch.requestPaused', (paused) => {
      // It fails when the page has gone in the meantime.
      (isAnswered(paused) ? this.#record(session, paused) : this.#decide(session, paused)).catch(ignoreFailure);
    });
    const stages = this.#gate.recorder ? (['Request', 'Response'] as const) : (['Request'] as const);
    await session.send('Fetch.enable', {
      patterns: stages.map((requestStage) => ({ urlPattern: 'http*', requestStage })),
    });
    return session;
  }

  async #decide(session: CDPSession, { requestId, request, resourceType }: Paused): Promise<unknown> {
    const { url, method, postData: body = '' } = request;
    const question = { url, method, body, headers: mergeHeaders(request.headers) };
    const pageUrl = question.headers.referer ?? url;
    const isIgnored = this.#isIgnored({ url, method, body, type: resourceType.toLowerCase() }, pageUrl);
    const reply = this.#gate.answer(question, TYPES_THAT_MATTER.has(resourceType) && !isIgnored);
    if (!reply) {
      const record = this.#gate.recorder?.note(question);
      if (record) this.#awaited.set(requestId, record);
      return session.send('Fetch.continueRequest', { requestId });
    }
    if (reply.status === 0) return session.send('Fetch.failRequest', { requestId, errorReason: 'ConnectionRefused' });
    return session.send('Fetch.fulfillRequest', {
      requestId,
      responseCode: reply.status,
      // Chromium refuses a status for which it knows no phrase.
      responsePhrase: 'Recorded',
      responseHeaders: Object.entries(reply.headers).map(([name, value]) => ({ name, value })),
      body: reply.body.toString('base64'),
    });
  }

  async #record(session: CDPSession, paused: Paused): Promise<unknown> {
    const { requestId, responseStatusCode: status = 0 } = paused;
    const record = this.#awaited.get(requestId);
    this.#awaited.delete(requestId);
    const headers = headersOf(paused);
    // A redirect's body cannot be had, and an event stream's has no end.
    const isRedirect = status >= 300 && status < 400 && 'location' in headers;
    const hasBody = status > 0 && !isRedirect && !headers['content-type']?.startsWith('text/event-stream');
    const body = hasBody ? await bodyOf(session, paused) : NO_REPLY.body;
    record?.(body ? { status, headers, body } : NO_REPLY);
    return session.send('Fetch.continueRequest', { requestId });
  }
}

async function startDeadEnd(): Promise<Server> {
  const server = createServer((socket) => socket.destroy());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server;
}
