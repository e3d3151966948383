import { HttpClient, Spider, type SpiderResponse } from 'reprise-crawler';
import { readJob } from './shared/job.js';
import { runSpider } from './shared/run-spider.js';

const { url, concurrency, links, maxRequests } = readJob<{ links: string; maxRequests?: number }>();

class Manual extends Spider {
  override *parse(response: SpiderResponse): Generator<object> {
    yield { url: response.url, title: response.css('title::text').get() };
    yield* response.followAll(links);
  }
}

await runSpider(new Manual({ startUrls: [url], concurrency, maxRequests, client: new HttpClient() }));
