import { HttpClient, Spider, type SpiderResponse } from 'reprise-crawler';
import { readJob } from './shared/job.js';
import { runSpider } from './shared/run-spider.js';
import { RELATIVE_LINKS } from './shared/sites.js';

class Manual extends Spider {
  override *parse(response: SpiderResponse): Generator<object> {
    yield { url: response.url, title: response.css('title::text').get() };
    yield* response.followAll(RELATIVE_LINKS);
  }
}

const { url, concurrency, maxRequests } = readJob<{ maxRequests?: number }>();

await runSpider(new Manual({ startUrls: [url], concurrency, maxRequests, client: new HttpClient() }));
