// Compiled, never run: what users write without annotations must be accepted.
import {
  type GoneDetails,
  JsonLinesPipeline,
  ModelSpider,
  model,
  Request,
  Spider,
  type SpiderResponse,
} from 'reprise-crawler';
import { test } from 'reprise-crawler/test';

class Plain extends Spider {
  logLevel = 'debug';
  startUrls = [];
  headers = { accept: 'text/html' };
  autoThrottle = { startDelay: 100 };
  pipelines = [new JsonLinesPipeline('items.jsonl'), { processItem: (item: { title: string }) => item }];

  async *startRequests() {
    yield new Request('https://shop.example/', { callback: this.parseProduct, meta: { foo: 1 } });
  }
  *parse(response: SpiderResponse) {
    yield* response.followAll('a.product', { callback: 'parseProduct' });
    // @ts-expect-error A misspelt method is caught.
    yield* response.followAll('a.product', { callback: this.parseProdcut });
  }
  parseProduct(response: SpiderResponse<{ foo: number }>) {
    return { foo: response.meta.foo + 1 };
  }
  *onError(response: SpiderResponse) {
    yield { foo: response.meta.foo };
  }
  *onGone(request: Request, { reason }: GoneDetails) {
    yield { url: request.url, reason };
  }
}

const Book = model({ title: 'h1::text' });

class Books extends ModelSpider {
  model = Book;
  followQuery = 'a.next';
}

class Counts extends Spider<number> {}

test('types', async ({ crawl }) => {
  await crawl(Plain, { concurrency: 1 });
  await crawl(Books, { itemsQuery: '.book' });
  (await crawl(Counts)).items satisfies number[];
  // @ts-expect-error A misspelt setting is caught.
  await crawl(Plain, { concurency: 1 });
});
