import type { Download, Step, Visit } from '../../core/contracts/download.js';
import type { Frontier } from '../../core/contracts/frontier.js';
import type { Logger } from '../../core/contracts/logger.js';
import { FetchError, messageOf } from '../../core/errors.js';
import type { Request } from '../../core/request.js';
import { HttpResponse } from '../../core/response.js';
import { hostOf } from '../../core/url.js';
import { afterRefusal, isInBurst, type Streak } from './refusals.js';
import { type Clock, duration, LONGEST_WAIT_MS, retryAfterOf } from './wait-times.js';

export interface BlockedStepOptions {
  isBlocked(response: HttpResponse, request: Request): boolean | Promise<boolean>;
  maxBlockedRetries: number;
  pace: Frontier['pace'];
  logger: Logger;
  clock?: Clock;
}

/** The error of a request that the crawl gave up on, since its host asked for a longer pause than it waits. */
export class HostClosed extends FetchError {
  constructor(host: string, until: number) {
    super('blocked', closure(host, until));
  }
}

/** The titles and the markup of the pages with which Cloudflare, DDoS-Guard, Imperva, Akamai and the like test a visitor. */
const CHALLENGE_TITLE =
  /<title[^>]*>\s*(Just a moment(\.\.\.|…)|Attention Required! \| Cloudflare|DDoS-Guard|Pardon Our Interruption|Checking your browser[^<]{0,60}|Vercel Security Checkpoint|Access to this page has been denied\.?|Making sure you(&#39;|')re not a bot!|Sucuri WebSite Firewall[^<]{0,40}|Robot Challenge Screen|Client Challenge)\s*<\/title>/i;
const CHALLENGE_MARKUP =
  /window\._cf_chl_opt|\/_Incapsula_Resource\?CWUDNSAI|geo\.captcha-delivery\.com\/captcha|id="sec-if-cpt-container"/;
/** Such pages are small, and say what they are at once. */
const CHALLENGE_BYTES = 4096;

export function isBlockedByDefault(response: HttpResponse): boolean {
  const { headers } = response;
  if (asksForPause(response) || headers['cf-mitigated'] === 'challenge' || headers['x-amzn-waf-action'] !== undefined)
    return true;
  // Not through `body`, which would count as the callback reading it.
  const start = Buffer.from((response.toInit().body ?? '').slice(0, CHALLENGE_BYTES)).toString();
  return CHALLENGE_TITLE.test(start) || CHALLENGE_MARKUP.test(start);
}

function asksForPause({ status, headers }: Pick<HttpResponse, 'status' | 'headers'>): boolean {
  return status === 429 || (status === 503 && headers['retry-after'] !== undefined);
}

/** Fails at once the requests of a host that `blockedStep` has closed. */
export const closedHostStep: Step = ({ lease, request }, next): Promise<Download> => {
  if (lease.hostClosedUntil === undefined) return next();
  const error = new HostClosed(lease.host, lease.hostClosedUntil);
  return Promise.resolve({ kind: 'response', response: new HttpResponse({ url: request.url, status: 0, error }) });
};

/** Pauses a host that turns the crawler away, and sends the request back to wait for it. */
export function blockedStep(options: BlockedStepOptions): Step {
  const { isBlocked, maxBlockedRetries, pace, logger, clock = Date.now } = options;
  const streaks = new Map<string, Streak>();
  /** For a page's host, the host that last refused such a page its data. */
  const dataHosts = new Map<string, string>();

  const noteServed = (host: string, startedAt: number): void => {
    const streak = streaks.get(host);
    if (streak && !isInBurst(streak, startedAt)) streaks.delete(host);
  };

  const onRefusal = async ({ lease }: Visit, response: HttpResponse, startedAt: number): Promise<Download> => {
    const host = answeringHost(response, lease.host);
    const now = clock();
    const before = streaks.get(host);
    const streak = afterRefusal(before, { startedAt, now, retryAfter: retryAfterOf(response.headers, now) });
    streaks.set(host, streak);
    const refusal = `turned the crawler away (status ${response.status})`;

    if (streak.isClosed) {
      await pace(host, { closedUntil: streak.until });
      if (!before?.isClosed) logger.warn(closure(host, streak.until));
      return { kind: 'response', response: response.with({ error: new HostClosed(host, streak.until) }) };
    }
    // The pages of a host that redirects to the refusing one, or loads its data, would reach it too.
    await Promise.all([...new Set([host, lease.host])].map((paused) => pace(paused, { pausedUntil: streak.until })));
    if (streak.count !== before?.count)
      logger.warn(`${host} ${refusal}. Pausing it for ${duration(streak.until - now)}.`);

    const blocked = lease.tries.blocked + 1;
    if (blocked <= maxBlockedRetries) return { kind: 'deferred', delay: 0, tries: { ...lease.tries, blocked } };
    const times = blocked === 1 ? '' : ` ${blocked} times`;
    return failed(response, `The site ${refusal}${times}. Slow the crawl down, or raise "maxBlockedRetries".`);
  };

  /** A page that another site's widget refuses for good is still read, with a warning that it may be incomplete. */
  const onDataRefusal = async (
    visit: Visit,
    page: HttpResponse,
    data: HttpResponse,
    startedAt: number,
  ): Promise<Download> => {
    const host = hostOf(data.url);
    dataHosts.set(visit.lease.host, host);
    const download = await onRefusal(visit, data, startedAt);
    if (download.kind !== 'response') return download;
    const isOwn = host === answeringHost(page, visit.lease.host);
    return { kind: 'response', response: isOwn ? page.with({ error: download.response.error }) : page };
  };

  return async (visit: Visit, next: () => Promise<Download>): Promise<Download> => {
    const enteredAt = clock();
    const download = await next();
    if (download.kind !== 'response' && download.kind !== 'unchanged') return download;
    const { response } = download;
    if (!response || response.status === 0) return download;
    const startedAt = visit.turnTakenAt ?? enteredAt;

    let isRefusal: boolean;
    try {
      isRefusal = download.kind === 'response' && response.status !== 304 && (await isBlocked(response, visit.request));
    } catch (error) {
      const { url } = visit.request;
      const message = `isBlocked() threw: ${messageOf(error)}`;
      visit.count('callbackErrors');
      logger.error({ url, err: error }, `${url}: ${message}`);
      // An error page is what such a method most often trips over, and the host has still asked for a pause.
      if (isBlockedByDefault(response)) await onRefusal(visit, response, startedAt);
      return failed(response, message, { cause: error });
    }
    if (isRefusal) return onRefusal(visit, response, startedAt);
    const refusedData = response.renderReport.failedAnswers?.find(asksForPause);
    if (refusedData) return onDataRefusal(visit, response, new HttpResponse(refusedData), startedAt);
    if (streaks.size === 0) return download;
    const { host } = visit.lease;
    for (const served of [answeringHost(response, host), dataHosts.get(host) ?? host]) noteServed(served, startedAt);
    return download;
  };
}

function answeringHost({ url }: HttpResponse, askedHost: string): string {
  return URL.canParse(url) ? hostOf(url) : askedHost;
}

function failed(response: HttpResponse, message: string, options?: ErrorOptions): Download {
  return { kind: 'response', response: response.with({ error: new FetchError('blocked', message, options) }) };
}

function closure(host: string, until: number): string {
  return (
    `${host} is turning the crawler away and may not be asked before ${new Date(until).toISOString()}. ` +
    `The crawl waits for a host for ${duration(LONGEST_WAIT_MS)} at most, so its requests fail. Run it again later.`
  );
}
