import { mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { BrowserContext } from 'playwright';
import { messageOf } from '../../core/errors.js';
import { redact } from '../../core/url.js';
import { ignoreFailure, within } from '../chromium/timeout.js';
import { type Job, warn } from '../job.js';
import { failureFile } from './failure-picture.js';

const traced = new WeakSet<BrowserContext>();

/** Starts a Playwright trace of one visit. The context serves no other meanwhile. */
export async function startTrace(context: BrowserContext, url: string): Promise<void> {
  const { tracing } = context;
  const title = redact(url);
  await (traced.has(context)
    ? tracing.startChunk({ title })
    : tracing.start({ title, screenshots: true, snapshots: true }));
  traced.add(context);
}

/** Ends the trace, and gives its bytes. Undefined when the browser could not hand it over. */
export async function takeTrace(context: BrowserContext): Promise<Buffer | undefined> {
  const take = async (): Promise<Buffer> => {
    const folder = await mkdtemp(join(tmpdir(), 'reprise-trace-'));
    const path = join(folder, 'trace.zip');
    try {
      await context.tracing.stopChunk({ path });
      return await readFile(path);
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  };
  return (await within(take()).catch(ignoreFailure)) ?? undefined;
}

/** Writes a trace into `folder`, and says where it is. */
export async function keepTrace(trace: Buffer | undefined, job: Job, folder: string): Promise<void> {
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

export async function discardTrace(context: BrowserContext): Promise<void> {
  await within(context.tracing.stopChunk()).catch(ignoreFailure);
}
