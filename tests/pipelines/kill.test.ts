import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { expect, test } from '@playwright/test';
import { build } from 'esbuild';
import { exportsByFormat, formats, readExport, run } from './support.js';

const IDS = ['a1', 'a2', 'b1', 'b2', 'c1', 'c2'];
const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));

async function dyingCrawl() {
  const outfile = test.info().outputPath('crawl.mjs');
  const banner = { js: "const require = process.getBuiltinModule('module').createRequire(import.meta.url);" };
  const entryPoints = [here('dying-crawl.ts')];
  await build({ entryPoints, outfile, banner, bundle: true, platform: 'node', format: 'esm', external: ['@libsql/*'] });
  const env = { ...process.env, NODE_PATH: here('../../node_modules') };
  return (...args: unknown[]) => {
    const { signal, stderr } = spawnSync(process.execPath, [outfile, ...args.map(String)], { env, encoding: 'utf8' });
    expect(stderr).toBe('');
    return signal === 'SIGKILL';
  };
}

for (const format of formats) {
  for (const mode of ['resume', 'add']) {
    const promise = mode === 'resume' ? 'a resumed crawl has each item once' : 'a crawl that adds loses no item';
    test(`${format}: after a kill at any step, ${promise}`, async () => {
      const crawl = await dyingCrawl();
      let step = 1;
      for (; step < 100; step += 1) {
        const [path, state] = [`items.${format}`, 'state'].map((name) => test.info().outputPath(`${step}`, name));
        await run({ pipelines: [new exportsByFormat[format](path)] }, { old: [{ id: 'old' }] });
        if (!crawl(format, path, state, mode, step)) break;
        crawl(format, path, state, mode, 0);

        const rows = readExport(path);
        const ids = rows.map(({ id }) => id as string);
        if (mode === 'resume') expect(ids, `step ${step}`).toEqual(IDS);
        else expect([...new Set(ids)], `step ${step}`).toEqual(['old', ...IDS]);
        for (const row of rows.slice(mode === 'add' ? 1 : 0)) expect(row[String(row.id)[0]]).toBe('two\n"lines"]');
      }
      expect(step).toBeGreaterThan(5);
      expect(step).toBeLessThan(100);
    });
  }
}
