import type { Step } from '../../core/contracts/download.js';
import type { Frontier } from '../../core/contracts/frontier.js';
import { fingerprint } from '../../core/fingerprint.js';
import { SpiderResponse } from '../../core/spider-response.js';
import type { PageNames } from '../../frontier/page-names.js';
import { aliasStep } from '../../middleware/alias-step.js';
import { clientStep } from '../../middleware/client-step.js';
import { autoThrottleStep } from '../../middleware/politeness/auto-throttle.js';
import { blockedStep, closedHostStep } from '../../middleware/politeness/blocked.js';
import { HostDelays } from '../../middleware/politeness/host-delays.js';
import { redirectPacingStep } from '../../middleware/politeness/redirect-pacing.js';
import { robotsStep } from '../../middleware/politeness/robots.js';
import { retryStep } from '../../middleware/retry-step.js';
import { CrawlerIdentity, type IdentityNeeds } from './crawler-identity.js';
import type { Memory } from './memory.js';

export interface ChainNeeds extends IdentityNeeds {
  frontier: Frontier;
  memory: Memory;
  names: PageNames;
  /** Sees each request that is with the client. */
  inFlightStep: Step;
  isInScope(url: string): boolean;
  isBlocked(response: SpiderResponse): boolean | Promise<boolean>;
}

/** A request's way to the client, outermost step first. */
export function downloadChain(needs: ChainNeeds): Step[] {
  const { settings, client, frontier, logger, memory } = needs;
  const { maxBlockedRetries, autoThrottle } = settings;
  const pace: Frontier['pace'] = (host, change) => frontier.pace(host, change);
  const delays = new HostDelays(pace);
  const identity = new CrawlerIdentity(needs);
  const steps = [
    identity.step,
    ...memory.outerSteps,
    aliasStep({ frontier, names: needs.names, keyOf: fingerprint, memory: memory.recrawl?.aliases, logger }),
    closedHostStep,
    retryStep({ ...settings, logger }),
    settings.allowedDomains && scopeStep(needs.isInScope),
    settings.obeyRobots && robotsStep({ rules: identity.robotsRules(), delays, logger }),
    redirectPacingStep({ frontier, delays, requestDelay: settings.requestDelay }),
    autoThrottle && autoThrottleStep({ options: autoThrottle, delays }),
    blockedStep({
      isBlocked: (response, request) => needs.isBlocked(new SpiderResponse(response, request)),
      maxBlockedRetries,
      pace,
      logger,
    }),
    memory.recrawl?.revalidation,
    needs.inFlightStep,
    clientStep(needs.middlewares.around(client, 'page'), logger),
  ];
  return steps.filter((step) => typeof step === 'function');
}

function scopeStep(isInScope: (url: string) => boolean): Step {
  return (visit, next) => {
    const { url } = visit.request;
    visit.hopGuards.push((hop) => {
      if (isInScope(hop) || new URL(hop).hostname === new URL(url).hostname) return undefined;
      const reason = `${url} redirects to ${hop}, which is outside allowedDomains.`;
      return { kind: 'refused', counter: 'requestsDropped', reason };
    });
    return next();
  };
}
