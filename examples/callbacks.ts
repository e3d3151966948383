// reprise run examples/callbacks.ts
import { Spider, type SpiderResponse } from 'reprise-crawler';

export default class Shop extends Spider {
  startUrls = ['https://shop.example/'];

  *parse(response: SpiderResponse) {
    yield* response.followAll('a.product', { callback: this.parseProduct });
    yield* response.followAll('a.next');
  }

  parseProduct(response: SpiderResponse) {
    return { title: response.css('h1::text').get(), price: response.css('.price::text').get() };
  }
}
