import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import Database from 'libsql';
import { jsonLines, test } from '../cli/project.js';
import { brief } from './support.js';

const sample = (name: string) => readFileSync(new URL(`samples/format-1/${name}`, import.meta.url), 'utf8');
const [a, b, c] = ['a', 'b', 'c'].map((id, index) => ({ id, price: index + 1 }));

test('a state file of format 1 starts a history, and ChangedItemsPipeline keeps its memory', async ({ project }) => {
  project.write('shop.mjs', sample('shop.mjs'));
  // What format 1 left after a crawl with a and b on the first page, and c on the second.
  mkdirSync(join(project.folder, '.reprise/shop'), { recursive: true });
  const database = new Database(join(project.folder, '.reprise/shop/state.sqlite'));
  database.exec(sample('state.sql'));
  database.close();
  const run = async (first: object[], second: object[]) => {
    project.write('site.json', JSON.stringify({ '/1': first, '/2': second }));
    const { stdout, stderr } = await project.reprise('run', 'shop.mjs', '--key', 'id');
    const news = brief(jsonLines((await project.reprise('changes', 'shop', '--items', '--json')).stdout));
    return { passed: jsonLines(stdout), skipped: jsonLines(stderr).at(-1).stats.notModifiedCount, news };
  };
  expect((await project.reprise('changes', 'shop')).stdout).toContain('2 new');
  expect((await project.reprise('history', 'shop')).stderr).toContain('No item history is stored');

  expect(await run([a], [c])).toEqual({ passed: [], skipped: 1, news: ['added a', 'added c'] });
  const cheaper = { id: 'c', price: 2 };
  expect(await run([a, b], [c])).toEqual({ passed: [b], skipped: 1, news: ['added b'] });
  expect(await run([a, b], [cheaper])).toEqual({ passed: [cheaper], skipped: 1, news: ['changed c price'] });
});
