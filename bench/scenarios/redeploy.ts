import { startDocsify } from '../../fixtures/real-apps.js';
import { productsFor } from '../../fixtures/shop/catalogue.js';
import { startShop } from '../../fixtures/shop/index.js';
import { DOCSIFY, SHOP, type Site } from '../contenders/shared/sites.js';
import { checkCount, checkItems } from '../harness/checks.js';
import type { Lab, Measurement } from '../harness/lab.js';
import type { Outcome, Scenario } from '../harness/scenario.js';
import { RealSite } from '../sites/index.js';
import { startVitePress, VITEPRESS } from '../sites/vitepress.js';

interface Deployed {
  url: string;
  selectors: Site;
  expectedItems(): { url: string }[];
  /** Ships new code under new names, and edits one page. */
  redeploy(): Promise<void> | void;
  close(): Promise<void>;
}

const SITES: Record<string, (pages: number) => Promise<Deployed>> = {
  async react(pages) {
    const shop = await startShop({ products: productsFor(pages), server: 'nginx' });
    const redeploy = (): void => {
      shop.redeploy();
      shop.setPrice(1, 1000);
    };
    return { ...shop, selectors: SHOP, redeploy };
  },
  next: (pages) => RealSite.start('next', pages),
  vitepress: async (pages) => ({ ...(await startVitePress(pages)), selectors: VITEPRESS }),
  async docsify(pages) {
    const site = await startDocsify({ chapters: pages - 1, server: 'nginx' });
    return { ...site, selectors: DOCSIFY, expectedItems: () => site.chapters };
  },
};

export const redeploy: Scenario = {
  title: "Re-crawl under render: 'auto' after a redeploy with one page edited, concurrency 4",
  size: [300, 'pages'],
  contenders: ['react', 'next', 'vitepress'],
  extras: ['docsify'],
  runs: 1,
  open: async (pages, lab) => ({
    async run(contender) {
      const site = await (SITES[contender] as (typeof SITES)[string])(pages);
      return measureRedeploy(site, pages, lab).finally(() => site.close());
    },
    close: async () => {},
  }),
};

async function measureRedeploy(site: Deployed, pages: number, lab: Lab): Promise<Outcome> {
  const settings = { conditionalRequests: true, replayItems: true, stateDir: lab.newFolder() };
  const crawl = async (): Promise<Measurement> => {
    const job = { url: site.url, site: site.selectors, concurrency: 4, client: { render: 'auto' }, settings };
    const run = await lab.measure('reprise-site', job);
    checkItems(run.result.items, site.expectedItems());
    return run;
  };
  const first = await crawl();
  await site.redeploy();
  const after = await crawl();
  checkCount('changed pages', after.result.stats?.changes.changed, 1);
  const next = await crawl();
  const rendered = ({ result }: Measurement): number => result.stats?.pagesRendered ?? pages;
  const share = ((100 * rendered(after)) / pages).toFixed(1);
  const note =
    `${rendered(after)} rendered (${share}%); ${rendered(first)} in the first crawl, of ${first.seconds.toFixed(1)} s; ` +
    `${rendered(next)} in the run after`;
  return { pages, seconds: after.seconds, peakBytes: after.peakBytes, note };
}
