import type { FetchOptions } from '../core/contracts/client.js';
import type { HttpResponse } from '../core/response.js';
import { isWorthRetrying } from '../core/response-status.js';
import { pause } from './transport/deadline.js';

/** Retries in place, for a client that is used on its own. Once the signal aborts, the last response stands. */
export async function withRetries(options: FetchOptions, attempt: () => Promise<HttpResponse>): Promise<HttpResponse> {
  const { maxRetries = 0, retryDelay = 0, signal } = options;
  let response = await attempt();
  let retries = 0;
  while (retries < maxRetries && isWorthRetrying(response)) {
    await pause(retryDelay, signal);
    if (signal?.aborted) break;
    response = await attempt();
    retries++;
  }
  if (retries === 0) return response;
  return response.with({ attempts: response.attempts + retries, failedAttempts: response.failedAttempts + retries });
}
