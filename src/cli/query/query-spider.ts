import { BUILT_IN } from '../../core/built-in.js';
import type { Step } from '../../core/contracts/download.js';
import { isRequest, type Request } from '../../core/request.js';
import { isHtml } from '../../core/response.js';
import type { SpiderResponse } from '../../core/spider-response.js';
import { sitemapRequest } from '../../spider/seeds/start-requests.js';
import type { SpiderOptions } from '../../spider/settings.js';
import { Spider } from '../../spider/spider.js';
import { clicksOn } from './action-flags.js';
import { CanonicalPages } from './canonical-pages.js';
import { markdownItems, type NoteMatch, pageItems } from './page-items.js';
import { fragmentRoutesOf, pageLinks } from './page-links.js';
import { followsLinks, isSitemapResponse, type Plan } from './plan.js';
import { startPagesStep } from './start-pages.js';
import { StartSites } from './start-sites.js';
import { UnmatchedFlags } from './unmatched-flags.js';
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
  readonly #unmatched: UnmatchedFlags;

  constructor(options: SpiderOptions, plan: Plan, starts: readonly Request[]) {
    super(options);
    this.#plan = plan;
    this.#starts = starts;
    this.#sites = options.allowedDomains ? undefined : new StartSites(starts, options.sitemapUrls ?? []);
    this.#canonical = new CanonicalPages(plan, this.client, this.#sites, starts);
    this.#unmatched = new UnmatchedFlags(options.includeUrls ?? []);
    const steps = [this.#sites?.step, this.#unmatched.step, this.#canonical.step, startPagesStep()];
    this.steps = steps.filter((step) => step !== undefined);
  }

  override startRequests(): readonly Request[] {
    return this.#starts;
  }

  override async *parse(response: SpiderResponse<KeptCells>): AsyncIterable<unknown> {
    const { rows = [{}] } = response.meta;
    for (const output of await this.#read(response)) {
      if (isRequest(output)) yield output;
      // The kept cells come first, and win over a field of the same name.
      else yield* rows.map((cells) => ({ ...cells, ...output, ...cells }));
    }
  }

  override onClose(): void {
    for (const warning of this.#unmatched.warnings(this.stats)) this.logger.warn(warning);
  }

  override codeShape(): unknown[] {
    return [this.#plan, followsLinks(this.#plan) && [...(this.#sites?.rowsByFolder ?? [])]];
  }

  async #read(response: SpiderResponse): Promise<object[]> {
    const plan = this.#plan;
    const type = response.headers['content-type'];
    const { isDocument } = response;
    if (isDocument && plan.documents) return markdownItems(response, plan, await response.readDocument());
    const isPage = response.rendered || (!isDocument && (!type || isHtml(type)));
    const { url, depth, lineage, meta } = response.request;
    // A sitemap that is not named like one has come as a page, and is asked for again as what it is.
    if (!isPage && lineage.role === 'start' && isSitemapResponse(response, plan))
      return [sitemapRequest(url, { meta, key: `sitemap ${url}`, isSamePage: true })];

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
    const routes = fragmentRoutesOf(
      response,
      requests.map(({ url }) => url),
    );
    return requests.map((link) => {
      const request = routes.has(link.url) ? link.replace({ key: link.url, render: true }) : link;
      const meta = sites?.rowsAt(request.url);
      return meta ? request.replace({ meta }) : request;
    });
  }
}
