import type { BrowserContext, Response } from 'playwright';
import { type Dependency, type Validators, validatorsOf } from '../../core/evidence.js';
import { type HeaderMap, mergeHeaders, omitHeaders } from '../../core/headers.js';
import { originOf, withoutFragment } from '../../core/url.js';
import { isCrossSite } from '../../http/sessions/cookie.js';
import { ignoreFailure, within } from '../chromium/timeout.js';
import { type Job, visitHeadersOf } from '../job.js';
import type { Exchange } from '../network/traffic.js';
import { RAW_HEADERS_MS } from '../page/page-response.js';

const BROWSERS_OWN_HEADER =
  /^(sec-|user-agent$|upgrade-insecure-requests$|accept-encoding$|cookie$|host$|content-length$)/;
const MOST_HASTY_COPIES = 10_000;
const ACCEPT_BY_TYPE: Record<string, string> = { stylesheet: 'text/css,*/*;q=0.1', image: 'image/*,*/*;q=0.8' };

/** The request that would ask for a response again, and what its answer is compared with. */
export async function dependencyOf(
  exchange: Exchange,
  response: Response,
  hash: string | undefined,
  job: Job,
): Promise<Dependency> {
  const { first, url, type } = exchange;
  const method = first.method();
  // The browser's own cache turned a 304 into the page it had.
  const status = response.status() === 304 ? 200 : response.status();
  const answered = { ...(await confirmedValidators(response)), ...response.headers() };
  const accept = type === 'document' ? undefined : { accept: ACCEPT_BY_TYPE[type] ?? '*/*' };
  const pageOrigin = originOf(job.url);
  const origin =
    method === 'POST' || (originOf(url) !== pageOrigin && type !== 'document') ? { origin: pageOrigin } : undefined;
  const pageSet = omitHeaders(first.headers(), (name) => BROWSERS_OWN_HEADER.test(name));
  const isMissing = status === 404 || status === 410;
  return {
    url,
    method,
    headers: mergeHeaders(accept, origin, pageSet, visitHeadersOf(job, originOf(url))),
    body: first.postDataBuffer() ?? undefined,
    cookies: await cookiesOf(exchange, response, job.url),
    finalUrl: withoutFragment(response.url()) + (await redirectedFragment(response)),
    status,
    ...(method !== 'POST' && status === 200 && validatorsOfCopy(response, answered)),
    hash: isMissing ? undefined : hash,
    variesByPage: /referer|\*/i.test(answered.vary ?? '') || undefined,
    isCode: type === 'script' || type === 'stylesheet' || undefined,
  };
}

/** Without cookies a server may give another answer, so a check has to send what the page sent. */
async function cookiesOf(
  { first, url, type, role }: Exchange,
  response: Response,
  pageUrl: string,
): Promise<Dependency['cookies']> {
  const page = first.frame().page();
  if (role === 'page' || originOf(url) === originOf(page.url())) return undefined;
  // A check knows only the URL that was asked for, which a redirect may have left for another site.
  const included = isCrossSite(new URL(page.url()), new URL(pageUrl)) ? undefined : 'include';
  if (type !== 'fetch' && type !== 'xhr') return included;
  const sent = await within(first.allHeaders(), RAW_HEADERS_MS).catch(ignoreFailure);
  if (!sent || sent.cookie) return included;
  // A page cannot read such an answer to a request with credentials.
  const { 'access-control-allow-origin': reader, 'access-control-allow-credentials': credentials } = response.headers();
  if (reader && credentials !== 'true') return 'omit';
  // The request had no cookies. If the context holds some for its URL, the page must have left them out.
  const held = await within(page.context().cookies(url)).catch(ignoreFailure);
  return held?.length ? 'omit' : included;
}

/** By context, the copies that its cache took within the second that their Last-Modified names. */
const hastyCopies = new WeakMap<BrowserContext, Set<string>>();

/** A 304 gives a cached copy a later Date, but does not show that the file stayed the same in that second. */
function validatorsOfCopy(response: Response, headers: HeaderMap): Validators {
  const { 'last-modified': lastModified } = headers;
  if (!lastModified) return validatorsOf(headers);
  const context = response.frame().page().context();
  const copy = `${response.url()} ${lastModified}`;
  const validators = validatorsOf(hastyCopies.get(context)?.has(copy) ? { ...headers, date: lastModified } : headers);
  const known = hastyCopies.get(context) ?? new Set<string>();
  if (!validators.lastModified && known.size < MOST_HASTY_COPIES) hastyCopies.set(context, known.add(copy));
  return validators;
}

/** A 304 need not repeat the validators that it confirms, but the browser's cache sent them. */
async function confirmedValidators(response: Response): Promise<HeaderMap | undefined> {
  const { etag, 'last-modified': lastModified } = response.headers();
  if (response.status() !== 304 || etag || lastModified) return undefined;
  const sent = await response.request().allHeaders().catch(ignoreFailure);
  return { etag: sent?.['if-none-match'] ?? '', 'last-modified': sent?.['if-modified-since'] ?? '' };
}

/** A redirect can pick a single-page app's route, which the browser leaves out of a response's URL. */
async function redirectedFragment(response: Response): Promise<string> {
  for (let hop = response.request().redirectedFrom(); hop; hop = hop.redirectedFrom()) {
    const location = (await hop.response().catch(ignoreFailure))?.headers().location;
    if (location?.includes('#')) return URL.parse(location, hop.url())?.hash ?? '';
  }
  return '';
}
