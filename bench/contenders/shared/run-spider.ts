import type { Spider } from 'reprise-crawler';
import { deliver } from './job.js';

export async function runSpider(spider: Spider): Promise<void> {
  const items = await spider.collect();
  deliver({ items, pages: spider.stats.requestsMade, stats: spider.stats });
}
