// Items are checked against a schema, and then go through the pipelines in order.
import { DropItem, ItemPipeline, Spider, type SpiderResponse } from 'reprise-crawler';
import { z } from 'zod';

const Product = z.object({ title: z.string().min(1), price: z.number() });
type Product = z.infer<typeof Product>;

class Bargains extends ItemPipeline<Product> {
  processItem(product: Product) {
    if (product.price > 25) throw new DropItem('too dear');
    return product;
  }
}

export default class BargainHunter extends Spider<Product> {
  startUrls = ['https://shop.example/'];
  itemSchema = Product;
  pipelines = [new Bargains()];

  *parse(response: SpiderResponse) {
    for (const card of response.css('.card')) {
      yield { title: card.css('h2::text').get(), price: Number.parseFloat(card.css('.price::text').get() ?? '') };
    }
  }
}
