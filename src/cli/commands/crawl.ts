import { resolve } from 'node:path';
import { BrowserClient } from '../../browser/browser-client.js';
import { type BrowserClientOptions, browserOptionShape } from '../../browser/options.js';
import { usageError } from '../../core/errors.js';
import { Request } from '../../core/request.js';
import { type FieldDefinition, model } from '../../extract/index.js';
import { createLogger } from '../../spider/runtime/logging.js';
import { readUrls } from '../../spider/seeds/read-urls.js';
import { type SpiderOptions, settingShape } from '../../spider/settings.js';
import { isFolder } from '../formats.js';
import { crawlToOutputs, type OutputFlags } from '../outputs.js';
import { typedQuery, waitActions } from '../queries.js';
import { type Plan, QuerySpider } from '../query-spider.js';
import { runAsScheduled } from '../schedule.js';
import { parseSettings, splitAssignment } from '../setting-flags.js';
import { claimStandardOutput, type Print } from '../standard-output.js';
import { StartHosts } from '../start-hosts.js';
import { nameOfCrawl, typedUrl } from '../urls.js';

export interface CrawlFlags extends OutputFlags {
  urls?: string;
  column?: string;
  follow?: string[];
  items?: string;
  field?: string[];
  product?: boolean;
  mainContent?: boolean;
  remove?: string[];
  wait?: string;
  set?: string[];
}

export async function crawl(urls: string[], flags: CrawlFlags): Promise<number> {
  const print = claimStandardOutput();
  return runAsScheduled(flags, () => crawlOnce(urls, flags, print));
}

async function crawlOnce(urls: string[], flags: CrawlFlags, print: Print): Promise<number> {
  const given = Object.entries(parseSettings(flags.set, { ...browserOptionShape, ...settingShape }));
  const settings: SpiderOptions = Object.fromEntries(given.filter(([name]) => name in settingShape));
  const options: BrowserClientOptions = Object.fromEntries(given.filter(([name]) => !(name in settingShape)));
  const plan = planOf(flags);
  // So that a file which is missing is written again, although its page is unchanged.
  if (isFolder(flags.output) && settings.conditionalRequests) settings.replayItems ??= true;
  const client = new BrowserClient({ ...options, actions: [...waitActions(flags.wait), ...(options.actions ?? [])] });

  const typed = [...urls, ...(settings.startUrls ?? [])].map((href) => new Request(typedUrl(href)));
  const starts = [...typed, ...(await listedRequests(flags, settings))];
  const sitemapUrls = settings.sitemapUrls?.map(typedUrl) ?? [];
  const all = [...starts.map(({ url }) => url), ...sitemapUrls];
  if (all.length === 0) throw usageError('There is nothing to crawl. Give a URL, or a list of them with --urls.');

  const scope = settings.allowedDomains ? undefined : new StartHosts(all);
  const spiderOptions = { name: nameOfCrawl(all), ...settings, startUrls: [], sitemapUrls, client };
  const spider = new QuerySpider(spiderOptions, plan, starts, scope);
  return crawlToOutputs(spider, { firstSteps: scope && [scope.step] }, flags, print);
}

/** URLs alone ask for a whole site. A list or a query asks for certain pages, so only --follow leads further. */
function planOf({ follow, items, field, urls, product, remove, mainContent, output }: CrawlFlags): Plan {
  if (isFolder(output) && (product ?? field))
    throw usageError('-o DIR/ holds Markdown, which --product and --field do not give. Name a .jsonl or .csv file.');
  if (mainContent && (product ?? field ?? items))
    throw usageError('--main-content finds the content itself. Leave out --items, --field and --product.');
  if (product && (items ?? field)) throw usageError('--product finds its own fields. Leave out --items and --field.');
  if (remove && (product ?? field))
    throw usageError('--remove shapes Markdown, which --product and --field do not give.');
  const isWholeSite = [follow, items, field, urls].every((flag) => flag === undefined);
  return {
    follow: isWholeSite ? 'every link' : (follow ?? []).map((query) => typedQuery('--follow', query)),
    items: items === undefined ? undefined : typedQuery('--items', items),
    fields: field && fieldsOf(field),
    product,
    mainContent: (mainContent ?? (isFolder(output) && !items)) || undefined,
    remove: remove?.map((query) => typedQuery('--remove', query)),
  };
}

function fieldsOf(flags: string[]): Plan['fields'] {
  const names: string[] = [];
  const definitions: [string, FieldDefinition][] = [];
  for (const flag of flags) {
    const [written, query] = splitAssignment(flag);
    const name = written.replace(/\[\]$/, '');
    // A bracket means that the "=" belongs to a query such as a[rel=next].
    if (!name || !query || name.includes('[')) {
      throw usageError(`--field "${flag}" needs a name and a query, as in --field 'title=h1::text'.`);
    }
    if (names.includes(name)) throw usageError(`--field "${name}" is given twice.`);
    names.push(name);
    if (query.trim() === '@url') continue;
    definitions.push([name, { query: typedQuery(`--field ${name}`, query), multiple: name !== written }]);
  }
  return { names, model: model(Object.fromEntries(definitions)) };
}

async function listedRequests(
  { urls, column, output, failures }: CrawlFlags,
  settings: SpiderOptions,
): Promise<Request[]> {
  if (urls === undefined) {
    if (column !== undefined) throw usageError('--column needs --urls.');
    return [];
  }
  for (const [flag, path] of Object.entries({ '-o': output, '--failures': failures })) {
    if (path && resolve(path) === resolve(urls)) throw usageError(`${flag} would replace the list that --urls reads.`);
  }
  const logger = createLogger('urls', settings.logLevel ?? 'info');
  const listed = await readUrls(urls, {
    column: /^\d+$/.test(column ?? '') ? Number(column) : column,
    onBadRow: ({ message }) => logger.warn(message),
  });
  // No item holds the other cells, so a change in them must not make a stored page stale.
  return listed.map(({ url }) => new Request(url));
}
