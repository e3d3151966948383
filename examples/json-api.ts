// A paged JSON API needs no browser.
import { HttpClient, Spider, type SpiderResponse } from 'reprise-crawler';

export default class Catalogue extends Spider {
  startUrls = ['https://shop.example/api/products'];
  client = new HttpClient({ headers: { accept: 'application/json' } });

  *parse(response: SpiderResponse) {
    const { products, next } = response.json() as { products: object[]; next?: string };
    yield* products;
    yield response.follow(next);
  }
}
