import type { Step } from '../../core/contracts/download.js';
import type { FetchFile } from '../../core/contracts/files.js';
import type { Frontier } from '../../core/contracts/frontier.js';
import type { IgnoredParams } from '../../core/ignored-params.js';
import { SpiderResponse } from '../../core/spider-response.js';
import { aliasStep } from '../../download/alias-step.js';
import { clientStep } from '../../download/client-step.js';
import { autoThrottleStep } from '../../download/politeness/auto-throttle.js';
import { blockedStep, closedHostStep, isBlockedByDefault } from '../../download/politeness/blocked.js';
import { HostDelays } from '../../download/politeness/host-delays.js';
import { redirectPacingStep } from '../../download/politeness/redirect-pacing.js';
import { robotsStep } from '../../download/politeness/robots.js';
import type { Scope } from '../../download/politeness/scope.js';
import { retryStep } from '../../download/retry-step.js';
import type { RouteAnchors } from '../../download/route-anchors.js';
import type { PageNames } from '../../frontier/page-names.js';
import { CrawlerIdentity, type IdentityNeeds } from './crawler-identity.js';
import { fileFetcher } from './file-fetcher.js';
import type { Memory } from './memory.js';

export interface ChainNeeds extends IdentityNeeds {
  frontier: Frontier;
  memory: Memory;
  names: PageNames;
  anchors: RouteAnchors;
  params: IgnoredParams;
  /** Sees each request that is with the client. */
  inFlightStep: Step;
  scope: Scope;
  isBlocked(response: SpiderResponse): boolean | Promise<boolean>;
}

/** A request's way to the client, outermost step first, and the same way for the files of pipelines. */
export function downloadChain(needs: ChainNeeds): { steps: Step[]; fetchFile: FetchFile } {
  const { settings, client, frontier, logger, memory } = needs;
  const { maxBlockedRetries, autoThrottle } = settings;
  const pace: Frontier['pace'] = (host, change) => frontier.pace(host, change);
  const delays = new HostDelays(pace);
  const identity = new CrawlerIdentity(needs);
  const retries = [closedHostStep, retryStep({ ...settings, logger })];
  const pacing = [
    settings.obeyRobots && robotsStep({ rules: identity.robotsRules(), delays, logger }),
    redirectPacingStep({ frontier, delays, requestDelay: settings.requestDelay }),
  ];
  const refusals = { maxBlockedRetries, pace, logger };
  const sending = [needs.inFlightStep, clientStep(needs.middlewares.around(client, 'page'), logger)];
  const pageSteps = [
    identity.step,
    ...memory.outerSteps,
    aliasStep({
      frontier,
      names: needs.names,
      anchors: needs.anchors,
      keyOf: needs.params.requestKey,
      memory: memory.recrawl?.aliases,
      logger,
    }),
    ...retries,
    needs.scope.step,
    ...pacing,
    autoThrottle && autoThrottleStep({ options: autoThrottle, delays }),
    blockedStep({
      ...refusals,
      isBlocked: (response, request) => needs.isBlocked(new SpiderResponse(response, request)),
    }),
    ...(memory.recrawl?.revalidation ?? []),
    ...sending,
  ];
  // The spider's isBlocked() reads pages, and the time that a file takes says nothing of its host's load.
  const fileRefusals = blockedStep({ ...refusals, isBlocked: isBlockedByDefault });
  const fileSteps = [identity.step, ...retries, ...pacing, fileRefusals, ...sending];
  return {
    steps: pageSteps.filter((step) => typeof step === 'function'),
    fetchFile: fileFetcher(
      fileSteps.filter((step) => typeof step === 'function'),
      frontier,
      settings.concurrencyPerHost ?? settings.concurrency,
    ),
  };
}
