import { type LimitFlags, limitsOf } from '../limit-flags.js';
import { loadSpider } from '../load-spider.js';
import { crawlToOutputs, type OutputFlags } from '../outputs.js';
import { fitClient, type PageFlags, withHeaders } from '../page-flags.js';
import { runAsScheduled } from '../schedule.js';
import { claimStandardOutput } from '../standard-output.js';

export interface RunFlags extends OutputFlags, PageFlags, LimitFlags {
  set?: string[];
}

export async function run(file: string, flags: RunFlags): Promise<number> {
  const print = claimStandardOutput();
  const limits = limitsOf(flags);
  const prepare = await loadSpider(file, flags.set);
  return runAsScheduled(flags, () => {
    const { spider, overrides: settings } = prepare();
    const overrides = { ...settings, ...limits, ...withHeaders(settings.headers ?? spider.headers, flags) };
    return crawlToOutputs(spider, { overrides, chooseClient: (client) => fitClient(client, flags) }, flags, print);
  });
}
