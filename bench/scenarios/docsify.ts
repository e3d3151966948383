import { startDocsify } from '../../fixtures/real-apps.js';
import { DOCSIFY } from '../contenders/shared/sites.js';
import { checkItems } from '../harness/checks.js';
import type { Scenario } from '../harness/scenario.js';

const CONTENDERS = {
  crawlee: ['crawlee-browser', { tuned: false }],
  'crawlee-tuned': ['crawlee-browser', { tuned: true }],
  reprise: ['reprise-site', {}],
  'reprise-auto': ['reprise-site', { client: { render: 'auto' } }],
} as const;

export const docsify: Scenario = {
  title: 'A docsify 4 site, concurrency 4',
  size: [100, 'chapters'],
  contenders: Object.keys(CONTENDERS),
  baselines: ['crawlee', 'crawlee-tuned'],
  async open(chapters, lab) {
    const site = await startDocsify({ chapters, server: 'nginx' });
    return {
      async run(contender) {
        const [program, job] = CONTENDERS[contender as keyof typeof CONTENDERS];
        const { result, ...cost } = await lab.measure(program, {
          url: site.url,
          site: DOCSIFY,
          concurrency: 4,
          ...job,
        });
        checkItems(result.items, site.chapters);
        return { pages: chapters + 1, ...cost };
      },
      close: site.close,
    };
  },
};
