import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import Database from 'libsql';
import { CsvPipeline, JsonLinesPipeline, JsonPipeline, SqlitePipeline } from '../../src/exports/exports.js';
import { PipelineChain, type PipelineChainOptions } from '../../src/pipelines/chain.js';
import { StateFile } from '../../src/storage/sqlite/state-file.js';

export const exportsByFormat = {
  jsonl: JsonLinesPipeline,
  json: JsonPipeline,
  csv: CsvPipeline,
  sqlite: SqlitePipeline,
};
export type Format = keyof typeof exportsByFormat;
export const formats = Object.keys(exportsByFormat) as Format[];
export const STOPPED = { outcome: 'stopped', finished: false };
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

export type Options = Partial<PipelineChainOptions> & {
  stateDir?: string;
  crawl?: { id: string; resumed: boolean; worker?: number };
};

/** Drives a chain as the engine does. */
export async function start({ stateDir, crawl = { id: randomUUID(), resumed: false }, ...options }: Options) {
  const store = stateDir ? await StateFile.open(stateDir) : undefined;
  const log: string[] = [];
  const items: unknown[] = [];
  const record = (...parts: unknown[]) => void log.push(String(parts.at(-1)));
  const logger = { debug() {}, info: record, warn: record, error: record };
  const chain = new PipelineChain({
    pipelines: [],
    spider: { name: 'shop', logger },
    logger,
    openStore: async () => store ?? Promise.reject(new Error('This crawl should keep no state.')),
    resume: false,
    emitsOnlyNew: false,
    developmentMode: false,
    deliver: (item) => void items.push(item),
    ...options,
  });
  const close = (end = {}) =>
    chain.close({ outcome: 'complete', finished: true, ...end }).finally(() => store?.close());
  await chain.open(crawl).catch(async (error) => {
    await close({ outcome: 'failed', finished: false });
    throw error;
  });
  const page = async (key: string, yielded: unknown[] | 'gone', { stored = true } = {}) => {
    const pageItems = chain.begin({ key, url: `https://shop.example/${key}` });
    const fates = [];
    if (yielded === 'gone') pageItems.markGone();
    else for (const item of yielded) fates.push(await pageItems.add(item));
    await pageItems.flush();
    pageItems.markWhole('read');
    const changes = pageItems.commit();
    if (stored) await store?.write(changes);
    return fates;
  };
  return { chain, log, items, page, close };
}

export async function run(options: Options, pages: Record<string, unknown[] | 'gone'>, end = {}) {
  const crawl = await start(options);
  const fates = [];
  for (const [key, items] of Object.entries(pages)) fates.push(...(await crawl.page(key, items)));
  await crawl.close(end);
  return { ...crawl, fates };
}
