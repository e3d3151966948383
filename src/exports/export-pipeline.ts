import { BuiltInPipeline, NEW_RUN, OPEN_RUN, type RunStart } from '../pipelines/built-in.js';
import type { PipelineSpider } from '../pipelines/item-pipeline.js';
import { AppendedExport, type AppendPlan, takeFiles } from './appended-export.js';
import { DatasetExport, type DatasetPlan } from './dataset-export.js';
import { anchorOf, DATE, ExportFiles } from './export-files.js';
import { absolutePath, labelled } from './paths.js';
import { type ExportFormat, type WriterPlan, writingTo } from './writer.js';

const STANDARD_ERROR: WriterPlan['logger'] = { info: () => {}, warn: (message: unknown) => console.warn(message) };

/** What the built-in exports share. */
export abstract class ExportPipeline<Item = unknown> extends BuiltInPipeline<Item> {
  readonly #pattern: string;
  readonly #format: ExportFormat;
  #date = today();

  /** @internal */
  constructor(path: string | URL, format: ExportFormat) {
    super(ExportPipeline);
    this.#pattern = absolutePath(path, new.target.name, format.container === 'folder' ? 'folder' : 'file');
    this.#format = format;
  }

  /** The export's absolute path. `{date}` in the given one is the date in UTC on which the latest run began. */
  get path(): string {
    return this.#pattern.replaceAll(DATE, this.#date);
  }

  /** @internal What the hidden files of a pipeline's export are named after. Not a member, which a subclass might hide. */
  static anchorOf(pipeline: object): string | undefined {
    return #pattern in pipeline ? anchorOf(pipeline.#pattern, pipeline.#format) : undefined;
  }

  /** Adds the item to the export, and returns it for the next pipeline. */
  processItem(item: Item, spider?: PipelineSpider): unknown {
    this[OPEN_RUN](spider).add(item);
    return item;
  }

  /** @internal */
  [NEW_RUN]({ context, spider, isPlain }: RunStart): AppendedExport<unknown> | DatasetExport<unknown> {
    this.#date = today();
    const logger = context?.logger ?? spider?.logger ?? STANDARD_ERROR;
    const plan = planOf(this.#format, context, isPlain);
    const isAddedTo = 'replaces' in plan ? !plan.replaces : plan.merges;
    const spec = { pattern: this.#pattern, date: this.#date, format: this.#format, context, isAddedTo, logger };
    if ('label' in plan) {
      logger.warn(
        `Development mode leaves ${this.path} as it is. This run's items go to ${labelled(this.path, 'dev')}.`,
      );
    }
    return writingTo(this.path, () => {
      const files = 'replaces' in plan ? takeFiles(spec, plan) : new ExportFiles(spec);
      try {
        return 'replaces' in plan ? new AppendedExport(files, plan) : new DatasetExport(files, plan);
      } catch (error) {
        files.close();
        throw error;
      }
    });
  }
}

/** An export is a view of its data set, unless it is added to and has no key by which a row could be found again. */
function planOf(format: ExportFormat, context: RunStart['context'], isPlain: boolean): AppendPlan | DatasetPlan {
  if (!context) return { replaces: !(format.append ?? format.addsByHand) };
  const { skipSeen, conditionalRequests, replayItems, developmentMode } = context.settings;
  const getsOnlyNew = skipSeen || context.isBehindChangedItems;
  const wasAddedTo = format.append === undefined && conditionalRequests && !replayItems;
  const makesRowsFromRecords = isPlain && context.getsItemsAsYielded && !getsOnlyNew;
  const view = { context, getsOnlyNew, makesRowsFromRecords, wasAddedTo, merges: false };
  if (format.container === 'folder') return developmentMode ? { replaces: false } : view;
  const adds = format.append ?? getsOnlyNew;
  if (developmentMode) return adds || wasAddedTo ? { replaces: true, label: 'dev' } : { replaces: true };
  if (format.isKeyed && (adds || (context.isInherited && wasAddedTo))) return { ...view, merges: true };
  if (adds || getsOnlyNew) return { replaces: !adds };
  // The pages that the older release read are in its draft, and in no data set.
  return context.isInherited ? { replaces: 'as begun' } : view;
}

function today(): string {
  return new Date().toISOString().slice(0, 10);
}
