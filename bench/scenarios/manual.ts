import { dirname } from 'node:path';
import { startNginx } from '../../fixtures/servers/index.js';
import { locate } from '../../fixtures/servers/programs.js';
import { checkItems } from '../harness/checks.js';
import { requireDebianPackage } from '../harness/debian.js';
import type { Lab } from '../harness/lab.js';
import { linkedTitles } from '../harness/linked-titles.js';
import type { Scenario, Trial } from '../harness/scenario.js';

/** The manuals also link to downloads, and to the outside world, which no contender may visit. */
const LINKS = 'a[href*=".html"]:not([href*=":"]):not([href^="//"])';

const CONTENDERS = {
  crawlee: ['crawlee-cheerio', { tuned: false }],
  'crawlee-tuned': ['crawlee-cheerio', { tuned: true }],
  scrapy: ['scrapy-manual.py', {}],
  reprise: ['reprise-manual', {}],
} as const;

export const manual: Scenario = {
  title: 'postgresql-doc-15 over plain HTTP, HttpClient against CheerioCrawler, concurrency 8',
  size: [2000, 'pages at most'],
  contenders: ['crawlee', 'crawlee-tuned', 'reprise'],
  extras: ['scrapy'],
  baselines: ['crawlee', 'crawlee-tuned', 'scrapy'],
  open: (size, lab) => openManual(locate('postgresql-doc-15'), size, lab),
};

export const pythonDocs: Scenario = {
  title: 'python3.11-doc over plain HTTP, links and titles, HttpClient against Scrapy, concurrency 8',
  size: [2000, 'pages at most'],
  contenders: ['scrapy', 'reprise'],
  extras: ['crawlee', 'crawlee-tuned'],
  baselines: ['scrapy', 'crawlee', 'crawlee-tuned'],
  open: (size, lab) => openManual(dirname(requireDebianPackage('python3.11-doc')), size, lab),
};

async function openManual(root: string, size: number, lab: Lab): Promise<Trial> {
  const titles = linkedTitles(root);
  const server = await startNginx({ root });
  const everyPage = [...titles].map(([file, title]) => ({ url: server.url + file, title }));
  const maxRequests = size < titles.size ? size : undefined;
  const work = { url: `${server.url}index.html`, links: LINKS, concurrency: 8, maxRequests };

  return {
    async run(contender) {
      const [program, job] = CONTENDERS[contender as keyof typeof CONTENDERS];
      const { result, ...cost } = await lab.measure(program, { ...work, ...job });
      // A page may be reached through a link to a part of it, and titles hold no-break spaces.
      const items = (result.items as { url: string; title?: string }[]).map(({ url, title }) => ({
        url: url.replace(/#.*/, ''),
        title: title?.replace(/\s+/g, ' ').trim(),
      }));
      // Which pages come before a limit is reached is the crawler's own choice, and one may be a dead link.
      const reachedLimit = maxRequests !== undefined && Math.max(result.pages, items.length) >= maxRequests;
      checkItems(
        items,
        reachedLimit ? everyPage.filter((page) => items.some(({ url }) => url === page.url)) : everyPage,
      );
      return { pages: items.length, ...cost, note: `${items.length} pages` };
    },
    close: server.stop,
  };
}
