import type { FetchOptions } from '../../core/contracts/client.js';
import { FetchError } from '../../core/errors.js';
import { HttpResponse } from '../../core/response.js';
import { MAX_REDIRECTS, MAX_URL_LENGTH, urlProblem } from '../../core/url.js';
import { basicAuthorization, credentialsOf, parseProxy } from '../sessions/identity.js';
import type { Session } from '../sessions/sessions.js';
import type { Connections } from './connections.js';
import type { Deadline } from './deadline.js';
import { hopHeaders } from './hop-headers.js';
import { proxyRefusal } from './network-error.js';

export interface VisitContext {
  connections: Pick<Connections, 'send'>;
  session: Session;
  deadline: Deadline;
  maxBodySize: number;
}

/** One try at a URL, following its redirects hop by hop. */
export async function visit(start: URL, options: FetchOptions, context: VisitContext): Promise<HttpResponse> {
  const { connections, session, deadline, maxBodySize } = context;
  const { userAgent, proxy: proxyUrl } = session.identity();
  const proxy = proxyUrl ? parseProxy(proxyUrl) : undefined;
  const homeOrigin = start.origin;
  let url = start;
  let { body } = options;
  let method = options.method?.toUpperCase() ?? (body === undefined ? 'GET' : 'POST');
  let hasLostBody = false;
  let authorizations: Record<string, string> | undefined;

  for (let redirects = 0; ; redirects++) {
    if (deadline.error) return new HttpResponse({ url: url.href, status: 0, error: deadline.error });
    const credentials = credentialsOf(url);
    if (credentials) authorizations = { ...authorizations, [url.origin]: basicAuthorization(credentials) };
    const hop = { url, homeOrigin, userAgent, authorization: authorizations?.[url.origin], hasLostBody };
    const answer = await connections.send(
      { url, method, headers: hopHeaders(hop, session, options), body, proxy },
      { deadline, maxBodySize, isHead: method === 'HEAD', proxyServer: proxy?.server },
    );
    const { status, statusText, headers, location } = answer;
    for (const cookie of answer.setCookies) session.jar.setFromHeader(cookie, url);
    const error = proxy && status === 407 ? proxyRefusal(proxy.server) : answer.error;
    if (error || location === undefined) {
      return new HttpResponse({ url: url.href, status, statusText, headers, body: answer.body, error });
    }

    try {
      const target = redirectTarget(url, location, redirects);
      const verdict = options.context?.allowsHop?.(target.href);
      if (verdict !== undefined && !(await deadline.race(Promise.resolve(verdict)))) {
        throw new FetchError('refused', `It redirects to ${target.href}, which the crawl may not fetch.`);
      }
      url = target;
    } catch (error) {
      if (!(error instanceof FetchError)) throw error;
      return new HttpResponse({ url: url.href, status, statusText, headers, error });
    }
    if (becomesGet(status, method)) {
      method = 'GET';
      body = undefined;
      hasLostBody = true;
    }
  }
}

function redirectTarget(from: URL, location: string, redirectsSoFar: number): URL {
  if (redirectsSoFar >= MAX_REDIRECTS) {
    throw new FetchError('redirect', `It redirects more than ${MAX_REDIRECTS} times, probably in a loop.`);
  }
  // A header's characters are its bytes. Browsers escape those past ASCII one by one, whatever their encoding.
  const escaped = location.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`);
  const target = URL.parse(escaped, from.href);
  const problem = urlProblem(target?.href ?? escaped.slice(0, MAX_URL_LENGTH));
  if (!target || problem) throw new FetchError('redirect', `Its redirect cannot be followed: ${problem}`);
  if (from.hash && !escaped.includes('#')) target.hash = from.hash;
  return target;
}

function becomesGet(status: number, method: string): boolean {
  return status === 303 ? method !== 'GET' && method !== 'HEAD' : status < 303 && method === 'POST';
}
