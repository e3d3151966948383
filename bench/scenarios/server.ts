import { execFileSync } from 'node:child_process';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { startShop } from '../../fixtures/shop/index.js';
import type { ScrapesResult } from '../contenders/reprise-scrapes.js';
import { checkCount } from '../harness/checks.js';
import { median } from '../harness/results.js';
import type { Scenario } from '../harness/scenario.js';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** Packs what is built and installs it, as a user would, outside the checkout. Gives the package's folder. */
function installPacked(folder: string): string {
  const npm = (cwd: string, ...args: string[]): unknown =>
    execFileSync('npm', [...args, '--ignore-scripts', '--silent'], { cwd });
  npm(ROOT, 'pack', '--pack-destination', folder);
  const [tarball] = readdirSync(folder);
  writeFileSync(join(folder, 'package.json'), '{"private":true}');
  npm(folder, 'install', '--prefix', folder, '--no-audit', '--prefer-offline', `./${tarball}`);
  return join(folder, 'node_modules/reprise-crawler');
}

export const server: Scenario = {
  title: "Scrapes of a React shop, 32 at a time: through reprise serve and Firecrawl's SDK, or as isolated fetches",
  size: [2000, 'scrapes'],
  contenders: ['server', 'library'],
  baselines: ['library'],
  runs: 1,
  async open(size, lab) {
    const installed = installPacked(lab.newFolder());
    const shop = await startShop({ products: size });
    const products = shop.expectedItems();
    const job = { installed, concurrency: 32, urls: products.map(({ url }) => url) };
    return {
      async run(way) {
        const { result } = await lab.measure<ScrapesResult>('reprise-scrapes', { ...job, way });
        const { markdowns, seconds, memory } = result;
        const right = products.filter(({ title, price, description }, index) =>
          [title, price, description].every((text) => markdowns[index]?.includes(text)),
        );
        checkCount('pages with their own title, price and description', right.length, size);
        const [, second, , last] = [0, 1, 2, 3].map((quarter) => {
          const samples = memory.slice((memory.length * quarter) / 4, (memory.length * (quarter + 1)) / 4);
          return Math.round(median(samples) / 1e6);
        });
        const note = `all right; ${second} MB in the second quarter, ${last} MB in the last`;
        return { pages: size, seconds, peakBytes: Math.max(...memory), note };
      },
      close: () => shop.close(),
    };
  },
};
