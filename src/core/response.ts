import { contentOfMarkdown, isDocument, readDocument } from '../extract/documents/document.js';
import { pageEncodingOf } from '../extract/dom/decode.js';
import {
  Content,
  decodeText,
  type HiddenElements,
  type MainContent,
  type MarkdownOptions,
  type Model,
  type Product,
  type Query,
  Selection,
  type StructuredData,
} from '../extract/index.js';
import type { DownloadedFile } from './actions.js';
import { effectiveContentType } from './content-type.js';
import type { PageError, RenderReport } from './contracts/render-report.js';
import { FetchError, type FetchErrorKind } from './errors.js';
import { type HeaderMap, mergeHeaders } from './headers.js';
import { redact } from './url.js';

/** What an `HttpResponse` is made from. */
export interface HttpResponseInit extends RenderReport {
  /** After redirects. */
  url: string;
  /** 0 when no answer came. */
  status: number;
  /** The reason phrase, such as `Not Found`. Empty when the server gave none. */
  statusText?: string;
  /** In any letter case. */
  headers?: Readonly<HeaderMap>;
  /** Decoded text, or decompressed bytes. */
  body?: string | Uint8Array;
  /** @internal What a rendered page was served in. */
  encoding?: string;
  /** Why the fetch failed, unless its status says it. */
  error?: FetchError;
  /** How many tries were made. @default 1 */
  attempts?: number;
  /** How many of those tries failed. By default 1 for a failure, else 0. */
  failedAttempts?: number;
  /** Whether it came from a browser. */
  rendered?: boolean;
  /** False for a page that was still busy when it was read. @default true */
  settled?: boolean;
  /** What the actions returned. */
  results?: readonly unknown[];
  /** The page's iframes. */
  frames?: readonly HttpResponse[];
  /** The data responses asked for with `capture`. */
  captured?: readonly HttpResponse[];
  /** The files that `download` actions took. */
  downloads?: readonly DownloadedFile[];
  /** The outer HTML of each element that an action gathered. */
  collectedHtml?: readonly string[];
  /** @internal For each of those, the base URL of the page that it was on. */
  collectedBases?: readonly string[];
  /** The picture that `screenshotOnFailure` took. */
  screenshotPath?: string;
  /** The page's uncaught exceptions and failed scripts. */
  pageErrors?: readonly PageError[];
  /** @internal The elements of a rendered body that the browser did not display. */
  hiddenElements?: HiddenElements;
  /** @internal A rendered page's HTML before its scripts ran, where they have drawn over formulas or diagrams. */
  servedHtml?: string;
}

/** A fetched page or file, with the means to query it. A failed fetch is a response too: see `isSuccess`. */
export class HttpResponse {
  /** After redirects. */
  readonly url: string;
  /** 0 when no answer came. */
  readonly status: number;
  /** The reason phrase, such as `Not Found`. Empty when the server gave none. */
  readonly statusText: string;
  /** By lower-case name. */
  readonly headers: Readonly<HeaderMap>;
  /** Why the fetch failed, unless its status says it. */
  readonly error: FetchError | undefined;
  /** How many tries were made, this one included. */
  readonly attempts: number;
  /** How many of those tries failed. */
  readonly failedAttempts: number;
  /** Whether it came from a browser. */
  readonly rendered: boolean;
  /** False for a rendered page that was still busy when it was read. */
  readonly settled: boolean;
  /** What the actions returned, in the order they ran. */
  readonly results: readonly unknown[];
  /** The page's iframes. */
  readonly frames: readonly HttpResponse[];
  /** The data responses asked for with `capture`. */
  readonly captured: readonly HttpResponse[];
  /** The files that `download` actions took, in order. */
  readonly downloads: readonly DownloadedFile[];
  /** The picture that `screenshotOnFailure` took. */
  readonly screenshotPath: string | undefined;
  /** The page's uncaught exceptions and the scripts that it could not load, 50 of each at most. */
  readonly pageErrors: readonly PageError[];
  readonly #init: HttpResponseInit;
  #body: Buffer | undefined;
  #text: string | undefined;
  #parsed: Content | undefined;
  #collected: Selection | undefined;

  constructor(init: HttpResponseInit) {
    this.#init = init;
    this.url = init.url;
    this.status = init.status;
    this.statusText = init.statusText ?? '';
    const headers = mergeHeaders(init.headers);
    if (headers['content-type']) headers['content-type'] = effectiveContentType(headers['content-type']);
    this.headers = headers;
    this.error = init.error;
    this.attempts = init.attempts ?? 1;
    this.failedAttempts = init.failedAttempts ?? (this.isSuccess || this.status === 304 ? 0 : 1);
    this.rendered = init.rendered ?? false;
    this.settled = init.settled ?? true;
    this.results = init.results ?? [];
    this.frames = init.frames ?? [];
    this.captured = init.captured ?? [];
    this.downloads = init.downloads ?? [];
    this.screenshotPath = init.screenshotPath;
    this.pageErrors = init.pageErrors ?? [];
  }

  /** A 2xx status and no `error`. */
  get isSuccess(): boolean {
    return this.status >= 200 && this.status < 300 && !this.error;
  }

  /** Decompressed. For a rendered page, its HTML in UTF-8. */
  get body(): Buffer {
    this.#init.observer?.onRawRead();
    return this.#bytes();
  }

  /** The body, decoded by its declared encoding. For a rendered page, its HTML. */
  get text(): string {
    this.#init.observer?.onRawRead();
    return this.#decoded();
  }

  /** What `scrollToEnd` and `paginate` gathered with `collect`. */
  get collected(): Selection {
    const { collectedHtml = [], collectedBases, encoding } = this.#init;
    this.#collected ??= Selection.fromElements(
      collectedHtml.map((html, index) => ({ html, baseUrl: collectedBases?.[index] ?? this.content.baseUrl })),
      encoding,
    );
    return this.#collected;
  }

  /** The body, parsed as JSON. */
  json<T = unknown>(): T {
    return this.content.json() as T;
  }

  /** The matches of a CSS selector, which may end in `::text` or `::attr(name)`. */
  css(query: string): Selection {
    return this.content.css(query);
  }

  /** The matches of an XPath expression. */
  xpath(query: string): Selection {
    return this.content.xpath(query);
  }

  /** What a JMESPath expression gives on the JSON body. */
  jmespath<T = unknown>(query: string): T {
    return this.content.jmespath(query) as T;
  }

  /** The page, or what `query` matches, with `#` headings and absolute links. */
  markdown(query?: string | Query, options?: MarkdownOptions): string {
    return this.content.markdown(query, options);
  }

  /** The page, or what `query` matches, as HTML with absolute URLs and without scripts, styles or layout. */
  cleanHtml(query?: string | Query, options?: MarkdownOptions): string {
    return this.content.cleanHtml(query, options);
  }

  /** The page without its menus, footers, banners and sidebars. */
  mainContent(options?: MarkdownOptions): MainContent {
    return this.content.mainContent(options);
  }

  /**
   * What `mainContent()` gives, for a PDF or an Office document as well as for a page or plain text. It rejects for a
   * document that has no text, is locked or damaged, or is past a limit of size, time or memory.
   */
  async readDocument(): Promise<MainContent> {
    if (this.isDocument) return readDocument({ url: redact(this.url), headers: this.headers, body: this.body });
    const type = this.headers['content-type'];
    if (this.rendered || !type || isHtml(type)) return this.mainContent();
    if (/^\s*text\/(?:plain|(?:x-)?markdown)/i.test(type)) return contentOfMarkdown(this.text.trim(), this);
    throw new Error(`${redact(this.url)} is ${type}, which is neither a page nor a document.`);
  }

  /** @internal Looking at the first bytes is not traced as a read. */
  get isDocument(): boolean {
    return !this.rendered && isDocument({ url: this.url, headers: this.headers, body: this.#bytes() });
  }

  /** The page's JSON-LD, microdata, OpenGraph tags and framework state. No script is evaluated. */
  structuredData(): StructuredData {
    return this.content.structuredData();
  }

  /** The product that the page sells, or `undefined` when it is no product's page. */
  product(): Product | undefined {
    return this.content.product();
  }

  /** One item, with the fields of `model`. */
  extract<T>(model: Model<T>): T {
    return this.content.extract(model);
  }

  /** An item for each match of `query`, with the fields of `model`. */
  extractAll<T>(model: Model<T>, query: string | Query): T[] {
    return this.content.extractAll(model, query);
  }

  /** What the client tells a crawl about the render. `with` and `toInit` carry it along. */
  get renderReport(): Readonly<RenderReport> {
    return this.#init;
  }

  /** All that the response was made from. */
  toInit(): Readonly<HttpResponseInit> {
    return this.#init;
  }

  /** A copy with some parts replaced, such as `response.with({ body })`. */
  with(changes: Partial<HttpResponseInit>): HttpResponse {
    const copy = new HttpResponse({ ...this.#init, ...changes });
    if (!('body' in changes || 'url' in changes || 'headers' in changes || 'observer' in changes)) copy.reuse(this);
    return copy;
  }

  /** @internal Spares a second parse of the same document. */
  protected reuse(other: HttpResponse): void {
    this.#text = other.#text;
    this.#parsed = other.#parsed;
  }

  /** @internal */
  get content(): Content {
    const { observer, body = '', encoding } = this.#init;
    this.#parsed ??= new Content({
      text: this.#decoded(),
      url: this.url,
      contentType: this.headers['content-type'],
      encoding: typeof body === 'string' ? encoding : pageEncodingOf(body, this.headers['content-type']),
      rendered: this.rendered,
      hiddenElements: this.#init.hiddenElements,
      servedHtml: this.#init.servedHtml,
      onQuery: observer && ((trace) => observer.onQuery(trace)),
    });
    return this.#parsed;
  }

  #bytes(): Buffer {
    const { body = '' } = this.#init;
    this.#body ??=
      typeof body === 'string' ? Buffer.from(body) : Buffer.from(body.buffer, body.byteOffset, body.length);
    return this.#body;
  }

  #decoded(): string {
    const { body = '' } = this.#init;
    this.#text ??= typeof body === 'string' ? body : decodeText(body, this.headers['content-type']);
    return this.#text;
  }
}

/** The response for a request that got no answer. */
export function noAnswer(url: string, kind: FetchErrorKind, message: string, cause?: unknown): HttpResponse {
  return new HttpResponse({ url, status: 0, error: new FetchError(kind, message, cause ? { cause } : undefined) });
}

/** What went wrong with a failed response, without its URL. */
export function failureOf({ error, status, statusText }: HttpResponse): string {
  return error ? error.message : `The server answered ${`${status} ${statusText}`.trim()}.`;
}

export function isHtml(contentType: string | undefined): boolean {
  return /^\s*(text\/html|application\/xhtml\+xml)\s*(;|,|$)/i.test(effectiveContentType(contentType ?? ''));
}
