import type { Download, Refusal, Step, Visit } from '../../core/contracts/download.js';
import type { Logger } from '../../core/contracts/logger.js';
import { FetchError, isUsageError } from '../../core/errors.js';
import { HttpResponse, noAnswer } from '../../core/response.js';
import { hostOf, originOf, redact } from '../../core/url.js';
import { withTimeout } from '../../util/waiting.js';
import type { HostDelays } from './host-delays.js';
import type { RobotsFile } from './robots-file.js';
import { RobotsRules, type Ruling } from './robots-rules.js';
import { type Clock, duration, LONGEST_WAIT_MS } from './wait-times.js';

export { RobotsRules };

/** How long a slow robots.txt may hold more slots than the one that is fetching it. */
const TIMEOUT_MS = 1000;

export interface RobotsStepOptions {
  rules: RobotsRules;
  delays: HostDelays;
  logger: Logger;
  clock?: Clock;
}

/** Holds a request, and each of its redirects, to robots.txt, and paces its host by `Crawl-delay`. */
export function robotsStep({ rules, delays, logger, clock = Date.now }: RobotsStepOptions): Step {
  const announced = new WeakSet<RobotsFile>();

  const refusalOf = (url: string, { file, outage }: Ruling): Refusal | undefined => {
    if (outage) throw outage.error;
    if (!file.allows(url)) {
      const reason = `${redact(url)} is forbidden to "${rules.agent}" by robots.txt. Set obeyRobots: false to fetch it anyway.`;
      return { kind: 'refused', counter: 'requestsDisallowed', reason };
    }
    if (file.crawlDelay <= LONGEST_WAIT_MS) return undefined;
    throw new FetchError(
      'robots',
      `The host's robots.txt asks for a Crawl-delay of ${duration(file.crawlDelay)}, and the limit is ` +
        `${duration(LONGEST_WAIT_MS)}. To crawl it, set obeyRobots: false and a "requestDelay" that the site accepts.`,
    );
  };

  return async (visit: Visit, next: () => Promise<Download>): Promise<Download> => {
    const { request, lease, signal } = visit;
    const { url, session } = request;
    const origin = originOf(url);
    let ruling = rules.known(origin);
    if (!ruling) {
      const since = rules.loadingSince(origin);
      const loading = rules.rulingOf(origin, { session, signal });
      try {
        ruling = await (since === undefined
          ? loading
          : withTimeout(loading, since + TIMEOUT_MS - clock(), () => undefined));
      } catch (error) {
        if (!isUsageError(error)) throw error;
        return { kind: 'response', response: noAnswer(url, 'invalid', error.message, error) };
      }
      if (!ruling) return { kind: 'deferred', delay: clock() - (since as number), tries: lease.tries };
    }
    if (ruling.outage) {
      if (signal.aborted) return { kind: 'deferred', delay: 0, tries: lease.tries };
      // A retry that could only meet the same failure again waits for the next look at the file.
      const delay = Math.max(0, ruling.expiresAt - clock());
      const hasSeenIt = lease.tries.failed >= ruling.outage.count;
      if (hasSeenIt && delay > 0 && delay <= LONGEST_WAIT_MS) return { kind: 'deferred', delay, tries: lease.tries };
    }

    try {
      const refusal = refusalOf(url, ruling);
      if (refusal) return refusal;
    } catch (error) {
      if (!(error instanceof FetchError)) throw error;
      return { kind: 'response', response: new HttpResponse({ url, status: 0, error }) };
    }

    const file = ruling.file as RobotsFile;
    if (file.crawlDelay > 0 && !announced.has(file)) {
      announced.add(file);
      logger.info(`${origin}/robots.txt asks for ${duration(file.crawlDelay)} between requests.`);
    }
    await delays.set(lease.host, 'robots', file.crawlDelay);
    visit.hopGuards.push(async (hop) => {
      const target = await rules.rulingOf(originOf(hop), { session, signal, redirectedFrom: origin });
      const refusal = refusalOf(hop, target);
      if (!refusal) await delays.set(hostOf(hop), 'robots', (target.file as RobotsFile).crawlDelay);
      return refusal;
    });
    return next();
  };
}
