import type { FetchOptions } from '../../core/contracts/client.js';
import { FetchError } from '../../core/errors.js';
import { refreshOf } from '../../core/refresh.js';
import { HttpResponse } from '../../core/response.js';
import { MAX_REDIRECTS, MAX_URL_LENGTH, originOf, splitLogin, urlProblem, withoutFragment } from '../../core/url.js';
import { basicAuthorization, credentialsOf, parseProxy } from '../sessions/identity.js';
import { bypassesProxy } from '../sessions/proxy-bypass.js';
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

/** One try at a URL, following its redirects and refreshes hop by hop. */
export async function visit(start: URL, options: FetchOptions, context: VisitContext): Promise<HttpResponse> {
  const { connections, session, deadline, maxBodySize } = context;
  const { userAgent, proxy: proxyUrl, bypass } = session.identity(start.protocol);
  const { pageOrigin, cookies, auxiliary } = options.context ?? {};
  const page = cookies && pageOrigin ? new URL(pageOrigin) : undefined;
  const guard = session.guardFor(options);
  const homeOrigin = originOf(start.href);
  let url = start;
  let { body } = options;
  let method = options.method?.toUpperCase() ?? (body === undefined ? 'GET' : 'POST');
  let hasLostBody = false;
  /** The URL that has asked for a password. If it asks again, the password is wrong. */
  let challenger: URL | undefined;
  let authorizations: Record<string, string> | undefined;

  for (let redirects = 0; ; redirects++) {
    const credentials = credentialsOf(url);
    if (credentials) {
      authorizations = { ...authorizations, [url.origin]: basicAuthorization(credentials) };
      url = new URL(splitLogin(url.href).url);
    }
    if (deadline.error) return new HttpResponse({ url: url.href, status: 0, error: deadline.error });
    const refusal = guard?.refusalOfLiteral(url);
    if (refusal) return refused(url, refusal, options);
    const proxy = proxyUrl && !bypassesProxy(url, bypass) ? parseProxy(proxyUrl) : undefined;
    const hop = { url, homeOrigin, userAgent, authorization: authorizations?.[url.origin], page, method, hasLostBody };
    const answer = await connections.send(
      { url, method, headers: hopHeaders(hop, session, options), body, proxy, guard },
      { deadline, maxBodySize, isHead: method === 'HEAD', sink: options.context?.sink, proxyServer: proxy?.server },
    );
    if (answer.error?.kind === 'refused') return refused(url, answer.error, options);
    const { status, statusText, headers } = answer;
    if (cookies !== 'omit') {
      for (const cookie of answer.setCookies) session.jar.setFromHeader(cookie, url, { page, date: headers.date });
    }
    if (status === 401 && challenger !== url && session.credentials?.accept(url.origin, headers['www-authenticate'])) {
      challenger = url;
      continue;
    }
    let { location } = answer;
    const error = proxy && status === 407 ? proxyRefusal(proxy.server) : answer.error;
    if (error || location === undefined) {
      const response = new HttpResponse({ url: url.href, status, statusText, headers, body: answer.body, error });
      // To a check, a page that refreshes is a document of its own, as it was to the browser.
      location = auxiliary ? undefined : refreshOf(response)?.url;
      if (location === undefined) return response;
      // Unlike a redirect, a refresh does not hand on the fragment.
      url = new URL(withoutFragment(url.href));
    }

    try {
      const target = redirectTarget(url, location, redirects);
      const verdict = options.context?.allowsHop?.(target.href, status);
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

function refused(url: URL, error: FetchError, { context }: FetchOptions): HttpResponse {
  context?.networkLimit?.onRefusal(error.message);
  return new HttpResponse({ url: url.href, status: 0, error });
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
  // A status under 300 is a refresh.
  return status === 303 || status < 300 ? method !== 'GET' && method !== 'HEAD' : status < 303 && method === 'POST';
}
