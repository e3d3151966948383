import type { PageError, RenderReport } from '../../core/contracts/render-report.js';
import { isPassingFailure } from '../../core/evidence.js';
import { isHtml } from '../../core/response.js';
import { originOf } from '../../core/url.js';
import { ABORTED, type Exchange } from '../network/traffic.js';

/** A page can throw in a loop, and put anything into a message. */
const MOST_LISTED = 50;
const LONGEST_TEXT = 2000;

/** What went wrong inside the page of one visit. */
export class PageErrors {
  readonly #exceptions = new Map<string, PageError>();

  readonly noteException = ({ name, message, stack }: Error): void => {
    if (this.#exceptions.size >= MOST_LISTED) return;
    const text = [name, message].filter(Boolean).join(': ').slice(0, LONGEST_TEXT) || 'An empty value was thrown.';
    if (!this.#exceptions.has(text))
      this.#exceptions.set(text, { kind: 'exception', message: text, stack: stack?.slice(0, LONGEST_TEXT) });
  };

  /** Scripts come first, as one that is missing is often why another threw. */
  report(exchanges: readonly Exchange[]): { pageErrors: PageError[] } & Pick<RenderReport, 'failedRequests'> {
    const failed = (...types: string[]): Exchange[] =>
      exchanges
        .filter((exchange) => exchange.role === 'needed' && types.includes(exchange.type) && problemOf(exchange))
        .slice(0, MOST_LISTED);
    const scripts = failed('script').map((exchange): PageError => {
      const { url } = exchange;
      return { kind: 'script', message: `The script ${url} did not load (${problemOf(exchange)}).`, url };
    });
    const requests = failed('fetch', 'xhr', 'document').map(
      (exchange) => `${exchange.first.method()} ${exchange.url} failed (${problemOf(exchange)}).`,
    );
    return { pageErrors: [...scripts, ...this.#exceptions.values()], failedRequests: [...new Set(requests)] };
  }
}

/** The data and own scripts that failed for a reason that may pass, and that the page did not get at a later try. */
export function failedLoadsOf(
  exchanges: readonly Exchange[],
  pageUrl: string,
): Pick<RenderReport, 'failedLoad' | 'failedAnswers'> {
  const passingProblemOf = (exchange: Exchange): string | undefined => problemOf(exchange, isPassingFailure);
  const failed = exchanges.filter((exchange) => {
    const { role, type, url } = exchange;
    if (role !== 'needed' || !passingProblemOf(exchange)) return false;
    const matters = type === 'fetch' || type === 'xhr' || (type === 'script' && originOf(url) === originOf(pageUrl));
    return matters && !exchanges.some((other) => other.url === url && other.response?.ok() && !passingProblemOf(other));
  });
  return {
    failedLoad: failed[0] && `Its request for ${failed[0].url} failed (${passingProblemOf(failed[0])}).`,
    failedAnswers: failed.flatMap(({ response }) =>
      response ? { url: response.url(), status: response.status(), headers: response.headers() } : [],
    ),
  };
}

/** These are no failures, but a crawl compares them with what the same requests got before. */
export function dataAnswersOf(exchanges: readonly Exchange[]): RenderReport['dataAnswers'] {
  return exchanges.flatMap(({ role, type, url, response }): NonNullable<RenderReport['dataAnswers']> => {
    if (role !== 'needed' || (type !== 'fetch' && type !== 'xhr') || !response) return [];
    if (response.status() === 404 || response.status() === 410) return [{ url, kind: 'missing' }];
    return response.ok() ? [{ url, kind: isHtml(response.headers()['content-type']) ? 'html' : 'data' }] : [];
  });
}

/** An aborted request is one that the page gave up itself. */
function problemOf({ response, failure }: Exchange, isFailure = (status: number) => status >= 400): string | undefined {
  if (response && isFailure(response.status())) return `status ${response.status()}`;
  return failure === ABORTED ? undefined : failure;
}
