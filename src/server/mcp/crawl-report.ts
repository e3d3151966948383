import type { CrawlFailure, GoneDetails, Request } from '../../index.js';
import { fetchFailure, reasonFor, withoutPassword } from '../operations/call-error.js';
import type { Document } from '../operations/document.js';
import { crawlRequest, parseRequest } from '../operations/requests.js';
import type { Service } from '../operations/service.js';
import { CrawlSpider } from '../operations/spiders.js';
import { digestOf } from '../operations/state.js';

const MOST_DIFF_LINES = 10;
const LONGEST_DIFF_LINE = 300;
const LEAD_IN = 60;
const STATUSES = ['changed', 'new', 'gone', 'failed', 'unchanged'] as const;

export interface CrawlWish {
  url: string;
  include: string[];
  exclude: string[];
  limit: number;
}

interface PageNews {
  status: (typeof STATUSES)[number];
  title: string;
  details?: string[];
}

/** Crawls until the signal aborts, and tells how each page compares with the last time that this crawl was made. */
export async function crawlReport(
  service: Service,
  wish: CrawlWish,
  signal: AbortSignal,
  hungUp: AbortSignal,
): Promise<string> {
  const { url, include, exclude, limit } = wish;
  // Not the limit: a crawl that is made again with a higher one still knows its first pages.
  const name = digestOf([url, include, exclude]);
  const request = parseRequest(crawlRequest, {
    url,
    limit,
    sitemap: 'skip',
    crawlEntireDomain: include.length > 0,
    scrapeOptions: { formats: [{ type: 'changeTracking', modes: ['git-diff'], tag: name }] },
  });
  const versions = service.changes.versionsFor([url], request.scrapeOptions);
  const pages = new Map<string, PageNews>();
  const documents: Document[] = [];
  const failures: CrawlFailure[] = [];
  let isWhole = false;

  class ReportingSpider extends CrawlSpider {
    override onGone({ url: gone }: Request, { items }: GoneDetails): void {
      const [last] = items as Document[];
      if (last) pages.set(withoutPassword(gone), { status: 'gone', title: last.metadata.title });
    }

    /** Here an error page is a failure, and no version of the page. */
    override onError(): void {}
  }

  await service.withCrawlFolder(name, async (stateDir) => {
    const pipelines = [{ processItem: (document: Document) => documents.push(document) && document }];
    const settings = { stateDir, includeUrls: include, excludeUrls: exclude, pipelines };
    const spider = new ReportingSpider(service.browser, request, settings, signal);
    const stats = await spider.crawl({ signal, onFailure: (failure) => failures.push(failure) });
    isWhole = stats.requestsScheduled < limit || stats.requestsDropped === stats.requestsOutOfScope;
    // A caller who has left would never hear of these changes.
    hungUp.throwIfAborted();
    // A page whose data request failed has not changed, though its text has.
    const failed = new Set(failures.map((failure) => withoutPassword(failure.url)));
    const read = documents.filter(({ metadata }) => !failed.has(metadata.sourceURL));
    for (const document of read.map(versions.compare)) {
      pages.set(document.metadata.sourceURL, newsOf(document));
      versions.remember(document);
    }
    for (const [page, { status }] of pages) if (status === 'gone') versions.forget(page);
  });

  const [first] = failures;
  if (pages.size === 0 && first) throw fetchFailure(first);
  if (pages.size === 0) signal.throwIfAborted();
  for (const failure of failures) {
    const page = withoutPassword(failure.url);
    if (!pages.has(page)) pages.set(page, { status: 'failed', title: reasonFor(failure) });
  }
  const shortfall = signal.aborted
    ? 'The time was up before the end. Call again to get further: pages that were read are not rendered again.'
    : !isWhole && `The crawl stopped at its limit of ${limit} pages. Raise "limit" for more.`;
  return [...describe(pages), shortfall].filter(Boolean).join('\n');
}

function newsOf({ metadata: { title }, changeTracking }: Document): PageNews {
  const { changeStatus = 'new', diff } = changeTracking ?? {};
  return { status: changeStatus === 'same' ? 'unchanged' : changeStatus, title, details: diff && shortDiff(diff.text) };
}

/** The first lines that differ. A long one is shown from just before the place where it parts from its other version. */
function shortDiff(patch: string): string[] {
  const lines = patch
    .split('\n')
    .slice(2)
    .filter((line) => /^[-+]\s*\S/.test(line));
  const shown = lines.slice(0, MOST_DIFF_LINES).map((line, _index, others) => {
    if (line.length <= LONGEST_DIFF_LINE) return line;
    const shared = others.filter((other) => other[0] !== line[0]).map((other) => sharedLength(line, other));
    const from = Math.max(1, Math.max(0, ...shared) - LEAD_IN);
    const to = from + LONGEST_DIFF_LINE;
    return `${line[0]}${from > 1 ? '…' : ''}${line.slice(from, to)}${to < line.length ? '…' : ''}`;
  });
  return lines.length > shown.length ? [...shown, `… and ${lines.length - shown.length} more lines`] : shown;
}

/** Of two lines of a diff, past their signs. */
function sharedLength(one: string, other: string): number {
  let index = 1;
  while (index < one.length && one[index] === other[index]) index++;
  return index;
}

/** The news comes first. */
function describe(pages: Map<string, PageNews>): string[] {
  const sorted = [...pages].sort(([one], [other]) => one.localeCompare(other));
  const groups = STATUSES.map((status) => ({ status, group: sorted.filter(([, page]) => page.status === status) }));
  const counts = groups.filter(({ group }) => group.length > 0).map(({ status, group }) => `${group.length} ${status}`);
  const lines = groups
    .flatMap(({ group }) => group)
    .flatMap(([url, { status, title, details = [] }]) => [
      `${status}  ${url}  ${title}`,
      ...details.map((line) => `    ${line}`),
    ]);
  return [`Pages: ${counts.join(', ') || 'none'}.`, ...lines];
}
