import { checkOptions, z } from '../core/options.js';
import { fieldNames } from '../items/values.js';
import { ExportPipeline } from './export-pipeline.js';
import { csvFormat } from './files/csv.js';
import { openFileExport } from './files/file-export.js';
import { jsonArrayFormat, jsonLinesFormat } from './files/json.js';
import { openSqliteExport } from './sqlite/sqlite-export.js';

/** What every export takes. */
export interface ExportOptions {
  /**
   * `true` adds to an existing export, and `false` replaces it once the run is accepted. By default
   * a run that emits only what is new adds, and any other replaces.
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
  /** Remove the rows of a page that is gone, unless another page has them. @default false */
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
    super(path, { append: options.append, open: (plan) => openFileExport(plan, jsonLinesFormat) });
  }
}

/** Writes the items as one JSON array. */
export class JsonPipeline<Item = unknown> extends ExportPipeline<Item> {
  constructor(path: string | URL, options: ExportOptions = {}) {
    checkOptions('JsonPipeline option', exportShape, options);
    super(path, { append: options.append, open: (plan) => openFileExport(plan, jsonArrayFormat) });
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
    super(path, {
      append,
      open: (plan) => openFileExport(plan, csvFormat({ columns, bom, escapeFormulas, logger: plan.logger })),
    });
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
    const key = [...new Set([options.key ?? []].flat())];
    super(path, {
      append,
      addsByHand: key.length > 0,
      open: (plan) => openSqliteExport(plan, { key, deleteGone, table }),
    });
  }
}
