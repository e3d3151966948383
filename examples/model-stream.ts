// A model takes the place of parse(), and stream() hands over typed items as they come.
import { type Infer, ModelSpider, model } from 'reprise-crawler';

const Book = model({ title: 'h2::text', price: { query: '.price::text', extractor: parseFloat } });

class Books extends ModelSpider<Infer<typeof Book>> {
  model = Book;
  itemsQuery = '.card';
  followQuery = 'a.next';
}

export async function firstBookUnder(limit: number, url: string) {
  for await (const book of new Books({ startUrls: [url] }).stream()) {
    // Leaving the loop ends the crawl.
    if (book.price !== undefined && book.price < limit) return book;
  }
}
