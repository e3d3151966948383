import { SetupError } from '../../core/errors.js';
import { CallError } from '../../server/operations/call-error.js';
import { mapSite } from '../../server/operations/map.js';
import { INTERRUPTED_STATUS, watchStopSignals } from '../../terminal/stop-signals.js';
import { crawlSettingsOf, type PageFlags } from '../flags/page-flags.js';
import { limitsOf } from '../flags/setting-flags.js';
import { typedUrl } from '../flags/values.js';
import { DONE } from '../output/exit-status.js';
import { print, textLines } from '../output/standard-output.js';

export interface MapFlags extends PageFlags {
  search?: string;
  maxPages?: string;
}

export async function map(url: string, flags: MapFlags): Promise<number> {
  const settings = crawlSettingsOf(flags);
  const request = {
    url: typedUrl(url),
    search: flags.search ?? '',
    limit: limitsOf(flags).maxRequests ?? Number.POSITIVE_INFINITY,
    sitemap: 'include' as const,
    includeSubdomains: false,
    ignoreQueryParameters: false,
  };
  const signals = watchStopSignals();
  try {
    const { links, isFinished } = await mapSite(request, settings, signals.drain);
    await print(textLines(links.map((link) => link.url)));
    return isFinished ? DONE : INTERRUPTED_STATUS;
  } catch (error) {
    throw error instanceof CallError ? new SetupError(error.message) : error;
  } finally {
    await signals.release();
  }
}
