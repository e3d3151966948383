import type { Response } from 'playwright';
import { HttpResponse, isHtml } from '../../core/response.js';
import { withoutFragment } from '../../core/url.js';
import { ignoreFailure } from '../chromium/timeout.js';
import { type Job, NOT_A_PAGE, type Rendered } from '../job.js';
import type { Traffic } from '../network/traffic.js';
import type { Tab } from '../pool/tab.js';
import { downloadAnswer } from './download.js';
import { excessError, headOf, readLimits } from './page-response.js';

/** Takes a tab to the job's URL. Gives a result when the answer is no page to render. */
export async function loadDocument(
  { url, maxBodySize }: Job,
  tab: Tab,
  traffic: Traffic,
): Promise<Rendered | undefined> {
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
