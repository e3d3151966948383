// A spider's own test: npx playwright test examples/callbacks.test.ts
import { expect, test } from 'reprise-crawler/test';
import Shop from './callbacks.js';

test('finds the product on the second listing', async ({ site, crawl }) => {
  const shop = await site({
    '/': '<a class="next" href="/?page=2">Next</a>',
    '/?page=2': '<a class="product" href="/kettle">Kettle</a>',
    '/kettle': `<script>document.write('<h1>Kettle</h1><p class="price">20</p>')</script>`,
  });

  const { items } = await crawl(Shop, { startUrls: [shop.url] });

  expect(items).toEqual([{ title: 'Kettle', price: '20' }]);
});
