import { extname } from 'node:path';
import type { ExportPipeline } from '../pipelines/export-pipeline.js';
import {
  CsvPipeline,
  type ExportOptions,
  JsonLinesPipeline,
  JsonPipeline,
  SqlitePipeline,
} from '../pipelines/index.js';

type Format = new (path: string, options?: ExportOptions) => ExportPipeline;

const FORMATS: Record<string, Format> = {
  '.jsonl': JsonLinesPipeline,
  '.ndjson': JsonLinesPipeline,
  '.json': JsonPipeline,
  '.csv': CsvPipeline,
  '.sqlite': SqlitePipeline,
};

/** The export that a file's name asks for. */
export function formatOf(path: string): Format | undefined {
  return FORMATS[extname(path).toLowerCase()];
}

export function isSqlite(path: string | undefined): boolean {
  return path !== undefined && formatOf(path) === SqlitePipeline;
}
