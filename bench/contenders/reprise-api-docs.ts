import { Spider, type SpiderResponse } from 'reprise-crawler';
import { readJob } from './shared/job.js';
import { runSpider } from './shared/run-spider.js';

const { url, summaryQuery } = readJob<{ summaryQuery: string }>();

class Operations extends Spider {
  override parse(response: SpiderResponse): object {
    return { url: response.url, summaries: response.css(summaryQuery).getAll() };
  }
}

await runSpider(new Operations({ startUrls: [url] }));
