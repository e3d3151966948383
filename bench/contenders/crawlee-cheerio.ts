import { CheerioCrawler } from 'crawlee';
import { tuneCrawlee } from './shared/crawlee-tuning.js';
import { deliver, readJob } from './shared/job.js';

const { url, concurrency, links, maxRequests, tuned } = readJob<{
  links: string;
  maxRequests?: number;
  tuned: boolean;
}>();
const items: object[] = [];

const crawler = new CheerioCrawler({
  maxConcurrency: concurrency,
  maxRequestsPerCrawl: maxRequests,
  ...(tuned && tuneCrawlee(concurrency)),

  async requestHandler({ $, request, enqueueLinks }) {
    items.push({ url: request.url, title: $('title').text() });
    await enqueueLinks({ selector: links });
  },
});

const { requestsFinished } = await crawler.run([url]);
deliver({ items, pages: requestsFinished });
