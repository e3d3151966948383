import type { Spider } from 'reprise-crawler';
import { deliver } from './job.js';

export async function runSpider(spider: Spider): Promise<void> {
  const items = await spider.collect();
  const { requestsMade, pagesRendered, pagesUnsettled, notModifiedCount } = spider.stats;
  deliver({ items, pages: requestsMade, stats: { pagesRendered, pagesUnsettled, notModifiedCount } });
}
