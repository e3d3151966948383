import { BrowserClient, type Request, Spider, type SpiderResponse } from 'reprise-crawler';
import { readJob } from './shared/job.js';
import { runSpider } from './shared/run-spider.js';
import type { Site } from './shared/sites.js';

const { url, concurrency, site, client, settings } = readJob<{ site: Site; client?: object; settings?: object }>();

class ListsAndDetails extends Spider {
  override *parse(response: SpiderResponse): Generator<Request> {
    yield* response.followAll(site.links.details, { callback: 'parseDetails' });
    if (site.links.next) yield* response.followAll(site.links.next);
  }

  parseDetails(response: SpiderResponse): object {
    const fields = Object.entries(site.fields).map(([name, selector]) => [
      name,
      response.css(`${selector}::text`).get(),
    ]);
    return { url: response.url, ...Object.fromEntries(fields) };
  }
}

await runSpider(new ListsAndDetails({ startUrls: [url], concurrency, ...settings, client: new BrowserClient(client) }));
