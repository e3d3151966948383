import type { Response } from 'playwright';
import { refreshOf } from '../../core/refresh.js';
import { HttpResponse, isHtml } from '../../core/response.js';
import { withoutFragment } from '../../core/url.js';
import { ignoreFailure } from '../chromium/timeout.js';
import { NOT_A_PAGE, type Rendered } from '../job.js';
import type { Traffic } from '../network/traffic.js';
import type { Tab } from '../pool/tab.js';
import type { Reading } from '../settle/settler.js';
import { downloadAnswer } from './download.js';
import { excessError, headOf, readLimits } from './page-response.js';

/** How long the browser gets to follow a refresh that is due. */
const OWN_REFRESH_MS = 2000;

/** Takes a visit's tab to a URL. Gives a result when the answer is no page to render. */
export async function loadDocument(traffic: Traffic, url: string): Promise<Rendered | undefined> {
  const { tab, job } = traffic.visit;
  const { maxBodySize } = job;
  const { page, interceptor } = tab;
  // A URL that differs only by its fragment would load nothing.
  if (url.includes('#') && withoutFragment(page.url()) === withoutFragment(url))
    await page.goto('about:blank', { waitUntil: 'commit' });
  let taking: HttpResponse | Promise<HttpResponse | undefined> | undefined;
  // A link may answer only once, so a file is taken from the browser rather than asked for again.
  interceptor.fileTaker = {
    maxBodySize,
    take: (taken) => (taking = taken),
    download: (paused) => (taking = downloadAnswer(tab, paused, maxBodySize)),
  };
  const failure = await page
    .goto(url, { waitUntil: 'commit', timeout: 0 })
    .then(ignoreFailure, (error: Error) => error);
  interceptor.fileTaker = undefined;
  const file = await taking;
  if (file) return file;
  const answer = traffic.exchanges.findLast(({ role }) => role === 'page')?.response;
  if (failure && !/interrupted by another navigation/.test(failure.message)) {
    tab.needsReplacing = true;
    if (!answer || (answer.status() >= 300 && answer.status() < 400)) throw failure;
  }
  if (answer && (tab.needsReplacing || isFile(answer))) return withoutPage(answer, tab);
  if (Number(answer?.headers()['content-length']) > maxBodySize) throw excessError('body', readLimits(maxBodySize));
  return undefined;
}

/** Reads the page, or the one that it is only there to lead to, by a refresh or a timer. A file comes as it is. */
export async function readPastRefreshes(
  traffic: Traffic,
  read: () => Promise<Reading>,
): Promise<{ reading: Reading } | { instead: Rendered }> {
  const { tab } = traffic.visit;
  const followed = new Set<string>();
  for (;;) {
    const reading = await read();
    const { document } = traffic;
    const { url, html: body } = reading.page;
    const page = document?.response && new HttpResponse({ ...headOf(document.response), url, body, rendered: true });
    const { leadsTo } = reading;
    const isNewLead = leadsTo !== undefined && /^https?:/.test(leadsTo) && !followed.has(leadsTo);
    const refresh = isNewLead ? { url: leadsTo, isImmediate: false } : page && refreshOf(page);
    if (!refresh) return { reading };
    followed.add(refresh.url);
    // Going there while the browser is on its way would ask for the target twice.
    if (refresh.isImmediate) {
      const isNavigation = (request: { isNavigationRequest(): boolean }): boolean => request.isNavigationRequest();
      await tab.page.waitForEvent('request', { predicate: isNavigation, timeout: OWN_REFRESH_MS }).catch(ignoreFailure);
      if (traffic.document !== document) continue;
    }
    const instead = await loadDocument(traffic, refresh.url);
    if (instead) return { instead };
  }
}

export function isFile(answer: Response): boolean {
  const type = answer.headers()['content-type'];
  return Boolean(type) && !isHtml(type);
}

/** A refusal or an error is not asked for twice. */
export async function withoutPage(answer: Response, tab: Tab): Promise<Rendered> {
  const head = headOf(answer);
  if (head.status < 400 && head.status !== 204) return NOT_A_PAGE;
  const body = tab.needsReplacing ? undefined : await answer.body().catch(ignoreFailure);
  return new HttpResponse({ ...head, url: answer.url(), body });
}
