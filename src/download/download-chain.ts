import type { Client } from '../core/contracts/client.js';
import type { Step } from '../core/contracts/download.js';
import type { FetchFile } from '../core/contracts/files.js';
import type { Frontier } from '../core/contracts/frontier.js';
import type { IgnoredParams } from '../core/ignored-params.js';
import { SpiderResponse } from '../core/spider-response.js';
import type { PageNames } from '../frontier/page-names.js';
import { type AliasMemory, aliasStep } from './alias-step.js';
import { clientStep } from './client-step.js';
import { CrawlerIdentity, type IdentityNeeds } from './crawler-identity.js';
import { fileFetcher } from './file-fetcher.js';
import { type AutoThrottleOptions, autoThrottleStep } from './politeness/auto-throttle.js';
import { blockedStep, closedHostStep, isBlockedByDefault } from './politeness/blocked.js';
import { HostDelays } from './politeness/host-delays.js';
import { redirectPacingStep } from './politeness/redirect-pacing.js';
import { robotsStep } from './politeness/robots.js';
import type { Scope } from './politeness/scope.js';
import { PrivateNetwork } from './private-network.js';
import { retryStep } from './retry-step.js';
import type { RouteAnchors } from './route-anchors.js';

/** The steps that later parts of a crawl make. Each is there only if the crawl's settings ask for it. */
export interface GivenSteps {
  /** Finds the spider's methods that a request's actions name. */
  actions: Step;
  /** The command's or a test's own. */
  hooks?: readonly Step[];
  /** `maxRequestsPerSite`, where several processes count together. */
  siteLimit?: Step;
  /** Hands the client what `render: 'auto'` has learnt. */
  notebook?: Step;
  development?: Step;
  /** Notes what a callback asks of its page. */
  readLog?: Step;
  skipSeen?: Step;
  revalidation?: readonly Step[];
}

export interface ChainNeeds extends IdentityNeeds {
  settings: IdentityNeeds['settings'] & {
    concurrency: number;
    concurrencyPerHost?: number;
    requestDelay: number;
    maxRetries: number;
    retryDelay: number;
    maxBlockedRetries: number;
    obeyRobots: boolean;
    autoThrottle: boolean | AutoThrottleOptions;
  };
  given: GivenSteps;
  /** Wraps the client, inside the middlewares, to count the pages and files that are in flight. */
  counting(client: Client): Client;
  frontier: Frontier;
  aliases?: AliasMemory;
  names: PageNames;
  anchors: RouteAnchors;
  params: IgnoredParams;
  scope: Scope;
  isBlocked(response: SpiderResponse): boolean | Promise<boolean>;
}

/** A request's way to the client, outermost step first, and the same way for the files of pipelines. */
export function downloadChain(needs: ChainNeeds): { steps: Step[]; fetchFile: FetchFile } {
  const { settings, client, frontier, logger, given } = needs;
  const { maxBlockedRetries, autoThrottle } = settings;
  const pace: Frontier['pace'] = (host, change) => frontier.pace(host, change);
  const delays = new HostDelays(pace);
  const network = new PrivateNetwork(needs);
  const identity = new CrawlerIdentity(needs, network);
  const retries = [closedHostStep, retryStep({ ...settings, logger })];
  const pacing = [
    settings.obeyRobots && robotsStep({ rules: identity.robotsRules(), delays, logger }),
    redirectPacingStep({ frontier, delays, requestDelay: settings.requestDelay }),
  ];
  const refusals = { maxBlockedRetries, pace, logger };
  const sending = clientStep(needs.middlewares.around(needs.counting(client), 'page'), logger);
  const pageSteps = [
    given.actions,
    ...(given.hooks ?? []),
    given.siteLimit,
    network.step,
    identity.step,
    // These come before politeness, as some answer without the network.
    given.notebook,
    given.development,
    given.readLog,
    given.skipSeen,
    aliasStep({
      frontier,
      names: needs.names,
      anchors: needs.anchors,
      keyOf: needs.params.requestKey,
      memory: needs.aliases,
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
    ...(given.revalidation ?? []),
    sending,
  ];
  // The spider's isBlocked() reads pages, and the time that a file takes says nothing of its host's load.
  const fileRefusals = blockedStep({ ...refusals, isBlocked: isBlockedByDefault });
  const fileSteps = [network.step, identity.step, ...retries, ...pacing, fileRefusals, sending];
  return {
    steps: pageSteps.filter((step) => typeof step === 'function'),
    fetchFile: fileFetcher(
      fileSteps.filter((step) => typeof step === 'function'),
      frontier,
      settings.concurrencyPerHost ?? settings.concurrency,
    ),
  };
}
