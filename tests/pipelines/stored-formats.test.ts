import { cpSync, readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import Database from 'libsql';
import { fingerprint } from '../../src/core/fingerprint.js';
import { JsonLinesPipeline, Request, SqlitePipeline } from '../../src/index.js';
import { idsIn, run } from './support.js';

/** What format 1 left after a crawl of the pages a and b, and then a stopped one that had read c. */
function openSample() {
  const folder = test.info().outputPath('out');
  cpSync(new URL('samples/format-1', import.meta.url), folder, { recursive: true });
  const [lines, table] = [`${folder}/items.jsonl`, `${folder}/items.sqlite`];
  const database = new Database(table);
  database.exec(readFileSync(`${folder}/items.sql`, 'utf8'));
  database.close();
  const { crawl } = JSON.parse(readFileSync(`${folder}/.items.jsonl.reprise`, 'utf8'));
  const pipelines = [new SqlitePipeline(table, { key: 'id', deleteGone: true }), new JsonLinesPipeline(lines)];
  return { pipelines, crawl, ids: () => [idsIn(lines), idsIn(table)] };
}

test('a stopped crawl of format 1 goes on in its drafts', async () => {
  const { pipelines, crawl, ids } = openSample();
  await run({ pipelines, crawl: { id: crawl, resumed: true } }, { d: [{ id: 'd' }] });
  expect(ids()).toEqual([
    ['c', 'd'],
    ['c', 'd'],
  ]);
});

test('exports of format 1 are added to, and still know the pages of their rows', async () => {
  const { pipelines, ids } = openSample();
  const pageA = fingerprint(new Request('https://shop.example/a'));
  await run({ pipelines, emitsOnlyNew: true }, { [pageA]: 'gone', e: [{ id: 'e' }] });
  expect(ids()).toEqual([
    ['a', 'b', 'e'],
    ['b', 'e'],
  ]);
});
