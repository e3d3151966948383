import { BrowserClient } from 'reprise-crawler';
import ShopSpider from '../../fixtures/shop/spider.js';
import { readJob } from './shared/job.js';
import { runSpider } from './shared/run-spider.js';

const { url, concurrency, client, settings, clockAhead } = readJob<{
  client?: object;
  settings?: object;
  clockAhead?: number;
}>();

const { now } = Date;
if (clockAhead) Date.now = () => now() + clockAhead;

await runSpider(
  new ShopSpider({ startUrls: [url], concurrency, ...settings, ...(client && { client: new BrowserClient(client) }) }),
);
