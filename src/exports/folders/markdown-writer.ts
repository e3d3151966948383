import { existsSync, lstatSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { SetupError } from '../../core/errors.js';
import { digest } from '../../core/fingerprint.js';
import type { Request } from '../../core/request.js';
import { originOf, redact, routeOf } from '../../core/url.js';
import type { Baseline } from '../../run/judge.js';
import type { Target, Writer, WriterPlan } from '../writer.js';
import { foldedPath, markdownPaths } from './file-names.js';
import { Folder } from './folder.js';

/** One item's part of a page's file. */
export interface MarkdownRow {
  url: string;
  title: string;
  markdown: string;
}

interface ListedFile {
  path: string;
  /** The name of the crawl that wrote it last. */
  crawl?: string;
  /** In format 1, which did not name the crawl: the keys of the pages that gave it. */
  pages?: string[];
  /** In format 1: new text waits in a hidden file. */
  pendingIn?: string;
}

/** Writes a folder with a Markdown file for each URL. It shares the folder with the user's files, and other crawls'. */
export class MarkdownWriter implements Writer<MarkdownRow> {
  readonly name: string;
  readonly draftName = undefined;
  readonly position = 0;
  readonly formerBaseline: Baseline | undefined;
  readonly #folder: Folder<ListedFile, { baseline: Baseline }>;
  readonly #plan: WriterPlan;
  readonly #takenPaths = new Set<string>();
  /** By URL, the hidden file with its new text, or undefined if its file is right as it is. */
  readonly #draft = new Map<string, string | undefined>();
  #target: Target = 'draft';

  constructor(plan: WriterPlan) {
    this.name = plan.path;
    this.#plan = plan;
    this.#folder = new Folder(plan.path, 'markdown', plan.isShared);
    this.formerBaseline = this.#folder.header.baseline;
    for (const { path } of this.#folder.entries.values()) this.#takenPaths.add(foldedPath(path));
  }

  hasRows(): boolean {
    return [...this.#folder.entries.values()].some(
      ({ crawl }) => crawl === undefined || crawl === this.#plan.crawlName,
    );
  }

  encode(item: unknown, request?: Request): MarkdownRow {
    const { title, markdown, url: written } = Object(item);
    const url = URL.parse(written);
    if (!url) throw new TypeError(`The item needs an absolute "url", but has ${redact(String(written))}.`);
    if (typeof markdown !== 'string') throw new TypeError('The item needs a "markdown" text, as mainContent() gives.');
    // An anchor makes no other page, unless it was requested by a key of its own. A password has no place in a file.
    const isKeyed = request?.key !== undefined && new URL(request.url).hash === url.hash;
    Object.assign(url, { hash: isKeyed ? url.hash : routeOf(url), username: '', password: '' });
    return { url: this.#plan.plainUrl(url.href), title: String(title ?? ''), markdown };
  }

  keyOf({ url }: MarkdownRow): string {
    return url;
  }

  /** Lines stand for fields. By length, a price that gains a digit would make a file fuller. */
  valuesOf({ title, markdown }: MarkdownRow): Iterable<unknown> {
    return [title, ...markdown.split('\n')];
  }

  begin(target: Target): void {
    this.#target = target;
  }

  /** Each call has the rows of one page. Several with one URL are parts of one file. */
  add(rows: readonly MarkdownRow[]): void {
    const texts = new Map<string, string>();
    for (const { url, title, markdown } of rows) {
      const start = texts.get(url) ?? `${frontMatterStart(url)}title: ${yamlString(title)}\n---\n`;
      texts.set(url, `${start}\n${markdown.trimEnd()}\n`);
    }
    for (const [url, text] of texts) {
      if (this.#target === 'export') this.#publish(url, this.#draftIfChanged(url, text));
      else this.#draft.set(url, this.#draftIfChanged(url, text));
    }
  }

  promote(mayRemove: (formerPages: readonly string[] | undefined) => boolean = () => false): void {
    const folder = this.#folder;
    const origins = new Set([...this.#draft.keys()].map(originOf));
    // Removals come first, as they free names.
    for (const [url, file] of folder.entries) {
      const isOurs = file.pages ? origins.has(originOf(url)) : file.crawl === this.#plan.crawlName;
      const pending = folder.hiddenPath(`pending-${Buffer.from(digest(url)).toString('hex')}`);
      const isLeft = isOurs && !this.#draft.has(url);
      if (isLeft && mayRemove(file.pages)) {
        folder.remove(file.path);
        this.#record(url, undefined);
      } else if (isLeft && file.pendingIn && existsSync(pending)) folder.publish(pending, file.path);
      if (isOurs && file.pendingIn) rmSync(pending, { force: true });
    }
    for (const [url, draft] of this.#draft) this.#publish(url, draft);
    this.#draft.clear();
  }

  close(): void {
    this.#folder.close();
  }

  #draftIfChanged(url: string, text: string): string | undefined {
    const known = this.#folder.entries.get(url);
    if (known && textAt(join(this.name, known.path)) === text) return undefined;
    const draft = this.#folder.newDraft();
    writeFileSync(draft, text);
    return draft;
  }

  /** A file takes a better name as soon as that is free. */
  #publish(url: string, draft: string | undefined): void {
    const folder = this.#folder;
    const known = folder.entries.get(url)?.path;
    const path = this.#bestPath(url, known);
    this.#record(url, { path, crawl: this.#plan.crawlName });
    const source = draft ?? (known !== path && join(this.name, known as string));
    // A file that the list had lost may be right as it is.
    if (source && (known || textAt(join(this.name, path)) !== textAt(source))) folder.publish(source, path);
    if (known && known !== path) folder.remove(known);
  }

  #record(url: string, file: ListedFile | undefined): void {
    this.#takenPaths.delete(foldedPath(this.#folder.entries.get(url)?.path ?? ''));
    if (file) this.#takenPaths.add(foldedPath(file.path));
    this.#folder.record(url, file);
  }

  /** A file that the list does not have is the user's, unless its front matter names this very URL. */
  #bestPath(url: string, known: string | undefined): string {
    const paths = markdownPaths(url);
    const best = paths.find((path) => {
      const full = join(this.name, path);
      if (path === known) return true;
      if (this.#takenPaths.has(foldedPath(path)) || !canBeFolder(dirname(full))) return false;
      return !lstatSync(full, { throwIfNoEntry: false }) || textAt(full)?.startsWith(frontMatterStart(url));
    });
    if (best ?? known) return (best ?? known) as string;
    throw new SetupError(`Cannot write ${url} to ${join(this.name, paths.at(-1) as string)}: another file is there.`);
  }
}

/** How each of our files begins. */
function frontMatterStart(url: string): string {
  return `---\nurl: ${JSON.stringify(url)}\n`;
}

/** JSON's strings are YAML's too, once the characters that only YAML takes for line breaks or forbids are escaped. */
function yamlString(text: string): string {
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return JSON.stringify(text).replace(/[\x7f-\x9f\u2028\u2029\ufffe\uffff]/g, escaped);
}

function textAt(path: string): string | undefined {
  return lstatSync(path, { throwIfNoEntry: false })?.isFile() ? readFileSync(path, 'utf8') : undefined;
}

function canBeFolder(path: string): boolean {
  return existsSync(path) ? statSync(path).isDirectory() : canBeFolder(dirname(path));
}
