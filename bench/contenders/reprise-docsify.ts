import { BrowserClient, type Request, Spider, type SpiderResponse } from 'reprise-crawler';
import { readJob } from './shared/job.js';
import { runSpider } from './shared/run-spider.js';
import { DOCSIFY } from './shared/sites.js';

class Chapters extends Spider {
  override parse(response: SpiderResponse): Request[] {
    return response.followAll(DOCSIFY.links.details, { callback: 'parseChapter' });
  }

  parseChapter(response: SpiderResponse): object {
    const fields = Object.entries(DOCSIFY.fields).map(([name, selector]) => [
      name,
      response.css(`${selector}::text`).get(),
    ]);
    return { url: response.url, ...Object.fromEntries(fields) };
  }
}

const { url, concurrency, client } = readJob<{ client?: object }>();

await runSpider(new Chapters({ startUrls: [url], concurrency, client: new BrowserClient(client) }));
