import { execFile } from 'node:child_process';
import { mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { buildSync } from 'esbuild';
import { expect, test } from '../../src/testing/index.js';
import { app, page } from './support.js';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const BUILD = { bundle: true, packages: 'external', platform: 'node', format: 'esm' } as const;

const spiderFile = (url: string, fields: string) => `
  import { createRequire } from 'node:module';
  import { HttpClient, Spider } from './library/dist/index.js';
  import { label } from './label.mjs';
  class Shop extends Spider {
    startUrls = ['${url}'];
    conditionalRequests = true;
    ${fields}
    parse(response) { return label(response.css('h1::text').get()); }
  }
  const items = await new Shop().collect();
  const loadedPlaywright = Object.keys(createRequire(import.meta.url).cache).some((path) => /node_modules.playwright/.test(path));
  console.log(JSON.stringify({ items, loadedPlaywright }));`;

/** A user's project with the library built into it. A program that left a handle open would never end. */
function project() {
  const path = (name = '') => test.info().outputPath('project', name);
  mkdirSync(path(), { recursive: true });
  symlinkSync(`${ROOT}node_modules`, path('node_modules'), 'dir');
  const write = (name, text) => writeFileSync(path(name), text);
  write('package.json', '{"type":"module"}');
  write('label.mjs', 'export const label = (text) => text;');
  buildSync({ ...BUILD, entryPoints: [`${ROOT}src/index.ts`], outdir: path('library/dist'), splitting: true });
  const run = async (name = 'spider.mjs') =>
    JSON.parse((await promisify(execFile)(process.execPath, [name], { cwd: path(), timeout: 60_000 })).stdout);
  return { path, write, run };
}

test('a run in which nothing changed never loads Playwright', async ({ site }) => {
  const shop = await site({ '/': app(`return get('/data')`), '/data': 'one' });
  const { write, run } = project();
  write('spider.mjs', spiderFile(shop.url, ''));
  expect(await run()).toEqual({ items: ['one'], loadedPlaywright: true });
  expect(await run()).toEqual({ items: [], loadedPlaywright: false });
});

test('an edit to the spider or to a local module runs it on every page', async ({ site }) => {
  const shop = await site({ '/': page('one') });
  const { write, run, path } = project();
  write('spider.mjs', spiderFile(shop.url, 'client = new HttpClient();'));
  expect([(await run()).items, (await run()).items]).toEqual([['one'], []]);
  write('label.mjs', 'export const label = (text) => text.toUpperCase();');
  expect((await run()).items).toEqual(['ONE']);
  write('spider.mjs', spiderFile(shop.url, 'client = new HttpClient(); added = 1;'));
  expect((await run()).items).toEqual(['ONE']);
  expect(readdirSync(path('.reprise'))).toEqual(['Shop']);
});

test('an edit counts in a spider that is bundled with the library', async ({ site }) => {
  const shop = await site({ '/': page('one') });
  const { write, run, path } = project();
  write('spider.mjs', spiderFile(shop.url, 'client = new HttpClient();'));
  const bundled = async () => {
    buildSync({ ...BUILD, entryPoints: [path('spider.mjs')], outfile: path('out/main.mjs') });
    return (await run('out/main.mjs')).items;
  };
  await bundled();
  write('label.mjs', 'export const label = (text) => text.toUpperCase();');
  expect(await bundled()).toEqual(['ONE']);
});
