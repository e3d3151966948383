import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect } from '@playwright/test';
import Database from 'libsql';
import { startRedis } from '../../fixtures/servers/index.js';
import { JsonLinesPipeline, SqlitePipeline } from '../../src/index.js';
import { jsonLines, test } from '../cli/project.js';
import { brief } from '../watch/support.js';
import { idsIn, query, readExport, run } from './support.js';

const sample = (name: string) => fileURLToPath(new URL(`samples/${name}`, import.meta.url));

/** Unpacks what d7c7499 left after running shop.mjs, and gives the call that runs it on another state of its site. */
function unpack(project, name: string, job = name) {
  execFileSync('tar', ['-xzf', sample(`format-2-${name}.tar.gz`), '-C', project.folder]);
  // Word for word, since the state knows the spider by its source.
  project.write('shop.mjs', readFileSync(sample('shop.mjs'), 'utf8'));
  project.env.JOB = job;
  const prices = (file: string) =>
    readExport(`${project.folder}/${file}`)
      .map(({ id, price }) => `${id} ${price}`)
      .sort();
  async function crawl(pages: Record<string, number | { status: number }>, ...settings: string[]) {
    const routes = Object.entries(pages).map(([id, page]) => [
      `/${id}`,
      typeof page === 'number' ? { price: page } : page.status,
    ]);
    project.write('site.json', JSON.stringify({ '/': { links: Object.keys(pages) }, ...Object.fromEntries(routes) }));
    const flags = [...settings, 'maxAge=Infinity'].flatMap((one) => ['-s', one]);
    const { stderr, status } = await project.reprise('run', 'shop.mjs', ...flags);
    expect(status, stderr).toBe(0);
    const changes = await project.reprise(
      'changes',
      'shop.mjs',
      '--items',
      '--json',
      ...settings.flatMap((one) => ['-s', one]),
    );
    return { log: stderr, stats: jsonLines(stderr).at(-1).stats, news: brief(jsonLines(changes.stdout)) };
  }
  return { crawl, prices };
}

// Its runs found a 1, b 2, c 3 and d 4; then a 10; and then, in a run that failed, b 20.
test('the state and the exports of a nightly job in format 2 open whole', async ({ project }) => {
  const { crawl, prices } = unpack(project, 'nightly');
  const { log, stats, news } = await crawl({ a: 10, b: 20, c: 3 }, 'conditionalRequests=true');

  const now = ['a 10', 'b 20', 'c 3'];
  expect([stats.notModifiedCount, news]).toEqual([3, ['changed b price,markdown', 'removed d']]);
  expect(['items.csv', 'shop.sqlite', 'news.sqlite'].map(prices)).toEqual([now, now, now]);
  const added = ['a 1', 'a 10', 'b 2', 'b 20', 'c 3', 'd 4'];
  expect(['items.old.csv', 'news.jsonl'].map(prices)).toEqual([added, added]);
  expect(query(`${project.folder}/shop.sqlite`, 'SELECT * FROM "items.old"')).toHaveLength(4);
  expect(log).toContain('items.old.csv');
  expect([project.read('docs/b.md'), existsSync(`${project.folder}/docs/d.md`)]).toEqual([
    expect.stringContaining('20 €'),
    false,
  ]);

  expect((await crawl({ a: 11, b: 20, c: { status: 404 } }, 'conditionalRequests=true')).news).toEqual([
    'changed a price,markdown',
    'removed c',
  ]);
  expect(['items.csv', 'news.sqlite'].map(prices)).toEqual(Array(2).fill(['a 11', 'b 20']));
});

test('a first night after the upgrade that goes badly removes nothing', async ({ project }) => {
  const { crawl, prices } = unpack(project, 'nightly');
  const { news } = await crawl({ a: 10, b: 20, c: { status: 503 } }, 'conditionalRequests=true');
  expect(news).toEqual(['changed b price,markdown']);
  expect(prices('news.sqlite')).toEqual(['a 10', 'b 20', 'c 3', 'd 4']);
  expect(['c', 'd'].map((id) => existsSync(`${project.folder}/docs/${id}.md`))).toEqual([true, true]);
});

// Its first run found a 1, b 2, c 3 and d 4. Its second was stopped after a 10, and b with nothing.
for (const name of ['stopped', 'shared']) {
  test(`a ${name} crawl of format 2 goes on in its drafts`, async ({ project }) => {
    const { crawl, prices } = unpack(project, name, 'stopped');
    const redis = name === 'shared' ? await startRedis({ snapshot: `${project.folder}/dump.rdb` }) : undefined;
    const queue = redis ? `redisUrl=${redis.url}` : 'resume=true';
    const exports = () => ['items.csv', 'items.jsonl', 'shop.sqlite'].map(prices);
    try {
      expect((await crawl({ a: 99, b: 2, c: 30, d: 4 }, queue)).news).toEqual(['changed c price,markdown']);
      expect(exports()).toEqual(Array(3).fill(['a 10', 'c 30', 'd 4']));
      expect((await crawl({ a: 10, b: 2, c: 30 }, queue)).news).toEqual(['changed a price,markdown', 'removed d']);
      expect(exports()).toEqual(Array(3).fill(['a 10', 'b 2', 'c 30']));
    } finally {
      await redis?.stop();
    }
  });
}

test('exports of format 1 are added to, and still know the pages of their rows', async () => {
  const folder = test.info().outputPath('out');
  cpSync(sample('format-1'), folder, { recursive: true });
  const [lines, table] = [`${folder}/items.jsonl`, `${folder}/items.sqlite`];
  const database = new Database(table);
  database.exec(readFileSync(`${folder}/items.sql`, 'utf8'));
  database.close();
  const append = true;
  const pipelines = [
    new SqlitePipeline(table, { key: 'id', deleteGone: true, append }),
    new JsonLinesPipeline(lines, { append }),
  ];

  await run({ pipelines }, { a: 'gone', b: [], e: [{ id: 'e' }] });

  expect([idsIn(lines), idsIn(table)]).toEqual([['a', 'b', 'e'], ['e']]);
});
