import { SetupError } from '../../core/errors.js';
import { CallError } from '../../server/operations/call-error.js';
import { mapSite } from '../../server/operations/map.js';
import { settingShape } from '../../spider/settings.js';
import { INTERRUPTED_STATUS, watchStopSignals } from '../../terminal/stop-signals.js';
import { clientOf, type PageFlags, withHeaders } from '../flags/page-flags.js';
import { limitsOf, parseCrawlSettings } from '../flags/setting-flags.js';
import { typedUrl } from '../flags/values.js';
import { DONE } from '../output/exit-status.js';
import { print, textLines } from '../output/standard-output.js';

export interface MapFlags extends PageFlags {
  search?: string;
  maxPages?: string;
}

export async function map(url: string, flags: MapFlags): Promise<number> {
  const { settings, options } = parseCrawlSettings(flags.set, settingShape);
  const limits = limitsOf(flags);
  const client = clientOf(options, options.actions ?? [], flags);
  const request = {
    url: typedUrl(url),
    search: flags.search ?? '',
    limit: limits.maxRequests ?? Number.POSITIVE_INFINITY,
    sitemap: 'include' as const,
    includeSubdomains: false,
    ignoreQueryParameters: false,
  };
  const spiderOptions = { maxRetries: 2, ...settings, ...limits, ...withHeaders(settings.headers, flags), client };
  const signals = watchStopSignals();
  try {
    const { links, isFinished } = await mapSite(request, spiderOptions, signals.drain);
    await print(textLines(links.map((link) => link.url)));
    return isFinished ? DONE : INTERRUPTED_STATUS;
  } catch (error) {
    throw error instanceof CallError ? new SetupError(error.message) : error;
  } finally {
    await signals.release();
  }
}
