import { mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { BrowserContext } from 'playwright';
import { messageOf } from '../../core/errors.js';
import { digest } from '../../core/fingerprint.js';
import type { HttpResponse } from '../../core/response.js';
import { redact } from '../../core/url.js';
import { ignoreFailure, within } from '../chromium/timeout.js';
import { type Job, NOT_A_PAGE, type Rendered, warn } from '../job.js';
import type { TabVisit } from './tab-visit.js';

const PICTURE_MS = 5000;

const traced = new WeakSet<BrowserContext>();

/** A path in `folder`, with a name made of the URL's harmless characters. */
export function failureFile(url: string, folder: string, extension: string): string {
  const { hostname, pathname } = new URL(url);
  const name = `${hostname}${pathname}`
    .replace(/[^a-z0-9]+/gi, '-')
    .replace(/^-|-$/g, '')
    .slice(0, 80);
  return join(folder, `${name}-${digest(url).slice(0, 8)}.${extension}`);
}

/** Under `screenshotOnFailure`, saves a picture of a failed page and names it in the response. */
export async function withPicture({ job, tab, options }: TabVisit, response: HttpResponse): Promise<HttpResponse> {
  if (!options.screenshotOnFailure || !response.rendered) return response;
  const path = failureFile(job.url, options.screenshotOnFailure, 'png');
  const picture = await within(tab.page.screenshot({ path, timeout: PICTURE_MS }), PICTURE_MS).catch(ignoreFailure);
  if (!picture) return response;
  if (response.error) response.error.message += ` The page as it stood is in ${path}.`;
  return response.with({ screenshotPath: path });
}

/** Under `traceOnFailure`, makes a Playwright trace of a visit and keeps it if the page fails. */
export async function withTrace({ job, slot, options }: TabVisit, visit: () => Promise<Rendered>): Promise<Rendered> {
  const folder = options.traceOnFailure;
  if (folder === undefined) return visit();
  const { context } = slot;
  const { tracing } = context;
  const title = redact(job.url);
  const starting = traced.has(context)
    ? tracing.startChunk({ title })
    : tracing.start({ title, screenshots: true, snapshots: true });
  // The visit itself reports a browser that has died.
  await within(starting).then(() => traced.add(context), ignoreFailure);
  const response = await visit();
  const hasFailed = response !== NOT_A_PAGE && (!response.isSuccess || response.renderReport.failedLoad);
  const offerTrace = response === NOT_A_PAGE ? undefined : job.options.context?.offerTrace;
  const ending = hasFailed || offerTrace ? takeTrace(context) : tracing.stopChunk().then(ignoreFailure);
  const trace = await within(ending).catch(ignoreFailure);
  if (hasFailed) await keepTrace(trace, job, folder);
  else offerTrace?.(() => keepTrace(trace, job, folder));
  return response;
}

async function takeTrace({ tracing }: BrowserContext): Promise<Buffer> {
  const folder = await mkdtemp(join(tmpdir(), 'reprise-trace-'));
  const path = join(folder, 'trace.zip');
  try {
    await tracing.stopChunk({ path });
    return await readFile(path);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** Writes a trace into `folder`, and says where it is. */
async function keepTrace(trace: Buffer | undefined, job: Job, folder: string): Promise<void> {
  if (!trace) return warn(job, 'The browser did not hand over its trace.');
  const path = failureFile(job.url, folder, 'zip');
  try {
    await mkdir(folder, { recursive: true });
    // It holds the cookies and headers that were sent.
    await writeFile(path, trace, { mode: 0o600 });
    warn(job, `See its trace with: npx playwright show-trace ${path}`);
  } catch (error) {
    warn(job, `Its trace could not be saved: ${messageOf(error)}.`);
  }
}
