import { isXml, mayHaveBase, parseDocument, type Source } from './dom/parse.js';
import type { Tree } from './dom/tree.js';
import { resolveUrl } from './dom/urls.js';
import { cleanHtmlOf } from './formats/clean-html.js';
import { markdownOf } from './formats/markdown.js';
import { type MainContent, readMainContent } from './main-content/main-content.js';
import { extractAll, extractOne, type Scope } from './query/extract.js';
import { parseJson, searchJson } from './query/jmespath.js';
import type { Model } from './query/model.js';
import { jmespath, type Query, toQuery } from './query/query.js';
import { type MarkdownOptions, removalsOf } from './query/select.js';
import { Selection } from './query/selection.js';
import { describeSteps, type OnQuery, type Read, type SelectionStep, traceOf } from './query/trace.js';
import { type Product, productOf } from './structured/product.js';
import { readStructuredData, type StructuredData } from './structured/structured-data.js';

export interface ContentOptions extends Source {
  /** Told of every read, so that `sameAnswers` can try them on another document. */
  onQuery?: OnQuery | undefined;
}

/** A response's text, ready to be queried. It is parsed once, at the first query. */
export class Content {
  readonly #options: ContentOptions;
  #tree: Tree | undefined;
  #data: { value: unknown } | undefined;
  #baseUrl: string | undefined;
  #replayed: Map<string, Selection> | undefined;

  constructor(options: ContentOptions) {
    this.#options = options;
  }

  /** What it was made from, without its `onQuery`. */
  get source(): Source {
    const { onQuery: _onQuery, ...source } = this.#options;
    return source;
  }

  /** @internal Looking at it is not traced as a read. */
  get tree(): Tree {
    this.#tree ??= parseDocument(this.#options);
    return this.#tree;
  }

  /** What relative links resolve against: the page's `<base href>`, or else its URL. */
  get baseUrl(): string {
    const options = this.#options;
    this.#baseUrl ??= mayHaveBase(options.text) && !isXml(options) ? this.tree.baseUrl : options.url;
    return this.#baseUrl;
  }

  /** A link as a browser would resolve it on this page, or undefined when it is no URL. */
  resolve(href: string): string | undefined {
    return resolveUrl(href, this.baseUrl, this.#options.encoding);
  }

  css(query: string): Selection {
    return this.#document().css(query);
  }

  xpath(query: string): Selection {
    return this.#document().xpath(query);
  }

  /** The absolute URLs of a query's matches. */
  links(query: string | Query): string[] {
    return this.#select(query).links();
  }

  /** The page as Markdown, or only the parts that `query` matches. */
  markdown(query?: string | Query, options?: MarkdownOptions): string {
    return this.#written('markdown', markdownOf, query, options);
  }

  /** What `markdown` would convert, as HTML. */
  cleanHtml(query?: string | Query, options?: MarkdownOptions): string {
    return this.#written('cleanHtml', cleanHtmlOf, query, options);
  }

  mainContent(options?: MarkdownOptions): MainContent {
    const remove = removalsOf(options);
    return this.#read('mainContent', [{ remove }], readMainContent(this.tree, remove));
  }

  structuredData(): StructuredData {
    return this.#read('structuredData', [], readStructuredData(this.tree));
  }

  product(): Product | undefined {
    return this.#read('product', [], productOf(this.tree, this.#options.url));
  }

  /** The text as JSON. Each call gives a value of its own, which the caller is free to change. */
  json(): unknown {
    return this.#read('json', [], this.#parseJson());
  }

  /** What a JMESPath query finds in the text as JSON: `null` when nothing. */
  jmespath(query: string): unknown {
    const checked = jmespath(query);
    this.#data ??= { value: this.#parseJson() };
    return this.#read('jmespath', [query], searchJson(checked, this.#data.value));
  }

  /** Makes again a read that was traced on another document. */
  answer({ steps, call, args = [] }: Read): unknown {
    const target = steps ? this.#selectionAfter(steps) : this;
    const member: unknown = Reflect.get(target, call);
    return typeof member === 'function' ? member.apply(target, args) : member;
  }

  /** One item, read from the whole document. */
  extract<Item>(model: Model<Item>): Item {
    return extractOne(model, this.#scope());
  }

  /** One item for each match of `query`. */
  extractAll<Item>(model: Model<Item>, query: string | Query): Item[] {
    return extractAll(model, toQuery(query), this.#scope());
  }

  #written(call: keyof Content, write: typeof markdownOf, query?: string | Query, options?: MarkdownOptions): string {
    const remove = removalsOf(options);
    const root = Selection.ofDocument(this.tree);
    const selection = query === undefined ? root : this.#select(query, root);
    return this.#read(call, [query, { remove }], write(selection.readable(remove)));
  }

  #scope(): Scope {
    return { select: (query) => this.#select(query), search: (query) => this.jmespath(query.source) };
  }

  #select(given: string | Query, from?: Selection): Selection {
    const query = toQuery(given);
    if (query.language === 'jmespath') {
      throw new TypeError(`"${query.source}" is JMESPath, but a CSS or XPath query is needed here.`);
    }
    return (from ?? this.#document()).select(query);
  }

  #parseJson(): unknown {
    return parseJson(this.#options.text, `The body of ${this.#options.url}`);
  }

  #document(): Selection {
    return Selection.ofDocument(this.tree, this.#options.onQuery);
  }

  /** Remembered, or each row of a list would run the list's query again. */
  #selectionAfter(steps: readonly SelectionStep[]): Selection {
    const last = steps.at(-1);
    if (!last) return Selection.ofDocument(this.tree);
    const path = describeSteps(steps);
    this.#replayed ??= new Map();
    const selection = this.#replayed.get(path) ?? this.#selectionAfter(steps.slice(0, -1)).derive(last);
    this.#replayed.set(path, selection);
    return selection;
  }

  /** Traces a call of one of this class's methods, by its name and arguments. They must be plain data. */
  #read<T>(call: keyof Content, args: unknown[], answer: T): T {
    this.#options.onQuery?.(traceOf({ call, args }, answer));
    return answer;
  }
}
