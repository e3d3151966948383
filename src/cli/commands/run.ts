import type { CrawlHooks } from '../../spider/runtime/crawl-hooks.js';
import { fitClient, type PageFlags, withHeaders } from '../flags/page-flags.js';
import { type LimitFlags, limitsOf, withPatterns } from '../flags/setting-flags.js';
import { checkOutputFlags, crawlToOutputs, type OutputFlags } from '../output/outputs.js';
import { loadSpider } from '../project/load-spider.js';
import { runAsScheduled } from '../schedule.js';

export async function run(file: string, flags: OutputFlags & PageFlags & LimitFlags): Promise<number> {
  const limits = limitsOf(flags);
  const prepare = await loadSpider(file, flags.set);
  const first = prepare();
  checkOutputFlags(first.spider, flags, first.overrides);
  let runs = 0;
  return runAsScheduled(flags, () => {
    const { spider, overrides: settings } = runs++ === 0 ? first : prepare();
    const headers = withHeaders(settings.headers ?? spider.headers, flags);
    const overrides = { ...withPatterns(settings, flags), ...limits, ...headers };
    const hooks: CrawlHooks = { overrides, command: { file }, chooseClient: (client) => fitClient(client, flags) };
    return crawlToOutputs(spider, hooks, flags);
  });
}
