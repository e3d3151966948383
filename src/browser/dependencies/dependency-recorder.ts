import { causeOf, type Dependency, type Doubt, type Evidence, isPassingFailure } from '../../core/evidence.js';
import { hasConditionalHeaders } from '../../core/headers.js';
import { routeOf, withoutFragment } from '../../core/url.js';
import type { PageReport } from '../in-page/types.js';
import { hasAction, type Job, onlyWait } from '../job.js';
import { isMutation, isResentWithText, type Sent, sentBy } from '../network/graphql.js';
import { declaresPrefetch } from '../network/prefetch.js';
import type { Body } from '../network/response-bodies.js';
import type { RequestRules } from '../network/rules.js';
import { ABORTED, type Exchange, type Traffic } from '../network/traffic.js';
import { type Reading, reportsOf } from '../settle/settler.js';
import { holdsTheDate } from './dated-url.js';
import { dependencyOf } from './dependency-of.js';

const IGNORE_IT = 'If it does not matter to your items, add it to ignoreRequests.';
const ALLOW_IT =
  'If it only reads data, add it to readOnlyPosts; if it does not matter to your items, to ignoreRequests.';
/** A GIF or PNG of one pixel is smaller. */
const PIXEL_BYTES = 100;

interface Recording {
  job: Job;
  rules: RequestRules;
  exchanges: readonly Exchange[];
  /** Of the page and its frames. */
  reports: readonly PageReport[];
}

type Verdict = { dependency: Dependency; bytes?: Uint8Array } | { doubt: Doubt } | { role: string };

/** Sorts what a page loaded into what can be checked again, what does not matter, and what cannot be verified. */
export async function recordEvidence(traffic: Traffic, reading: Reading): Promise<Evidence> {
  const { job, rules, tab } = traffic.visit;
  for (const { url, body, headers } of job.options.context?.knownReads ?? []) {
    if (body) rules.graphql.trust({ url, body: Buffer.from(body).toString(), contentType: headers['content-type'] });
  }
  const exchanges = [...traffic.exchanges];
  const recording = { job, rules, exchanges, reports: reportsOf(reading) };
  // No report tells of a worker's WebSockets.
  const doubts = channelDoubts(recording, tab.page.workers().length > 0 ? traffic.sockets : []);
  const verdicts = await Promise.all(exchanges.map((exchange) => judge(exchange, recording)));
  const dependencies = new Map<string, Dependency>();
  const bodies = new Map<Dependency, Uint8Array>();
  const requests = exchanges.map(({ first, url, type, response }, index) => {
    const verdict = verdicts[index] as Verdict;
    if ('doubt' in verdict) doubts.push(verdict.doubt);
    if ('dependency' in verdict) {
      const key = JSON.stringify(verdict.dependency);
      const dependency = dependencies.get(key) ?? verdict.dependency;
      dependencies.set(key, dependency);
      if (verdict.bytes) bodies.set(dependency, verdict.bytes);
    }
    const role = 'role' in verdict ? verdict.role : 'doubt' in verdict ? 'cannot be checked' : 'checked';
    return { method: first.method(), url, type, status: response?.status(), role };
  });
  const busy = reading.busy ?? reading.frames.find(({ report }) => report.busy)?.report.busy;
  if (busy) doubts.push({ cause: '', problem: `it had not settled when it was read, waiting for ${busy}` });
  if (hasAction(job.actions, 'download'))
    doubts.push({ cause: '', problem: 'the file that it hands over cannot be checked' });
  return { dependencies: [...dependencies.values()], bodies, doubts, requests };
}

function channelDoubts({ job, rules, reports }: Recording, workerSockets: readonly string[]): Doubt[] {
  const channels = reports.flatMap((report) => report.channels);
  return [...channels, ...workerSockets.map((url) => ({ kind: 'WebSocket', url }))]
    .filter(({ url }) => URL.canParse(url))
    .filter(({ url }) => !rules.ignores({ url, method: 'GET', body: '', type: 'other' }, job.url))
    .map(({ kind, url }) => ({
      cause: causeOf(kind, url),
      problem: 'what it sends cannot be checked',
      remedy: IGNORE_IT,
    }));
}

async function judge(exchange: Exchange, recording: Recording): Promise<Verdict> {
  const { first, url, type, role, response, failure, endedAt } = exchange;
  const method = first.method();
  const hasTimedOut = failure === ABORTED && recording.reports.some((report) => report.timedOut.includes(url));
  const isBroken = hasTimedOut || (failure !== undefined && failure !== ABORTED);
  const hasFailed = isBroken || isPassingFailure(response?.status() ?? 0);
  // A router navigates with the URLs that it prefetches, so to ignore those would hide changes.
  const doubt = (problem: string, remedy = isPrefetch(exchange) ? '' : IGNORE_IT): Verdict => ({
    doubt: { cause: causeOf(method, url), problem, remedy, hasFailed },
  });
  if (role === 'ignored' || role === 'blocked') return { role };
  if (type === 'ping' || type === 'cspviolationreport' || method === 'OPTIONS') return { role: 'beacon' };
  const body = await exchange.body;
  const unused = role === 'page' || exchange.isCaptured ? undefined : unusedRole(exchange, body, recording);
  if (unused) return { role: unused };
  const others = (): Sent[] => recording.exchanges.map((other) => sentBy(other.first));
  if (isResentWithText(sentBy(first), body?.bytes, others)) return { role: 'sent again' };
  const isRead = method === 'GET' || method === 'HEAD';
  const isListed = !isRead && method === 'POST' && isReadOnlyPost(exchange, recording);
  if (!isRead && !isListed && type !== 'document' && !exchange.isCaptured) {
    const isAccepted = !response || response.ok() || type !== 'fetch';
    if ((body?.size === 0 && response?.ok()) || (isAccepted && isUnread(url, recording))) return { role: 'beacon' };
  }
  if (!isRead && !isListed) {
    return doubt(
      'the page read its answer, and it is not safe to send again',
      isMutation(first.postData()) ? IGNORE_IT : ALLOW_IT,
    );
  }
  if (hasTimedOut) return doubt('it failed (the page timed it out)');
  if (!response || isBroken || (failure && type === 'document' && response.ok())) {
    if (endedAt === undefined && hasAnsweredTwin(exchange, recording)) return { role: 'poll' };
    return doubt(endedAt === undefined ? 'it was still pending' : `it failed (${failure})`);
  }
  const status = response.status();
  if (isPassingFailure(status)) return doubt(`it failed (status ${status})`);
  if (hasConditionalHeaders(first.headers())) return doubt('the page made it conditional itself');
  const isData = type === 'fetch' || type === 'xhr';
  if (isData && holdsTheDate(`${url} ${first.postData() ?? ''}`.trim(), recording.job.url, Date.now())) {
    return doubt("it holds the day's date, so another day would ask for something else");
  }
  const dependency = await dependencyOf(exchange, response, body?.hash, recording.job);
  const isCheckable = dependency.etag || dependency.lastModified || dependency.hash || status === 404 || status === 410;
  return isCheckable
    ? { dependency, bytes: body?.bytes }
    : doubt('it has no validators, and its body could not be read');
}

function isPrefetch({ first, type }: Exchange): boolean {
  return type === 'prefetch' || Object.entries(first.headers()).some(declaresPrefetch);
}

/** What a request was, if the page asked for it but never used it. */
function unusedRole(exchange: Exchange, body: Body | undefined, recording: Recording): string | undefined {
  const { url, type, response, failure } = exchange;
  if (isPrefetch(exchange) && !mayHaveUsedPrefetch(exchange, recording)) return 'prefetch';
  if (type === 'image' && url.includes('?') && response?.ok() && body && body.size < PIXEL_BYTES) return 'pixel';
  const isAmong = (list: 'abandoned' | 'timedOut'): boolean =>
    recording.reports.some((report) => report[list].includes(url));
  return failure === ABORTED && !response && isAmong('abandoned') && !isAmong('timedOut') ? 'aborted' : undefined;
}

/** Pages name these by URL alone, and one endpoint may take both a query that is read and a report that is not. */
function isUnread(url: string, { exchanges, reports }: Recording): boolean {
  const unread = reports.flatMap((report) => report.unread).filter((href) => href === url);
  const sent = exchanges.filter(
    (other) => other.url === url && other.type !== 'ping' && !/^(GET|OPTIONS)$/.test(other.first.method()),
  );
  return unread.length >= sent.length;
}

/** A router navigates with the very URLs that it prefetches. Where a frame's router has gone is not known. */
function mayHaveUsedPrefetch({ first }: Exchange, { job, exchanges, reports }: Recording): boolean {
  const loaded = exchanges.find(({ role }) => role === 'page');
  const shown = new URL(reports[0]?.url ?? '');
  const hasMoved =
    withoutFragment(shown.href) !== loaded?.response?.url() || routeOf(shown) !== routeOf(new URL(job.url));
  return !onlyWait(job.actions) || hasMoved || first.frame() !== loaded?.first.frame();
}

function hasAnsweredTwin({ url }: Exchange, { exchanges }: Recording): boolean {
  return exchanges.some((other) => other.url === url && other.response && other.endedAt !== undefined);
}

function isReadOnlyPost({ first, url, type }: Exchange, { job, rules }: Recording): boolean {
  const body = first.postData() ?? '';
  // A body that the browser does not show, such as a file, could not be sent again.
  const isKnown = first.postDataBuffer() !== null || !first.headers()['content-type'];
  if (!isKnown || isMutation(body)) return false;
  const isQuery = type !== 'document' && rules.graphql.isQuery(sentBy(first));
  return isQuery || rules.isReadOnlyPost({ url, method: 'POST', body, type }, job.url);
}
