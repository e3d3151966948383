import { HttpClient, type ItemChanges, Spider, type SpiderOptions, type SpiderResponse } from 'reprise-crawler';
import { deliver, readJob } from './shared/job.js';

export interface WatchResult {
  /** How many changes `onChanges` was given. */
  changes: number;
  pages: number;
  seconds: number;
  cpuSeconds: number;
}

const { url, settings } = readJob<{ settings: SpiderOptions }>();
let changes = 0;

class Catalogue extends Spider {
  override *parse(response: SpiderResponse): Generator<object> {
    for (const card of response.css('.product')) {
      const text = (query: string): string | undefined => card.css(`${query}::text`).get();
      const path = card.css('a::attr(href)').get();
      yield { path, name: text('a'), price: Number(text('.price')), description: text('.description') };
    }
    yield* response.followAll('a.page');
  }
}

class Watcher extends Catalogue {
  override async onChanges(given: ItemChanges): Promise<void> {
    for await (const _ of given) changes++;
  }
}

const options = { startUrls: [url], client: new HttpClient(), logLevel: 'warn', ...settings } as const;
const [start, cpuBefore] = [performance.now(), process.cpuUsage()];
const stats = await new (settings.itemKey ? Watcher : Catalogue)(options).crawl();
const { user, system } = process.cpuUsage(cpuBefore);
const seconds = (performance.now() - start) / 1000;
deliver<WatchResult>({ changes, pages: stats.requestsFinished, seconds, cpuSeconds: (user + system) / 1e6 });
