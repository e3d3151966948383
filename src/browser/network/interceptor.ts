import type { CDPSession } from 'playwright';
import type { HeaderMap } from '../../core/headers.js';
import type { ProxySettings } from '../../http/sessions/identity.js';
import { ignoreFailure } from '../chromium/timeout.js';
import { RESOURCE_TYPES } from './request-matcher.js';
import type { RequestRules } from './rules.js';

/** A failed image makes pages swap in placeholders, so a blocked one is answered with a single clear pixel. */
const CLEAR_PIXEL = 'R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7';

/** What one visit asks of the interceptor. */
export interface Interception {
  pageUrl: string;
  /** Undefined when the visit has no extra headers for any origin. */
  headersFor: ((origin: string) => HeaderMap) | undefined;
  /** Asked about each document of the main frame after the first. */
  allowsHop(url: string): Promise<boolean>;
  onError(error: unknown): void;
}

interface PausedRequest {
  requestId: string;
  frameId: string;
  resourceType: string;
  request: { url: string; method: string; headers: HeaderMap; postData?: string };
}

/** Blocks requests, adds headers and guards redirects through CDP's Fetch domain, which leaves the HTTP cache on. */
export class Interceptor {
  readonly #session: CDPSession;
  readonly #rules: RequestRules;
  readonly #mainFrameId: string;
  readonly #proxy: ProxySettings | undefined;
  #visit: Interception | undefined;
  #documents = 0;
  #pausesAll: boolean | undefined;

  constructor(session: CDPSession, mainFrameId: string, rules: RequestRules, proxy: ProxySettings | undefined) {
    this.#session = session;
    this.#mainFrameId = mainFrameId;
    this.#rules = rules;
    this.#proxy = proxy;
    session.on('Fetch.requestPaused', (paused) => void this.#decide(paused).catch(ignoreFailure));
    const answered = new Set<string>();
    session.on('Fetch.authRequired', ({ requestId, authChallenge }) => {
      // The password is the proxy's alone, and a second challenge means that it is wrong.
      const answers = authChallenge.source === 'Proxy' && !answered.has(requestId);
      answered.add(requestId);
      const authChallengeResponse = answers
        ? ({ response: 'ProvideCredentials', username: proxy?.username, password: proxy?.password } as const)
        : ({ response: 'CancelAuth' } as const);
      session.send('Fetch.continueWithAuth', { requestId, authChallengeResponse }).catch(ignoreFailure);
    });
  }

  /** Each paused request costs a round trip, so only those that may need a decision are paused. */
  async begin(visit: Interception, { loadsDocument }: { loadsDocument: boolean }): Promise<void> {
    this.#visit = visit;
    this.#documents = loadsDocument ? 0 : 1;
    const handleAuthRequests = this.#proxy?.username !== undefined;
    const pausesAll = handleAuthRequests || visit.headersFor !== undefined || this.#rules.blocksByUrl;
    if (pausesAll === this.#pausesAll) return;
    this.#pausesAll = pausesAll;
    const types = ['document', ...this.#rules.blockedTypes].map((type) => RESOURCE_TYPES[type] as 'Document');
    const patterns = pausesAll ? [{ urlPattern: '*' }] : types.map((resourceType) => ({ resourceType }));
    await this.#session.send('Fetch.enable', { patterns, handleAuthRequests });
  }

  async #decide(paused: PausedRequest): Promise<unknown> {
    const { requestId, request, resourceType } = paused;
    const visit = this.#visit as Interception;
    const isPage = resourceType === 'Document' && paused.frameId === this.#mainFrameId;
    let isRefused = true;
    try {
      const { url, method, postData: body = '' } = request;
      if (isPage) isRefused = this.#documents++ > 0 && !(await visit.allowsHop(url));
      else isRefused = this.#rules.blocks({ url, method, body, type: resourceType.toLowerCase() }, visit.pageUrl);
    } catch (error) {
      visit.onError(error);
    }
    if (!isRefused)
      return this.#session.send('Fetch.continueRequest', { requestId, headers: withExtras(paused, visit) });
    // A failed document would commit an error page, which breaks the next navigation.
    if (resourceType === 'Document')
      return this.#session.send('Fetch.fulfillRequest', { requestId, responseCode: 204 });
    if (resourceType !== 'Image')
      return this.#session.send('Fetch.failRequest', { requestId, errorReason: 'BlockedByClient' });
    const responseHeaders = [
      { name: 'content-type', value: 'image/gif' },
      { name: 'access-control-allow-origin', value: '*' },
    ];
    return this.#session.send('Fetch.fulfillRequest', {
      requestId,
      responseCode: 200,
      responseHeaders,
      body: CLEAR_PIXEL,
    });
  }
}

/** They apply to this hop alone: the browser asks again after a redirect. */
function withExtras({ request }: PausedRequest, visit: Interception): { name: string; value: string }[] | undefined {
  const extras = Object.entries(visit.headersFor?.(new URL(request.url).origin) ?? {});
  if (extras.length === 0) return undefined;
  const headers = new Map(
    Object.entries(request.headers).map(([name, value]) => [name.toLowerCase(), { name, value }]),
  );
  for (const [name, value] of extras) {
    const cookies = name === 'cookie' ? headers.get(name)?.value : undefined;
    headers.set(name, { name, value: cookies ? `${value}; ${cookies}` : value });
  }
  return [...headers.values()];
}
