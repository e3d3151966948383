import type { Response } from 'playwright';
import {
  causeOf,
  type Dependency,
  type Doubt,
  type Evidence,
  isPassingFailure,
  validatorsOf,
} from '../../core/evidence.js';
import { digest } from '../../core/fingerprint.js';
import { type HeaderMap, hasConditionalHeaders, mergeHeaders, omitHeaders } from '../../core/headers.js';
import { originOf, withoutFragment } from '../../core/url.js';
import { ignoreFailure } from '../chromium/timeout.js';
import type { PageReport } from '../in-page/types.js';
import type { RequestRules } from '../network/rules.js';
import type { Exchange } from '../network/traffic.js';
import { holdsTheDate } from './dated-url.js';

const IGNORE_IT = 'If it does not matter to your items, add it to ignoreRequests.';
const ALLOW_IT =
  'If it only reads data, add it to readOnlyPosts; if it does not matter to your items, to ignoreRequests.';
const BROWSERS_OWN_HEADER =
  /^(sec-|user-agent$|upgrade-insecure-requests$|accept-encoding$|cookie$|host$|content-length$)/;
const ABORTED = 'net::ERR_ABORTED';
const ACCEPT_BY_TYPE: Record<string, string> = { stylesheet: 'text/css,*/*;q=0.1', image: 'image/*,*/*;q=0.8' };

export interface Recording {
  pageUrl: string;
  exchanges: readonly Exchange[];
  /** Of the page and its frames. */
  reports: readonly PageReport[];
  /** WebSockets that may be a worker's, which no report tells of. */
  workerSockets: readonly string[];
  rules: RequestRules;
  /** The fetch's own extra headers, and whether an origin gets them. */
  visitHeaders(origin: string): HeaderMap;
}

type Verdict = { dependency: Dependency } | { doubt: Doubt } | { role: string };

/** Sorts what a page loaded into what can be checked again, what does not matter, and what cannot be vouched for. */
export async function recordEvidence(recording: Recording): Promise<Evidence> {
  const { exchanges, reports } = recording;
  const verdicts = await Promise.all(exchanges.map((exchange) => judge(exchange, recording)));
  const dependencies = new Map<string, Dependency>();
  const doubts = channelDoubts(recording);
  const requests = exchanges.map(({ first, url, type, response }, index) => {
    const verdict = verdicts[index] as Verdict;
    if ('doubt' in verdict) doubts.push(verdict.doubt);
    if ('dependency' in verdict) dependencies.set(JSON.stringify(verdict.dependency), verdict.dependency);
    const role = 'role' in verdict ? verdict.role : 'doubt' in verdict ? 'cannot be checked' : 'checked';
    return { method: first.method(), url, type, status: response?.status(), role };
  });
  const busy = reports.find((report) => report.busy)?.busy;
  if (busy) doubts.push({ cause: '', problem: `it had not settled when it was read, waiting for ${busy}` });
  return { dependencies: [...dependencies.values()], doubts, requests };
}

function channelDoubts({ reports, workerSockets, rules, pageUrl }: Recording): Doubt[] {
  const channels = reports.flatMap((report) => report.channels);
  return [...channels, ...workerSockets.map((url) => ({ kind: 'WebSocket', url }))]
    .filter(({ url }) => URL.canParse(url))
    .filter(({ url }) => !rules.ignores({ url, method: 'GET', body: '', type: 'other' }, pageUrl))
    .map(({ kind, url }) => ({
      cause: causeOf(kind, url),
      problem: 'what it sends cannot be checked',
      remedy: IGNORE_IT,
    }));
}

async function judge(exchange: Exchange, recording: Recording): Promise<Verdict> {
  const { first, url, type, role, response, failure, endedAt } = exchange;
  const method = first.method();
  const hasFailed = isPassingFailure(response?.status() ?? 0) || (failure !== undefined && failure !== ABORTED);
  const doubt = (problem: string, remedy = IGNORE_IT): Verdict => ({
    doubt: { cause: causeOf(method, url), problem, remedy, hasFailed },
  });
  if (role === 'ignored' || role === 'blocked') return { role };
  if (type === 'ping' || type === 'cspviolationreport' || method === 'OPTIONS') return { role: 'beacon' };
  const isRead = method === 'GET' || method === 'HEAD';
  const body = await exchange.body;
  const isEmpty = response?.status() === 204 || response?.headers()['content-length'] === '0' || body?.length === 0;
  const isListed = !isRead && method === 'POST' && isReadOnlyPost(exchange, recording);
  if (!isRead && !isListed && type !== 'document' && !exchange.isCaptured) {
    const isAccepted = !response || response.ok() || type !== 'fetch';
    if ((isEmpty && response?.ok()) || (isAccepted && isUnread(url, recording))) return { role: 'beacon' };
  }
  if (!isRead && !isListed) {
    return doubt(
      'the page read its answer, and it is not safe to send again',
      isMutation(first.postData()) ? IGNORE_IT : ALLOW_IT,
    );
  }
  if (!response || (failure && !isUsable(exchange, isEmpty))) {
    if (endedAt === undefined && hasAnsweredTwin(exchange, recording)) return { role: 'poll' };
    return doubt(endedAt === undefined ? 'it was still pending' : `it failed (${failure})`);
  }
  const status = response.status();
  if (isPassingFailure(status)) return doubt(`it failed (status ${status})`);
  if (hasConditionalHeaders(first.headers())) return doubt('the page made it conditional itself');
  const isData = type === 'fetch' || type === 'xhr';
  if (isData && holdsTheDate(`${url} ${first.postData() ?? ''}`.trim(), recording.pageUrl, Date.now())) {
    return doubt("it holds the day's date, so another day would ask for something else");
  }
  const dependency = await dependencyOf(exchange, response, body ?? (isEmpty ? Buffer.alloc(0) : undefined), recording);
  const isCheckable = dependency.etag || dependency.lastModified || dependency.hash || status === 404 || status === 410;
  return isCheckable ? { dependency } : doubt('it has no validators, and its body could not be read');
}

/** Pages name these by URL alone, and one endpoint may take both a query that is read and a report that is not. */
function isUnread(url: string, { exchanges, reports }: Recording): boolean {
  const unread = reports.flatMap((report) => report.unread).filter((href) => href === url);
  const sent = exchanges.filter(
    (other) => other.url === url && other.type !== 'ping' && !/^(GET|OPTIONS)$/.test(other.first.method()),
  );
  return unread.length >= sent.length;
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

/** Chromium reports an empty or unread answer as aborted. */
function isUsable({ failure, response }: Exchange, isEmpty: boolean): boolean {
  return failure === ABORTED && (isEmpty || response?.ok() === false || 'etag' in (response?.headers() ?? {}));
}

function hasAnsweredTwin({ url }: Exchange, { exchanges }: Recording): boolean {
  return exchanges.some((other) => other.url === url && other.response && other.endedAt !== undefined);
}

function isReadOnlyPost({ first, url, type }: Exchange, { rules, pageUrl }: Recording): boolean {
  const body = first.postData() ?? '';
  // A body that the browser does not show, such as a file, could not be sent again.
  const isKnown = first.postDataBuffer() !== null || !first.headers()['content-type'];
  return isKnown && !isMutation(body) && rules.isReadOnlyPost({ url, method: 'POST', body, type }, pageUrl);
}

/** Errs towards yes: the keyword where an operation can begin, in JSON, a form or bare GraphQL. */
function isMutation(body: string | null): boolean {
  const text = (body ?? '').replace(/\\[nrt]|%[0-9a-f]{2}|\+/gi, (code) => (/%(7b|28|40)/i.test(code) ? '{' : ' '));
  return /(?<![\w$])mutation(?!\w)[\s,]*\w*[\s,]*[({@#]/.test(text);
}

async function dependencyOf(
  { first, url, type }: Exchange,
  response: Response,
  body: Buffer | undefined,
  recording: Recording,
): Promise<Dependency> {
  const method = first.method();
  // The browser's own cache turned a 304 into the page it had.
  const status = response.status() === 304 ? 200 : response.status();
  const answered = { ...(await confirmedValidators(response)), ...response.headers() };
  const accept = type === 'document' ? undefined : { accept: ACCEPT_BY_TYPE[type] ?? '*/*' };
  const pageOrigin = originOf(recording.pageUrl);
  const origin =
    method === 'POST' || (originOf(url) !== pageOrigin && type !== 'document') ? { origin: pageOrigin } : undefined;
  const pageSet = omitHeaders(first.headers(), (name) => BROWSERS_OWN_HEADER.test(name));
  const isMissing = status === 404 || status === 410;
  return {
    url,
    method,
    headers: mergeHeaders(accept, origin, pageSet, recording.visitHeaders(originOf(url))),
    body: first.postDataBuffer() ?? undefined,
    finalUrl: withoutFragment(response.url()) + (await redirectedFragment(response)),
    status,
    ...(method !== 'POST' && status === 200 && validatorsOf(answered)),
    hash: body && !isMissing ? digest(body) : undefined,
    variesByPage: /referer|\*/i.test(answered.vary ?? '') || undefined,
  };
}
