import { checkCount, checkItems } from '../harness/checks.js';
import type { Scenario } from '../harness/scenario.js';
import { RealSite } from '../sites/index.js';

const CONTENDERS = {
  crawlee: ['crawlee-browser', { tuned: false }],
  'crawlee-tuned': ['crawlee-browser', { tuned: true }],
  reprise: ['reprise-site', {}],
  'reprise-auto': ['reprise-site', { client: { render: 'auto' } }],
} as const;

export const next: Scenario = {
  title: 'Next.js shop, first crawl, concurrency 4',
  size: [300, 'pages'],
  contenders: Object.keys(CONTENDERS),
  baselines: ['crawlee', 'crawlee-tuned'],
  async open(pages, lab) {
    const site = await RealSite.start('next', pages);
    // Next.js loads a route on its first request, which would slow only the first contender.
    for (const url of [site.url, site.expectedItems()[0]?.url as string]) await (await fetch(url)).text();
    return {
      async run(contender) {
        const [program, job] = CONTENDERS[contender as keyof typeof CONTENDERS];
        const { result, ...cost } = await lab.measure(program, {
          url: site.url,
          site: site.selectors,
          concurrency: 4,
          ...job,
        });
        checkItems(result.items, site.expectedItems());
        checkCount('pages', result.pages, site.pageCount);
        return { pages: site.pageCount, ...cost, note: result.stats && `${result.stats.pagesRendered} rendered` };
      },
      close: () => site.close(),
    };
  },
};
