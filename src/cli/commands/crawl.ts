import { BrowserClient } from '../../browser/browser-client.js';
import { usageError } from '../../core/errors.js';
import { Request } from '../../core/request.js';
import { createLogger } from '../../spider/runtime/logging.js';
import { settingShape } from '../../spider/settings.js';
import { type LimitFlags, limitsOf } from '../flags/limit-flags.js';
import { browserOptionsOf, type PageFlags, withHeaders } from '../flags/page-flags.js';
import { parseCrawlSettings } from '../flags/setting-flags.js';
import { nameOfCrawl, typedUrl } from '../flags/urls.js';
import { isFolder } from '../output/formats.js';
import { crawlToOutputs } from '../output/outputs.js';
import { claimStandardOutput, type Print } from '../output/standard-output.js';
import { type ActionFlags, actionsOf, gathers } from '../query/action-flags.js';
import { fieldsOf } from '../query/fields.js';
import { typedQuery } from '../query/queries.js';
import { type Plan, QuerySpider } from '../query/query-spider.js';
import { StartHosts } from '../query/start-hosts.js';
import { listedRequests, type UrlListFlags } from '../query/url-list-flags.js';
import { runAsScheduled } from '../schedule.js';

export interface CrawlFlags extends UrlListFlags, PageFlags, ActionFlags, LimitFlags {
  follow?: string[];
  items?: string;
  field?: string[];
  product?: boolean;
  mainContent?: boolean;
  remove?: string[];
  set?: string[];
}

export async function crawl(urls: string[], flags: CrawlFlags): Promise<number> {
  const print = claimStandardOutput();
  return runAsScheduled(flags, () => crawlOnce(urls, flags, print));
}

async function crawlOnce(urls: string[], flags: CrawlFlags, print: Print): Promise<number> {
  const { settings, options } = parseCrawlSettings(flags.set, settingShape);
  Object.assign(settings, limitsOf(flags), withHeaders(settings.headers, flags));
  const plan = planOf(flags);
  // So that a file which is missing is written again, although its page is unchanged.
  if (isFolder(flags.output) && settings.conditionalRequests) settings.replayItems ??= true;
  const actions = [...actionsOf(flags, plan), ...(options.actions ?? [])];
  const client = new BrowserClient({ ...options, ...browserOptionsOf(flags), actions });

  const typed = [...urls, ...(settings.startUrls ?? [])].map((href) => new Request(typedUrl(href)));
  const starts = [...typed, ...(await listedRequests(flags, createLogger('urls', settings.logLevel ?? 'info')))];
  const sitemapUrls = settings.sitemapUrls?.map(typedUrl) ?? [];
  const all = [...starts.map(({ url }) => url), ...sitemapUrls];
  if (all.length === 0) throw usageError('There is nothing to crawl. Give a URL, or a list of them with --urls.');

  const scope = settings.allowedDomains ? undefined : new StartHosts(all);
  const spiderOptions = { name: nameOfCrawl(all), ...settings, startUrls: [], sitemapUrls, client };
  const spider = new QuerySpider(spiderOptions, plan, starts, scope);
  return crawlToOutputs(spider, { firstSteps: scope && [scope.step] }, flags, print);
}

/** URLs alone ask for a whole site. A list or a query asks for certain pages, so only --follow or --depth leads further. */
function planOf(flags: CrawlFlags): Plan {
  const { follow, items, field, urls, product, remove, mainContent, output, depth, click, wait, scroll, paginate } =
    flags;
  if (isFolder(output) && (product ?? field))
    throw usageError('-o DIR/ holds Markdown, which --product and --field do not give. Name a .jsonl or .csv file.');
  if (mainContent && (product ?? field ?? items))
    throw usageError('--main-content finds the content itself. Leave out --items, --field and --product.');
  if (product && (items ?? field)) throw usageError('--product finds its own fields. Leave out --items and --field.');
  if (remove && (product ?? field))
    throw usageError('--remove shapes Markdown, which --product and --field do not give.');
  const fields = field && fieldsOf(field);
  const twice = flags.keep?.find((column) => fields?.names.includes(column));
  if (twice) throw usageError(`"${twice}" is both a --keep and a --field. Give the field another name.`);
  const isWholeSite = !follow && (depth !== undefined || [items, field, urls].every((flag) => flag === undefined));
  return {
    follow: isWholeSite ? 'every link' : (follow ?? []).map((query) => typedQuery('--follow', query)),
    items: items === undefined ? undefined : typedQuery('--items', items),
    fields,
    ...((click || gathers(flags)) && { actions: { click, wait, scroll, paginate } }),
    product,
    mainContent: (mainContent ?? (isFolder(output) && !items)) || undefined,
    remove: remove?.map((query) => typedQuery('--remove', query)),
  };
}
