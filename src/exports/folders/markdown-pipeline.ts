import { randomUUID } from 'node:crypto';
import { SetupError } from '../../core/errors.js';
import type { Outcome } from '../../core/outcome.js';
import { redact, routeOf } from '../../core/url.js';
import { ENSURE_OPEN, findHost, type Host, type OpenPage, type Participant } from '../../pipelines/host.js';
import { ItemPipeline, type PipelineSpider } from '../../pipelines/item-pipeline.js';
import { writingTo } from '../destination.js';
import { folderPath } from './folder.js';
import { frontMatterStart, MarkdownFolder } from './markdown-folder.js';

const NO_PAGE = { key: '', gone: false };

/** Keeps one Markdown file for each item's `url`, from its `title` and `markdown`. */
export class MarkdownPipeline<Item = unknown> extends ItemPipeline<Item> {
  /** The folder's absolute path. */
  readonly path: string;
  #run: MarkdownRun | undefined;

  constructor(dir: string | URL) {
    super();
    this.path = folderPath(dir, new.target.name);
  }

  /** Called by the crawl before its first item. */
  override openSpider(spider?: PipelineSpider): void | Promise<void> {
    this[ENSURE_OPEN](spider);
  }

  /** Takes the item for its page's file, and passes it on. */
  processItem(item: Item, spider?: PipelineSpider): unknown {
    (this.#run?.isOpen ? this.#run : this[ENSURE_OPEN](spider)).add(item);
    return item;
  }

  /** Called by the crawl when it ends. */
  override closeSpider(_spider?: PipelineSpider, outcome?: Outcome): void | Promise<void> {
    this.#run?.close(outcome);
  }

  /** @internal */
  [ENSURE_OPEN](spider?: PipelineSpider): MarkdownRun {
    const host = findHost(this, spider);
    if (this.#run?.isOpen) {
      if (this.#run.host === host) return this.#run;
      throw new SetupError(`The folder ${this.path} is already open. Give each crawl a pipeline of its own.`);
    }
    this.#run = new MarkdownRun(this.path, host, spider);
    host?.join(this.#run, false);
    return this.#run;
  }
}

/** An anchor makes no other page, and a password has no place in a file. */
function urlOf(item: unknown): string | undefined {
  const url = URL.parse(Object(item).url);
  if (!url) return undefined;
  Object.assign(url, { hash: routeOf(url), username: '', password: '' });
  return url.href;
}

/** JSON's strings are YAML's too, once the characters that only YAML takes for line breaks or forbids are escaped. */
function yamlString(text: string): string {
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return JSON.stringify(text).replace(/[\x7f-\x9f\u2028\u2029\ufffe\uffff]/g, escaped);
}

/** Holds each page's files back until the page is committed. */
class MarkdownRun implements Participant {
  readonly host: Host | undefined;
  isOpen = true;
  readonly #path: string;
  readonly #folder: MarkdownFolder;
  readonly #held = new WeakMap<OpenPage, Map<string, string | undefined>>();

  constructor(path: string, host: Host | undefined, spider: PipelineSpider | undefined) {
    this.host = host;
    this.#path = path;
    const byHand = {
      crawl: { id: randomUUID(), resumed: false },
      getsOnlyNew: true,
      developmentMode: false,
      logger: spider?.logger,
    };
    this.#folder = writingTo(path, () => new MarkdownFolder(path, host ?? byHand));
  }

  add(item: unknown): void {
    const { title, markdown, url: written } = Object(item);
    const url = urlOf(item);
    if (!url) throw new TypeError(`The item needs an absolute "url", but has ${redact(String(written))}.`);
    if (typeof markdown !== 'string') throw new TypeError('The item needs a "markdown" text, as mainContent() gives.');
    const page = this.host?.itemContext()?.page;
    const texts = page ? this.#textsOf(page) : new Map<string, string>();
    // Several items with one URL are parts of one file.
    const start = texts.get(url) ?? `${frontMatterStart(url)}title: ${yamlString(String(title ?? ''))}\n---\n`;
    texts.set(url, `${start}\n${markdown.trimEnd()}\n`);
    if (!page) writingTo(this.#path, () => this.#folder.commit(NO_PAGE, texts));
  }

  noteUnchanged(item: unknown, page: OpenPage): void {
    const url = urlOf(item);
    if (url && !this.#textsOf(page).has(url)) this.#textsOf(page).set(url, undefined);
  }

  commit(page: OpenPage): [] {
    writingTo(this.#path, () => this.#folder.commit(page, this.#textsOf(page)));
    return [];
  }

  baseline(): MarkdownFolder['baseline'] {
    return this.#folder.baseline;
  }

  close(outcomeByHand: Outcome = 'complete'): void {
    if (!this.isOpen) return;
    this.isOpen = false;
    writingTo(this.#path, () => this.#folder.close(this.host?.end() ?? { outcome: outcomeByHand, finished: true }));
  }

  #textsOf(page: OpenPage): Map<string, string | undefined> {
    const texts = this.#held.get(page) ?? new Map();
    this.#held.set(page, texts);
    return texts;
  }
}
