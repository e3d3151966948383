import type { Step } from '../core/contracts/download.js';
import type { Logger } from '../core/contracts/logger.js';
import type { Store } from '../core/contracts/store.js';
import { FetchError } from '../core/errors.js';
import { faithfulCopy } from '../core/portable.js';
import { HttpResponse, type HttpResponseInit } from '../core/response.js';
import { stableDigest } from '../core/stable-digest.js';
import { DEVELOPMENT } from '../storage/spaces.js';

export type StoredResponse = Omit<HttpResponseInit, 'frames' | 'captured' | 'error' | 'evidence' | 'observer'> & {
  frames: StoredResponse[];
  captured: StoredResponse[];
  /** Of a captured response that could not be read. */
  failure?: Pick<FetchError, 'kind' | 'message'>;
};

export interface CachedPage {
  requestShape: string;
  clientShape?: string;
  response: StoredResponse;
}

export function responseData(response: HttpResponse): StoredResponse {
  const { error, evidence: _evidence, observer: _observer, ...init } = response.toInit();
  const failure = error && { kind: error.kind, message: error.message };
  return { ...init, failure, frames: response.frames.map(responseData), captured: response.captured.map(responseData) };
}

export function responseFromData(data: StoredResponse): HttpResponse {
  const parts = { frames: data.frames.map(responseFromData), captured: data.captured.map(responseFromData) };
  return new HttpResponse({
    ...data,
    ...parts,
    error: data.failure && new FetchError(data.failure.kind, data.failure.message),
  });
}

/** Replays stored responses. A new wait or action, which would change what is read, fetches the page again. */
export function developmentStep(options: { store: Store; clientShape?: string; logger: Logger }): Step {
  const { store, clientShape, logger } = options;
  return async (visit, next) => {
    const { url, render, headers } = visit.request;
    const requestShape = stableDigest([visit.options.actions, render, headers]);
    const cached = await store.get<CachedPage>(DEVELOPMENT, visit.key);
    const isSameClient = !cached?.clientShape || !clientShape || cached.clientShape === clientShape;
    if (cached?.requestShape === requestShape && isSameClient) {
      visit.count('requestsMade');
      visit.count(`statusCounts.${cached.response.status}`);
      if (cached.response.settled === false) visit.count('pagesUnsettled');
      return { kind: 'response', response: responseFromData(cached.response) };
    }

    // Whether a plain page would do depends on the callback, which is about to change.
    visit.options = { ...visit.options, context: { ...visit.options.context, reader: undefined } };
    const download = await next();
    if (download.kind !== 'response' || !download.response.isSuccess || download.response.renderReport.failedLoad)
      return download;
    const response = responseData(download.response);
    const results = download.response.results.map((result) => faithfulCopy(result));
    if (results.includes(undefined)) {
      logger.warn({ url }, `${url}: an action's result is not plain data, so it will be undefined when replayed.`);
    }
    response.results = results.map((result) => result?.copy);
    const value: CachedPage = { requestShape, clientShape, response };
    await store.write([{ space: DEVELOPMENT, key: visit.key, value }]);
    return download;
  };
}
