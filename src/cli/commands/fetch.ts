import { BrowserClient } from '../../browser/browser-client.js';
import { type BrowserClientOptions, browserOptionShape } from '../../browser/options.js';
import { screenshot } from '../../core/actions.js';
import { usageError } from '../../core/errors.js';
import { describeDoubt } from '../../core/evidence.js';
import { Request } from '../../core/request.js';
import { failureOf, type HttpResponse } from '../../core/response.js';
import { proofOf } from '../../recrawl/validate/proof.js';
import { createLogger } from '../../spider/runtime/logging.js';
import { INTERRUPTED_STATUS } from '../../terminal/stop-signals.js';
import { counted, withoutControls } from '../../terminal/wording.js';
import { DONE, FAILED } from '../exit-status.js';
import { waitActions } from '../queries.js';
import { complain } from '../report-error.js';
import { parseSettings } from '../setting-flags.js';
import { claimStandardOutput, textLines } from '../standard-output.js';
import { typedUrl } from '../urls.js';

export interface FetchFlags {
  wait?: string;
  screenshot?: string;
  requests?: boolean;
  markdown?: boolean;
  set?: string[];
}

export async function fetchPage(href: string, flags: FetchFlags): Promise<number> {
  const print = claimStandardOutput();
  const url = typedUrl(href);
  const options: BrowserClientOptions = parseSettings(flags.set, browserOptionShape);
  const actions = waitActions(flags.wait);
  const picture = flags.screenshot;
  if (flags.requests && flags.markdown) throw usageError('Choose one of --requests and --markdown.');
  if (picture !== undefined) {
    if (!/\.(png|jpe?g)$/i.test(picture)) throw usageError('--screenshot needs a name that ends in .png or .jpg.');
    actions.push(screenshot({ path: picture, fullPage: true, type: /png$/i.test(picture) ? 'png' : 'jpeg' }));
    // A picture should show the images and fonts.
    options.block ??= [];
  }

  const client = new BrowserClient(options);
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(INTERRUPTED_STATUS));
  const context = { record: flags.requests, logger: createLogger('fetch', 'info') };
  const response = await client.fetch(url, { actions, context }).finally(() => client.close());

  if (response.status > 0)
    await print(flags.requests ? textLines(requestReport(response)) : contentOf(response, flags));
  const lacksPicture = picture !== undefined && !response.rendered;
  if (response.isSuccess && !lacksPicture) return DONE;
  complain(`${url}: ${response.isSuccess ? 'It is not a page, so no picture was taken.' : failureOf(response)}`);
  return FAILED;
}

/** A file or a pipe gets the very bytes, and a terminal no control codes. */
function contentOf(response: HttpResponse, { markdown }: FetchFlags): string | Uint8Array {
  if (!markdown && !process.stdout.isTTY) return response.body;
  return `${withoutControls(markdown ? response.markdown() : response.text).trimEnd()}\n`;
}

function requestReport(response: HttpResponse): string[] {
  const { url, status } = response;
  const plain = { method: 'GET', url, status, type: 'document', role: 'not rendered' };
  const requests = response.renderReport.evidence?.requests ?? [plain];
  const rows = requests.map(({ method, status, type, role, url }) => [method, String(status ?? '-'), type, role, url]);
  const table = aligned([['METHOD', 'STATUS', 'TYPE', 'ON A RE-CRAWL', 'URL'], ...rows]);
  return [...table, '', ...verdict(response)];
}

function verdict(response: HttpResponse): string[] {
  if (!response.isSuccess) return ['A re-crawl cannot skip this page, because it failed.'];
  const proof = proofOf(new Request(response.url), response);
  if (proof.kind === 'none') {
    const reasons = proof.doubts.map((doubt) => `  ${describeDoubt(doubt)}. ${doubt.remedy ?? ''}`.trimEnd());
    return ['A re-crawl cannot skip this page:', ...new Set(reasons)];
  }
  const checks = proof.kind === 'rendered' ? proof.dependencies.length : 1;
  return [`A re-crawl can skip this page, after checking ${counted(checks, 'request')} without a browser.`];
}

function aligned(rows: string[][]): string[] {
  const widths: number[] = [];
  for (const row of rows)
    for (const [i, cell] of row.slice(0, -1).entries()) widths[i] = Math.max(widths[i] ?? 0, cell.length);
  return rows.map((row) => row.map((cell, i) => cell.padEnd(widths[i] ?? 0)).join('  '));
}
