import { existsSync, lstatSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { CrawlEnd } from '../../core/contracts/items.js';
import { SetupError } from '../../core/errors.js';
import { digest } from '../../core/fingerprint.js';
import { type Baseline, isAccepted } from '../../core/outcome.js';
import type { Host, OpenPage } from '../../pipelines/host.js';
import { foldedPath, markdownPaths } from './file-names.js';
import { Folder } from './folder.js';

interface Entry {
  path: string;
  /** The keys of the pages that give this URL's item. With none left, the next accepted run removes the file. */
  pages: string[];
  /** New text waits aside for an accepted run. This is the last crawl to have confirmed it. */
  pendingIn?: string;
}

export type FolderCrawl = Pick<Host, 'crawl' | 'getsOnlyNew' | 'developmentMode'> & {
  logger: Pick<Host['logger'], 'warn'> | undefined;
};

/** How each of our files begins. */
export function frontMatterStart(url: string): string {
  return `---\nurl: ${JSON.stringify(url)}\n`;
}

function textAt(path: string): string | undefined {
  return lstatSync(path, { throwIfNoEntry: false })?.isFile() ? readFileSync(path, 'utf8') : undefined;
}

function canBeFolder(path: string): boolean {
  return existsSync(path) ? statSync(path).isDirectory() : canBeFolder(dirname(path));
}

/** Keeps a folder in step with one run: new files appear at once, and edits and removals wait for its outcome. */
export class MarkdownFolder {
  readonly #folder: Folder<Entry, { baseline: Baseline }>;
  readonly #run: FolderCrawl;
  readonly #takenPaths = new Set<string>();
  readonly #urlsByPage = new Map<string, Set<string>>();
  readonly #seenUrls = new Set<string>();
  #hasSkippedPages = false;
  #missingFiles = 0;

  constructor(path: string, run: FolderCrawl) {
    this.#run = run;
    this.#folder = new Folder(path, 'markdown', run.crawl.worker !== undefined);
    for (const [url, entry] of this.#folder.entries) this.#index(url, entry);
  }

  get baseline(): Baseline | undefined {
    return this.#folder.header.baseline;
  }

  /** Takes a page's files by URL. `undefined` stands for a text that is as it was. */
  commit(page: Pick<OpenPage, 'key' | 'gone' | 'whole'>, texts: ReadonlyMap<string, string | undefined>): void {
    this.#hasSkippedPages ||= page.whole === 'unchanged';
    for (const url of this.#urlsByPage.get(page.key) ?? []) {
      const entry = this.#folder.entries.get(url) as Entry;
      if (texts.has(url)) continue;
      if (page.whole === 'unchanged' && entry.pages.includes(page.key)) this.#keep(url);
      else if (page.gone || page.whole)
        this.#folder.record(url, { ...entry, pages: entry.pages.filter((key) => key !== page.key) });
    }
    for (const [url, text] of texts) {
      if (text === undefined) this.#keep(url);
      else this.#write(url, text, page.key);
    }
  }

  close({ outcome, baseline }: CrawlEnd): void {
    const folder = this.#folder;
    const { crawl, getsOnlyNew, developmentMode, logger } = this.#run;
    // A run that skips pages tells which are gone. Otherwise a page is gone if a whole run, in one process, did not give it.
    const hasSeenAll =
      outcome === 'complete' && !getsOnlyNew && !this.#hasSkippedPages && !crawl.resumed && crawl.worker === undefined;
    try {
      for (const [url, entry] of isAccepted(outcome) ? folder.entries : []) {
        const isGone = entry.pages.length === 0 || (hasSeenAll && !this.#seenUrls.has(url));
        if (isGone && !developmentMode) this.#remove(url, entry);
        else if (entry.pendingIn === crawl.id) this.#publish(url, entry);
      }
      if (isAccepted(outcome) && baseline) folder.header.baseline = baseline;
    } finally {
      folder.close();
    }
    if (this.#missingFiles === 0) return;
    logger?.warn(
      `${folder.path} lacks the files of ${this.#missingFiles} unchanged pages. Set replayItems to write them again.`,
    );
  }

  #write(url: string, text: string, page: string): void {
    const folder = this.#folder;
    const known = folder.entries.get(url);
    const path = known?.path ?? this.#freePath(url);
    const published = textAt(join(folder.path, path));
    const isEdit = published !== undefined && published !== text;
    const pages = [...new Set([...(known?.pages ?? []), page])];
    const entry: Entry = { path, pages, pendingIn: isEdit ? this.#run.crawl.id : undefined };
    folder.record(url, entry);
    this.#index(url, entry);
    this.#seenUrls.add(url);
    if (known?.pendingIn) rmSync(this.#pendingPath(url), { force: true });
    if (published === text) return;
    const draft = folder.newDraft();
    writeFileSync(draft, text);
    if (isEdit) renameSync(draft, this.#pendingPath(url));
    else folder.publish(draft, path);
  }

  #keep(url: string): void {
    const entry = this.#folder.entries.get(url);
    this.#seenUrls.add(url);
    if (entry?.pendingIn) this.#folder.record(url, { ...entry, pendingIn: this.#run.crawl.id });
    else if (!entry || !existsSync(join(this.#folder.path, entry.path))) this.#missingFiles++;
  }

  #publish(url: string, entry: Entry): void {
    // A run that was killed here, or another worker, may have moved it already.
    if (existsSync(this.#pendingPath(url))) this.#folder.publish(this.#pendingPath(url), entry.path);
    this.#folder.record(url, { ...entry, pendingIn: undefined });
  }

  #remove(url: string, entry: Entry): void {
    rmSync(this.#pendingPath(url), { force: true });
    this.#folder.remove(entry.path);
    this.#folder.record(url, undefined);
  }

  /** A file that the journal does not list is the user's, unless its front matter names this very URL. */
  #freePath(url: string): string {
    const paths = markdownPaths(url);
    const free = paths.find((path) => {
      const full = join(this.#folder.path, path);
      if (this.#takenPaths.has(foldedPath(path)) || !canBeFolder(dirname(full))) return false;
      return !lstatSync(full, { throwIfNoEntry: false }) || textAt(full)?.startsWith(frontMatterStart(url));
    });
    if (free) return free;
    throw new SetupError(
      `Cannot write ${url} to ${join(this.#folder.path, paths.at(-1) as string)}: another file is there.`,
    );
  }

  #index(url: string, { path, pages }: Entry): void {
    this.#takenPaths.add(foldedPath(path));
    for (const page of pages) this.#urlsByPage.set(page, (this.#urlsByPage.get(page) ?? new Set<string>()).add(url));
  }

  #pendingPath(url: string): string {
    return this.#folder.hiddenPath(`pending-${Buffer.from(digest(url)).toString('hex')}`);
  }
}
