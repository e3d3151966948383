import pLimit, { type LimitFunction } from 'p-limit';
import { runSteps, type Step, type Visit } from '../core/contracts/download.js';
import type { FetchFile, FileAnswer, FileRequest } from '../core/contracts/files.js';
import type { Frontier, Tries } from '../core/contracts/frontier.js';
import { Request } from '../core/request.js';
import { noAnswer } from '../core/response.js';
import { hostOf } from '../core/url.js';
import { pause } from '../http/transport/deadline.js';
import { getOrAdd } from '../util/maps.js';

function requestFor({ url, page, headers }: FileRequest): Request {
  const { session, meta, maxRetries, retryDelay, lineage } = page?.request ?? {};
  const own = { accept: '*/*', 'accept-encoding': 'identity', ...headers };
  const options = { headers: own, render: false, session, meta, maxRetries, retryDelay };
  const from = { referrer: page?.request.url, referrerPolicy: page?.referrerPolicy?.() };
  return new Request(url, options, { depth: lineage?.depth ?? 0, root: lineage?.root, ...from });
}

/** Sends files down the steps of the download chain. They are not queued: each waits here, within its page's lease. */
export function fileFetcher(steps: readonly Step[], frontier: Frontier, concurrencyPerHost: number): FetchFile {
  const limits = new Map<string, LimitFunction>();

  async function download(file: FileRequest, host: string): Promise<FileAnswer> {
    const request = requestFor(file);
    const { url, headers, render, session } = request;
    const signal = file.page?.signal ?? new AbortController().signal;
    const withSink: Step = (visit, next) => {
      visit.options = { ...visit.options, context: { ...visit.options.context, sink: file.sink } };
      return next();
    };
    const chain = steps.toSpliced(-1, 0, withSink);
    let isTurnDenied = false;
    for (let tries: Tries = { failed: 0, blocked: 0 }; !signal.aborted && !isTurnDenied; ) {
      const visit: Visit = {
        lease: { request, key: url, host, tries },
        key: url,
        request,
        signal,
        options: { headers, render, session, signal, maxRetries: 0 },
        hopGuards: [],
        mayBeSkipped: async () => false,
        count: () => {},
        async takeTurn(): Promise<boolean> {
          isTurnDenied = !(await frontier.takeTurn(host, Number.POSITIVE_INFINITY, signal));
          visit.turnTakenAt = Date.now();
          return !isTurnDenied;
        },
      };
      const answer = await runSteps(chain, visit);
      if (answer.kind !== 'deferred') return answer as FileAnswer;
      tries = answer.tries;
      await pause(answer.delay, signal);
    }
    const reason = signal.aborted ? 'The crawl was stopped.' : `${host} may not be asked any more in this run.`;
    return { kind: 'response', response: noAnswer(url, 'aborted', reason) };
  }

  return (file) => {
    const host = hostOf(file.url);
    const limit = getOrAdd(limits, host, () => pLimit(concurrencyPerHost));
    return limit(download, file, host);
  };
}
