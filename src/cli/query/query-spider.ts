import { BUILT_IN } from '../../core/built-in.js';
import type { Step } from '../../core/contracts/download.js';
import { isRequest, type Request } from '../../core/request.js';
import { isHtml } from '../../core/response.js';
import type { SpiderResponse } from '../../core/spider-response.js';
import type { SpiderOptions } from '../../spider/settings.js';
import { Spider } from '../../spider/spider.js';
import { clicksOn } from './action-flags.js';
import { CanonicalPages } from './canonical-pages.js';
import { markdownItems, type NoteMatch, pageItems } from './page-items.js';
import { fragmentRoutesOf, pageLinks } from './page-links.js';
import { followsLinks, isSitemapResponse, type Plan } from './plan.js';
import { startPagesStep } from './start-pages.js';
import { StartSites } from './start-sites.js';
import { UnmatchedPatterns } from './unmatched-patterns.js';
import { UnmatchedQueries } from './unmatched-queries.js';
import type { KeptCells } from './url-list-flags.js';

/** The spider behind `reprise crawl`. */
export class QuerySpider extends Spider {
  static override readonly [BUILT_IN]: boolean = true;
  /** They go first in the download chain. */
  readonly steps: readonly Step[];
  readonly #plan: Plan;
  readonly #starts: readonly Request[];
  readonly #sites: StartSites | undefined;
  readonly #canonical: CanonicalPages;
  readonly #patterns: UnmatchedPatterns;
  readonly #unmatched = new UnmatchedQueries();

  constructor(options: SpiderOptions, plan: Plan, starts: readonly Request[]) {
    super(options);
    this.#plan = plan;
    this.#starts = starts;
    this.#sites = options.allowedDomains ? undefined : new StartSites(starts, options.sitemapUrls ?? []);
    this.#canonical = new CanonicalPages(plan, this.client, this.#sites);
    this.#patterns = new UnmatchedPatterns(options.includeUrls ?? []);
    const steps = [this.#sites?.step, this.#patterns.step, this.#canonical.step, startPagesStep()];
    this.steps = steps.filter((step) => step !== undefined);
  }

  override startRequests(): readonly Request[] {
    return this.#starts;
  }

  override async *parse(response: SpiderResponse<KeptCells>): AsyncIterable<unknown> {
    const { rows = [{}] } = response.meta;
    for await (const output of await this.#read(response)) {
      if (isRequest(output)) yield output;
      // The kept cells come first, and win over a field of the same name.
      else yield* rows.map((cells) => ({ ...cells, ...output, ...cells }));
    }
  }

  /** Reads a sitemap that came as a start URL without being named like one, and those that it lists. */
  async *parseSitemap(response: SpiderResponse): AsyncGenerator<Request> {
    const { readSitemap } = await import('../../spider/seeds/sitemap.js');
    const { url, meta } = response;
    const entries = readSitemap(response, (message) => this.logger.warn({ url }, message));
    let entry = await entries.next();
    for (; !entry.done; entry = await entries.next()) {
      const { kind, url: listed } = entry.value;
      const link = this.#sites ? this.#sites.within(listed, response) : listed;
      if (link) yield response.follow(link, { meta, callback: kind === 'page' ? 'parse' : 'parseSitemap' });
    }
    // As a failure, it keeps the pages that its lost part listed.
    if (!entry.value) throw new Error('The sitemap could not be read whole.');
  }

  override onClose(): void {
    this.#patterns.report(this.logger);
    // A query may well have matched on the pages that were skipped.
    const { notModifiedCount, changes } = this.stats;
    if (notModifiedCount > 0) return;
    // A re-crawl has the last run's cookies, so a banner that was closed then is not shown again.
    const isRecrawl = changes.changed + changes.unchanged > 0;
    this.#unmatched.report(this.logger, (flag) => isRecrawl && flag.startsWith('--click'));
  }

  override codeShape(): unknown[] {
    return [this.#plan, followsLinks(this.#plan) && [...(this.#sites?.rowsByFolder ?? [])]];
  }

  async #read(response: SpiderResponse): Promise<Iterable<object> | AsyncIterable<object>> {
    const plan = this.#plan;
    const type = response.headers['content-type'];
    const { isDocument } = response;
    if (isDocument && plan.documents) return markdownItems(response, plan, await response.readDocument());
    const isPage = response.rendered || (!isDocument && (!type || isHtml(type)));
    const { url, depth, lineage } = response.request;
    if (!isPage && lineage.role === 'start' && isSitemapResponse(response, plan)) return this.parseSitemap(response);

    const note: NoteMatch = (flag, hasMatched) => {
      this.#unmatched.note(flag, hasMatched);
      // The run fails if one of these stops matching. It checks fields by their values, and a click is optional.
      if (!/^--(?:click|field)/.test(flag)) response.queryMatches[flag] = hasMatched;
    };
    for (const [flag, hasClicked] of isPage ? clicksOn(response, plan.actions ?? {}) : []) note(flag, hasClicked);
    // A feed has no Markdown, but queries can read it.
    const isXml = /^[^;]*[/+]xml\b/.test(type ?? '');
    const links = isPage || isXml ? this.#links(response, note) : [];
    if (isPage || (isXml && plan.fields)) return [...links, ...(await this.#items(response, note))];
    const reason = isDocument ? 'a document, which --documents reads' : `${type} and not a page`;
    this.logger[depth === 0 && links.length === 0 ? 'warn' : 'debug'](
      { url },
      `${url} gives no item, as it is ${reason}.`,
    );
    return links;
  }

  /** A page's items, or else a request for the canonical page that has the same. */
  async #items(response: SpiderResponse, note: NoteMatch): Promise<object[]> {
    const items = pageItems(response, this.#plan, note);
    const { meta, request } = response;
    // Whoever lists pages wants a row for each.
    const isListed = !followsLinks(this.#plan) || (request.lineage.role === 'start' && 'rows' in meta);
    const original = items.length > 0 && !isListed && (await this.#canonical.originalOf(response));
    return original ? [response.follow(original, { meta, isSamePage: true })] : items;
  }

  #links(response: SpiderResponse, note: NoteMatch): Request[] {
    const sites = this.#sites;
    const links = pageLinks(response, this.#plan, note).flatMap((link) =>
      sites ? (sites.within(link, response) ?? []) : link,
    );
    const requests = response.followAll(links, { meta: response.meta });
    const routes = fragmentRoutesOf(response, this.#plan.skipsBareRoutes ? [] : requests.map(({ url }) => url));
    return requests.map((link) => {
      const request = routes.has(link.url) ? link.replace({ key: link.url, render: true }) : link;
      const meta = sites?.rowsAt(request.url);
      return meta ? request.replace({ meta }) : request;
    });
  }
}
