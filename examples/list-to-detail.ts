// What the list knows travels to the detail page in meta, and survives that page's failure.
import { Spider, type SpiderResponse } from 'reprise-crawler';

export default class Details extends Spider {
  startUrls = ['https://shop.example/'];

  *parse(response: SpiderResponse) {
    for (const card of response.css('.card')) {
      yield response.follow(card.css('a::attr(href)').get(), {
        callback: this.parseDetail,
        errback: this.keepListing,
        meta: { title: card.css('h2::text').get() },
        priority: card.css('.sale').length,
      });
    }
  }

  parseDetail(response: SpiderResponse) {
    return { title: response.meta.title, stock: response.css('.stock::text').get() };
  }

  keepListing(response: SpiderResponse) {
    return { title: response.meta.title, failure: response.error?.message ?? `status ${response.status}` };
  }
}
