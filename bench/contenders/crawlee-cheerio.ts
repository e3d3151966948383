import { CheerioCrawler } from 'crawlee';
import { tuneCrawlee } from './shared/crawlee-tuning.js';
import { deliver, readJob } from './shared/job.js';
import { RELATIVE_LINKS } from './shared/sites.js';

const { url, concurrency, maxRequests, tuned } = readJob<{ maxRequests?: number; tuned: boolean }>();
const items: object[] = [];

const crawler = new CheerioCrawler({
  maxConcurrency: concurrency,
  maxRequestsPerCrawl: maxRequests,
  ...(tuned && tuneCrawlee(concurrency)),

  async requestHandler({ $, request, enqueueLinks }) {
    items.push({ url: request.url, title: $('title').text() });
    await enqueueLinks({ selector: RELATIVE_LINKS });
  },
});

const { requestsFinished } = await crawler.run([url]);
deliver({ items, pages: requestsFinished });
