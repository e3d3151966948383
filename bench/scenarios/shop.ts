import { spawn } from 'node:child_process';
import { productsFor } from '../../fixtures/shop/catalogue.js';
import { startTimedPages } from '../../fixtures/timed-pages.js';
import type { Site } from '../contenders/shared/sites.js';
import { checkItems } from '../harness/checks.js';
import type { Lab } from '../harness/lab.js';
import type { Outcome, Scenario } from '../harness/scenario.js';
import { ShopTrial } from './shop-trial.js';

/** Ends by itself if the benchmark that started it is gone. */
const KEEP_A_CORE_BUSY = 'const parent = process.ppid; while (process.ppid === parent) for (let i = 0; i < 1e8; i++);';

export const shop: Scenario = {
  title: 'React shop, concurrency 4',
  size: [300, 'products'],
  contenders: ['crawlee', 'crawlee-tuned', 'reprise', 'reprise-auto', 'reprise-unchanged', 'floor'],
  extras: ['reprise-soft', 'reprise-recording'],
  baselines: ['crawlee', 'crawlee-tuned'],
  open: (products, lab) => ShopTrial.open(lab, 4, { products }),
};

export const latency: Scenario = {
  title: 'React shop with 50 ms of server latency, concurrency 16',
  size: [300, 'products'],
  contenders: ['crawlee', 'crawlee-tuned', 'reprise', 'reprise-auto', 'reprise-unchanged', 'floor'],
  extras: ['reprise-soft'],
  baselines: ['crawlee', 'crawlee-tuned'],
  open: (products, lab) => ShopTrial.open(lab, 16, { products, latency: 50 }),
};

export const auto: Scenario = {
  title: 'React shop, 90% rendered on the server, concurrency 4',
  size: [1000, 'pages'],
  contenders: ['reprise', 'reprise-auto'],
  extras: ['crawlee', 'crawlee-tuned'],
  baselines: ['reprise'],
  open: (pages, lab) => ShopTrial.open(lab, 4, { products: productsFor(pages), serverRendered: 0.9 }),
};

export const recrawl: Scenario = {
  title: 'Re-crawl of the React shop, concurrency 4',
  size: [2000, 'products'],
  contenders: ['crawlee', 'reprise-unchanged', 'reprise-audited', 'reprise-changed'],
  extras: ['crawlee-tuned', 'reprise-recording'],
  baselines: ['crawlee', 'crawlee-tuned'],
  open: (products, lab) => ShopTrial.open(lab, 4, { products }),
};

/** A quarter as many pages as the shop has, which race a timer against a request, poll, set long timers and the like. */
async function crawlTimedPages(products: number, lab: Lab): Promise<Outcome> {
  const pages = await startTimedPages(Math.ceil(products / 4));
  const site: Site = { links: { details: 'a' }, fields: { title: 'h1' }, ready: 'h1' };
  const job = { url: pages.url, site, concurrency: 8 };
  const { result, ...cost } = await lab.measure('reprise-site', job).finally(pages.close);
  checkItems(result.items, pages.items);
  return { pages: pages.items.length + 1, ...cost };
}

export const earlyReads: Scenario = {
  title: 'React shop and pages with timers, concurrency 8, while another process keeps a core busy',
  size: [2000, 'products'],
  contenders: ['reprise', 'reprise-timers'],
  extras: ['reprise-auto', 'reprise-soft'],
  runs: 1,
  async open(products, lab) {
    const trial = await ShopTrial.open(lab, 8, { products });
    return {
      async run(contender) {
        const load = spawn(process.execPath, ['-e', KEEP_A_CORE_BUSY], { stdio: 'ignore' });
        try {
          // A page read early gives a wrong item or loses links, and either fails the run.
          const outcome = await (contender === 'reprise-timers'
            ? crawlTimedPages(products, lab)
            : trial.run(contender));
          return { ...outcome, note: `none of ${outcome.pages} pages read early` };
        } finally {
          load.kill();
        }
      },
      close: () => trial.close(),
    };
  },
};
