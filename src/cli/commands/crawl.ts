import { usageError } from '../../core/errors.js';
import { Request } from '../../core/request.js';
import { createLogger } from '../../spider/runtime/logging.js';
import { crawlSettingsOf, type PageFlags } from '../flags/page-flags.js';
import type { LimitFlags } from '../flags/setting-flags.js';
import { flagWords, typedUrl } from '../flags/values.js';
import { checkOutputFlags, crawlToOutputs } from '../output/outputs.js';
import { actionsOf } from '../query/action-flags.js';
import { isSitemapUrl, type Plan, type PlanFlags, planOf } from '../query/plan.js';
import { QuerySpider } from '../query/query-spider.js';
import { listedRequests } from '../query/url-list-flags.js';
import { runAsScheduled } from '../schedule.js';
import { nameOfCrawl, nameOfList, noteNameOfList } from '../state/crawl-names.js';

type CrawlFlags = PlanFlags & PageFlags & LimitFlags;

export async function crawl(urls: string[], flags: CrawlFlags): Promise<number> {
  const plan = planOf(flags);
  checkOutputFlags({}, flags, crawlSettingsOf(flags, actionsOf(flags, plan)));
  return runAsScheduled(flags, () => crawlOnce(urls, flags, plan));
}

async function crawlOnce(urls: string[], flags: CrawlFlags, plan: Plan): Promise<number> {
  const settings = crawlSettingsOf(flags, actionsOf(flags, plan));
  const typed = [...urls, ...(settings.startUrls ?? [])].map((href) => new Request(typedUrl(href)));
  const listed = await listedRequests(flags, createLogger('urls', settings.logLevel ?? 'info'));
  const given = [...typed, ...listed];
  const givenSitemaps = settings.sitemapUrls?.map(typedUrl) ?? [];
  const all = [...given.map(({ url }) => url), ...givenSitemaps];
  if (all.length === 0) throw usageError('There is nothing to crawl. Give a URL, or a list of them with --urls.');
  // `sitemapUrls` has no place for kept cells, so a sitemap that has some is known only by its content.
  const isSitemap = ({ url, meta }: Request): boolean => !meta.rows && isSitemapUrl(url, plan);
  const starts = given.filter((start) => !isSitemap(start));
  const sitemapUrls = [...givenSitemaps, ...given.filter(isSitemap).map(({ url }) => url)];

  const list = flags.urls !== '-' && settings.name === undefined && flags.urls;
  const name = (list && nameOfList(list, all)) || nameOfCrawl(all);
  const spider = new QuerySpider({ name, ...settings, startUrls: [], sitemapUrls }, plan, starts);
  const hooks = { firstSteps: spider.steps, command: { flags: flagWords({ click: flags.click, wait: flags.wait }) } };
  const status = await crawlToOutputs(spider, hooks, flags);
  if (list) noteNameOfList(list, all, name);
  return status;
}
