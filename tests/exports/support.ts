import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import Database from 'libsql';
import {
  CsvPipeline,
  HttpResponse,
  JsonLinesPipeline,
  JsonPipeline,
  Spider,
  type SpiderOptions,
  SqlitePipeline,
} from '../../src/index.js';

export const exportsByFormat = {
  jsonl: JsonLinesPipeline,
  json: JsonPipeline,
  csv: CsvPipeline,
  sqlite: SqlitePipeline,
};
export type Format = keyof typeof exportsByFormat;
export const formats = Object.keys(exportsByFormat) as Format[];
type Item = Record<string, unknown>;

export function query(path: string, sql: string) {
  const database = new Database(path);
  const rows = database.prepare(sql).all() as Item[];
  database.close();
  return rows;
}

/** Strict: a ragged table or half a line throws. */
export function readExport(path: string): Item[] {
  if (path.includes('.sqlite')) return query(path, 'SELECT * FROM items');
  const text = readFileSync(path, 'utf8');
  if (path.includes('.csv')) return parse(text, { columns: true, bom: true });
  if (!path.includes('.jsonl')) return JSON.parse(text);
  return (text.match(/.*\n|.+/g) ?? []).map((line) => JSON.parse(line));
}

export function idsIn(path: string) {
  return readExport(path).map(({ id }) => id);
}

export type Options = SpiderOptions & {
  /** Called once the given pages are done, while the crawl is still running. */
  meanwhile?(): unknown;
};

/** One crawl that starts from each of the pages, which give these items. Its checks are off, unless it is to fail. */
export async function run(
  { meanwhile, path: _path, pipeline: _pipeline, ...options }: Options & Record<string, unknown>,
  pages: Record<string, unknown[] | 'gone'>,
  ending?: 'stopped' | 'failed',
) {
  const log: string[] = [];
  const record = (...parts: unknown[]) => void log.push(String(parts.at(-1)));
  const stop = new AbortController();
  const nameOf = (url: string) => new URL(url).pathname.slice(1);
  async function fetch(url: string) {
    if (nameOf(url) === 'last') await meanwhile?.();
    if (nameOf(url) === 'last' && ending === 'stopped') stop.abort();
    return new HttpResponse({ url, status: pages[nameOf(url)] === 'gone' ? 404 : 200, body: '' });
  }
  class Pages extends Spider {
    override parse = (response) => pages[nameOf(response.url)];
    override onError() {}
  }
  const spider = new Pages({
    startUrls: [...Object.keys(pages), 'last'].map((name) => `https://shop.example/${name}`),
    client: { fetch },
    concurrency: 1,
    obeyRobots: false,
    logger: { debug() {}, info: record, warn: record, error: record },
    runChecks: ending === 'failed' && { minItems: 99 },
    ...options,
  });
  const items = await spider.collect({ signal: stop.signal });
  return { log, items, stats: spider.stats };
}
