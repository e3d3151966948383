import type { Step } from '../core/contracts/download.js';
import type { Logger } from '../core/contracts/logger.js';
import { failureOf } from '../core/response.js';
import { isWorthRetrying } from '../core/response-status.js';

/** Sends a failed request back through the frontier, and tells the last response how many tries it took. */
export function retryStep(defaults: { maxRetries: number; retryDelay: number; logger: Logger }): Step {
  return async ({ request, lease: { tries } }, next) => {
    const download = await next();
    if (download.kind !== 'response') return download;
    const { response } = download;
    const failedLoad = response.isSuccess ? response.renderReport.failedLoad : undefined;
    const mayPass = isWorthRetrying(response) || response.error?.kind === 'robots' || failedLoad !== undefined;
    if (mayPass && tries.failed < (request.maxRetries ?? defaults.maxRetries)) {
      defaults.logger.debug(
        { url: request.url },
        `${request.url}: ${failedLoad ?? failureOf(response)} It will be tried again.`,
      );
      const delay = request.retryDelay ?? defaults.retryDelay;
      return { kind: 'deferred', delay, tries: { ...tries, failed: tries.failed + 1 } };
    }
    if (failedLoad) {
      const advice = 'Set maxRetries to try such pages again, or name the request in ignoreRequests.';
      defaults.logger.warn({ url: request.url }, `${request.url}: The page may be incomplete. ${failedLoad} ${advice}`);
    }
    const earlier = tries.failed + tries.blocked;
    if (earlier === 0) return download;
    const counts = { attempts: response.attempts + earlier, failedAttempts: response.failedAttempts + earlier };
    return { kind: 'response', response: response.with(counts) };
  };
}
