import { mkdirSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Visit } from '../../core/contracts/download.js';
import type { FetchFile, FileRequest } from '../../core/contracts/files.js';
import type { StateChange } from '../../core/contracts/store.js';
import { messageOf, SetupError } from '../../core/errors.js';
import { conditionalHeaders, type Validators, validatorsOf } from '../../core/evidence.js';
import { checkOptions, positiveCount, z } from '../../core/options.js';
import { failureOf, type HttpResponse, isHtml } from '../../core/response.js';
import { isMissing } from '../../core/response-status.js';
import { redact, urlProblem, withoutFragment } from '../../core/url.js';
import { BuiltInPipeline, NEW_RUN, OPEN_RUN, type RunStart } from '../../pipelines/built-in.js';
import type { CrawlContext, PipelineRun } from '../../pipelines/crawl-context.js';
import type { PipelineSpider } from '../../pipelines/item-pipeline.js';
import type { OpenPage, PageResult } from '../../run/page-result.js';
import { PAGE_FILES } from '../../storage/spaces.js';
import type { Unlock } from '../../storage/sqlite/lock.js';
import { nameOfFile, splitExtension } from '../../util/file-name.js';
import { getOrAdd } from '../../util/maps.js';
import { inUse, tryLockExport } from '../export-files.js';
import { readAt, withFile } from '../files/io.js';
import { absolutePath } from '../paths.js';
import { writingTo } from '../writer.js';
import { FileDraft } from './file-draft.js';
import { downloadName, PAGE_ENDING } from './file-names.js';
import { Folder, hiddenFolder } from './folder.js';

/** The options of a `FilesPipeline`. */
export interface FilesOptions {
  /** The item's field that holds a URL or a list of them. @default 'fileUrls' */
  field?: string;
  /** A file of more bytes than this is refused. @default 2 GiB */
  maxSize?: number;
}

/** A file that a `FilesPipeline` has stored. */
export interface StoredFile {
  /** Where it was downloaded from. */
  url: string;
  /** Relative to the pipeline's folder. */
  path: string;
  /** In bytes. */
  size: number;
  /** In hexadecimal. */
  sha256: string;
}

/** What the folder's list has for a URL. */
type Download = Omit<StoredFile, 'url'> & { validators: Validators };

const DEFAULT_MAX_SIZE = 2 * 1024 ** 3;

/** Downloads the files that items name, and adds `files` to each item. */
export class FilesPipeline<Item = unknown> extends BuiltInPipeline<Item> {
  /** The folder's absolute path. */
  readonly path: string;
  readonly #options: Required<FilesOptions>;

  constructor(dir: string | URL, options: FilesOptions = {}) {
    super(FilesPipeline);
    checkOptions('FilesPipeline option', { field: z.string().min(1), maxSize: positiveCount }, options);
    this.path = absolutePath(dir, new.target.name, 'folder');
    this.#options = { field: options.field ?? 'fileUrls', maxSize: options.maxSize ?? DEFAULT_MAX_SIZE };
  }

  /** Downloads the item's files, and gives the item with `files` added. */
  async processItem(item: Item, spider?: PipelineSpider): Promise<unknown> {
    const run = this[OPEN_RUN](spider);
    const named: unknown = Object(item)[this.#options.field];
    if (named === undefined || named === null) return item;
    const urls = [named].flat().filter((url) => url !== undefined && url !== null && url !== '');
    if (urls.some((url) => typeof url !== 'string' && !(url instanceof URL))) {
      throw new TypeError(`The item's "${this.#options.field}" must be a URL or an array of them.`);
    }
    return { ...item, files: await run.filesAt(urls.map(String)) };
  }

  /** @internal */
  [NEW_RUN]({ context }: RunStart): FilesRun {
    if (context?.fetchFile) return new FilesRun(this.path, this.#options.maxSize, context, context.fetchFile);
    throw new SetupError("FilesPipeline downloads through a crawl. Put it in a spider's pipelines.");
  }
}

/** A login or error page in a file's place: HTML that a redirect led to, or that the file's name does not promise. */
function isPageInstead(
  { headers, url: finalUrl }: HttpResponse,
  start: string,
  url: string,
  knownPath?: string,
): boolean {
  // Some servers call everything HTML.
  if (!isHtml(headers['content-type']) || !/<(?:!doctype html|html|head|body|form|br|b|p|div|h1)\b/i.test(start))
    return false;
  if (/^\s*attachment/i.test(headers['content-disposition'] ?? '')) return false;
  const name = nameOfFile(url);
  const isOtherKind = (path = ''): boolean => /^\.[a-z]/i.test(splitExtension(path)[1]) && !PAGE_ENDING.test(path);
  return isOtherKind(name) || isOtherKind(knownPath) || nameOfFile(finalUrl) !== name;
}

/** Why a successful answer is not the whole file, if it is not. */
function objectionTo(response: HttpResponse, start: string, url: string, knownPath?: string): string | undefined {
  if (response.status !== 200 && response.status !== 203)
    return `The answer has status ${response.status}, and is not the whole file.`;
  if (start === '' && knownPath) return 'The answer is empty.';
  // PHP prints its errors under whatever headers the script has set.
  if (
    /^\s*(<br ?\/?>\s*)?(<b>)?(PHP )?(Fatal error|Parse error|Warning|Notice|Deprecated)(<\/b>)?:.* on line /is.test(
      start,
    ) &&
    !/\.(txt|log)$/i.test(knownPath ?? nameOfFile(url))
  ) {
    return 'The answer is an error message of the server, and not a file.';
  }
  if (!isPageInstead(response, start, url, knownPath)) return undefined;
  return `The answer is the page ${redact(response.url)}, and not a file. It may need a login.`;
}

class FilesRun implements PipelineRun {
  isOpen = true;
  readonly #context: CrawlContext;
  readonly #folder: Folder<Download>;
  readonly #unlock: Unlock | undefined;
  readonly #maxSize: number;
  readonly #fetchFile: FetchFile;
  /** Many pages may name one file. */
  readonly #downloads = new Map<string, Promise<Download | undefined>>();
  /** For each page under way, the SHA-256 of each file that it names. Empty for one that is left out. */
  readonly #named = new WeakMap<OpenPage, Record<string, string>>();

  constructor(path: string, maxSize: number, context: CrawlContext, fetchFile: FetchFile) {
    const isShared = context.crawl.worker !== undefined;
    this.#context = context;
    this.#fetchFile = fetchFile;
    this.#maxSize = maxSize;
    writingTo(path, () => mkdirSync(join(path, hiddenFolder('files')), { recursive: true }));
    this.#unlock = isShared ? undefined : tryLockExport(join(path, hiddenFolder('files'), 'files'));
    if (!isShared && !this.#unlock) throw inUse(path);
    try {
      this.#folder = writingTo(path, () => new Folder(path, 'files', isShared));
    } catch (error) {
      this.#unlock?.();
      throw error;
    }
  }

  /** A file that fails costs its item nothing else, but its page is not stored as done. */
  async filesAt(hrefs: string[]): Promise<StoredFile[]> {
    const item = this.#context.itemContext();
    const page = item?.page;
    const absolute = (written: string): string =>
      (URL.parse(written) ?? URL.parse(written, page?.baseUrl()))?.href ?? written;
    const named = page ? getOrAdd(this.#named, page, () => ({})) : {};
    const files: StoredFile[] = [];
    for (const href of new Set(hrefs.map((written) => withoutFragment(absolute(written))))) {
      const url = redact(href);
      try {
        const entry = await this.#fileAt(href, page);
        named[href] = entry?.sha256 ?? '';
        if (entry) files.push({ url, path: entry.path, size: entry.size, sha256: entry.sha256 });
      } catch (error) {
        const reason = `The file ${url} could not be downloaded. ${messageOf(error)}`;
        if (!item) throw new Error(reason, { cause: error });
        this.#context.logger.error(reason);
        item.page.count('pipelineErrors');
        item.page.fail('pipeline', reason);
        item.hasFailed = true;
      }
    }
    return files;
  }

  /** A file can change, or turn up, behind a page that has not changed. `skipSeen` asks only for those that were missing. */
  async allowsSkip(visit: Visit, source: string | undefined): Promise<boolean> {
    const named = await (await this.#context.openStore()).get(PAGE_FILES, this.#keyOf(visit.key));
    if (!named) return source === undefined;
    const asked = Object.entries(named).filter(([, sha256]) => source !== undefined || sha256 === '');
    const isSame = async ([href, sha256]: [string, string]): Promise<boolean> => {
      // The page may be what logs the crawl in, so a failure now must not stand for the try that follows its reading.
      const entry = await this.#fileAt(href, visit).catch(() => null);
      if (!entry) this.#downloads.delete(this.#context.plainUrl(href));
      return entry !== null && (entry?.sha256 ?? '') === sha256;
    };
    return (await Promise.all(asked.map(isSame))).every(Boolean);
  }

  commitPage({ kind, page }: PageResult): StateChange[] {
    const { conditionalRequests, skipSeen } = this.#context.settings;
    if (!(conditionalRequests || skipSeen) || (kind !== 'read' && kind !== 'gone')) return [];
    const value = kind === 'read' ? (this.#named.get(page) ?? {}) : undefined;
    return [{ space: PAGE_FILES, key: this.#keyOf(page.key), value }];
  }

  endRun(): void {
    this.isOpen = false;
    try {
      writingTo(this.#folder.path, () => this.#folder.close());
    } finally {
      this.#unlock?.();
    }
  }

  #keyOf(page: string): string {
    return `${basename(this.#folder.path)} ${page}`;
  }

  #fileAt(href: string, page: FileRequest['page']): Promise<Download | undefined> {
    return getOrAdd(this.#downloads, this.#context.plainUrl(href), () => this.#download(href, page));
  }

  async #download(href: string, page: FileRequest['page']): Promise<Download | undefined> {
    const problem = urlProblem(href);
    if (problem) return this.#skip(problem);
    const folder = this.#folder;
    // Older releases listed a file under its URL as written.
    const url = folder.entries.has(redact(href)) ? redact(href) : this.#context.plainUrl(href);
    const known = folder.entries.get(url);
    const isIntact = known && statSync(join(folder.path, known.path), { throwIfNoEntry: false })?.size === known.size;
    const kept = isIntact ? known : undefined;
    const draft = new FileDraft(folder.newDraft(), this.#maxSize);
    try {
      const headers = conditionalHeaders(kept?.validators ?? {});
      const answer = await this.#fetchFile({ url: href, page, headers, sink: draft });
      if (answer.kind === 'refused') return this.#skip(answer.reason);
      const { response } = answer;
      if (response.status === 304 && kept) return kept;
      if (isMissing(response)) return this.#skip(`${url}: ${failureOf(response)}`);
      if (!response.isSuccess) throw new Error(failureOf(response));
      // A middleware's own answer, or that of a client that cannot stream, comes whole.
      if (!draft.hasStarted || response.body.length > 0) {
        draft.start();
        draft.write(response.body);
      }
      const sha256 = draft.finish();
      const start = withFile(draft.path, 'r', (file) => readAt(file, 0, 1024).toString('latin1'));
      const objection = objectionTo(response, start, url, known?.path);
      if (objection) throw new Error(objection);
      const path = known?.path ?? downloadName(url, response);
      const entry = { path, size: draft.size, sha256, validators: validatorsOf(response.headers) };
      if (sha256 !== kept?.sha256) folder.publish(draft.path, path);
      folder.record(url, entry);
      return entry;
    } finally {
      draft.discard();
    }
  }

  #skip(reason: string): undefined {
    this.#context.logger.warn(`A file is left out. ${reason}`);
  }
}
