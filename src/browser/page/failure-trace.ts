import type { BrowserContext } from 'playwright';
import { redact } from '../../core/url.js';
import { ignoreFailure, within } from '../chromium/timeout.js';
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

/** Keeps the trace in `folder`, and gives its path. Undefined when the browser could not hand it over. */
export async function saveTrace(context: BrowserContext, url: string, folder: string): Promise<string | undefined> {
  const path = failureFile(url, folder, 'zip');
  const saving = context.tracing.stopChunk({ path }).then(() => path);
  return (await within(saving).catch(ignoreFailure)) ?? undefined;
}

export async function discardTrace(context: BrowserContext): Promise<void> {
  await within(context.tracing.stopChunk()).catch(ignoreFailure);
}
