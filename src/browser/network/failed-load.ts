import type { RenderReport } from '../../core/contracts/render-report.js';
import { isPassingFailure } from '../../core/evidence.js';
import { originOf } from '../../core/url.js';
import type { Exchange } from './traffic.js';

/** A sentence on the data or own script that a page had to do without, if it did not get it at a later try. */
export function failedLoadOf(exchanges: readonly Exchange[], pageUrl: string): string | undefined {
  const [failed] = failedLoads(exchanges, pageUrl);
  return failed && `Its request for ${failed.url} failed (${problemOf(failed)}).`;
}

/** The status and headers of each such request that was answered. */
export function failedAnswersOf(exchanges: readonly Exchange[], pageUrl: string): RenderReport['failedAnswers'] {
  return failedLoads(exchanges, pageUrl).flatMap(({ response }) =>
    response ? { url: response.url(), status: response.status(), headers: response.headers() } : [],
  );
}

function failedLoads(exchanges: readonly Exchange[], pageUrl: string): Exchange[] {
  return exchanges.filter((exchange) => {
    const { role, type, url } = exchange;
    if (role !== 'needed' || !problemOf(exchange)) return false;
    const matters = type === 'fetch' || type === 'xhr' || (type === 'script' && originOf(url) === originOf(pageUrl));
    return matters && !exchanges.some((other) => other.url === url && other.response?.ok() && !problemOf(other));
  });
}

/** An aborted request is one that the page gave up itself. */
function problemOf({ failure, response }: Exchange): string | undefined {
  if (response && isPassingFailure(response.status())) return `status ${response.status()}`;
  return failure === 'net::ERR_ABORTED' ? undefined : failure;
}
