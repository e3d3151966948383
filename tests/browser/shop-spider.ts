import { Spider } from '../../src/index.js';

/** The fixture's own spider extends the built package, whose classes are not those of a client from the source. */
export class PlainShopSpider extends Spider {
  *parse(response) {
    yield* response.followAll('a.product', { callback: 'parseProduct' });
    yield* response.followAll('a.next');
  }

  parseProduct(response) {
    const text = (selector) => response.css(`${selector}::text`).get();
    return { url: response.url, title: text('h1'), price: text('.price'), description: text('.description') };
  }
}
