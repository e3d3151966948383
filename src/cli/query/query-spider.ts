import { BUILT_IN } from '../../core/built-in.js';
import { isRequest, type Request } from '../../core/request.js';
import { type HttpResponse, isHtml } from '../../core/response.js';
import type { SpiderResponse } from '../../core/spider-response.js';
import { redact } from '../../core/url.js';
import type { Query, Selection } from '../../extract/index.js';
import { selections } from '../../extract/query/selection.js';
import type { SpiderOptions } from '../../spider/settings.js';
import { Spider } from '../../spider/spider.js';
import { type ActionFlags, clicksOn, EVERY_LINK, gatheredLinks, gathers } from './action-flags.js';
import { type Fields, matchesOf, recordsOf } from './fields.js';
import type { StartHosts } from './start-hosts.js';
import { UnmatchedQueries } from './unmatched-queries.js';
import type { KeptCells } from './url-list-flags.js';

/** Files that would be downloaded only to be left out. */
const NOT_A_PAGE =
  /\.(pdf|zip|t?gz|tar|bz2|xz|7z|rar|exe|msi|dmg|iso|deb|rpm|apk|docx?|xlsx?|pptx?|epub|csv|png|jpe?g|gif|webp|avif|svg|ico|mp[34]|m4[av]|mov|avi|webm|ogg|wav|woff2?|ttf)$/i;

/** What the flags of `reprise crawl` ask for. */
export interface Plan {
  follow: readonly Query[] | 'every link';
  items?: Query;
  product?: boolean;
  mainContent?: boolean;
  remove?: readonly Query[];
  fields?: Fields;
  actions?: ActionFlags;
}

/** A page's text and links may lie in its frames. */
function withFrames(response: HttpResponse): HttpResponse[] {
  return [response, ...response.frames.filter((frame) => frame.isSuccess)];
}

/** Hidden frames, overlays and other sites' frames have no place in a page's Markdown. */
function withContentFrames(response: HttpResponse): HttpResponse[] {
  return withFrames(response).filter(({ renderReport }) => !renderReport.isAside);
}

/** The spider behind `reprise crawl`. */
export class QuerySpider extends Spider {
  static override readonly [BUILT_IN]: boolean = true;
  readonly #plan: Plan;
  readonly #starts: readonly Request[];
  readonly #scope: StartHosts | undefined;
  readonly #unmatched = new UnmatchedQueries();

  constructor(options: SpiderOptions, plan: Plan, starts: readonly Request[], scope: StartHosts | undefined) {
    super(options);
    this.#plan = plan;
    this.#starts = starts;
    this.#scope = scope;
  }

  override startRequests(): readonly Request[] {
    return this.#starts;
  }

  override onOpen(): void {
    const { actions, items, follow } = this.#plan;
    if (actions?.paginate !== undefined && !items && (follow === 'every link' || follow.length === 0))
      this.logger.warn('Without --items, a page is read only as the last click of --paginate leaves it.');
  }

  override *parse(response: SpiderResponse<KeptCells>): Iterable<unknown> {
    const { rows = [{}] } = response.meta;
    for (const [flag, hasClicked] of clicksOn(response, this.#plan.actions ?? {}))
      this.#unmatched.note(flag, hasClicked);
    for (const output of this.#read(response)) {
      if (isRequest(output)) yield output;
      // The kept cells come first, and win over a field of the same name.
      else yield* rows.map((cells) => ({ ...cells, ...output, ...cells }));
    }
  }

  *#read(response: SpiderResponse): Iterable<object> {
    const type = response.headers['content-type'];
    const isPage = response.rendered || !type || isHtml(type);
    // A feed has no Markdown, but queries can read it.
    if (isPage || /^[^;]*[/+]xml\b/.test(type)) {
      yield* this.#links(response);
      if (this.#plan.fields) return yield* this.#records(response, this.#plan.fields);
    }
    if (isPage && this.#plan.product) return yield* this.#product(response);
    if (isPage) return yield this.#plan.mainContent ? this.#mainContent(response) : this.#page(response);
    const { url, depth } = response.request;
    this.logger[depth === 0 ? 'warn' : 'debug']({ url }, `${url} gives no item, as it is ${type} and not a page.`);
  }

  override onClose(): void {
    // A query may well have matched on the pages that were skipped.
    if (this.stats.notModifiedCount === 0) this.#unmatched.report(this.logger);
  }

  override codeShape(): unknown[] {
    const { follow } = this.#plan;
    return [this.#plan, follow.length > 0 && this.#scope?.hosts];
  }

  #links(response: SpiderResponse): Request[] {
    const { follow } = this.#plan;
    const queries = follow === 'every link' ? [EVERY_LINK] : follow;
    const shown = queries.flatMap((query) => withFrames(response).flatMap(({ content }) => content.links(query)));
    return response
      .followAll([...gatheredLinks(response, follow), ...shown], { meta: response.meta })
      .filter(({ url }) => follow !== 'every link' || !NOT_A_PAGE.test(new URL(url).pathname))
      .filter(({ url }) => this.#scope?.allowsLink(url, response.url) ?? true);
  }

  #records(response: SpiderResponse, fields: Fields): object[] {
    const { items } = this.#plan;
    const records = recordsOf(response, fields, items && (this.#gathered(response) ?? matchesOf(response, items)));
    if (items) this.#unmatched.note(`--items "${items.source}"`, records.length > 0);
    for (const [name, { query }] of records.length > 0 ? Object.entries(fields.model.fields) : []) {
      const hasMatched = records.some((record) => [record[name] ?? []].flat().length > 0);
      this.#unmatched.note(`--field "${name}=${query.source}"`, hasMatched);
    }
    return records;
  }

  /** The matches of --items from every step of --paginate and --scroll. */
  #gathered(response: SpiderResponse): Selection | undefined {
    const { items, actions = {} } = this.#plan;
    return items && gathers(actions) && response.collected.length > 0 ? response.collected : undefined;
  }

  #product(response: SpiderResponse): object[] {
    const product = response.product();
    this.#unmatched.note('--product', product !== undefined);
    return product ? [{ url: redact(response.url), ...product }] : [];
  }

  /** A frame with less text than the page around it is a widget or an advertisement. */
  #mainContent(response: SpiderResponse): object {
    const { remove } = this.#plan;
    const own = response.mainContent({ remove });
    const framed = withContentFrames(response)
      .slice(1)
      .map((frame) => frame.mainContent({ remove }));
    const parts = [own, ...framed.filter(({ text }) => text.length > own.text.length)];
    const markdown = parts
      .map((part) => part.markdown)
      .filter(Boolean)
      .join('\n\n');
    return { url: redact(response.url), title: own.title, markdown };
  }

  #page(response: SpiderResponse): object {
    const { items, remove } = this.#plan;
    const gathered = this.#gathered(response);
    const parts = gathered
      ? Array.from(gathered, (row) => selections.markdown(row, remove ?? []))
      : withContentFrames(response).map((part) => part.markdown(items, { remove }));
    const markdown = parts.filter(Boolean).join('\n\n');
    if (items) this.#unmatched.note(`--items "${items.source}"`, markdown !== '');
    return {
      url: redact(response.url),
      title: response.css('title:not(svg title)::text').get() ?? '',
      markdown,
    };
  }
}
