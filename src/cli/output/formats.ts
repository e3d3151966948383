import { statSync } from 'node:fs';
import { extname, sep } from 'node:path';
import { usageError } from '../../core/errors.js';
import type { ExportPipeline } from '../../exports/export-pipeline.js';
import {
  CsvPipeline,
  type ExportOptions,
  JsonLinesPipeline,
  JsonPipeline,
  SqlitePipeline,
} from '../../exports/exports.js';

type Format = new (path: string, options?: ExportOptions) => ExportPipeline;

const FORMATS: Record<string, Format> = {
  '.jsonl': JsonLinesPipeline,
  '.ndjson': JsonLinesPipeline,
  '.json': JsonPipeline,
  '.csv': CsvPipeline,
  '.sqlite': SqlitePipeline,
  '.sqlite3': SqlitePipeline,
  '.db': SqlitePipeline,
};

/** The export that a file's name asks for. */
export function formatOf(path: string): Format | undefined {
  return FORMATS[extname(path).toLowerCase()];
}

/** Whether `-o` names a folder, for a Markdown file of each page. */
export function isFolder(path: string | undefined): boolean {
  if (path === undefined || path === '-') return false;
  if (path.endsWith('/') || path.endsWith(sep)) return true;
  return !formatOf(path) && statSync(path, { throwIfNoEntry: false })?.isDirectory() === true;
}

type WriteItems = (items: Iterable<unknown> | AsyncIterable<unknown>) => Promise<void>;

/** Checks a file's name, and gives the call that writes items to it outside a crawl. */
export function itemWriter(path: string, options: ExportOptions): WriteItems {
  const Format = formatOf(path);
  if (!Format) throw usageError(`Cannot tell the format of ${path}. End its name in .jsonl, .json, .csv or .sqlite.`);
  return async (items) => {
    const file = new Format(path, options);
    await file.openSpider();
    try {
      for await (const item of items) file.processItem(item);
    } finally {
      await file.closeSpider();
    }
  };
}
