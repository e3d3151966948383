import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { FetchFile } from '../../core/contracts/files.js';
import type { PageSource } from '../../core/contracts/items.js';
import { messageOf, SetupError } from '../../core/errors.js';
import { conditionalHeaders, type Validators, validatorsOf } from '../../core/evidence.js';
import { checkOptions, positiveCount, z } from '../../core/options.js';
import type { Outcome } from '../../core/outcome.js';
import { failureOf, type HttpResponse, isHtml } from '../../core/response.js';
import { isMissing } from '../../core/response-status.js';
import { redact, urlProblem, withoutFragment } from '../../core/url.js';
import { ENSURE_OPEN, findHost, type Host, type Participant } from '../../pipelines/host.js';
import { ItemPipeline, type PipelineSpider } from '../../pipelines/item-pipeline.js';
import { nameOfFile, splitExtension } from '../../util/file-name.js';
import { writingTo } from '../destination.js';
import { FileDraft } from './file-draft.js';
import { downloadName, PAGE_ENDING } from './file-names.js';
import { Folder, folderPath } from './folder.js';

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

type Entry = Omit<StoredFile, 'url'> & { validators: Validators };

const DEFAULT_MAX_SIZE = 2 * 1024 ** 3;

/** Downloads the files that items name, and adds `files` to each item. */
export class FilesPipeline<Item = unknown> extends ItemPipeline<Item> {
  /** The folder's absolute path. */
  readonly path: string;
  readonly #options: Required<FilesOptions>;
  #run: FilesRun | undefined;

  constructor(dir: string | URL, options: FilesOptions = {}) {
    super();
    checkOptions('FilesPipeline option', { field: z.string().min(1), maxSize: positiveCount }, options);
    this.path = folderPath(dir, new.target.name);
    this.#options = { field: options.field ?? 'fileUrls', maxSize: options.maxSize ?? DEFAULT_MAX_SIZE };
  }

  /** Called by the crawl before its first item. */
  override openSpider(spider?: PipelineSpider): void | Promise<void> {
    this[ENSURE_OPEN](spider);
  }

  /** Downloads the item's files, and gives the item with `files` added. */
  async processItem(item: Item, spider?: PipelineSpider): Promise<unknown> {
    const run = this.#run?.isOpen ? this.#run : this[ENSURE_OPEN](spider);
    const named: unknown = Object(item)[this.#options.field];
    if (named === undefined || named === null) return item;
    const urls = [named].flat().filter((url) => url !== undefined && url !== null && url !== '');
    if (urls.some((url) => typeof url !== 'string' && !(url instanceof URL))) {
      throw new TypeError(`The item's "${this.#options.field}" must be a URL or an array of them.`);
    }
    return { ...item, files: await run.filesAt(urls.map(String)) };
  }

  /** Called by the crawl when it ends. */
  override closeSpider(_spider?: PipelineSpider, _outcome?: Outcome): void | Promise<void> {
    this.#run?.close();
  }

  /** @internal */
  [ENSURE_OPEN](spider?: PipelineSpider): FilesRun {
    const host = findHost(this, spider);
    if (!host?.fetchFile)
      throw new SetupError("FilesPipeline downloads through a crawl. Put it in a spider's pipelines.");
    if (this.#run?.isOpen) {
      if (this.#run.host === host) return this.#run;
      throw new SetupError(`The folder ${this.path} is already open. Give each crawl a pipeline of its own.`);
    }
    this.#run = new FilesRun(this.path, this.#options.maxSize, host, host.fetchFile);
    host.join(this.#run, false);
    return this.#run;
  }
}

/** A login or error page in a file's place: HTML that a redirect led to, or that the file's name does not promise. */
function isPageInstead({ headers, body, url: finalUrl }: HttpResponse, url: string, knownPath?: string): boolean {
  // Some servers call everything HTML.
  if (
    !isHtml(headers['content-type']) ||
    !/<(?:!doctype html|html|head|body|form)\b/i.test(body.toString('latin1', 0, 1024))
  )
    return false;
  if (/^\s*attachment/i.test(headers['content-disposition'] ?? '')) return false;
  const name = nameOfFile(url);
  const isOtherKind = (path = ''): boolean => /^\.[a-z]/i.test(splitExtension(path)[1]) && !PAGE_ENDING.test(path);
  return isOtherKind(name) || isOtherKind(knownPath) || nameOfFile(finalUrl) !== name;
}

class FilesRun implements Participant {
  readonly host: Host;
  isOpen = true;
  readonly #folder: Folder<Entry>;
  readonly #maxSize: number;
  readonly #fetchFile: FetchFile;
  /** Many pages may name one file. */
  readonly #downloads = new Map<string, Promise<Entry | undefined>>();

  constructor(path: string, maxSize: number, host: Host, fetchFile: FetchFile) {
    this.host = host;
    this.#fetchFile = fetchFile;
    this.#maxSize = maxSize;
    this.#folder = writingTo(path, () => new Folder(path, 'files', host.crawl.worker !== undefined));
  }

  /** A file that fails costs its item nothing else, but its page is not stored as done. */
  async filesAt(hrefs: string[]): Promise<StoredFile[]> {
    const context = this.host.itemContext();
    const source = context?.page.source;
    const files: StoredFile[] = [];
    for (const href of new Set(
      hrefs.map((written) =>
        withoutFragment((URL.parse(written) ?? URL.parse(written, source?.baseUrl()))?.href ?? written),
      ),
    )) {
      const url = redact(href);
      try {
        if (!this.#downloads.has(href)) this.#downloads.set(href, this.#download(href, source));
        const entry = await this.#downloads.get(href);
        if (entry) files.push({ url, path: entry.path, size: entry.size, sha256: entry.sha256 });
      } catch (error) {
        const reason = `The file ${url} could not be downloaded. ${messageOf(error)}`;
        if (!context) throw new Error(reason, { cause: error });
        context.failed = true;
        this.host.logger.error(reason);
        context.page.report.count('pipelineErrors');
        context.page.report.fail('pipeline', reason);
      }
    }
    return files;
  }

  commit(): [] {
    return [];
  }

  close(): void {
    if (!this.isOpen) return;
    this.isOpen = false;
    writingTo(this.#folder.path, () => this.#folder.close());
  }

  async #download(href: string, page: PageSource | undefined): Promise<Entry | undefined> {
    const problem = urlProblem(href);
    if (problem) return this.#skip(problem);
    const url = redact(href);
    const folder = this.#folder;
    const known = folder.entries.get(url);
    const kept =
      known && statSync(join(folder.path, known.path), { throwIfNoEntry: false })?.size === known.size
        ? known
        : undefined;
    const draft = new FileDraft(folder.newDraft(), this.#maxSize);
    try {
      const answer = await this.#fetchFile({
        url: href,
        page,
        headers: conditionalHeaders(kept?.validators ?? {}),
        sink: draft,
      });
      if (answer.kind === 'refused') return this.#skip(answer.reason);
      const { response } = answer;
      if (response.status === 304 && kept) return kept;
      if (isMissing(response)) return this.#skip(`${url}: ${failureOf(response)}`);
      if (!response.isSuccess) throw new Error(failureOf(response));
      if (isPageInstead(response, url, known?.path))
        throw new Error(`The answer is the page ${redact(response.url)}, and not a file. It may need a login.`);
      // A middleware's own answer, or that of a client that cannot stream, comes whole.
      if (!draft.hasStarted || response.body.length > 0) {
        draft.start();
        draft.write(response.body);
      }
      const path = known?.path ?? downloadName(url, response.url, response.headers['content-disposition']);
      const entry = { path, size: draft.size, sha256: draft.finish(), validators: validatorsOf(response.headers) };
      if (entry.sha256 !== kept?.sha256) folder.publish(draft.path, path);
      folder.record(url, entry);
      return entry;
    } finally {
      draft.discard();
    }
  }

  #skip(reason: string): undefined {
    this.host.logger.warn(`A file is left out. ${reason}`);
  }
}
