import { HttpClient, Spider, type SpiderResponse } from 'reprise-crawler';
import { readJob } from './shared/job.js';
import { runSpider } from './shared/run-spider.js';

class Site extends Spider {
  override *parse(response: SpiderResponse): Generator<object> {
    yield { url: response.url, title: response.css('h1::text').get() };
    yield* response.followAll('a');
  }
}

const { url, concurrency, concurrencyPerHost, redisUrl } = readJob<{ concurrencyPerHost: number; redisUrl: string }>();

await runSpider(new Site({ startUrls: [url], concurrency, concurrencyPerHost, redisUrl, client: new HttpClient() }));
