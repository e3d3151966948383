import { BrowserClient } from 'reprise-crawler';
import ShopSpider from '../../fixtures/shop/spider.js';
import { readJob } from './shared/job.js';
import { runSpider } from './shared/run-spider.js';

const { url, concurrency, client, settings } = readJob<{ client?: object; settings?: object }>();

await runSpider(
  new ShopSpider({ startUrls: [url], concurrency, ...settings, ...(client && { client: new BrowserClient(client) }) }),
);
