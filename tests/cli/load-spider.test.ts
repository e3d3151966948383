import { mkdirSync, readdirSync, statSync } from 'node:fs';
import { expect } from '@playwright/test';
import { jsonLines, plainSpider, tagged, test } from './project.js';

test('a module imported through tsconfig paths loads, and editing it makes stored pages stale', async ({
  site,
  project,
}) => {
  const { origin } = await site({ '/': tagged('<h1>Kettle</h1>') });
  project.write('base.json', '{ "compilerOptions": { "paths": { "@/*": ["./*"], "rates": ["./tax.ts"] } } }');
  project.write('tsconfig.json', '{ "extends": "./base.json", /* a comment */ }');
  const source = plainSpider([origin], 'conditionalRequests = true; parse() { return { label }; }');
  project.write('shop.ts', `import { label } from '@/label.js'; ${source}`);
  project.write('label.ts', "import { tax } from 'rates'; export const label: string = 'a' + tax;");
  project.write('tax.ts', 'export const tax = 1;');
  const run = async () => jsonLines((await project.reprise('run', 'shop.ts')).stdout);
  expect([await run(), await run()]).toEqual([[{ label: 'a1' }], []]);
  project.write('tax.ts', 'export const tax = 2;');
  expect(await run()).toEqual([{ label: 'a2' }]);
});

test('compiled spiders are closed to other users, also those that an earlier version left open', async ({
  project,
}) => {
  const cache = `${project.env.XDG_CACHE_HOME}/reprise`;
  mkdirSync(cache, { recursive: true, mode: 0o755 });
  project.write('shop.ts', plainSpider([], ''));
  await project.reprise('run', 'shop.ts');
  expect([readdirSync(cache).length, statSync(cache).mode & 0o777]).toEqual([1, 0o700]);
});

test('a tsconfig.json that cannot be read does not keep a spider from loading', async ({ project }) => {
  project.write('tsconfig.json', '{ "extends": "@tsconfig/absent" }');
  project.write('shop.ts', plainSpider([], ''));
  expect((await project.reprise('run', 'shop.ts')).stderr).toContain('nothing to crawl');
});
