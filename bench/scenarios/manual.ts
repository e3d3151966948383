import { manualTitles } from '../../fixtures/postgresql-manual.js';
import { POSTGRESQL_DOCS, startNginx } from '../../fixtures/servers/index.js';
import { checkItems } from '../harness/checks.js';
import type { Scenario } from '../harness/scenario.js';

const CONTENDERS = {
  crawlee: ['crawlee-cheerio', { tuned: false }],
  'crawlee-tuned': ['crawlee-cheerio', { tuned: true }],
  reprise: ['reprise-manual', {}],
} as const;

export const manual: Scenario = {
  title: 'postgresql-doc-15 over plain HTTP, HttpClient against CheerioCrawler, concurrency 8',
  size: [2000, 'pages at most'],
  contenders: Object.keys(CONTENDERS),
  baselines: ['crawlee', 'crawlee-tuned'],
  async open(size, lab) {
    const titles = manualTitles();
    const server = await startNginx({ root: POSTGRESQL_DOCS });
    const everyPage = [...titles].map(([file, title]) => ({ url: server.url + file, title }));
    const maxRequests = size < titles.size ? size : undefined;

    return {
      async run(contender) {
        const [program, job] = CONTENDERS[contender as keyof typeof CONTENDERS];
        const start = `${server.url}index.html`;
        const { result, ...cost } = await lab.measure(program, { url: start, concurrency: 8, maxRequests, ...job });
        // A page may be reached through a link to a part of it, and titles hold no-break spaces.
        const items = (result.items as { url: string; title?: string }[]).map(({ url, title }) => ({
          url: url.replace(/#.*/, ''),
          title: title?.replace(/\s+/g, ' ').trim(),
        }));
        // Which pages come before a limit is reached is the crawler's own choice.
        const reachedLimit = maxRequests !== undefined && items.length >= maxRequests;
        checkItems(
          items,
          reachedLimit ? everyPage.filter((page) => items.some(({ url }) => url === page.url)) : everyPage,
        );
        return { pages: items.length, ...cost, note: `${items.length} pages` };
      },
      close: server.stop,
    };
  },
};
