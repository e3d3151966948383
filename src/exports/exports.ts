import { checkOptions, z } from '../core/options.js';
import { fieldNames } from '../items/values.js';
import { ExportPipeline } from './export-pipeline.js';
import { CsvWriter } from './files/csv.js';
import { JsonArrayWriter, JsonLinesWriter } from './files/json.js';
import { MarkdownWriter } from './folders/markdown-writer.js';
import { MADE_UP_KEY, TableWriter } from './sqlite/table-writer.js';
import type { WriterPlan } from './writer.js';

/** What every export takes. */
export interface ExportOptions {
  /**
   * `true` adds to an existing export, and `false` replaces it once the run is accepted. By default it is added to
   * under `skipSeen` or after a `ChangedItemsPipeline`, and otherwise holds the whole data set.
   */
  append?: boolean;
}

/** What a `CsvPipeline` takes. */
export interface CsvOptions extends ExportOptions {
  /** The fields to write, in this order. By default all, in the order they first appear. */
  columns?: readonly string[];
  /** Start the file with the byte order mark by which Excel knows UTF-8. @default true */
  bom?: boolean;
  /** Put `'` before text that a spreadsheet would run as a formula. Turn it off only for files that none opens. @default true */
  escapeFormulas?: boolean;
}

/** What a `SqlitePipeline` takes. */
export interface SqliteOptions extends ExportOptions {
  /** The field, or fields, by which an item finds its row. Without it every item is a new row. */
  key?: string | readonly string[];
  /** In a table that is added to, remove the rows of items that have left the site. @default false */
  deleteGone?: boolean;
  /** The table that gets the items. @default 'items' */
  table?: string;
}

const exportShape = { append: z.boolean() };
const csvShape = { ...exportShape, columns: z.array(z.string()).min(1), bom: z.boolean(), escapeFormulas: z.boolean() };
const sqliteShape = { ...exportShape, key: fieldNames, deleteGone: z.boolean(), table: z.string().regex(/^[^\0]+$/) };

/**
 * Writes each item as a line of JSON.
 *
 * @example
 * ```ts
 * new Shop({ pipelines: [new JsonLinesPipeline('prices.jsonl')] });
 * ```
 */
export class JsonLinesPipeline<Item = unknown> extends ExportPipeline<Item> {
  constructor(path: string | URL, options: ExportOptions = {}) {
    checkOptions('JsonLinesPipeline option', exportShape, options);
    super(path, {
      name: 'jsonl',
      container: 'file',
      append: options.append,
      open: (plan) => new JsonLinesWriter(plan),
    });
  }
}

/** Writes the items as one JSON array. */
export class JsonPipeline<Item = unknown> extends ExportPipeline<Item> {
  constructor(path: string | URL, options: ExportOptions = {}) {
    checkOptions('JsonPipeline option', exportShape, options);
    super(path, { name: 'json', container: 'file', append: options.append, open: (plan) => new JsonArrayWriter(plan) });
  }
}

/**
 * Writes the items as a table that a spreadsheet can open.
 *
 * @example
 * ```ts
 * new Shop({ pipelines: [new CsvPipeline('prices.csv', { columns: ['name', 'price'] })] });
 * ```
 */
export class CsvPipeline<Item = unknown> extends ExportPipeline<Item> {
  constructor(path: string | URL, options: CsvOptions = {}) {
    checkOptions('CsvPipeline option', csvShape, options);
    const { append, columns, bom = true, escapeFormulas = true } = options;
    const shape = { columns, bom, escapeFormulas };
    super(path, { name: 'csv', container: 'file', append, shape, open: (plan) => new CsvWriter(plan, shape) });
  }
}

/**
 * Writes the items to a table in a SQLite database, with a column for each field.
 *
 * @example
 * ```ts
 * new Shop({ pipelines: [new SqlitePipeline('shop.db', { key: 'url' })] });
 * ```
 */
export class SqlitePipeline<Item = unknown> extends ExportPipeline<Item> {
  constructor(path: string | URL, options: SqliteOptions = {}) {
    checkOptions('SqlitePipeline option', sqliteShape, options);
    const { append, deleteGone = false, table = 'items' } = options;
    const given = [...new Set([options.key ?? []].flat())];
    const key = given.length === 0 && deleteGone ? [MADE_UP_KEY] : given;
    super(path, {
      name: 'sqlite',
      container: 'table',
      part: table.toLowerCase() === 'items' ? undefined : table,
      shape: key,
      isKeyed: key.length > 0,
      append,
      addsByHand: given.length > 0,
      open: (plan) => new TableWriter(plan, { key, deleteGone, table }),
    });
  }
}

/** Keeps one Markdown file for each item's `url`, from its `title` and `markdown`. */
export class MarkdownPipeline<Item = unknown> extends ExportPipeline<Item> {
  constructor(dir: string | URL) {
    const open = (plan: WriterPlan): MarkdownWriter => new MarkdownWriter(plan);
    super(dir, { name: 'markdown', container: 'folder', isKeyed: true, append: undefined, addsByHand: true, open });
  }
}
