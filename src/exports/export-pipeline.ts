import { mkdirSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { SetupError } from '../core/errors.js';
import { digest } from '../core/fingerprint.js';
import type { Outcome } from '../core/outcome.js';
import type { CrawlContext, PipelineRun } from '../pipelines/crawl-context.js';
import { ENSURE_OPEN, findContext } from '../pipelines/crawl-context.js';
import type { PipelineSpider } from '../pipelines/item-pipeline.js';
import { ItemPipeline } from '../pipelines/item-pipeline.js';
import { AppendedExport } from './appended-export.js';
import { DatasetExport } from './dataset-export.js';
import { hiddenFolder } from './folders/folder.js';
import type { ExportFormat, WriterPlan } from './writer.js';
import { absolutePath, labelled, preparePath, writingTo } from './writer.js';

const DATE = '{date}';
const STANDARD_ERROR: WriterPlan['logger'] = { info: () => {}, warn: (message: unknown) => console.warn(message) };

/** Where one run finds an export, and the files that it keeps beside it. */
export interface ExportPlace {
  path: string;
  /** The hidden files are named after this. Exports whose names differ only in their dates share it. */
  anchor: string;
}

/** An export that is open for one run. */
interface OpenExport extends PipelineRun {
  readonly isOpen: boolean;
  add(item: unknown): void;
}

/** What the built-in exports share. */
export abstract class ExportPipeline<Item = unknown> extends ItemPipeline<Item> {
  readonly #pattern: string;
  readonly #format: ExportFormat;
  #date = today();
  #open: { run: OpenExport; context: CrawlContext } | { run: AppendedExport<unknown>; context?: undefined } | undefined;

  /** @internal */
  constructor(path: string | URL, format: ExportFormat) {
    super();
    this.#pattern = absolutePath(path, new.target.name, format.container === 'folder' ? 'folder' : 'file');
    this.#format = format;
  }

  /** The export's absolute path. `{date}` in the given one is the date in UTC on which the latest run began. */
  get path(): string {
    return this.#pattern.replaceAll(DATE, this.#date);
  }

  /** Opens the export, so that a bad path fails before the first request. */
  override openSpider(spider?: PipelineSpider): void | Promise<void> {
    this[ENSURE_OPEN](spider);
  }

  /** Adds the item to the export, and returns it for the next pipeline. */
  processItem(item: Item, spider?: PipelineSpider): unknown {
    (this.#open?.run.isOpen ? this.#open.run : this[ENSURE_OPEN](spider)).add(item);
    return item;
  }

  /** Rows are stored when their page is committed, or at once where there is no crawl, so none wait for this. */
  override flush(): void | Promise<void> {}

  /** Finishes the export. An old one is replaced only after an accepted run. */
  override closeSpider(_spider?: PipelineSpider, outcome: Outcome = 'complete'): void | Promise<void> {
    const open = this.#open;
    if (open?.context) return open.context.end(open.run);
    open?.run.endRun({ outcome, isFinished: true, isFollower: false });
  }

  /** @internal */
  [ENSURE_OPEN](spider?: PipelineSpider): OpenExport {
    const context = findContext(this, spider);
    if (this.#open?.run.isOpen) {
      if (this.#open.context === context) return this.#open.run;
      throw new SetupError(`The export to ${this.path} is already open. Give each crawl a pipeline of its own.`);
    }
    this.#date = today();
    const format = this.#format;
    if (context) {
      const isPlain = this.processItem === ExportPipeline.prototype.processItem && findContext(this) !== undefined;
      this.#open = { run: writingTo(this.path, () => this.#openFor(context, isPlain)), context };
      context.join(this.#open.run, isPlain);
    } else {
      const replaces = !(format.append ?? format.addsByHand);
      const plan = { placeOf: this.#placeOf, replaces, logger: spider?.logger ?? STANDARD_ERROR };
      this.#open = { run: writingTo(this.path, () => new AppendedExport(format, plan, undefined)) };
    }
    return this.#open.run;
  }

  /** An export is a view of its data set, unless it is added to and has no key by which a row could be found again. */
  #openFor(context: CrawlContext, isPlain: boolean): OpenExport {
    const format = this.#format;
    const { logger, isInherited, isBehindChangedItems } = context;
    const { skipSeen, conditionalRequests, replayItems, developmentMode } = context.settings;
    const getsOnlyNew = skipSeen || isBehindChangedItems;
    const isFolder = format.container === 'folder';
    const adds = !isFolder && (format.append ?? getsOnlyNew);
    const wasAddedTo = format.append === undefined && conditionalRequests && !replayItems;
    const appended = (replaces: boolean | 'as begun', label?: string): OpenExport => {
      const placeOf = (other = label): ExportPlace => this.#placeOf(other);
      return new AppendedExport(format, { placeOf, replaces, logger }, context);
    };
    if (developmentMode && !isFolder && (adds || wasAddedTo)) {
      const aside = labelled(this.path, 'dev');
      logger.warn(`Development mode leaves ${this.path} as it is. This run's items go to ${aside}.`);
      return appended(true, 'dev');
    }
    if (developmentMode) return appended(!isFolder);
    const merges = format.isKeyed === true && (adds || (isInherited && wasAddedTo));
    if (!merges && !isFolder) {
      if (adds || getsOnlyNew) return appended(!adds);
      // The pages that the older release read are in its draft, and in no data set.
      if (isInherited) return appended('as begun');
    }
    const getsItemsAsYielded = isPlain && context.getsItemsAsYielded;
    const plan = { ...this.#placeOf(), merges: merges && !isFolder, getsOnlyNew, getsItemsAsYielded, wasAddedTo };
    return new DatasetExport(format, plan, context);
  }

  readonly #placeOf = (label?: string): ExportPlace => {
    const { container, part } = this.#format;
    const given = label ? labelled(this.path, label) : this.path;
    const path = container === 'folder' ? given : preparePath(given);
    const dated = label ? -1 : this.#pattern.indexOf(DATE);
    let anchor = container === 'folder' ? join(path, hiddenFolder('markdown'), 'pages') : path;
    if (dated >= 0) {
      const folder = dirname(this.#pattern.slice(0, dated + 1));
      anchor = join(folder, relative(folder, this.#pattern).replaceAll(sep, '_'));
    }
    mkdirSync(dirname(anchor), { recursive: true });
    return { path, anchor: part ? `${anchor}.${digest(part.toLowerCase()).slice(0, 6)}` : anchor };
  };
}

function today(): string {
  return new Date().toISOString().slice(0, 10);
}
