import { statSync } from 'node:fs';
import { extname, sep } from 'node:path';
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

export function isSqlite(path: string | undefined): boolean {
  return path !== undefined && formatOf(path) === SqlitePipeline;
}

/** Whether `-o` names a folder, for a Markdown file of each page. */
export function isFolder(path: string | undefined): boolean {
  if (path === undefined || path === '-') return false;
  if (path.endsWith('/') || path.endsWith(sep)) return true;
  return !formatOf(path) && statSync(path, { throwIfNoEntry: false })?.isDirectory() === true;
}
